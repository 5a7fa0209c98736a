//! Work on a thread of its own.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crate::{Error, Result, catch_panic};

/// Dropping it lets the work run out unheard.
pub(super) struct Job<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Job<T> {
    pub(super) fn spawn(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        // Files may nest 512 deep, and an unoptimised build takes kilobytes of stack for each level.
        let thread = std::thread::Builder::new().name("caique-scenes".into()).stack_size(16 << 20);
        // A thread that cannot be had drops the sender, which `take` reports.
        _ = thread.spawn(move || _ = sender.send(catch_panic(work)));
        Self(receiver)
    }

    /// The result, if it comes within `patience`. `None` waits for it.
    pub(super) fn take(&self, patience: Option<Duration>) -> Result<Option<T>> {
        match self.0.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(result) => result.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Error::new("the system would give no thread to build the scene on"))
            }
        }
    }

    pub(super) fn wait(self) -> Result<T> {
        self.take(None)?.ok_or_else(|| Error::new("the scene was never built"))
    }
}

//! Work on a thread of its own.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crate::background::STACK;
use crate::{Assets, Error, Result, catch_panic, spawn_in_background};

/// A result of any type, so that threads and channels are compiled once.
type Outcome = Result<Box<dyn Any + Send>>;

/// Dropping it lets the work run out unheard.
pub(super) struct Job<T>(Receiver<Outcome>, PhantomData<T>);

fn start(assets: &Assets, work: Box<dyn FnOnce() -> Outcome + Send>) -> Receiver<Outcome> {
    const NAME: &str = "caique-scenes";

    let (sender, receiver) = channel();
    let work = move || _ = sender.send(catch_panic(work));
    // A thread that cannot be had drops the sender, which `take` reports.
    _ = match assets.waits() {
        true => std::thread::Builder::new().name(NAME.into()).stack_size(STACK).spawn(work).map(drop),
        false => spawn_in_background(NAME, work),
    };
    receiver
}

impl<T: Send + 'static> Job<T> {
    /// It gives way to frames, unless these wait for `assets` anyway.
    pub(super) fn spawn(assets: &Assets, work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self(start(assets, Box::new(|| Ok(Box::new(work()?)))), PhantomData)
    }

    /// The result, if it comes within `patience`. `None` waits for it.
    pub(super) fn take(&self, patience: Option<Duration>) -> Result<Option<T>> {
        match self.0.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(result) => Ok(result?.downcast().ok().map(|result| *result)),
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

//! The threads that decode. They are the manager's own, so that a long decode never holds up a frame's
//! parallel work.

use std::sync::mpsc::{SendError, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use caique_core::spawn_in_background;

use crate::lock;

type Job = Box<dyn FnOnce() + Send>;

/// Starts its threads with the first job. They end when it is dropped.
#[derive(Default)]
pub(super) struct Workers(OnceLock<Sender<Job>>);

impl Workers {
    pub(super) fn run(&self, job: impl FnOnce() + Send + 'static) {
        if let Err(SendError(job)) = self.0.get_or_init(start).send(Box::new(job)) {
            // The system would give no thread.
            job();
        }
    }
}

fn start() -> Sender<Job> {
    let (sender, receiver) = channel::<Job>();
    let receiver = Arc::new(Mutex::new(receiver));
    // One core is left to the frame.
    let count = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).clamp(1, 8);
    for _ in 0..count {
        let receiver = receiver.clone();
        let next = move || lock(&receiver).recv().ok();
        let work = move || std::iter::from_fn(next).for_each(|job| job());
        let _ = spawn_in_background("caique-assets", work);
    }
    sender
}

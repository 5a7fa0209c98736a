//! Sharing work among the cores.

use std::sync::{Mutex, PoisonError};

/// Does each job, on this thread and on those of rayon's pool. A panic is passed on once the others have ended.
///
/// A parallel iterator would put this thread to sleep until the pool has woken. Between frames the pool always
/// sleeps, and a frame's jobs are so short that the two wakings would take much of what is gained.
pub(crate) fn share<J>(jobs: impl ExactSizeIterator<Item = J> + Send, work: impl Fn(J) + Sync) {
    if jobs.len() < 2 {
        return jobs.for_each(work);
    }
    let helpers = jobs.len().min(rayon_core::current_num_threads()) - 1;
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    with_helpers(helpers, &|| std::iter::from_fn(next).for_each(&work));
}

/// Apart, so that it is compiled once.
fn with_helpers(helpers: usize, drain: &(dyn Fn() + Sync)) {
    rayon_core::in_place_scope(|scope| {
        (0..helpers).for_each(|_| scope.spawn(|_| drain()));
        drain();
    });
}

//! Sharing work among the cores.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Not rayon's global pool, where a frame would wait behind whatever long jobs the game has put there. `None` if
/// there are no threads to be had.
///
/// On Linux its threads inherit the priority of the one that first asks.
pub(crate) fn pool() -> Option<&'static ThreadPool> {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    POOL.get_or_init(|| ThreadPoolBuilder::new().thread_name(|_| "caique-share".into()).build().ok()).as_ref()
}

/// Does each job, on this thread and on the pool's. All are done even if some panic, and the first of those panics is
/// then passed on: so the outcome does not depend on the number of cores.
///
/// A parallel iterator would put this thread to sleep until the pool has woken. Between frames the pool always
/// sleeps, and a frame's jobs are so short that the two wakings would take much of what is gained.
pub(crate) fn share<J>(jobs: impl ExactSizeIterator<Item = J> + Send, work: impl Fn(J) + Sync) {
    let (count, jobs) = (jobs.len(), Mutex::new(jobs.enumerate()));
    share_out(count, &|| {
        let (number, job) = jobs.lock().unwrap_or_else(PoisonError::into_inner).next()?;
        Some(catch_unwind(AssertUnwindSafe(|| work(job))).map_err(|panic| (number, panic)))
    });
}

/// [Shares](share) jobs that place or draw so many entities in all, unless they are done sooner than a thread wakes.
pub(crate) fn share_if_many<J>(
    entities: usize,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J) + Sync,
) {
    const WORTH_SHARING: usize = 16_384;
    if entities < WORTH_SHARING { jobs.for_each(work) } else { share(jobs, work) }
}

/// A job's number, and what it panicked with.
type Panic = (usize, Box<dyn Any + Send>);

/// Apart, so that it is compiled once.
fn share_out(count: usize, do_next: &(dyn Fn() -> Option<Result<(), Panic>> + Sync)) {
    let panics = Mutex::new(Vec::new());
    let drain = || {
        for panic in std::iter::from_fn(do_next).filter_map(Result::err) {
            panics.lock().unwrap_or_else(PoisonError::into_inner).push(panic);
        }
    };
    match (count > 1).then(pool).flatten() {
        Some(pool) => pool.in_place_scope(|scope| {
            (1..count.min(pool.current_num_threads())).for_each(|_| scope.spawn(|_| drain()));
            drain();
        }),
        None => drain(),
    }
    let panics = panics.into_inner().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, panic)) = panics.into_iter().min_by_key(|&(number, _)| number) {
        resume_unwind(panic);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_is_done_though_some_panic_and_the_first_panic_is_passed_on() {
        let mut done = [false; 100];
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            share(done.iter_mut().enumerate(), |(number, done)| {
                *done = true;
                if number % 7 == 3 {
                    resume_unwind(Box::new(number));
                }
            })
        }));
        assert_eq!((done, outcome.unwrap_err().downcast_ref()), ([true; 100], Some(&3_usize)));
    }
}

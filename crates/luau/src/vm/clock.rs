//! A coarse clock that costs a hook one load. A thread winds it, and has Luau stop to look at it.

use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use mlua::ffi::{self, lua_State};

/// Luau's interrupt callback, which it calls in every loop and call while it is set, and lets any thread set.
#[derive(Clone, Copy)]
pub(super) struct Bell(&'static AtomicPtr<c_void>);

impl Bell {
    /// # Safety
    /// `state` is alive, and no copy of the bell is used once it is closed.
    pub(super) unsafe fn of(state: *mut lua_State) -> Self {
        // SAFETY: by the caller's promise. The field is a pointer or null, and only bells write it.
        Self(unsafe { AtomicPtr::from_ptr((&raw mut (*ffi::lua_callbacks(state)).interrupt).cast()) })
    }

    pub(super) fn ring(self) {
        self.0.store(super::watch::interrupt as *mut c_void, Relaxed);
    }

    pub(super) fn silence(self) {
        self.0.store(ptr::null_mut(), Relaxed);
    }
}

#[derive(Default)]
struct Shared {
    microseconds: AtomicU64,
    is_over: AtomicBool,
}

pub(super) struct Clock {
    shared: Arc<Shared>,
    period: Duration,
    made: Instant,
}

/// The thread. Dropping this waits for it to end.
pub(super) struct Winder(Arc<Shared>, Option<JoinHandle<()>>);

impl Clock {
    /// One that is fine enough to measure `limit`.
    pub(super) fn new(limit: Duration) -> Self {
        let period = (limit / 20).clamp(Duration::from_millis(1), Duration::from_millis(50));
        Self { shared: Arc::default(), period, made: Instant::now() }
    }

    /// Microseconds, without the time for which the process has been suspended.
    #[inline(always)]
    pub(super) fn read(&self) -> u64 {
        self.shared.microseconds.load(Relaxed)
    }

    /// The most by which two readings overstate the time between them.
    pub(super) fn error(&self) -> Duration {
        self.period * 2
    }

    /// For want of a [`Winder`].
    pub(super) fn wind_by_hand(&self) {
        self.shared.microseconds.store(self.made.elapsed().as_micros() as u64, Relaxed);
    }

    /// Rings `bell` at every tick. `None` if the system has no thread to give.
    pub(super) fn start(&self, bell: Bell) -> Option<Winder> {
        let (shared, period, longest) = (self.shared.clone(), self.period, self.error());
        let wind = move || {
            let mut last = Instant::now();
            while !shared.is_over.load(Relaxed) {
                thread::park_timeout(period);
                let before = std::mem::replace(&mut last, Instant::now());
                shared.microseconds.fetch_add((last - before).min(longest).as_micros() as u64, Relaxed);
                bell.ring();
            }
        };
        let thread = thread::Builder::new().name("caique-luau".into()).spawn(wind).ok()?;
        Some(Winder(self.shared.clone(), Some(thread)))
    }
}

impl Drop for Winder {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
        if let Some(thread) = self.1.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

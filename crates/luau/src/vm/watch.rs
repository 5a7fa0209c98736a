//! The limits on running time and memory: the allocator, and the interrupt that Luau calls in every loop and call.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr;
use std::time::{Duration, Instant};

use mlua::ffi::{self, lua_State};

use super::callbacks::machine_of;

/// Interrupts between two readings of the clock. Most hooks end before the first.
const STRIDE: u32 = 32;
/// A stride that takes this long is made of slow steps, and the clock is read at each.
const SLOW: Duration = Duration::from_millis(1);
/// A longer gap between two readings is a suspended process or a file being read, and counts as no more than this.
const LONGEST_GAP: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub time: Duration,
    pub memory: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    Time,
    Memory,
}

/// What a call inside another has to put back.
#[derive(Clone, Copy)]
pub(super) struct Level {
    owner: u8,
    began: Duration,
}

pub(super) struct Watch {
    limits: Limits,
    pub depth: Cell<u32>,
    /// Whether Luau code is running, and not Rust.
    pub is_armed: Cell<bool>,
    countdown: Cell<u32>,
    owner: Cell<u8>,
    /// The last reading of the clock, the running time of the outermost call, and that at which the innermost began.
    read_at: Cell<Option<Instant>>,
    spent: Cell<Duration>,
    began: Cell<Duration>,
    used: Cell<usize>,
    /// Past this, it is time to see how much of `used` is garbage.
    sweep_at: Cell<usize>,
    was_refused: Cell<bool>,
    /// Once it is set, every interrupt raises an error until the call has ended, so `pcall` is no way out.
    broken: Cell<Option<Limit>>,
    pub hog: Cell<Option<u8>>,
}

impl Watch {
    pub(super) fn new(limits: Limits) -> Self {
        let (depth, is_armed, owner, read_at, spent, began, used, was_refused, broken, hog) =
            Default::default();
        let (countdown, sweep_at) = (Cell::new(STRIDE), Cell::new(limits.memory / 2));
        Self {
            limits,
            depth,
            is_armed,
            countdown,
            owner,
            read_at,
            spent,
            began,
            used,
            sweep_at,
            was_refused,
            broken,
            hog,
        }
    }

    /// Opens an outermost call.
    ///
    /// # Safety
    /// `state` is the main thread.
    #[inline(always)]
    pub(super) unsafe fn begin(&self, state: *mut lua_State, owner: u8) {
        self.depth.set(1);
        self.countdown.set(STRIDE);
        // SAFETY: by the caller's promise.
        unsafe { self.charge(state, owner) };
    }

    /// Counts what is allocated from now on as `owner`'s.
    ///
    /// # Safety
    /// `state` is the current thread.
    #[inline(always)]
    pub(super) unsafe fn charge(&self, state: *mut lua_State, owner: u8) {
        if self.owner.replace(owner) != owner {
            // SAFETY: by the caller's promise.
            unsafe { ffi::lua_setmemcat(state, owner.into()) };
        }
    }

    /// Whether the call that has ended needs [`settle`](Self::settle).
    #[inline(always)]
    pub(super) fn is_stirred(&self) -> bool {
        self.read_at.get().is_some() || self.was_refused.get()
    }

    pub(super) fn level(&self) -> Level {
        Level { owner: self.owner.get(), began: self.began.get() }
    }

    /// # Safety
    /// `state` is the current thread.
    pub(super) unsafe fn begin_level(&self, state: *mut lua_State, owner: u8) {
        // An inner call leaves the countdown alone, or a loop around it would never be looked at.
        if self.depth.replace(self.depth.get() + 1) == 0 {
            self.countdown.set(STRIDE);
        }
        self.owner.set(owner);
        self.began.set(self.spent.get());
        // SAFETY: by the caller's promise.
        unsafe { ffi::lua_setmemcat(state, owner.into()) };
    }

    /// # Safety
    /// `state` is the current thread.
    pub(super) unsafe fn end_level(&self, state: *mut lua_State, outer: Level) {
        // The caller is not to blame for the time of a call that has been stopped.
        if self.broken.get().is_some() {
            self.spent.set(self.began.get());
        }
        self.depth.set(self.depth.get() - 1);
        self.owner.set(outer.owner);
        self.began.set(outer.began);
        self.countdown.set(1);
        // SAFETY: by the caller's promise.
        unsafe { ffi::lua_setmemcat(state, outer.owner.into()) };
    }

    /// The limit that the call which has just ended has broken.
    pub(super) fn settle(&self) -> Option<Limit> {
        if self.depth.get() == 0 {
            self.read_at.set(None);
            self.spent.set(Duration::ZERO);
        }
        self.broken.take().or(self.was_refused.take().then_some(Limit::Memory))
    }

    pub(super) fn is_broken(&self) -> bool {
        self.broken.get().is_some()
    }

    /// # Safety
    /// `state` is the running thread, in a callback or an interrupt, or no call is under way.
    pub(super) unsafe fn sweep(&self, state: *mut lua_State) {
        // SAFETY: by the caller's promise, all that is in use is where the collector looks.
        unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0) };
        let Limits { memory, .. } = self.limits;
        // Luau does not collect when it is refused memory, so garbage may fill only half of what is free.
        let room = memory.saturating_sub(self.used.get()) / 2;
        self.sweep_at.set(self.used.get().saturating_add(room.max(memory / 32)));
    }

    /// The owner that holds the most, if more than the limit is in use.
    ///
    /// # Safety
    /// As for [`sweep`](Self::sweep).
    pub(super) unsafe fn find_hog(&self, state: *mut lua_State) -> Option<u8> {
        if self.used.get() <= self.sweep_at.get() {
            return None;
        }
        // SAFETY: by the caller's promise, and each owner is a valid category.
        unsafe {
            self.sweep(state);
            let hog = (1..=u8::MAX).max_by_key(|&owner| ffi::lua_totalbytes(state, owner.into()));
            hog.filter(|_| self.used.get() > self.limits.memory)
        }
    }

    /// # Safety
    /// `state` is the running thread, in an interrupt.
    #[cold]
    unsafe fn look(&self, state: *mut lua_State) -> Option<Limit> {
        let now = Instant::now();
        let gap = self.read_at.replace(Some(now)).map_or(Duration::ZERO, |before| now - before);
        self.spent.set(self.spent.get() + gap.min(LONGEST_GAP));
        self.countdown.set(if gap > SLOW { 1 } else { STRIDE });
        if self.was_refused.take() {
            return Some(Limit::Memory);
        }
        if self.used.get() > self.sweep_at.get() {
            // SAFETY: by the caller's promise.
            let hog = unsafe { self.find_hog(state) };
            // Collecting is nobody's running time.
            self.read_at.set(Some(Instant::now()));
            if hog == Some(self.owner.get()) {
                return Some(Limit::Memory);
            }
            self.hog.set(hog);
        }
        (self.spent.get().saturating_sub(self.began.get()) > self.limits.time).then_some(Limit::Time)
    }
}

/// Luau calls this at the end of every loop's body, at every call and return, and while it matches a pattern.
pub(super) unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collector: c_int) {
    // SAFETY: Luau passes a running thread of a machine. With a negative `collector` it is at a point where an error
    // may be raised and garbage collected, and this frame owns nothing by the time that it raises one.
    unsafe {
        let machine = machine_of(state);
        let watch = &*machine.watch;
        if collector >= 0 {
            return;
        }
        if watch.countdown.get() > 1 {
            return watch.countdown.set(watch.countdown.get() - 1);
        }
        watch.is_armed.set(false);
        if !watch.is_broken() {
            watch.broken.set(watch.look(state));
            if !watch.is_broken() {
                return watch.is_armed.set(true);
            }
            machine.note_trace(state);
        }
        watch.countdown.set(1);
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushliteral(state, c"the script is being stopped");
        watch.is_armed.set(true);
        ffi::lua_error(state)
    }
}

/// Past the limit there is an eighth more, for garbage, and so that a script is not stopped for what another holds.
pub(super) unsafe extern "C" fn allocate(
    watch: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    const ALIGNMENT: usize = 16;
    // SAFETY: this is the pointer that the state was made with, and the watch outlives the state.
    let watch = unsafe { &*watch.cast::<Watch>() };
    let old = if block.is_null() { 0 } else { old };
    let (used, limit) = ((watch.used.get() - old).saturating_add(new), watch.limits.memory);
    if new > old && used > watch.sweep_at.get().min(limit.saturating_add(limit / 8)) {
        watch.countdown.set(1);
        if watch.is_armed.get() && used > limit.saturating_add(limit / 8) {
            watch.was_refused.set(true);
            return ptr::null_mut();
        }
    }
    let (Ok(before), Ok(after)) =
        (Layout::from_size_align(old, ALIGNMENT), Layout::from_size_align(new, ALIGNMENT))
    else {
        return ptr::null_mut();
    };
    // SAFETY: Luau hands back a block with the size that it asked for, and no size that is used here is zero.
    let moved = unsafe {
        match (block.is_null(), new) {
            (true, 0) => ptr::null_mut(),
            (true, _) => alloc::alloc(after),
            (false, 0) => {
                alloc::dealloc(block.cast(), before);
                ptr::null_mut()
            }
            (false, _) => alloc::realloc(block.cast(), before, new),
        }
    };
    if moved.is_null() && new > 0 {
        alloc::handle_alloc_error(after);
    }
    watch.used.set(used);
    moved.cast()
}

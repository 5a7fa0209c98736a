//! The limits on running time and memory: the allocator, and the interrupt that enforces both.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::time::Duration;

use mlua::ffi::{self, lua_State};

use super::callbacks::machine_of;
use super::clock::{Bell, Clock, Winder};
use super::pages::Pages;

/// The microseconds that one wait for a file counts for, at most.
const LONGEST_WAIT: u64 = 250_000;
/// In a repeatable run, garbage is collected when memory has doubled and grown by this much more.
const LEAST_GARBAGE: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub time: Duration,
    pub memory: usize,
}

impl Limits {
    /// The bytes that one file may have the engine keep in one frame.
    pub(crate) fn handed(self) -> usize {
        self.memory / 2
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    Time,
    Memory,
    Handed,
    Drawn,
}

/// What a call inside another has to put back.
#[derive(Clone, Copy)]
pub(super) struct Level {
    owner: u8,
    began: u64,
}

pub(super) struct Watch {
    limits: Limits,
    pub depth: Cell<u32>,
    /// Whether Luau code is running, and not Rust.
    pub is_armed: Cell<bool>,
    /// Whether the outermost call needs to be [settled](Self::settle), even if it has succeeded.
    pub is_stirred: Cell<bool>,
    owner: Cell<u8>,
    clock: Clock,
    /// `None` while there is no state.
    bell: Cell<Option<Bell>>,
    /// With none, the bell is never silenced.
    winder: RefCell<Option<Winder>>,
    /// The clock's microseconds that are nobody's running time.
    excused: Cell<u64>,
    /// The [running time](Self::now) at which the innermost call began.
    began: Cell<u64>,
    used: Cell<usize>,
    /// Past this, it is time to see how much of `used` is garbage.
    sweep_at: Cell<usize>,
    was_refused: Cell<bool>,
    /// Once it is set, every interrupt raises an error until the call has ended, so `pcall` is no way out.
    broken: Cell<Option<Limit>>,
    pub hog: Cell<Option<u8>>,
    /// Luau paces its collector by real time, and a collection changes where later objects are, and where a key goes
    /// that comes back to a table. So in a repeatable run that collector is off, and only `sweep_at` decides.
    is_repeatable: bool,
    pages: Option<Pages>,
}

impl Watch {
    pub(super) fn new(limits: Limits, is_repeatable: bool) -> Self {
        Self {
            limits,
            depth: Cell::new(0),
            is_armed: Cell::new(false),
            is_stirred: Cell::new(false),
            owner: Cell::new(0),
            clock: Clock::new(limits.time),
            bell: Cell::new(None),
            winder: RefCell::new(None),
            excused: Cell::new(0),
            began: Cell::new(0),
            used: Cell::new(0),
            sweep_at: Cell::new((limits.memory / 2).min(if is_repeatable {
                LEAST_GARBAGE
            } else {
                usize::MAX
            })),
            was_refused: Cell::new(false),
            broken: Cell::new(None),
            hog: Cell::new(None),
            is_repeatable,
            pages: is_repeatable.then(Pages::new).flatten(),
        }
    }

    /// # Safety
    /// `state` is this watch's, and is closed only after [`finish`](Self::finish).
    pub(super) unsafe fn start(&self, state: *mut lua_State) {
        // SAFETY: `finish` drops both copies.
        let bell = unsafe { Bell::of(state) };
        if self.is_repeatable {
            // SAFETY: by the caller's promise.
            unsafe { ffi::lua_gc(state, ffi::LUA_GCSTOP, 0) };
        }
        bell.ring();
        self.bell.set(Some(bell));
        self.winder.replace(self.clock.start(bell));
    }

    pub(super) fn finish(&self) {
        self.winder.take();
        self.bell.take().into_iter().for_each(Bell::silence);
    }

    /// Has Luau call [`interrupt`] at its next loop, call or return.
    fn ring(&self) {
        self.bell.get().into_iter().for_each(Bell::ring);
    }

    /// Microseconds of running time.
    #[inline(always)]
    pub(super) fn now(&self) -> u64 {
        self.clock.read() - self.excused.get()
    }

    fn excuse_since(&self, start: u64) {
        self.excused.update(|excused| excused + self.now().saturating_sub(start));
    }

    /// Makes light of the time since `start`, if it is long and `was_waiting`.
    #[inline]
    pub(super) fn excuse_wait(&self, start: u64, was_waiting: impl FnOnce() -> bool) {
        if self.now() > start + LONGEST_WAIT && was_waiting() {
            self.excuse_since(start + LONGEST_WAIT);
        }
    }

    /// Ends the innermost call, whatever its script does.
    pub(super) fn stop(&self, limit: Limit) {
        self.broken.set(self.broken.get().or(Some(limit)));
        self.is_stirred.set(true);
        self.ring();
    }

    fn refuse(&self) -> *mut c_void {
        self.was_refused.set(true);
        self.is_stirred.set(true);
        self.ring();
        ptr::null_mut()
    }

    /// Opens an outermost call.
    ///
    /// # Safety
    /// `state` is the main thread.
    #[inline(always)]
    pub(super) unsafe fn begin(&self, state: *mut lua_State, owner: u8) {
        self.depth.set(1);
        self.began.set(self.now());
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

    pub(super) fn owner(&self) -> u8 {
        self.owner.get()
    }

    pub(super) fn level(&self) -> Level {
        Level { owner: self.owner.get(), began: self.began.get() }
    }

    /// # Safety
    /// `state` is the current thread.
    pub(super) unsafe fn begin_level(&self, state: *mut lua_State, owner: u8) {
        self.depth.set(self.depth.get() + 1);
        self.owner.set(owner);
        self.began.set(self.now());
        // SAFETY: by the caller's promise.
        unsafe { ffi::lua_setmemcat(state, owner.into()) };
    }

    /// # Safety
    /// `state` is the current thread.
    pub(super) unsafe fn end_level(&self, state: *mut lua_State, outer: Level) {
        // The caller is not to blame for the time of a call that has been stopped.
        if self.broken.get().is_some() {
            self.excuse_since(self.began.get());
        }
        self.depth.set(self.depth.get() - 1);
        self.owner.set(outer.owner);
        self.began.set(outer.began);
        // The inner call may have answered a bell that was meant for the outer.
        if self.depth.get() > 0 {
            self.ring();
        }
        // SAFETY: by the caller's promise.
        unsafe { ffi::lua_setmemcat(state, outer.owner.into()) };
    }

    /// The limit that the call which has just ended has broken.
    pub(super) fn settle(&self) -> Option<Limit> {
        if self.depth.get() == 0 {
            self.is_stirred.set(false);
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
        let mut room = (memory.saturating_sub(self.used.get()) / 2).max(memory / 32);
        if self.is_repeatable {
            // SAFETY: as above. Collecting has started the collector again.
            unsafe { ffi::lua_gc(state, ffi::LUA_GCSTOP, 0) };
            room = room.min(self.used.get() + LEAST_GARBAGE);
        }
        self.sweep_at.set(self.used.get().saturating_add(room));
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
        match self.bell.get().filter(|_| self.winder.borrow().is_some()) {
            Some(bell) => bell.silence(),
            None => self.clock.wind_by_hand(),
        }
        if self.was_refused.take() {
            return Some(Limit::Memory);
        }
        if self.used.get() > self.sweep_at.get() {
            let start = self.now();
            // SAFETY: by the caller's promise.
            let hog = unsafe { self.find_hog(state) };
            // Collecting is nobody's running time.
            self.excuse_since(start);
            if hog == Some(self.owner.get()) {
                return Some(Limit::Memory);
            }
            self.hog.set(hog);
        }
        let spent = Duration::from_micros(self.now().saturating_sub(self.began.get()));
        (spent.saturating_sub(self.clock.error()) > self.limits.time).then_some(Limit::Time)
    }
}

/// Once the bell has rung, Luau calls this at the end of every loop's body, at every call and return, and while it
/// matches a pattern.
pub(super) unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collector: c_int) {
    // SAFETY: Luau passes a running thread of a machine. With a negative `collector` it is at a point where an error
    // may be raised and garbage collected, and this frame owns nothing by the time that it raises one.
    unsafe {
        if collector >= 0 {
            return;
        }
        let machine = machine_of(state);
        let watch = &*machine.watch;
        let was_armed = watch.is_armed.replace(false);
        if !watch.is_broken() {
            let Some(limit) = watch.look(state) else { return watch.is_armed.set(was_armed) };
            watch.stop(limit);
            machine.note_trace(state);
        }
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushliteral(state, c"the script is being stopped");
        watch.is_armed.set(was_armed);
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
        watch.ring();
        if watch.is_armed.get() && used > limit.saturating_add(limit / 8) {
            return watch.refuse();
        }
    }
    let (Ok(before), Ok(after)) =
        (Layout::from_size_align(old, ALIGNMENT), Layout::from_size_align(new, ALIGNMENT))
    else {
        return ptr::null_mut();
    };
    let (pages, block) = (watch.pages.as_ref(), NonNull::new(block.cast::<u8>()));
    let home = pages.filter(|pages| block.is_some_and(|block| pages.holds(block.as_ptr())));
    let take = || match pages.and_then(|pages| pages.take(new)) {
        Some(page) => page.as_ptr(),
        // SAFETY: it is not called with a size of zero.
        None => unsafe { alloc::alloc(after) },
    };
    // SAFETY: Luau hands back a block with the size that it asked for, and no size that is used here is zero.
    let moved = unsafe {
        match (block, home, new) {
            (None, _, 0) => ptr::null_mut(),
            (None, ..) => take(),
            (Some(block), None, 0) => {
                alloc::dealloc(block.as_ptr(), before);
                ptr::null_mut()
            }
            (Some(block), None, _) => alloc::realloc(block.as_ptr(), before, new),
            (Some(block), Some(pages), 0) => {
                pages.give_back(block, old);
                ptr::null_mut()
            }
            // An array that happens to have the size of a page.
            (Some(block), Some(pages), _) => {
                let moved = take();
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block.as_ptr(), old.min(new));
                    pages.give_back(block, old);
                }
                moved
            }
        }
    };
    if moved.is_null() && new > 0 {
        // The system may have less to give than the limit.
        return if watch.is_armed.get() { watch.refuse() } else { alloc::handle_alloc_error(after) };
    }
    watch.used.set(used);
    moved.cast()
}

//! The edge to Luau's C interface. All of this crate's `unsafe` is here, and what it exports is safe to use.
//!
//! mlua's own layer is not used: a field of its userdata costs more than a whole hook may, and it can neither tag
//! light userdata nor say whose the memory is.
//!
//! Luau raises errors as C++ exceptions, which must not unwind a Rust frame that owns anything or catches panics.
//! Two rules keep them away, and the `SAFETY` comments call them *the rules*:
//!
//! 1. Luau code runs only under `lua_pcall`. Rust uses raw operations, which run no metamethod, on valid keys and
//!    tables that it has made writable. The allocator refuses memory only while Luau code runs, so none can fail.
//! 2. Rust works on the stack of [`Machine::current`], leaves it as it was, and needs fewer than the twenty slots
//!    that Luau keeps free for it.
//!
//! An error for a script is raised by the outermost frame of a callback, after all else has returned.

#![allow(unsafe_code, reason = "it calls into C")]

mod bytecode;
mod callbacks;
mod clock;
mod data;
mod guards;
mod lending;
mod pages;
mod slots;
mod table;
mod watch;

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_int};
use std::ptr;
use std::rc::{Rc, Weak};

use caique_core::Error;
use mlua::ffi::{self, lua_State};

use crate::scope::Scope;
pub(crate) use bytecode::Bytecode;
pub(crate) use callbacks::{Call, Native};
use callbacks::{NativeEntry, POSITION};
pub(crate) use data::{Datum, Function, FunctionId, Rgba};
pub(crate) use lending::{Lender, Tether};
use slots::{Slot, Stack};
pub(crate) use table::{Receiver, Table};
use watch::Watch;
pub(crate) use watch::{Limit, Limits};

#[cfg(not(target_pointer_width = "64"))]
compile_error!("Luau scripts need 64-bit pointers, to carry entities in");

/// Calls from Rust into Luau inside one another. Each takes some kilobytes of the thread's own stack.
const DEEPEST: u32 = 64;

/// Where the error handler stays on the stack of the main thread.
const HANDLER: c_int = 1;
/// The values that stay there: the handler, and the string `position`.
const RESIDENTS: usize = 2;

/// Why a call has ended early.
#[derive(Default)]
pub(crate) struct Fault {
    /// What was raised, as a script would see it.
    pub message: String,
    /// The files and lines of the calls that led there, innermost first.
    pub trace: Vec<(String, usize)>,
    /// The whole error, if the engine raised it.
    pub error: Option<Error>,
    pub limit: Option<Limit>,
}

/// One Luau state.
pub(crate) struct Machine {
    this: Weak<Self>,
    main: *mut lua_State,
    /// The thread whose callback is running, or else the main one.
    current: Cell<*mut lua_State>,
    /// Apart, since the allocator needs it while this is made and dropped.
    watch: Rc<Watch>,
    /// The scope of the innermost call while its Luau code runs, and otherwise null.
    scope: Cell<*mut Scope<'static, 'static>>,
    /// Whether [`slots`] may be used.
    has_known_layout: bool,
    /// The string `position`. Luau has one copy of each string.
    position: Slot,
    /// The error handler's number in the registry.
    handler: c_int,
    natives: RefCell<Vec<NativeEntry>>,
    /// What reads, and what writes, any other member of an entity or its like.
    members: [Native; 2],
    /// The last error that a native raised, and the text that stands for it.
    raised: Cell<Option<(String, Error)>>,
    trace: Cell<Vec<(String, usize)>>,
}

impl Machine {
    /// A state with the standard libraries. `members` read and write the members of entities and their like.
    ///
    /// In one that `is_repeatable`, the order of a table's keys follows from what scripts have done and nothing else.
    pub(crate) fn new(limits: Limits, is_repeatable: bool, members: [Native; 2]) -> Rc<Self> {
        let watch = Rc::new(Watch::new(limits, is_repeatable));
        // SAFETY: the watch outlives the state, and the machine does not move. The rest keeps to the rules.
        Rc::new_cyclic(|this: &Weak<Self>| unsafe {
            let main = ffi::lua_newstate(watch::allocate, Rc::as_ptr(&watch).cast_mut().cast());
            watch.start(main);
            ffi::luaL_openlibs(main);
            ffi::lua_settop(main, 0);
            guards::install(main);
            ffi::lua_pushcfunction(main, callbacks::note_trace);
            let handler = ffi::lua_ref(main, HANDLER);
            ffi::lua_pushstring(main, POSITION.as_ptr());
            // No callback can run before the machine is in its place, since no Luau code can.
            (*ffi::lua_callbacks(main)).userdata = this.as_ptr().cast_mut().cast();
            Self {
                this: this.clone(),
                main,
                current: Cell::new(main),
                watch,
                scope: Cell::new(ptr::null_mut()),
                has_known_layout: slots::is_as_expected(main),
                position: Slot::object(ffi::LUA_TSTRING, ffi::lua_topointer(main, -1)),
                handler,
                natives: RefCell::default(),
                members,
                raised: Cell::new(None),
                trace: Cell::default(),
            }
        })
    }

    /// Makes the globals read-only, with the libraries in them and the metatables of the built-in types.
    pub(crate) fn seal(&self) {
        let state = self.current.get();
        // SAFETY: it keeps to the rules.
        unsafe {
            ffi::luaL_sandbox(state, 1);
            ffi::lua_pushvector(state, 0.0, 0.0, 0.0);
            if ffi::lua_getmetatable(state, -1) != 0 {
                ffi::lua_setreadonly(state, -1, 1);
                ffi::lua_pop(state, 1);
            }
            ffi::lua_pop(state, 1);
        }
    }

    /// The top level of a compiled file, as a function whose globals are `environment`.
    pub(crate) fn load(&self, name: &str, code: &Bytecode, environment: &Table) -> Result<Function, Error> {
        let (state, name) = (self.current.get(), CString::new(format!("={name}")).map_err(Error::new)?);
        // SAFETY: the code came from the compiler. `luau_load` protects itself, and pushes one value either way.
        let loaded = unsafe {
            environment.push(state);
            ffi::lua_setsafeenv(state, -1, 1);
            ffi::luau_load(state, name.as_ptr(), code.bytes().as_ptr().cast(), code.bytes().len(), -1);
            let loaded = self.read(state, -1);
            ffi::lua_pop(state, 2);
            loaded
        };
        match loaded {
            Datum::Function(function) => Ok(function),
            other => Err(Error::new(other.as_str().unwrap_or("the compiled file cannot be loaded"))),
        }
    }

    /// Calls `function(this, number)`: the hot path. What it allocates is counted as `owner`'s.
    #[inline(always)]
    pub(crate) fn call_hook(
        &self,
        scope: &mut Scope<'_, '_>,
        owner: u8,
        function: FunctionId,
        this: &Receiver,
        number: f64,
    ) -> Result<(), Box<Fault>> {
        slots::prefetch(this.address);
        let stack = self.main.cast::<Stack>();
        // SAFETY: the layout is known by then.
        let is_at_rest = || unsafe { (*stack).base.wrapping_add(RESIDENTS) == (*stack).top };
        if self.watch.depth.get() > 0 || !self.has_known_layout || !is_at_rest() {
            return self.call_hook_anywhere(scope, owner, function, &this.table, number);
        }
        // SAFETY: no call is under way, so the main thread is the current one, with its handler and eighteen free
        // slots. The receiver keeps its table, and pushing the function tells the collector that the stack changes.
        unsafe {
            function.push(self.main);
            let top = (*stack).top;
            top.write(Slot::object(ffi::LUA_TTABLE, this.address));
            top.add(1).write(Slot::number(number));
            (*stack).top = top.add(2);
            self.watch.begin(self.main, owner);
            let status = self.run(self.main, scope, 2, 0, HANDLER);
            self.watch.depth.set(0);
            if status == ffi::LUA_OK && !self.watch.is_stirred.get() {
                Ok(())
            } else {
                self.end(self.main, status)
            }
        }
    }

    #[cold]
    fn call_hook_anywhere(
        &self,
        scope: &mut Scope<'_, '_>,
        owner: u8,
        function: FunctionId,
        this: &Table,
        number: f64,
    ) -> Result<(), Box<Fault>> {
        self.call(scope, owner, function, Some(this), &[number.into()]).map(drop)
    }

    /// Calls `function(this, arguments...)`, and gives its first result.
    pub(crate) fn call(
        &self,
        scope: &mut Scope<'_, '_>,
        owner: u8,
        function: FunctionId,
        this: Option<&Table>,
        arguments: &[Datum],
    ) -> Result<Datum, Box<Fault>> {
        let (state, outer) = (self.current.get(), self.watch.level());
        let count = arguments.len().min(1 << 24) as c_int + c_int::from(this.is_some());
        let refusal = |message: String| Err(Box::new(Fault { message, ..Fault::default() }));
        if self.watch.depth.get() == DEEPEST {
            return refusal(format!(
                "stack overflow: more than {DEEPEST} funcs or modules inside one another"
            ));
        }
        // SAFETY: it keeps to the rules, and makes room for the arguments first.
        unsafe {
            if ffi::lua_checkstack(state, count + ffi::LUA_MINSTACK) == 0 {
                return refusal("too many arguments".into());
            }
            let top = ffi::lua_gettop(state);
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, self.handler);
            function.push(state);
            this.iter().for_each(|this| this.push(state));
            arguments.iter().for_each(|argument| argument.push(state));
            self.watch.begin_level(state, owner);
            let status = self.run(state, scope, count, 1, top + 1);
            let result = if status == ffi::LUA_OK { self.read(state, -1) } else { Datum::Nil };
            self.watch.end_level(state, outer);
            let ending = self.end(state, status);
            ffi::lua_settop(state, top);
            ending.map(|()| result)
        }
    }

    /// # Safety
    /// A function and its `arguments` are on top of the stack of `state`, which is the current thread.
    #[inline(always)]
    unsafe fn run(
        &self,
        state: *mut lua_State,
        scope: &mut Scope<'_, '_>,
        arguments: c_int,
        results: c_int,
        handler: c_int,
    ) -> c_int {
        // Callbacks use it only until the call returns, and one at a time.
        self.scope.set(ptr::from_mut(scope).cast());
        self.watch.is_armed.set(true);
        // SAFETY: by the caller's promise. No exception leaves `lua_pcall`.
        let status = unsafe { ffi::lua_pcall(state, arguments, results, handler) };
        self.watch.is_armed.set(false);
        self.scope.set(ptr::null_mut());
        status
    }

    /// Sums up a call, and pops its error if it has one.
    ///
    /// # Safety
    /// `state` is the current thread, on which `lua_pcall` has just returned `status`.
    #[cold]
    unsafe fn end(&self, state: *mut lua_State, status: c_int) -> Result<(), Box<Fault>> {
        let limit = self.watch.settle();
        if status == ffi::LUA_OK && limit.is_none() {
            return Ok(());
        }
        // SAFETY: a call that has failed leaves its error on the stack.
        let thrown = if status == ffi::LUA_OK { Datum::Nil } else { unsafe { self.pop(state) } };
        let message = match &thrown {
            Datum::Text(text) => String::from_utf8_lossy(&text[..text.len().min(4096)]).into_owned(),
            other => format!("{} was raised as an error", other.kind()),
        };
        let error = self.raised.take().filter(|(text, _)| message.ends_with(text)).map(|(_, error)| error);
        Err(Box::new(Fault { message, trace: self.trace.take(), error, limit }))
    }

    /// Shows `visit` the file and line of each Luau function that is running, innermost first, until it answers.
    pub(crate) fn find_caller<T>(&self, visit: impl FnMut(&str, usize) -> Option<T>) -> Option<T> {
        // SAFETY: the current thread is alive.
        unsafe { find_frame(self.current.get(), visit) }
    }

    /// # Safety
    /// `state` is a thread of this machine.
    unsafe fn note_trace(&self, state: *mut lua_State) {
        let mut trace = Vec::new();
        // SAFETY: by the caller's promise.
        unsafe {
            find_frame(state, |file, line| {
                trace.push((file.to_owned(), line));
                None::<()>
            })
        };
        self.trace.set(trace);
    }

    /// From a native: ends the call that has made it, for having passed `limit`.
    pub(crate) fn stop(&self, limit: Limit) {
        self.watch.stop(limit);
        // SAFETY: the current thread is alive.
        unsafe { self.note_trace(self.current.get()) };
    }

    /// The owner that holds most of the memory, once that has run out under another.
    #[inline]
    pub(crate) fn take_hog(&self) -> Option<u8> {
        self.watch.hog.get().and_then(|_| self.watch.hog.take())
    }

    /// Runs `work`, and counts what it allocates as `owner`'s. Rust is never refused memory, so it
    /// also gives the owner that holds the most, if the limit is passed by then.
    pub(crate) fn on_behalf_of<T>(&self, owner: u8, work: impl FnOnce() -> T) -> (T, Option<u8>) {
        // SAFETY: the current thread is alive. Collecting runs no Luau code, and cannot fail.
        unsafe {
            let (state, outer) = (self.current.get(), self.watch.owner());
            self.watch.charge(state, owner);
            let result = work();
            self.watch.charge(state, outer);
            (result, self.watch.find_hog(state))
        }
    }

    /// Frees all garbage.
    pub(crate) fn sweep(&self) {
        // SAFETY: collecting runs no Luau code, and cannot fail.
        unsafe { self.watch.sweep(self.current.get()) };
    }
}

/// # Safety
/// `state` is alive.
unsafe fn find_frame<T>(state: *mut lua_State, mut visit: impl FnMut(&str, usize) -> Option<T>) -> Option<T> {
    const MOST_FRAMES: c_int = 24;
    // SAFETY: the record is plain data. Luau fills in `source`, which lives as long as the function that is running.
    unsafe {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        for level in 0..MOST_FRAMES {
            if ffi::lua_getinfo(state, level, c"sl".as_ptr(), &raw mut frame) == 0 {
                break;
            }
            let file = CStr::from_ptr(frame.source).to_str().ok().and_then(|name| name.strip_prefix('='));
            if let Some(file) = file.filter(|_| frame.currentline > 0)
                && let Some(found) = visit(file, frame.currentline as usize)
            {
                return Some(found);
            }
        }
    }
    None
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.watch.finish();
        // SAFETY: whatever refers to the state holds the machine, so nothing does any more.
        unsafe { ffi::lua_close(self.main) };
    }
}

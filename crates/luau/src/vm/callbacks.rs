//! Where Luau calls Rust: native functions, and the members of entities.

use std::ffi::{CStr, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use caique_core::{Entities, Entity, Result, catch_panic};
use mlua::ffi::{self, lua_State};

use super::data::{ENTITY, TAGS};
use super::slots::{Slot, Stack};
use super::{Datum, Function, Machine, Table};
use crate::scope::Scope;

pub(super) const POSITION: &CStr = c"position";

/// The natives that may have to wait for a file, which is not the script's fault.
const WAITERS: [&str; 14] = [
    "asset",
    "cell_at",
    "clips",
    "map_bounds",
    "map_objects",
    "play",
    "play_clip",
    "play_music",
    "require",
    "set",
    "set_tile",
    "spawn",
    "tile_at",
    "wait_for",
];

/// A function of the API.
pub(crate) type Native = fn(&mut Call<'_>) -> Result<Datum>;

/// What stands before its name in messages, its name, the most arguments that it takes, and itself.
pub(super) type NativeEntry = (&'static str, &'static str, usize, Native);

/// One call of a [`Native`].
pub(crate) struct Call<'a> {
    pub scope: &'a mut Scope<'a, 'a>,
    /// The two parts of its name, such as `world.` and `spawn`.
    pub name: (&'static str, &'static str),
    machine: &'a Machine,
    state: *mut lua_State,
}

impl<'a> Call<'a> {
    pub(crate) fn count(&self) -> usize {
        // SAFETY: the thread is alive during the call. By the rules, only the arguments are on its stack.
        unsafe { ffi::lua_gettop(self.state) as usize }
    }

    /// An argument, counted from 1. One that was not given is nil.
    pub(crate) fn datum(&self, position: usize) -> Datum {
        if !(1..=self.count()).contains(&position) {
            return Datum::Nil;
        }
        // SAFETY: it is on the stack of the current thread.
        unsafe { self.machine.read(self.state, position as c_int) }
    }

    /// An argument that is a string of UTF-8, without a copy.
    pub(crate) fn as_str(&self, position: usize) -> Option<&'a str> {
        let (index, mut length) = ((1..=self.count()).contains(&position).then_some(position as c_int)?, 0);
        // SAFETY: an argument stays on the stack, and so is not collected, until the call is over.
        let bytes = unsafe {
            if ffi::lua_type(self.state, index) != ffi::LUA_TSTRING {
                return None;
            }
            let text = ffi::lua_tolstring(self.state, index, &raw mut length);
            std::slice::from_raw_parts(text.cast(), length)
        };
        str::from_utf8(bytes).ok()
    }
}

impl Machine {
    /// `native` as a Luau function that refuses more arguments than the `most`.
    pub(crate) fn function(
        &self,
        owner: &'static str,
        name: &'static str,
        most: usize,
        native: Native,
    ) -> Function {
        let (state, mut natives) = (self.current.get(), self.natives.borrow_mut());
        natives.push((owner, name, most, native));
        // SAFETY: it keeps to the rules.
        unsafe {
            ffi::lua_pushinteger_(state, natives.len() as c_int - 1);
            ffi::lua_pushcclosure(state, call_native, 1);
            Function(self.pop_reference(state))
        }
    }

    /// Gives entities and their like a metatable: these fields, and the functions that reach their members.
    pub(crate) fn set_light_metatable(&self, fields: [(&str, Datum); 2]) {
        let state = self.current.get();
        // SAFETY: it keeps to the rules.
        unsafe {
            // Luau looks these two up for every member. Put first into a roomy table, each is found at once.
            ffi::lua_createtable(state, 0, 64);
            ffi::lua_pushcfunction(state, read_member);
            ffi::lua_rawsetfield(state, -2, c"__index".as_ptr());
            ffi::lua_pushcfunction(state, write_member);
            ffi::lua_rawsetfield(state, -2, c"__newindex".as_ptr());
            let metatable = Table(self.pop_reference(state));
            fields.iter().for_each(|(name, value)| metatable.set(&(*name).into(), value));
            ffi::lua_pushlightuserdatatagged(state, ptr::null_mut(), ENTITY);
            metatable.frozen().push(state);
            ffi::lua_setmetatable(state, -2);
            ffi::lua_pop(state, 1);
            TAGS.iter().for_each(|(tag, name)| ffi::lua_setlightuserdataname(state, *tag, name.as_ptr()));
        }
    }

    /// Runs a native, and pushes its result or the text of its error. False for an error.
    ///
    /// # Safety
    /// `state` is the thread that has made this callback.
    #[inline(never)]
    unsafe fn serve(&self, state: *mut lua_State, (owner, name, most, native): NativeEntry) -> bool {
        let (was_armed, outer) = (self.watch.is_armed.replace(false), self.current.replace(state));
        let (scope, start) = (self.scope.replace(ptr::null_mut()), self.watch.now());
        // SAFETY: the scope is lent for as long as its call runs, and nobody else can find it until it is put back.
        // There is none while `luau_load` looks up globals, and that passes over errors.
        let result = unsafe { scope.cast::<Scope<'_, '_>>().as_mut() }.map(|scope| {
            let mut call = Call { scope, name: (owner, name), machine: self, state };
            let answer = || {
                if call.count() > most {
                    call.refuse_surplus(most)?;
                }
                native(&mut call)
            };
            catch_panic(answer).map_err(|error| error.at(call.place()))
        });
        self.watch.excuse_wait(start, || WAITERS.contains(&name));
        let is_answered = matches!(result, Some(Ok(_)));
        let answer = result.unwrap_or(Ok(Datum::Nil)).unwrap_or_else(|error| {
            let place = error.location().map(|place| format!("{}:{}: ", place.source().path(), place.line()));
            let text = place.unwrap_or_default() + error.message();
            let answer = text.as_str().into();
            self.raised.set(Some((text, error)));
            answer
        });
        // SAFETY: it keeps to the rules: this slot is the callback's result.
        unsafe { answer.push(state) };
        drop(answer);
        self.scope.set(scope);
        self.current.set(outer);
        self.watch.is_armed.set(was_armed);
        is_answered
    }

    /// The arguments of a callback, if there are `COUNT` and they can be reached in place.
    ///
    /// # Safety
    /// `state` is the thread that has made this callback.
    #[inline(always)]
    unsafe fn arguments<const COUNT: usize>(&self, state: *mut lua_State) -> Option<[Slot; COUNT]> {
        // SAFETY: a state is far larger than a `Stack`.
        let Stack { top, base, .. } = unsafe { state.cast::<Stack>().read() };
        // SAFETY: so many slots are in use.
        (self.has_known_layout && base.wrapping_add(COUNT) == top).then(|| unsafe { *base.cast() })
    }

    /// Visits the entity in `this`, if `key` is `position`. `None` leaves it to the slow path, which says what is wrong.
    ///
    /// # Safety
    /// `state` is the thread that has made this callback.
    #[inline(always)]
    unsafe fn on_position<T>(
        &self,
        state: *mut lua_State,
        (this, key): (Slot, Slot),
        visit: impl FnOnce(&mut dyn Entities, Entity) -> Option<T>,
    ) -> Option<T> {
        let entity = this.as_entity().filter(|_| key.is(&self.position))?;
        let (scope, was_armed) = (self.scope.replace(ptr::null_mut()), self.watch.is_armed.replace(false));
        let outer = self.current.replace(state);
        // SAFETY: as in `serve`.
        let visit = || visit(unsafe { scope.cast::<Scope<'_, '_>>().as_mut() }?.entities_if_any()?, entity);
        let result = catch_unwind(AssertUnwindSafe(visit)).unwrap_or(None);
        self.current.set(outer);
        self.watch.is_armed.set(was_armed);
        self.scope.set(scope);
        result
    }
}

/// # Safety
/// `state` is a thread of a machine, which outlives `'a`.
#[inline(always)]
pub(super) unsafe fn machine_of<'a>(state: *mut lua_State) -> &'a Machine {
    // SAFETY: `Machine::new` has put it there.
    unsafe { &*(*ffi::lua_callbacks(state)).userdata.cast() }
}

/// # Safety
/// `state` is the thread that has made this callback, and the frames up to Luau's own hold nothing to drop.
#[inline(always)]
unsafe fn answer(state: *mut lua_State, native: NativeEntry) -> c_int {
    // SAFETY: by the caller's promise.
    unsafe { if machine_of(state).serve(state, native) { 1 } else { ffi::lua_error(state) } }
}

unsafe extern "C-unwind" fn call_native(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this as the closure that `Machine::function` has made. The entry is plain data.
    unsafe {
        let number = ffi::lua_tointeger_(state, ffi::lua_upvalueindex(1));
        let native = machine_of(state).natives.borrow()[number as usize];
        answer(state, native)
    }
}

unsafe extern "C-unwind" fn read_member(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this as `__index`. The result takes the place of the key, which is on top, and the collector
    // need not hear of a vector.
    unsafe {
        let machine = machine_of(state);
        let done = machine.arguments(state).and_then(|[this, key]| {
            // Written from here: handing the vector out would have the processor wait on a copy of it.
            machine.on_position(state, (this, key), |entities, entity| {
                let position = entities.transform(entity)?.position;
                (*state.cast::<Stack>()).top.sub(1).write(Slot::vector(position));
                Some(())
            })
        });
        if done.is_some() { 1 } else { answer(state, ("", "", usize::MAX, machine.members[0])) }
    }
}

unsafe extern "C-unwind" fn write_member(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this as `__newindex`.
    unsafe {
        let machine = machine_of(state);
        let done = machine.arguments(state).and_then(|[this, key, given]| {
            let position = given.as_vector().filter(|position| position.is_finite())?;
            machine.on_position(state, (this, key), |entities, entity| {
                entities.transform_mut(entity).map(|transform| transform.position = position)
            })
        });
        if done.is_some() { 0 } else { answer(state, ("", "", usize::MAX, machine.members[1])) }
    }
}

/// The error handler: it notes where the error was raised, while those calls are still on the stack.
pub(super) unsafe extern "C-unwind" fn note_trace(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this with a thread of a machine, and the error as the one argument, which is returned.
    unsafe {
        let machine = machine_of(state);
        if !machine.watch.is_broken() {
            machine.note_trace(state);
        }
    }
    1
}

//! Luau's values, as Rust holds them.

use std::ffi::{CStr, c_int};
use std::ops::Deref;
use std::ptr;
use std::rc::Rc;

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Color, Entity};
use mlua::ffi::{self, lua_State};

use super::{Machine, Table};

// These are light userdata: they take no memory, equal ones are the same value, and as keys of a table they are
// hashed by their bits. A full userdata is hashed by its address, which would differ in a replay.
pub(super) const ENTITY: c_int = 1;
const COLOR: c_int = 2;
const SOUND: c_int = 3;
const TIMER: c_int = 4;
pub(super) const TAGS: [(c_int, &CStr); 4] =
    [(ENTITY, c"Entity"), (COLOR, c"Color"), (SOUND, c"Sound"), (TIMER, c"Timer")];

/// A colour in 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rgba(u64);

impl Rgba {
    /// The steps from 0 to 1. Both 255ths and thousandths are whole numbers of them.
    const STEPS: f64 = 51_000.0;

    pub(crate) fn new(parts: [f64; 4]) -> Self {
        Self(
            parts
                .iter()
                .fold(0, |bits, part| bits << 16 | (part.clamp(0.0, 1.0) * Self::STEPS).round() as u64),
        )
    }

    pub(crate) fn parts(self) -> [f64; 4] {
        [48, 32, 16, 0].map(|shift| f64::from((self.0 >> shift) as u16) / Self::STEPS)
    }

    pub(crate) fn color(self) -> Color {
        let [r, g, b, a] = self.parts().map(|part| part as f32);
        Color::rgba(r, g, b, a)
    }
}

/// Keeps a value from being collected. It is used only with the machine that made it: a game has one.
pub(crate) struct Reference {
    pub(super) machine: Rc<Machine>,
    id: c_int,
}

impl Reference {
    /// # Safety
    /// `state` is the current thread of its machine, and has a free slot.
    #[inline(always)]
    pub(super) unsafe fn push(&self, state: *mut lua_State) {
        // SAFETY: by the caller's promise.
        unsafe { ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, self.id) };
    }

    /// Runs `work` with the value on top of the stack, and then puts the stack back.
    pub(super) fn with<T>(&self, work: impl FnOnce(*mut lua_State) -> T) -> T {
        let state = self.machine.current.get();
        // SAFETY: it keeps to the rules.
        unsafe {
            let top = ffi::lua_gettop(state);
            self.push(state);
            let result = work(state);
            ffi::lua_settop(state, top);
            result
        }
    }

    pub(super) fn address(&self) -> usize {
        // SAFETY: the value is on top.
        self.with(|state| unsafe { ffi::lua_topointer(state, -1) }).addr()
    }
}

impl Clone for Reference {
    fn clone(&self) -> Self {
        // SAFETY: the value is on top.
        self.with(|state| unsafe { self.machine.pop_reference(state) })
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        // SAFETY: this holds the machine, and nothing else has its number. It touches no stack, and cannot fail.
        unsafe { ffi::lua_unref(self.machine.main, self.id) };
    }
}

/// The same value, and not only an equal one.
impl PartialEq for Reference {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Function(pub(super) Reference);

/// Names a [`Function`] without keeping it. Once that is dropped, calling this is an error or calls another.
#[derive(Clone, Copy)]
pub(crate) struct FunctionId(c_int);

impl Function {
    pub(crate) fn id(&self) -> FunctionId {
        FunctionId(self.0.id)
    }
}

impl FunctionId {
    /// # Safety
    /// `state` is the current thread, and has a free slot.
    #[inline(always)]
    pub(super) unsafe fn push(self, state: *mut lua_State) {
        // SAFETY: by the caller's promise. Any number gives some value, and only `lua_pcall` gets it.
        unsafe { ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, self.0) };
    }
}

/// The bytes of a string.
#[derive(Clone)]
pub(crate) struct Text(Bytes);

#[derive(Clone)]
enum Bytes {
    Copied(Box<[u8]>),
    /// A long one stays where it is, since a small table may hold it a million times.
    Held(Reference, *const [u8]),
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.0 {
            Bytes::Copied(bytes) => bytes,
            // SAFETY: the reference keeps the string, and Luau neither moves nor changes one.
            Bytes::Held(_, bytes) => unsafe { &**bytes },
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(&**self, &**other) || **self == **other
    }
}

/// Any Luau value.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Datum {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Vector(Vec3),
    Text(Text),
    Entity(Entity),
    Color(Rgba),
    Sound(u64),
    Timer(u64),
    Table(Table),
    Function(Function),
    /// With what messages call it.
    Other(Reference, &'static str),
}

impl Datum {
    /// # Safety
    /// `state` is the current thread, and has a free slot.
    pub(super) unsafe fn push(&self, state: *mut lua_State) {
        // SAFETY: by the caller's promise and the rules. Nobody reads through these pointers.
        unsafe {
            let light = |bits: u64, tag| {
                ffi::lua_pushlightuserdatatagged(state, ptr::without_provenance_mut(bits as usize), tag)
            };
            match self {
                Self::Nil => ffi::lua_pushnil(state),
                Self::Bool(flag) => ffi::lua_pushboolean(state, (*flag).into()),
                Self::Number(number) => ffi::lua_pushnumber(state, *number),
                Self::Vector(vector) => ffi::lua_pushvector(state, vector.x, vector.y, vector.z),
                Self::Text(Text(Bytes::Held(held, _))) => held.push(state),
                // Luau raises an error for a string of more than 1 GiB.
                Self::Text(text) => {
                    ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len().min(1 << 30))
                }
                Self::Entity(entity) => light(entity.to_bits(), ENTITY),
                Self::Color(color) => light(color.0, COLOR),
                Self::Sound(id) => light(*id, SOUND),
                Self::Timer(id) => light(*id, TIMER),
                Self::Table(Table(held)) | Self::Function(Function(held)) | Self::Other(held, _) => {
                    held.push(state)
                }
            }
        }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { str::from_utf8(text).ok() } else { None }
    }

    /// What messages call a value of its type.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::Vector(_) => "a vector",
            Self::Text(_) => "a string",
            Self::Entity(_) => "an entity",
            Self::Color(_) => "a colour",
            Self::Sound(_) => "a sound",
            Self::Timer(_) => "a timer",
            Self::Table(_) => "a table",
            Self::Function(_) => "a function",
            Self::Other(_, kind) => kind,
        }
    }
}

macro_rules! from {
    ($($type:ty => |$data:pat_param| $datum:expr;)*) => {$(
        impl From<$type> for Datum {
            fn from($data: $type) -> Self {
                $datum
            }
        }
    )*};
}
from! {
    () => |()| Self::Nil;
    bool => |flag| Self::Bool(flag);
    f64 => |number| Self::Number(number);
    f32 => |number| Self::Number(number.into());
    Vec3 => |vector| Self::Vector(vector);
    Vec2 => |vector| Self::Vector(vector.extend(0.0));
    &str => |text| Self::Text(Text(Bytes::Copied(text.as_bytes().into())));
    String => |text| Self::Text(Text(Bytes::Copied(text.into_bytes().into())));
    Entity => |entity| Self::Entity(entity);
    Color => |color| Self::Color(Rgba::new(color.to_array().map(f64::from)));
    Table => |table| Self::Table(table);
    Function => |function| Self::Function(function);
}

impl<T: Into<Datum>> From<Option<T>> for Datum {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Nil, Into::into)
    }
}

impl Machine {
    /// # Safety
    /// `state` is the current thread, and has a value on top that is not nil.
    pub(super) unsafe fn pop_reference(&self, state: *mut lua_State) -> Reference {
        // SAFETY: by the caller's promise.
        unsafe {
            let reference = self.reference(state, -1);
            ffi::lua_pop(state, 1);
            reference
        }
    }

    /// # Safety
    /// `state` is the current thread, and has a value at `index` that is not nil.
    unsafe fn reference(&self, state: *mut lua_State, index: c_int) -> Reference {
        let machine = self.this.upgrade().expect("a machine is used only while it is alive");
        // SAFETY: by the caller's promise.
        Reference { machine, id: unsafe { ffi::lua_ref(state, index) } }
    }

    /// # Safety
    /// `state` is the current thread, and has a value on top.
    pub(super) unsafe fn pop(&self, state: *mut lua_State) -> Datum {
        // SAFETY: by the caller's promise.
        unsafe {
            let datum = self.read(state, -1);
            ffi::lua_pop(state, 1);
            datum
        }
    }

    /// # Safety
    /// `state` is the current thread, and has a value at `index`.
    pub(super) unsafe fn read(&self, state: *mut lua_State, index: c_int) -> Datum {
        // SAFETY: by the caller's promise. Each value is read as the type that it has.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNIL => Datum::Nil,
                ffi::LUA_TBOOLEAN => Datum::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNUMBER => Datum::Number(ffi::lua_tonumber(state, index)),
                ffi::LUA_TVECTOR => Datum::Vector(Vec3::from_array(*ffi::lua_tovector(state, index).cast())),
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let text = ffi::lua_tolstring(state, index, &raw mut length);
                    let bytes = std::slice::from_raw_parts(text.cast::<u8>(), length);
                    Datum::Text(Text(match length {
                        ..=64 => Bytes::Copied(bytes.into()),
                        _ => Bytes::Held(self.reference(state, index), bytes),
                    }))
                }
                ffi::LUA_TLIGHTUSERDATA => {
                    let bits = ffi::lua_tolightuserdata(state, index).addr() as u64;
                    match ffi::lua_lightuserdatatag(state, index) {
                        COLOR => Datum::Color(Rgba(bits)),
                        SOUND => Datum::Sound(bits),
                        TIMER => Datum::Timer(bits),
                        _ => Datum::Entity(Entity::from_bits(bits).unwrap_or(Entity::GONE)),
                    }
                }
                ffi::LUA_TTABLE => Datum::Table(Table(self.reference(state, index))),
                ffi::LUA_TFUNCTION => Datum::Function(Function(self.reference(state, index))),
                ffi::LUA_TTHREAD => Datum::Other(self.reference(state, index), "a coroutine"),
                ffi::LUA_TBUFFER => Datum::Other(self.reference(state, index), "a buffer"),
                _ => Datum::Other(self.reference(state, index), "a value of an unknown type"),
            }
        }
    }
}

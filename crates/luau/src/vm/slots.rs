//! Luau's stack, read and written in place. On the hot path, a call into C for each value costs more than the work.
//!
//! Luau does not promise this layout, so each machine [checks](is_as_expected) it, and otherwise keeps to the calls.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use caique_core::Entity;
use caique_core::glam::Vec3;
use mlua::ffi::{self, lua_State};

use super::data::ENTITY;

/// Luau's `TValue`. Luau writes only the parts that its kind has.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Slot {
    bits: MaybeUninit<u64>,
    /// The tag of a light userdata, or the `z` of a vector.
    extra: MaybeUninit<u32>,
    kind: c_int,
}

impl Slot {
    #[inline(always)]
    fn new(kind: c_int, bits: u64, extra: u32) -> Self {
        Self { bits: MaybeUninit::new(bits), extra: MaybeUninit::new(extra), kind }
    }

    #[inline(always)]
    pub(super) fn number(number: f64) -> Self {
        Self::new(ffi::LUA_TNUMBER, number.to_bits(), 0)
    }

    #[inline(always)]
    pub(super) fn vector(Vec3 { x, y, z }: Vec3) -> Self {
        Self::new(ffi::LUA_TVECTOR, u64::from(x.to_bits()) | u64::from(y.to_bits()) << 32, z.to_bits())
    }

    /// `address` is what `lua_topointer` gives.
    #[inline(always)]
    pub(super) fn object(kind: c_int, address: *const c_void) -> Self {
        Self::new(kind, address.expose_provenance() as u64, 0)
    }

    /// Whether it is the same as `other`, which Rust has made: a number, a string or a table.
    #[inline(always)]
    pub(super) fn is(&self, other: &Self) -> bool {
        // SAFETY: those kinds have their bits.
        self.kind == other.kind && unsafe { self.bits.assume_init() == other.bits.assume_init() }
    }

    /// `kind` is one that has both parts.
    #[inline(always)]
    fn parts(&self, kind: c_int) -> Option<(u64, u32)> {
        // SAFETY: it is of that kind.
        (self.kind == kind).then(|| unsafe { (self.bits.assume_init(), self.extra.assume_init()) })
    }

    #[inline(always)]
    pub(super) fn as_entity(&self) -> Option<Entity> {
        let (bits, tag) = self.parts(ffi::LUA_TLIGHTUSERDATA)?;
        Entity::from_bits(bits).filter(|_| tag == ENTITY as u32)
    }

    #[inline(always)]
    pub(super) fn as_vector(&self) -> Option<Vec3> {
        let (bits, z) = self.parts(ffi::LUA_TVECTOR)?;
        Some(Vec3::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32), f32::from_bits(z)))
    }
}

/// The beginning of a `lua_State`.
#[repr(C)]
pub(super) struct Stack {
    flags: MaybeUninit<[u8; 8]>,
    /// The first free slot.
    pub top: *mut Slot,
    /// The first argument of the function that is running.
    pub base: *mut Slot,
}

/// # Safety
/// `state` is a main thread on which no call is under way, with room for five values.
pub(super) unsafe fn is_as_expected(state: *mut lua_State) -> bool {
    let (stack, vector, entity) = (state.cast::<Stack>(), Vec3::new(1.5, 2.5, 3.5), Entity::GONE);
    // SAFETY: it keeps to the rules. A state is far larger than a `Stack`, and no slot is read until Luau's own
    // pointer to the vector has shown where they are.
    unsafe {
        let below = ffi::lua_gettop(state);
        ffi::lua_pushvector(state, vector.x, vector.y, vector.z);
        ffi::lua_pushnumber(state, 0.1);
        ffi::lua_pushlightuserdatatagged(
            state,
            ptr::without_provenance_mut(entity.to_bits() as usize),
            ENTITY,
        );
        ffi::lua_createtable(state, 0, 0);
        ffi::lua_pushstring(state, c"text".as_ptr());
        let first = (*stack).base.wrapping_add(below as usize);
        let is_right = first.cast_const().cast() == ffi::lua_tovector(state, below + 1)
            && first.wrapping_add(5) == (*stack).top
            && (*first).as_vector() == Some(vector)
            && (*first.add(1)).is(&Slot::number(0.1))
            && (*first.add(2)).as_entity() == Entity::from_bits(entity.to_bits())
            && (*first.add(3)).is(&Slot::object(ffi::LUA_TTABLE, ffi::lua_topointer(state, -2)))
            && (*first.add(4)).is(&Slot::object(ffi::LUA_TSTRING, ffi::lua_topointer(state, -1)));
        ffi::lua_settop(state, below);
        is_right
    }
}

/// Asks for memory that is about to be used.
#[inline(always)]
pub(super) fn prefetch(address: *const c_void) {
    cfg_select! {
        all(target_arch = "x86_64", target_feature = "sse") => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: SSE is there, and a prefetch is a hint that neither reads nor faults at any address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
        _ => { _ = address }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::vm::{Datum, Limits, Machine};

    /// Were it not, scripts would still run, and only be slower.
    #[test]
    fn the_layout_is_that_of_this_version_of_luau() {
        let limits = Limits { time: Duration::from_secs(1), memory: 1 << 24 };
        assert!(Machine::new(limits, false, [|_| Ok(Datum::Nil), |_| Ok(Datum::Nil)]).has_known_layout);
    }
}

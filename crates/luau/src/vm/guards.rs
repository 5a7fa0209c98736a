//! The functions of Luau's library that could run for hours in one call, with no interrupt. Each refuses such work.

use std::ffi::{CStr, c_int};

use mlua::ffi::{self, lua_CFunction, lua_State};

/// A search may compare every byte of the pattern with every byte of the string.
const MOST_COMPARISONS: usize = 1_000_000_000;
/// No table of Luau's has more items.
const MOST_MOVED: i64 = 1 << 26;

const GUARDS: [(&CStr, &CStr, lua_CFunction); 6] = [
    (c"string", c"find", search),
    (c"string", c"gmatch", search),
    (c"string", c"gsub", search),
    (c"string", c"match", search),
    (c"string", c"split", search),
    (c"table", c"move", shift),
];

/// # Safety
/// `state` is a new one, with Luau's libraries.
pub(super) unsafe fn install(state: *mut lua_State) {
    for (library, name, guard) in GUARDS {
        // SAFETY: it keeps to the rules. Luau keeps the name for its messages, and that is static.
        unsafe {
            ffi::lua_rawgetfield(state, ffi::LUA_GLOBALSINDEX, library.as_ptr());
            ffi::lua_rawgetfield(state, -1, name.as_ptr());
            ffi::lua_pushcclosured(state, guard, name.as_ptr(), 1);
            ffi::lua_rawsetfield(state, -2, name.as_ptr());
            ffi::lua_pop(state, 1);
        }
    }
}

/// # Safety
/// Luau has called a guard, whose frame owns nothing. The function that it stands for has no upvalues of its own.
unsafe fn pass_if(state: *mut lua_State, is_allowed: bool, refusal: &'static CStr) -> c_int {
    // SAFETY: by the caller's promise, so the function can run in the guard's place, and either may raise an error.
    unsafe {
        match ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)) {
            Some(function) if is_allowed => function(state),
            _ => {
                ffi::lua_pushliteral(state, refusal);
                ffi::lua_error(state)
            }
        }
    }
}

unsafe extern "C-unwind" fn search(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this as a guard. An argument that is missing has no type.
    unsafe {
        let length =
            |at| if ffi::lua_type(state, at) == ffi::LUA_TSTRING { ffi::lua_objlen(state, at) } else { 1 };
        let refusal =
            c"the length of the string times that of the pattern is more than the limit of 1000000000";
        pass_if(state, length(1).saturating_mul(length(2)) <= MOST_COMPARISONS, refusal)
    }
}

unsafe extern "C-unwind" fn shift(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this as a guard. An argument that is no number is read as 0.
    unsafe {
        let [first, last] = [2, 3].map(|at| i64::from(ffi::lua_tointeger_(state, at)));
        pass_if(
            state,
            last - first < MOST_MOVED,
            c"`table.move` is given more than the limit of 67108864 items",
        )
    }
}

//! Tables, and the ways to make them.

use std::ffi::c_void;

use mlua::ffi::{self, lua_State};

use super::data::Reference;
use super::{Datum, Machine};

/// A table. No operation here runs a metamethod.
#[derive(Clone, PartialEq)]
pub(crate) struct Table(pub(super) Reference);

/// A table that hooks are called on, which can be pushed without being looked up.
pub(crate) struct Receiver {
    pub(super) table: Table,
    /// Luau never moves a table.
    pub(super) address: *const c_void,
}

impl Receiver {
    pub(crate) fn new(table: Table) -> Self {
        // SAFETY: the table is on top.
        Self { address: table.0.with(|state| unsafe { ffi::lua_topointer(state, -1) }), table }
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }
}

impl Table {
    /// # Safety
    /// `state` is the current thread of its machine, and has a free slot.
    #[inline(always)]
    pub(super) unsafe fn push(&self, state: *mut lua_State) {
        // SAFETY: by the caller's promise.
        unsafe { self.0.push(state) }
    }

    pub(crate) fn machine(&self) -> &Machine {
        &self.0.machine
    }

    /// Tells it from every other table that is alive.
    pub(crate) fn address(&self) -> usize {
        self.0.address()
    }

    pub(crate) fn get(&self, key: &Datum) -> Datum {
        // SAFETY: it keeps to the rules.
        self.0.with(|state| unsafe {
            key.push(state);
            ffi::lua_rawget(state, -2);
            self.machine().read(state, -1)
        })
    }

    /// Runs `change` with the table on top, and writable even if a script has frozen it.
    fn change(&self, change: impl FnOnce(*mut lua_State)) {
        // SAFETY: it keeps to the rules. Each `change` leaves the table on top.
        self.0.with(|state| unsafe {
            let was_frozen = ffi::lua_getreadonly(state, -1);
            ffi::lua_setreadonly(state, -1, 0);
            change(state);
            ffi::lua_setreadonly(state, -1, was_frozen);
        });
    }

    /// Does nothing for a key that no table can have: nil, or one with a NaN.
    pub(crate) fn set(&self, key: &Datum, value: &Datum) {
        let is_valid = match key {
            Datum::Nil => false,
            Datum::Number(number) => !number.is_nan(),
            Datum::Vector(vector) => !vector.is_nan(),
            _ => true,
        };
        if is_valid {
            // SAFETY: it keeps to the rules.
            self.change(|state| unsafe {
                key.push(state);
                value.push(state);
                ffi::lua_rawset(state, -3);
            });
        }
    }

    /// How many [entries](Self::entries) it has, without the memory that they would take.
    pub(crate) fn count(&self) -> usize {
        let (mut count, mut position) = (0, 0);
        // SAFETY: it keeps to the rules. Each step but the last pushes a key and a value.
        self.0.with(|state| unsafe {
            while let next @ 0.. = ffi::lua_rawiter(state, -1, position) {
                ffi::lua_pop(state, 2);
                (count, position) = (count + 1, next);
            }
        });
        count
    }

    /// In Luau's own order, which begins with the items of a list.
    pub(crate) fn entries(&self) -> Vec<(Datum, Datum)> {
        let (mut entries, mut position) = (Vec::new(), 0);
        // SAFETY: it keeps to the rules. Each step but the last pushes a key and a value.
        self.0.with(|state| unsafe {
            while let next @ 0.. = ffi::lua_rawiter(state, -1, position) {
                let value = self.machine().pop(state);
                entries.push((self.machine().pop(state), value));
                position = next;
            }
        });
        entries
    }

    pub(crate) fn clear(&self) {
        // SAFETY: it keeps to the rules.
        self.change(|state| unsafe { ffi::lua_cleartable(state, -1) });
    }

    pub(crate) fn metatable(&self) -> Option<Table> {
        // SAFETY: it keeps to the rules. A metatable is pushed if there is one.
        self.0.with(|state| unsafe {
            (ffi::lua_getmetatable(state, -1) != 0).then(|| Table(self.machine().pop_reference(state)))
        })
    }

    pub(crate) fn set_metatable(&self, metatable: &Table) {
        // SAFETY: it keeps to the rules.
        self.change(|state| unsafe {
            metatable.push(state);
            ffi::lua_setmetatable(state, -2);
        });
    }

    /// Keeps scripts from changing it.
    pub(crate) fn frozen(self) -> Self {
        // SAFETY: the table is on top.
        self.0.with(|state| unsafe { ffi::lua_setreadonly(state, -1, 1) });
        self
    }
}

impl Machine {
    pub(crate) fn table(&self) -> Table {
        let state = self.current.get();
        // SAFETY: it keeps to the rules.
        unsafe {
            ffi::lua_createtable(state, 0, 0);
            Table(self.pop_reference(state))
        }
    }

    pub(crate) fn list(&self, items: impl IntoIterator<Item: Into<Datum>>) -> Table {
        let list = self.table();
        items.into_iter().zip(1..).for_each(|(item, at)| list.set(&f64::from(at).into(), &item.into()));
        list
    }

    pub(crate) fn record<'a>(&self, fields: impl IntoIterator<Item = (&'a str, Datum)>) -> Table {
        let record = self.table();
        fields.into_iter().for_each(|(name, value)| record.set(&name.into(), &value));
        record
    }

    pub(crate) fn globals(&self) -> Table {
        let state = self.current.get();
        // SAFETY: it keeps to the rules.
        unsafe {
            ffi::lua_pushvalue(state, ffi::LUA_GLOBALSINDEX);
            Table(self.pop_reference(state))
        }
    }
}

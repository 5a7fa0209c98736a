//! An app's actions: those of its file, those that scripts add, and the player's own bindings.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;
use serde::{Deserialize, Deserializer};

use super::Bindings;
use crate::value::interpret;
use crate::{Error, NamedValues, Reporter, Result, limits};

/// Actions by name, in the order in which they were written.
#[derive(Clone, Debug, Default)]
pub(crate) struct ActionList(Vec<(Box<str>, Bindings)>);

impl ActionList {
    #[inline]
    fn position(&self, name: &str) -> Option<usize> {
        // A game has a dozen or two, and most differ in length: that is quicker than a hash.
        self.0.iter().position(|(other, _)| **other == *name)
    }

    fn find(&self, name: &str) -> Option<&Bindings> {
        self.position(name).map(|at| &self.0[at].1)
    }
}

fn too_many() -> Error {
    Error::new(format!("there are more than the limit of {} actions", limits::ACTIONS))
}

impl<'de> Deserialize<'de> for ActionList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |written| {
            if written.entries().nth(limits::ACTIONS).is_some() {
                return Err(too_many());
            }
            let named = NamedValues::deserialize(written)?;
            let read = named.iter().map(|(name, _, value)| Ok((name.into(), Bindings::deserialize(value)?)));
            read.collect::<Result<_>>().map(Self)
        })
    }
}

/// The actions that are in force. A change makes a new table, so every copy of the input state can share one.
#[derive(Default)]
pub(crate) struct ActionTable {
    list: ActionList,
    reporter: Reporter,
    /// The unknown names of which there is no more to say.
    excused: Mutex<HashSet<Box<str>>>,
}

impl ActionTable {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Bindings)> {
        self.list.0.iter().map(|(name, bindings)| (&**name, bindings))
    }

    #[inline]
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.list.position(name)
    }

    pub(crate) fn bindings(&self, name: &str) -> Result<&Bindings> {
        self.list.find(name).ok_or_else(|| self.unknown(name))
    }

    fn unknown(&self, name: &str) -> Error {
        let error = Error::unknown("action", name, self.iter().map(|(name, _)| name));
        if self.list.0.is_empty() { error.with_help("add it to `actions` in the app file") } else { error }
    }

    #[cold]
    pub(super) fn report_unknown(&self, name: &str) {
        if self.excuse(name) {
            self.reporter.report(self.unknown(name));
        }
    }

    /// Keeps an unknown name from being reported. False if it had been already, or too many have.
    pub(crate) fn excuse(&self, name: &str) -> bool {
        let mut excused = self.excused.lock().unwrap_or_else(PoisonError::into_inner);
        excused.len() < limits::ACTIONS && !excused.contains(name) && excused.insert(name.into())
    }
}

impl fmt::Debug for ActionTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(f)
    }
}

/// Where the table comes from. The player's bindings win over the file's, and those over a script's.
pub(crate) struct Actions {
    added: ActionList,
    file: ActionList,
    rebound: ActionList,
    pub table: Arc<ActionTable>,
}

impl Actions {
    pub(crate) fn new(reporter: Reporter) -> Self {
        let table = Arc::new(ActionTable { reporter, ..ActionTable::default() });
        Self {
            added: ActionList::default(),
            file: ActionList::default(),
            rebound: ActionList::default(),
            table,
        }
    }

    /// Whoever edits an action wants to try the edit, so it replaces any rebinding of that action.
    pub(crate) fn set_file(&mut self, file: ActionList) {
        let written =
            |list: &ActionList, name: &str| list.find(name).map(|bindings| bindings.written.clone());
        self.rebound.0.retain(|(name, _)| written(&self.file, name) == written(&file, name));
        self.file = file;
        self.rebuild();
    }

    /// The first to add a name decides its bindings.
    pub(crate) fn add(&mut self, name: &str, read: impl FnOnce() -> Result<Bindings>) -> Result {
        if self.added.position(name).is_none() {
            if self.table.iter().len() >= limits::ACTIONS {
                return Err(too_many());
            }
            self.added.0.push((name.into(), read()?));
            self.rebuild();
        }
        Ok(())
    }

    /// `None` goes back to the action's own bindings.
    pub(crate) fn rebind(&mut self, name: &str, bindings: Option<Bindings>) -> Result {
        self.table.bindings(name)?;
        self.rebound.0.retain(|(other, _)| **other != *name);
        self.rebound.0.extend(bindings.map(|bindings| (name.into(), bindings)));
        self.rebuild();
        Ok(())
    }

    fn rebuild(&mut self) {
        let added = self.added.0.iter().filter(|(name, _)| self.file.position(name).is_none());
        let all = self.file.0.iter().chain(added);
        let in_force = all.map(|(name, own)| (name.clone(), self.rebound.find(name).unwrap_or(own).clone()));
        let (list, reporter) = (ActionList(in_force.collect()), self.table.reporter.clone());
        self.table = Arc::new(ActionTable { list, reporter, excused: Mutex::default() });
    }
}

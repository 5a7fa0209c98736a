//! What an update did.

use std::sync::Arc;
use std::time::Duration;

/// What one update did. A scene with nothing to tell returns the default.
///
/// ```
/// # use std::time::Duration;
/// # use caique_core::{GroupReport, UpdateReport};
/// let mut report = UpdateReport::default();
/// report.groups.push(GroupReport::new("birds", 30, 70, Duration::from_millis(2)));
/// assert_eq!((report.ran(), report.deferred()), (30, 70));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UpdateReport {
    /// One entry for each system and each group of logics.
    pub groups: Vec<GroupReport>,
    /// The real time of the whole update.
    pub time: Duration,
}

impl UpdateReport {
    /// How many calls were made.
    pub fn ran(&self) -> usize {
        self.groups.iter().map(|group| group.ran).sum()
    }

    /// How many logics were left for a later update.
    pub fn deferred(&self) -> usize {
        self.groups.iter().map(|group| group.deferred).sum()
    }

    /// The first group called `name`.
    pub fn group(&self, name: &str) -> Option<&GroupReport> {
        self.groups.iter().find(|group| *group.name == *name)
    }
}

/// What one system, or one group of like logics, did in an update.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GroupReport {
    /// The name of the system, logic or script.
    pub name: Arc<str>,
    /// How many of its members ran.
    pub ran: usize,
    /// How many did not get their turn.
    pub deferred: usize,
    /// The real time that it took.
    pub time: Duration,
}

impl GroupReport {
    /// A report of these parts.
    pub fn new(name: impl Into<Arc<str>>, ran: usize, deferred: usize, time: Duration) -> Self {
        Self { name: name.into(), ran, deferred, time }
    }
}

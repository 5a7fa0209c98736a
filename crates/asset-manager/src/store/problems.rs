//! Why edits have not taken effect. A file that is broken for a moment was only being saved, and is not spoken of.

use std::collections::BTreeMap;
use std::time::Instant;

use caique_core::{AssetId, Error, Reporter};

use crate::files::PATIENCE;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// The loader refused it, perhaps for the fault of another file.
    Broken,
    /// A file has gone, and the game may have no more use for it.
    Deleted,
    /// It loaded, and its user could not take it.
    Rejected,
}

struct Problem {
    cause: Cause,
    shown: Option<Error>,
    /// What is shown next, unless it is mended before that moment.
    waiting: Option<(Error, Instant)>,
}

#[derive(Default)]
pub(super) struct Problems(BTreeMap<AssetId, Problem>);

fn file_of(error: &Error) -> &str {
    error.location().map_or("", |place| place.source().name())
}

impl Problems {
    pub(super) fn add(&mut self, id: AssetId, cause: Cause, error: Error) {
        let shown = self.0.remove(&id).and_then(|earlier| earlier.shown);
        self.0.insert(id, Problem { cause, shown, waiting: Some((error, Instant::now() + PATIENCE)) });
    }

    pub(super) fn remove(&mut self, id: AssetId, reporter: &Reporter) {
        // The error of a raw file stands in the file that names it, and must show again if it is made again.
        if let Some(error) = self.0.remove(&id).and_then(|problem| problem.shown) {
            reporter.forget(file_of(&error));
        }
    }

    pub(super) fn with_cause(&self, cause: Cause) -> Vec<AssetId> {
        self.0.iter().filter(|(_, problem)| problem.cause == cause).map(|(&id, _)| id).collect()
    }

    pub(super) fn is_shown(&self, id: AssetId) -> bool {
        self.0.get(&id).is_some_and(|problem| problem.shown.is_some())
    }

    /// Reports those that have lasted, and returns when the next is due.
    pub(super) fn report(&mut self, reporter: &Reporter) -> Option<Instant> {
        for problem in self.0.values_mut() {
            if let Some((error, _)) = problem.waiting.take_if(|(_, due)| *due <= Instant::now()) {
                reporter.report(problem.shown.insert(error).clone());
            }
        }
        self.0.values().filter_map(|problem| Some(problem.waiting.as_ref()?.1)).min()
    }

    /// Each once: one broken file may be behind several assets.
    pub(super) fn shown(&self) -> Vec<Error> {
        let mut seen = foldhash::HashSet::default();
        let all = self.0.values().filter_map(|problem| problem.shown.as_ref());
        all.filter(|&error| seen.insert((error.message(), file_of(error)))).cloned().collect()
    }
}

//! Where problems go.

use std::io::{IsTerminal, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::{HashMap, HashSet};

use super::{Error, Severity};

/// A generated file can make one mistake a million times. These many are enough to mend it.
const MOST_ALIKE: usize = 10;
const MOST_PER_FILE: usize = 200;

/// Takes errors and warnings from any thread, shows each once, and counts the errors.
///
/// Clones share everything. The default writes to standard error.
///
/// ```
/// # use caique_core::{Error, Reporter};
/// let reporter = Reporter::collecting();
/// for _ in 0..3 {
///     reporter.report(Error::new("the mast is broken"));
/// }
/// assert_eq!((reporter.error_count(), reporter.take().len()), (1, 1));
/// ```
#[derive(Clone, Default)]
pub struct Reporter(Arc<Mutex<State>>, Omissions);

opaque_debug!(Reporter);

/// What becomes of the errors for [required](Error::required) keys.
#[derive(Clone, Copy, Default)]
enum Omissions {
    #[default]
    Counted,
    Noted,
    Dropped,
}

#[derive(Default)]
struct State {
    /// `None` prints.
    collected: Option<Vec<Error>>,
    files: HashMap<String, Shown>,
    errors: usize,
}

/// What was shown about one file.
#[derive(Default)]
struct Shown {
    places: HashMap<String, HashSet<Range<usize>>>,
    count: usize,
    overflowed: bool,
}

impl Reporter {
    /// A reporter that prints nothing and keeps problems for [`take`](Self::take).
    pub fn collecting() -> Self {
        Self(
            Arc::new(Mutex::new(State { collected: Some(Vec::new()), ..State::default() })),
            Omissions::Counted,
        )
    }

    /// The same reporter, for a file that others may complete: a missing required key is a note, or nothing.
    pub(crate) fn forgiving(&self, takes_notes: bool) -> Self {
        Self(self.0.clone(), if takes_notes { Omissions::Noted } else { Omissions::Dropped })
    }

    /// Shows a problem, unless the same message was shown for the same place.
    pub fn report(&self, problem: Error) {
        let problem = match self.1 {
            Omissions::Dropped if problem.0.0.is_omission => return,
            // With another message, so that the error is still shown where the file is used as it is.
            Omissions::Noted if problem.0.0.is_omission => {
                problem.with_context("this can only be extended").with_severity(Severity::Note)
            }
            _ => problem,
        };
        let mut guard = self.state();
        let state = &mut *guard;
        let (file, bytes) = problem.location().map_or(("", 0..0), |at| (at.source().name(), at.bytes()));
        let shown = state.files.entry(file.to_owned()).or_default();
        let places = shown.places.get(problem.message());
        if places.is_some_and(|places| places.contains(&bytes)) {
            return;
        }
        let is_error = problem.severity() == Severity::Error;
        // The first error is always shown: it explains the exit status.
        let is_first_error = is_error && state.errors == 0;
        state.errors += usize::from(is_error);
        if is_first_error || (places.map_or(0, HashSet::len) < MOST_ALIKE && shown.count < MOST_PER_FILE) {
            shown.places.entry(problem.message().to_owned()).or_default().insert(bytes);
            shown.count += 1;
            state.show(problem);
        } else if !std::mem::replace(&mut shown.overflowed, true) {
            let place = if file.is_empty() { String::new() } else { format!(" in {file}") };
            let text = format!("more problems like these{place} are not shown");
            state.show(Error::new(text).with_severity(Severity::Note));
        }
    }

    /// Forgets what was shown about a file that has changed, so that the same mistake made again is shown again.
    pub fn forget(&self, file: &str) {
        self.state().files.remove(file);
    }

    /// Reports the error of `result`, if it has one, and gives its value otherwise.
    pub fn ok<T>(&self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    /// How many errors were reported. Warnings and notes do not count.
    pub fn error_count(&self) -> usize {
        self.state().errors
    }

    /// Removes and returns what a [`collecting`](Self::collecting) reporter holds.
    pub fn take(&self) -> Vec<Error> {
        self.state().collected.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn show(&mut self, problem: Error) {
        if let Some(collected) = &mut self.collected {
            return collected.push(problem);
        }
        let mut stderr = std::io::stderr();
        let colored = stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(stderr, "{}", super::render::render(&problem, colored));
    }
}

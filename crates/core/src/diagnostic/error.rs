//! The one error type.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use super::{Location, nearest_name, shortened};

/// The result of anything in the engine that can fail.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// Something that the user should know, and that is nobody's fault.
    Note,
    /// Probably a mistake. The engine carries on as asked.
    Warning,
    /// Something did not work. The run ends with status 1.
    Error,
}

/// A problem: its cause, its place, and advice. It displays the way a compiler would print it.
///
/// ```
/// # use caique_core::Error;
/// let error = Error::new("the door has no key").with_help("add a child tagged `Key`");
/// assert!(error.to_string().starts_with("error: the door has no key"));
/// ```
#[derive(Clone)]
pub struct Error(pub(super) Box<Details>);

#[derive(Clone)]
pub(super) struct Details {
    pub severity: Severity,
    pub message: String,
    pub location: Option<Location>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Error {
    /// An error. Write the message as a compiler does: lower case, with no full stop.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        let message = message.to_string();
        let severity = Severity::Error;
        Self(Box::new(Details { severity, message, location: None, notes: Vec::new(), help: None }))
    }

    /// A warning, to hand to a [`Reporter`](crate::Reporter).
    pub fn warning(message: impl fmt::Display) -> Self {
        Self::new(message).with_severity(Severity::Warning)
    }

    /// The error for a `name` that is none of the `known` ones. It suggests the nearest and lists the rest.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED: usize = 40;
        let mut known: Vec<_> = known.into_iter().collect();
        known.sort_unstable();
        known.dedup();
        let mut error = Self::new(format!("unknown {what} `{}`", shortened(name)));
        if let Some(nearest) = nearest_name(name, known.iter().copied()) {
            error = error.with_help(format!("did you mean `{nearest}`?"));
        }
        let listed = known[..known.len().min(LISTED)].join("`, `");
        error.with_note(match known.len() {
            0 => format!("no {what} is known here"),
            1..=LISTED => format!("known: `{listed}`"),
            count => format!("known: `{listed}` and {} more", count - LISTED),
        })
    }

    /// Sets the place, unless a more exact one was set before.
    #[must_use]
    pub fn at(mut self, location: impl Into<Option<Location>>) -> Self {
        if self.0.location.is_none() {
            self.0.location = location.into();
        }
        self
    }

    /// Sets the severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Adds a fact.
    #[must_use]
    pub fn with_note(mut self, note: impl fmt::Display) -> Self {
        self.0.notes.push(note.to_string());
        self
    }

    /// Sets the advice.
    #[must_use]
    pub fn with_help(mut self, help: impl fmt::Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    /// Puts what was being done in front of the message: `context: message`.
    #[must_use]
    pub fn with_context(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// How bad it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The cause alone, without place or advice.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place, if the problem is in a file.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::render::render(self, false))
    }
}

/// The same as `Display`, so that `unwrap` and `fn main() -> Result` print something readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

macro_rules! from_displayable {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::new(cause)
            }
        }
    )*};
}
from_displayable!(
    &str,
    String,
    std::io::Error,
    std::num::ParseIntError,
    std::num::ParseFloatError,
    Box<dyn std::error::Error>,
    Box<dyn std::error::Error + Send + Sync>
);

/// Runs a game's code, turning a panic into an error so that the game can go on without it.
#[inline(always)]
pub fn catch_panic<T>(code: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(code)).unwrap_or_else(|payload| Err(describe_panic(payload)))
}

#[cold]
fn describe_panic(payload: Box<dyn std::any::Any + Send>) -> Error {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    match text.or_else(|| payload.downcast_ref::<&str>().copied()) {
        Some(text) => Error::new(format!("panicked: {text}")),
        None => Error::new("panicked"),
    }
}

//! The one error type.

use std::fmt;
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};

use super::{Location, nearest_name, shortened};
use crate::CompactSort;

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
/// assert!(format!("{error:?}").starts_with("the door has no key"));
/// ```
#[derive(Clone)]
pub struct Error(pub(super) Box<Contents>);

/// Nearly every function can drop an error. This makes that one call, and not a copy of the code for each field.
#[derive(Clone)]
pub(super) struct Contents(pub ManuallyDrop<Details>);

impl Drop for Contents {
    #[inline(never)]
    fn drop(&mut self) {
        // What is left owns nothing.
        *self.0 = Details::new(String::new());
    }
}

#[derive(Clone)]
pub(super) struct Details {
    pub severity: Severity,
    pub message: String,
    pub location: Option<Location>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    /// Whether all that is wrong is that a required key was left out.
    pub is_omission: bool,
}

impl Details {
    fn new(message: String) -> Self {
        Self {
            severity: Severity::Error,
            message,
            location: None,
            notes: Vec::new(),
            help: None,
            is_omission: false,
        }
    }
}

// The generic methods only hand on their argument, since they are compiled again for each type of it.
impl Error {
    /// An error. Write the message as a compiler does: lower case, with no full stop.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of(&message)
    }

    #[cold]
    #[inline(never)]
    fn of(message: &dyn fmt::Display) -> Self {
        Self(Box::new(Contents(ManuallyDrop::new(Details::new(message.to_string())))))
    }

    #[cold]
    #[inline(never)]
    fn with(mut self, text: &dyn fmt::Display, put: fn(&mut Details, String)) -> Self {
        put(&mut self.0.0, text.to_string());
        self
    }

    /// A warning, to hand to a [`Reporter`](crate::Reporter).
    pub fn warning(message: impl fmt::Display) -> Self {
        Self::new(message).with_severity(Severity::Warning)
    }

    /// The error for leaving out a required `key`. It does not count against a prefab or a base scene that is only
    /// checked or loaded, since what extends that may give the key.
    pub fn required(key: &str) -> Self {
        let mut error = Self::new(format!("the required key `{key}` is missing"));
        error.0.0.is_omission = true;
        error
    }

    /// The error for a `name` that is none of the `known` ones. It suggests the nearest and lists the rest.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::none_of(what, name, &mut known.into_iter())
    }

    #[cold]
    #[inline(never)]
    fn none_of(what: &str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        const LISTED: usize = 40;
        let mut known: Vec<_> = known.collect();
        known.compact_sort();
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
    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        self.placed(location.into())
    }

    #[cold]
    #[inline(never)]
    fn placed(mut self, location: Option<Location>) -> Self {
        if self.0.0.location.is_none() {
            self.0.0.location = location;
        }
        self
    }

    /// Sets the severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.0.severity = severity;
        self
    }

    /// Adds a fact.
    #[must_use]
    pub fn with_note(self, note: impl fmt::Display) -> Self {
        self.with(&note, |details, note| details.notes.push(note))
    }

    /// Sets the advice.
    #[must_use]
    pub fn with_help(self, help: impl fmt::Display) -> Self {
        self.with(&help, |details, help| details.help = Some(help))
    }

    /// Puts what was being done in front of the message: `context: message`.
    #[must_use]
    pub fn with_context(self, context: impl fmt::Display) -> Self {
        self.with(&context, |details, context| details.message = format!("{context}: {}", details.message))
    }

    /// How bad it is.
    pub fn severity(&self) -> Severity {
        self.0.0.severity
    }

    /// The cause alone, without place or advice.
    pub fn message(&self) -> &str {
        &self.0.0.message
    }

    /// The place, if the problem is in a file.
    pub fn location(&self) -> Option<&Location> {
        self.0.0.location.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::render::render(self, false))
    }
}

/// As `Display`, without the leading `error: `, which `unwrap` and `fn main() -> Result` say for themselves.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.to_string();
        f.write_str(text.strip_prefix("error: ").unwrap_or(&text))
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
///
/// ```
/// let error = caique_core::catch_panic::<()>(|| panic!("overboard")).unwrap_err();
/// assert_eq!(error.message(), "panicked: overboard");
/// ```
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

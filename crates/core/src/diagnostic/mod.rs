//! Errors and warnings that read like a compiler's.

mod error;
mod names;
mod render;
mod reporter;
mod source;
mod text;

pub use error::{Error, Result, Severity, catch_panic};
pub(crate) use names::shortened;
pub use names::{nearest_name, same_name};
pub use reporter::Reporter;
pub use source::{Location, Source};

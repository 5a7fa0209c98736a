//! Text files, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::Value;

/// The text of a file, kept so that messages can quote it.
///
/// ```
/// # use caique_core::{Error, Source};
/// let source = std::sync::Arc::new(Source::new("harbour.txt", "boats 3\n  gulls many\n"));
/// let error = Error::new("`many` is not a number").at(source.line(2));
/// assert!(error.to_string().contains("harbour.txt:2:3"));
/// ```
pub struct Source {
    name: String,
    path: String,
    text: String,
    referrer: Option<Location>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// A file that messages call `name`.
    ///
    /// The bytes may be UTF-8, UTF-16 or Windows-1252, with any line ends and byte-order mark.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let text = super::text::decode(bytes.into());
        Self { name: name.into(), path: String::new(), text, referrer: None, line_starts: OnceLock::new() }
    }

    /// Sets the file's path from the asset root. Paths written in the file are looked up beside it.
    #[must_use]
    pub fn with_path(mut self, path: impl Into<String>) -> Self {
        self.path = path.into();
        self
    }

    /// Sets the place that led to this file. Messages list the whole chain.
    #[must_use]
    pub fn with_referrer(mut self, referrer: impl Into<Option<Location>>) -> Self {
        self.referrer = referrer.into();
        self
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path from the asset root, with `/` between folders. Empty for a file that is not an asset.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The decoded text. Lines end in `\n`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The place that led to this file.
    pub fn referrer(&self) -> Option<&Location> {
        self.referrer.as_ref()
    }

    /// The place of a range of bytes of [`text`](Self::text), cut to fit.
    pub fn span(self: &Arc<Self>, bytes: Range<usize>) -> Location {
        let start = self.text.floor_char_boundary(bytes.start);
        let end = self.text.ceil_char_boundary(bytes.end).max(start);
        Location { source: self.clone(), bytes: start..end, value: None }
    }

    /// The place of a line, counted from 1, without its indentation.
    pub fn line(self: &Arc<Self>, number: usize) -> Location {
        let line = self.line_bytes(number);
        let text = &self.text[line.clone()];
        self.span(line.end - text.trim_start().len()..line.start + text.trim_end().len())
    }

    /// The bytes of a line, counted from 1, without its line end. A number past the end gives the last line.
    pub(crate) fn line_bytes(&self, number: usize) -> Range<usize> {
        let starts = self.line_starts();
        let index = number.clamp(1, starts.len()) - 1;
        starts[index]..starts.get(index + 1).map_or(self.text.len(), |next| next - 1)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        })
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name).finish()
    }
}

/// A place in a [`Source`]. It displays as `file:line:column`.
#[derive(Clone)]
pub struct Location {
    source: Arc<Source>,
    bytes: Range<usize>,
    /// The JSON value here. Its key path is worked out only for messages that are shown.
    value: Option<Value>,
}

impl Location {
    pub(crate) fn of_value(mut self, value: Value) -> Self {
        self.value = Some(value);
        self
    }

    /// The file.
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The range within the file's [`text`](Source::text).
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line_starts().partition_point(|&start| start <= self.bytes.start)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        let start = self.source.line_bytes(self.line()).start;
        self.source.text[start..self.bytes.start].chars().count() + 1
    }

    /// The keys that lead here in a JSON file, such as `root.children[2].tag`.
    pub fn key_path(&self) -> Option<String> {
        self.value.as_ref()?.key_path()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.name, self.line(), self.column())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! A JSON file, indexed so that every value knows its place.
//!
//! `serde_json` judges the syntax and decodes escapes. The pass here only blanks what people type and JSON
//! lacks (comments and trailing commas), keeping every offset, and notes where each token lies.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use super::edited::index_again;
use super::tokens::{Block, Token, Tokens};
use crate::diagnostic::shortened;
use crate::{Error, Result, Source, limits};

pub(crate) struct Document {
    pub source: Arc<Source>,
    /// The root is first.
    pub(super) tokens: Tokens,
}

/// The tokens of a text that stands inside `depth` lists and objects.
pub(super) fn index(source: &Arc<Source>, depth: usize) -> Result<Block> {
    let Scan { tokens, escaped, strict, .. } = Scan::run(source, depth)?;
    if tokens.is_empty() && strict.trim_ascii().is_empty() {
        return Err(Error::new("the file is empty").at(source.span(0..0)).with_help("write at least `{}`"));
    }
    if let Err(error) = serde_json::from_slice::<serde::de::IgnoredAny>(&strict) {
        let at = source.line_bytes(error.line()).start + error.column().saturating_sub(1);
        return Err(syntax_error(source, &error, at));
    }
    drop(strict);
    let mut block = Block::default();
    block.tokens = tokens;
    block.tokens.shrink_to_fit();
    for index in escaped {
        let (start, end) = (block.tokens[index].start as usize, block.tokens[index].end as usize);
        let text = serde_json::from_str(&source.text()[start..end]);
        block.unescape(index, text.map_err(|error| syntax_error(source, &error, start))?);
    }
    Ok(block)
}

impl Document {
    pub(super) fn parse(source: Arc<Source>) -> Result<Self> {
        if source.text().len() as u64 > limits::JSON_BYTES {
            return Err(
                limits::file_too_large(source.name(), limits::JSON_BYTES).at(source.referrer().cloned())
            );
        }
        Ok(Self { tokens: index(&source, 0)?.into(), source })
    }

    /// A later version of this file.
    pub(super) fn edited(&self, source: Arc<Source>) -> Result<Self> {
        let fits = source.text().len() as u64 <= limits::JSON_BYTES;
        match fits.then(|| index_again(self, source.text())).flatten() {
            Some(tokens) => Ok(Self { source, tokens }),
            None => Self::parse(source),
        }
    }

    #[inline]
    pub(super) fn bytes(&self, index: u32) -> Range<usize> {
        let token = self.tokens.get(index);
        token.start as usize..token.end as usize
    }

    #[inline]
    pub(super) fn first_byte(&self, index: u32) -> u8 {
        self.source.text().as_bytes()[self.tokens.get(index).start as usize]
    }

    #[inline]
    pub(super) fn text(&self, index: u32) -> &str {
        &self.source.text()[self.bytes(index)]
    }

    /// The contents of a string token.
    #[inline]
    pub(super) fn string(&self, index: u32) -> &str {
        let token = self.tokens.get(index);
        let written = || &self.source.text()[token.start as usize + 1..token.end as usize - 1];
        self.tokens.unescaped(index, token).unwrap_or_else(written)
    }

    /// The index of the token after this value and all that it contains.
    #[inline]
    pub(super) fn after(&self, index: u32) -> u32 {
        self.tokens.after(index)
    }

    pub(super) fn key_path(&self, target: u32) -> String {
        let mut path = String::new();
        let mut parent = 0;
        while parent < target {
            let is_object = self.first_byte(parent) == b'{';
            let (mut entry, mut position) = (parent + 1, 0);
            while self.after(entry + u32::from(is_object)) <= target {
                entry = self.after(entry + u32::from(is_object));
                position += 1;
            }
            let _ = match is_object {
                true => {
                    write!(path, "{}{}", if parent == 0 { "" } else { "." }, shortened(self.string(entry)))
                }
                false => write!(path, "[{position}]"),
            };
            parent = entry + u32::from(is_object);
        }
        path
    }
}

/// One pass over text that may be any rubbish. Its tokens mean something only if `strict` is valid JSON.
struct Scan<'a> {
    tokens: Vec<Token>,
    escaped: Vec<usize>,
    strict: Cow<'a, [u8]>,
    open: Vec<usize>,
    /// The lists and objects that are open around the text.
    depth: usize,
}

impl<'a> Scan<'a> {
    fn run(source: &'a Arc<Source>, depth: usize) -> Result<Self> {
        let text = source.text().as_bytes();
        let tokens = Vec::with_capacity(text.len() / 8);
        let mut scan =
            Self { tokens, escaped: Vec::new(), strict: Cow::Borrowed(text), open: Vec::new(), depth };
        // The last significant byte, and the offset of a comma that follows a value.
        let (mut previous, mut comma) = (b'[', None);
        let mut at = 0;
        while let Some(&byte) = text.get(at) {
            if byte.is_ascii_whitespace() {
                at += 1;
                continue;
            }
            if let Some(length) = blank_length(source, at)? {
                scan.blank(at..at + length);
                at += length;
                continue;
            }
            let start = at;
            at += 1;
            match byte {
                b',' | b':' => {}
                b'[' | b'{' => scan.open_container(source, start)?,
                b']' | b'}' => scan.close_container(at, comma),
                b'"' => at = scan.string(text, start),
                _ => {
                    at += text[at..]
                        .iter()
                        .take_while(|b| b.is_ascii_alphanumeric() || b"+-.".contains(b))
                        .count();
                    scan.push(start, at);
                }
            }
            comma = (byte == b',' && !matches!(previous, b'[' | b'{' | b',' | b':')).then_some(start);
            previous = byte;
        }
        Ok(scan)
    }

    fn push(&mut self, start: usize, end: usize) {
        self.tokens.push(Token { start: start as u32, end: end as u32, link: 0 });
    }

    fn blank(&mut self, range: Range<usize>) {
        self.strict.to_mut()[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }

    fn open_container(&mut self, source: &Arc<Source>, at: usize) -> Result {
        if self.depth + self.open.len() == limits::JSON_DEPTH {
            let message = format!("JSON is nested deeper than the limit of {}", limits::JSON_DEPTH);
            return Err(Error::new(message).at(source.span(at..at + 1)));
        }
        self.open.push(self.tokens.len());
        self.push(at, at + 1);
        Ok(())
    }

    fn close_container(&mut self, end: usize, trailing_comma: Option<usize>) {
        if let Some(comma) = trailing_comma {
            self.blank(comma..comma + 1);
        }
        if let Some(index) = self.open.pop() {
            self.tokens[index].end = end as u32;
            self.tokens[index].link = (self.tokens.len() - index - 1) as u32;
        }
    }

    /// Notes the string that opens at `start`, and returns the offset after it.
    fn string(&mut self, text: &[u8], start: usize) -> usize {
        let (mut at, mut has_escapes) = (start + 1, false);
        while at < text.len() && text[at] != b'"' && text[at] != b'\n' {
            has_escapes |= text[at] == b'\\';
            at += if text[at] == b'\\' { 2 } else { 1 };
        }
        if has_escapes {
            self.escaped.push(self.tokens.len());
        }
        let end = text.len().min(at + 1);
        self.push(start, end);
        end
    }
}

/// The length of the comment or invisible character at `at`, if one is there.
#[inline]
fn blank_length(source: &Arc<Source>, at: usize) -> Result<Option<usize>> {
    let rest = &source.text().as_bytes()[at..];
    Ok(match rest {
        [b'/', b'/', ..] => Some(rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len())),
        [b'/', b'*', body @ ..] => match body.windows(2).position(|pair| pair == b"*/") {
            Some(length) => Some(length + 4),
            None => return Err(Error::new("this comment is never closed").at(source.span(at..at + 2))),
        },
        // A no-break space, a zero-width space and a stray byte-order mark, as pasted from web pages.
        [0xC2, 0xA0, ..] => Some(2),
        [0xE2, 0x80, 0x8B, ..] | [0xEF, 0xBB, 0xBF, ..] => Some(3),
        _ => None,
    })
}

fn syntax_error(source: &Arc<Source>, cause: &serde_json::Error, mut at: usize) -> Error {
    let text = source.text();
    let cause_text = cause.to_string();
    let message = cause_text.rsplit_once(" at line ").map_or(&*cause_text, |(message, _)| message);
    if cause.is_eof() {
        at = text.trim_end().len();
    }
    let location = source.span(at..at + usize::from(!cause.is_eof()));
    let help = match (message, text[location.bytes()].chars().next()) {
        _ if cause.is_eof() => Some("the file ends too early: a closing bracket or quote is missing"),
        (_, Some('\'' | '“' | '”' | '‘' | '’')) => {
            Some("strings are written in straight double quotes: \"text\"")
        }
        (_, Some('#')) => Some("a comment starts with `//`"),
        ("key must be a string", _) => Some("keys are written in double quotes: \"key\""),
        ("expected `:`", _) => Some("a key is followed by a colon and its value"),
        ("expected value", Some('.' | '+')) | ("invalid number", _) => {
            Some("a number is written like `0.5`, `-2` or `1e3`")
        }
        ("expected value" | "expected ident", Some(letter)) if letter.is_alphabetic() => {
            Some("only `true`, `false` and `null` are written without quotes")
        }
        ("trailing characters", _) => Some("the file's one value has ended: a bracket may close too early"),
        ("invalid escape", _) => Some("in a path, write `/` or `\\\\` for `\\`"),
        ("expected `,` or `}`" | "expected `,` or `]`", _) => {
            Some("a comma or a closing bracket is missing before this")
        }
        _ if message.starts_with("control character") => Some("a closing quote may be missing"),
        _ => None,
    };
    let error = Error::new(format!(
        "invalid JSON: {}",
        message.replace("EOF", "end of file").replace("expected ident", "expected value")
    ))
    .at(location);
    help.into_iter().fold(error, Error::with_help)
}

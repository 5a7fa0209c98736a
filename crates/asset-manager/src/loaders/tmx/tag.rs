//! One tag of a file, with its place.

use std::fmt;
use std::str::FromStr;

use caique_core::{Error, Location, Result};
use quick_xml::escape::escape;
use quick_xml::events::BytesStart;

/// More than any tag of Tiled's has. Looking for a repeated one takes the square of their number.
const MOST_ATTRIBUTES: usize = 64;

/// The attributes that hold a number, or a list of them, and that the crate would let be `nan`.
const MEASURES: [&str; 13] = [
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
    "points",
];

pub(super) struct Tag {
    /// That of an end tag begins with `/`.
    pub name: String,
    pub at: Location,
    attributes: Vec<(String, String)>,
    /// What stands between it and the next tag.
    pub text: String,
    /// Whether it ends itself.
    pub is_empty: bool,
}

impl Tag {
    pub(super) fn new(name: impl Into<String>, at: Location) -> Self {
        Self { name: name.into(), at, attributes: Vec::new(), text: String::new(), is_empty: false }
    }

    pub(super) fn read(start: &BytesStart<'_>, at: Location) -> Result<Self> {
        let mut tag = Self::new(String::from_utf8_lossy(start.local_name().as_ref()), at);
        for attribute in start.attributes() {
            let attribute = attribute.map_err(|cause| not_xml(cause, &tag.at))?;
            let key = String::from_utf8_lossy(attribute.key.local_name().as_ref()).into_owned();
            let value = attribute.unescape_value().map_err(|cause| not_xml(cause, &tag.at))?;
            if key.is_empty()
                || !key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
            {
                return Err(not_xml("an attribute has no proper name", &tag.at));
            }
            if tag.attributes.len() == MOST_ATTRIBUTES || tag.get(&key).is_some() {
                return Err(not_xml("a tag has too many attributes, or one twice", &tag.at));
            }
            let is_number = |word: &str| word.parse::<f32>().is_ok_and(|number| number.abs() <= 1e12);
            if MEASURES.contains(&&*key) && !value.split([' ', ',']).all(is_number) {
                return Err(tag.error(format!("`{key}` is not a number, or is beyond the limit of 1e12")));
            }
            tag.attributes.push((key, value.into_owned()));
        }
        Ok(tag)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str())
    }

    pub(super) fn take(&mut self, key: &str) -> Option<String> {
        let place = self.attributes.iter().position(|(other, _)| other == key)?;
        Some(self.attributes.remove(place).1)
    }

    pub(super) fn set(&mut self, key: &str, value: impl ToString) {
        self.take(key);
        self.attributes.push((key.to_owned(), value.to_string()));
    }

    /// A whole number that must be there.
    pub(super) fn whole<T: FromStr>(&self, key: &str) -> Result<T> {
        let written =
            self.get(key).ok_or_else(|| self.error(format!("this `<{}>` has no `{key}`", self.name)))?;
        written.parse().map_err(|_| self.error(format!("`{key}` is not a whole number in its range")))
    }

    /// Says what the crate's complaint about an attribute of this tag means, if `message` is one.
    pub(super) fn explain(&self, message: &str) -> Option<Error> {
        if let Some((_, key)) = message.split_once("Missing attribute: ") {
            return Some(self.error(format!("this `<{}>` has no `{key}`", self.name)));
        }
        let key = message.split_once(" attribute '")?.1.strip_suffix('\'')?;
        let wanted = match key {
            "repeatx" | "repeaty" | "visible" | "infinite" | "wrap" | "bold" | "italic" | "underline"
            | "strikeout" | "kerning" => "0 or 1",
            "tintcolor" | "backgroundcolor" | "color" | "trans" => "a colour: #rrggbb or #aarrggbb",
            "id" | "gid" | "firstgid" | "tileid" | "tilecount" | "columns" | "spacing" | "margin"
            | "duration" | "tilewidth" | "tileheight" | "pixelsize" => "a whole number that is 0 or more",
            "x" | "y" | "width" | "height" => "a whole number",
            "probability" => "a number",
            "points" => "pairs of numbers, such as \"0,0 16,8\"",
            "renderorder" => "right-down, right-up, left-down or left-up",
            _ => "a value that Tiled writes",
        };
        let found: String = self.get(key)?.chars().take(60).collect();
        Some(self.error(format!("expected `{key}` to be {wanted}, found {found:?}")))
    }

    pub(super) fn error(&self, message: impl fmt::Display) -> Error {
        Error::new(message).at(self.at.clone())
    }
}

pub(super) fn not_xml(cause: impl fmt::Display, at: &Location) -> Error {
    let cause: String = cause.to_string().chars().filter(|letter| !letter.is_control()).take(200).collect();
    Error::new("this is not well-formed XML").with_note(cause).at(at.clone())
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        self.attributes.iter().try_for_each(|(key, value)| write!(f, " {key}=\"{}\"", escape(value)))?;
        write!(f, "{}>{}", if self.is_empty { "/" } else { "" }, escape(&self.text))
    }
}

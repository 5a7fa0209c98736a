//! The line structure that OBJ and MTL files share.

use std::borrow::Cow;

use caique_core::{Error, Result};
use unicode_normalization::UnicodeNormalization;

/// One statement, which may have been written over several lines.
pub(super) struct Statement<'a> {
    /// Its first line, counted from 1.
    pub line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The first word in lower case, and the rest with its inner spaces kept.
    pub(super) fn split(&self) -> (Cow<'_, str>, &str) {
        let (keyword, rest) = self.text.split_once(char::is_whitespace).unwrap_or((&self.text, ""));
        let is_lower = !keyword.bytes().any(|byte| byte.is_ascii_uppercase());
        (if is_lower { keyword.into() } else { keyword.to_ascii_lowercase().into() }, rest.trim())
    }
}

/// The statements of a file, without comments and blank lines, and with `\` continuations joined.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = text.lines().map(without_comment).zip(1..);
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(text, _)| !text.is_empty())?;
        let mut text = Cow::Borrowed(first);
        while text.ends_with('\\') {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            joined.extend(lines.next().map(|(next, _)| next));
        }
        Some(Statement { line, text })
    })
}

/// A material's name in one spelling, since an OBJ file and its library may have been through different tools.
pub(super) fn material_name(written: &str) -> String {
    written.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// A word as a finite number.
pub(super) fn number(word: &str) -> Result<f32> {
    let shown = &word[..word.floor_char_boundary(60)];
    match word.parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(_) => Err(Error::new(format!("`{shown}` is not a finite number"))),
        Err(_) if word.replacen(',', ".", 1).parse::<f32>().is_ok() => {
            Err(Error::new(format!("`{shown}` is not a number"))
                .with_help("write a decimal point, and only spaces between numbers"))
        }
        Err(_) => Err(Error::new(format!("`{shown}` is not a number"))),
    }
}

fn without_comment(line: &str) -> &str {
    // Files that were joined end to end keep their byte-order marks.
    let line = line.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
    let holds_name = || {
        let begins =
            |word: &str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        ["usemtl", "newmtl", "mtllib", "map_", "bump", "norm"].into_iter().any(begins)
    };
    let starts_comment = |&at: &usize| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        if holds_name() {
            // 3ds Max writes names such as `Material #25`, so in a name only a lone `#` starts a comment.
            return before.ends_with(char::is_whitespace)
                && after.chars().next().is_none_or(char::is_whitespace);
        }
        // Old Windows tools print a NaN as `1.#QNAN`, which must not read as 1.
        !(before.ends_with("1.") && ["IND", "INF", "QNAN", "SNAN"].iter().any(|word| after.starts_with(word)))
    };
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    comment.map_or(line, |start| line[..start].trim_end())
}

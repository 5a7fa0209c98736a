//! The line structure that OBJ and MTL files share.

use std::borrow::Cow;

/// One statement, which may have been written over several lines.
pub(super) struct Statement<'a> {
    /// Its first line, counted from 1.
    pub line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The first word, and the rest with its inner spaces kept.
    pub(super) fn split(&self) -> (&str, &str) {
        let (keyword, rest) = self.text.split_once(char::is_whitespace).unwrap_or((&self.text, ""));
        (keyword, rest.trim())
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

fn without_comment(line: &str) -> &str {
    let line = line.trim();
    // 3ds Max writes names such as `Material #25`, so in a name only `# ` starts a comment.
    let holds_name = matches!(line.as_bytes().first(), Some(b'u' | b'm' | b'n'));
    let comment = if holds_name { line.find(" # ") } else { line.find('#') };
    comment.map_or(line, |start| line[..start].trim_end())
}

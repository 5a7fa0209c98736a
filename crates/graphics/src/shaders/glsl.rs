//! A game's GLSL on its way to the driver, and the driver's complaints on their way back.

use std::sync::Arc;

use caique_core::{Error, Source};

/// The text with its comments blanked, keeping every line and column. Some drivers refuse a comment before
/// `#version`, or one that is not ASCII.
pub(super) fn without_comments(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(slash) = text.find('/') {
        let (code, rest) = text.split_at(slash);
        let length = match rest.as_bytes().get(1) {
            Some(b'/') => rest.find('\n').unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").map_or(0, |end| end + 4),
            _ => 0,
        };
        plain.push_str(code);
        plain.extend(rest[..length].chars().map(|character| if character == '\n' { '\n' } else { ' ' }));
        plain.extend((length == 0).then_some('/'));
        text = &rest[length.max(1)..];
    }
    plain + text
}

/// The text without comments, and with the engine's library in place of `#include <caique>`. That goes on the one
/// line, so the driver's line numbers stay the file's.
pub(super) fn with_library(text: &str) -> String {
    let mut library = Some(concat!(include_str!("curves.glsl"), include_str!("library.glsl")));
    let expand = |line: &str| match included(line) {
        Some("<caique>") => {
            without_comments(library.take().unwrap_or_default()).replace(['\r', '\n'], " ") + "\n"
        }
        _ => line.to_owned(),
    };
    without_comments(text).split_inclusive('\n').map(expand).collect()
}

fn included(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim())
}

/// The error for a stage that did not compile, placed at the first line that the driver names.
pub(super) fn compile_error(source: &Arc<Source>, log: &str) -> Error {
    let mut complaints =
        log.lines().filter(|line| !line.to_ascii_lowercase().contains("warning")).filter_map(parse);
    let Some((line, message)) = complaints.next() else {
        let error = Error::new(format!("{} does not compile", source.name()));
        return error.with_note(log.trim()).at(source.referrer().cloned());
    };
    let error = Error::new(format!("the shader does not compile: {message}")).at(source.line(line));
    let text = without_comments(source.text());
    if text.lines().nth(line.saturating_sub(1)).and_then(included).is_some_and(|name| name != "<caique>") {
        return error.with_help("only `#include <caique>` is known");
    }
    let first = text.trim_start();
    if !first.starts_with('#') || included(first).is_some() {
        // The driver took it for GLSL 1.10, and its other complaints follow from that.
        return error.with_help("begin the file with `#version 330 core`");
    }
    // Further complaints about the same line are echoes of the first.
    let others = complaints.filter(|(other, _)| *other != line).take(5);
    others.fold(error, |error, (line, message)| error.with_note(format!("also at line {line}: {message}")))
}

/// The line number and the message in one line of a log. Drivers agree only that the string's number, 0, and
/// the line's come first.
fn parse(entry: &str) -> Option<(usize, &str)> {
    let rest = entry.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let (line, rest) = rest.split_at(rest.find(|character: char| !character.is_ascii_digit())?);
    let message = rest.split_once(": ")?.1;
    let is_label = |label: &str| label.starts_with("error") || label.ends_with(" error");
    let message =
        message.split_once(": ").filter(|(label, _)| is_label(label)).map_or(message, |(_, message)| message);
    Some((line.parse().ok()?, message.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_log_of_each_vendor() {
        assert_eq!(parse("0:12(5): error: `x' undeclared"), Some((12, "`x' undeclared")));
        assert_eq!(parse("0:3(1): preprocessor error: bad token"), Some((3, "bad token")));
        assert_eq!(
            parse("0(7) : error C1503: undefined variable \"x\""),
            Some((7, "undefined variable \"x\""))
        );
        assert_eq!(
            parse("ERROR: 0:9: 'x' : undeclared identifier"),
            Some((9, "'x' : undeclared identifier"))
        );
        assert_eq!(parse("ERROR: 1 compilation errors."), None);
    }

    #[test]
    fn blanks_comments_in_place() {
        assert_eq!(
            without_comments("// é\n/* a\nb */#version 330\na / b /*/"),
            "    \n    \n    #version 330\na / b /*/"
        );
    }
}

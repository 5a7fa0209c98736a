//! Lays an [`Error`] out for a terminal.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Error, Location, Severity};

/// Bytes quoted on each side of the place, when a line is too long to show (a minified file).
const CONTEXT: usize = 100;
/// Lines for the chain of files that led to the place.
const MOST_LINKS: usize = 12;

pub(super) fn render(error: &Error, colored: bool) -> String {
    let details = &*error.0.0;
    let level = match details.severity {
        Severity::Note => Level::NOTE,
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    };
    let mut group = Group::with_title(level.primary_title(&details.message));
    if let Some(location) = &details.location {
        group = quote(group, location);
    }
    group = group.elements(details.notes.iter().map(|note| Level::NOTE.message(note)));
    let referrer = |location: &'_ Location| location.source().referrer().cloned();
    let links = std::iter::successors(details.location.as_ref().and_then(referrer), referrer);
    let mut links: Vec<_> = links.map(|link| format!("reached from {link}")).collect();
    if links.len() > MOST_LINKS {
        let middle = MOST_LINKS / 2..links.len() - MOST_LINKS / 2 + 1;
        links.splice(middle.clone(), [format!("and through {} more files", middle.len())]);
    }
    group = group.elements(links.into_iter().map(|link| Level::NOTE.message(link)));
    group = group.elements(details.help.iter().map(|help| Level::HELP.message(help)));
    let text = if colored { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
    // A snippet that was cut has no path of its own, and gets a heading that says nothing.
    let is_heading = |line: &str| {
        line.split_once(":::")
            .is_some_and(|(before, after)| [before, after].iter().all(|part| is_blank(part)))
    };
    text.lines().filter(|line| !is_heading(line)).collect::<Vec<_>>().join("\n")
}

/// Whether it is only spaces and colour codes.
fn is_blank(text: &str) -> bool {
    text.chars().all(|character| character.is_ascii_digit() || " \x1b[;m".contains(character))
}

fn quote<'a>(mut group: Group<'a>, location: &'a Location) -> Group<'a> {
    let (source, bytes) = (location.source(), location.bytes());
    let text = source.text();
    let line = source.line_bytes(location.line());
    let start = text.floor_char_boundary(bytes.start.saturating_sub(CONTEXT).max(line.start));
    let end = text.ceil_char_boundary((bytes.start + CONTEXT).min(line.end));
    let marked = bytes.start - start..bytes.end.min(end) - start;
    let label = location.key_path().map(|path| match path.len().checked_sub(2 * CONTEXT) {
        Some(excess @ 1..) => format!("at …{}", &path[path.ceil_char_boundary(excess)..]),
        _ => format!("at {path}"),
    });
    let mut snippet = Snippet::source(&text[start..end])
        .line_start(location.line())
        .annotation(AnnotationKind::Primary.span(marked).label(label));
    if start == line.start {
        snippet = snippet.path(source.name());
    } else {
        // The snippet would count columns from the cut.
        group =
            group.element(Origin::path(source.name()).line(location.line()).char_column(location.column()));
    }
    group.element(snippet)
}

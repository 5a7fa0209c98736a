//! What the engine itself shows: the loading bar, the errors of broken edits, and labels for broken files.

use glam::Vec2;

use crate::{
    Align, Anchor, Color, Context, Error, Font, FontKey, Frame, Rect, Result, Scene, TextStyle, VerticalAlign,
};

/// A load that is over within so many seconds shows no loading scene, which would only be a flash.
pub(super) const GRACE: f32 = 0.1;

/// The loading scene of a game that has none of its own.
pub(super) struct LoadingBar;

impl Scene for LoadingBar {
    fn draw(&mut self, cx: &mut Context<'_>, frame: &mut Frame) -> Result {
        frame.set_background(Color::hex(0x14161c));
        if cx.time().elapsed >= f64::from(GRACE) {
            let size = Vec2::new((cx.window_size().x * 0.4).round(), 6.0);
            let (bar, mut pen) = (Rect::centered(Vec2::ZERO, size), frame.screen(Anchor::Center));
            let done = Rect::new(bar.min, size * Vec2::new(cx.loading_progress().unwrap_or(1.0), 1.0));
            pen.rounded_rect(bar, 3.0, Color::hex(0x2c313d));
            pen.rounded_rect(done, 3.0, Color::hex(0x5fd38d));
        }
        Ok(())
    }
}

/// Tints all that a frame shows.
pub(super) fn draw_veil(color: Color, frame: &mut Frame) {
    let size = frame.letterbox().size();
    frame.screen(Anchor::BottomLeft).with_layer(i32::MAX).rect(Rect::new(Vec2::NEG_ONE, size + 2.0), color);
}

/// Stacks labels in the bottom left corner, in the colour of the other placeholders.
pub(super) fn draw_placeholders(labels: &[String], frame: &mut Frame) {
    const PADDING: Vec2 = Vec2::new(6.0, 3.0);
    const GAP: f32 = 4.0;

    let style = TextStyle::new(13.0).with_font(FontKey::Mono).with_color(Color::BLACK);
    let style = style.with_align(Align::Left).with_vertical_align(VerticalAlign::Bottom);
    let (mut pen, mut corner) = (frame.screen(Anchor::BottomLeft), Vec2::splat(GAP));
    for label in labels {
        let size = Font::mono().measure(label, &style).ceil() + 2.0 * PADDING;
        pen.rect(Rect::new(corner, size), Color::hex(0xff00ff));
        pen.text(label, corner + PADDING, &style);
        corner.y += size.y + GAP;
    }
}

/// Lays errors over the top half of the window, as the terminal has them.
pub(super) fn draw_problems(problems: &[Error], frame: &mut Frame) {
    const CELL: Vec2 = Vec2::new(8.0, 16.0);
    const MARGIN: Vec2 = Vec2::splat(12.0);
    const RED: Color = Color::hex(0xff7a70);

    let size = frame.letterbox().size();
    let room = ((size * Vec2::new(1.0, 0.6) - 2.0 * MARGIN) / CELL).max(Vec2::new(8.0, 3.0)).as_uvec2();
    let mut rows = Vec::new();
    for problem in problems {
        for (number, line) in problem.to_string().lines().chain([""]).enumerate() {
            let is_marked = number == 0 || line.trim_start_matches([' ', '|']).starts_with('^');
            let parts = wrapped(line, room.x as usize).into_iter();
            rows.extend(parts.map(|part| (part, if is_marked { RED } else { Color::hex(0xe6e8ee) })));
        }
    }
    let footer = |more| wrapped(&format!("The last good version is running.{more}"), room.x as usize);
    let is_cut = rows.len() + footer("").len() > room.y as usize;
    let footer = footer(if is_cut { " The terminal has more." } else { "" });
    rows.truncate((room.y as usize).saturating_sub(footer.len()).max(1));
    rows.extend(footer.into_iter().map(|row| (row, Color::hex(0x9aa3b5))));

    let height = rows.len() as f32 * CELL.y + 2.0 * MARGIN.y;
    let mut pen = frame.screen(Anchor::TopLeft);
    pen.rect(Rect::new(Vec2::NEG_Y * height, Vec2::new(size.x, height)), Color::rgba(0.07, 0.06, 0.08, 0.93));
    pen.rect(Rect::new(Vec2::NEG_Y * (height + 2.0), Vec2::new(size.x, 2.0)), RED);
    let style = TextStyle::new(CELL.x / Font::mono().measure("0", &TextStyle::new(1.0)).x)
        .with_font(FontKey::Mono)
        .with_vertical_align(VerticalAlign::Baseline);
    for (number, (text, color)) in rows.iter().enumerate() {
        let baseline = MARGIN.y + CELL.y * (number as f32 + 0.75);
        pen.text(text, Vec2::new(MARGIN.x, -baseline), &style.with_color(*color));
    }
}

/// Breaks a line between words. A quoted line and its marks are cut at the width, so that their columns still agree.
fn wrapped(line: &str, width: usize) -> Vec<String> {
    let is_quoted =
        line.trim_start_matches(|letter: char| letter == ' ' || letter.is_ascii_digit()).starts_with('|');
    let (characters, mut rows) = (line.chars().collect::<Vec<_>>(), Vec::new());
    let mut rest = &characters[..];
    while rest.len() > width {
        let space =
            rest[..=width].iter().rposition(|&letter| letter == ' ').filter(|&at| at > 0 && !is_quoted);
        rows.push(String::from_iter(&rest[..space.unwrap_or(width)]));
        rest = &rest[space.map_or(width, |at| at + 1)..];
    }
    rows.push(String::from_iter(rest));
    rows
}

#[cfg(test)]
mod tests {
    use super::wrapped;

    #[test]
    fn prose_is_broken_between_words_and_a_quoted_line_at_the_width() {
        assert_eq!(wrapped("this is not well-formed XML", 15), ["this is not", "well-formed XML"]);
        assert_eq!(wrapped("1 | <map a b>", 10), ["1 | <map a", " b>"]);
        assert_eq!(wrapped("unbreakable", 8), ["unbreaka", "ble"]);
        assert_eq!(wrapped("", 8), [""]);
    }
}

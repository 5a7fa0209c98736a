//! Breaking text into lines, and placing them.

use glam::Vec2;
use unicode_linebreak::linebreaks;

use super::glyphs::Walk;
use super::{Align, Font, TextStyle, VerticalAlign};

/// One line of a text that has been laid out. Lengths are in the units of the style's `size`.
#[derive(Clone, Debug)]
pub struct TextLine<'a> {
    /// Its part of the text, without the line break or the spaces at which it was wrapped.
    pub text: &'a str,
    /// The left end of its baseline, from the point that the text is drawn at. +Y is up.
    pub origin: Vec2,
    /// Its width.
    pub width: f32,
    pub(super) font: &'a Font,
}

impl Font {
    /// The lines of `text` in this font, from top to bottom. There is always at least one. It allocates nothing.
    pub fn lines<'a>(
        &'a self,
        text: &'a str,
        style: &TextStyle,
    ) -> impl Iterator<Item = TextLine<'a>> + use<'a> {
        let (scale, pitch) = (self.scale(style), self.pitch(style));
        let height = || self.height(self.broken(text, style).count(), style);
        let first_baseline = match style.vertical_align {
            VerticalAlign::Top => -self.ascent * scale,
            VerticalAlign::Center => height() / 2.0 - self.ascent * scale,
            VerticalAlign::Baseline => 0.0,
            VerticalAlign::Bottom => height() - self.ascent * scale,
        };
        let share = match style.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        self.broken(text, style).enumerate().map(move |(number, (text, width))| TextLine {
            text,
            origin: Vec2::new(0.0 - share * width, first_baseline - pitch * number as f32),
            width,
            font: self,
        })
    }

    /// The width of the widest line, and the height from the top of the first line to the bottom of the last. The
    /// outline and the shadow are not counted. An empty text is one line high.
    pub fn measure(&self, text: &str, style: &TextStyle) -> Vec2 {
        let (count, width) =
            self.broken(text, style).fold((0, 0.0), |(count, most), (_, width)| (count + 1, width.max(most)));
        Vec2::new(width, self.height(count, style))
    }

    fn scale(&self, style: &TextStyle) -> f32 {
        style.size.max(0.0) / self.em
    }

    /// From one baseline to the next.
    fn pitch(&self, style: &TextStyle) -> f32 {
        (self.ascent + self.descent + self.line_gap) * self.scale(style) * style.line_spacing.max(0.0)
    }

    fn height(&self, lines: usize, style: &TextStyle) -> f32 {
        (self.ascent + self.descent) * self.scale(style) + self.pitch(style) * (lines - 1) as f32
    }

    /// Each line, and its width.
    fn broken<'a>(
        &'a self,
        text: &'a str,
        style: &TextStyle,
    ) -> impl Iterator<Item = (&'a str, f32)> + use<'a> {
        let scale = self.scale(style);
        // Rounding must not wrap a text that is given just its measured width.
        let room = style.wrap.map(|wrap| wrap / scale * 1.000_01).filter(|room| !room.is_nan());
        let (room, mut rest) = (room.map_or(i64::MAX, |room| room.max(0.0) as i64), Some(text));
        std::iter::from_fn(move || {
            let (line, width);
            (line, width, rest) = self.first_line(rest?, room);
            Some((line, width as f32 * scale))
        })
    }

    /// The first line of `text`, its width, and what follows it.
    fn first_line<'a>(&self, text: &'a str, room: i64) -> (&'a str, i64, Option<&'a str>) {
        // Spaces at the end may hang beyond the room.
        let clamp = |width: i64, inked: Option<i64>| width.min(room.max(inked.unwrap_or(0)));
        let (mut walk, mut inked) = (Walk::new(self, text), None);
        while let Some(step) = walk.next() {
            if step.is_space || step.is_attached {
                continue;
            }
            // A line takes one character however little room there is.
            if walk.pen > room && inked.is_some() {
                let indent = text.len() - text.trim_start().len();
                let breaks = linebreaks(&text[..walk.passed]).map(|(at, _)| at);
                let end =
                    breaks.filter(|at| (indent + 1..=step.start).contains(at)).last().unwrap_or(step.start);
                let line = text[..end].trim_end();
                let mut walk = Walk::new(self, line);
                walk.by_ref().for_each(drop);
                return (line, clamp(walk.pen, inked), Some(&text[end..]));
            }
            inked = Some(walk.pen);
        }
        let (line, rest) = text.split_at(walk.passed);
        let rest = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(|_| true));
        (line, clamp(walk.pen, inked), rest)
    }
}

//! From the characters of one line to glyphs and their places.

use glam::Vec2;
use ttf_parser::GlyphId;
use unicode_normalization::char::{compose, is_combining_mark};
use unicode_width::UnicodeWidthChar;

use super::font::MISSING;
use super::{Font, TextLine};

/// Spaces from one tab stop to the next.
const TAB: i64 = 4;

/// One shape to draw in a line of text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// What the [`outline`](Font::outline) of its font knows it by. It is 0 for a character that cannot be shown.
    pub index: u32,
    /// Its origin, in ems from the start of the line's baseline.
    pub position: Vec2,
}

impl<'a> TextLine<'a> {
    /// For renderers: its glyphs, kerned. Spaces have none.
    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> + use<'a> {
        let em = self.font.em.recip();
        Walk::new(self.font, self.text).filter_map(move |step| {
            let position = Vec2::new(step.x as f32, step.y as f32) * em;
            Some(Glyph { index: step.glyph?.into(), position })
        })
    }
}

pub(super) fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn takes_no_room(character: char) -> bool {
    !matches!(character, ' '..='~' | '\t') && character.width().unwrap_or(0) == 0
}

/// Marks that only choose among the forms of another character have no shape.
fn is_visible_mark(character: char) -> bool {
    let is_selector =
        matches!(character, '\u{34F}' | '\u{180B}'..='\u{180F}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..);
    is_combining_mark(character) && !is_selector
}

/// One character, or several that the font has one glyph for. Lengths are in the font's units.
pub(super) struct Step {
    /// The index of its first byte.
    pub start: usize,
    /// `None` for what shows nothing.
    pub glyph: Option<u16>,
    pub is_space: bool,
    /// Whether it takes no room, and stays with what is before it.
    pub is_attached: bool,
    x: i64,
    y: i32,
}

/// Steps along a text as far as the end of its first line.
pub(super) struct Walk<'a> {
    font: &'a Font,
    text: &'a str,
    /// The bytes that have been passed.
    pub passed: usize,
    /// Where the last step ended.
    pub pen: i64,
    /// The last glyph that took room, and its origin.
    base: (u16, i64),
}

impl<'a> Walk<'a> {
    pub(super) fn new(font: &'a Font, text: &'a str) -> Self {
        Self { font, text, passed: 0, pen: 0, base: (MISSING, 0) }
    }

    #[inline]
    fn peek(&self) -> Option<char> {
        self.text[self.passed..].chars().next().filter(|&character| !ends_line(character))
    }

    /// Takes in the marks that follow, for as long as the font has the accented letter, which looks better than a
    /// mark laid over a plain one.
    #[inline]
    fn composed(&mut self, mut character: char) -> char {
        while let Some(mark) = self.peek().filter(|&next| takes_no_room(next))
            && let Some(both) = compose(character, mark).filter(|&both| self.font.has_glyph(both))
        {
            character = both;
            self.passed += mark.len_utf8();
        }
        character
    }

    #[cold]
    fn attach(&self, start: usize, character: char) -> Step {
        let ((glyph, advance), (base, origin)) = (self.font.glyph(character), self.base);
        let anchored = self.font.read(|tables| tables.positions.mark(GlyphId(base), GlyphId(glyph)));
        // Without anchors, a mark either reaches back from its origin or fills a cell of its own.
        let (x, y) =
            anchored.map_or((self.pen - i64::from(advance), 0), |at| (origin + i64::from(at.x), at.y));
        let glyph = is_visible_mark(character).then_some(glyph);
        Step { start, glyph, is_space: false, is_attached: true, x, y }
    }
}

impl Iterator for Walk<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let (start, character) = (self.passed, self.peek()?);
        self.passed += character.len_utf8();
        if takes_no_room(character) {
            return Some(self.attach(start, character));
        }
        let (character, is_space) = (self.composed(character), character.is_whitespace());
        let space = i64::from(self.font.space_advance);
        let (glyph, advance) = match (character, self.font.glyph(character)) {
            ('\t', _) => (MISSING, TAB * space - self.pen.rem_euclid(TAB * space)),
            (_, (MISSING, _)) if is_space => (MISSING, space),
            (_, (glyph, advance)) => (glyph, advance.into()),
        };
        // However a font kerns, the text never runs backwards.
        let x = (self.pen + i64::from(self.font.kerning(self.base.0, glyph))).max(self.base.1);
        (self.base, self.pen) = ((glyph, x), x + advance);
        Some(Step { start, glyph: (!is_space).then_some(glyph), is_space, is_attached: false, x, y: 0 })
    }
}

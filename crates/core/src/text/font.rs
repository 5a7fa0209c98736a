//! The font asset.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use ttf_parser::{Face, GlyphId, PlatformId};

use super::damage;
use super::memo::Memo;
use super::positions::Positions;
use crate::{Asset, Error, Result, catch_panic};

/// The glyph of every character that a font lacks.
pub(super) const MISSING: u16 = 0;

pub(super) struct Tables<'a> {
    pub face: Face<'a>,
    pub positions: Positions<'a>,
}

type Bytes = Cow<'static, [u8]>;

self_cell::self_cell!(
    struct File {
        owner: Bytes,
        #[covariant]
        dependent: Tables,
    }
);

/// A TrueType or OpenType font: it [lays out](Self::lines) and [measures](Self::measure) text, and gives renderers
/// the [outlines](Self::outline) of its glyphs.
///
/// It keeps its file's bytes, and reads a glyph only when that is asked for.
///
/// ```
/// use caique_core::{Font, TextStyle};
///
/// let (font, style) = (Font::mono(), TextStyle::new(10.0).with_wrap(50.0));
/// let lines: Vec<_> = font.lines("one two three", &style).collect();
/// assert_eq!(lines.iter().map(|line| line.text).collect::<Vec<_>>(), ["one two", "three"]);
/// assert_eq!(font.measure("one two three", &style).x, lines[0].width);
/// assert!(lines[1].glyphs().all(|glyph| font.outline(glyph.index).count() > 0));
/// ```
pub struct Font {
    file: File,
    /// The font's own units in an em. The other lengths here are in those units.
    pub(super) em: f32,
    pub(super) ascent: f32,
    /// How far a line reaches below its baseline.
    pub(super) descent: f32,
    pub(super) line_gap: f32,
    pub(super) space_advance: u16,
    pub(super) box_advance: u16,
    characters: Memo,
    pairs: Memo,
}

impl Asset for Font {
    const NAME: &'static str = "font";
    const SUFFIX: &'static str = ".font.json";
}

impl Font {
    /// Reads the bytes of a `.ttf` or `.otf` file. Of a collection it takes the first font. It is an error if they
    /// are damaged, or of another format.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        let read = || {
            let font = Self::parse(bytes.into())?;
            damage::check_tables(&font.tables().face).map(|()| font)
        };
        catch_panic(|| Ok(read())).map_err(|panic| panic.with_context("its tables are damaged"))?
    }

    /// The default font, `builtin:sans`: Noto Sans.
    pub fn sans() -> Arc<Self> {
        static FONT: LazyLock<Arc<Font>> = LazyLock::new(|| Font::built_in(ttf_noto_sans::REGULAR));
        FONT.clone()
    }

    /// The monospace font, `builtin:mono`: Hack.
    pub fn mono() -> Arc<Self> {
        static FONT: LazyLock<Arc<Font>> =
            LazyLock::new(|| Font::built_in(epaint_default_fonts::HACK_REGULAR));
        FONT.clone()
    }

    /// Looking for damage would page the whole file in.
    fn built_in(bytes: &'static [u8]) -> Arc<Self> {
        Arc::new(Self::parse(bytes.into()).expect("the built-in fonts are sound"))
    }

    fn parse(bytes: Bytes) -> Result<Self> {
        let file = File::try_new(bytes, |bytes| {
            let face = damage::open(bytes)?;
            Ok::<_, Error>(Tables { positions: Positions::new(&face), face })
        })?;
        let face = &file.borrow_dependent().face;
        let em = f32::from(face.units_per_em());
        let advance = |character, otherwise: f32| match look_up(face, character) {
            Some((_, advance @ 1..)) => advance,
            _ => (otherwise * em) as u16,
        };
        // Some fonts give the descent the wrong sign, and some give no heights at all.
        let (ascent, descent) = match (face.ascender(), face.descender()) {
            (ascent @ 1.., descent) => (f32::from(ascent), f32::from(descent).abs()),
            _ => (0.8 * em, 0.2 * em),
        };
        Ok(Self {
            em,
            ascent,
            descent,
            line_gap: f32::from(face.line_gap().max(0)),
            space_advance: advance(' ', 0.25),
            box_advance: advance('0', 0.6),
            characters: Memo::new(),
            pairs: Memo::new(),
            file,
        })
    }

    /// Whether the font has a glyph for `character`.
    pub fn has_glyph(&self, character: char) -> bool {
        self.glyph(character).0 != MISSING
    }

    pub(super) fn tables(&self) -> &Tables<'_> {
        self.file.borrow_dependent()
    }

    /// Reads the tables. The parser may panic at damage that loading could not see, and then they have no answer.
    pub(super) fn read<T>(&self, question: impl FnOnce(&Tables<'_>) -> Option<T>) -> Option<T> {
        catch_panic(|| Ok(question(self.tables()))).ok().flatten()
    }

    /// A character's glyph, and its advance.
    #[inline]
    pub(super) fn glyph(&self, character: char) -> (u16, u16) {
        let both = self.characters.answer(character.into(), || {
            let found = self.read(|tables| look_up(&tables.face, character));
            let (glyph, advance) = found.unwrap_or((MISSING, self.box_advance));
            u32::from(glyph) << 16 | u32::from(advance)
        });
        ((both >> 16) as u16, both as u16)
    }

    /// What is added to the advance of `left` when `right` follows it.
    #[inline]
    pub(super) fn kerning(&self, left: u16, right: u16) -> i32 {
        if left == MISSING || right == MISSING {
            return 0;
        }
        let find = |tables: &Tables<'_>| Some(tables.positions.kerning(GlyphId(left), GlyphId(right)));
        let pair = u32::from(left) << 16 | u32::from(right);
        self.pairs.answer(pair, || self.read(find).unwrap_or(0).cast_unsigned()).cast_signed()
    }
}

fn look_up(face: &Face<'_>, character: char) -> Option<(u16, u16)> {
    let code = u32::from(character);
    let maps = || face.tables().cmap.into_iter().flat_map(|cmap| cmap.subtables.into_iter().take(32));
    let unicode = maps().filter(|map| map.is_unicode()).map(|map| map.glyph_index(code));
    // Old and decorative fonts often have only one of these.
    let legacy = maps().map(|map| match (map.platform_id, map.encoding_id) {
        (PlatformId::Windows, 0) if code < 0x100 => map.glyph_index(0xF000 + code).or(map.glyph_index(code)),
        (PlatformId::Macintosh, 0) if character.is_ascii() => map.glyph_index(code),
        _ => None,
    });
    let glyph =
        unicode.chain(legacy).flatten().find(|glyph| (1..face.number_of_glyphs()).contains(&glyph.0))?;
    Some((glyph.0, face.glyph_hor_advance(glyph).unwrap_or(0)))
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("glyphs", &self.tables().face.number_of_glyphs()).finish_non_exhaustive()
    }
}

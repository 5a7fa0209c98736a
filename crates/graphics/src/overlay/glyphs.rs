//! The glyphs of the overlay's font, rasterised on first use.

use caique_core::glam::{UVec2, Vec2};
use caique_core::{Error, Frame, Image, Result};
use foldhash::HashMap;
use fontdue::{Font, FontSettings};

/// Where the baseline is in a cell, as a share of its height.
const BASELINE: f32 = 0.75;

/// The width of the atlas, in pixels of four bytes.
const ATLAS_WIDTH: usize = 1024;

/// A rasterised character, in real pixels.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// From the top left of its cell.
    pub offset: Vec2,
    pub size: Vec2,
    /// The index in the atlas of its first byte.
    pub start: usize,
}

/// The atlas is one run of bytes, a glyph's rows after the last one's. Glyphs are drawn pixel for pixel and
/// never filtered, so they need no packing and no margin.
pub(super) struct Glyphs {
    font: Font,
    scale: f32,
    /// By the font's index, so that all missing characters are one entry.
    known: HashMap<u16, Glyph>,
    coverage: Vec<u8>,
    has_changed: bool,
}

impl Glyphs {
    pub(super) fn new() -> Result<Self> {
        let settings = FontSettings { load_substitutions: false, ..FontSettings::default() };
        let font = Font::from_bytes(epaint_default_fonts::HACK_REGULAR, settings)
            .map_err(|cause| Error::new("the built-in font cannot be read").with_note(cause))?;
        Ok(Self { font, scale: 1.0, known: HashMap::default(), coverage: Vec::new(), has_changed: false })
    }

    /// Sets the real pixels to a logical one.
    pub(super) fn set_scale(&mut self, scale: f32) {
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.known.clear();
            self.coverage.clear();
        }
    }

    pub(super) fn glyph(&mut self, character: char) -> Glyph {
        let index = self.font.lookup_glyph_index(character);
        if let Some(&glyph) = self.known.get(&index) {
            return glyph;
        }
        let glyph = if index == 0 { self.add_box() } else { self.add(index) };
        self.known.insert(index, glyph);
        self.has_changed = true;
        glyph
    }

    fn add(&mut self, index: u16) -> Glyph {
        let cell = Frame::LABEL_CELL * self.scale;
        let em = cell.x / self.font.metrics('0', 1.0).advance_width;
        let (metrics, coverage) = self.font.rasterize_indexed(index, em);
        let size = Vec2::new(metrics.width as f32, metrics.height as f32);
        let top = (cell.y * BASELINE).round() - metrics.ymin as f32 - size.y;
        let start = self.coverage.len();
        self.coverage.extend(coverage);
        Glyph { offset: Vec2::new(metrics.xmin as f32, top), size, start }
    }

    /// What stands for a character that the font lacks.
    fn add_box(&mut self) -> Glyph {
        let real = |x, y| (Vec2::new(x, y) * self.scale).round().max(Vec2::ONE);
        let (offset, size, line) = (real(1.0, 2.0), real(6.0, 10.0), real(1.0, 1.0).as_uvec2());
        let (start, outer) = (self.coverage.len(), size.as_uvec2());
        let pixels = (0..outer.y).flat_map(|y| (0..outer.x).map(move |x| UVec2::new(x, y)));
        let is_edge = |at: UVec2| at.cmplt(line).any() || (at + line).cmpge(outer).any();
        self.coverage.extend(pixels.map(|at| if is_edge(at) { u8::MAX } else { 0 }));
        Glyph { offset, size, start }
    }

    /// The atlas, if it has gained a glyph since it was last taken.
    pub(super) fn take_atlas(&mut self) -> Result<Option<Image>> {
        if !std::mem::take(&mut self.has_changed) {
            return Ok(None);
        }
        let rows = self.coverage.len().div_ceil(ATLAS_WIDTH * 4).max(1);
        let mut bytes = self.coverage.clone();
        bytes.resize(rows * ATLAS_WIDTH * 4, 0);
        Image::from_rgba(ATLAS_WIDTH as u32, rows as u32, bytes).map(Some)
    }
}

//! The shapes of glyphs.

use glam::Vec2;
use ttf_parser::{CFFError, Face, GlyphId, OutlineBuilder, Tag, loca};

use super::Font;
use super::font::MISSING;

/// No real glyph has more curves, is built of more other glyphs, or reaches more ems from its origin.
const CURVES: usize = 20_000;
const PARTS: u32 = 256;
const REACH: f32 = 16.0;

type Curve = [Vec2; 4];

impl Font {
    /// For renderers: the shape of a [glyph](crate::Glyph::index), as the four points of each cubic Bézier curve, in
    /// ems from its origin with +Y up. The curves form closed loops, filled by the non-zero rule.
    ///
    /// Glyph 0, which stands for every missing character, is a box. So is a glyph that is damaged.
    pub fn outline(&self, glyph: u32) -> impl Iterator<Item = [Vec2; 4]> + use<'_> {
        self.curves(glyph.try_into().unwrap_or(MISSING)).into_iter()
    }

    fn curves(&self, glyph: u16) -> Vec<Curve> {
        let mut curves = Vec::new();
        if glyph == MISSING || self.read(|tables| trace(&tables.face, GlyphId(glyph), &mut curves)).is_none()
        {
            let right = (f32::from(self.box_advance) / self.em).clamp(0.4, 1.2) - 0.07;
            let corners = |inset: f32| {
                let (min, max) = (Vec2::new(0.07, 0.0) + inset, Vec2::new(right, 0.72) - inset);
                [min, min.with_x(max.x), max, max.with_x(min.x), min]
            };
            let (outer, inner) = (corners(0.0), corners(0.07));
            return (0..4)
                .flat_map(|i| [line(outer[i], outer[i + 1]), line(inner[i + 1], inner[i])])
                .collect();
        }
        curves
    }
}

fn line(from: Vec2, to: Vec2) -> Curve {
    [from, from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0), to]
}

/// Puts a glyph's shape in `curves`. `None` if it is damaged.
pub(super) fn trace(face: &Face<'_>, glyph: GlyphId, curves: &mut Vec<Curve>) -> Option<()> {
    curves.clear();
    let scale = f32::from(face.units_per_em()).recip();
    let mut pen = Pen { curves, scale, start: Vec2::ZERO, at: Vec2::ZERO };
    let is_read = if let Some(table) = face.tables().glyf {
        let records = Records::of(face)?;
        records.count_parts(glyph, &mut 0)?;
        // The parser answers alike for a blank and for damage. A blank has room for a lone point at most.
        table.outline(glyph, &mut pen).is_some() || records.record(glyph)?.len() <= 24
    } else {
        matches!(face.tables().cff?.outline(glyph, &mut pen), Ok(_) | Err(CFFError::ZeroBBox))
    };
    pen.close();
    let is_near = curves.as_flattened().iter().all(|point| point.abs().cmple(Vec2::splat(REACH)).all());
    (is_read && is_near && curves.len() < CURVES).then_some(())
}

/// The raw glyphs of a TrueType font.
struct Records<'a> {
    places: loca::Table<'a>,
    bytes: &'a [u8],
}

impl<'a> Records<'a> {
    fn of(face: &Face<'a>) -> Option<Self> {
        let (tables, raw) = (face.tables(), |tag| face.raw_face().table(Tag::from_bytes(tag)));
        let (count, format) = (tables.maxp.number_of_glyphs, tables.head.index_to_location_format);
        Some(Self { places: loca::Table::parse(count, format, raw(b"loca")?)?, bytes: raw(b"glyf")? })
    }

    fn record(&self, glyph: GlyphId) -> Option<&'a [u8]> {
        self.places.glyph_range(glyph).map_or(Some(&[]), |range| self.bytes.get(range))
    }

    /// `None` past the limit. The parser limits only the depth, so 32 glyphs that each hold the next one twice would
    /// keep it busy for minutes. This steps through the parts exactly as it does.
    fn count_parts(&self, glyph: GlyphId, count: &mut u32) -> Option<()> {
        let [0x80..=0xFF, _, _, _, _, _, _, _, _, _, parts @ ..] = self.record(glyph)? else {
            return Some(());
        };
        let mut parts = parts;
        while let [_, flags, high, low, rest @ ..] = parts {
            *count += 1;
            (*count <= PARTS).then_some(())?;
            self.count_parts(GlyphId(u16::from_be_bytes([*high, *low])), count)?;
            let first = |sizes: &[(u8, usize)]| {
                sizes.iter().find(|&&(bits, _)| flags & bits == bits).map_or(0, |&(_, size)| size)
            };
            let size = first(&[(0x03, 4), (0x02, 2)]) + first(&[(0x80, 8), (0x40, 4), (0x08, 2)]);
            parts = rest.get(size..).filter(|_| flags & 0x20 != 0).unwrap_or_default();
        }
        Some(())
    }
}

struct Pen<'a> {
    curves: &'a mut Vec<Curve>,
    scale: f32,
    start: Vec2,
    at: Vec2,
}

impl Pen<'_> {
    fn point(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) * self.scale
    }

    fn push(&mut self, curve: Curve) {
        self.at = curve[3];
        if self.curves.len() < CURVES {
            self.curves.push(curve);
        }
    }
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.point(x, y);
        self.at = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(line(self.at, self.point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (pull, to) = (self.point(x1, y1), self.point(x, y));
        self.push([self.at, self.at.lerp(pull, 2.0 / 3.0), to.lerp(pull, 2.0 / 3.0), to]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.push([self.at, self.point(x1, y1), self.point(x2, y2), self.point(x, y)]);
    }

    fn close(&mut self) {
        if self.at != self.start {
            self.push(line(self.at, self.start));
        }
    }
}

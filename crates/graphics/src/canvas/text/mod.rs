//! Turning text into quads, with each glyph painted at the size that it has on the screen.

mod atlas;
mod fonts;
mod pages;
mod raster;
mod run;

use std::rc::Rc;

use caique_core::glam::{IVec2, Vec2, Vec4, Vec4Swizzles};
use caique_core::{AssetId, Assets, Color, Font, Rect, TextLine, TextStyle};

use super::quads::{CRISP, Quads};
use super::space::{Placed, Space, round};
use crate::gl::Device;
use atlas::{Atlas, PHASES, Stamp, TILE};
use fonts::{Fonts, OpenFont};
use run::{Cover, Run};

/// Pixels in an em. Smaller text is left out, and larger glyphs are stretched, since an `f32` could not place their
/// edges.
const SMALLEST: f32 = 0.5;
const LARGEST: f32 = 65_536.0;

/// The same in perspective, where one glyph has one size however far it reaches.
const LARGEST_IN_DEPTH: f32 = 2048.0;

/// Glyphs of more pixels than this start on a whole one: nobody could tell, and they take a quarter of the room.
const LARGEST_WITH_PHASES: f32 = 48.0;

/// How many ems a glyph is taken to reach from its origin, when culling what has not been measured.
const REACH: f32 = 4.0;

/// A glyph, and where its pixels go.
#[derive(Clone, Copy)]
struct Letter {
    stamp: Stamp,
    origin: Vec4,
    /// One of its pixels, across and up.
    axes: [Vec4; 2],
    /// Where it is in its text: in pixels if its stamp has a phase, and otherwise in ems.
    place: Vec2,
}

impl Letter {
    /// The top left corner and the sides of a rectangle of its pixels, which turns the atlas's rows the right way up.
    #[inline]
    fn quad(&self, min: Vec2, max: Vec2) -> [Vec4; 3] {
        let [across, up] = self.axes;
        [self.origin + across * min.x + up * max.y, across * (max.x - min.x), up * (min.y - max.y)]
    }
}

pub(crate) struct Texts {
    fonts: Fonts,
    atlas: Atlas,
    /// Those of the text in hand.
    letters: Vec<Letter>,
}

impl Texts {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self { fonts: Fonts::default(), atlas: Atlas::new(device), letters: Vec::new() }
    }

    /// Lets go of fonts that were edited or unloaded.
    pub(crate) fn forget(&mut self, has_changed: impl Fn(AssetId) -> bool) {
        if self.fonts.forget(has_changed) {
            self.atlas.clear();
        }
    }

    pub(super) fn begin_frame(&mut self) {
        self.atlas.pages.begin_frame();
    }

    pub(crate) fn end_picture(&mut self) {
        self.atlas.end_picture();
    }

    /// Returns false if the font is still on its way.
    pub(super) fn add(
        &mut self,
        text: &str,
        style: &TextStyle,
        placed: &Placed,
        space: &Space,
        quads: &mut Quads,
        assets: &Assets,
    ) -> bool {
        let Some((number, font)) = self.fonts.open(style.font, assets) else { return false };
        // No layout takes a text farther, so most of what is out of view needs none.
        let reach = style.size * REACH * style.line_spacing.max(1.0) * (text.len() + 1) as f32;
        let reach = Vec2::splat(2.0 * reach) + 2.0 * style.shadow.abs();
        if !(style.size > 0.0
            && style.color.a > 0.0
            && space.sees(placed.rect(Rect::centered(Vec2::ZERO, reach))))
        {
            return true;
        }
        self.letters.clear();
        let setting = Setting { font: &font.font, number, text, style, placed, space };
        let shadow = match setting.upright() {
            Some(scale) => setting.on_pixels(scale, &mut self.letters),
            None => setting.freely(&mut self.letters),
        };

        let rim = if style.outline > 0.0 { (style.outline / style.size).min(0.5) } else { 0.0 };
        let faded = |color: Color| Color { a: color.a * style.color.a, ..color };
        let has_solid_rim = rim > 0.0 && style.outline_color.a >= 1.0;
        let is_sheer = style.color.a < 1.0 || (rim > 0.0 && !has_solid_rim);
        // Each with whether a rim lies over it, unless nothing does.
        let coats = [
            (style.shadow != Vec2::ZERO)
                .then(|| (faded(style.shadow_color), rim, shadow, Some(has_solid_rim))),
            (rim > 0.0).then(|| (faded(style.outline_color), rim, Vec4::ZERO, Some(false))),
            Some((style.color, 0.0, Vec4::ZERO, None)),
        ];
        for (color, rim, offset, under_rim) in coats.into_iter().flatten() {
            let color = color.to_array().map(|part| (part * 255.0 + 0.5) as u8);
            let mut coat = Coat { atlas: &mut self.atlas, font, space, quads, color };
            let coated = |letter: &Letter, run: u64| {
                let stamp =
                    Stamp { rim: (rim * letter.stamp.em().y * 8.0 + 0.5) as u32, run, ..letter.stamp };
                Letter { stamp, origin: letter.origin + offset, ..*letter }
            };
            let Some(has_rim) = under_rim.filter(|_| is_sheer) else {
                self.letters.iter().for_each(|letter| coat.add(&coated(letter, 0)));
                continue;
            };
            for letters in self.letters.chunks(Run::length(&self.letters)) {
                let Some(lead) = letters.iter().max_by_key(|letter| letter.stamp.em[1]) else { continue };
                let offset = match lead.stamp.phase {
                    Some(_) => offset.xy() * Vec2::new(lead.axes[0].x, lead.axes[1].y),
                    None if offset == Vec4::ZERO => Vec2::ZERO,
                    None => style.shadow / style.size * lead.stamp.em(),
                };
                let cover = Cover { offset, has_rim, opacity: style.color.a.min(1.0) };
                let run = coat.atlas.run.set(letters, lead, cover);
                coat.add(&coated(lead, run));
            }
        }
        true
    }
}

/// A text that is being laid out. Each way to do that returns the offset of its shadow.
struct Setting<'a> {
    font: &'a Font,
    number: u32,
    text: &'a str,
    style: &'a TextStyle,
    placed: &'a Placed,
    space: &'a Space,
}

impl Setting<'_> {
    /// Pixels to a unit, across and up, if the glyphs' pixels can be the screen's. A mirror makes one negative.
    fn upright(&self) -> Option<Vec2> {
        let Placed { origin, axes: [across, up], .. } = *self.placed;
        let [x_axis, y_axis] = self.placed.to_pixels(Vec2::ZERO).to_cols_array_2d().map(Vec2::from);
        let scale = Vec2::new(x_axis.x, y_axis.y);
        let is_straight = Vec2::new(x_axis.y, y_axis.x).abs().cmple(scale.abs() * 1e-4).all();
        let is_facing = (across.w.abs() + up.w.abs()) * self.style.size < origin.w * 1e-5;
        (is_straight && is_facing && scale.abs().max_element() * self.style.size <= LARGEST).then_some(scale)
    }

    /// Calls `each` with the origin of every line that may be in view, and the line.
    fn lines(&self, mut each: impl FnMut(Vec2, &TextLine<'_>)) {
        let margin = self.style.shadow.abs() + REACH * self.style.size;
        for line in self.font.lines(self.text, self.style) {
            let around = Rect::new(line.origin - margin, 2.0 * margin + Vec2::X * line.width);
            if self.space.sees(self.placed.rect(around)) {
                each(line.origin, &line);
            }
        }
    }

    /// Each line starts on a whole pixel, and each glyph within a quarter of one of where it should.
    fn on_pixels(&self, scale: Vec2, letters: &mut Vec<Letter>) -> Vec4 {
        let (Self { placed, space, .. }, em) = (self, scale.abs() * self.style.size);
        if em.min_element() < SMALLEST {
            return Vec4::ZERO;
        }
        let (sign, depth) = (scale.signum(), placed.origin.w);
        let corner = if space.is_flat {
            space.snap(placed, Vec2::ZERO)
        } else {
            space.snap_point(placed.origin.xy() / depth)
        };
        let origin = corner.extend(placed.origin.z / depth).extend(1.0);
        let [across, up] = [0, 1].map(|axis| {
            (Vec2::AXES[axis] * sign).extend(placed.axes[axis].z / depth / scale[axis].abs()).extend(0.0)
        });
        let quarters = round(em * 4.0).as_uvec2().to_array();
        let phases = if em.x <= LARGEST_WITH_PHASES { f32::from(PHASES) } else { 1.0 };
        let [grid, per_pixel] = space.grid;
        self.lines(|start, line| {
            let first = round(start * scale.abs() * per_pixel) * grid;
            let start = origin + across * first.x + up * first.y;
            letters.extend(line.glyphs().map(|glyph| {
                let at = glyph.position * em;
                let steps = round(Vec2::new(at.x * phases, at.y));
                let whole = round(Vec2::splat((steps.x + 0.5) / phases - 0.5)).x;
                let phase = Some(((steps.x - whole * phases) as u8).min(PHASES - 1));
                let stamp =
                    Stamp { font: self.number, glyph: glyph.index, phase, em: quarters, rim: 0, run: 0 };
                let place = first + Vec2::new(steps.x / phases, steps.y);
                Letter { stamp, origin: start + across * whole + up * steps.y, axes: [across, up], place }
            }));
        });
        let shadow = round(self.style.shadow * scale.abs());
        across * shadow.x + up * shadow.y
    }

    /// Turned, slanted or in perspective. Glyphs are painted a little larger than they show, in sizes a quarter of an
    /// octave apart, so that text in motion seldom needs new ones.
    fn freely(&self, letters: &mut Vec<Letter>) -> Vec4 {
        let Self { placed, space, style, .. } = self;
        let largest = if space.is_flat { LARGEST } else { LARGEST_IN_DEPTH };
        let quarters_at = |point: Vec2| {
            let to_pixels = placed.to_pixels(point);
            let em = Vec2::new(to_pixels.x_axis.length(), to_pixels.y_axis.length()) * style.size;
            let step = |em: f32| (((em * 1.2).log2() * 4.0).ceil() / 4.0).exp2().clamp(2.0, largest);
            (em.is_finite() && em.max_element() >= SMALLEST)
                .then(|| em.to_array().map(|em| (step(em) * 4.0) as u32))
        };
        let everywhere = space.is_flat.then(|| quarters_at(Vec2::ZERO));
        self.lines(|start, line| {
            letters.extend(line.glyphs().filter_map(|glyph| {
                let at = start + glyph.position * style.size;
                let em = everywhere.unwrap_or_else(|| quarters_at(at + 0.3 * style.size))?;
                let stamp = Stamp { font: self.number, glyph: glyph.index, phase: None, em, rim: 0, run: 0 };
                let pixel = style.size / stamp.em();
                let axes = [placed.axes[0] * pixel.x, placed.axes[1] * pixel.y];
                Some(Letter { stamp, origin: placed.at(at), axes, place: at / style.size })
            }));
        });
        placed.along(style.shadow)
    }
}

/// One colour of a text: its shadow, its rim or its letters.
struct Coat<'a> {
    atlas: &'a mut Atlas,
    font: &'a OpenFont,
    space: &'a Space,
    quads: &'a mut Quads,
    color: [u8; 4],
}

impl Coat<'_> {
    #[inline]
    fn add(&mut self, letter: &Letter) {
        let may_show = || {
            let reach = REACH * letter.stamp.em();
            letter.stamp.run != 0 || self.space.sees(letter.quad(-reach, reach))
        };
        if let Some((number, bounds)) = self.atlas.glyph(letter.stamp, self.font, may_show) {
            self.add_part(letter, bounds, Some(number));
        }
    }

    /// Halves a large glyph until what is in view of it is in tiles. `whole` is its entry, if this is all of it.
    fn add_part(&mut self, letter: &Letter, [min, max]: [IVec2; 2], whole: Option<usize>) {
        let points = letter.quad(min.as_vec2(), max.as_vec2());
        if !self.space.sees(points) {
            return;
        }
        let tiles = (max - min + TILE - 1) / TILE;
        if tiles.max_element() > 1 {
            let axis = IVec2::AXES[usize::from(tiles.y > tiles.x)];
            let first = tiles / 2 * TILE * axis;
            self.add_part(letter, [min, max - (max - min) * axis + first], None);
            return self.add_part(letter, [min + first, max], None);
        }
        let number = whole.unwrap_or_else(|| self.atlas.tile(letter.stamp, [min, max]));
        if let Some(spot) = self.atlas.spot(number, self.font) {
            let sampling = if letter.stamp.phase.is_some() { CRISP } else { 0 };
            let flags = self.atlas.pages.flags(spot, self.quads) | sampling;
            self.quads.image(points, spot.region, self.color, flags);
        }
    }
}

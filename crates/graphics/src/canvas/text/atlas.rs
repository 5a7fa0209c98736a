//! Glyphs as pixels: painted when they are first seen, and kept until most of what is kept has gone out of use.
//!
//! Nothing is let go in the middle of a picture, so no glyph is ever missing from one.

use std::rc::Rc;

use caique_core::glam::{IVec2, Vec2};
use foldhash::HashMap;

use super::fonts::OpenFont;
use super::pages::{Pages, SIDE, Spot};
use super::raster::Brush;
use super::run::Run;
use crate::gl::Device;

/// A larger glyph is cut into squares of this side, and only those in view are painted.
pub(super) const TILE: i32 = 256;

/// The places within a pixel that a glyph may start at, from left to right.
pub(super) const PHASES: u8 = 4;

/// What an entry counts for beside its pixels, in bytes.
const ENTRY_COST: usize = 128;

const SHORTCUTS: usize = 4096;

/// One way to paint one glyph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stamp {
    pub font: u32,
    pub glyph: u32,
    /// `None` if its pixels will not match the screen's.
    pub phase: Option<u8>,
    /// Quarters of a pixel in an em, across and up.
    pub em: [u32; 2],
    /// Eighths of a pixel by which it is widened, upward.
    pub rim: u32,
    /// The name of the [`Run`] that it stands for, or 0 if it is one glyph.
    pub run: u64,
}

impl Stamp {
    #[inline]
    pub(super) fn em(&self) -> Vec2 {
        Vec2::new(self.em[0] as f32, self.em[1] as f32) / 4.0
    }
}

/// A stamp, and the corner of a tile if it is not all of it.
type Name = (Stamp, Option<IVec2>);

#[inline]
fn shortcut((stamp, tile): &Name) -> usize {
    let look = stamp.font
        ^ stamp.run as u32
        ^ stamp.em[1] << 4
        ^ stamp.rim << 16
        ^ tile.map_or(0, |at| (at.x ^ at.y << 8) as u32);
    let glyph = stamp.glyph as usize * usize::from(PHASES) + usize::from(stamp.phase.unwrap_or(0));
    (glyph + (look.wrapping_mul(0x9E37_79B1) >> 20) as usize) % SHORTCUTS
}

struct Entry {
    name: Name,
    /// The corners of its pixels, from the glyph's origin. `None` if it is blank.
    bounds: Option<[IVec2; 2]>,
    /// `None` until it has been in view.
    spot: Option<Spot>,
    cost: usize,
    /// The last picture that used it.
    picture: u64,
}

pub(super) struct Atlas {
    pub pages: Pages,
    /// That of the stamp in hand, if it has one.
    pub run: Run,
    entries: Vec<Entry>,
    numbers: HashMap<Name, usize>,
    /// A guess at the entry of each name, by its [`shortcut`]. It spares nearly every glyph the hashing.
    shortcuts: Vec<u32>,
    brush: Brush,
    /// What the brush holds.
    traced: Option<(Stamp, Option<[IVec2; 2]>)>,
    picture: u64,
    /// The cost of all the entries, and of those that this picture has used.
    kept: usize,
    used: usize,
}

impl Atlas {
    pub(super) fn new(device: &Rc<Device>) -> Self {
        let (run, entries, numbers, shortcuts) = Default::default();
        let (pages, brush) = (Pages::new(device), Brush::new());
        Self { pages, run, entries, numbers, shortcuts, brush, traced: None, picture: 1, kept: 0, used: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.pages.clear();
        self.entries.clear();
        self.numbers.clear();
        (self.traced, self.kept, self.used) = (None, 0, 0);
    }

    /// Starts afresh if the unused outweigh both the used and a page. The next picture paints what it needs, which
    /// is less than was painted to get here.
    pub(super) fn end_picture(&mut self) {
        if self.kept - self.used > self.used.max((SIDE * SIDE) as usize) {
            self.clear();
        }
        (self.picture, self.used) = (self.picture + 1, 0);
    }

    /// The number of a glyph's entry and its bounds, unless it is blank. One that is not known yet is measured only
    /// if it `may_show`.
    #[inline]
    pub(super) fn glyph(
        &mut self,
        stamp: Stamp,
        font: &OpenFont,
        may_show: impl FnOnce() -> bool,
    ) -> Option<(usize, [IVec2; 2])> {
        let number = self.find((stamp, None)).or_else(|| {
            let bounds = may_show().then(|| self.trace(stamp, font))?;
            Some(self.insert((stamp, None), bounds))
        })?;
        Some((number, self.entries[number].bounds?))
    }

    /// The number of the entry for a part of a glyph.
    pub(super) fn tile(&mut self, stamp: Stamp, bounds: [IVec2; 2]) -> usize {
        let name = (stamp, Some(bounds[0]));
        self.find(name).unwrap_or_else(|| self.insert(name, Some(bounds)))
    }

    /// Where the pixels of an entry are, from the bottom row up. It must be no larger than a tile.
    #[inline]
    pub(super) fn spot(&mut self, number: usize, font: &OpenFont) -> Option<Spot> {
        self.entries[number].spot.or_else(|| self.paint(number, font))
    }

    #[inline]
    fn find(&mut self, name: Name) -> Option<usize> {
        let guess = *self.shortcuts.get(shortcut(&name))? as usize;
        let is_right = self.entries.get(guess).is_some_and(|entry| entry.name == name);
        let number = if is_right { guess } else { *self.numbers.get(&name)? };
        self.shortcuts[shortcut(&name)] = number as u32;
        let entry = &mut self.entries[number];
        if std::mem::replace(&mut entry.picture, self.picture) != self.picture {
            self.used += entry.cost;
        }
        Some(number)
    }

    #[cold]
    fn insert(&mut self, name: Name, bounds: Option<[IVec2; 2]>) -> usize {
        let number = self.entries.len();
        self.entries.push(Entry { name, bounds, spot: None, cost: 0, picture: self.picture });
        self.numbers.insert(name, number);
        self.shortcuts.resize(SHORTCUTS, 0);
        self.charge(number, ENTRY_COST);
        number
    }

    fn charge(&mut self, number: usize, cost: usize) {
        self.entries[number].cost += cost;
        self.kept += cost;
        self.used += cost;
    }

    #[cold]
    fn paint(&mut self, number: usize, font: &OpenFont) -> Option<Spot> {
        let (stamp, [min, max]) = (self.entries[number].name.0, self.entries[number].bounds?);
        self.trace(stamp, font);
        let pixels = match stamp.run {
            0 => self.brush.paint(min, max - min),
            _ => self.brush.paint_under(min, max - min, self.run.cover),
        };
        if pixels.iter().all(|&covered| covered == 0) {
            self.entries[number].bounds = None;
            return None;
        }
        let (spot, cost) = (self.pages.add((max - min).as_uvec2(), pixels), pixels.len());
        self.entries[number].spot = Some(spot);
        self.charge(number, cost);
        Some(spot)
    }

    /// Gives the brush a glyph, and returns its bounds.
    #[cold]
    fn trace(&mut self, stamp: Stamp, font: &OpenFont) -> Option<[IVec2; 2]> {
        if let Some((_, bounds)) = self.traced.filter(|&(traced, _)| traced == stamp) {
            return bounds;
        }
        let (em, alone) = (stamp.em(), [(stamp.glyph, Vec2::ZERO)]);
        let glyphs = if stamp.run == 0 { &alone[..] } else { &self.run.glyphs[..] };
        let fitted = font.fitted(em.y);
        let place = |point: Vec2| match stamp.phase {
            Some(phase) => Vec2::new(point.x * em.x + f32::from(phase) / f32::from(PHASES), fitted(point.y)),
            None => point * em,
        };
        let rim = em / em.y * (stamp.rim as f32 / 8.0);
        // A glyph that is read smoothly needs blank pixels to fade into.
        let margin = i32::from(stamp.phase.is_none());
        let place = &place;
        let curves = glyphs.iter().flat_map(|&(glyph, at)| {
            font.font.outline(glyph).map(move |curve| curve.map(|point| place(point) + at))
        });
        let bounds = self.brush.trace(curves, rim);
        let bounds = bounds.map(|[min, max]| [min - margin, max + margin]);
        self.traced = Some((stamp, bounds));
        bounds
    }
}

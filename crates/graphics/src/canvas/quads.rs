//! The quads of one frame.

use std::ops::Range;
use std::rc::Rc;

use caique_core::Region;
use caique_core::glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use foldhash::HashMap;

use super::order::{SortKey, Sorter};
use crate::gl::{Details, Quad};
use crate::resources::Sheet;

/// What a quad is, in the lowest bits of its flags. The shaders have the same numbers.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Image,
    Box,
    Segment,
    Triangle,
}

pub(super) const KIND_BITS: u32 = 3;
/// An image whose pixels are squares.
pub(super) const CRISP: u32 = 4;
/// An image that may use its sheet's mipmaps.
pub(super) const MIPMAPS: u32 = 8;
/// No quad, but the place in the order of the crowd whose number is its first datum.
pub(super) const CROWD: u32 = 16;
/// The bits from here up are an image's sheet, until the painter puts its texture unit there.
pub(super) const SHEET_SHIFT: u32 = 8;

/// Whether an image on these points is crisp and not shrunk, and so needs no filter.
pub(super) fn is_squares(points: [Vec4; 3], pixels: UVec2, flags: u32) -> bool {
    let sides = Vec2::new(points[1].xy().length(), points[2].xy().length());
    flags & CRISP != 0 && sides.cmpge(pixels.as_vec2() * 0.995).all()
}

/// The quads of the world, or those of the screen.
pub(super) struct Section {
    pub quads: Range<usize>,
    /// The sheet that they all show, if they do.
    pub only_sheet: Option<usize>,
}

pub(super) struct Quads {
    pub list: Vec<Quad>,
    pub details: Vec<Details>,
    pub sheets: Vec<Rc<Sheet>>,
    pub sections: Vec<Section>,
    most_details: usize,
    /// The places in `sheets`, by address.
    numbers: HashMap<usize, u32>,
    /// Where the open section starts.
    start: usize,
    /// The open section's runs of quads that have one key: the key, and where the run ends.
    runs: Vec<SortKey>,
    ends: Vec<u32>,
    is_sorted: bool,
    /// The flags that any of its quads has, and those that all have.
    flags: [u32; 2],
    sorter: Sorter,
    spare: Vec<Quad>,
}

impl Quads {
    pub(super) fn new(most_details: usize) -> Self {
        let (list, details, sheets, sections, numbers, runs, ends, sorter, spare) = Default::default();
        let (start, is_sorted, flags) = (0, true, [0, !0]);
        Self {
            list,
            details,
            sheets,
            sections,
            most_details,
            numbers,
            start,
            runs,
            ends,
            is_sorted,
            flags,
            sorter,
            spare,
        }
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.details.clear();
        self.sheets.clear();
        self.sections.clear();
        self.numbers.clear();
        self.open_section();
    }

    fn open_section(&mut self) {
        self.runs.clear();
        self.ends.clear();
        (self.start, self.is_sorted, self.flags) = (self.list.len(), true, [0, !0]);
    }

    /// The flags that make an image show `sheet` in this frame. It hashes, so callers keep the answer.
    pub(super) fn sheet(&mut self, sheet: &Rc<Sheet>) -> u32 {
        let number = self.numbers.entry(Rc::as_ptr(sheet).addr()).or_insert_with(|| {
            self.sheets.push(sheet.clone());
            self.sheets.len() as u32 - 1
        });
        *number << SHEET_SHIFT
    }

    /// Adds a region of a sheet, on the parallelogram with this bottom left corner and these sides.
    #[inline]
    pub(super) fn image(&mut self, points: [Vec4; 3], region: Region, color: [u8; 4], flags: u32) {
        let data = [region.min(), region.size()].map(|pair| pair.x | pair.y << 16);
        self.push(Quad { points, data, color: u32::from_le_bytes(color), flags: flags | Kind::Image as u32 });
    }

    /// Adds a part of a shape. `extra` is a second colour, or whatever else its kind needs.
    pub(super) fn shape(
        &mut self,
        kind: Kind,
        points: [Vec4; 3],
        color: u32,
        extra: u32,
        details: Option<Details>,
    ) {
        let data = [self.details.len() as u32, extra];
        if details.is_none() || self.details.len() < self.most_details {
            self.details.extend(details);
            self.push(Quad { points, data, color, flags: kind as u32 });
        }
    }

    pub(super) fn crowd(&mut self, number: usize) {
        let (points, data) = ([Vec4::ZERO; 3], [number as u32, 0]);
        self.push(Quad { points, data, color: 0, flags: CROWD | Kind::Triangle as u32 });
    }

    #[inline]
    fn push(&mut self, quad: Quad) {
        self.flags = [self.flags[0] | quad.flags, self.flags[1] & quad.flags];
        self.list.push(quad);
    }

    /// Says where the quads since the last call belong.
    #[inline]
    pub(super) fn end_item(&mut self, key: SortKey) {
        let end = self.list.len() as u32;
        match (self.runs.last(), self.ends.last_mut()) {
            (Some(&last), Some(last_end)) if last == key => *last_end = end,
            (last, _) => {
                self.is_sorted = self.is_sorted && last.is_none_or(|&last| last < key);
                self.runs.push(key);
                self.ends.push(end);
            }
        }
    }

    /// Sorts the quads since the last call. Later ones lie over them all.
    pub(super) fn end_section(&mut self) {
        if !self.is_sorted {
            self.spare.clear();
            for run in self.sorter.sort(&self.runs) {
                let start = run.checked_sub(1).map_or(self.start, |before| self.ends[before] as usize);
                match &self.list[start..self.ends[run] as usize] {
                    // A call to copy so little would cost more than the copy.
                    &[only] => self.spare.push(only),
                    several => self.spare.extend_from_slice(several),
                }
            }
            match self.start {
                0 => std::mem::swap(&mut self.list, &mut self.spare),
                start => self.list[start..].copy_from_slice(&self.spare),
            }
        }
        let [any, all] = self.flags;
        let is_uniform = any & KIND_BITS == Kind::Image as u32 && (any ^ all) >> SHEET_SHIFT == 0;
        let only_sheet = is_uniform.then_some((any >> SHEET_SHIFT) as usize);
        if self.list.len() > self.start {
            self.sections.push(Section { quads: self.start..self.list.len(), only_sheet });
        }
        self.open_section();
    }
}

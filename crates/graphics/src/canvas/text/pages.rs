//! The textures that glyphs are packed into.

use std::rc::Rc;

use caique_core::Region;
use caique_core::glam::UVec2;

use crate::canvas::quads::Quads;
use crate::gl::{Device, Texture};
use crate::resources::Sheet;

/// The width and height of a page, which has one byte a pixel.
pub(super) const SIDE: u32 = 1024;

/// Where some pixels are kept.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    page: u32,
    pub region: Region,
}

/// A row of a page that is being filled from the left.
struct Shelf {
    page: u32,
    next: UVec2,
    height: u32,
}

/// There is always room, since a page is added when the last is full.
pub(super) struct Pages {
    device: Rc<Device>,
    /// Each with the flags that show it in this frame, once it has been used.
    sheets: Vec<(Rc<Sheet>, Option<u32>)>,
    /// One for each height.
    shelves: Vec<Shelf>,
    /// How much of the last page's height is taken.
    taken: u32,
}

impl Pages {
    pub(super) fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), sheets: Vec::new(), shelves: Vec::new(), taken: SIDE }
    }

    pub(super) fn clear(&mut self) {
        let device = self.device.clone();
        device.timed(|| *self = Self::new(&device));
    }

    pub(super) fn begin_frame(&mut self) {
        self.sheets.iter_mut().for_each(|(_, flags)| *flags = None);
    }

    /// The flags of a quad that shows `spot`.
    #[inline]
    pub(super) fn flags(&mut self, spot: Spot, quads: &mut Quads) -> u32 {
        let (sheet, flags) = &mut self.sheets[spot.page as usize];
        *flags.get_or_insert_with(|| quads.sheet(sheet))
    }

    /// Uploads rows of `size.x` pixels. They need no margin, since a quad reads nothing beyond its region.
    pub(super) fn add(&mut self, size: UVec2, pixels: &[u8]) -> Spot {
        let height = size.y.next_multiple_of((size.y.next_power_of_two() / 4).max(4));
        let open = self
            .shelves
            .iter()
            .position(|shelf| shelf.height == height)
            .map(|at| self.shelves.swap_remove(at));
        let mut shelf =
            open.filter(|shelf| shelf.next.x + size.x <= SIDE).unwrap_or_else(|| self.shelf(height));
        let (page, corner) = (shelf.page, shelf.next);
        shelf.next.x += size.x;
        self.shelves.push(shelf);
        self.device.timed(|| self.sheets[page as usize].0.texture.write_coverage(corner, size.x, pixels));
        Spot { page, region: Region::new(corner.x, corner.y, size.x, size.y) }
    }

    fn shelf(&mut self, height: u32) -> Shelf {
        if self.taken + height > SIDE {
            let texture = self.device.timed(|| Texture::coverage(&self.device, SIDE));
            self.sheets.push((Rc::new(Sheet::new(texture, UVec2::splat(SIDE))), None));
            self.taken = 0;
        }
        self.taken += height;
        Shelf { page: self.sheets.len() as u32 - 1, next: UVec2::new(0, self.taken - height), height }
    }
}

//! Images that are painted by code.

use super::Image;
use crate::Result;

/// Painting. A pixel is red, green, blue and alpha, and is counted from the top left.
impl Image {
    /// An image of one colour. It is an error if a side is 0 or too long.
    pub fn filled(width: u32, height: u32, pixel: [u8; 4]) -> Result<Self> {
        Self::check_size(width, height)?;
        Self::from_rgba(width, height, pixel.repeat(width as usize * height as usize))
    }

    /// An image of what `pixel` gives for each `x` and `y`, row by row. It is an error if a side is 0 or too long.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Result<Self> {
        let mut image = Self::filled(width, height, [0; 4])?;
        for (y, row) in (0..).zip(image.rgba_mut().as_chunks_mut().0.chunks_mut(width as usize)) {
            (0..).zip(row).for_each(|(x, place)| *place = pixel(x, y));
        }
        Ok(image)
    }

    /// Changes one pixel. A place outside the image is passed over, so that a brush may cross the edge.
    pub fn set_pixel(&mut self, x: u32, y: u32, pixel: [u8; 4]) {
        if x < self.width() && y < self.height() {
            let index = y as usize * self.width() as usize + x as usize;
            self.rgba_mut().as_chunks_mut().0[index] = pixel;
        }
    }
}

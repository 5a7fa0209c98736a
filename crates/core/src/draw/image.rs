//! Images.

use std::fmt;

use glam::UVec2;

use crate::{Asset, Color, Error, Result, limits};

/// Pixels in sRGB with straight alpha, 8 bits a part, from the top row down.
///
/// One that is made [from light](Self::from_light) also keeps what is brighter than white, for a sky.
///
/// ```
/// use caique_core::{Assets, Filter, Image, Texture};
///
/// let chequer = Image::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] })?;
/// assert_eq!(chequer.pixel(1, 0), Some([0, 0, 0, 255]));
///
/// let assets = Assets::default();
/// let texture = Texture::new(assets.add(chequer)).with_filter(Filter::Nearest);
/// assert_eq!(assets.load(&texture.image)?.width(), 8);
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    light: Option<Vec<u32>>,
}

impl Image {
    /// An image of four bytes a pixel. It is an error if the bytes do not fill it, or a side is 0 or too long.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        Self::check_size(width, height)?;
        if rgba.len() != width as usize * height as usize * 4 {
            return Err(Error::new(format!("{} bytes are not a {width}x{height} RGBA image", rgba.len())));
        }
        Ok(Self { width, height, rgba, light: None })
    }

    /// An opaque image of these amounts of red, green and blue light, which may go up to 65,408. It is an error if
    /// they do not fill it, or a side is 0 or too long.
    pub fn from_light(width: u32, height: u32, light: &[[f32; 3]]) -> Result<Self> {
        Self::check_size(width, height)?;
        if light.len() != width as usize * height as usize {
            return Err(Error::new(format!("{} pixels are not a {width}x{height} image", light.len())));
        }
        let shown = |&pixel| Color::from_linear(pixel).to_array().map(|part| (part * 255.0).round() as u8);
        let rgba = light.iter().flat_map(shown).collect();
        Ok(Self { width, height, rgba, light: Some(light.iter().copied().map(pack).collect()) })
    }

    /// The light of each pixel, if the image keeps it in this format of GPUs, as one made
    /// [from light](Self::from_light) does.
    ///
    /// From the lowest bit, red, green and blue have 9 bits each; the top 5 are `e`, and each part counts 2^(e - 24).
    pub fn rgb9e5(&self) -> Option<&[u32]> {
        self.light.as_deref()
    }

    /// Refuses a size that no image may have, so that a decoder can stop before it takes the memory.
    pub fn check_size(width: u32, height: u32) -> Result {
        const LIMIT: u32 = limits::IMAGE_SIDE;
        match (width, height) {
            (1..=LIMIT, 1..=LIMIT) => Ok(()),
            _ => Err(Error::new(format!(
                "{width}x{height} pixels is outside the limit of 1 to {LIMIT} a side"
            ))),
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The width and height.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.width, self.height)
    }

    /// All pixels, four bytes each. Every image has these, whatever else it keeps.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// All pixels, to change. The image then no longer has light above white.
    pub fn rgba_mut(&mut self) -> &mut [u8] {
        self.light = None;
        &mut self.rgba
    }

    /// The pixel `x` from the left and `y` from the top, if the image is that large.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let index = y as usize * self.width as usize + x as usize;
        self.rgba.as_chunks().0.get(index).copied().filter(|_| x < self.width)
    }
}

/// See [`Image::rgb9e5`]. What is negative or not a number is black.
fn pack(light: [f32; 3]) -> u32 {
    let light = light.map(|part| if part > 0.0 { part.min(65_408.0) } else { 0.0 });
    // The nudge leaves room for the brightest part to round up.
    let brightest = light[0].max(light[1]).max(light[2]) * (1.0 + 1.0 / 1023.0);
    let exponent = (brightest.to_bits() >> 23).saturating_sub(127 - 16);
    let per_step = f32::from_bits((127 + 24 - exponent) << 23);
    let [red, green, blue] = light.map(|part| ((part * per_step).round() as u32).min(511));
    red | green << 9 | blue << 18 | exponent << 27
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

impl Asset for Image {
    const NAME: &'static str = "image";
    const SUFFIX: &'static str = ".img.json";
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    fn unpacked(light: [f32; 3]) -> [f32; 3] {
        let packed = Image::from_light(1, 1, &[light]).unwrap().rgb9e5().unwrap()[0];
        [0, 9, 18].map(|shift| (packed >> shift & 511) as f32 * ((packed >> 27) as f32 - 24.0).exp2())
    }

    #[test]
    fn light_is_kept_to_nine_bits_of_its_brightest_part() {
        let mut random = Random::new(1);
        for _ in 0..10_000 {
            let light = [(); 3].map(|()| random.range(-14.0..15.9f32).exp2());
            let step = light.into_iter().fold(0.0, f32::max) / 511.0;
            assert!(light.iter().zip(unpacked(light)).all(|(a, b)| (a - b).abs() <= step), "{light:?}");
        }
        assert_eq!(unpacked([f32::INFINITY, f32::NAN, -1.0]), [65_408.0, 0.0, 0.0]);
        assert!(Image::from_light(2, 1, &[[0.0; 3]]).is_err());
    }
}

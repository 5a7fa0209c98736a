//! Images, and the textures that sample them.

use std::fmt;

use glam::Affine2;
use serde::{Deserialize, Serialize};

use super::builders;
use crate::{Asset, Error, Handle, Result, limits};

/// Pixels in sRGB with straight alpha, 8 bits a part, from the top row down.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Image {
    /// An image of four bytes a pixel. It is an error if the bytes do not fill it, or a side is 0 or too long.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        Self::check_size(width, height)?;
        if rgba.len() != width as usize * height as usize * 4 {
            return Err(Error::new(format!("{} bytes are not a {width}x{height} RGBA image", rgba.len())));
        }
        Ok(Self { width, height, rgba })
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

    /// All pixels, four bytes each.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// All pixels, to change.
    pub fn rgba_mut(&mut self) -> &mut [u8] {
        &mut self.rgba
    }

    /// The pixel `x` from the left and `y` from the top, if the image is that large.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let index = y as usize * self.width as usize + x as usize;
        self.rgba.as_chunks().0.get(index).copied().filter(|_| x < self.width)
    }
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

/// How a texture is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Filter {
    /// Smoothly.
    #[default]
    Linear,
    /// As squares, for pixel art.
    Nearest,
}

/// How a texture is read beyond its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Wrap {
    /// It tiles.
    #[default]
    Repeat,
    /// The edge goes on.
    Clamp,
    /// It tiles, every other copy mirrored.
    Mirror,
}

/// An image and the way to sample it. Texture coordinate (0, 0) is the image's top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// The pixels.
    pub image: Handle<Image>,
    /// How it is read between pixels.
    pub filter: Filter,
    /// How it is read beyond its edges.
    pub wrap: Wrap,
    /// The same above and below, if that differs.
    pub vertical_wrap: Option<Wrap>,
    /// From a mesh's texture coordinates to the image's. Custom shaders do not apply it.
    pub transform: Affine2,
    /// Whether smaller copies are used at a distance, which stops shimmer.
    pub mipmaps: bool,
}

impl Texture {
    /// A smooth, tiling, mipmapped texture.
    pub fn new(image: Handle<Image>) -> Self {
        Self {
            image,
            filter: Filter::Linear,
            wrap: Wrap::Repeat,
            vertical_wrap: None,
            transform: Affine2::IDENTITY,
            mipmaps: true,
        }
    }

    builders! {
        with_filter(filter: Filter);
        with_wrap(wrap: Wrap);
        with_vertical_wrap(vertical_wrap: Wrap);
        with_transform(transform: Affine2);
        with_mipmaps(mipmaps: bool);
    }
}

impl Asset for Texture {
    const NAME: &'static str = "texture";
    const SUFFIX: &'static str = ".tex.json";
}

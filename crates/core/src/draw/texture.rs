//! Textures: images, and the ways to sample them.

use glam::Affine2;
use serde::{Deserialize, Serialize};

use super::builders;
use crate::{Asset, Handle, Image};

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
///
/// [`Image`] has an example.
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

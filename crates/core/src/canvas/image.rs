//! How a pen shows an image.

use crate::draw::builders;
use crate::{Color, Region};

/// How an image is mirrored within its rectangle. The diagonal comes first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left to right.
    pub x: bool,
    /// Top to bottom.
    pub y: bool,
    /// Over the line from the top left to the bottom right.
    pub diagonal: bool,
}

impl Flip {
    /// The image as it is.
    pub const NONE: Self = Self { x: false, y: false, diagonal: false };
}

/// What [`Canvas::image`](crate::Canvas::image) shows of a texture, and how. The default is all of it, as it is.
///
/// ```
/// use caique_core::glam::{UVec2, Vec2};
/// use caique_core::{Assets, CanvasContent, Frame, Image, ImageStyle, Rect, Region};
///
/// let (icons, mut frame) = (Assets::default().add_texture(Image::filled(32, 16, [255; 4])?), Frame::default());
/// let second = Region::new(16, 0, 16, 16);
/// frame.world().image(icons.key(), Rect::new(Vec2::ZERO, Vec2::ONE), &ImageStyle::default().with_region(second));
///
/// let drawn = frame.world_list().items().next().map(|item| item.content());
/// assert!(matches!(drawn, Some(CanvasContent::Image(image)) if image.region(UVec2::new(32, 16)) == second));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImageStyle {
    /// The part that shows. `None` is all of it.
    pub region: Option<Region>,
    /// How it is mirrored.
    pub flip: Flip,
    /// Multiplies the image's colours.
    pub color: Color,
}

impl ImageStyle {
    builders! {
        with_region(region: Region);
        with_flip(flip: Flip);
        with_color(color: Color);
    }
}

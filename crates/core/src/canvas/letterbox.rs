//! Which part of a window is drawn in.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Anchor, Camera};

/// How a camera's `resolution` is fitted to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scaling {
    /// By a whole number of real pixels, which keeps pixel art crisp. In a window that is too small, as `free`.
    #[default]
    Whole,
    /// As large as fits.
    Free,
}

/// The area of a window that a camera draws in, and the units of the screen there.
///
/// Without a [`resolution`](Camera::resolution) that is the whole window, in logical pixels. With one it is the part
/// between the bars, in virtual pixels.
///
/// ```
/// use caique_core::glam::{UVec2, Vec2};
/// use caique_core::{Anchor, Camera, Letterbox};
///
/// let camera = Camera::default().with_resolution(UVec2::new(320, 180));
/// let letterbox = Letterbox::new(UVec2::new(1280, 800), 1.0, Some(&camera));
/// assert_eq!((letterbox.offset(), letterbox.scale()), (UVec2::new(0, 40), 4.0));
/// assert_eq!(letterbox.window_to_screen(Vec2::new(40.0, 80.0), Anchor::TopLeft), Vec2::new(10.0, -10.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox {
    offset: UVec2,
    pixels: UVec2,
    size: Vec2,
    window_scale: f32,
    is_whole: bool,
}

impl Letterbox {
    /// For a window of `window` real pixels, with `scale` of them to a logical pixel.
    pub fn new(window: UVec2, scale: f32, camera: Option<&Camera>) -> Self {
        let window_scale = if scale.is_normal() { scale.abs() } else { 1.0 };
        let size = window.as_vec2() / window_scale;
        let all = Self { offset: UVec2::ZERO, pixels: window, size, window_scale, is_whole: false };
        let Some((resolution, scaling)) =
            camera.and_then(|camera| Some((camera.resolution?, camera.scaling)))
        else {
            return all;
        };
        let resolution = resolution.max(UVec2::ONE);
        let (size, times) = (resolution.as_vec2(), (window / resolution).min_element());
        let is_whole = scaling == Scaling::Whole && times > 0;
        let pixels = if is_whole {
            resolution * times
        } else {
            (size * (window.as_vec2() / size).min_element()).round().as_uvec2().max(UVec2::ONE).min(window)
        };
        Self { offset: (window - pixels) / 2, pixels, size, window_scale, is_whole }
    }

    /// The area's top left corner, in real pixels from the window's.
    pub fn offset(&self) -> UVec2 {
        self.offset
    }

    /// The area's size in real pixels.
    pub fn pixels(&self) -> UVec2 {
        self.pixels
    }

    /// The area's size in screen units.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Real pixels to a screen unit.
    pub fn scale(&self) -> f32 {
        let scale = self.pixels.max_element() as f32 / self.size.max_element();
        if scale.is_normal() { scale } else { self.window_scale }
    }

    /// Whether a resolution is being scaled by a whole number, so that sprites keep to its pixels.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Where `anchor` is, in screen units from the area's bottom left. A middle is rounded down to a whole pixel.
    pub fn anchor(&self, anchor: Anchor) -> Vec2 {
        let steps = if self.is_whole { self.size } else { self.pixels.as_vec2().max(Vec2::ONE) };
        (steps * anchor.fraction()).floor() * (self.size / steps)
    }

    /// From the window's logical pixels, which run down from its top left as the mouse's do, to the units of the
    /// [screen's canvas](crate::Frame::screen) at `anchor`.
    pub fn window_to_screen(&self, point: Vec2, anchor: Anchor) -> Vec2 {
        let seen = self.window_to_view(point);
        Vec2::new(seen.x, self.size.y - seen.y) - self.anchor(anchor)
    }

    /// The reverse of [`window_to_screen`](Self::window_to_screen).
    pub fn screen_to_window(&self, point: Vec2, anchor: Anchor) -> Vec2 {
        let from_corner = point + self.anchor(anchor);
        self.view_to_window(Vec2::new(from_corner.x, self.size.y - from_corner.y))
    }

    /// To screen units from the area's top left, which is what a [`Camera`] takes.
    pub(crate) fn window_to_view(&self, point: Vec2) -> Vec2 {
        (point * self.window_scale - self.offset.as_vec2()) * (self.size / self.pixels.as_vec2())
    }

    pub(crate) fn view_to_window(&self, point: Vec2) -> Vec2 {
        (point * (self.pixels.as_vec2() / self.size) + self.offset.as_vec2()) / self.window_scale
    }
}

//! Rectangles of a plane, and of an image.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::value::interpret;
use crate::{Error, Result, Value, limits};

/// An axis-aligned rectangle. On a canvas +Y is up, so `min` is the bottom left. [`Canvas`](crate::Canvas) has an
/// example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The corner with the least coordinates.
    pub min: Vec2,
    /// The corner with the greatest coordinates.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle of `size` that starts at `min`.
    #[inline]
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// The rectangle of `size` around `center`.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vec2 {
        self.min * 0.5 + self.max * 0.5
    }

    /// Whether `point` is inside, or on an edge.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}

/// A part of an image, in pixels from its top left. A file gives it as `[x, y, width, height]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region([u16; 4]);

impl Region {
    /// A region. A number above 65,535, which is far outside any image, counts as that.
    #[inline]
    pub fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self([x, y, width, height].map(|number| number.min(u16::MAX.into()) as u16))
    }

    /// One cell of a grid over an image, counting row by row.
    #[inline]
    pub(super) fn cell(number: u32, cell: UVec2, image: UVec2) -> Self {
        let columns = (image.x / cell.x).max(1);
        Self::new(number % columns * cell.x, number / columns * cell.y, cell.x, cell.y)
    }

    /// The top left corner.
    #[inline]
    pub fn min(self) -> UVec2 {
        UVec2::new(self.0[0].into(), self.0[1].into())
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> UVec2 {
        UVec2::new(self.0[2].into(), self.0[3].into())
    }

    /// An error unless it lies within an image of this size.
    pub fn check(self, image: UVec2) -> Result {
        if (self.min() + self.size()).cmple(image).all() {
            return Ok(());
        }
        let message =
            format!("the region {:?} is not within the image's {}x{} pixels", self.0, image.x, image.y);
        Err(Error::new(message)
            .with_help("a region is [x, y, width, height] from the top left, and cells count from 0"))
    }

    pub(super) fn read(value: &Value) -> Result<Self> {
        if value.items().count() != 4 {
            return Err(value.expected_list("a region: [x, y, width, height]"));
        }
        let mut parts = [0; 4];
        for ((part, item), least) in parts.iter_mut().zip(value.items()).zip([0, 0, 1, 1]) {
            *part = read_pixels(&item, least)? as u16;
        }
        Ok(Self(parts))
    }
}

impl Serialize for Region {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Region {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, Self::read)
    }
}

fn read_pixels(value: &Value, least: u32) -> Result<u32> {
    const MOST: u32 = limits::IMAGE_SIDE;
    let pixels = u32::deserialize(value).ok().filter(|pixels| (least..=MOST).contains(pixels));
    pixels.ok_or_else(|| value.expected(format_args!("a whole number of pixels from {least} to {MOST}")))
}

/// Reads an optional `[width, height]` in pixels.
pub(crate) fn pixel_size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<UVec2>, D::Error> {
    crate::value::checks::optional(deserializer, |value| {
        let mut items = value.items();
        // A script language may have no vector of two parts.
        match (items.next(), items.next(), items.next().filter(|_| value.as_vector().is_none())) {
            (Some(x), Some(y), None) => Ok(Some(UVec2::new(read_pixels(&x, 1)?, read_pixels(&y, 1)?))),
            _ => Err(value.expected_list("[width, height]")),
        }
    })
}

//! Sums on rectangles.

use glam::{Affine2, Vec2};

use crate::Rect;

#[inline]
pub(super) fn between(a: Vec2, b: Vec2) -> Rect {
    Rect { min: a.min(b), max: a.max(b) }
}

#[inline]
pub(super) fn joined(a: Rect, b: Rect) -> Rect {
    Rect { min: a.min.min(b.min), max: a.max.max(b.max) }
}

#[inline]
pub(super) fn overlap(a: Rect, b: Rect) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}

#[inline]
pub(super) fn shifted(rect: Rect, by: Vec2) -> Rect {
    Rect { min: rect.min + by, max: rect.max + by }
}

/// The rectangle around where `place` puts the corners of `rect`.
#[inline]
pub(super) fn around(Rect { min, max }: Rect, place: impl Fn(Vec2) -> Vec2) -> Rect {
    joined(between(place(min), place(max)), between(place(min.with_x(max.x)), place(max.with_x(min.x))))
}

pub(super) fn moved(rect: Rect, placement: Affine2) -> Rect {
    around(rect, |corner| placement.transform_point2(corner))
}

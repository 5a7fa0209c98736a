//! The geometry of colliders.
//!
//! Every shape is a box with rounded edges: a plain box has no rounding, a sphere has no box, and the 2D shapes
//! have no end along Z. One shape meets another exactly where a point meets their sum, which is again such a
//! box. So a single distance function and a single ray test serve every pair.

use caique_core::Entity;
use caique_core::glam::{Affine3A, Vec3A};

use super::tree::Aabb;
use super::{Collider, ColliderShape};

/// Half the depth of a 2D shape. It is finite, so that multiplying it by zero gives no NaN.
const ENDLESS: f32 = 1e30;

/// A box with rounded edges, centred on the origin.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rounded {
    pub half: Vec3A,
    pub radius: f32,
}

/// A collider, placed in the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Body {
    pub center: Vec3A,
    pub half: Vec3A,
    pub entity: Entity,
    pub radius: f32,
    /// Its layer and mask, as a number in the index.
    pub class: u16,
    pub solid: bool,
}

impl Body {
    #[inline]
    pub(super) fn new(entity: Entity, collider: &Collider, placement: &Affine3A, class: u16) -> Self {
        let squares = placement.matrix3.transpose();
        let squares = squares.x_axis * squares.x_axis
            + squares.y_axis * squares.y_axis
            + squares.z_axis * squares.z_axis;
        let scale = squares.sqrt();
        let half = Vec3A::from(collider.size).abs() * scale * 0.5;
        let (half, radius) = match collider.shape {
            ColliderShape::Box => (half, 0.0),
            ColliderShape::Rect => (half.with_z(ENDLESS), 0.0),
            ColliderShape::Sphere => (Vec3A::ZERO, collider.radius.abs() * scale.max_element()),
            ColliderShape::Circle => (Vec3A::Z * ENDLESS, collider.radius.abs() * scale.x.max(scale.y)),
        };
        Self {
            center: placement.transform_point3a(collider.offset.into()),
            half,
            entity,
            radius,
            class,
            solid: collider.solid,
        }
    }

    /// False if a NaN or an infinity has reached it. Such a body touches nothing.
    #[inline]
    pub(super) fn is_finite(&self) -> bool {
        (self.center.abs() + self.half + self.radius).is_finite()
    }

    #[inline]
    pub(super) fn shape(&self) -> Rounded {
        Rounded { half: self.half, radius: self.radius }
    }

    /// The shape that this body's centre must stay out of, measured from the other's centre.
    #[inline]
    pub(super) fn plus(&self, other: &Self) -> Rounded {
        Rounded { half: self.half + other.half, radius: self.radius + other.radius }
    }

    /// The gap that a solid keeps from others, so that rounding never puts it inside one. It grows with the
    /// size of the numbers, as rounding does.
    #[inline]
    pub(super) fn skin(&self) -> f32 {
        let half = Vec3A::select(self.half.cmplt(Vec3A::splat(ENDLESS)), self.half, Vec3A::ZERO);
        5e-4 + ((self.center.abs() + half).max_element() + self.radius) * 5e-7
    }

    /// Half the size of a box around everything that it could count as touching.
    #[inline]
    pub(super) fn reach(&self) -> Vec3A {
        self.half + if self.solid { self.radius + 2.0 * self.skin() } else { self.radius }
    }

    /// The box of its [`reach`](Self::reach).
    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        Aabb::around(self.center, self.reach())
    }

    /// Whether they overlap, or are solids with no more than their skins between them.
    #[inline]
    pub(super) fn is_near(&self, other: &Self) -> bool {
        let tolerance = if self.solid && other.solid { 2.0 * (self.skin() + other.skin()) } else { 0.0 };
        self.plus(other).is_within(self.center - other.center, tolerance)
    }

    /// The normal from `other` toward this body, if they touch.
    #[inline]
    pub(super) fn touches(&self, other: &Self) -> Option<Vec3A> {
        let (sum, offset) = (self.plus(other), self.center - other.center);
        // Boxes touch only face to face. Edge to edge, the next tile of a wall would pass for a foothold.
        let is_edge_on = || sum.radius == 0.0 && offset.abs().cmpgt(sum.half).bitmask().count_ones() > 1;
        (self.is_near(other) && !is_edge_on()).then(|| sum.normal(offset))
    }
}

impl Rounded {
    #[inline]
    fn is_within(&self, point: Vec3A, distance: f32) -> bool {
        (point.abs() - self.half).max(Vec3A::ZERO).length_squared() <= (self.radius + distance).powi(2)
    }

    /// How far a point is from the surface. It is negative inside.
    #[inline]
    pub(super) fn distance(&self, point: Vec3A) -> f32 {
        let beyond = point.abs() - self.half;
        beyond.max(Vec3A::ZERO).length() + beyond.max_element().min(0.0) - self.radius
    }

    /// The shortest way out, from inside or from outside.
    #[inline]
    pub(super) fn normal(&self, point: Vec3A) -> Vec3A {
        let beyond = point.abs() - self.half;
        let outward = beyond.max(Vec3A::ZERO).try_normalize().unwrap_or_else(|| largest_axis(beyond));
        // Adding zero turns -0 into 0, which reads better in a message or a save.
        outward.copysign(point) + Vec3A::ZERO
    }

    /// When a point outside, moving along `motion`, first meets the surface, as a multiple of `motion` that is
    /// at most `latest`; and the normal there. On a curve, coming within `tolerance` counts.
    pub(super) fn cast(
        &self,
        start: Vec3A,
        motion: Vec3A,
        latest: f32,
        tolerance: f32,
    ) -> Option<(f32, Vec3A)> {
        // First the box around the shape, by slabs. Along an axis with no motion the point is in or out for good.
        let (outer, is_still) = (self.half + self.radius, motion.cmpeq(Vec3A::ZERO));
        if (is_still & start.abs().cmpgt(outer)).any() {
            return None;
        }
        let facing = outer.copysign(motion);
        let enter = Vec3A::select(is_still, Vec3A::NEG_INFINITY, (-facing - start) / motion);
        let leave =
            Vec3A::select(is_still, Vec3A::INFINITY, (facing - start) / motion).min_element().min(latest);
        let mut time = enter.max_element();
        if time > leave || leave < 0.0 {
            return None;
        }
        if self.radius == 0.0 {
            return (time >= 0.0).then(|| (time, largest_axis(enter).copysign(-motion) + Vec3A::ZERO));
        }
        // Then Newton's method. The distance to a convex shape is convex along a line, so no step goes too far.
        time = time.max(0.0);
        for _ in 0..32 {
            let point = start + motion * time;
            let (distance, normal) = (self.distance(point), self.normal(point));
            let closing = -normal.dot(motion);
            if closing <= 0.0 {
                return None;
            }
            let next = time + distance / closing;
            if distance <= tolerance || next == time {
                return Some((time, normal));
            }
            time = Some(next).filter(|&next| next <= leave)?;
        }
        None
    }
}

/// The axis of the largest part. Y wins a tie, so that landing on a corner is landing.
#[inline]
fn largest_axis(parts: Vec3A) -> Vec3A {
    match parts.max_element() {
        largest if parts.y == largest => Vec3A::Y,
        largest if parts.x == largest => Vec3A::X,
        _ => Vec3A::Z,
    }
}

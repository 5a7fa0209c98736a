//! Deciding what the camera can see.

use caique_core::Bounds;
use caique_core::glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};

/// The six planes of a view, laid out so that one SIMD operation tests four of them.
pub(crate) struct Frustum {
    sides: Planes,
    ends: Planes,
}

/// Four planes. A point is inside one if `x·px + y·py + z·pz + w` is not negative.
struct Planes {
    parts: [Vec4; 4],
    sizes: [Vec4; 3],
}

impl Planes {
    fn new(planes: [Vec4; 4]) -> Self {
        let parts = Mat4::from_cols(planes[0], planes[1], planes[2], planes[3]).transpose();
        let parts = [parts.x_axis, parts.y_axis, parts.z_axis, parts.w_axis];
        Self { parts, sizes: [parts[0].abs(), parts[1].abs(), parts[2].abs()] }
    }

    #[inline]
    fn distances(&self, point: Vec3A) -> Vec4 {
        let [x, y, z, w] = self.parts;
        x * point.x + y * point.y + z * point.z + w
    }

    /// How far a box reaches from its middle toward each plane.
    #[inline]
    fn reaches(&self, half: Vec3A) -> Vec4 {
        let [x, y, z] = self.sizes;
        x * half.x + y * half.y + z * half.z
    }

    /// Whether some of the box is inside every plane. A NaN is outside.
    #[inline]
    fn touch(&self, center: Vec3A, half: Vec3A) -> bool {
        (self.distances(center) + self.reaches(half)).cmpge(Vec4::ZERO).all()
    }

    /// Whether all of the box is inside every plane.
    #[inline]
    fn hold(&self, center: Vec3A, half: Vec3A) -> bool {
        self.touch(center, -half)
    }
}

/// A quick test for many things that reach no farther from their origins than one known box.
pub(crate) struct Sieve<'a> {
    frustum: &'a Frustum,
    reaches: [Vec4; 2],
}

impl Sieve<'_> {
    /// Whether the thing at `origin` is in view; `None` if that depends on its shape.
    #[inline]
    pub(crate) fn sees(&self, origin: Vec3A) -> Option<bool> {
        let (sides, [to_sides, to_ends]) = (self.frustum.sides.distances(origin), self.reaches);
        if sides.cmplt(-to_sides).any() {
            return Some(false);
        }
        (sides.cmpge(to_sides) & self.frustum.ends.distances(origin).cmpge(to_ends)).all().then_some(true)
    }
}

/// A box, ready to be tested many times.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub center: Vec3A,
    pub half: Vec3A,
}

impl From<Bounds> for Extent {
    fn from(bounds: Bounds) -> Self {
        Self { center: bounds.center().into(), half: bounds.half_size().into() }
    }
}

impl Extent {
    /// The axis-aligned box around this one when it is placed by `transform`, which holds under any scale or shear.
    #[inline]
    pub(crate) fn placed(&self, transform: &Affine3A) -> Self {
        Self { center: transform.transform_point3a(self.center), half: transform.matrix3.abs() * self.half }
    }

    /// The box around both.
    pub(crate) fn with(self, other: Self) -> Self {
        let min = (self.center - self.half).min(other.center - other.half);
        let max = (self.center + self.half).max(other.center + other.half);
        Self { center: (min + max) * 0.5, half: (max - min) * 0.5 }
    }
}

impl Frustum {
    pub(crate) fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self {
            sides: Planes::new([w + x, w - x, w + y, w - y]),
            ends: Planes::new([w + z, w - z, w + z, w - z]),
        }
    }

    /// Whether a box in the world may be in view.
    #[inline]
    pub(crate) fn sees(&self, extent: &Extent) -> bool {
        self.sees_box(extent.center, extent.half)
    }

    /// Whether all of a box in the world is in view.
    #[inline]
    pub(crate) fn holds(&self, &Extent { center, half }: &Extent) -> bool {
        self.sides.hold(center, half) && self.ends.hold(center, half)
    }

    pub(crate) fn sieve(&self, reach: Vec3A) -> Sieve<'_> {
        Sieve { frustum: self, reaches: [self.sides.reaches(reach), self.ends.reaches(reach)] }
    }

    /// Whether anything within `radius` of `center` may be in view.
    pub(crate) fn sees_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.sees_box(center.into(), Vec3A::splat(radius))
    }

    #[inline]
    fn sees_box(&self, center: Vec3A, half: Vec3A) -> bool {
        self.sides.touch(center, half) && self.ends.touch(center, half)
    }
}

#[cfg(test)]
mod tests {
    use caique_core::glam::{Quat, Vec2};
    use caique_core::{Camera, Conventions, Random};

    use super::*;

    #[test]
    fn never_culls_a_box_with_a_corner_in_view_and_culls_most_others() {
        let clip =
            Camera::default().clip_from_world(Affine3A::IDENTITY, Vec2::new(4.0, 3.0), Conventions::Standard);
        let (frustum, mut random) = (Frustum::new(clip), Random::new(1));
        let bounds = Bounds { min: Vec3::new(1.0, -1.0, 0.0), max: Vec3::new(2.0, 1.0, 0.5) };
        let (mut in_view, mut kept, mut unsettled) = (0, 0, 0);
        for _ in 0..20_000 {
            let mut vector = |size: f32| Vec3::from_array([(); 3].map(|()| random.range(-size..size)));
            // A scale after a rotation shears.
            let transform = Affine3A::from_scale(vector(3.0))
                * Affine3A::from_rotation_translation(Quat::from_scaled_axis(vector(3.0)), vector(60.0));
            let corner = |bits: u32| {
                let pick =
                    |axis: usize| if bits >> axis & 1 == 0 { bounds.min[axis] } else { bounds.max[axis] };
                clip * transform.transform_point3(Vec3::new(pick(0), pick(1), pick(2))).extend(1.0)
            };
            let is_in_view = (0..8).map(corner).any(|point| point.truncate().abs().max_element() < point.w);
            let is_kept = frustum.sees(&Extent::from(bounds).placed(&transform));
            assert!(is_kept || !is_in_view, "{transform:?}");
            let reach = transform.matrix3.abs() * Vec3A::from(bounds.min.abs().max(bounds.max.abs()));
            let settled = frustum.sieve(reach).sees(transform.translation);
            assert!(settled.is_none_or(|settled| settled == is_kept), "{transform:?}");
            unsettled += u32::from(settled.is_none());
            in_view += u32::from(is_in_view);
            kept += u32::from(is_kept);
        }
        assert!(in_view > 1000 && kept < in_view * 5 / 4, "{kept} kept for {in_view} in view");
        assert!(unsettled < 4000, "the sieve left {unsettled} open");
    }
}

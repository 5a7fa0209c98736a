//! Where the sun's shadow maps lie.
//!
//! Each covers the sphere around one slice of the view. A sphere's size does not change as the camera turns, and
//! its place is snapped to whole texels, so the edge of a shadow stays where it is in the world.

use caique_core::glam::{Mat3A, Mat4, Vec3, Vec3A, Vec4};

use crate::cull::Extent;
use crate::view::View;

pub(crate) const CASCADES: usize = 4;

/// The side of each map, in texels.
pub(crate) const SHADOW_SIDE: u32 = 2048;

/// The texels around a sphere, for the snapping, the filter and the lift off the surface.
const MARGIN: f32 = 8.0;

/// Where the slices of a perspective view end, as shares of the shadow distance.
const ENDS: [f32; CASCADES] = [0.06, 0.16, 0.4, 1.0];

/// The last part of a slice, over which it gives way to the next, or to no shadow.
const FADE: f32 = 0.15;

pub(crate) struct Cascades {
    /// A rotation. Z grows away from the sun.
    sun_from_world: Mat3A,
    pub count: usize,
    /// The least corner of each cube in the sun's space, one axis to a vector.
    corners: [Vec4; 3],
    sides: Vec4,
    ends: Vec4,
    fades: Vec4,
}

impl Cascades {
    /// `in_view` gives the nearest and farthest depth of the objects in view.
    pub(crate) fn new(
        view: &View,
        direction: Vec3,
        distance: f32,
        in_view: impl FnOnce() -> [f32; 2],
    ) -> Self {
        let (across, up) = direction.any_orthonormal_pair();
        let sun_from_world = Mat3A::from_cols(across.into(), up.into(), direction.into()).transpose();
        let mut start = view.depths[0].max(-distance);
        let mut span = (view.depths[1].min(distance) - start).max(1e-3);
        let (mut count, mut shares) = (CASCADES, ENDS);
        if view.is_orthographic {
            // Everything is drawn at one scale, so the slices are equal, and only as deep as there is something
            // to shade. Their depth goes in steps, so that the texels seldom change size.
            let [near, far] = in_view();
            let filled = (far.min(start + span) - near.max(start)).max(view.half_diagonal) / (1.0 - FADE);
            (start, span) = (near.max(start).min(start + span), ((2.0 * filled.log2()).ceil() / 2.0).exp2());
            count = ((span / (2.0 * view.half_diagonal)).ceil() as usize).clamp(1, CASCADES);
            shares = std::array::from_fn(|index| (index + 1) as f32 / count as f32);
        }
        // One that is not used ends before everything, is nowhere, and holds nothing.
        let (corners, sides) = ([Vec4::NAN; 3], Vec4::ONE);
        let mut cascades = Self {
            sun_from_world,
            count,
            corners,
            sides,
            ends: Vec4::splat(-1e30),
            fades: Vec4::splat(-2e30),
        };
        let (mut from, mut before) = (0.0, 0.0);
        // The last places are the ones used, since a shader counts the ends that it is beyond.
        for (index, share) in (CASCADES - count..CASCADES).zip(shares) {
            let to = span * share;
            let (middle, radius) = if view.is_orthographic {
                (
                    start + (from + to) / 2.0,
                    view.half_diagonal.hypot(span / count as f32 * (1.0 + FADE) / 2.0),
                )
            } else {
                // As far from the near corners as from the far ones, unless the far ones alone decide.
                let (near, far, slope) = (start + from, start + to, view.half_diagonal);
                let middle = ((near + far) * (1.0 + slope * slope) / 2.0).min(far);
                (middle, (far - middle).hypot(far * slope))
            };
            let texel = 2.0 * radius / (SHADOW_SIDE as f32 - 2.0 * MARGIN);
            let middle = sun_from_world * Vec3A::from(view.position + view.forward * middle);
            let corner = ((middle / texel).round() - SHADOW_SIDE as f32 / 2.0) * texel;
            (0..3).for_each(|axis| cascades.corners[axis][index] = corner[axis]);
            (from, before) = (to - (to - before) * FADE, to);
            cascades.sides[index] = texel * SHADOW_SIDE as f32;
            (cascades.ends[index], cascades.fades[index]) = (start + to, start + from);
        }
        cascades
    }

    /// A bit for each cascade that a box in the world can shade: it is in the cube, or between that and the sun.
    #[inline]
    pub(crate) fn shaded_by(&self, extent: &Extent) -> u32 {
        let (center, half) = (self.sun_from_world * extent.center, self.sun_from_world.abs() * extent.half);
        let (min, max, [x, y, z]) = (center - half, center + half, self.corners);
        let starts_before = |corner: Vec4, min: f32| (corner + self.sides).cmpge(Vec4::splat(min));
        let ends_after = x.cmple(Vec4::splat(max.x)) & y.cmple(Vec4::splat(max.y));
        (ends_after & starts_before(x, min.x) & starts_before(y, min.y) & starts_before(z, min.z)).bitmask()
    }

    /// The layers that are used, each with the matrix from the world to its clip space.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (usize, Mat4)> {
        (CASCADES - self.count..CASCADES).map(|index| {
            let half = self.sides[index] / 2.0;
            let centered =
                Mat4::from_translation(-self.corner(index) - half) * Mat4::from_mat3a(self.sun_from_world);
            (index, Mat4::from_scale(Vec3::splat(1.0 / half)) * centered)
        })
    }

    fn corner(&self, index: usize) -> Vec3 {
        self.corners.map(|axis| axis[index]).into()
    }

    /// The `Cascades` block of `shadow.glsl`.
    pub(crate) fn block(&self) -> [Vec4; 6 + CASCADES] {
        std::array::from_fn(|row| match row {
            0..4 => Mat4::from_mat3a(self.sun_from_world).col(row),
            4 => self.ends,
            5 => self.fades,
            _ => self.corner(row - 6).extend(self.sides[row - 6] / SHADOW_SIDE as f32),
        })
    }
}

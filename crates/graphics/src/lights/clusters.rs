//! Which lamps can reach which part of the view.
//!
//! The view is cut into slabs three times over: across, up and in depth. Each slab has a bit for each lamp that
//! touches it, and a pixel's lamps are those in all three of its slabs. That gives 64³ clusters for the work and
//! the memory of 3 · 64, and no list can overflow.

use caique_core::glam::Vec4;

use super::MOST_LAMPS;
use crate::view::View;

pub(crate) const SLABS: usize = 64;

const WORDS: usize = MOST_LAMPS / 32;

/// The words of the block before its slabs.
const HEAD: usize = 8;

#[derive(Default)]
pub(crate) struct Clusters {
    /// The `Clusters` block of `lighting.glsl`.
    pub block: Vec<u32>,
}

impl Clusters {
    /// Each of `reaches` is the middle and radius of a lamp's sphere.
    pub(crate) fn build(&mut self, view: &View, reaches: impl Iterator<Item = Vec4> + Clone) {
        let (depth, middle) = (view.depth_plane(), |reach: Vec4| reach.with_w(1.0));
        let (near, far) = reaches.clone().fold((f32::MAX, f32::MIN), |(near, far), reach| {
            (near.min(depth.dot(middle(reach)) - reach.w), far.max(depth.dot(middle(reach)) + reach.w))
        });
        let near = near.max(view.depths[0]).min(view.depths[1]);
        let span = (far.min(view.depths[1]) - near).max(1e-6);
        let per_pixel = SLABS as f32 / view.size.as_vec2();
        self.block.clear();
        self.block.extend([per_pixel.x, per_pixel.y, near, 1.0 / span].map(f32::to_bits));
        self.block.extend(view.corner.as_vec2().to_array().map(f32::to_bits));
        self.block.resize(HEAD + 3 * SLABS * WORDS, 0);

        for (axis, slabs) in self.block[HEAD..].chunks_exact_mut(SLABS * WORDS).enumerate() {
            let walls: [Vec4; SLABS + 1] = std::array::from_fn(|wall| {
                let share = wall as f32 / SLABS as f32;
                let plane = match axis {
                    // Thinner near the camera, where a slab covers more pixels.
                    2 => depth - Vec4::W * (near + span * share * share),
                    _ => view.clip.row(axis) - view.clip.row(3) * (2.0 * share - 1.0),
                };
                plane / plane.truncate().length()
            });
            for (lamp, reach) in reaches.clone().enumerate() {
                let mut past_start = walls[0].dot(middle(reach));
                for (slab, end) in slabs.chunks_exact_mut(WORDS).zip(&walls[1..]) {
                    let past_end = end.dot(middle(reach));
                    slab[lamp / 32] |=
                        u32::from((past_start >= -reach.w) & (past_end <= reach.w)) << (lamp % 32);
                    past_start = past_end;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use caique_core::glam::{Affine3A, Quat, UVec2, Vec3};
    use caique_core::{Camera, Frame, Projection, Random, Surface};

    use super::*;

    #[test]
    fn a_point_finds_every_lamp_that_reaches_it_and_few_others() {
        let mut random = Random::new(3);
        let mut vector = |size: f32| Vec3::from_array([(); 3].map(|()| random.range(-size..size)));
        for projection in [Projection::Perspective, Projection::Orthographic] {
            let mut frame = Frame::default();
            let placement =
                Affine3A::from_rotation_translation(Quat::from_scaled_axis(vector(2.0)), vector(3.0));
            frame.push_camera(&Camera::default().with_projection(projection).with_scale(15.0), placement);
            let view = View::of(&frame, &Surface::new(UVec2::new(1280, 720))).unwrap();
            let reaches: Vec<_> = (0..MOST_LAMPS).map(|_| vector(15.0).extend(3.0 + vector(2.0).x)).collect();
            let mut clusters = Clusters::default();
            clusters.build(&view, reaches.iter().copied());
            let [near, per_span] = [2, 3].map(|word| f32::from_bits(clusters.block[word]));
            let (mut reaching, mut found) = (0, 0);
            for point in (0..20_000).map(|_| vector(15.0).extend(1.0)) {
                let clip = view.clip * point;
                if clip.truncate().abs().max_element() >= clip.w {
                    continue;
                }
                let depth = ((view.depth_plane().dot(point) - near) * per_span).sqrt();
                let place = (clip.truncate() / clip.w * 0.5 + 0.5).with_z(depth) * SLABS as f32;
                for (lamp, reach) in reaches.iter().enumerate() {
                    let is_found = (0..3).all(|axis| {
                        let slab = axis * SLABS + (place[axis] as usize).min(SLABS - 1);
                        clusters.block[HEAD + slab * WORDS + lamp / 32] >> (lamp % 32) & 1 == 1
                    });
                    let reaches_it = reach.truncate().distance(point.truncate()) < reach.w;
                    assert!(is_found || !reaches_it, "{reach} misses {point}");
                    (reaching, found) = (reaching + u32::from(reaches_it), found + u32::from(is_found));
                }
            }
            assert!(reaching > 1000 && found < 4 * reaching, "{found} found for {reaching}");
        }
    }
}

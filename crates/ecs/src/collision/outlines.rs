//! Colliders as lines, for the overlay.

use std::f32::consts::TAU;

use caique_core::glam::{Affine3A, Vec2, Vec3};
use caique_core::{AssetState, Bounds, Color, Entity, Frame, Rect, Tilemap};

use super::body::Body;
use super::{Collider, ColliderShape, Velocity};
use crate::{World, WorldTransform};

/// More outlines than this could not be told apart, and would slow the game that is being measured.
const MOST: usize = 2000;
const SIDES: usize = 24;

const STILL: Color = Color::hex(0x35e0ff);
const MOVING: Color = Color::hex(0xff5cf0);
const TRIGGER: Color = Color::hex(0xffe14d);

impl World {
    /// Outlines the colliders that the frame's camera sees, or the nearest of them.
    pub(crate) fn draw_colliders(&self, frame: &mut Frame) {
        let Some((camera, eye)) = frame.camera() else { return };
        let clip = camera.clip_from_world(eye, frame.letterbox().size(), frame.conventions());
        let sides = [0, 1, 2].map(|row| [clip.row(3) + clip.row(row), clip.row(3) - clip.row(row)]);
        let mut seen = Vec::new();
        for (entity, collider, at) in self.read::<(Entity, &Collider, Option<&WorldTransform>)>() {
            let body = Body::new(entity, collider, WorldTransform::or_origin(at), 0);
            let is_flat = matches!(collider.shape, ColliderShape::Rect | ColliderShape::Circle);
            let center = Vec3::from(body.center);
            let half = Vec3::from(body.half + body.radius) * Vec3::new(1.0, 1.0, f32::from(!is_flat));
            let is_inside = sides
                .as_flattened()
                .iter()
                .all(|side| side.dot(center.extend(1.0)) + side.truncate().abs().dot(half) >= 0.0);
            if is_inside && body.is_finite() {
                let distance =
                    ((center - Vec3::from(eye.translation)).abs() - half).max(Vec3::ZERO).length_squared();
                seen.push((distance, center, half, entity, collider));
            }
        }
        if seen.len() > MOST {
            seen.select_nth_unstable_by(MOST, |a, b| a.0.total_cmp(&b.0));
            seen.truncate(MOST);
        }
        self.draw_solid_tiles(frame);
        for (_, center, half, entity, collider) in seen {
            let color = match (collider.solid, self.has::<Velocity>(entity)) {
                (false, _) => TRIGGER,
                (true, false) => STILL,
                (true, true) => MOVING,
            };
            let [x, y, z] = Vec3::AXES.map(|axis| axis * half);
            match collider.shape {
                ColliderShape::Box => {
                    frame.push_wire_box(
                        Bounds { min: center - half, max: center + half },
                        &Affine3A::IDENTITY,
                        color,
                    );
                }
                ColliderShape::Rect => {
                    push_loop(frame, [x + y, x - y, -x - y, y - x].map(|corner| center + corner), color)
                }
                ColliderShape::Circle => push_loop(frame, ring(center, x, y), color),
                ColliderShape::Sphere => {
                    [(x, y), (y, z), (z, x)]
                        .into_iter()
                        .for_each(|(u, v)| push_loop(frame, ring(center, u, v), color));
                }
            }
        }
    }

    fn draw_solid_tiles(&self, frame: &mut Frame) {
        for (tilemap, at) in self.read::<(&Tilemap, Option<&WorldTransform>)>() {
            let AssetState::Ready(map) = self.decoder.assets().poll(&tilemap.resource) else { continue };
            let (at, mut room) = (*WorldTransform::or_origin(at), 10 * MOST);
            let area = frame.world().with_placement(at).visible();
            map.solids_in(&tilemap.changes, area, |Rect { min, max }| {
                if let Some(left) = room.checked_sub(1) {
                    let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
                    push_loop(frame, corners.map(|corner| at.transform_point3(corner.extend(0.0))), STILL);
                    room = left;
                }
            });
        }
    }
}

fn ring(center: Vec3, u: Vec3, v: Vec3) -> [Vec3; SIDES] {
    std::array::from_fn(|side| {
        let Vec2 { x, y } = Vec2::from_angle(TAU * side as f32 / SIDES as f32);
        center + u * x + v * y
    })
}

fn push_loop<const N: usize>(frame: &mut Frame, points: [Vec3; N], color: Color) {
    (0..N).for_each(|at| frame.push_line(points[at], points[(at + 1) % N], color));
}

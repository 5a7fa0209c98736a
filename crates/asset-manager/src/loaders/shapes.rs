//! The built-in meshes. Each is centred on its origin.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Conventions, Error, Mesh, Result, Vertex};

pub(super) const NAMES: [&str; 6] = ["cube", "sphere", "plane", "quad", "cylinder", "capsule"];

/// Faces around the axis of a round shape, and along a quarter of a circle.
const SEGMENTS: u32 = 32;
const QUARTER: u32 = 8;

pub(super) fn shape(name: &str, conventions: Conventions) -> Result<Mesh> {
    let mut shape = Shape::default();
    match name.to_ascii_lowercase().as_str() {
        "cube" => {
            for facing in [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X] {
                shape.square(facing * 0.5, facing, Vec3::Y);
            }
            shape.square(Vec3::Y * 0.5, Vec3::Y, Vec3::NEG_Z);
            shape.square(Vec3::NEG_Y * 0.5, Vec3::NEG_Y, Vec3::Z);
        }
        "plane" => shape.square(Vec3::ZERO, Vec3::Y, Vec3::NEG_Z),
        "quad" => shape.square(Vec3::ZERO, Vec3::Z, Vec3::Y),
        "sphere" => {
            shape.lathe(arc(0.0, 2 * QUARTER, 0.0), |ring| ring.normal.y.clamp(-1.0, 1.0).acos() / PI)
        }
        "capsule" => shape
            .lathe(arc(0.0, QUARTER, 0.5).chain(arc(FRAC_PI_2, QUARTER, -0.5)), |ring| 0.5 - ring.at.y / 2.0),
        "cylinder" => {
            let ring = |radius, y, normal| Ring { at: Vec2::new(radius, y), normal };
            shape.lathe([ring(0.5, 0.5, Vec2::X), ring(0.5, -0.5, Vec2::X)], |ring| 0.5 - ring.at.y);
            let caps = shape.vertices.len();
            shape.lathe([ring(0.0, 0.5, Vec2::Y), ring(0.5, 0.5, Vec2::Y)], |_| 0.0);
            shape.lathe([ring(0.5, -0.5, Vec2::NEG_Y), ring(0.0, -0.5, Vec2::NEG_Y)], |_| 0.0);
            for Vertex { position, normal, uv, .. } in &mut shape.vertices[caps..] {
                *uv = Vec2::new(position.x, position.z * normal.y) + 0.5;
            }
        }
        _ => return Err(Error::unknown("built-in mesh", name, NAMES)),
    }
    if conventions == Conventions::Parrot {
        // A left-handed camera sees the mirror image. Mirrored once more, faces and pictures are right again.
        for vertex in &mut shape.vertices {
            vertex.position.x = -vertex.position.x;
            vertex.normal.x = -vertex.normal.x;
        }
    }
    Mesh::new(shape.vertices, shape.indices)
}

#[derive(Default)]
struct Shape {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

/// A point of an outline that is turned about the Y axis: X is the distance from the axis.
#[derive(Clone, Copy)]
struct Ring {
    at: Vec2,
    normal: Vec2,
}

/// Part of a circle of diameter 1 centred at height `y`, going down from `start` radians off the top.
fn arc(start: f32, steps: u32, y: f32) -> impl Iterator<Item = Ring> {
    (0..=steps).map(move |step| {
        let (sin, cos) = (start + FRAC_PI_2 * step as f32 / QUARTER as f32).sin_cos();
        let normal = Vec2::new(if sin < 1e-6 { 0.0 } else { sin }, cos);
        Ring { at: normal * 0.5 + Vec2::Y * y, normal }
    })
}

impl Shape {
    /// A square of side 1, with the image upright along `up`.
    fn square(&mut self, center: Vec3, facing: Vec3, up: Vec3) {
        let (first, right) = (self.vertices.len() as u32, up.cross(facing));
        for uv in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
            self.vertices.push(Vertex::new(center + right * (uv.x - 0.5) + up * (0.5 - uv.y), facing, uv));
        }
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// Turns an outline, given from the top down, about the Y axis. The seam is at the back.
    fn lathe(&mut self, outline: impl IntoIterator<Item = Ring>, v: impl Fn(Ring) -> f32) {
        let mut above: Option<Ring> = None;
        for ring in outline {
            let first = self.vertices.len() as u32;
            for segment in 0..=SEGMENTS {
                let (sin, cos) = (TAU * (segment % SEGMENTS) as f32 / SEGMENTS as f32).sin_cos();
                let turned = |point: Vec2| Vec3::new(-point.x * sin, point.y, -point.x * cos);
                let uv = Vec2::new(segment as f32 / SEGMENTS as f32, v(ring));
                self.vertices.push(Vertex::new(turned(ring.at), turned(ring.normal), uv));
            }
            let Some(above) = above.replace(ring) else { continue };
            for low in first..first + SEGMENTS {
                let high = low - (SEGMENTS + 1);
                // On the axis, one triangle of each pair would have no area.
                if ring.at.x > 0.0 {
                    self.indices.extend([high, low, low + 1]);
                }
                if above.at.x > 0.0 {
                    self.indices.extend([high, low + 1, high + 1]);
                }
            }
        }
    }
}

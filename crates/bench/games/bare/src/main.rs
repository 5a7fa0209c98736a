//! The cubes with no engine: one loop that rotates, composes and culls plain arrays, and one OpenGL draw call.

mod drawing;

use std::hint::black_box;
use std::time::Instant;

use caique::core::{Angle, Camera, Conventions, Result, ToneMapping};
use caique::glam::{Affine3A, Mat3A, Mat4, Quat, UVec2, Vec3, Vec3A, Vec4};
use drawing::Drawing;
use game_common::*;

/// The columns of a matrix, with a tint in their fourth parts.
type Columns = [Vec4; 4];

struct Cubes {
    positions: Vec<Vec3>,
    rotations: Vec<Quat>,
    scales: Vec<Vec3>,
    visible: Vec<Columns>,
}

/// Two sets of four planes, each as its X, Y, Z and W parts. The normals have length 1, and point inward.
struct Frustum([[Vec4; 4]; 2]);

impl Frustum {
    fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([[w + x, w - x, w + y, w - y], [w + z, w - z, w + z, w - z]].map(|planes| {
            let [a, b, c, d] = planes.map(|plane| plane / plane.truncate().length());
            [0, 1, 2, 3].map(|part| Mat4::from_cols(a, b, c, d).row(part))
        }))
    }

    #[inline]
    fn sees(&self, center: Vec3, radius: f32) -> bool {
        let [sides, ends] = self.0.map(|[x, y, z, w]| x * center.x + y * center.y + z * center.z + w);
        sides.min(ends).cmpge(Vec4::splat(-radius)).all()
    }
}

impl Cubes {
    #[inline(never)]
    fn step(&mut self, turn: Quat, frustum: &Frustum) {
        self.visible.clear();
        for ((&position, rotation), &scale) in
            self.positions.iter().zip(&mut self.rotations).zip(&self.scales)
        {
            *rotation = turn * *rotation;
            let Mat3A { x_axis, y_axis, z_axis } = Mat3A::from_quat(*rotation);
            let columns = [x_axis * scale.x, y_axis * scale.y, z_axis * scale.z, Vec3A::from(position)];
            if frustum.sees(position, scale.max_element() * 0.75_f32.sqrt()) {
                self.visible.push(columns.map(|column| column.extend(1.0)));
            }
        }
    }
}

fn main() -> Result {
    let job = Job::from_environment();
    let mut cubes = Cubes {
        positions: job.cubes().map(|(position, _)| position.into()).collect(),
        rotations: job.cubes().map(|(_, turn)| Quat::from_rotation_y(turn)).collect(),
        scales: black_box(vec![Vec3::ONE; job.count]),
        visible: Vec::new(),
    };
    let camera = Camera::default().with_fov(Angle(FIELD_OF_VIEW)).with_z_range(Z_RANGE);
    let (camera, (position, turn)) = (camera.with_tone_mapping(ToneMapping::Clip), job.camera());
    let eye = Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), position.into());
    let size = UVec2::from(WINDOW).as_vec2();
    let frustum = Frustum::new(camera.clip_from_world(eye, size, Conventions::Standard));

    cubes.step(Quat::IDENTITY, &frustum);
    let draws = !job.has("no-drawing");
    let mut drawing = draws.then(|| Drawing::open(&camera, eye, &cubes.visible)).transpose()?;
    let mut stopwatch = Stopwatch::default();
    loop {
        let start = Instant::now();
        cubes.step(black_box(Quat::from_rotation_y(SPIN * STEP)), &frustum);
        let time = start.elapsed();
        drawing.iter_mut().for_each(|drawing| drawing.show(&cubes.visible));
        if stopwatch.count_frame(&[("engine_ms", time.as_secs_f64() * 1e3)]) {
            job.check_visible(cubes.visible.len());
            return Ok(());
        }
    }
}

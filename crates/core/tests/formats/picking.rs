//! Rays, and the way between a view and the world.

use caique_core::glam::{Affine3A, Quat, Vec2, Vec3};
use caique_core::{Bounds, Camera, Conventions, Projection, Random, Ray};

const SIZE: Vec2 = Vec2::new(200.0, 100.0);
const STANDARD: Conventions = Conventions::Standard;

fn vector(random: &mut Random, size: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.range(-size..size)))
}

fn orthographic() -> Camera {
    Camera::default().with_projection(Projection::Orthographic)
}

#[test]
fn every_point_of_a_pixels_ray_is_drawn_at_that_pixel() {
    let mut random = Random::new(5);
    for round in 0..4000 {
        let conventions = [STANDARD, Conventions::Parrot][round % 2];
        let near = random.range(0.5..2.0);
        let camera = match round / 2 % 2 {
            0 => Camera::default().with_fov(caique_core::Angle(random.range(0.4..2.4))),
            _ => orthographic().with_scale(random.range(5.0..50.0)),
        };
        let camera = camera.with_z_range([near, 10f32.powf(random.range(2.0..12.0))]);
        let (scale, turn) = (vector(&mut random, 3.0), Quat::from_scaled_axis(vector(&mut random, 3.0)));
        let placement = Affine3A::from_scale_rotation_translation(scale, turn, vector(&mut random, 20.0));
        let size = Vec2::new(random.range(300.0..2000.0), random.range(300.0..2000.0));
        let pixel = size * Vec2::new(random.unit(), random.unit());

        let ray = camera.screen_to_world(pixel, placement, size, conventions).unwrap();
        assert!(ray.direction.is_normalized());
        let point = ray.at(random.range(1.0..90.0));
        let back = camera.world_to_screen(point, placement, size, conventions).unwrap();
        let clip = camera.clip_from_world(placement, size, conventions);
        let drawn = (clip.project_point3(point).truncate() * Vec2::new(1.0, -1.0) + 1.0) * size / 2.0;
        assert!(back.distance(pixel) < 0.05 && drawn.distance(pixel) < 0.05, "{pixel} {back} {drawn}");
        assert!((clip.project_point3(ray.origin).z + 1.0).abs() < 1e-3, "it starts at the near end");
    }
}

#[test]
fn the_top_left_is_up_and_to_the_left_however_distant_the_far_end_is() {
    for far in [10.0, 1e6, 1e30] {
        let camera = Camera::default().with_fov(caique_core::Angle::degrees(90.0)).with_z_range([0.001, far]);
        for (conventions, corner) in
            [(STANDARD, Vec3::new(-2.0, 1.0, -1.0)), (Conventions::Parrot, Vec3::new(-1.0, 0.5, 1.0))]
        {
            let ray = camera.screen_to_world(Vec2::ZERO, Affine3A::IDENTITY, SIZE, conventions).unwrap();
            assert!(ray.direction.abs_diff_eq(corner.normalize(), 1e-6), "{ray:?}");
            let place = camera.world_to_screen(corner * far, Affine3A::IDENTITY, SIZE, conventions).unwrap();
            assert!(place.length() < 1e-3, "{place}");
        }
    }
}

#[test]
fn what_is_behind_the_camera_has_no_place_and_what_is_beside_the_view_has() {
    let place = |camera: &Camera, x, z| {
        camera.world_to_screen(Vec3::new(x, 0.0, z), Affine3A::IDENTITY, SIZE, STANDARD)
    };
    let perspective = Camera::default();
    assert_eq!([place(&perspective, 0.0, 1.0), place(&perspective, 1.0, 0.0)], [None, None]);
    assert!(place(&perspective, -9.0, -1.0).unwrap().x < 0.0);
    assert_eq!(place(&orthographic(), 50.0, 999.0), Some(Vec2::new(150.0, 50.0)), "it draws this too");
    assert_eq!(place(&orthographic(), 50.0, 1001.0), None);
    assert_eq!(place(&orthographic().with_z_range([0.0, 9.0]), 50.0, 0.5), None);
}

#[test]
fn a_view_of_no_size_or_a_number_that_is_not_finite_gives_no_answer() {
    let (empty, at) = ([Vec2::ZERO, Vec2::X, Vec2::Y].map(|size| (size, 0.0)), Affine3A::IDENTITY);
    for camera in [Camera::default(), orthographic(), orthographic().with_scale(1.0)] {
        for (size, x) in empty.into_iter().chain([(SIZE, f32::NAN), (SIZE, f32::INFINITY)]) {
            assert_eq!(camera.screen_to_world(Vec2::new(x, 1.0), at, size, STANDARD), None);
            assert_eq!(camera.world_to_screen(Vec3::new(x, 1.0, -1.0), at, size, STANDARD), None);
        }
    }
}

#[test]
fn a_ray_meets_a_plane_ahead_of_it_from_either_side() {
    let ray = Ray::new(Vec3::new(0.0, 8.0, 0.0), Vec3::new(3e30, -4e30, 0.0)).unwrap();
    for normal in [Vec3::Y, Vec3::NEG_Y * 7.0] {
        assert!(ray.at(ray.hit_plane(Vec3::Z, normal).unwrap()).abs_diff_eq(Vec3::X * 6.0, 1e-5));
    }
    for (point, normal) in [(Vec3::Y * 9.0, Vec3::Y), (Vec3::Z, Vec3::Z), (Vec3::ZERO, Vec3::Z)] {
        assert_eq!(ray.hit_plane(point, normal), None);
    }
    assert_eq!(Ray::new(Vec3::ZERO, Vec3::ZERO), None);
}

#[test]
fn a_ray_meets_a_box_where_walking_along_it_first_gets_inside() {
    let (mut random, mut hits) = (Random::new(6), 0);
    for round in 0..2000 {
        let bounds = Bounds::around([vector(&mut random, 2.0), vector(&mut random, 2.0)]);
        let mask = [Vec3::ONE, Vec3::X, Vec3::new(0.0, 1.0, 1.0)][round % 3];
        let ray = Ray::new(vector(&mut random, 2.0), vector(&mut random, 1.0) * mask).unwrap();
        let gap = |distance| ray.at(distance).distance(ray.at(distance).clamp(bounds.min, bounds.max));
        let walked = (0..700).map(|step| step as f32 / 100.0).find(|&distance| gap(distance) == 0.0);
        let hit = ray.hit_bounds(bounds);
        assert!(hit.is_none_or(|hit| gap(hit) < 1e-5), "{ray:?} {bounds:?}");
        assert!(walked.is_none_or(|walked| hit.is_some_and(|hit| (walked - hit).abs() < 0.011)));
        hits += usize::from(hit.is_some());
    }
    assert!((100..1000).contains(&hits), "{hits}");
    let flat = Bounds { min: Vec3::ZERO, max: Vec3::new(1.0, 0.0, 1.0) };
    assert_eq!(Ray::new(Vec3::Y * 2.0, Vec3::NEG_Y).unwrap().hit_bounds(flat), Some(2.0), "at its very edge");
}

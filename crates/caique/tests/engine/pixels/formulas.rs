//! The published formulas, in their textbook forms, for tests to work out what a pixel should be.

use std::f32::consts::PI;

use caique::glam::Mat3;

use super::studio::*;
use super::*;

pub(super) fn bytes(light: Vec3) -> Rgb {
    let encode = |x: f32| if x <= 0.003_130_8 { 12.92 * x } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 };
    light.to_array().map(|part| (255.0 * encode(part)).round() as u8)
}

pub(super) fn grey(light: f32) -> Rgb {
    bytes(Vec3::splat(light))
}

pub(super) fn light_of(color: Color) -> Vec3 {
    Vec4::from(color.to_linear()).truncate()
}

/// For what a renderer can only approximate, such as a sum over the whole sky.
#[track_caller]
pub(super) fn assert_within(steps: u8, found: Rgb, wanted: Rgb) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= steps), "{found:?} is not {wanted:?}");
}

/// GGX's share of facets whose normal has this cosine.
pub(super) fn ggx(roughness: f32, cosine: f32) -> f32 {
    let a2 = roughness.powi(4);
    a2 / (PI * (cosine * cosine * (a2 - 1.0) + 1.0).powi(2))
}

/// The highlight, D·G·F / (4 n·l n·v), times n·l.
pub(super) fn specular(material: &Material, normal: Vec3, to_eye: Vec3, to_light: Vec3) -> Vec3 {
    let (nl, nv, halfway) = (normal.dot(to_light), normal.dot(to_eye), (to_eye + to_light).normalize());
    if nl <= 0.0 {
        return Vec3::ZERO;
    }
    let lambda =
        |cosine: f32| ((1.0 + material.roughness.powi(4) * (cosine.powi(-2) - 1.0)).sqrt() - 1.0) / 2.0;
    let head_on = Vec3::splat(0.04).lerp(light_of(material.color), material.metallic);
    let fresnel = head_on + (1.0 - head_on) * (1.0 - to_eye.dot(halfway)).powi(5);
    fresnel * ggx(material.roughness, normal.dot(halfway)) / (1.0 + lambda(nl) + lambda(nv)) / (4.0 * nv)
}

/// What a surface shows of a white light of intensity 1, which is an irradiance of π.
pub(super) fn reflected(material: &Material, normal: Vec3, to_eye: Vec3, to_light: Vec3) -> Vec3 {
    let diffuse = light_of(material.color) * (1.0 - material.metallic) * normal.dot(to_light).max(0.0);
    diffuse + PI * specular(material, normal, to_eye, to_light)
}

/// The sum of `term` times the solid angle, over all directions.
pub(super) fn over_the_sphere(term: impl Fn(Vec3) -> Vec3) -> Vec3 {
    const STEPS: u32 = 300;
    let ray = |cell: u32| {
        let [height, turn] =
            [cell / STEPS, cell % STEPS].map(|step| (step as f32 + 0.5) / STEPS as f32 * 2.0 - 1.0);
        let across = Vec2::from_angle(turn * PI) * (1.0 - height * height).sqrt();
        Vec3::new(across.x, height, across.y)
    };
    (0..STEPS * STEPS).map(|cell| term(ray(cell))).sum::<Vec3>() * 4.0 * PI / (STEPS * STEPS) as f32
}

/// Khronos PBR Neutral.
pub(super) fn neutral(light: Vec3) -> Vec3 {
    let (f90, knee, desaturation) = (0.04, 0.8 - 0.04, 0.15);
    let x = light.min_element();
    let light = light - if x <= 2.0 * f90 { x - x * x / (4.0 * f90) } else { f90 };
    let peak = light.max_element();
    if peak <= knee {
        return light;
    }
    let pressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    let kept = 1.0 / (desaturation * (peak - pressed) + 1.0);
    light * pressed / peak * kept + pressed * (1.0 - kept)
}

/// AgX, with Wrensch's polynomial.
pub(super) fn agx(light: Vec3) -> Vec3 {
    let inset = Mat3::from_cols_array(&[
        0.84248, 0.04233, 0.04238, 0.07843, 0.87847, 0.07843, 0.07922, 0.07917, 0.87914,
    ]);
    let curve = |part: f32| {
        let x = ((part / 0.18).log2().clamp(-10.0, 6.5) + 10.0) / 16.5;
        (0..)
            .zip([-0.00232, 0.1191, 0.4298, -6.868, 31.96, -40.14, 15.5])
            .map(|(power, factor)| factor * x.powi(power))
            .sum()
    };
    (inset.inverse() * (inset * light).map(curve)).max(Vec3::ZERO).powf(2.2)
}

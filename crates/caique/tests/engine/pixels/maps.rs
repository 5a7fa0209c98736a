//! The values and textures of a material.

use std::f32::consts::PI;

use caique::core::{Filter, Wrap};
use caique::glam::Affine2;

use super::formulas::*;
use super::studio::*;
use super::*;

const SLANT: Vec3 = Vec3::new(0.48, 0.6, 0.64);

fn under(studio: &mut Studio, lights: &[Light], look: Look, transform: Affine3A) -> Picture {
    studio.shoot(|frame| {
        lights.iter().for_each(|light| frame.push_light(light, STILL));
        put(frame, look, transform);
    })
}

#[test]
fn every_pixel_of_a_wall_follows_the_brdf() {
    let mut studio = Studio::new();
    for (metallic, roughness) in [(0.0, 0.3), (0.0, 0.9), (1.0, 0.35), (1.0, 0.7), (0.5, 0.5)] {
        let material =
            chalk().with_color(Color::hex(0xe0a040)).with_metallic(metallic).with_roughness(roughness);
        let wall = studio.wall(material.clone());
        let shown = studio.shoot(|frame| {
            frame.push_camera(&deep_camera(), moved(0.0, 0.0, 1.0));
            frame.push_light(&sun_from(SLANT, 0.4), STILL);
            put(frame, wall, STILL);
        });
        for pixel in shown.places() {
            let to_eye = (-place_of(pixel)).extend(1.0).normalize();
            assert_near(
                shown.at(pixel.x, pixel.y),
                bytes(0.4 * reflected(&material, Vec3::Z, to_eye, SLANT)),
            );
        }
    }
}

#[test]
fn green_and_blue_scale_roughness_and_metal_as_plain_numbers() {
    let mut studio = Studio::new();
    let gold = chalk().with_color(Color::hex(0xe0a040)).with_metallic(0.9);
    let wall = studio.wall(gold.clone().with_metallic_roughness_texture(studio.texel([0, 153, 204])));
    let wanted = reflected(&gold.with_roughness(0.6).with_metallic(0.72), Vec3::Z, Vec3::Z, SLANT);
    assert_near(under(&mut studio, &[sun_from(SLANT, 1.0)], wall, STILL).middle(), bytes(wanted));
}

#[test]
fn occlusion_dims_ambient_light_by_its_strength_and_leaves_the_sun() {
    let mut studio = Studio::new();
    let wall = studio
        .wall(chalk().with_occlusion_texture(studio.texel([51, 255, 255])).with_occlusion_strength(0.75));
    let shown = under(&mut studio, &[ambient(0.5), sun_from(Vec3::Z, 0.25)], wall, STILL);
    assert_near(shown.middle(), grey(0.5 * (1.0 - 0.75 * 0.8) + 0.25 * 1.01));
}

#[test]
fn emission_is_the_product_of_its_colour_its_srgb_texture_and_its_intensity() {
    let mut studio = Studio::new();
    let glowing = chalk().with_emissive(Color::hex(0xff80ff)).with_emissive_intensity(3.0);
    let wall = studio.wall(glowing.with_emissive_texture(studio.texel([0x80, 0x80, 0x20])));
    let wanted = 3.0 * light_of(Color::hex(0xff80ff)) * light_of(Color::hex(0x808020));
    assert_near(under(&mut studio, &[ambient(0.0)], wall, STILL).middle(), bytes(wanted));
}

#[test]
fn a_normal_map_bends_the_same_way_with_tangents_or_without_mirrored_and_from_behind() {
    let mut studio = Studio::new();
    let texel = [190, 160, 230];
    let bent = (Vec3::from(texel.map(f32::from)) / 127.5 - 1.0) * Vec3::new(0.8, 0.8, 1.0);
    let material =
        chalk().with_normal_texture(studio.texel(texel)).with_normal_scale(0.8).with_double_sided(true);
    let flipped = square()
        .vertices()
        .iter()
        .map(|at| Vertex::new(at.position, at.normal, at.uv.with_x(1.0 - at.uv.x)))
        .collect();
    let flipped = Mesh::new(flipped, square().indices().into()).unwrap();
    let with = |mesh: Mesh, sign: f32| mesh.with_tangents(vec![Vec4::new(sign, 0.0, 0.0, sign); 4]).unwrap();
    // Each with the way along X in which its image's right lies.
    for (mesh, right) in
        [(square(), 1.0), (with(square(), 1.0), 1.0), (flipped.clone(), -1.0), (with(flipped, -1.0), -1.0)]
    {
        let look = studio.look(mesh, material.clone());
        let turns =
            [Affine3A::from_rotation_z(1.0), Affine3A::from_rotation_y(PI), Affine3A::from_rotation_x(0.5)];
        for transform in [STILL, scaled(-1.0, 1.0, 1.0), scaled(1.0, -1.0, -1.0), scaled(1.0, 1.0, -1.0)]
            .into_iter()
            .chain(turns)
        {
            let normal = transform.transform_vector3(bent.with_x(bent.x * right)).normalize();
            let normal = normal * transform.z_axis.z.signum();
            let shown = under(&mut studio, &[sun_from(SLANT, 0.9)], look, transform);
            assert_near(shown.middle(), bytes(0.9 * reflected(&material, normal, Vec3::Z, SLANT)));
        }
    }
}

#[test]
fn a_meshs_own_tangents_win_and_reach_a_custom_shader() {
    let mut studio = Studio::new();
    let mesh = square().with_tangents(vec![Vec4::new(0.0, 1.0, 0.0, 1.0); 4]).unwrap();
    let look = studio.look(mesh.clone(), chalk().with_normal_texture(studio.texel([204, 128, 230])));
    let wanted = reflected(&chalk(), Vec3::new(-0.004, 0.6, 0.804).normalize(), Vec3::Z, SLANT);
    assert_near(under(&mut studio, &[sun_from(SLANT, 1.0)], look, STILL).middle(), bytes(wanted));
    for (mesh, wanted) in [(mesh, [0, 255, 255]), (square(), BLACK)] {
        let look = studio.look(mesh, studio.shaded("in vec4 a_tangent;", "a_tangent.xyw"));
        assert_eq!(under(&mut studio, &[], look, STILL).middle(), wanted);
    }
}

#[test]
fn vertex_colours_blend_as_light_and_multiply_the_tint() {
    let mut studio = Studio::new();
    let [left, right, tint] = [0xff4000, 0x2080ff, 0x80c0ff].map(Color::hex);
    let (mesh, material) =
        studio.look(square().with_colors(vec![left, right, right, left]).unwrap(), chalk());
    let shown = studio.shoot(|frame| {
        frame.push_light(&ambient(1.0), STILL);
        frame.push_instance(mesh, Some(material), Instance::new(&STILL, tint));
    });
    for x in 0..SIDE {
        let mixed = light_of(left).lerp(light_of(right), (x as f32 + 0.5) / SIDE as f32);
        assert_near(shown.at(x, 20), bytes(mixed * light_of(tint)));
    }
}

#[test]
fn a_mask_cuts_at_its_own_cutoff() {
    let mut studio = Studio::new();
    let ramp = studio.assets.add(studio.texture(4, &[30, 90, 150, 210].map(|alpha| [255, 255, 255, alpha])));
    for (cutoff, columns) in [(0.0, 4), (0.2, 3), (0.7, 1), (1.1, 0)] {
        let wall = studio
            .wall(chalk().with_texture(ramp.clone()).with_alpha(AlphaMode::Mask).with_alpha_cutoff(cutoff));
        assert_eq!(under(&mut studio, &[ambient(1.0)], wall, STILL).count(WHITE), columns * 16 * 64);
    }
}

#[test]
fn each_texture_has_its_own_transform_and_wraps() {
    let mut studio = Studio::new();
    let [on, off] = [[255; 4], [0, 0, 0, 255]];
    // Only its top left is on.
    let corner = studio.texture(2, &[on, off, off, off]);
    let base =
        corner.clone().with_transform(Affine2::from_scale(Vec2::splat(2.0))).with_vertical_wrap(Wrap::Clamp);
    let glow = corner.with_transform(Affine2::from_angle_translation(PI / 2.0, Vec2::X));
    let material = chalk().with_color(Color::rgb(1.0, 0.0, 0.0)).with_texture(studio.assets.add(base));
    let wall = studio.wall(
        material.with_emissive(Color::rgb(0.0, 1.0, 0.0)).with_emissive_texture(studio.assets.add(glow)),
    );
    let shown = under(&mut studio, &[ambient(1.0)], wall, STILL);
    let rows = [8, 24, 40, 56].map(|y| [8, 24, 40, 56].map(|x| shown.at(x, y)));
    let bottom = [GREEN, GREEN, BLACK, BLACK];
    assert_eq!(rows, [[RED, BLACK, RED, BLACK], [BLACK; 4], bottom, bottom]);
}

#[test]
fn stripes_survive_being_squashed_along_their_length_and_average_out_when_small() {
    // A software driver filters anisotropically only along with multisampling.
    let mut studio = Studio::with_samples(4);
    let texels: Vec<_> = (0..64 * 64).map(|at| if at % 8 < 4 { [255; 4] } else { [0, 0, 0, 255] }).collect();
    let stripes = studio.texture(64, &texels).with_filter(Filter::Linear).with_mipmaps(true);
    let wall = studio.wall(flat(Color::WHITE).with_texture(studio.assets.add(stripes)));
    // Without anisotropy both would read the mipmap of 8 by 8 texels, which is all one grey.
    let along = under(&mut studio, &[], wall, scaled(1.0, 0.125, 1.0));
    assert!(
        along.at(33, 32)[0] > 240 && along.at(37, 32)[0] < 80,
        "{:?} and {:?}",
        along.at(33, 32),
        along.at(37, 32)
    );
    let both = under(&mut studio, &[], wall, scaled(0.0625, 0.0625, 1.0));
    assert_near(both.middle(), grey(0.5));
}

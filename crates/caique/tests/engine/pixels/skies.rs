//! The sky, the light that it gives, and fog.

use std::f32::consts::{FRAC_PI_2, PI};

use caique::core::ToneMapping;

use super::formulas::*;
use super::studio::*;
use super::*;

/// The light along each ray.
type Seen<'a> = &'a dyn Fn(Vec3) -> Vec3;

/// A light of nothing keeps the default sun away.
fn light_by(frame: &mut Frame, sky: &Sky) {
    frame.set_sky(sky);
    frame.push_light(&ambient(0.0), STILL);
}

fn gradient(sky: &Sky, ray: Vec3) -> Vec3 {
    let (pole, power) = if ray.y > 0.0 { (sky.zenith, 4) } else { (sky.ground, 12) };
    light_of(pole).lerp(light_of(sky.horizon), (1.0 - ray.y.abs()).powi(power))
}

fn even(color: Color) -> Sky {
    Sky::default().with_zenith(color).with_horizon(color).with_ground(color)
}

/// Brighter than white toward +X, and different along each axis.
pub(super) fn glow(ray: Vec3) -> Vec3 {
    Vec3::new(0.15 + 2.0 * ray.x.max(0.0).powi(4), 0.3 + 0.25 * ray.y, 0.3 - 0.25 * ray.z)
}

fn glow_pixels() -> Vec<[f32; 3]> {
    let pixel = |at: u32| {
        let (turn, down) =
            ((((at % 256) as f32 + 0.5) / 128.0 - 1.0) * PI, ((at / 256) as f32 + 0.5) / 128.0 * PI);
        glow(Vec3::new(turn.sin() * down.sin(), down.cos(), -turn.cos() * down.sin())).to_array()
    };
    (0..256 * 128).map(pixel).collect()
}

pub(super) fn panorama(studio: &Studio) -> Sky {
    Sky::default().with_image(studio.assets.add(Image::from_light(256, 128, &glow_pixels()).unwrap()))
}

/// A wall that faces along `normal`, seen head on.
fn facing(studio: &mut Studio, sky: &Sky, wall: Look, normal: Vec3) -> Rgb {
    let turn = Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Z, normal));
    let shown = studio.shoot(|frame| {
        frame.push_camera(&flat_camera(), turn);
        light_by(frame, sky);
        put(frame, wall, turn);
    });
    shown.middle()
}

#[track_caller]
fn assert_backdrop(studio: &mut Studio, sky: &Sky, camera: &Camera, wanted: impl Fn(Vec3) -> Vec3) {
    for turn in [Quat::IDENTITY, Quat::from_rotation_y(PI), Quat::from_scaled_axis(Vec3::new(1.0, -1.2, 0.3))]
    {
        let shown = studio.shoot(|frame| {
            frame.push_camera(camera, Affine3A::from_rotation_translation(turn, Vec3::splat(5000.0)));
            frame.set_sky(sky);
        });
        for pixel in shown.places() {
            assert_near(
                shown.at(pixel.x, pixel.y),
                bytes(wanted(turn * place_of(pixel).extend(-1.0).normalize())),
            );
        }
    }
}

#[test]
fn the_gradient_follows_its_curve_whatever_the_intensity_and_exposure() {
    let (camera, sky) =
        (Camera::default().with_fov(Angle(FRAC_PI_2)).with_exposure(2.0), Sky::default().with_intensity(0.1));
    assert_backdrop(&mut Studio::new(), &sky, &camera, |ray| gradient(&sky, ray));
}

#[test]
fn a_panorama_of_light_is_turned_exposed_and_tone_mapped() {
    let mut studio = Studio::new();
    let sky = panorama(&studio).with_rotation(Angle(1.0));
    let camera = deep_camera().with_exposure(0.5).with_tone_mapping(ToneMapping::Neutral);
    assert_backdrop(&mut studio, &sky, &camera, |ray| {
        neutral(glow(Quat::from_rotation_y(-1.0) * ray) * 2f32.sqrt())
    });
}

#[test]
fn an_exact_colour_keeps_its_bytes_and_one_between_two_steps_is_dithered() {
    let mut studio = Studio::new();
    let picture = Sky::default().with_image(studio.texture(2, &[[0x30, 0x90, 0xf0, 255]; 2]).image);
    for sky in [even(Color::hex(0x3090f0)), picture] {
        let shown = studio.shoot(|frame| {
            frame.push_camera(&Camera::default(), STILL);
            frame.set_sky(&sky);
        });
        assert_eq!(shown.count([0x30, 0x90, 0xf0]), 64 * 64);
    }
    let between = 100.3 / 255.0;
    let shown = studio.shoot(|frame| frame.set_sky(&even(Color::rgb(between, between, between))));
    let share = shown.count([101; 3]) as f32 / 4096.0;
    assert!(shown.count([100; 3]) + shown.count([101; 3]) == 4096 && (share - 0.3).abs() < 0.05, "{share}");
}

#[test]
fn the_sky_is_behind_solid_things_and_seen_through_glass() {
    let mut studio = Studio::new();
    let solid = studio.wall(flat(Color::WHITE));
    let glass = studio.wall(flat(Color::rgba(1.0, 0.0, 0.0, 0.6)).with_alpha(AlphaMode::Blend));
    let shown = studio.shoot(|frame| {
        frame.set_sky(&even(Color::hex(0x0000ff)));
        put(frame, solid, moved(-1.5, 0.0, -990.0));
        put(frame, glass, moved(1.5, 0.0, 0.0));
    });
    assert_eq!([shown.at(8, 32), shown.middle()], [WHITE, BLUE]);
    assert_near(shown.at(56, 32), [153, 0, 102]);
}

#[test]
fn under_an_even_sky_every_white_surface_vanishes() {
    let mut studio = Studio::new();
    let sky = even(Color::from_linear([0.2, 0.4, 0.8])).with_intensity(0.5);
    for (metallic, roughness) in [(0.0, 0.0), (0.0, 0.6), (1.0, 0.0), (1.0, 0.5), (1.0, 1.0)] {
        let wall = studio.wall(chalk().with_metallic(metallic).with_roughness(roughness));
        for angle in [0.0, 1.4] {
            let shown = studio.shoot(|frame| {
                light_by(frame, &sky);
                put(frame, wall, Affine3A::from_rotation_y(angle));
            });
            assert_near(shown.middle(), bytes(Vec3::new(0.1, 0.2, 0.4)));
        }
    }
}

#[test]
fn black_paint_mirrors_as_much_of_an_even_sky_as_its_brdf_sums_to() {
    let mut studio = Studio::new();
    for (roughness, angle) in [(0.4, 0.0), (0.4, 1.2), (0.8, 0.9)] {
        let (paint, turn) =
            (chalk().with_color(Color::BLACK).with_roughness(roughness), Affine3A::from_rotation_y(angle));
        let wall = studio.wall(paint.clone());
        let shown = studio.shoot(|frame| {
            light_by(frame, &even(Color::WHITE));
            put(frame, wall, turn);
        });
        // The renderer adds a second bounce, of up to 3%.
        assert_within(
            2,
            shown.middle(),
            bytes(over_the_sphere(|ray| specular(&paint, turn.z_axis.into(), Vec3::Z, ray))),
        );
    }
}

#[test]
fn a_mirror_shows_the_sky_and_rougher_surfaces_its_mean_over_their_lobe() {
    let mut studio = Studio::new();
    let (day, turned) =
        (Sky::default(), panorama(&studio).with_rotation(Angle(FRAC_PI_2)).with_intensity(0.4));
    let skies: [(&Sky, Seen); 2] = [
        (&day, &|ray| gradient(&day, ray)),
        (&turned, &|ray| 0.4 * glow(Quat::from_rotation_y(-FRAC_PI_2) * ray)),
    ];
    let [matt, mirror, satin] = [
        chalk(),
        chalk().with_metallic(1.0).with_roughness(0.0),
        chalk().with_metallic(1.0).with_roughness(0.37),
    ]
    .map(|material| studio.wall(material));
    for (sky, seen) in skies {
        for normal in [
            Vec3::Y,
            Vec3::NEG_Y,
            Vec3::new(0.0, 0.28, -0.96),
            Vec3::new(0.6, -0.64, 0.48),
            Vec3::new(-0.8, 0.6, 0.0),
        ] {
            let mean = |weight: &dyn Fn(Vec3) -> f32| {
                let weight = |ray: Vec3| Vec3::splat(weight(ray) * ray.dot(normal).max(0.0));
                bytes(over_the_sphere(|ray| seen(ray) * weight(ray)) / over_the_sphere(weight))
            };
            assert_near(facing(&mut studio, sky, mirror, normal), bytes(seen(normal)));
            assert_within(2, facing(&mut studio, sky, matt, normal), mean(&|_| 1.0));
            assert_within(
                3,
                facing(&mut studio, sky, satin, normal),
                mean(&|ray| ggx(0.37, (ray + normal).normalize().dot(normal))),
            );
        }
    }
}

#[test]
fn a_small_sun_in_a_panorama_lights_a_matt_surface_by_its_power() {
    let mut studio = Studio::new();
    let mut pixels = vec![[0.0; 3]; 2048 * 1024];
    pixels[512 * 2048 + 1100] = [60_000.0; 3];
    let sky = Sky::default().with_image(studio.assets.add(Image::from_light(2048, 1024, &pixels).unwrap()));
    let (wall, turn) = (studio.wall(chalk()), 76.5 * PI / 1024.0);
    for angle in [0.0, 0.5, 1.0f32] {
        let normal = Vec3::new((turn + angle).sin(), 0.0, -(turn + angle).cos());
        assert_within(
            2,
            facing(&mut studio, &sky, wall, normal),
            grey(60_000.0 * (PI / 1024.0).powi(2) * angle.cos() / PI),
        );
    }
}

#[test]
fn a_colour_stands_for_an_even_sky_which_replaces_the_default_ambient_light_and_keeps_the_sun() {
    let eye =
        json!({ "components": { "camera": { "type": "orthographic", "scale": 1, "tone-mapping": "clip" } } });
    let root = json!({ "children": [eye, quad(json!({ "roughness": 1 }), json!({}))] });
    let shown = picture(Setup::new(json!({ "sky": "#204080", "root": root })).drawn());
    let sun = 0.8 * reflected(&chalk(), Vec3::Z, Vec3::Z, Vec3::new(0.35, 0.8, 0.6).normalize());
    assert_eq!(shown.at(2, 2), [0x20, 0x40, 0x80]);
    assert_near(shown.middle(), bytes(sun + light_of(Color::hex(0x204080))));
}

#[test]
fn without_a_sky_metal_shows_its_colour_in_ambient_light() {
    let mut studio = Studio::new();
    let wall = studio.wall(chalk().with_color(Color::hex(0xe0a040)).with_metallic(1.0).with_roughness(0.1));
    let shown = studio.shoot(|frame| {
        frame.push_light(&ambient(0.5), STILL);
        put(frame, wall, STILL);
    });
    assert_near(shown.middle(), bytes(0.5 * light_of(Color::hex(0xe0a040))));
}

#[test]
fn a_path_stands_for_a_panorama_and_an_hdr_file_keeps_its_light_above_one() {
    let mut file = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n".to_vec();
    // 4, 2 and 1.
    file.extend([128, 64, 32, 131].repeat(2));
    let eye = json!({ "components": { "camera": { "exposure": -3, "tone-mapping": "clip" }, "light-source": { "intensity": 0 } } });
    let root = json!({ "children": [eye, quad(json!({}), at(0.0, 0.0, -3.0))] });
    let with =
        |sky: Value| Setup::new(json!({ "sky": sky, "root": root })).file("a.hdr", file.clone()).drawn();
    for sky in [json!("a.hdr"), json!({ "image": "a.hdr" })] {
        let shown = picture(with(sky));
        [shown.middle(), shown.at(2, 2)]
            .into_iter()
            .for_each(|found| assert_near(found, bytes(Vec3::new(0.5, 0.25, 0.125))));
    }
    let mut game = with("gone.hdr".into()).start();
    assert_near(Picture::of(game.steps(2)).at(2, 32), bytes(gradient(&Sky::default(), Vec3::NEG_Y * 0.008)));
    game.expect_problem(&["gone.hdr", "main.scn.json:1:"]);
    with(json!({ "zenit": "#ffffff" })).start().expect_problem(&["zenit", "zenith"]);
}

#[test]
fn a_panorama_is_made_over_several_frames_and_an_edit_replaces_it_without_a_gap() {
    let mut studio = Studio::new();
    studio.assets = studio.assets.waiting(false);
    let of = |light| Image::from_light(1, 1, &[light]).unwrap();
    let image = studio.assets.add(of([1.0, 0.0, 0.0]));
    let sky = even(Color::BLACK).with_image(image.clone());
    let waits: Vec<_> = (0..7).map(|_| studio.warm(|frame| frame.set_sky(&sky))).collect();
    assert_eq!(waits, [1, 1, 1, 1, 1, 0, 0]);
    studio.assets.replace(&image, of([0.0, 1.0, 0.0])).unwrap();
    let shown: Vec<_> = (0..7).map(|_| studio.shoot(|frame| frame.set_sky(&sky)).middle()).collect();
    assert_eq!(shown, [RED, RED, RED, RED, RED, GREEN, GREEN]);
}

#[test]
fn fog_fades_to_its_colour_or_the_sky_or_the_background_by_the_distance_past_its_start() {
    let mut studio = Studio::new();
    let wall = studio.wall(chalk().with_color(Color::hex(0xff4000)));
    let (day, teal, fog) = (
        Sky::default().with_intensity(0.0),
        Color::hex(0x20a0a0),
        Fog::default().with_density(0.2).with_start(6.0),
    );
    let cases: [(Fog, Option<&Sky>, Seen); 3] = [
        (fog.clone().with_color(teal), Some(&day), &|_| light_of(teal)),
        (fog.clone(), Some(&day), &|ray| gradient(&day, ray)),
        (fog, None, &|_| Vec3::Z),
    ];
    for (fog, sky, haze) in cases {
        for (is_deep, depth) in [(true, 5.0), (true, 80.0), (false, 9.0)] {
            let shown = studio.shoot(|frame| {
                frame.push_camera(
                    &if is_deep { deep_camera() } else { flat_camera() },
                    moved(0.0, 0.0, depth),
                );
                frame.set_background(Color::hex(0x0000ff));
                frame.set_sky(sky);
                frame.set_fog(&fog);
                frame.push_light(&ambient(0.8), STILL);
                put(frame, wall, scaled(99.0, 99.0, 1.0));
            });
            for pixel in shown.places() {
                let (ray, length) =
                    (place_of(pixel) * f32::from(is_deep)).extend(-1.0).normalize_and_length();
                let clear = (-0.2 * (length * depth - 6.0).max(0.0)).exp();
                assert_near(
                    shown.at(pixel.x, pixel.y),
                    bytes(haze(ray).lerp(0.8 * light_of(Color::hex(0xff4000)), clear)),
                );
            }
        }
    }
}

#[test]
fn thick_fog_hides_a_wall_in_the_panorama_behind_it() {
    let mut studio = Studio::new();
    let (sky, wall) = (panorama(&studio).with_rotation(Angle(1.0)), studio.wall(chalk()));
    let shown = studio.shoot(|frame| {
        frame.push_camera(&Camera::default().with_fov(Angle(FRAC_PI_2)), moved(0.0, 0.0, 1.0));
        frame.set_sky(&sky);
        frame.set_fog(&Fog::default().with_density(20.0));
        put(frame, wall, STILL);
    });
    for pixel in shown.places() {
        let ray = Quat::from_rotation_y(-1.0) * place_of(pixel).extend(-1.0).normalize();
        assert_near(shown.at(pixel.x, pixel.y), bytes(neutral(glow(ray))));
    }
}

#[test]
fn a_frame_over_another_has_its_own_sky_light_shadows_and_glass_and_shows_no_sky() {
    let mut studio = Studio::new();
    let (wall, glass) = (studio.wall(chalk()), chalk().with_color(Color::rgba(0.0, 0.0, 0.0, 0.4)));
    let glass = studio.wall(glass.with_metallic(1.0).with_alpha(AlphaMode::Blend));
    let green = Sky::default().with_image(studio.texture(1, &[[0, 255, 0, 255]]).image);
    let under = |frame: &mut Frame| frame.set_sky(&even(Color::hex(0x0000ff)));
    let over = |frame: &mut Frame| {
        frame.set_sky(&green);
        frame.push_light(&sun_from(Vec3::new(0.0, 0.6, 0.8), 1.0).with_shadows(true), STILL);
        put(frame, wall, moved(1.0, 0.0, 0.0));
        put(frame, wall, moved(1.0, 3.0, 4.0));
        put(frame, glass, moved(-1.5, 0.0, 0.0));
    };
    studio.stack(&[&under, &over]).unwrap();
    let shown = studio.stack(&[&under, &over]).unwrap();
    assert_eq!([shown.at(24, 32), shown.at(48, 32)], [BLUE, GREEN]);
    assert_near([shown.at(8, 32)[2]; 3], grey(0.6));
}

#[test]
fn a_custom_shader_of_many_textures_leaves_the_skys_light_alone() {
    let mut studio = Studio::new();
    let names = ('a'..='j').map(|name| format!("u_{name}"));
    let declared: String = names.clone().map(|name| format!("uniform sampler2D {name};")).collect();
    let product = Vec::from_iter(names.map(|name| format!("texture({name}, vec2(0)).rgb"))).join(" * ");
    let custom = studio.wall(studio.shaded(&declared, &product));
    let walls = [studio.wall(chalk()), custom, studio.wall(chalk())];
    let shown = studio.shoot(|frame| {
        light_by(frame, &even(Color::hex(0x406080)));
        walls
            .into_iter()
            .zip([-0.6, 0.0, 0.6])
            .for_each(|(wall, x)| put(frame, wall, moved(x, 0.0, 0.0) * scaled(0.3, 1.0, 1.0)));
    });
    assert_eq!(shown.middle(), WHITE);
    [12, 52].into_iter().for_each(|x| assert_near(shown.at(x, 32), [0x40, 0x60, 0x80]));
}

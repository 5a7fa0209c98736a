//! From light to bytes: tone curves, exposure, blending and multisampling.

use caique::core::ToneMapping;

use super::formulas::*;
use caique::prelude::{Anchor, Rect};

use super::studio::*;
use super::*;

#[test]
fn each_curve_follows_its_formula_at_each_exposure() {
    let mut studio = Studio::new();
    type Curve = fn(Vec3) -> Vec3;
    let curves: [(_, Curve); 3] =
        [(ToneMapping::Neutral, neutral), (ToneMapping::Agx, agx), (ToneMapping::Clip, |light| light)];
    for color in [0xffffff, 0xff8020, 0x3060c0].map(Color::hex) {
        let glowing = studio.wall(chalk().with_emissive(color).with_emissive_intensity(1.5));
        for (tone_mapping, curve) in curves {
            for stops in [-6.0, -3.5, -1.0, 0.0, 1.0, 4.0f32] {
                let shown = studio.shoot(|frame| {
                    frame.push_camera(
                        &flat_camera().with_tone_mapping(tone_mapping).with_exposure(stops),
                        STILL,
                    );
                    frame.push_light(&ambient(0.0), STILL);
                    put(frame, glowing, STILL);
                });
                assert_near(shown.middle(), bytes(curve(light_of(color) * 1.5 * stops.exp2())));
            }
        }
    }
}

#[test]
fn a_camera_in_a_file_is_neutral_unless_it_says_otherwise() {
    for (keys, wanted) in [
        (json!({}), neutral(Vec3::ONE)),
        (json!({ "tone-mapping": "agx", "exposure": 1 }), agx(Vec3::splat(2.0))),
    ] {
        let eye = json!({ "components": { "camera": keys, "light-source": { "type": "ambient" } } });
        assert_near(
            picture(bare_scene(vec![eye, quad(json!({}), at(0.0, 0.0, -1.0))])).middle(),
            bytes(wanted),
        );
    }
}

#[test]
fn what_is_not_lit_keeps_its_bytes_under_any_curve_exposure_and_fog() {
    let mut studio = Studio::new();
    let sign = studio.wall(flat(Color::hex(0xf01080)));
    // It makes the picture one that can blend light.
    let glass = studio.wall(chalk().with_alpha(AlphaMode::Blend));
    for (tone_mapping, samples) in [(ToneMapping::Neutral, 1), (ToneMapping::Agx, 4)] {
        studio.surface.samples = Some(samples);
        let shown = studio.shoot(|frame| {
            frame.push_camera(
                &flat_camera().with_tone_mapping(tone_mapping).with_exposure(2.0),
                moved(0.0, 0.0, 5.0),
            );
            frame.set_background(Color::hex(0x1f80c3));
            frame.set_fog(&Fog::default().with_density(1.0));
            put(frame, sign, scaled(0.5, 0.5, 1.0));
            put(frame, glass, moved(1.75, 0.0, 0.0));
            frame
                .screen(Anchor::TopLeft)
                .rect(Rect::centered(Vec2::ZERO, Vec2::splat(8.0)), Color::hex(0x0a6efa));
        });
        assert_eq!(
            [shown.middle(), shown.at(8, 8), shown.at(1, 1)],
            [[0xf0, 0x10, 0x80], [0x1f, 0x80, 0xc3], [0x0a, 0x6e, 0xfa]]
        );
    }
}

#[test]
fn lit_glass_mixes_light_and_unlit_glass_over_it_mixes_bytes() {
    let mut studio = Studio::new();
    let glass = |color| chalk().with_color(color).with_alpha(AlphaMode::Blend);
    let red = studio.wall(glass(Color::rgba(1.0, 0.0, 0.0, 0.25)));
    let veil = studio.wall(glass(Color::rgba(0.0, 0.0, 0.0, 0.5)).with_unlit(true));
    for samples in [1, 4] {
        studio.surface.samples = Some(samples);
        let shown = studio.shoot(|frame| {
            frame.set_background(Color::rgb(0.0, 0.0, 1.0));
            frame.push_light(&ambient(1.0), STILL);
            put(frame, veil, moved(1.0, 0.0, 1.0));
            put(frame, red, STILL);
        });
        let mixed = bytes(Vec3::new(0.25, 0.0, 0.75));
        assert_near(shown.at(16, 32), mixed);
        assert_near(shown.at(48, 32), mixed.map(|byte| byte / 2));
    }
}

#[test]
fn multisampling_shows_how_much_of_a_pixel_is_covered() {
    let mut studio = Studio::new();
    let wall = studio.wall(flat(Color::WHITE));
    // The four samples of a pixel lie in its four columns.
    for (samples, covered, wanted) in
        [(4, 0.25, 64), (4, 0.5, 128), (4, 0.75, 191), (1, 0.25, 0), (1, 0.75, 255)]
    {
        studio.surface.samples = Some(samples);
        let shown = studio.shoot(|frame| put(frame, wall, moved(covered / 32.0 - 1.0, 0.0, 0.0)));
        assert_near(shown.at(32, 20), [wanted; 3]);
        assert_eq!([shown.at(31, 20), shown.at(33, 20)], [WHITE, BLACK]);
    }
}

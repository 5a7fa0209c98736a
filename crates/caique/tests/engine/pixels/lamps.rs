//! Many point and spot lights, against the plain sum of them all.

use caique::core::Random;

use super::formulas::*;
use super::studio::*;
use super::*;

/// What a lamp at `from` gives a chalk surface.
fn given(lamp: &Light, from: Vec3, [point, normal, to_eye]: [Vec3; 3]) -> Vec3 {
    let (to_light, distance) = (from - point).normalize_and_length();
    let fade = lamp.range.map_or(1.0, |range| (1.0 - (distance / range).powi(4)).max(0.0));
    let [outer, inner] = [0.5, 0.4].map(|share| (lamp.angle.0 * share).cos());
    let cone = ((-to_light.dot(lamp.direction.normalize()) - outer) / (inner - outer)).clamp(0.0, 1.0);
    let cone = if lamp.kind == LightKind::Spot { cone } else { 1.0 };
    light_of(lamp.color)
        * lamp.intensity
        * (fade * cone / distance).powi(2)
        * reflected(&chalk(), normal, to_eye, to_light)
}

#[test]
fn clustered_or_not_every_pixel_has_the_sum_of_all_lamps_and_suns() {
    let (mut studio, mut random) = (Studio::new(), Random::new(7));
    let floor = studio.wall(chalk());
    // It slopes away, so that it crosses many depths.
    let slope = Affine3A::from_rotation_x(-0.7);
    let normal = slope.transform_vector3(Vec3::Z);
    for (count, is_deep) in [(3, true), (5, true), (256, true), (256, false)] {
        let mut lamp = |index: usize| {
            let mut number = |range| random.range(range);
            let color = Color::rgb(number(0.0..1.0), number(0.0..1.0), number(0.0..1.0));
            let mut lamp = Light::new(LightKind::Point)
                .with_color(color)
                .with_intensity(0.1)
                .with_range(number(0.5..2.0));
            if index % 3 == 1 {
                lamp = lamp.with_angle(Angle(number(0.5..4.0))).with_direction(Vec3::new(
                    number(-1.0..1.0),
                    -1.0,
                    -1.0,
                ));
                lamp.kind = LightKind::Spot;
            }
            lamp.range = lamp.range.filter(|_| index != 2);
            (lamp, slope.transform_point3(Vec3::new(number(-4.0..4.0), number(-3.0..8.0), number(0.3..0.6))))
        };
        let lamps: Vec<_> = (0..count).map(&mut lamp).collect();
        let eye = Vec3::Z * 3.0;
        let shown = studio.shoot(|frame| {
            let camera = if is_deep { deep_camera() } else { flat_camera().with_scale(4.0) };
            frame.push_camera(&camera, Affine3A::from_translation(eye));
            lamps.iter().for_each(|(lamp, from)| frame.push_light(lamp, Affine3A::from_translation(*from)));
            (0..2).for_each(|_| frame.push_light(&sun_from(normal, 0.005), STILL));
            put(frame, floor, slope * scaled(40.0, 40.0, 1.0));
        });
        for pixel in shown.places() {
            let place = place_of(pixel);
            let (start, ray) = if is_deep {
                (eye, place.extend(-1.0).normalize())
            } else {
                ((place * 4.0).extend(3.0), Vec3::NEG_Z)
            };
            let point = start - ray * start.dot(normal) / ray.dot(normal);
            let sum: Vec3 = lamps.iter().map(|(lamp, from)| given(lamp, *from, [point, normal, -ray])).sum();
            assert_near(
                shown.at(pixel.x, pixel.y),
                bytes(sum + 0.01 * reflected(&chalk(), normal, -ray, normal)),
            );
        }
        assert_eq!(studio.switches().contains("CLUSTERS"), count > 3);
    }
}

#[test]
fn lamps_without_a_range_are_dropped_only_where_they_could_not_show() {
    let mut studio = Studio::new();
    let wall = studio.wall(chalk());
    let mut shoot = |exposure: f32| {
        studio.shoot(|frame| {
            frame.push_camera(&flat_camera().with_exposure(exposure), STILL);
            (0..300).for_each(|_| frame.push_light(&Light::default(), moved(100.0, 0.0, -1.0)));
            put(frame, wall, STILL);
        });
        studio.game.problems().len()
    };
    // At 100 each gives 0.0001, and half a step of sRGB is 0.00015. There are too many only if they count.
    assert_eq!([shoot(0.0), shoot(1.0)], [0, 1]);
}

#[test]
fn lights_that_cannot_have_what_they_ask_warn_once() {
    let casting = sun_from(Vec3::Z, 0.25).with_shadows(true);
    for (lights, light, says) in [
        (vec![Light::default().with_shadows(true); 2], 2.02 / 16.0, "point or spot"),
        (vec![casting; 2], 0.505, "only the first"),
        (vec![sun_from(Vec3::Z, 0.01); 40], 0.3232, "32 directional"),
    ] {
        let mut studio = Studio::new();
        let wall = studio.wall(chalk());
        for _ in 0..2 {
            let shown = studio.shoot(|frame| {
                lights.iter().for_each(|light| frame.push_light(light, moved(0.0, 0.0, 4.0)));
                put(frame, wall, STILL);
            });
            assert_near(shown.middle(), grey(light));
        }
        studio.game.expect_problem(&["warning", says]);
    }
}

#[test]
fn a_file_is_told_where_its_light_asks_for_what_it_cannot_have() {
    let lit_by = |light: &str| {
        let text = format!(
            r#"{{ "root": {{ "components": {{ "camera": {{}}, "light-source":{}{light} }} }} }}"#,
            "\n"
        );
        Setup::new(text).drawn()
    };
    let mut game = lit_by(r#"{ "shadows": true }"#).start();
    game.steps(2).expect_problem(&["warning", "only a directional light", "main.scn.json:2:14"]);
    let said =
        lit_by(r#"{ "direction": [0, 0, 0], "type": "spot" }"#).problems_of(caique::core::Engine::start);
    let said = said[0].to_string();
    assert!(
        said.starts_with("error") && said.contains("no length") && said.contains("main.scn.json:2:16"),
        "{said}"
    );
    lit_by(r#"{ "direction": [0, 0, 0] }"#).start().steps(1);
}

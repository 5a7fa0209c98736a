//! What a game's own shaders are told of the camera, the lights, the sky and the fog.

use caique::core::{Shader, Source, ToneMapping, UniformValue, Uniforms};

use super::formulas::*;
use super::studio::*;
use super::*;

/// A shader with the library, which shows the sRGB `color` that `code` leads to, for each pixel at `place`.
fn including(studio: &Studio, code: &str, color: &str) -> Material {
    let vertex = "#version 330 core\n#include <caique>
        in vec3 a_position; in mat4 a_model; uniform mat4 u_proj_view; out vec3 place;
        void main() { place = (a_model * vec4(a_position, 1)).xyz; gl_Position = u_proj_view * vec4(place, 1); }";
    let fragment = format!(
        "#version 330 core\r\n # include <caique> // light\r\n#include <caique>\nin vec3 place; out vec4 pixel;
        void main() {{ {code} pixel = vec4({color}, 1); }}"
    );
    let shader = Shader::from_glsl(Source::new("a.vert", vertex), Source::new("a.frag", fragment));
    Material::default().with_shader(studio.assets.add(shader))
}

fn seen(studio: &mut Studio, material: Material) -> Rgb {
    let (wall, [red, green, blue]) = (studio.wall(material), [0xff0000, 0x00ff00, 0x0000ff].map(Color::hex));
    let shown = studio.shoot(|frame| {
        frame.push_camera(&flat_camera(), moved(0.2, 0.4, 0.6));
        frame.set_sky(Some(
            &Sky::default().with_zenith(red).with_horizon(green).with_ground(blue).with_intensity(0.2),
        ));
        frame.set_fog(&Fog::default().with_density(0.4).with_start(0.6));
        frame.push_light(&sun_from(Vec3::new(0.0, 3.0, 4.0), 0.4).with_color(red), STILL);
        frame.push_light(&ambient(0.2), STILL);
        put(frame, wall, STILL);
    });
    shown.middle()
}

#[test]
fn each_uniform_is_set_where_it_is_declared() {
    let mut studio = Studio::new();
    for (declared, color, wanted) in [
        ("vec3 u_camera_position", "u_camera_position", [51, 102, 153]),
        ("vec3 u_to_sun", "u_to_sun", [0, 153, 204]),
        ("vec3 u_sun_color, u_ambient_color", "u_sun_color + u_ambient_color", [153, 51, 51]),
        (
            "vec3 u_sky_zenith, u_sky_horizon, u_sky_ground",
            "u_sky_zenith + 0.4 * u_sky_horizon + 0.2 * u_sky_ground",
            [255, 102, 51],
        ),
        (
            "float u_sky_intensity, u_fog_density, u_fog_start",
            "vec3(u_sky_intensity, u_fog_density, u_fog_start)",
            [51, 102, 153],
        ),
        ("vec3 u_fog_color", "u_fog_color", GREEN),
    ] {
        let material = studio.shaded(&format!("uniform {declared};"), color);
        assert_near(seen(&mut studio, material), wanted);
    }
}

#[test]
fn a_materials_own_value_wins_and_another_type_is_left_alone() {
    let mut studio = Studio::new();
    let given =
        |name: &str, numbers: &[f64]| Uniforms::default().with(name, UniformValue::Bare(numbers.into()));
    let sunny = studio.shaded("uniform vec3 u_sun_color;", "u_sun_color");
    assert_eq!(seen(&mut studio, sunny.clone().with_uniforms(given("sun_color", &[0.0, 0.0, 1.0]))), BLUE);
    assert_near(seen(&mut studio, sunny), [102, 0, 0]);
    let foggy =
        including(&studio, "", "caique_fog(place).rgb").with_uniforms(given("fog_color", &[1.0, 0.0, 1.0]));
    assert_eq!(seen(&mut studio, foggy), MAGENTA);

    let other = studio.shaded("uniform float u_sun_color = 0.2;", "vec3(u_sun_color)");
    assert_eq!(seen(&mut studio, other.clone().with_uniforms(given("sun_color", &[1.0]))), WHITE);
    assert_eq!(studio.game.problems(), [""; 0]);
    assert_near(seen(&mut studio, other), [51; 3]);
    studio.game.expect_problem(&["warning", "`u_sun_color` only if it is a vec3"]);
}

#[test]
fn the_library_matches_the_built_in_fog_under_every_sky_camera_and_tone_curve() {
    let mut studio = Studio::new();
    let code = "vec4 fog = caique_fog(place);
        vec3 shown = caique_tone_map(caique_linear(vec3(1, 0.4, 0.2)) * caique_ambient(vec3(0, 0, 1)));";
    let own = including(&studio, code, "caique_srgb(mix(shown, fog.rgb, fog.a))");
    let walls = [chalk().with_color(Color::hex(0xff6633)), own].map(|material| studio.wall(material));
    let turned = skies::panorama(&studio).with_rotation(Angle(1.0));
    let picture = studio.assets.add(Image::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 90, 255, 255]).unwrap());
    let skies =
        [Sky::default(), turned, Sky::default().with_image(picture)].map(|sky| sky.with_intensity(0.0));
    let fog = Fog::default().with_density(0.2).with_start(2.0);
    for sky in skies.iter().map(Some).chain([None]) {
        for (mut camera, fog) in [
            (deep_camera().with_tone_mapping(ToneMapping::Neutral), Some(fog.clone())),
            (flat_camera().with_tone_mapping(ToneMapping::Agx), Some(fog.clone())),
            (deep_camera(), Some(fog.clone().with_color(Color::hex(0x20a0a0)))),
            (deep_camera(), None),
        ] {
            camera.exposure = 0.5;
            let [built_in, own] = walls.map(|wall| {
                studio.shoot(|frame| {
                    frame.push_camera(&camera, moved(1.0, 2.0, 5.0) * Affine3A::from_rotation_x(0.2));
                    frame.set_background(Color::hex(0x0000ff));
                    frame.set_sky(sky);
                    frame.set_fog(fog.as_ref());
                    frame.push_light(&ambient(0.8), STILL);
                    put(frame, wall, scaled(99.0, 99.0, 1.0));
                })
            });
            own.places().for_each(|at| assert_near(own.at(at.x, at.y), built_in.at(at.x, at.y)));
        }
    }
}

#[test]
fn the_light_from_the_sky_is_what_a_matt_surface_gathers() {
    let mut studio = Studio::new();
    let day = Sky::default().with_intensity(0.8);
    let gradient = |ray: Vec3| {
        let (pole, power) = if ray.y > 0.0 { (day.zenith, 4) } else { (day.ground, 12) };
        0.8 * light_of(pole).lerp(light_of(day.horizon), (1.0 - ray.y.abs()).powi(power))
    };
    let glowing = skies::panorama(&studio);
    let cases: [(&Sky, &dyn Fn(Vec3) -> Vec3); 2] = [(&day, &gradient), (&glowing, &skies::glow)];
    for normal in [Vec3::Y, Vec3::X, Vec3::NEG_Y, Vec3::new(0.6, 0.8, 0.0), Vec3::new(0.0, -0.6, 0.8)] {
        let color = format!("caique_ambient(vec3({}, {}, {}))", normal.x, normal.y, normal.z);
        let wall = including(&studio, "", &color);
        let wall = studio.wall(wall);
        for (sky, light) in cases {
            let shown = studio.shoot(|frame| {
                frame.set_sky(sky);
                put(frame, wall, STILL);
            });
            // A spiral of rays, as dense as the cosine.
            let ray = |at: u16| {
                let share = (f32::from(at) + 0.5) / 4000.0;
                let flat = Vec2::from_angle(f32::from(at) * 2.399_963) * share.sqrt();
                Quat::from_rotation_arc(Vec3::Z, normal) * flat.extend((1.0 - share).sqrt())
            };
            let wanted = (0..4000).map(|at| light(ray(at))).sum::<Vec3>() / 4000.0;
            let found = Vec3::from_array(shown.middle().map(f32::from)) / 255.0;
            assert!(found.abs_diff_eq(wanted, 0.02), "{found} is not {wanted}, facing {normal}");
        }
    }
}

#[test]
fn an_error_keeps_its_line_and_no_other_file_can_be_included() {
    let mut studio = Studio::new();
    for (code, parts) in
        [("oops();", ["a.frag:5", "oops"]), ("\n#include <mine>\n", ["a.frag:6", "only `#include <caique>`"])]
    {
        let broken = including(&studio, code, "place");
        assert_eq!(seen(&mut studio, broken), MAGENTA);
        studio.game.expect_problem(&parts);
    }
}

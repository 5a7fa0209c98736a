//! Lit surfaces.
//!
//! Seen and lit head on, a surface of roughness 1 gives back its colour and a highlight of 0.04 / 4 = 0.01.
//! The sRGB bytes of some amounts of light: 0.2 is 124, 0.25 is 137, 0.5 is 188.

use super::*;

fn light(settings: Value, transform: Value) -> Value {
    json!({ "transform": transform, "components": { "light-source": settings } })
}

fn sun(intensity: f32, direction: [f32; 3]) -> Value {
    light(json!({ "type": "directional", "intensity": intensity, "direction": direction }), json!({}))
}

const AHEAD: [f32; 3] = [0.0, 0.0, -1.0];

fn matt() -> Value {
    json!({ "roughness": 1 })
}

/// A matt white wall that fills the view.
fn wall_under(lights: impl IntoIterator<Item = Value>) -> Picture {
    picture(scene(lights.into_iter().chain([quad(matt(), json!({ "scale": [2, 2, 1] }))])))
}

#[test]
fn ambient_lights_add_up_as_light_and_multiply_the_colour() {
    let ambient = |color| light(json!({ "type": "ambient", "color": color, "intensity": 0.25 }), json!({}));
    assert_near(wall_under([ambient("#ffffff"), ambient("#ff0000")]).middle(), [188, 137, 137]);
    // #808080 is 0.2159 of light, and a quarter of that is 0.0540.
    assert_near(
        picture(scene([ambient("#ffffff"), quad(json!({ "color": "#8000ff" }), json!({}))])).middle(),
        [66, 0, 137],
    );
}

#[test]
fn a_directional_light_follows_the_cosine_and_does_not_shine_from_behind() {
    // 0.5 · 1.01 = 0.505.
    assert_near(wall_under([sun(0.5, AHEAD)]).middle(), [188; 3]);
    // At 60°: 0.5 · (1 + 0.04 / 3) · cos 60° = 0.2533.
    assert_near(wall_under([sun(0.5, [3f32.sqrt(), 0.0, -1.0])]).middle(), [138; 3]);
    assert_eq!(wall_under([sun(5.0, [0.0, 0.0, 1.0])]).middle(), BLACK);
    let turned =
        light(json!({ "type": "directional", "intensity": 0.5 }), json!({ "rotation": ["60deg", 0, 0] }));
    assert_near(wall_under([turned]).middle(), [138; 3]);
}

#[test]
fn a_point_light_fades_with_the_square_of_the_distance_and_ends_at_its_range() {
    let bulb = |z, range: Value| {
        wall_under([light(json!({ "type": "point", "range": range }), at(0.0, 0.0, z))]).middle()
    };
    // 1.01 / 4 = 0.2525, and 1.01 / 16 = 0.0631.
    assert_near(bulb(2.0, Value::Null), [138; 3]);
    assert_near(bulb(4.0, Value::Null), [71; 3]);
    // At half its range: 0.2525 · (1 - 0.5⁴)² = 0.2219.
    assert_near(bulb(2.0, json!(4)), [130; 3]);
    assert_eq!(bulb(2.0, json!(2)), BLACK);
}

#[test]
fn a_spot_light_shines_in_a_cone_of_its_full_angle() {
    // 2 · atan(0.25) from a height of 2 lights a circle of radius 0.5, which is 16 pixels.
    let spot = json!({ "type": "spot", "angle": 2.0 * 0.25f32.atan() });
    let shown = wall_under([light(spot, at(0.0, 0.0, 2.0))]);
    assert_near(shown.middle(), [138; 3]);
    assert_eq!(shown.extent(), Some([16, 16, 32, 32]));
    assert_eq!(shown.at(18, 18), BLACK);
}

#[test]
fn a_scene_with_no_light_gets_a_default_one_and_a_dark_light_replaces_it() {
    // The sun's cosine is 0.6 / 1.0595 = 0.5663, so 0.2 + 0.8 · 0.5663 · 1.0128 = 0.6588.
    assert_near(wall_under([]).middle(), [212; 3]);
    assert_eq!(wall_under([sun(0.0, AHEAD)]).middle(), BLACK);
}

#[test]
fn metal_has_only_a_highlight_in_its_own_colour_and_emission_needs_no_light() {
    let under =
        |intensity, material| picture(scene([sun(intensity, AHEAD), quad(material, json!({}))])).middle();
    assert_near(under(1.0, json!({ "color": "#ff0000", "metallic": 1, "roughness": 1 })), [137, 0, 0]);
    // At a roughness of 0.5 the highlight is 0.04 / (4 · 0.5⁴) = 0.16.
    assert_near(under(1.0, json!({ "color": "#000000" })), [111; 3]);
    assert_near(under(0.0, json!({ "emissive": "#204080" })), [0x20, 0x40, 0x80]);
}

#[test]
fn uneven_scale_keeps_normals_square_to_the_surface() {
    // Stretched three times along X, a slope of 60° becomes one of 30°, which this sun faces.
    let slope = quad(matt(), json!({ "rotation": [0, "60deg", 0] }));
    let stretched = json!({ "transform": { "scale": [3, 1, 1] }, "children": [slope] });
    // 0.5 · (1 + 0.04 / (2 + 2 cos 30°)) = 0.5054. A normal that was stretched too would give 0.33.
    assert_near(picture(scene([stretched, sun(0.5, [-1.0, 0.0, -(3f32.sqrt())])])).middle(), [188; 3]);
}

#[test]
fn mirrored_flattened_and_back_faces_are_lit_like_the_front() {
    for scale in [[-1, 1, 1], [1, -1, 1], [1, 1, -1], [-1, -1, -1], [1, 1, 0]] {
        let cube = object("builtin:cube", matt(), json!({ "scale": scale }));
        assert_near(picture(scene([cube, sun(0.5, AHEAD)])).middle(), [188; 3]);
    }
    let back = quad(json!({ "roughness": 1, "double-sided": true }), json!({ "rotation": [0, "180deg", 0] }));
    assert_near(picture(scene([back, sun(0.5, AHEAD)])).middle(), [188; 3]);
}

#[test]
fn of_too_many_lights_the_nearest_are_used_with_one_warning() {
    let bulb =
        |color, intensity: f32, z| light(json!({ "color": color, "intensity": intensity }), at(0.0, 0.0, z));
    let mut entities = vec![bulb("#ff0000", 9.0, 3.0); 40];
    entities.extend(vec![bulb("#00ff00", 1.0 / 256.0, 2.0); 256]);
    let mut game = scene(entities.into_iter().chain([quad(matt(), json!({}))])).start();
    assert_near(Picture::of(game.steps(2)).middle(), [0, 138, 0]);
    game.expect_problem(&["warning", "256 lights"]);
}

//! Where things land on the screen, and what is culled.

use caique::glam::Vec3;

use super::*;

fn camera(settings: Value, transform: Value) -> Value {
    json!({ "transform": transform, "components": { "camera": settings } })
}

fn white_quad(transform: Value) -> Value {
    quad(unlit("#ffffff"), transform)
}

fn wide(setup: Setup) -> Setup {
    setup.file("main.wndw.json", r#"{ "size": [128, 64], "samples": 1 }"#)
}

#[test]
fn a_perspective_camera_has_a_vertical_field_of_view_with_y_up() {
    // At a distance of 2, 90° shows 4 units in 64 pixels.
    let eye = camera(json!({ "fov": "90deg" }), at(0.0, 0.0, 2.0));
    let shown = picture(wide(bare_scene(vec![eye, white_quad(at(1.0, 1.0, 0.0))])));
    assert_eq!(shown.extent(), Some([72, 8, 16, 16]));
}

#[test]
fn the_default_field_of_view_is_60_degrees() {
    // The view is 2 · tan 30° · √3 = 2 units high.
    let eye = camera(json!({}), at(0.0, 0.0, 3f32.sqrt()));
    assert_eq!(picture(bare_scene(vec![eye, white_quad(json!({}))])).extent(), Some([16, 16, 32, 32]));
}

#[test]
fn an_orthographic_camera_ignores_distance_and_defaults_to_one_unit_a_pixel() {
    for z in [-900.0, 0.0, 900.0] {
        assert_eq!(picture(wide(scene([white_quad(at(0.5, 0.0, z))]))).extent(), Some([64, 16, 32, 32]));
    }
    let eye = camera(json!({ "type": "orthographic" }), json!({}));
    let sprite = white_quad(json!({ "position": [10, -4, 0], "scale": [6, 2, 1] }));
    assert_eq!(picture(bare_scene(vec![eye, sprite])).extent(), Some([39, 35, 6, 2]));
}

#[test]
fn a_camera_turns_with_its_parent_and_ignores_its_scale() {
    let eye = camera(json!({ "fov": "90deg" }), json!({}));
    let rig = json!({ "transform": { "rotation": [0, "90deg", 0], "scale": [3, 5, 7] }, "children": [eye] });
    let ahead = white_quad(json!({ "position": [-2, 0, -1], "rotation": [0, "90deg", 0] }));
    assert_eq!(picture(bare_scene(vec![rig, ahead])).extent(), Some([40, 24, 16, 16]));
}

#[test]
fn the_active_camera_of_the_highest_priority_draws() {
    let mut entities = Vec::new();
    for (x, priority, color) in [(0.0, 1, "#ff0000"), (10.0, 5, "#00ff00"), (20.0, -2, "#0000ff")] {
        let mut eye = camera(json!({ "priority": priority }), at(x, 0.0, 2.0));
        eye["tag"] = color.into();
        entities.extend([eye, quad(unlit(color), at(x, 0.0, 0.0))]);
    }
    let mut game = bare_scene(entities).start();
    for (tag, color) in [("#00ff00", GREEN), ("#ff0000", RED), ("#0000ff", BLUE)] {
        assert_eq!(Picture::of(game.steps(1)).middle(), color);
        let drawing = game.entity(tag);
        game.entities().unwrap().set_active(drawing, false);
    }
    assert_eq!(Picture::of(game.steps(3)).extent(), None);
    game.expect_problem(&["warning", "no active camera"]);
}

#[test]
fn only_what_is_within_the_z_range_is_drawn() {
    for (z, instances) in [(-0.9, 0), (-1.1, 1), (-4.9, 1), (-5.1, 0), (2.0, 0)] {
        let eye = camera(json!({ "z-range": [1, 5] }), json!({}));
        let mut game = bare_scene(vec![eye, white_quad(at(0.0, 0.0, z))]).start();
        assert_eq!(Picture::of(game.steps(1)).middle() == WHITE, instances == 1);
        assert_eq!((game.last_frame().instances, game.last_frame().draw_calls), (instances, instances));
    }
}

#[test]
fn bounds_follow_scale_and_parents() {
    let parent =
        json!({ "tag": "Parent", "transform": at(10.0, 0.0, 0.0), "children": [white_quad(json!({}))] });
    let mut game = scene([parent]).start();
    assert_eq!(game.steps(1).last_frame().instances, 0);
    let parent = game.entity("Parent");
    // The middle stays far outside, and the left edge comes to x = 0.5.
    game.entities().unwrap().transform_mut(parent).unwrap().scale = Vec3::new(19.0, 1.0, 1.0);
    assert_eq!(Picture::of(game.steps(1)).extent(), Some([48, 16, 16, 32]));
}

#[test]
fn parrot_conventions_look_down_positive_z_with_a_horizontal_field_of_view() {
    // At a distance of 2, the default 90° shows 4 units in 128 pixels.
    let cube = object(
        "builtin:cube",
        unlit("#ffffff"),
        json!({ "position": [1, 0.25, 2.001], "scale": [1, 1, 0.002] }),
    );
    let mut setup = wide(bare_scene(vec![camera(json!({}), json!({})), cube]));
    setup.options.conventions = Some(caique::core::Conventions::Parrot);
    assert_eq!(picture(setup).extent(), Some([80, 8, 32, 32]));
}

#[test]
fn multisampling_softens_an_edge_that_cuts_a_pixel_in_half() {
    let setup = scene([white_quad(at(1.0 / 64.0, 0.0, 0.0))])
        .file("main.wndw.json", r#"{ "size": [64, 64], "samples": 4 }"#);
    let shown = picture(setup);
    assert_eq!([shown.at(15, 32), shown.at(17, 32)], [BLACK, WHITE]);
    assert_near(shown.at(16, 32), [128; 3]);
}

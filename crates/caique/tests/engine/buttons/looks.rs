use super::*;

fn pixel(game: &mut Game, x: u32, y: u32) -> [u8; 3] {
    let [r, g, b, _] = game.screenshot().unwrap().pixel(x, y).unwrap();
    [r, g, b]
}

#[test]
fn each_state_shows_its_colour_and_the_focus_a_ring() {
    let keys = json!({
        "color": "#110000", "hover-color": "#220000", "pressed-color": "#330000", "disabled-color": "#440000",
        "focus-color": "#00ff00",
    });
    let mut game =
        setup(json!([screen("Hud", "center", [button("A", [0, 0], keys)])]), &Log::default(), false)
            .drawn()
            .start();
    let reds =
        [to(0.0, 0.0), to(32.0, 32.0), DOWN, UP].map(|event| pixel(game.step_with([event]), 32, 27)[0]);
    assert_eq!(reds, [0x11, 0x22, 0x33, 0x22]);
    ["disabled", "focus"].into_iter().for_each(|key| set(&mut game, "A", key, true));
    assert_eq!([26, 27, 28].map(|y| pixel(game.steps(1), 32, y)), [[0; 3], [0, 255, 0], [0x44, 0, 0]]);
}

#[test]
fn a_button_has_a_plate_and_a_label_of_its_own_unless_its_entity_has_a_picture() {
    let mut pictured = button("B", [0, -16], json!({}));
    pictured["components"]["shape"] = json!({ "size": [4, 4], "color": "#0000ff" });
    let labelled = button(
        "A",
        [0, 16],
        json!({ "size": [60, 30], "label": "I", "label-size": 30, "label-color": "#ff0000" }),
    );
    let camera = json!({ "components": { "camera": { "type": "orthographic" } } });
    let mut game = setup(json!([camera, labelled, pictured]), &Log::default(), false).drawn().start();
    let found = [(10, 16), (32, 16), (32, 48), (26, 48)].map(|(x, y)| pixel(game.steps(1), x, y));
    assert_eq!(found, [[0x2c, 0x34, 0x44], [255, 0, 0], [0, 0, 255], [0; 3]]);
}

#[test]
fn an_edit_changes_a_buttons_look_and_reach_and_leaves_its_focus() {
    let scene = |keys| json!({ "background": "#000000", "root": screen("Hud", "center", [button("A", [0, 0], keys)]) });
    let before = scene(json!({ "color": "#110000", "hover-color": "#110000" }));
    let mut game = crate::reload::watched(Setup::new(before)).drawn().start();
    game.step_with([to(10.0, 32.0)]);
    assert_eq!((state(&mut game, "A"), pixel(&mut game, 10, 32)), (ButtonState::Idle, [0; 3]));
    game.edit_file("main.scn.json", scene(json!({ "size": [60, 10], "hover-color": "#002200" }))).steps(1);
    assert_eq!((state(&mut game, "A"), pixel(&mut game, 10, 32)), (ButtonState::Hovered, [0, 0x22, 0]));
    set(&mut game, "A", "focus", true);
    game.edit_file("main.scn.json", scene(json!({ "size": [60, 10], "hover-color": "#000033" }))).steps(1);
    assert_eq!((state(&mut game, "A"), pixel(&mut game, 10, 32)), (ButtonState::Focused, [0, 0, 0x33]));
}

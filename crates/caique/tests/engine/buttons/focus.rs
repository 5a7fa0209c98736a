use KeyCode::{Down, Enter, Left, LeftShift, Right, Space, Tab, Up};

use super::*;

/// A and B over C and D, over a disabled E and then a wide F; and a HUD in the corner.
fn menu() -> Json {
    json!([
        screen(
            "Menu",
            "center",
            [
                button("A", [-12, 12], json!({ "focus": true })),
                button("B", [12, 12], json!({})),
                button("C", [-12, 0], json!({})),
                button("D", [12, 0], json!({})),
                button("E", [-12, -12], json!({ "disabled": true })),
                button("F", [0, -24], json!({ "size": [44, 10] })),
            ]
        ),
        screen("Hud", "top", [button("Map", [0, -5], json!({}))]),
    ])
}

fn focus(game: &mut Game) -> String {
    let entities = game.entities().unwrap();
    entities.focus().and_then(|entity| entities.tag(entity)).unwrap_or("-".into()).into_owned()
}

fn route<B: Into<Button> + Copy>(game: &mut Game, buttons: &[B]) -> String {
    buttons.iter().map(|&button| focus(game.step_with(tap(button)))).collect()
}

#[test]
fn directions_move_the_focus_past_what_is_disabled_and_wrap_within_the_menu() {
    let (mut game, log) = start(menu());
    assert_eq!(route(&mut game, &[Right, Down, Left, Down, Right, Left, Down, Left, Left, Up]), "BDCFFFABAF");
    assert_eq!(route(&mut game, &[Tab; 6]), "ABCDFA");
    assert_eq!(route(&mut game, &[GamepadButton::DpadDown, GamepadButton::DpadRight]), "CD");
    assert_eq!(log.take_of("input"), NONE);
    assert_eq!(route(game.step_with([Event::press(LeftShift)]), &[Tab; 4]), "CBAF");
}

#[test]
fn a_stick_steps_once_for_each_push_and_seems_at_rest_to_the_game() {
    let (mut game, log) = start(menu());
    let push = |y| Event::StickMoved(GamepadId(1), Stick::Left, Vec2::Y * y);
    let seen = [-0.3, -0.7, -1.0, 0.0, -1.0].map(|y| focus(game.step_with([push(y)])));
    assert_eq!(seen.concat(), "ACCCF");
    assert_eq!(game.context(UnitId::MAIN).unwrap().input().vector("move"), Vec2::ZERO);
    assert_eq!(log.take_of("input"), NONE);
}

#[test]
fn enter_space_and_a_click_once_as_they_come_up() {
    let (mut game, log) = start(menu());
    game.step_with([Event::press(Space), Event::Text(' '), Event::KeyRepeated(Space), Event::Text(' ')]);
    assert_eq!(log.take(), ["focus A"]);
    game.step_with([Event::release(Space)]).step_with(tap(Enter)).step_with(tap(GamepadButton::A));
    assert_eq!(log.take(), ["click A"; 3]);

    game.step_with([
        Event::press(Enter),
        Event::press(Down),
        Event::KeyRepeated(Down),
        Event::release(Enter),
    ]);
    assert_eq!(log.take(), ["blur A", "focus C", "blur C", "focus F"]);
    game.step_with([Event::press(GamepadButton::A), Event::GamepadDisconnected(GamepadId(0))]);
    game.step_with([Event::press(KeyCode::X), Event::Text('x')]);
    assert_eq!(log.take(), ["input +X", "input Text('x')"]);
}

#[test]
fn the_mouse_moves_the_focus_within_its_menu_and_a_hud_never_takes_the_keys() {
    let (mut game, log) = start(menu());
    assert_eq!(focus(game.step_with([to(44.0, 32.0)])), "D");
    assert_eq!(focus(game.step_with([to(32.0, 5.0)])), "D");
    set_active(&mut game, "Menu", false);
    log.take();
    game.step_with([to(33.0, 5.0), DOWN, UP, Event::press(Space), Event::press(Up)]);
    assert_eq!(log.take(), ["click Map", "input +Space", "input +Up", "input fire", "input move"]);

    // What the game heard go down, it hears come up.
    set_active(&mut game, "Menu", true);
    game.step_with([Event::KeyRepeated(Up), Event::release(Space)]);
    assert_eq!(log.take()[..3], ["focus D", "input KeyRepeated(Up)", "input -Space"]);
    assert_eq!(focus(&mut game), "D");
}

#[test]
fn scripts_give_and_take_the_focus() {
    let (mut game, log) = start(menu());
    set(game.steps(1), "Map", "focus", true);
    assert_eq!(focus(&mut game), "Map");
    let (other, menu) = (game.steps(1).entity("B"), game.entity("Menu"));
    game.entities().unwrap().set_focus(Some(other)).unwrap();
    game.steps(1).entities().unwrap().set_focus(Some(Entity::GONE)).unwrap();
    let error = game.entities().unwrap().set_focus(Some(menu)).unwrap_err().to_string();
    assert!(error.contains("`Menu`") && error.contains("no `button`"), "{error}");
    assert_eq!(log.take(), ["focus A", "blur A", "focus Map", "blur Map", "focus B"]);

    // A player with only a gamepad must be able to leave a button that has been disabled.
    set(&mut game, "B", "disabled", true);
    assert_eq!(route(&mut game, &[Enter, Down]), "BD");
    game.entities().unwrap().set_focus(None).unwrap();
    game.step_with(tap(Enter));
    assert_eq!(log.take(), ["blur B", "focus D", "blur D", "input +Enter", "input -Enter"]);
}

#[test]
fn the_focus_is_saved_and_is_no_news_after_loading() {
    let (folder, (mut game, log)) = (tempfile::TempDir::new().unwrap(), start(menu()));
    assert_eq!(route(&mut game, &[Right, Down]), "BD");
    let path = folder.path().join("save.scn.json");
    game.save_scene(&path).unwrap();
    log.take();

    let mut loading = setup(menu(), &log, false);
    loading.options.scene = Some(path.display().to_string());
    loading.start().steps(2).step_with(tap(Enter));
    assert_eq!(log.take(), ["click D"]);
}

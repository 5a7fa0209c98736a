use super::*;

fn lone() -> Json {
    json!([screen("Hud", "center", [button("A", [0, 0], json!({}))])])
}

/// The button that a click at this point of the window reaches.
fn clicked(game: &mut Game, log: &Log, x: f32, y: f32) -> String {
    game.step_with([to(x, y), DOWN, UP]);
    log.take_of("click").concat()
}

#[test]
fn a_click_goes_up_from_the_button_and_reaches_no_other_script_and_no_polled_input() {
    let log = Log::default();
    let mut game = setup(lone(), &log, true).start();
    assert_eq!(state(game.step_with([to(41.0, 36.0)]), "A"), ButtonState::Hovered);
    assert_eq!(state(game.step_with([DOWN]).steps(2), "A"), ButtonState::Pressed);
    assert!(!game.context(UnitId::MAIN).unwrap().input().is_down(MouseButton::Left));
    game.step_with([UP, to(43.0, 36.0)]).steps(1);
    assert_eq!(log.take(), ["hover A", "click A", "leave A"]);

    game.step_with([DOWN]);
    assert_eq!(log.take_of("input"), ["+MouseLeft", "+MouseLeft", "fire", "fire"]);
}

#[test]
fn the_press_and_the_release_must_both_be_on_it() {
    let (mut game, log) = start(lone());
    assert_eq!(state(game.step_with([to(32.0, 32.0), DOWN, to(1.0, 1.0)]), "A"), ButtonState::Idle);
    game.step_with([UP]);
    assert_eq!(log.take(), ["hover A", "leave A"]);
    game.step_with([DOWN, to(32.0, 32.0), UP]);
    assert_eq!(log.take(), ["input +MouseLeft", "hover A", "input -MouseLeft", "input fire"]);
    game.step_with([DOWN, to(1.0, 1.0), to(32.0, 32.0), UP]);
    assert_eq!(log.take_of("click"), ["A"]);
}

#[test]
fn the_button_that_is_drawn_on_top_wins_and_a_disabled_one_only_blocks() {
    let (mut game, log) = start(json!([
        { "components": { "camera": { "type": "orthographic" } } },
        screen("Hud", "center", [
            button("High", [-20, 0], json!({ "layer": 1 })),
            button("Early", [-10, 0], json!({})),
            button("Late", [0, 0], json!({})),
            button("Off", [15, 0], json!({ "disabled": true })),
        ]),
        button("World", [0, 0], json!({ "size": [64, 40], "layer": 9 })),
    ]));
    let found = [(17.0, 32.0), (27.0, 32.0), (32.0, 20.0)].map(|(x, y)| clicked(&mut game, &log, x, y));
    assert_eq!(found, ["High", "Late", "World"]);
    game.step_with([to(39.0, 32.0), DOWN, UP]);
    assert_eq!(log.take(), ["leave World"]);
}

#[test]
fn a_button_is_found_through_the_letterbox_and_never_on_the_bars() {
    // Doubled to 64 by 32, under a bar of 16.
    let (mut game, log) = start(json!([
        { "transform": { "position": [100, 0, 0] }, "components": { "camera": { "type": "orthographic", "resolution": [32, 16] } } },
        screen("Hud", "top-left", [button("Corner", [0, 0], json!({ "size": [8, 8] }))]),
        button("World", [108, -4], json!({ "size": [4, 2], "pivot": [0, 0] })),
    ]));
    let points =
        [(7.5, 23.5), (8.5, 23.5), (4.0, 15.0), (48.5, 39.5), (55.5, 36.5), (47.5, 39.5), (50.0, 40.5)];
    assert_eq!(
        points.map(|(x, y)| clicked(&mut game, &log, x, y)),
        ["Corner", "", "", "World", "World", "", ""]
    );
}

#[test]
fn in_3d_the_nearer_button_wins_and_one_behind_the_camera_or_of_no_area_is_never_hit() {
    let at = |tag, transform| json!({ "tag": tag, "transform": transform, "components": { "button": { "size": [2, 2] } } });
    let (mut game, log) = start(json!([
        { "components": { "camera": { "fov": "90deg" } } },
        at("Near", json!({ "position": [0, 0, -4], "rotation": [0, 0, "45deg"], "scale": [1, 1, 0] })),
        at("Far", json!({ "position": [0, 0, -8], "scale": [3, 3, 3] })),
        at("Behind", json!({ "position": [0, 0, 1], "scale": [9, 9, 9] })),
        at("Flat", json!({ "position": [0, 0, -2], "scale": [0, 1, 1] })),
    ]));
    let points = [(32.0, 32.0), (42.0, 32.0), (39.0, 39.0), (50.0, 50.0)];
    assert_eq!(points.map(|(x, y)| clicked(&mut game, &log, x, y)), ["Near", "Near", "Far", ""]);
}

#[test]
fn hover_follows_a_button_that_moves_and_a_captured_cursor_points_at_nothing() {
    let (mut game, log) = start(lone());
    let hud = game.step_with([to(32.0, 10.0)]).entity("Hud");
    game.entities().unwrap().transform_mut(hud).unwrap().position.y = 20.0;
    game.steps(1).context(UnitId::MAIN).unwrap().set_cursor(Cursor::Captured);
    game.step_with([DOWN]);
    assert_eq!(log.take(), ["hover A", "leave A", "input +MouseLeft", "input fire"]);
}

#[test]
fn a_press_that_is_interrupted_clicks_nothing_leaks_nothing_and_leaves_nothing_held() {
    fn push(game: &mut Game) {
        game.context(UnitId::MAIN).unwrap().push_scene("over");
        game.steps(2);
    }
    fn pop(game: &mut Game) {
        game.context(UnitId::MAIN).unwrap().pop_scene(());
    }
    let interruptions: [[fn(&mut Game); 2]; 5] = [
        [|game| game.send(Event::Focused(false)), |game| game.send(Event::Focused(true))],
        [|game| set_active(game, "A", false), |game| set_active(game, "A", true)],
        [|game| set(game, "A", "disabled", true), |game| set(game, "A", "disabled", false)],
        [push, pop],
        [|game| [push, pop].iter().for_each(|step| step(game)), |_| {}],
    ];
    for (number, [begin, end]) in interruptions.into_iter().enumerate() {
        for finger in [Button::from(MouseButton::Left), KeyCode::Space.into(), GamepadButton::A.into()] {
            let (mut game, log) =
                start(json!([screen("Menu", "center", [button("A", [0, 0], json!({ "focus": true }))])]));
            assert_eq!(
                state(game.step_with([to(32.0, 32.0), Event::press(finger)]), "A"),
                ButtonState::Pressed
            );
            begin(&mut game);
            end(game.steps(2).step_with([Event::release(finger)]));
            assert_eq!(state(game.steps(2), "A"), ButtonState::Focused, "{number} {finger}");
            let mut heard = log.take();
            heard.retain(|line| line.starts_with("click") || line.starts_with("input"));
            assert_eq!(heard, NONE, "{number} {finger}");
            assert_eq!(clicked(&mut game, &log, 32.0, 32.0), "A");
        }
    }
}

#[test]
fn the_release_of_a_button_that_was_despawned_is_still_taken() {
    let (mut game, log) = start(lone());
    let held = game.step_with([to(32.0, 32.0), DOWN]).entity("A");
    game.entities().unwrap().despawn(held);
    game.step_with([UP]);
    assert_eq!(log.take(), ["hover A"]);
}

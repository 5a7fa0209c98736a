//! Actions: their bindings in the app file, rebinding, and edits.

use caique::core::{Button, Engine, ManualClock, Random};
use caique::prelude::*;
use serde_json::{Value as Json, json};
use {GamepadButton as Pad, KeyCode as Key};

use crate::game::{Game, Setup};
use crate::input::{FIRST, SECOND, cx, describe, left_stick};
use crate::probe::{Log, on_update};
use crate::reload::watched;

fn app(actions: Json) -> String {
    json!({ "main": ["main.wndw.json", "main.scn.json"], "scenes": { "menu": {} }, "actions": actions })
        .to_string()
}

fn with_actions(actions: Json) -> Setup {
    Setup::new("{}").file("game.app.json", app(actions))
}

fn jumping() -> Setup {
    with_actions(json!({ "fire": "F", "jump": ["Space", "MouseLeft", "GamepadA", "RightTrigger"] }))
}

/// What `jump` does in a frame with these events.
fn jump(game: &mut Game, events: &[Event]) -> String {
    describe(&cx(game.step_with(events.iter().cloned())), "jump")
}

#[track_caller]
fn expect_vector(bindings: Json, events: &[Event], wanted: [f32; 2]) {
    let mut game = with_actions(json!({ "it": bindings })).start();
    let cx = cx(game.step_with(events.iter().cloned()));
    let found = cx.input().vector("it");
    assert!(found.abs_diff_eq(wanted.into(), 1e-3) && cx.input().value("it") == found.x, "{found}");
}

#[test]
fn two_buttons_of_one_action_are_one_press() {
    let mut game = jumping().start();
    assert_eq!(jump(&mut game, &[Event::press(Key::Space)]), "pressed down");
    assert_eq!(jump(&mut game, &[Event::press(Pad::A), Event::press(MouseButton::Left)]), "down");
    assert_eq!(jump(&mut game, &[Event::release(Key::Space), Event::release(MouseButton::Left)]), "down");
    assert_eq!(jump(&mut game, &[Event::release(Pad::A)]), "released");
    assert_eq!(jump(&mut game, &[Event::TriggerMoved(SECOND, Trigger::Right, 0.7)]), "pressed down");
    assert_eq!(jump(&mut game, &[Event::GamepadDisconnected(SECOND)]), "released");
}

#[test]
fn axes_come_from_pairs_sticks_and_triggers() {
    let (pair, [a, d]) = (json!({ "negative": "A", "positive": "D" }), [Key::A, Key::D].map(Event::press));
    expect_vector(pair.clone(), std::slice::from_ref(&a), [-1.0, 0.0]);
    expect_vector(pair, &[a, d], [0.0, 0.0]);
    expect_vector(json!("LeftStickX"), &[left_stick(FIRST, -0.6, 0.7)], [-0.5, 0.0]);
    expect_vector(json!("LeftStickY"), &[left_stick(FIRST, -0.7, 0.6)], [0.5, 0.0]);
    expect_vector(json!("LeftStickX"), &[left_stick(FIRST, 0.19, 0.9)], [0.0, 0.0]);
    expect_vector(
        json!({ "source": "LeftStickX", "dead-zone": 0.5 }),
        &[left_stick(FIRST, 0.6, 0.0)],
        [0.2, 0.0],
    );
    let pedals = json!({ "negative": "LT", "positive": "RT", "Dead_Zone": 0 });
    expect_vector(pedals, &[Event::TriggerMoved(FIRST, Trigger::Left, 0.25)], [-0.25, 0.0]);
    expect_vector(json!("Shift"), &[Event::press(Key::RightShift)], [1.0, 0.0]);
}

#[test]
fn vectors_have_y_up_a_round_dead_zone_and_no_faster_diagonal() {
    let (all, half) = (json!(["wasd", "Arrows", "Dpad", "LeftStick"]), std::f32::consts::FRAC_1_SQRT_2);
    let expect = |events: &[Event], wanted| expect_vector(all.clone(), events, wanted);
    expect(&[Event::press(Key::W), Event::press(Key::A)], [-half, half]);
    expect(&[Event::press(Key::S), Event::press(Key::Right)], [half, -half]);
    expect(&[Event::press(Key::W), Event::press(Key::Up), Event::press(Pad::DpadUp)], [0.0, 1.0]);
    expect(&[left_stick(FIRST, 1.0, -1.0)], [half, -half]);
    expect(&[left_stick(FIRST, 0.14, 0.14)], [0.0, 0.0]);
    // Each axis alone would be within the dead zone.
    expect(&[left_stick(FIRST, 0.144, 0.192)], [0.03, 0.04]);
    expect(&[left_stick(FIRST, 0.1, 0.0), Event::press(Pad::LeftStickDown)], [0.0995, -0.995]);
    expect(&[left_stick(FIRST, f32::NAN, f32::INFINITY)], [0.0, 0.0]);
    let ijkl = json!({ "up": "I", "down": "K", "left": "J", "right": "L" });
    expect_vector(ijkl, &[Event::press(Key::K), Event::press(Key::J)], [-half, -half]);
}

#[test]
fn each_pad_has_the_actions_to_itself() {
    let mut game = with_actions(json!({ "jump": ["Space", "GamepadA"], "move": "LeftStick" })).start();
    game.step_with([Event::press(Key::Space), Event::press(Pad::A)]);
    let cx = cx(game.step_with([Event::GamepadPressed(SECOND, Pad::A), left_stick(SECOND, 1.0, 0.0)]));
    let seen = [FIRST, SECOND, GamepadId(9)].map(|pad| cx.input().gamepad(pad));
    assert_eq!(
        seen.map(|input| (input.is_down("jump"), input.just_pressed("jump"), input.value("move"))),
        [(true, false, 0.0), (true, true, 1.0), (false, false, 0.0)]
    );
    assert_eq!(describe(&cx, "jump"), "down");
}

#[test]
fn deferred_scripts_and_systems_each_see_a_tap_once() {
    let (clock, log) = (ManualClock::default(), Log::default());
    let (seen, slow) = (log.clone(), clock.clone());
    let scene = json!({ "root": { "children": vec![json!({ "scripts": ["Slow"] }); 20] } });
    let setup = on_update(jumping().file("main.scn.json", scene.to_string()), "Slow", move |cx, _| {
        caique::core::Clock::sleep(&slow, std::time::Duration::from_millis(5));
        seen.record(describe(cx, "jump"))
    });
    let mut game = setup.timed_by(&clock).start();
    let count = |world: &mut World, _| {
        if world.input().just_pressed("jump") {
            let marker = world.spawn(());
            world.set_tag(marker, "Jumped");
        }
        Ok(())
    };
    cx(&mut game).world().unwrap().add_system("count", Schedule::new(), count).unwrap();
    game.step_with([Event::press(Pad::A), Event::release(Pad::A)]);
    let mut all = log.take();
    assert!(all.len() < 20);
    game.steps(60);
    all.extend(log.take());
    all.retain(|line| !line.is_empty());
    assert_eq!(all, ["pressed released"; 20]);
    assert_eq!(game.entities().unwrap().find_all("Jumped").len(), 1);
}

#[test]
fn an_unknown_action_is_at_rest_and_is_reported_once() {
    let mut game = jumping().start();
    for _ in 0..3 {
        let cx = cx(game.step_with([Event::press(Key::Space)]));
        assert!(!cx.input().is_down("jmup") && cx.input().vector("jmup") == Vec2::ZERO);
    }
    game.expect_problem(&["unknown action `jmup`", "did you mean `jump`?"]);
}

#[test]
fn rebinding_while_held_leaves_nothing_stuck_and_fires_nothing() {
    let mut game = jumping().start();
    assert_eq!(jump(&mut game, &[Event::press(Key::Space), Event::press(Key::J)]), "pressed down");
    cx(&mut game).set_bindings("jump", "K").unwrap();
    assert_eq!(jump(&mut game, &[]), "released");
    cx(&mut game).set_bindings("jump", Event::press(Key::J).pressed()).unwrap();
    assert_eq!(jump(&mut game, &[Event::release(Key::Space)]), "down");
    cx(&mut game).set_bindings("fire", "G").unwrap();
    assert_eq!(jump(&mut game, &[]), "down");
    assert_eq!(jump(&mut game, &[Event::release(Key::J)]), "released");
    cx(&mut game).reset_bindings("jump").unwrap();
    assert_eq!(jump(&mut game, &[Event::press(Key::J)]), "");
    assert_eq!(jump(&mut game, &[Event::press(Key::Space)]), "pressed down");
}

#[test]
fn a_rebinding_in_a_pushed_menu_holds_in_the_game_below() {
    let mut game = jumping().start();
    cx(game.step_with([Event::press(Key::Space)])).push_scene("menu");
    cx(game.step_with([Event::press(Key::J)])).set_bindings("jump", "J").unwrap();
    cx(game.step_with([Event::release(Key::J)])).pop_scene(());
    assert_eq!(jump(&mut game, &[]), "released");
    assert_eq!(jump(&mut game, &[Event::press(Key::J)]), "pressed down");
}

#[test]
fn bindings_are_stored_for_the_next_run_and_bad_ones_change_nothing() {
    let folder = tempfile::TempDir::new().unwrap();
    let start = || {
        let mut setup = jumping();
        setup.options.data_folder = Some(folder.path().into());
        setup.start()
    };
    let mut game = start();
    let mut first = cx(&mut game);
    let chosen = Value::from_json(r#"["Esc", { "source": "LeftStickUp", "dead-zone": 0.5 }]"#).unwrap();
    first.set_bindings("jump", chosen.clone()).unwrap();
    assert!(first.set_bindings("jump", "Spcae").unwrap_err().to_string().contains("did you mean `Space`?"));
    assert!(first.set_bindings("jum", "J").unwrap_err().to_string().contains("did you mean `jump`?"));
    assert!(first.bindings("jum").is_err() && first.reset_bindings("jum").is_err());
    assert_eq!(
        (first.actions(), first.bindings("jump").unwrap()),
        (vec!["fire".into(), "jump".into()], chosen)
    );
    assert_eq!(first.bindings("fire").unwrap().decode::<Vec<Button>>().unwrap(), [Key::F.into()]);
    first.store("jump", first.bindings("jump").unwrap()).unwrap();
    drop(game);

    let mut game = start();
    let stored = cx(&mut game).stored("jump");
    cx(&mut game).set_bindings("jump", stored).unwrap();
    assert_eq!(jump(&mut game, &[Event::press(Key::Escape)]), "pressed down");
}

#[test]
fn a_script_adds_only_the_actions_that_the_file_lacks() {
    let mut game = jumping().start();
    ["jump", "duck"].into_iter().for_each(|action| cx(&mut game).add_action(action, "C").unwrap());
    assert_eq!(describe(&cx(&mut game), "duck"), "");
    assert_eq!(jump(&mut game, &[Event::press(Key::C)]), "");
    assert_eq!(describe(&cx(&mut game), "duck"), "pressed down");
}

#[test]
fn an_edit_to_the_actions_is_live_and_a_broken_one_keeps_the_last() {
    let mut game = watched(jumping()).start();
    ["jump", "fire"].into_iter().for_each(|action| cx(&mut game).set_bindings(action, "Q").unwrap());
    game.steps(1).step_with([Event::press(Key::Q)]);
    game.edit_file("game.app.json", app(json!({ "duck": "C", "fire": "F", "jump": "J" })));
    assert_eq!(["jump", "fire"].map(|action| describe(&cx(&mut game), action)), ["released", "down"]);

    game.edit_file("game.app.json", app(json!({ "jump": "Spcae" }))).play_until(|game| game.overlaid() == 1);
    game.expect_problem(&["game.app.json", "unknown button `Spcae`"]);
    assert_eq!(jump(&mut game, &[Event::press(Key::J), Event::press(Key::C)]), "pressed down");
    assert_eq!(describe(&cx(&mut game), "duck"), "pressed down");
}

#[test]
fn a_check_names_every_mistake_in_the_actions_with_its_place() {
    let cases = [
        (json!("Spcae"), "did you mean `Space`?"),
        (json!("LeftStik"), "did you mean `LeftStick`?"),
        (json!(1), "found the number 1"),
        (json!({ "negative": "WASD" }), "unknown button `WASD`"),
        (json!({ "source": "LeftStick", "dead-zone": 1 }), "below 1"),
        (json!({ "dead-zone": 0.1 }), "names no button"),
        (json!({ "up": "W", "dwon": "S" }), "did you mean `down`?"),
    ];
    let bindings: Json = cases.iter().map(|case| case.0.clone()).collect();
    let problems = with_actions(json!({ "it": bindings })).problems_of(Engine::check);
    assert_eq!(problems.len(), cases.len(), "{problems:#?}");
    for (problem, (_, wanted)) in problems.iter().map(Error::to_string).zip(cases) {
        assert!(
            [wanted, "game.app.json:1:", "actions.it["].iter().all(|part| problem.contains(part)),
            "{problem}"
        );
    }
    let many: serde_json::Map<_, _> = (0..1001).map(|number| (number.to_string(), json!([]))).collect();
    assert!(
        with_actions(many.into()).problems_of(Engine::start)[0].message().contains("limit of 1000 actions")
    );
    for blank in [json!(null), json!([]), json!({ "a": null, "b": {}, "c": [null] })] {
        assert_eq!(with_actions(blank).start().stop(), [""; 0]);
    }
}

#[test]
fn whatever_happens_an_action_is_down_just_while_one_of_its_buttons_is() {
    let buttons: [Button; 5] =
        [Key::Space.into(), MouseButton::Left.into(), Pad::A.into(), Pad::LeftStickUp.into(), Key::J.into()];
    let (mut game, mut random, mut was_down) = (jumping().start(), Random::new(6), false);
    for _ in 0..2000 {
        let mut pick = |count: usize| random.bits() as usize % count;
        let (button, pad) = (buttons[pick(5)], GamepadId(pick(3) as u8));
        match pick(12) {
            0..3 => game.send(Event::press(button)),
            3..6 => game.send(Event::release(button)),
            6..8 => game.send(left_stick(pad, 0.0, pick(11) as f32 / 10.0)),
            8 => game.send(Event::GamepadDisconnected(pad)),
            9 => game.send(Event::Focused(pick(2) == 0)),
            _ => cx(&mut game).set_bindings("jump", Value::from_iter([button, buttons[pick(5)]])).unwrap(),
        }
        let cx = cx(game.steps(1));
        let (input, bound) = (cx.input(), cx.bindings("jump").unwrap().decode::<Vec<Button>>().unwrap());
        let is_down = bound.into_iter().any(|button| input.is_down(button));
        assert_eq!((input.is_down("jump"), input.just_released("jump")), (is_down, was_down && !is_down));
        was_down = is_down;
    }
}

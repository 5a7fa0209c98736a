//! Gamepads, and the events that the app makes so that nothing stays held.

use caique::prelude::*;
use serde_json::json;
use {Event::*, GamepadButton as Pad};

use crate::game::{Game, Setup};
use crate::input::{FIRST, SECOND, cx, describe, left_stick};
use crate::probe::Log;

struct Ear(Log);

impl Script for Ear {
    fn resolve_event(&mut self, _: &mut Context, event: &Event) -> Result<bool> {
        self.0.record(format!("{event:?}")).map(|()| false)
    }
}

/// A game with an entity that writes down every event.
struct Heard(Game, Log);

impl Heard {
    fn after(events: impl IntoIterator<Item = Event>) -> Self {
        let log = Log::default();
        let seen = log.clone();
        let setup = Setup::new(json!({ "root": { "scripts": ["Ear"] } })).file("menu.scn.json", "{}");
        let mut game =
            setup.wire(|engine| engine.script_factory("Ear", move |_, _| Ok(Ear(seen.clone())))).start();
        game.step_with(events);
        log.take();
        Self(game, log)
    }

    #[track_caller]
    fn expect(&mut self, sent: &[Event], wanted: &[Event]) {
        self.0.step_with(sent.iter().cloned());
        assert_eq!(self.1.take(), wanted.iter().map(|event| format!("{event:?}")).collect::<Vec<_>>());
    }

    #[track_caller]
    fn expect_to_follow(&mut self, sent: Event, following: &[Event]) {
        let sent = [sent];
        self.expect(&sent, &[&sent, following].concat());
    }
}

#[test]
fn pads_count_as_one_until_one_is_picked() {
    let Heard(game, _) = &mut Heard::after([GamepadConnected(FIRST), GamepadPressed(SECOND, Pad::B)]);
    let moves = [
        left_stick(FIRST, 0.0, 0.6),
        left_stick(SECOND, -1.0, 0.0),
        TriggerMoved(FIRST, Trigger::Right, 0.25),
    ];
    let now = cx(game.step_with([GamepadPressed(FIRST, Pad::B)].into_iter().chain(moves)));
    let (any, first, second) = (now.input(), now.input().gamepad(FIRST), now.input().gamepad(SECOND));
    assert_eq!(any.gamepads().collect::<Vec<_>>(), [FIRST, SECOND]);
    assert_eq!([any, first, second].map(|input| input.just_pressed(Pad::B)), [false, true, false]);
    assert_eq!([any, first, second].map(|input| input.trigger(Trigger::Right)), [0.25, 0.25, 0.0]);
    assert_eq!(any.stick(Stick::Left), Vec2::NEG_X);
    assert!(first.stick(Stick::Left).abs_diff_eq(Vec2::Y * 0.5, 1e-6));
    assert_eq!(describe(&cx(game.step_with([GamepadReleased(SECOND, Pad::B)])), Pad::B), "down");
}

#[test]
fn a_stick_or_a_trigger_is_a_button_that_does_not_chatter() {
    let mut heard = Heard::after([]);
    heard.expect_to_follow(left_stick(SECOND, 0.0, 0.49), &[]);
    heard.expect_to_follow(left_stick(SECOND, 0.0, 0.5), &[GamepadPressed(SECOND, Pad::LeftStickUp)]);
    heard.expect_to_follow(left_stick(SECOND, 0.0, 0.41), &[]);
    let turned = [GamepadReleased(SECOND, Pad::LeftStickUp), GamepadPressed(SECOND, Pad::LeftStickLeft)];
    heard.expect_to_follow(left_stick(SECOND, -0.9, 0.39), &turned);
    heard.expect_to_follow(TriggerMoved(FIRST, Trigger::Left, 1.0), &[Event::press(Pad::LeftTrigger)]);
    heard.expect_to_follow(TriggerMoved(FIRST, Trigger::Left, 0.0), &[Event::release(Pad::LeftTrigger)]);
}

#[test]
fn unplugging_a_pad_releases_all_of_it_and_nothing_else() {
    let mut heard =
        Heard::after([Event::press(Pad::A), GamepadPressed(SECOND, Pad::X), left_stick(SECOND, 1.0, 0.0)]);
    let undone = [
        left_stick(SECOND, 0.0, 0.0),
        GamepadReleased(SECOND, Pad::X),
        GamepadReleased(SECOND, Pad::LeftStickRight),
    ];
    heard.expect_to_follow(GamepadDisconnected(SECOND), &undone);
    let cx = cx(&mut heard.0);
    assert_eq!([Pad::A, Pad::X].map(|button| describe(&cx, button)), ["down", "released"]);
    assert_eq!((cx.input().gamepads().collect(), cx.input().stick(Stick::Left)), (vec![FIRST], Vec2::ZERO));
}

#[test]
fn scripts_that_go_by_events_hear_each_release_once_when_the_focus_goes() {
    let (key, mouse) = (KeyReleased(KeyCode::W), MouseReleased(MouseButton::Right));
    let mut heard = Heard::after([
        KeyPressed(KeyCode::W),
        MousePressed(MouseButton::Right),
        GamepadPressed(SECOND, Pad::A),
        TriggerMoved(FIRST, Trigger::Left, 0.3),
    ]);
    let rested = TriggerMoved(FIRST, Trigger::Left, 0.0);
    // As GLFW does, the window sends releases of its own.
    heard.expect(
        &[Focused(false), key.clone(), mouse.clone()],
        &[Focused(false), rested, key, mouse, GamepadReleased(SECOND, Pad::A)],
    );
}

#[test]
fn a_scene_that_was_frozen_hears_what_became_of_the_pads() {
    let mut heard = Heard::after([Event::press(Pad::A), left_stick(FIRST, 0.3, 0.0)]);
    cx(&mut heard.0).push_scene("menu.scn.json");
    heard.expect(&[GamepadDisconnected(FIRST), GamepadPressed(SECOND, Pad::B)], &[]);
    cx(&mut heard.0).pop_scene(());
    let missed = [
        Event::release(Pad::A),
        GamepadDisconnected(FIRST),
        left_stick(FIRST, 0.0, 0.0),
        GamepadConnected(SECOND),
        Event::scene_resumed(Value::NULL),
    ];
    heard.expect(&[], &missed);
    assert_eq!([Pad::A, Pad::B].map(|button| describe(&cx(&mut heard.0), button)), ["released", "down"]);
}

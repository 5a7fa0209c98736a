//! The keyboard, the mouse and the window, as scripts see them.

use caique::core::{Button, Control};
use caique::prelude::*;
use serde_json::json;

use crate::game::{Game, Setup};
use crate::probe::{Log, on_update};

const PRESS: Event = Event::KeyPressed(KeyCode::W);
const RELEASE: Event = Event::KeyReleased(KeyCode::W);

pub(crate) const FIRST: GamepadId = GamepadId(0);
pub(crate) const SECOND: GamepadId = GamepadId(1);

pub(crate) fn left_stick(pad: GamepadId, x: f32, y: f32) -> Event {
    Event::StickMoved(pad, Stick::Left, Vec2::new(x, y))
}

/// What a script would have seen in the last frame.
pub(crate) fn cx(game: &mut Game) -> Context<'_> {
    game.context(UnitId::MAIN).unwrap()
}

/// A game in which the scene's script and an entity's both write down what `look` sees in each update.
struct Watched(Game, Log);

impl Watched {
    fn new(look: fn(&Context) -> String) -> Self {
        let log = Log::default();
        let (seen, setup) =
            (log.clone(), Setup::new(json!({ "scripts": ["Look"], "root": { "scripts": ["Look"] } })));
        Self(on_update(setup, "Look", move |cx, _| seen.record(look(cx))).start(), log)
    }

    #[track_caller]
    fn expect(&mut self, events: &[Event], wanted: &str) {
        self.0.step_with(events.iter().cloned());
        assert_eq!(self.1.take(), [wanted; 2]);
    }
}

pub(crate) fn describe(cx: &Context, button: impl Control + Copy) -> String {
    let input = cx.input();
    let states = [
        (input.just_pressed(button), "pressed"),
        (input.is_down(button), "down"),
        (input.just_released(button), "released"),
    ];
    states.iter().filter(|(holds, _)| *holds).map(|(_, word)| *word).collect::<Vec<_>>().join(" ")
}

fn watch_key() -> Watched {
    Watched::new(|cx| describe(cx, KeyCode::W))
}

#[test]
fn a_press_is_new_for_one_frame_and_a_repeat_is_no_press() {
    let mut key = watch_key();
    key.expect(&[Event::KeyPressed(KeyCode::S)], "");
    key.expect(&[PRESS], "pressed down");
    key.expect(&[Event::KeyRepeated(KeyCode::W)], "down");
    key.expect(&[RELEASE], "released");
    key.expect(&[], "");
}

#[test]
fn a_press_and_a_release_within_one_frame_are_both_seen() {
    let mut key = watch_key();
    key.expect(&[PRESS, RELEASE], "pressed released");
    key.expect(&[PRESS], "pressed down");
    key.expect(&[RELEASE, PRESS], "pressed down released");
}

#[test]
fn losing_focus_releases_every_key_and_button_once() {
    let mut both = Watched::new(|cx| {
        let (key, button) = (describe(cx, KeyCode::W), describe(cx, MouseButton::Left));
        format!("{key}/{button}/{}", cx.input().is_focused())
    });
    both.expect(&[PRESS, Event::MousePressed(MouseButton::Left)], "pressed down/pressed down/true");
    both.expect(&[Event::Focused(false)], "released/released/false");
    both.expect(&[RELEASE, Event::Focused(true)], "//true");
}

/// Calls `test` for each button, with a game in which the action `it` is bound to that button.
fn with_every_button(test: impl Fn(Button, &mut dyn FnMut(&[Event]) -> [String; 2])) {
    let app = json!({ "main": [{}, {}], "actions": { "it": [] } });
    let mut game = Setup::new("{}").file("game.app.json", app.to_string()).start();
    for button in Button::all() {
        cx(&mut game).set_bindings("it", button).unwrap();
        test(button, &mut |events| {
            let cx = cx(game.step_with(events.iter().cloned()));
            [describe(&cx, button), describe(&cx, "it")]
        });
    }
}

#[test]
fn a_tap_within_one_frame_is_seen_on_every_button_and_its_action() {
    with_every_button(|button, after| {
        assert_eq!(
            after(&[Event::press(button), Event::release(button)]),
            ["pressed released"; 2],
            "{button}"
        );
        assert_eq!(after(&[]), [""; 2]);
    });
    let mut flick = Watched::new(|cx| describe(cx, GamepadButton::LeftStickUp));
    flick.expect(&[left_stick(SECOND, 0.0, 1.0), left_stick(SECOND, 0.0, 0.0)], "pressed released");
}

#[test]
fn losing_focus_releases_every_button_of_every_device_and_its_action() {
    with_every_button(|button, after| {
        assert_eq!(after(&[Event::press(button)]), ["pressed down"; 2], "{button}");
        assert_eq!(after(&[Event::Focused(false)]), ["released"; 2], "{button}");
        assert_eq!(after(&[Event::Focused(true)]), [""; 2]);
    });
}

#[test]
fn movement_and_scrolling_add_up_within_a_frame_and_start_again_in_the_next() {
    let mut mouse = Watched::new(|cx| {
        let input = cx.input();
        format!("{} {} {}", input.mouse_position(), input.mouse_delta(), input.scroll_delta())
    });
    let moved = |x, dx| Event::mouse_moved(Vec2::new(x, 7.0), Vec2::new(dx, -0.25));
    let scrolled = Event::scrolled(Vec2::Y);
    mouse.expect(&[moved(3.0, 3.0), scrolled.clone(), moved(8.0, 5.0), scrolled], "[8, 7] [8, -0.5] [0, 2]");
    mouse.expect(&[], "[8, 7] [0, 0] [0, 0]");
    mouse.expect(&[moved(9.0, f32::NAN), moved(10.0, 1.0)], "[10, 7] [1, -0.25] [0, 0]");
}

#[test]
fn scripts_see_the_size_of_the_window_change() {
    let mut size = Watched::new(|cx| cx.window_size().to_string());
    size.expect(&[], "[64, 64]");
    size.expect(&[Event::Resized(Vec2::new(30.0, 20.0))], "[30, 20]");
}

struct EachStep(Log);

impl Script for EachStep {
    fn on_fixed_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.0.record(describe(cx, KeyCode::W))
    }
}

#[test]
fn exactly_one_fixed_step_sees_a_tap_whether_frames_are_shorter_or_longer_than_steps() {
    for (dt, frames) in [(1.0 / 128.0, 8), (1.0 / 16.0, 1)] {
        for scene in [json!({ "scripts": ["EachStep"] }), json!({ "root": { "scripts": ["EachStep"] } })] {
            let log = Log::default();
            let seen = log.clone();
            let mut setup = Setup::new(scene)
                .wire(|engine| engine.script_factory("EachStep", move |_, _| Ok(EachStep(seen.clone()))));
            setup.options.fixed_step = Some(dt);
            setup.start().step_with([PRESS, RELEASE]).steps(frames - 1);
            assert_eq!(log.take(), ["pressed released", ""]);
        }
    }
}

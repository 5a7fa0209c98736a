//! From what a window's library reports to what the window sends.

use caique_core::Event::{self, *};
use caique_core::glam::{DVec2, Vec2};
use caique_core::{
    GamepadButton, GamepadId, GamepadReading, InputTracker, KeyCode, MouseButton, Stick, Trigger,
};

const FIRST: GamepadId = GamepadId(0);
const SECOND: GamepadId = GamepadId(1);
const W: KeyCode = KeyCode::W;

fn pass(tracker: &mut InputTracker, reported: &[Event]) -> Vec<Event> {
    let mut events = Vec::new();
    reported.iter().for_each(|event| tracker.pass(event.clone(), &mut events));
    events
}

fn read(tracker: &mut InputTracker, readings: &[GamepadReading]) -> Vec<Event> {
    let mut events = Vec::new();
    tracker.read_gamepads(readings, &mut events);
    events
}

fn rest(device: u64) -> GamepadReading {
    GamepadReading::new(device)
}

fn holding_a(device: u64) -> GamepadReading {
    let mut reading = rest(device);
    reading.set_button(GamepadButton::A, true);
    reading
}

fn with_one_pad() -> InputTracker {
    let mut tracker = InputTracker::new(true);
    assert_eq!(read(&mut tracker, &[rest(0)]), [GamepadConnected(FIRST)]);
    tracker
}

#[test]
fn a_key_is_pressed_then_repeated_then_released_whatever_the_library_says() {
    let reported = [KeyReleased(W), KeyRepeated(W), KeyPressed(W), KeyReleased(W), KeyReleased(W)];
    for is_focused in [true, false] {
        let sent = pass(&mut InputTracker::new(is_focused), &reported);
        assert_eq!(sent, [KeyPressed(W), KeyRepeated(W), KeyReleased(W)]);
    }
}

#[test]
fn losing_focus_releases_what_is_held_once_and_keeps_keys_out() {
    let (mut tracker, left) = (InputTracker::new(true), MouseButton::Left);
    pass(&mut tracker, &[KeyPressed(W), MousePressed(left)]);
    assert_eq!(
        pass(&mut tracker, &[Focused(false), KeyReleased(W), MouseReleased(left), KeyPressed(W), Text('w')]),
        [Focused(false), KeyReleased(W), MouseReleased(left)]
    );
    assert_eq!(
        pass(&mut tracker, &[Focused(false), Focused(true), KeyRepeated(W)]),
        [Focused(true), KeyPressed(W)]
    );
}

#[test]
fn the_pointer_moves_from_where_it_was_last_known_to_be() {
    let delta = |tracker: &mut InputTracker, x| {
        let mut events = Vec::new();
        tracker.move_pointer(DVec2::new(x, 0.0), &mut events);
        let [MouseMoved { delta, .. }] = events[..] else { panic!("{events:?}") };
        delta.x
    };
    let mut tracker = InputTracker::new(true);
    assert_eq!([delta(&mut tracker, 10.0), delta(&mut tracker, 13.0)], [0.0, 3.0]);
    tracker.place_pointer(DVec2::new(100.0, 0.0));
    assert_eq!(delta(&mut tracker, 99.0), -1.0);
    tracker.cross_edge();
    assert_eq!(delta(&mut tracker, 50.0), 0.0);
    pass(&mut tracker, &[MousePressed(MouseButton::Left)]);
    tracker.cross_edge();
    assert_eq!(delta(&mut tracker, -5.0), -55.0);
    pass(&mut tracker, &[Focused(false)]);
    assert_eq!(delta(&mut tracker, 5.0), 0.0);
}

#[test]
fn only_changes_of_a_gamepad_are_sent_and_noise_is_none() {
    let (mut tracker, mut reading) = (with_one_pad(), holding_a(0));
    reading.set_stick(Stick::Left, Vec2::new(1.5e-5, -0.001));
    reading.set_stick(Stick::Right, Vec2::new(f32::NAN, -1.1));
    reading.set_trigger(Trigger::Left, 0.0005);
    reading.set_trigger(Trigger::Right, 0.2501);
    assert_eq!(
        read(&mut tracker, std::slice::from_ref(&reading)),
        [
            GamepadPressed(FIRST, GamepadButton::A),
            StickMoved(FIRST, Stick::Right, Vec2::NEG_Y),
            TriggerMoved(FIRST, Trigger::Right, 0.25)
        ]
    );
    assert_eq!(read(&mut tracker, &[reading]), []);
    assert_eq!(
        read(&mut tracker, &[rest(0)]),
        [GamepadReleased(FIRST, GamepadButton::A), StickMoved(FIRST, Stick::Right, Vec2::ZERO)]
    );
}

#[test]
fn a_gamepad_keeps_its_number_and_a_new_one_takes_the_lowest() {
    let mut tracker = with_one_pad();
    assert_eq!(read(&mut tracker, &[rest(0), rest(7)]), [GamepadConnected(SECOND)]);
    assert_eq!(
        read(&mut tracker, &[holding_a(7)]),
        [GamepadDisconnected(FIRST), GamepadPressed(SECOND, GamepadButton::A)]
    );
    assert_eq!(read(&mut tracker, &[holding_a(7), rest(9)]), [GamepadConnected(FIRST)]);
}

#[test]
fn without_focus_gamepads_only_come_and_go_and_what_is_held_is_sent_on_return() {
    let mut tracker = with_one_pad();
    read(&mut tracker, &[holding_a(0)]);
    pass(&mut tracker, &[Focused(false)]);
    assert_eq!(read(&mut tracker, &[holding_a(0), holding_a(1)]), [GamepadConnected(SECOND)]);
    assert_eq!(read(&mut tracker, &[holding_a(0)]), [GamepadDisconnected(SECOND)]);
    pass(&mut tracker, &[Focused(true)]);
    assert_eq!(read(&mut tracker, &[holding_a(0)]), [GamepadPressed(FIRST, GamepadButton::A)]);
}

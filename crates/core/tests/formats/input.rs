//! The state that events add up to.

use caique_core::glam::Vec2;
use caique_core::{Button, Event, GamepadButton, InputMark, InputState, KeyCode, MouseButton, Value};

fn after(events: &[Event]) -> InputState {
    let mut state = InputState::default();
    events.iter().for_each(|event| state.apply(event));
    state
}

fn moved(delta: Vec2) -> Event {
    Event::mouse_moved(Vec2::new(3.0, 4.0), delta)
}

#[test]
fn a_press_and_a_release_within_one_frame_are_both_seen() {
    let state = after(&[Event::KeyPressed(KeyCode::W), Event::KeyReleased(KeyCode::W)]);
    let input = state.since(InputMark::default());
    assert!(input.just_pressed(KeyCode::W) && input.just_released(KeyCode::W) && !input.is_down(KeyCode::W));
}

#[test]
fn a_held_key_is_just_pressed_only_to_those_who_have_not_looked_since() {
    let mut state = after(&[Event::KeyPressed(KeyCode::W)]);
    let looked = state.mark();
    state.apply(&Event::KeyRepeated(KeyCode::W));
    state.apply(&Event::KeyPressed(KeyCode::W));
    assert!(state.since(looked).is_down(KeyCode::W) && !state.since(looked).just_pressed(KeyCode::W));
    assert!(state.since(InputMark::default()).just_pressed(KeyCode::W));
}

#[test]
fn every_button_has_a_state_of_its_own() {
    let all: Vec<_> = Button::all().map(|button| (button, Event::press(button))).collect();
    for (pressed, event) in &all {
        let state = after(std::slice::from_ref(event));
        assert!(
            all.iter().all(|(button, _)| state.since(state.mark()).is_down(*button) == (button == pressed))
        );
    }
}

#[test]
fn losing_focus_releases_what_was_held() {
    let state = after(&[
        Event::KeyPressed(KeyCode::A),
        Event::MousePressed(MouseButton::Left),
        Event::Focused(false),
    ]);
    let input = state.since(InputMark::default());
    assert!(!input.is_focused() && !input.is_down(KeyCode::A) && !input.is_down(MouseButton::Left));
    assert!(input.just_released(KeyCode::A) && !input.just_released(KeyCode::B));
}

#[test]
fn opposite_keys_cancel_on_an_axis() {
    let axis = |keys: &[KeyCode]| {
        let state = after(&keys.iter().copied().map(Event::KeyPressed).collect::<Vec<_>>());
        state.since(state.mark()).axis(KeyCode::A, KeyCode::D)
    };
    assert_eq!([axis(&[KeyCode::A]), axis(&[KeyCode::D]), axis(&[KeyCode::A, KeyCode::D])], [-1.0, 1.0, 0.0]);
}

#[test]
fn movement_since_a_mark_is_exact_however_far_the_mouse_has_gone() {
    let mut state = InputState::default();
    for _ in 0..100 {
        state.apply(&moved(Vec2::new(1e6, -1e6)));
        let mark = state.mark();
        for event in [moved(Vec2::splat(0.25)), moved(Vec2::NAN), moved(Vec2::X), Event::scrolled(Vec2::Y)] {
            state.apply(&event);
        }
        let input = state.since(mark);
        assert_eq!((input.mouse_delta(), input.scroll_delta()), (Vec2::new(1.25, 0.25), Vec2::Y));
        assert_eq!(input.mouse_position(), Vec2::new(3.0, 4.0));
    }
}

#[test]
fn every_button_is_read_back_from_its_name_its_label_and_its_events() {
    for button in Button::all() {
        let name = button.name();
        for written in [name.into(), name.to_lowercase(), name.to_uppercase(), button.to_string()] {
            assert_eq!(written.parse::<Button>().unwrap(), button, "{written}");
        }
        assert_eq!(Value::encode(&button).unwrap().decode::<Button>().unwrap(), button);
        assert_eq!([Event::press(button).pressed(), Event::release(button).released()], [Some(button); 2]);
    }
    assert_eq!(Event::KeyRepeated(KeyCode::W).pressed(), None);
}

#[test]
fn buttons_are_read_as_people_spell_them_and_shown_as_players_know_them() {
    for (written, name, label) in [
        ("1", "Digit1", "1"),
        ("Esc", "Escape", "Escape"),
        ("return", "Enter", "Enter"),
        ("Shift", "LeftShift", "Left Shift"),
        ("CTRL", "LeftControl", "Left Control"),
        ("ArrowUp", "Up", "Up"),
        ("KeyW", "W", "W"),
        ("a", "A", "A"),
        ("f12", "F12", "F12"),
        ("-", "Minus", "-"),
        ("numpad_5", "Numpad5", "Numpad 5"),
        ("left click", "MouseLeft", "Mouse Left"),
        ("gamepad-south", "GamepadA", "Gamepad A"),
        ("R2", "GamepadRightTrigger", "Right Trigger"),
        ("dpad up", "GamepadDpadUp", "D-pad Up"),
    ] {
        let button: Button = written.parse().unwrap();
        assert_eq!((button.name(), &*button.to_string()), (name, label));
    }
    assert_eq!("Start".parse::<Button>().unwrap(), GamepadButton::Start.into());
}

#[test]
fn a_slip_in_a_button_gets_a_suggestion() {
    for (written, wanted) in [
        ("Spcae", "`Space`?"),
        ("MouseLetf", "`MouseLeft`?"),
        ("Shfit", "`Shift`?"),
        ("é", "US keyboard"),
        ("", "US keyboard"),
    ] {
        let error = written.parse::<Button>().unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn input_and_time_can_be_shared_between_threads() {
    use caique_core::{Allowance, Input, InputTracker, Random, ScriptCalls, Time};

    let state = after(&[Event::press(KeyCode::W)]);
    fn shared<T: Send + Sync>() {}
    shared::<(Event, Input<'_>, InputTracker, Allowance, Random, ScriptCalls, Time)>();
    let is_down = || state.since(state.mark()).is_down(KeyCode::W);
    assert!(std::thread::scope(|scope| scope.spawn(is_down).join().unwrap()));
}

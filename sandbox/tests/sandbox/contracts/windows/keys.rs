//! The keyboard, and the focus. Keys are sent by their X11 numbers, which are places.

use std::process::Command;

use caique_core::Event::{self, *};
use caique_core::{KeyCode, MouseButton};

use super::System;
use super::rig::{Rig, request};
use crate::process::wait_for;

const W: KeyCode = KeyCode::W;

/// Each line has the number of its first key, and the rest follow on.
const PLACES: &str = "
    9 Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal Backspace
    23 Tab Q W E R T Y U I O P LeftBracket RightBracket Enter
    37 LeftControl A S D F G H J K L Semicolon Apostrophe Backquote
    50 LeftShift Backslash Z X C V B N M Comma Period Slash RightShift
    63 NumpadMultiply LeftAlt Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock
    79 Numpad7 Numpad8 Numpad9 NumpadSubtract Numpad4 Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3 Numpad0
    91 NumpadDecimal
    94 IntlBackslash F11 F12
    104 NumpadEnter RightControl NumpadDivide PrintScreen RightAlt
    110 Home Up PageUp Left Right End Down PageDown Insert Delete
    125 NumpadEqual
    127 Pause
    133 LeftSuper RightSuper Menu
    191 F13 F14 F15 F16 F17 F18 F19 F20";
const LAST_PLACES: &str = "199 F21 F22 F23 F24";

fn without_text(mut events: Vec<Event>) -> Vec<Event> {
    events.retain(|event| !matches!(event, Text(_)));
    events
}

fn text(events: Vec<Event>) -> String {
    events
        .into_iter()
        .filter_map(|event| if let Text(character) = event { Some(character) } else { None })
        .collect()
}

pub(super) fn every_key_up_to_f20_is_pressed_and_released_within_one_poll(system: System) {
    assert_eq!(tap_all(system, PLACES), all_keys().count() - 4);
}

pub(super) fn the_last_four_function_keys_work_too(system: System) {
    assert_eq!(tap_all(system, LAST_PLACES), 4);
}

/// Returns how many keys that was.
fn tap_all(system: System, places: &str) -> usize {
    let (rig, mut opened) = Rig::with_window(system);
    let (mut words, mut wanted) = (String::from("key --delay 1"), Vec::new());
    for (first, names) in places.trim().lines().map(|line| line.trim().split_once(' ').unwrap()) {
        for (name, number) in names.split(' ').zip(first.parse::<u32>().unwrap()..) {
            let key = all_keys().find(|key| format!("{key:?}") == name).unwrap();
            // A single digit would be taken for the key that types it.
            words += &format!(" {number:02}");
            wanted.extend([KeyPressed(key), KeyReleased(key)]);
        }
    }
    rig.desktop.xdotool(&words);
    rig.x11.sync();
    let mut events = Vec::new();
    opened.window.poll(&mut events);
    assert_eq!(without_text(events), wanted);
    wanted.len() / 2
}

pub(super) fn keys_are_places_and_text_follows_the_layout(system: System) {
    // It comes with Xvfb.
    assert!(Command::new("setxkbmap").arg("fr").status().unwrap().success());
    let (rig, mut opened) = Rig::with_window(system);
    assert_eq!(rig.act(&mut opened, "key 25"), [KeyPressed(W), Text('z'), KeyReleased(W)]);
    let digit = KeyCode::Digit2;
    assert_eq!(rig.act(&mut opened, "key 11"), [KeyPressed(digit), Text('é'), KeyReleased(digit)]);
    // With Shift, with AltGr, and after the dead circumflex.
    assert_eq!(text(rig.act(&mut opened, "key 50+25 108+26 34 26")), "Z€ê");
    // Enter, Tab, Backspace, Delete and Escape, and shortcuts with Control and Alt, type nothing.
    assert_eq!(text(rig.act(&mut opened, "key 36 23 22 119 09 37+25 37+10 64+25 65")), " ");
}

pub(super) fn a_held_key_repeats(system: System) {
    let (rig, mut opened) = Rig::with_window(system);
    rig.x11.set_key_repeat(true);
    let mut events = rig.act(&mut opened, "keydown w");
    wait_for("repeats", || {
        opened.window.poll(&mut events);
        (events.len() >= 6).then_some(())
    });
    events.extend(rig.act(&mut opened, "keyup w"));
    assert_eq!(events[..4], [KeyPressed(W), Text('w'), KeyRepeated(W), Text('w')]);
    let mut keys = without_text(events);
    keys.dedup();
    assert_eq!(keys, [KeyPressed(W), KeyRepeated(W), KeyReleased(W)]);
}

pub(super) fn losing_focus_is_followed_by_the_release_of_what_was_held(system: System) {
    let (rig, mut opened) = Rig::with_window(system);
    let (id, up, left) = (opened.id, KeyCode::Up, MouseButton::Left);
    assert_eq!(rig.act(&mut opened, "keydown Up mousedown 1"), [KeyPressed(up), MousePressed(left)]);
    assert_eq!(
        rig.act(&mut opened, &format!("windowfocus {}", rig.root)),
        [Focused(false), KeyReleased(up), MouseReleased(left)]
    );
    assert_eq!(rig.act(&mut opened, "keyup Up mouseup 1"), []);
    // The click that gives the focus counts.
    assert_eq!(
        rig.act(&mut opened, &format!("windowfocus {id} click 1")),
        [Focused(true), MousePressed(left), MouseReleased(left)]
    );
}

pub(super) fn a_key_that_comes_without_the_focus_is_not_heard_and_works_afterwards(system: System) {
    let (rig, mut opened) = Rig::with_window(system);
    let id = opened.id;
    rig.act(&mut opened, &format!("windowfocus {}", rig.root));
    // With the focus on the desktop, keys go to the window under the pointer. The release goes elsewhere.
    assert_eq!(rig.act(&mut opened, "keydown w"), []);
    rig.act(&mut opened, "mousemove 600 400 keyup w");
    assert_eq!(rig.act(&mut opened, &format!("windowfocus {id}")), [Focused(true)]);
    assert_eq!(rig.act(&mut opened, "key w"), [KeyPressed(W), Text('w'), KeyReleased(W)]);
}

pub(super) fn each_window_hears_only_its_own_input(system: System) {
    let mut rig = Rig::new(system);
    let mut first = rig.open(&request("First"), 900);
    let mut second = rig.open(&request("Second"), 0);
    assert_eq!(rig.hear(&mut first), [Focused(false)]);
    let (up, down) = (KeyCode::Up, KeyCode::Down);
    let words = format!("keydown Up windowfocus {} keyup Up key Down", first.id);
    assert_eq!(rig.act(&mut first, &words), [Focused(true), KeyPressed(down), KeyReleased(down)]);
    // What was meant for the other has waited for it.
    assert_eq!(rig.hear(&mut second), [KeyPressed(up), Focused(false), KeyReleased(up)]);
    rig.x11.ask_to_close(second.id);
    assert_eq!((rig.hear(&mut first), rig.hear(&mut second)), (vec![], vec![CloseRequested]));
}

fn all_keys() -> impl Iterator<Item = KeyCode> {
    use caique::core::Button;
    Button::all().filter_map(|button| if let Button::Key(key) = button { Some(key) } else { None })
}

//! The mouse.

use caique_core::Event::{self, *};
use caique_core::glam::{IVec2, Vec2};
use caique_core::{Cursor, MouseButton};

use super::System;
use super::rig::{Opened, Rig, request};

const STILL: [f32; 2] = [0.0; 2];

pub(super) fn moved(position: [i32; 2], delta: [i32; 2]) -> Event {
    Event::mouse_moved(IVec2::from(position).as_vec2(), IVec2::from(delta).as_vec2())
}

fn deltas(events: &[Event]) -> impl Iterator<Item = Vec2> {
    events.iter().filter_map(|event| if let MouseMoved { delta, .. } = event { Some(*delta) } else { None })
}

pub(super) fn travel(events: &[Event]) -> [f32; 2] {
    deltas(events).sum::<Vec2>().into()
}

/// Not even there and back.
#[track_caller]
fn expect_no_move(events: &[Event]) {
    assert!(deltas(events).all(|delta| delta == Vec2::ZERO), "{events:?}");
}

#[track_caller]
fn set_cursor(rig: &Rig, opened: &mut Opened, cursor: Cursor) {
    opened.window.set_cursor(cursor);
    expect_no_move(&rig.hear(opened));
}

fn can_leave(rig: &Rig, opened: &mut Opened) -> bool {
    rig.act(opened, "mousemove 1200 700");
    rig.pointer() == [1200, 700]
}

pub(super) fn moves_have_a_place_and_a_length_and_entering_has_none(system: System) {
    let mut rig = Rig::new(system);
    let mut opened = rig.open(&request("First"), 400);
    for (place, position) in [("410 20", [10, 20]), ("700 200", [300, 200])] {
        let events = rig.act(&mut opened, &format!("mousemove {place}"));
        expect_no_move(&events);
        assert_eq!(events.last(), Some(&moved(position, [0, 0])));
        let [x, y] = position;
        assert_eq!(rig.act(&mut opened, "mousemove_relative -- 5 -3"), [moved([x + 5, y - 3], [5, -3])]);
        assert!(can_leave(&rig, &mut opened));
    }
}

pub(super) fn every_button_clicks_and_the_wheel_turns_both_ways(system: System) {
    use MouseButton::{Back, Forward, Left, Middle, Right};

    let (rig, mut opened) = Rig::with_window(system);
    for (number, button) in [(1, Left), (2, Middle), (3, Right), (8, Back), (9, Forward)] {
        assert_eq!(
            rig.act(&mut opened, &format!("click {number}")),
            [MousePressed(button), MouseReleased(button)]
        );
    }
    let notches = [Vec2::Y, Vec2::NEG_Y, Vec2::NEG_X, Vec2::X].map(Event::scrolled);
    // No button of ours is the tenth.
    assert_eq!(rig.act(&mut opened, "click 4 click 5 click 6 click 7 click 10"), notches);
}

pub(super) fn a_drag_goes_on_outside_the_window(system: System) {
    let (rig, mut opened) = Rig::with_window(system);
    rig.act(&mut opened, "mousedown 1");
    assert_eq!(travel(&rig.act(&mut opened, "mousemove 500 400")), [400.0, 300.0]);
    assert_eq!(rig.act(&mut opened, "mousemove_relative 10 0"), [moved([510, 400], [10, 0])]);
    assert_eq!(travel(&rig.act(&mut opened, "mousemove 10 20")), [-500.0, -380.0]);
    rig.act(&mut opened, "mousemove 500 400");
    let events = rig.act(&mut opened, "mouseup 1");
    assert_eq!((&events[0], travel(&events)), (&MouseReleased(MouseButton::Left), STILL));
}

pub(super) fn a_hidden_pointer_may_leave(system: System) {
    let (mut rig, mut request) = (Rig::new(system), request("First"));
    request.settings.cursor = Cursor::Hidden;
    let mut opened = rig.open(&request, 0);
    rig.act(&mut opened, "mousemove 100 100");
    assert!(!rig.x11.is_pointer_shown());
    assert!(can_leave(&rig, &mut opened) && rig.x11.is_pointer_shown());
    rig.act(&mut opened, "mousemove 100 100");
    for (cursor, is_shown) in [(Cursor::Normal, true), (Cursor::Hidden, false)] {
        set_cursor(&rig, &mut opened, cursor);
        assert_eq!(rig.x11.is_pointer_shown(), is_shown);
    }
    assert_eq!(rig.act(&mut opened, "mousemove 110 100"), [moved([110, 100], [10, 0])]);
}

pub(super) fn a_captured_pointer_moves_without_end_and_is_put_back(system: System) {
    let (rig, mut opened) = Rig::with_window(system);
    set_cursor(&rig, &mut opened, Cursor::Captured);
    assert!(!rig.x11.is_pointer_shown());
    for step in 1..=15 {
        let events = rig.act(&mut opened, "mousemove_relative 100 -50");
        assert_eq!(events, [moved([100 + 100 * step, 100 - 50 * step], [100, -50])]);
    }
    let right = MouseButton::Right;
    assert_eq!(rig.act(&mut opened, "click 3"), [MousePressed(right), MouseReleased(right)]);
    set_cursor(&rig, &mut opened, Cursor::Normal);
    assert_eq!((rig.pointer(), rig.x11.is_pointer_shown()), ([100, 100], true));
    assert_eq!(rig.act(&mut opened, "mousemove_relative 7 0"), [moved([107, 100], [7, 0])]);
    assert!(can_leave(&rig, &mut opened));
}

pub(super) fn losing_focus_frees_a_captured_pointer_and_coming_back_is_no_move(system: System) {
    let (rig, mut opened) = Rig::with_window(system);
    let id = opened.id;
    set_cursor(&rig, &mut opened, Cursor::Captured);
    // The pointer comes back from outside the window, and from a far corner of it.
    for place in ["900 600", "300 10"] {
        expect_no_move(&rig.act(&mut opened, &format!("keydown alt windowfocus {} keyup alt", rig.root)));
        assert!(rig.x11.is_pointer_shown() && can_leave(&rig, &mut opened));
        rig.act(&mut opened, &format!("mousemove {place}"));
        expect_no_move(&rig.act(&mut opened, &format!("windowfocus {id}")));
        assert!(!rig.x11.is_pointer_shown());
        assert_eq!(travel(&rig.act(&mut opened, "mousemove_relative -- -10 20")), [-10.0, 20.0]);
    }
    assert!(!can_leave(&rig, &mut opened));
}

pub(super) fn a_capture_belongs_to_its_window_and_ends_with_it(system: System) {
    let (mut rig, mut request) = (Rig::new(system), request("Second"));
    let mut first = rig.open(&super::rig::request("First"), 900);
    request.settings.cursor = Cursor::Captured;
    let mut second = rig.open(&request, 0);
    assert!(!can_leave(&rig, &mut second));

    let [to_first, to_second] = [first.id, second.id].map(|id| format!("windowfocus {id}"));
    rig.act(&mut second, &to_first);
    rig.act(&mut first, "mousemove 1000 100");
    assert_eq!(rig.act(&mut first, "mousemove_relative 5 0"), [moved([105, 100], [5, 0])]);
    assert!(rig.x11.is_pointer_shown());

    rig.act(&mut first, &to_second);
    rig.hear(&mut second);
    assert_eq!(rig.act(&mut first, "mousemove_relative 5 0"), []);
    assert_eq!(travel(&rig.hear(&mut second)), [5.0, 0.0]);
    drop(second);
    assert!(can_leave(&rig, &mut first) && rig.x11.is_pointer_shown());
}

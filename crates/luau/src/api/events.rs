//! Events as the tables that `resolve_event` gets.

use caique_core::{Button, Contact, Event, GamepadId, Result, Stick, Trigger};

use crate::reading::Reader;
use crate::vm::{Datum, Machine, Table};

pub(super) fn contact_fields(contact: &Contact) -> [(&'static str, Datum); 4] {
    [
        ("entity", contact.entity.into()),
        ("other", contact.other.into()),
        ("normal", contact.normal.into()),
        ("solid", contact.solid.into()),
    ]
}

/// Gamepads are counted from 1, as all else in Luau is.
pub(super) fn gamepad_number(pad: GamepadId) -> Datum {
    (f64::from(pad.0) + 1.0).into()
}

/// Only the game's own events have a `name`, so that no `kind` which is added later can be mistaken for one of those.
///
/// `None` for an event that Luau has no word for.
pub(crate) fn event_table(machine: &Machine, event: &Event) -> Result<Option<Table>> {
    let read = |value| Reader::new(machine, None).read(value);
    let button = |button: Button| ("button", button.name().into());
    let gamepad = |pad| ("gamepad", gamepad_number(pad));
    let side = |is_left| if is_left { "left" } else { "right" }.into();
    let (kind, fields): (&str, Vec<(&str, Datum)>) = match *event {
        Event::KeyPressed(key) => ("pressed", vec![button(key.into())]),
        Event::KeyRepeated(key) => ("repeated", vec![button(key.into())]),
        Event::KeyReleased(key) => ("released", vec![button(key.into())]),
        Event::MousePressed(which) => ("pressed", vec![button(which.into())]),
        Event::MouseReleased(which) => ("released", vec![button(which.into())]),
        Event::GamepadPressed(pad, which) => ("pressed", vec![button(which.into()), gamepad(pad)]),
        Event::GamepadReleased(pad, which) => ("released", vec![button(which.into()), gamepad(pad)]),
        Event::GamepadConnected(pad) => ("gamepad_connected", vec![gamepad(pad)]),
        Event::GamepadDisconnected(pad) => ("gamepad_disconnected", vec![gamepad(pad)]),
        Event::StickMoved(pad, stick, value) => {
            ("stick_moved", vec![gamepad(pad), ("side", side(stick == Stick::Left)), ("value", value.into())])
        }
        Event::TriggerMoved(pad, trigger, value) => (
            "trigger_moved",
            vec![gamepad(pad), ("side", side(trigger == Trigger::Left)), ("value", value.into())],
        ),
        Event::Text(character) => ("text", vec![("text", character.to_string().into())]),
        Event::MouseMoved { position, delta, .. } => {
            ("mouse_moved", vec![("position", position.into()), ("delta", delta.into())])
        }
        Event::Scrolled { delta, .. } => ("scrolled", vec![("delta", delta.into())]),
        Event::Resized(size) => ("resized", vec![("size", size.into())]),
        Event::Focused(is_focused) => ("focused", vec![("value", is_focused.into())]),
        Event::CloseRequested => ("close_requested", vec![]),
        Event::CollisionEntered(ref contact) => ("collision_entered", contact_fields(contact).into()),
        Event::CollisionExited(ref contact) => ("collision_exited", contact_fields(contact).into()),
        Event::ClipEnded { entity, ref clip, .. } => {
            ("clip_ended", vec![("entity", entity.into()), ("clip", Datum::from(&**clip))])
        }
        Event::SoundEnded { entity, .. } => ("sound_ended", vec![("entity", entity.into())]),
        Event::ButtonClicked { entity, .. } => ("button_clicked", vec![("entity", entity.into())]),
        Event::ButtonHovered { entity, is_hovered: is_so, .. } => {
            ("button_hovered", vec![("entity", entity.into()), ("value", is_so.into())])
        }
        Event::ButtonFocused { entity, is_focused: is_so, .. } => {
            ("button_focused", vec![("entity", entity.into()), ("value", is_so.into())])
        }
        Event::SceneResumed { ref value, .. } => ("scene_resumed", vec![("value", read(value)?)]),
        Event::SceneFailed { ref scene, .. } => ("scene_failed", vec![("scene", Datum::from(&**scene))]),
        Event::Saved { ref save, .. } => ("saved", vec![("save", Datum::from(&**save))]),
        Event::SaveFailed { ref save, .. } => ("save_failed", vec![("save", Datum::from(&**save))]),
        Event::Custom { ref name, ref value, .. } => {
            ("custom", vec![("name", Datum::from(&**name)), ("value", read(value)?)])
        }
        _ => return Ok(None),
    };
    Ok(Some(machine.record([("kind", kind.into())].into_iter().chain(fields))))
}

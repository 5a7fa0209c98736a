//! One item of a replay's `events`, and the events that it spells.

use glam::Vec2;
use serde::{Deserialize, Deserializer};

use crate::value::checks::optional;
use crate::{Button, Event, GamepadId, Image, KeyCode, RunOptions, Stick, Trigger, Value};

/// What happens in one frame. Of several keys, moves come first, then `press`, `tap`, `text` and `release`.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema), schemars(rename = "ReplayEvent"))]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Entry {
    /// The frame that it begins. The first is 1, and those of the loading scene do not count.
    pub frame: Option<u64>,
    /// In a recording: it belongs to this frame of the loading scene, ahead of `frame`.
    pub loading: Option<u32>,
    /// The playing unit, counted in the order of opening. The main one is 0.
    pub unit: u64,
    /// The number of the gamepad. The first is 0.
    pad: u8,
    /// A key, a mouse button or a gamepad's button goes down.
    press: Option<Button>,
    /// A button comes up.
    release: Option<Button>,
    /// A button goes down and comes up again.
    tap: Option<Button>,
    /// The keyboard repeats a key that is held.
    #[serde(deserialize_with = "key")]
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<Button>"))]
    repeat: Option<KeyCode>,
    /// These characters are typed. No key goes down for them.
    text: String,
    /// The mouse moves here, in logical pixels from the window's top left.
    mouse: Option<[f32; 2]>,
    /// The mouse moves by so much, as a captured one does. Without it, `mouse` moves from where it last was.
    delta: Option<[f32; 2]>,
    /// The wheel turns by so many notches. +Y is away from the player.
    scroll: Option<[f32; 2]>,
    /// The left stick moves here, with +Y up.
    left_stick: Option<[f32; 2]>,
    /// The right stick moves here, with +Y up.
    right_stick: Option<[f32; 2]>,
    /// The left trigger is pulled this far, from 0 to 1.
    left_trigger: Option<f32>,
    /// The right trigger is pulled this far, from 0 to 1.
    right_trigger: Option<f32>,
    /// The gamepad is plugged in, or unplugged.
    connected: Option<bool>,
    /// The window gets this size, in logical pixels.
    #[serde(deserialize_with = "size")]
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<[f32; 2]>"))]
    resize: Option<[f32; 2]>,
    /// The window gains the keyboard, or loses it.
    focus: Option<bool>,
    /// The player asks to close the window.
    close: bool,
    /// The name of an event of the game's own, which is raised.
    raise: Option<String>,
    /// What goes with `raise`.
    pub value: Value,
    /// In a recording: a frame has ended, which took so many seconds of game time.
    #[serde(deserialize_with = "seconds")]
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<f32>"))]
    pub dt: Option<f32>,
    /// In a recording: what that frame learnt of real time, loads and the data folder.
    pub answers: Value,
    /// In a recording: a hash of the game after that frame.
    pub check: Option<u32>,
    /// In a recording: a hash of the last scene's save.
    pub end: Option<u32>,
}

fn key<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<KeyCode>, D::Error> {
    optional(deserializer, |value| match Button::deserialize(value)? {
        Button::Key(key) => Ok(Some(key)),
        _ => Err(value.expected("a key of the keyboard")),
    })
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f32; 2]>, D::Error> {
    optional(deserializer, |value| match <[f32; 2]>::deserialize(value)? {
        [width, height] if width < 0.0 || height < 0.0 => Err(value.expected("a size that is not negative")),
        size => check_size(size).map(|()| Some(size)),
    })
}

fn check_size([width, height]: [f32; 2]) -> crate::Result {
    // A window that is minimised has none.
    Image::check_size(width.max(1.0) as u32, height.max(1.0) as u32)
}

pub(super) fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f32>, D::Error> {
    optional(deserializer, |value| match f32::deserialize(value)? {
        step if (0.0..=RunOptions::LONGEST_STEP).contains(&step) => Ok(Some(step)),
        _ => Err(value.expected(format_args!("seconds from 0 to {}", RunOptions::LONGEST_STEP))),
    })
}

impl Entry {
    /// `mouse` is where the unit's mouse is, once it has been anywhere.
    pub(super) fn events(&self, mouse: &mut Option<Vec2>) -> Vec<Event> {
        let (pad, mut events) = (GamepadId(self.pad), Vec::new());
        events.extend(self.focus.map(Event::Focused));
        events.extend(self.resize.map(|size| Event::Resized(size.into())));
        events.extend((self.connected == Some(true)).then_some(Event::GamepadConnected(pad)));
        if self.mouse.is_some() || self.delta.is_some() {
            let position = self.mouse.map(Vec2::from).or(*mouse).unwrap_or_default();
            let moved = position - mouse.replace(position).unwrap_or(position);
            events.push(Event::mouse_moved(position, self.delta.map_or(moved, Vec2::from)));
        }
        events.extend(self.scroll.map(|notches| Event::scrolled(notches.into())));
        for (stick, position) in [(Stick::Left, self.left_stick), (Stick::Right, self.right_stick)] {
            events.extend(position.map(|position| Event::StickMoved(pad, stick, position.into())));
        }
        for (trigger, travel) in [(Trigger::Left, self.left_trigger), (Trigger::Right, self.right_trigger)] {
            events.extend(travel.map(|travel| Event::TriggerMoved(pad, trigger, travel)));
        }
        let switches = |buttons: [Option<Button>; 2], is_down| {
            buttons.into_iter().flatten().map(move |button| Event::of_button(pad, button, is_down))
        };
        events.extend(switches([self.press, self.tap], true));
        events.extend(self.repeat.map(Event::KeyRepeated));
        events.extend(self.text.chars().map(Event::Text));
        events.extend(switches([self.tap, self.release], false));
        events.extend((self.connected == Some(false)).then_some(Event::GamepadDisconnected(pad)));
        events.extend(self.raise.as_ref().map(|name| Event::custom(name.as_str(), self.value.clone())));
        events.extend(self.close.then_some(Event::CloseRequested));
        events
    }
}

/// The keys of the entry that is read as `event`. `None` if no file can hold it.
pub(super) fn spell(event: &Event) -> Option<String> {
    let pair = |pair: Vec2| pair.is_finite().then(|| format!("[{},{}]", pair.x, pair.y));
    let side = |is_left| if is_left { "left" } else { "right" };
    let keys = match *event {
        _ if let Some(button) = event.pressed() => format!(r#""press":"{}""#, button.name()),
        _ if let Some(button) = event.released() => format!(r#""release":"{}""#, button.name()),
        Event::KeyRepeated(key) => format!(r#""repeat":"{}""#, Button::from(key).name()),
        Event::Text(character) => format!(r#""text":{}"#, Value::from(character.to_string())),
        Event::MouseMoved { position, delta } => {
            format!(r#""mouse":{},"delta":{}"#, pair(position)?, pair(delta)?)
        }
        Event::Scrolled { delta: notches, .. } => format!(r#""scroll":{}"#, pair(notches)?),
        Event::GamepadConnected(_) => r#""connected":true"#.into(),
        Event::GamepadDisconnected(_) => r#""connected":false"#.into(),
        Event::StickMoved(_, stick, position) => {
            format!(r#""{}-stick":{}"#, side(stick == Stick::Left), pair(position)?)
        }
        Event::TriggerMoved(_, trigger, travel) if travel.is_finite() => {
            format!(r#""{}-trigger":{travel}"#, side(trigger == Trigger::Left))
        }
        Event::Resized(size) if size.min_element() >= 0.0 && check_size(size.into()).is_ok() => {
            format!(r#""resize":{}"#, pair(size)?)
        }
        Event::Focused(has_focus) => format!(r#""focus":{has_focus}"#),
        Event::CloseRequested => r#""close":true"#.into(),
        Event::Custom { ref name, ref value } => {
            format!(
                r#""raise":{},"value":{}"#,
                Value::from(&**name),
                super::recorder::one_line(&value.to_exact(), 3)?
            )
        }
        _ => return None,
    };
    Some(match event.gamepad() {
        Some(GamepadId(pad @ 1..)) => format!(r#""pad":{pad},{keys}"#),
        _ => keys,
    })
}

//! What every window module must do to the input that its library reports.

use glam::{DVec2, Vec2};

use super::{Button, Event, GamepadButton, GamepadId, Stick, Trigger};

/// Positions are rounded to so many steps from rest to the end, so that the noise of a sensor is seldom an event.
const STEPS: f32 = 256.0;

/// Turns what a window's library reports into the events that [`Window::poll`](crate::Window::poll) promises.
///
/// A window module keeps one for each window.
///
/// ```
/// use caique_core::{Event, InputTracker, KeyCode};
///
/// let (mut tracker, mut events) = (InputTracker::new(true), Vec::new());
/// tracker.pass(Event::KeyPressed(KeyCode::W), &mut events);
/// tracker.pass(Event::Focused(false), &mut events);
/// assert_eq!(events.last(), Some(&Event::KeyReleased(KeyCode::W)));
/// ```
#[derive(Debug)]
pub struct InputTracker {
    /// `None` until a window that opened without the focus hears of it, which on a bare display it never may.
    is_focused: Option<bool>,
    /// The keys and mouse buttons that have been sent as down.
    held: Vec<Button>,
    pointer: Option<DVec2>,
    pads: Vec<Sent>,
}

/// A gamepad as it is at one moment, for [`InputTracker::read_gamepads`].
///
/// ```
/// use caique_core::{Event, GamepadButton, GamepadId, GamepadReading, InputTracker};
///
/// let (mut pad, mut events) = (GamepadReading::new(7), Vec::new());
/// pad.set_button(GamepadButton::A, true);
/// InputTracker::new(true).read_gamepads(&[pad], &mut events);
/// assert_eq!(events, [Event::GamepadConnected(GamepadId(0)), Event::press(GamepadButton::A)]);
/// ```
#[derive(Clone, Debug)]
pub struct GamepadReading {
    device: u64,
    buttons: [bool; GamepadButton::ALL.len()],
    sticks: [Vec2; 2],
    triggers: [Option<f32>; 2],
}

/// A pad as it has been said to be.
#[derive(Debug)]
struct Sent {
    id: GamepadId,
    reading: GamepadReading,
}

impl InputTracker {
    /// For a window that has just opened, with the keyboard or without.
    pub fn new(is_focused: bool) -> Self {
        Self { is_focused: is_focused.then_some(true), held: Vec::new(), pointer: None, pads: Vec::new() }
    }

    /// Appends what `event` amounts to.
    ///
    /// A key is pressed if it was up and repeated if it was down, whatever the library calls it. Keys and text that
    /// come without the focus are left out, and so are the release of what is up and a focus that is no news. After a
    /// loss of focus come the releases of the keys and mouse buttons that were held. Other events pass as they are.
    pub fn pass(&mut self, event: Event, events: &mut Vec<Event>) {
        match event {
            // X11 gives them to the window under the pointer, and their releases may go to another.
            Event::KeyPressed(_) | Event::KeyRepeated(_) | Event::Text(_)
                if self.is_focused == Some(false) => {}
            Event::KeyPressed(key) | Event::KeyRepeated(key) => {
                events.push(if self.hold(key.into()) {
                    Event::KeyPressed(key)
                } else {
                    Event::KeyRepeated(key)
                });
            }
            Event::MousePressed(button) => events.extend(self.hold(button.into()).then_some(event)),
            Event::KeyReleased(key) => events.extend(self.release(key.into()).then_some(event)),
            Event::MouseReleased(button) => events.extend(self.release(button.into()).then_some(event)),
            Event::Focused(is_focused) if self.is_focused == Some(is_focused) => {}
            Event::Focused(is_focused) => {
                (self.is_focused, self.pointer) = (Some(is_focused), None);
                events.push(event);
                if !is_focused {
                    events.extend(self.held.drain(..).map(Event::release));
                    // Whoever hears that the focus has gone takes the pads to be at rest.
                    self.pads
                        .iter_mut()
                        .for_each(|pad| pad.reading = GamepadReading::new(pad.reading.device));
                }
            }
            _ => events.push(event),
        }
    }

    /// Whether it was up.
    fn hold(&mut self, button: Button) -> bool {
        let is_new = !self.held.contains(&button);
        self.held.extend(is_new.then_some(button));
        is_new
    }

    /// Whether it was down.
    fn release(&mut self, button: Button) -> bool {
        self.held.extract_if(.., |held| *held == button).count() > 0
    }

    /// Appends the player's move of the pointer to `position`, in logical pixels.
    pub fn move_pointer(&mut self, position: DVec2, events: &mut Vec<Event>) {
        let delta = position - self.pointer.replace(position).unwrap_or(position);
        events.push(Event::mouse_moved(position.as_vec2(), delta.as_vec2()));
    }

    /// Notes that the pointer is at `position` without the player's doing, as after a capture.
    pub fn place_pointer(&mut self, position: DVec2) {
        self.pointer = Some(position);
    }

    /// Notes that the pointer has entered or left the window. Its next move then has no length, unless it is being
    /// dragged, which is followed outside too.
    pub fn cross_edge(&mut self) {
        if !self.held.iter().any(|button| matches!(button, Button::Mouse(_))) {
            self.pointer = None;
        }
    }

    /// Appends how the pads that are plugged in now differ from the last call's. Without the focus, that is only
    /// the pads that come and go.
    pub fn read_gamepads(&mut self, readings: &[GamepadReading], events: &mut Vec<Event>) {
        let is_gone = |pad: &mut Sent| readings.iter().all(|reading| reading.device != pad.reading.device);
        events.extend(self.pads.extract_if(.., is_gone).map(|pad| Event::GamepadDisconnected(pad.id)));
        for reading in readings {
            let known = self.pads.iter().position(|pad| pad.reading.device == reading.device);
            let at = known.or_else(|| {
                let id = (0..=u8::MAX).map(GamepadId).find(|id| self.pads.iter().all(|pad| pad.id != *id))?;
                events.push(Event::GamepadConnected(id));
                self.pads.push(Sent { id, reading: GamepadReading::new(reading.device) });
                Some(self.pads.len() - 1)
            });
            if let (Some(at), Some(true)) = (at, self.is_focused) {
                self.pads[at].update(reading, events);
            }
        }
    }
}

impl GamepadReading {
    /// A pad at rest. `device` is any number that tells it from the others for as long as it is plugged in.
    pub fn new(device: u64) -> Self {
        Self { device, buttons: [false; _], sticks: [Vec2::ZERO; 2], triggers: [None; 2] }
    }

    /// Says whether a button is down. Triggers and sticks need not be given as buttons too.
    pub fn set_button(&mut self, button: GamepadButton, is_down: bool) {
        self.buttons[button as usize] = is_down;
    }

    /// Says where a stick is: from -1 to 1, with +Y up and no dead zone.
    pub fn set_stick(&mut self, stick: Stick, position: Vec2) {
        self.sticks[stick as usize] = Vec2::new(rounded(position.x, -1.0), rounded(position.y, -1.0));
    }

    /// Says how far a trigger is pulled, from 0 to 1. One that is not given stays where it was.
    pub fn set_trigger(&mut self, trigger: Trigger, travel: f32) {
        self.triggers[trigger as usize] = Some(rounded(travel, 0.0));
    }
}

fn rounded(value: f32, least: f32) -> f32 {
    // Adding zero turns -0 into 0.
    if value.is_nan() { 0.0 } else { (value.clamp(least, 1.0) * STEPS).round() / STEPS + 0.0 }
}

impl Sent {
    fn update(&mut self, now: &GamepadReading, events: &mut Vec<Event>) {
        let Self { id, reading: sent } = self;
        for ((sent, is_down), &button) in sent.buttons.iter_mut().zip(now.buttons).zip(GamepadButton::ALL) {
            if std::mem::replace(sent, is_down) != is_down {
                events.push(Event::of_button(*id, button.into(), is_down));
            }
        }
        for ((sent, position), stick) in sent.sticks.iter_mut().zip(now.sticks).zip(Stick::BOTH) {
            if std::mem::replace(sent, position) != position {
                events.push(Event::StickMoved(*id, stick, position));
            }
        }
        for ((sent, travel), trigger) in sent.triggers.iter_mut().zip(now.triggers).zip(Trigger::BOTH) {
            if let Some(travel) = travel.filter(|&travel| sent.replace(travel).unwrap_or(0.0) != travel) {
                events.push(Event::TriggerMoved(*id, trigger, travel));
            }
        }
    }
}

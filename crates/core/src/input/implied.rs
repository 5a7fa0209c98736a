//! The events that no window sends, and that a script which goes by events needs all the same.

use super::devices::Pad;
use super::{Button, Event, GamepadButton, GamepadId, InputState, KeyCode, MouseButton, Stick, Trigger};

impl InputState {
    /// Applies an event from the window, and appends what scripts should hear: that event, and then each press,
    /// release and return to rest that it has caused.
    pub(crate) fn take_in(&mut self, event: Event, heard: &mut Vec<Event>) {
        // Some window systems release the keys themselves, after the focus has gone.
        if !self.common.is_focused && self.is_up(&event) {
            return;
        }
        heard.push(event.clone());
        for (id, pad) in self.numbered_pads() {
            if event == Event::Focused(false) || event == Event::GamepadDisconnected(id) {
                moves(id, pad, &Pad::default(), heard);
            }
        }
        let moment = self.next_moment();
        self.apply(&event);
        if !matches!(
            event,
            Event::Focused(false)
                | Event::GamepadDisconnected(_)
                | Event::StickMoved(..)
                | Event::TriggerMoved(..)
        ) {
            return;
        }
        let keys = KeyCode::ALL.iter().map(|&key| Button::from(key)).zip(&self.common.keys);
        let mouse = MouseButton::ALL.iter().map(|&button| button.into()).zip(&self.common.mouse);
        let desk = keys.chain(mouse).map(|button| (GamepadId::default(), button));
        let pads = self.numbered_pads().flat_map(|(id, pad)| {
            GamepadButton::ALL
                .iter()
                .map(|&button| button.into())
                .zip(&pad.buttons)
                .map(move |button| (id, button))
        });
        let changed = desk.chain(pads).filter(|(_, (_, switch))| switch.has_changed_at(moment));
        heard.extend(changed.map(|(id, (button, switch))| Event::of_button(id, button, switch.is_down)));
    }

    /// Whether `event` is the release of a button that is up.
    pub(crate) fn is_up(&self, event: &Event) -> bool {
        let input = self.since(self.mark());
        let input = event.gamepad().map_or(input, |pad| input.gamepad(pad));
        event.released().is_some_and(|button| !input.is_down(button))
    }

    /// Appends how the pads of `now` differ from these, buttons apart.
    pub(crate) fn missed_of_pads(&self, now: &Self, missed: &mut Vec<Event>) {
        for (id, pad) in now.numbered_pads() {
            let before = self.pads.get(usize::from(id.0)).copied().unwrap_or_default();
            match (before.is_connected, pad.is_connected) {
                (false, true) => missed.push(Event::GamepadConnected(id)),
                (true, false) => missed.push(Event::GamepadDisconnected(id)),
                _ => {}
            }
            moves(id, &before, pad, missed);
        }
    }

    pub(super) fn numbered_pads(&self) -> impl Iterator<Item = (GamepadId, &Pad)> {
        (0..=u8::MAX).map(GamepadId).zip(&self.pads)
    }
}

fn moves(id: GamepadId, from: &Pad, to: &Pad, events: &mut Vec<Event>) {
    for (stick, trigger) in Stick::BOTH.into_iter().zip(Trigger::BOTH) {
        let (position, travel) = (to.stick(stick), to.trigger(trigger));
        events.extend((position != from.stick(stick)).then_some(Event::StickMoved(id, stick, position)));
        events.extend((travel != from.trigger(trigger)).then_some(Event::TriggerMoved(id, trigger, travel)));
    }
}

//! The presses that a scene has taken for its buttons, which nothing else may see.

use glam::Vec2;

use crate::{Event, InputState};

/// It belongs to the window, since the scene that took a press may be gone by the time of its release.
#[derive(Default)]
pub(super) struct Taken {
    releases: Vec<Event>,
    /// Whether the last key to go down or repeat was taken. What it types follows it.
    hides_text: bool,
}

impl Taken {
    /// What the game hears of an event that the scene in front wants, or not. `seen` is what it has heard so far.
    pub(super) fn filter(&mut self, event: Event, is_wanted: bool, seen: &InputState) -> Option<Event> {
        let is_hidden = match event {
            Event::KeyRepeated(key) => self.releases.contains(&Event::KeyReleased(key)),
            Event::Text(_) => self.hides_text,
            Event::StickMoved(pad, stick, _) if is_wanted => {
                let is_at_rest = seen.since(seen.mark()).gamepad(pad).stick(stick) == Vec2::ZERO;
                return (!is_at_rest).then_some(Event::StickMoved(pad, stick, Vec2::ZERO));
            }
            _ => match event.pressed() {
                Some(button) => {
                    let release = Event::of_button(event.gamepad().unwrap_or_default(), button, false);
                    self.releases.retain(|other| *other != release);
                    self.releases.extend(is_wanted.then_some(release));
                    is_wanted
                }
                None => self.releases.extract_if(.., |release| *release == event).count() > 0,
            },
        };
        self.hides_text = is_hidden && matches!(event, Event::KeyPressed(_) | Event::KeyRepeated(_));
        (!is_hidden).then_some(event)
    }
}

//! The keyboard, the mouse, the gamepads and the actions, as they are and as they have changed.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::binding::combined;
use super::devices::{Pad, Switch, catch_up};
use super::{ActionTable, Button, Event, GamepadButton, GamepadId, Input, KeyCode, MouseButton};

/// Marks hold running totals as wrapping fixed-point numbers, with this many parts to a pixel or notch. That
/// keeps a mark small enough for every script to have one, and exact for two million pixels between two runs.
pub(super) const PARTS: f64 = 1024.0;

/// A moment in the history of an [`InputState`]. The default is its beginning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputMark {
    /// The counts of changes after which a press is new, and a release. Only a pause parts them.
    pub(super) presses: u32,
    pub(super) releases: u32,
    pub(super) motion: [i32; 2],
    pub(super) scroll: [i32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ActionState {
    pub switch: Switch,
    pub value: Vec2,
}

/// The part of the state that has a fixed size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Common {
    pub keys: [Switch; KeyCode::ALL.len()],
    pub mouse: [Switch; MouseButton::ALL.len()],
    /// Each is down while it is down on any pad.
    pub any_pad: [Switch; GamepadButton::ALL.len()],
    pub now: InputMark,
    /// The end of the latest frame in which game time stood still.
    pause: InputMark,
    motion: DVec2,
    scroll: DVec2,
    pub position: Vec2,
    pub is_focused: bool,
}

/// The sum of a window's events. Read it through [`since`](Self::since), as [`Input`] shows.
///
/// To keep a copy up to date, use `clone_from`, which does not allocate.
#[derive(Debug)]
pub struct InputState {
    pub(super) common: Common,
    /// By id, up to the highest that has been heard of.
    pub(super) pads: Vec<Pad>,
    pub(crate) table: Arc<ActionTable>,
    /// A row of the table's actions for all devices together, and then one for each pad.
    pub(super) actions: Vec<ActionState>,
}

impl Default for InputState {
    fn default() -> Self {
        let common = Common {
            keys: [Switch::default(); _],
            mouse: [Switch::default(); _],
            any_pad: [Switch::default(); _],
            now: InputMark::default(),
            pause: InputMark::default(),
            motion: DVec2::ZERO,
            scroll: DVec2::ZERO,
            position: Vec2::ZERO,
            is_focused: true,
        };
        Self { common, pads: Vec::new(), table: Arc::default(), actions: Vec::new() }
    }
}

impl Clone for InputState {
    fn clone(&self) -> Self {
        let Self { common, pads, table, actions } = self;
        Self { common: *common, pads: pads.clone(), table: table.clone(), actions: actions.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.common = source.common;
        self.pads.clone_from(&source.pads);
        self.table.clone_from(&source.table);
        self.actions.clone_from(&source.actions);
    }
}

impl InputState {
    /// Takes account of an event. Losing focus releases everything, and unplugging a pad all that is on it.
    pub fn apply(&mut self, event: &Event) {
        let (moment, common) = (self.next_moment(), &mut self.common);
        match *event {
            Event::KeyPressed(key) => common.keys[key as usize].set(true, Some(moment)),
            Event::KeyReleased(key) => common.keys[key as usize].set(false, Some(moment)),
            Event::MousePressed(button) => common.mouse[button as usize].set(true, Some(moment)),
            Event::MouseReleased(button) => common.mouse[button as usize].set(false, Some(moment)),
            Event::GamepadPressed(pad, button) => self.pad_mut(pad).press(button, true, moment),
            Event::GamepadReleased(pad, button) => self.pad_mut(pad).press(button, false, moment),
            Event::StickMoved(pad, stick, position) => self.pad_mut(pad).move_stick(stick, position, moment),
            Event::TriggerMoved(pad, trigger, travel) => {
                self.pad_mut(pad).move_button(trigger.button(), travel, moment);
            }
            Event::GamepadConnected(pad) => self.pad_mut(pad).is_connected = true,
            Event::GamepadDisconnected(pad) => {
                let pad = self.pad_mut(pad);
                pad.release_all(moment);
                pad.is_connected = false;
            }
            Event::Focused(false) => {
                common.is_focused = false;
                common.keys.iter_mut().chain(&mut common.mouse).for_each(|key| key.set(false, Some(moment)));
                self.pads.iter_mut().for_each(|pad| pad.release_all(moment));
            }
            Event::Focused(true) => return common.is_focused = true,
            Event::MouseMoved { position, delta } => {
                common.position = position;
                return common.now.motion = accumulate(&mut common.motion, delta);
            }
            Event::Scrolled { delta, .. } => {
                return common.now.scroll = accumulate(&mut common.scroll, delta);
            }
            _ => return,
        }
        self.advance();
        self.settle(Some(moment), Some(moment));
    }

    pub(super) fn next_moment(&self) -> u32 {
        self.common.now.presses.saturating_add(1)
    }

    fn advance(&mut self) -> u32 {
        let moment = self.next_moment();
        (self.common.now.presses, self.common.now.releases) = (moment, moment);
        moment
    }

    fn pad_mut(&mut self, id: GamepadId) -> &mut Pad {
        let index = usize::from(id.0);
        self.make_room(self.pads.len().max(index + 1));
        &mut self.pads[index]
    }

    fn make_room(&mut self, pads: usize) {
        self.pads.resize_with(pads, Pad::default);
        self.actions.resize_with((pads + 1) * self.table.iter().len(), ActionState::default);
    }

    /// Works out what follows from the devices. What goes down or comes up by that does so at these moments.
    fn settle(&mut self, pressed: Option<u32>, released: Option<u32>) {
        let Self { common, pads, table, actions } = self;
        let set =
            |switch: &mut Switch, is_down| switch.set(is_down, if is_down { pressed } else { released });
        for (index, any) in common.any_pad.iter_mut().enumerate() {
            set(any, pads.iter().any(|pad| pad.buttons[index].is_down));
        }
        let count = table.iter().len();
        for (index, (_, bindings)) in table.iter().enumerate() {
            // Whether a button is down, and how far, on one pad or else on the keyboard and mouse.
            let state = |pad: Option<&Pad>, button| {
                let is_down = match (pad, button) {
                    (Some(pad), Button::Gamepad(button)) => {
                        return (pad.buttons[button as usize].is_down, pad.amount(button));
                    }
                    (None, Button::Key(key)) => common.keys[key as usize].is_down,
                    (None, Button::Mouse(button)) => common.mouse[button as usize].is_down,
                    _ => false,
                };
                (is_down, f32::from(is_down))
            };
            let read = |pad| {
                let mut pushes = bindings.all.iter().flat_map(|binding| &binding.pushes);
                let values = bindings.all.iter().map(|binding| binding.value(|button| state(pad, button).1));
                (pushes.any(|&(button, _)| state(pad, button).0), combined(values).clamp_length_max(1.0))
            };
            let (mut is_any_down, desk) = read(None);
            let of_pads = pads.iter().zip(1..).map(|(pad, row)| {
                let (action, (is_down, value)) = (&mut actions[row * count + index], read(Some(pad)));
                set(&mut action.switch, is_down);
                (is_any_down, action.value) = (is_any_down || is_down, value);
                value
            });
            actions[index].value = combined(of_pads.chain([desk])).clamp_length_max(1.0);
            set(&mut actions[index].switch, is_any_down);
        }
    }

    /// Goes by `table` from now on. An action that it takes the held buttons from is released. One that it gives a
    /// held button is down without a press: that press was meant for the rebinding screen.
    pub(crate) fn adopt(&mut self, table: &Arc<ActionTable>) {
        if Arc::ptr_eq(&self.table, table) {
            return;
        }
        let old = std::mem::replace(&mut self.table, table.clone());
        let before: Vec<_> = table.iter().map(|(name, _)| old.position(name)).collect();
        let (states, count) = (&self.actions, old.iter().len());
        let carried = |row: usize| {
            before.iter().map(move |at| at.map(|at| states[row * count + at]).unwrap_or_default())
        };
        self.actions = (0..=self.pads.len()).flat_map(carried).collect();
        let moment = self.advance();
        self.settle(None, Some(moment));
    }

    /// Takes over what `other` has held, with no press, release or movement: for a scene that was not listening.
    pub(crate) fn catch_up(&mut self, other: &Self) {
        self.make_room(self.pads.len().max(other.pads.len()));
        let (own, theirs) = (&mut self.common, &other.common);
        (own.position, own.is_focused) = (theirs.position, theirs.is_focused);
        let mut is_news = catch_up(&mut own.keys, &theirs.keys) | catch_up(&mut own.mouse, &theirs.mouse);
        self.pads.iter_mut().zip(&other.pads).for_each(|(own, theirs)| is_news |= own.catch_up(theirs));
        if is_news {
            self.settle(None, None);
        }
    }

    /// Notes that game time has stood still up to this moment.
    pub(crate) fn note_pause(&mut self) {
        if self.common.pause != self.common.now {
            // So that every mark from before is told by its count, even if only the mouse has moved.
            self.advance();
            self.common.pause = self.common.now;
        }
    }

    /// `mark`, moved past the presses and movement of any pause since: for what runs by game time, such as a fixed
    /// step. Releases are still seen, so that nothing stays held.
    #[inline]
    pub fn past_pause(&self, mark: InputMark) -> InputMark {
        let pause = self.common.pause;
        if mark.presses < pause.presses { InputMark { releases: mark.releases, ..pause } } else { mark }
    }

    /// This moment.
    #[inline]
    pub fn mark(&self) -> InputMark {
        self.common.now
    }

    /// The state now, and what has changed since `mark`.
    #[inline]
    pub fn since(&self, mark: InputMark) -> Input<'_> {
        Input { state: self, mark, pad: None }
    }
}

fn accumulate(total: &mut DVec2, delta: Vec2) -> [i32; 2] {
    if delta.is_finite() {
        *total += delta.as_dvec2();
    }
    (*total * PARTS).round().to_array().map(|parts| parts as i64 as i32)
}

//! The keyboard and mouse, as they are and as they have changed.

use glam::{DVec2, Vec2};

use super::{Button, Event};

/// Marks hold running totals as wrapping fixed-point numbers, with this many parts to a pixel or notch. That
/// keeps a mark small enough for every script to have one, and exact for two million pixels between two runs.
const PARTS: f64 = 1024.0;

/// A moment in the history of an [`InputState`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputMark {
    changes: u32,
    motion: [i32; 2],
    scroll: [i32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct ButtonState {
    is_down: bool,
    /// The count of changes at the latest press and release.
    pressed_at: u32,
    released_at: u32,
}

/// The sum of a window's events. Read it through [`since`](Self::since).
#[derive(Clone, Debug)]
pub struct InputState {
    buttons: [ButtonState; Button::COUNT],
    now: InputMark,
    motion: DVec2,
    scroll: DVec2,
    position: Vec2,
    is_focused: bool,
}

impl Default for InputState {
    fn default() -> Self {
        Self {
            buttons: [ButtonState::default(); Button::COUNT],
            now: InputMark::default(),
            motion: DVec2::ZERO,
            scroll: DVec2::ZERO,
            position: Vec2::ZERO,
            is_focused: true,
        }
    }
}

impl InputState {
    /// Takes account of an event. Losing focus releases every button.
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::KeyPressed(key) => self.set(Button::from(key).index(), true),
            Event::KeyReleased(key) => self.set(Button::from(key).index(), false),
            Event::MousePressed(button) => self.set(Button::from(button).index(), true),
            Event::MouseReleased(button) => self.set(Button::from(button).index(), false),
            Event::MouseMoved { position, delta } => {
                self.position = position;
                self.now.motion = accumulate(&mut self.motion, delta);
            }
            Event::Scrolled(delta) => self.now.scroll = accumulate(&mut self.scroll, delta),
            Event::Focused(is_focused) => {
                self.is_focused = is_focused;
                if !is_focused {
                    (0..Button::COUNT).for_each(|index| self.set(index, false));
                }
            }
            _ => {}
        }
    }

    /// Takes over what `other` has held, with no press, release or movement: for a scene that was not listening.
    pub(crate) fn catch_up(&mut self, other: &Self) {
        self.buttons.iter_mut().zip(&other.buttons).for_each(|(own, theirs)| own.is_down = theirs.is_down);
        (self.position, self.is_focused) = (other.position, other.is_focused);
    }

    fn set(&mut self, index: usize, is_down: bool) {
        let button = &mut self.buttons[index];
        if button.is_down != is_down {
            button.is_down = is_down;
            self.now.changes = self.now.changes.saturating_add(1);
            *if is_down { &mut button.pressed_at } else { &mut button.released_at } = self.now.changes;
        }
    }

    /// This moment.
    #[inline]
    pub fn mark(&self) -> InputMark {
        self.now
    }

    /// The state now, and what has changed since `mark`.
    #[inline]
    pub fn since(&self, mark: InputMark) -> Input<'_> {
        Input { state: self, mark }
    }
}

fn accumulate(total: &mut DVec2, delta: Vec2) -> [i32; 2] {
    if delta.is_finite() {
        *total += delta.as_dvec2();
    }
    (*total * PARTS).round().to_array().map(|parts| parts as i64 as i32)
}

fn difference(now: [i32; 2], then: [i32; 2]) -> Vec2 {
    Vec2::new(now[0].wrapping_sub(then[0]) as f32, now[1].wrapping_sub(then[1]) as f32) / PARTS as f32
}

/// The keyboard and mouse, as one script sees them.
///
/// "Just" and "delta" mean since this hook of this script last ran, so a deferred script misses nothing.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    state: &'a InputState,
    mark: InputMark,
}

impl Input<'_> {
    /// Whether a key or mouse button is held.
    pub fn is_down(&self, button: impl Into<Button>) -> bool {
        self.state.buttons[button.into().index()].is_down
    }

    /// Whether it went down, even if it has come up again.
    pub fn just_pressed(&self, button: impl Into<Button>) -> bool {
        self.state.buttons[button.into().index()].pressed_at > self.mark.changes
    }

    /// Whether it came up, even if it has gone down again.
    pub fn just_released(&self, button: impl Into<Button>) -> bool {
        self.state.buttons[button.into().index()].released_at > self.mark.changes
    }

    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: impl Into<Button>, positive: impl Into<Button>) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }

    /// Where the pointer is, in logical pixels from the window's top left.
    pub fn mouse_position(&self) -> Vec2 {
        self.state.position
    }

    /// How far the mouse moved, in logical pixels, +Y down.
    pub fn mouse_delta(&self) -> Vec2 {
        difference(self.state.now.motion, self.mark.motion)
    }

    /// How many notches the wheel turned. +Y is away from the player.
    pub fn scroll_delta(&self) -> Vec2 {
        difference(self.state.now.scroll, self.mark.scroll)
    }

    /// Whether the window has the keyboard.
    pub fn is_focused(&self) -> bool {
        self.state.is_focused
    }
}

//! One window's share of SDL's events, in our terms.

use caique_core::glam::{DVec2, IVec2, Vec2};
use caique_core::{Cursor, Event, GamepadReading, InputTracker};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::Mod;
use sdl2::mouse::MouseUtil;

use crate::keys;

pub(crate) struct Inbox {
    pub window: sdl2::video::Window,
    /// What the window's next poll gives.
    pub events: Vec<Event>,
    pub cursor: Cursor,
    is_focused: bool,
    /// Where the pointer was last while it was free, in SDL's units. It goes back there after a capture.
    home: IVec2,
    /// How far it has gone while captured, in SDL's units.
    travel: DVec2,
    /// SDL's units to a logical pixel.
    density: f64,
    /// Whether the last key went down with Control or Alt. Under X11, SDL types its character all the same.
    is_shortcut: bool,
    tracker: InputTracker,
}

impl Inbox {
    pub(crate) fn new(window: sdl2::video::Window, cursor: Cursor, density: f64) -> Self {
        Self {
            home: IVec2::new(window.size().0 as i32, window.size().1 as i32) / 2,
            window,
            events: Vec::new(),
            cursor,
            // An event says when the focus comes, even at first.
            is_focused: false,
            travel: DVec2::ZERO,
            density,
            is_shortcut: false,
            tracker: InputTracker::new(false),
        }
    }

    pub(crate) fn wants_capture(&self) -> bool {
        self.is_focused && self.cursor == Cursor::Captured
    }

    /// Call it just before SDL's relative mode ends.
    pub(crate) fn end_capture(&mut self, mouse: &MouseUtil) {
        self.travel = DVec2::ZERO;
        if self.is_focused {
            // This only tells SDL where to put the pointer when the mode ends.
            mouse.warp_mouse_in_window(&self.window, self.home.x, self.home.y);
            self.tracker.place_pointer(self.home.as_dvec2() / self.density);
        }
    }

    pub(crate) fn read_gamepads(&mut self, readings: &[GamepadReading]) {
        self.tracker.read_gamepads(readings, &mut self.events);
    }

    /// `is_relative` says that a window had captured the pointer when SDL made the event.
    pub(crate) fn take_in(&mut self, event: &SdlEvent, is_relative: bool) {
        match *event {
            SdlEvent::MouseMotion { x, y, .. } if !is_relative => {
                self.home = IVec2::new(x, y);
                self.tracker.move_pointer(self.home.as_dvec2() / self.density, &mut self.events);
            }
            SdlEvent::MouseMotion { xrel, yrel, .. } if self.wants_capture() => {
                // SDL's own position stops at the window's edges.
                let from = self.home.as_dvec2() + self.travel;
                let delta = IVec2::new(xrel, yrel).as_dvec2();
                self.travel += delta;
                self.tracker.place_pointer(from / self.density);
                self.tracker.move_pointer((from + delta) / self.density, &mut self.events);
            }
            SdlEvent::TextInput { ref text, .. } if !self.is_shortcut => {
                text.chars()
                    .for_each(|character| self.tracker.pass(Event::Text(character), &mut self.events));
            }
            _ => {
                if let Some(event) = self.translate(event) {
                    self.tracker.pass(event, &mut self.events);
                }
            }
        }
    }

    fn translate(&mut self, event: &SdlEvent) -> Option<Event> {
        Some(match *event {
            SdlEvent::KeyDown { scancode, keymod, .. } => {
                // Elsewhere those two are how some characters are typed.
                self.is_shortcut = cfg!(target_os = "linux")
                    && keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LALTMOD);
                Event::KeyPressed(keys::key(scancode?)?)
            }
            SdlEvent::KeyUp { scancode, .. } => {
                self.is_shortcut = false;
                Event::KeyReleased(keys::key(scancode?)?)
            }
            SdlEvent::MouseButtonDown { mouse_btn, .. } => {
                Event::MousePressed(keys::mouse_button(mouse_btn)?)
            }
            SdlEvent::MouseButtonUp { mouse_btn, .. } => Event::MouseReleased(keys::mouse_button(mouse_btn)?),
            // Adding zero turns -0 into 0.
            SdlEvent::MouseWheel { precise_x, precise_y, .. } => {
                Event::scrolled(Vec2::new(precise_x, precise_y) + 0.0)
            }
            SdlEvent::Quit { .. } | SdlEvent::Window { win_event: WindowEvent::Close, .. } => {
                Event::CloseRequested
            }
            SdlEvent::Window {
                win_event: change @ (WindowEvent::FocusGained | WindowEvent::FocusLost),
                ..
            } => {
                self.is_focused = change == WindowEvent::FocusGained;
                Event::Focused(self.is_focused)
            }
            SdlEvent::Window { win_event: WindowEvent::Enter | WindowEvent::Leave, .. } => {
                self.tracker.cross_edge();
                return None;
            }
            _ => return None,
        })
    }
}

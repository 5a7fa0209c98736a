//! What SDL has one of for all windows: the connection, the queue of events, the pointer and the gamepads.

use std::cell::RefCell;

use caique_core::{Cursor, Error, Event, Result};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::mouse::MouseUtil;
use sdl2::{EventPump, VideoSubsystem};

use crate::density;
use crate::gamepads::Gamepads;
use crate::inbox::Inbox;

/// Where SDL's defaults are not what the contract or a player expects.
const HINTS: [(&str, &str); 7] = [
    // Ctrl-C would be a request to close, which a game may refuse and a hung one never hears.
    ("SDL_NO_SIGNAL_HANDLERS", "1"),
    // The last window would be asked to close twice.
    ("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0"),
    // The click that gives the focus would be lost.
    ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
    // Each window's tracker knows whether it has the focus, and needs the truth when that comes back.
    ("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"),
    // Buttons are named for their places, on Nintendo's pads too.
    ("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0"),
    // Any window would switch off the whole desktop's compositor.
    ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
    // Windows would stretch the picture on a dense display.
    ("SDL_WINDOWS_DPI_SCALING", "1"),
];

/// The initialised library. Every window keeps it alive.
pub(crate) struct Library {
    pub video: VideoSubsystem,
    /// SDL's units of size and position to a logical pixel.
    pub density: f64,
    input: RefCell<Input>,
}

struct Input {
    inboxes: Vec<Inbox>,
    gamepads: Gamepads,
    mouse: MouseUtil,
    /// The window that has captured the pointer.
    captor: Option<u32>,
    pump: EventPump,
    /// Spare memory for the events of one poll.
    batch: Vec<SdlEvent>,
}

impl Library {
    pub(crate) fn connect() -> Result<Self> {
        let in_use = |cause| Error::new("SDL is already in use in this process").with_note(cause);
        let no_display = |cause| Error::new("there is no display").with_note(cause);
        let sdl = sdl2::init().map_err(in_use)?;
        HINTS.into_iter().for_each(|(name, value)| _ = sdl2::hint::set(name, value));
        if cfg!(target_os = "linux") {
            // Unasked, SDL would go on to guess at a Wayland socket, loudly, and then take over the console.
            let has_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
            sdl2::hint::set("SDL_VIDEODRIVER", if has_wayland { "x11,wayland" } else { "x11" });
        }
        let pump = sdl.event_pump().map_err(in_use)?;
        let video = sdl.video().map_err(|cause| no_display(format!("SDL: {cause}")))?;
        let density = match video.current_video_driver() {
            name @ ("offscreen" | "dummy" | "evdev") => {
                return Err(no_display(format!("SDL's video driver is `{name}`, which shows nothing")));
            }
            "x11" => density::of_x11(),
            _ => 1.0,
        };
        let (gamepads, mouse) = (Gamepads::new(&sdl), sdl.mouse());
        let input = Input { inboxes: Vec::new(), gamepads, mouse, captor: None, pump, batch: Vec::new() };
        Ok(Self { video, density, input: RefCell::new(input) })
    }

    pub(crate) fn add(&self, window: sdl2::video::Window, cursor: Cursor) {
        self.input.borrow_mut().inboxes.push(Inbox::new(window, cursor, self.density));
    }

    pub(crate) fn remove(&self, id: u32) {
        let mut input = self.input.borrow_mut();
        input.inboxes.retain(|inbox| inbox.window.id() != id);
        input.settle_pointer();
    }

    /// Appends the events of one window, and keeps the others' for them.
    pub(crate) fn poll(&self, id: u32, events: &mut Vec<Event>) {
        let mut input = self.input.borrow_mut();
        input.sort();
        inbox(&mut input.inboxes, id).into_iter().for_each(|inbox| events.append(&mut inbox.events));
    }

    pub(crate) fn set_cursor(&self, id: u32, cursor: Cursor) {
        let mut input = self.input.borrow_mut();
        // What has happened so far happened under the old mode.
        input.sort();
        inbox(&mut input.inboxes, id).into_iter().for_each(|inbox| inbox.cursor = cursor);
        input.settle_pointer();
    }
}

fn inbox(inboxes: &mut [Inbox], id: u32) -> Option<&mut Inbox> {
    inboxes.iter_mut().find(|inbox| inbox.window.id() == id)
}

impl Input {
    /// Empties SDL's queue into the inboxes.
    fn sort(&mut self) {
        let Self { inboxes, gamepads, batch, .. } = self;
        for event in self.pump.poll_iter() {
            // SDL lets go of the keys before it says that the focus has gone, which would pass for the player's
            // doing, and click a button.
            let is_loss = matches!(event, SdlEvent::Window { win_event: WindowEvent::FocusLost, .. });
            let is_release = |event: &&SdlEvent| is_loss && matches!(event, SdlEvent::KeyUp { .. });
            batch.insert(batch.len() - batch.iter().rev().take_while(is_release).count(), event);
        }
        let mut is_scan_due = false;
        for event in batch.drain(..) {
            match event {
                SdlEvent::ControllerDeviceAdded { .. } | SdlEvent::ControllerDeviceRemoved { .. } => {
                    is_scan_due = true;
                }
                SdlEvent::ControllerButtonDown { which, button, .. }
                | SdlEvent::ControllerButtonUp { which, button, .. } => {
                    gamepads.set_button(
                        which,
                        button,
                        matches!(event, SdlEvent::ControllerButtonDown { .. }),
                    );
                    inboxes.iter_mut().for_each(|inbox| inbox.read_gamepads(&gamepads.readings));
                }
                // A release names the window that the pointer is over by then. Those that saw no press ignore it.
                SdlEvent::Quit { .. } | SdlEvent::MouseButtonUp { .. } => {
                    inboxes.iter_mut().for_each(|inbox| inbox.take_in(&event, false));
                }
                _ => {
                    if let Some(inbox) = event.get_window_id().and_then(|id| inbox(inboxes, id)) {
                        inbox.take_in(&event, self.captor.is_some());
                    }
                }
            }
        }
        if is_scan_due {
            gamepads.scan()
        } else {
            gamepads.read()
        }
        inboxes.iter_mut().for_each(|inbox| inbox.read_gamepads(&gamepads.readings));
        self.settle_pointer();
    }

    /// Makes SDL's one pointer do what the window with the focus wants, or else the window under it.
    fn settle_pointer(&mut self) {
        let Self { inboxes, mouse, captor, .. } = self;
        let wanted = inboxes.iter().find(|inbox| inbox.wants_capture()).map(|inbox| inbox.window.id());
        if *captor != wanted {
            if let Some(old) = captor.and_then(|id| inbox(inboxes, id)) {
                old.end_capture(mouse);
            }
            mouse.set_relative_mouse_mode(wanted.is_some());
            *captor = wanted;
        }
        let under = mouse.focused_window_id().and_then(|id| inbox(inboxes, id));
        let is_shown = under.is_none_or(|inbox| inbox.cursor != Cursor::Hidden);
        if mouse.is_cursor_showing() != is_shown {
            mouse.show_cursor(is_shown);
        }
    }
}

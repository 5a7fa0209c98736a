//! A window under test, and the desktop that it is on.

use std::ffi::c_void;
use std::rc::Rc;

use caique_core::glam::UVec2;
use caique_core::{Event, OpenGlContext, Window, WindowRequest, WindowSettings, WindowSystem};

use super::System;
use crate::desktop::Desktop;
use crate::x11::X11;

pub(super) const SIZE: UVec2 = UVec2::new(320, 240);

pub(super) fn request(title: &str) -> WindowRequest {
    WindowRequest::default().with_settings(WindowSettings::default().with_title(title).with_size(SIZE))
}

pub(super) struct Rig {
    pub system: Box<dyn WindowSystem>,
    pub desktop: Desktop,
    pub x11: X11,
    pub root: u32,
}

pub(super) struct Opened {
    pub window: Box<dyn Window>,
    /// What the server calls it.
    pub id: u32,
}

impl Rig {
    /// Keys do not repeat, since a busy machine may hold one for any time.
    pub(super) fn new(system: System) -> Self {
        let desktop = Desktop::lent();
        let (x11, root) = (X11::connect(&desktop.display), desktop.root());
        x11.set_key_repeat(false);
        desktop.xdotool("mousemove 1200 700");
        Self { system: system(), desktop, x11, root }
    }

    /// With one plain window, which has the focus and the pointer, at (100, 100).
    pub(super) fn with_window(system: System) -> (Self, Opened) {
        let mut rig = Self::new(system);
        let mut opened = rig.open(&request("First"), 0);
        rig.act(&mut opened, "mousemove 100 100");
        (rig, opened)
    }

    /// Opens a window at the top of the screen, `left` pixels along, and gives it the focus.
    pub(super) fn open(&mut self, request: &WindowRequest, left: u32) -> Opened {
        let window = self.system.open(request).unwrap();
        let id = self.desktop.xdotool(&format!("search --sync --name ^{}$", request.settings.title));
        let mut opened = Opened { window, id: id.parse().unwrap() };
        self.act(&mut opened, &format!("windowmove {id} {left} 0 windowfocus {id}"));
        opened
    }

    /// Runs xdotool, and returns what the window then has to say.
    #[track_caller]
    pub(super) fn act(&self, opened: &mut Opened, words: &str) -> Vec<Event> {
        self.desktop.xdotool(words);
        self.hear(opened)
    }

    /// All that the window has to say, with whatever follows from its own answers to that.
    pub(super) fn hear(&self, opened: &mut Opened) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..4 {
            self.x11.sync();
            opened.window.poll(&mut events);
        }
        self.x11.sync();
        events
    }

    pub(super) fn pointer(&self) -> [i32; 2] {
        let place = self.desktop.xdotool("getmouselocation");
        let mut numbers = place.split(' ').map(|part| part[2..].parse().unwrap());
        [numbers.next().unwrap(), numbers.next().unwrap()]
    }
}

/// The few OpenGL calls that the tests make, each in its own context.
pub(super) struct Gl(pub Rc<dyn OpenGlContext>);

#[allow(unsafe_code)]
impl Gl {
    pub(super) fn of(window: &dyn Window) -> Self {
        Self(window.surface().opengl.unwrap())
    }

    /// # Safety
    ///
    /// `F` is the type of the function.
    unsafe fn function<F>(&self, name: &str) -> F {
        self.0.make_current().unwrap();
        let address = self.0.proc_address(name);
        assert!(!address.is_null(), "{name}");
        // SAFETY: the caller's promise.
        unsafe { std::mem::transmute_copy::<*const c_void, F>(&address) }
    }

    pub(super) fn integer(&self, name: u32) -> i32 {
        let mut value = -1;
        // SAFETY: that is its type, and the tests ask only for single numbers.
        unsafe { self.function::<extern "system" fn(u32, &mut i32)>("glGetIntegerv")(name, &mut value) };
        value
    }

    /// A number about a part of the default framebuffer.
    pub(super) fn attachment(&self, part: u32, name: u32) -> i32 {
        const FRAMEBUFFER: u32 = 0x8D40;
        type Ask = extern "system" fn(u32, u32, u32, &mut i32);
        let mut value = -1;
        // SAFETY: that is its type.
        let ask = unsafe { self.function::<Ask>("glGetFramebufferAttachmentParameteriv") };
        ask(FRAMEBUFFER, part, name, &mut value);
        value
    }

    pub(super) fn make_program(&self) -> u32 {
        // SAFETY: that is its type.
        unsafe { self.function::<extern "system" fn() -> u32>("glCreateProgram")() }
    }

    pub(super) fn has_program(&self, program: u32) -> bool {
        // SAFETY: that is its type.
        unsafe { self.function::<extern "system" fn(u32) -> u8>("glIsProgram")(program) != 0 }
    }

    pub(super) fn fill(&self, color: [u8; 3]) {
        const COLOR_BUFFER_BIT: u32 = 0x4000;
        let [red, green, blue] = color.map(|part| f32::from(part) / 255.0);
        // SAFETY: those are their types.
        unsafe {
            self.function::<extern "system" fn(f32, f32, f32, f32)>("glClearColor")(red, green, blue, 1.0);
            self.function::<extern "system" fn(u32)>("glClear")(COLOR_BUFFER_BIT);
        }
    }
}

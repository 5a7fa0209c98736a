//! One GLFW window.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use caique_core::glam::{DVec2, IVec2, Vec2};
use caique_core::{
    Cursor, Error, Event, GamepadReading, Image, InputTracker, OpenGlContext, Result, Surface, Window,
    WindowRequest,
};
use glfw::{Action, Context, CursorMode, GlfwReceiver, PWindow, SwapInterval, WindowEvent};

use super::{Library, gamepads, keys};

/// The window itself, shared with the renderer so that the context outlives its objects.
struct Shared {
    window: RefCell<PWindow>,
    library: Rc<Library>,
}

pub(super) struct GlfwWindow {
    events: GlfwReceiver<(f64, WindowEvent)>,
    shared: Rc<Shared>,
    has_opengl: bool,
    samples: Option<u32>,
    size: IVec2,
    scale: f32,
    /// Logical pixels to one of GLFW's screen coordinates, which are real pixels on some platforms only.
    pointer_scale: f64,
    cursor: Cursor,
    has_lost_focus: bool,
    tracker: InputTracker,
    /// Spare memory for each frame's readings.
    gamepads: Vec<GamepadReading>,
}

/// C strings end at the first zero.
pub(super) fn c_text(text: &str) -> String {
    text.replace('\0', " ")
}

impl GlfwWindow {
    pub(super) fn new(
        library: Rc<Library>,
        mut window: PWindow,
        events: GlfwReceiver<(f64, WindowEvent)>,
        request: &WindowRequest,
    ) -> Self {
        window.set_key_polling(true);
        window.set_char_polling(true);
        window.set_mouse_button_polling(true);
        window.set_cursor_pos_polling(true);
        window.set_cursor_enter_polling(true);
        window.set_scroll_polling(true);
        window.set_focus_polling(true);
        window.set_close_polling(true);
        window.set_iconify_polling(true);
        window.set_framebuffer_size_polling(true);
        window.set_content_scale_polling(true);
        if let Some(icon) = &request.icon {
            window.set_icon_from_pixels(vec![icon_pixels(icon)]);
        }
        if request.opengl {
            window.make_current();
            let interval = if request.settings.vsync { SwapInterval::Sync(1) } else { SwapInterval::None };
            window.glfw.set_swap_interval(interval);
        }
        let tracker = InputTracker::new(window.is_focused());
        let mut this = Self {
            events,
            shared: Rc::new(Shared { window: RefCell::new(window), library }),
            has_opengl: request.opengl,
            samples: request.settings.samples,
            size: IVec2::ZERO,
            scale: 1.0,
            pointer_scale: 1.0,
            cursor: Cursor::Normal,
            has_lost_focus: false,
            tracker,
            gamepads: Vec::new(),
        };
        this.measure();
        this.set_cursor(request.settings.cursor);
        this
    }

    fn measure(&mut self) {
        let window = self.shared.window.borrow();
        self.size = if window.is_iconified() { IVec2::ZERO } else { window.get_framebuffer_size().into() };
        self.scale = Some(window.get_content_scale().0).filter(|scale| *scale > 0.0).unwrap_or(1.0);
        if let width @ 1.. = window.get_size().0 {
            self.pointer_scale =
                f64::from(window.get_framebuffer_size().0) / f64::from(width) / f64::from(self.scale);
        }
    }

    fn translate(&mut self, event: WindowEvent) -> Option<Event> {
        Some(match event {
            WindowEvent::Key(key, _, Action::Release, _) => Event::KeyReleased(keys::key(key)?),
            WindowEvent::Key(key, ..) => Event::KeyPressed(keys::key(key)?),
            WindowEvent::Char(character) => Event::Text(character),
            WindowEvent::MouseButton(button, Action::Release, _) => {
                Event::MouseReleased(keys::mouse_button(button)?)
            }
            WindowEvent::MouseButton(button, ..) => Event::MousePressed(keys::mouse_button(button)?),
            // GLFW's +X is to the left. Subtracting gives no -0.
            WindowEvent::Scroll(x, y) => Event::scrolled(Vec2::new(0.0 - x as f32, y as f32)),
            WindowEvent::CursorEnter(_) => {
                self.tracker.cross_edge();
                return None;
            }
            WindowEvent::Focus(is_focused) => {
                self.has_lost_focus = !is_focused;
                Event::Focused(is_focused)
            }
            WindowEvent::FramebufferSize(..) | WindowEvent::ContentScale(..) => {
                self.measure();
                Event::Resized(Some(self.surface().logical_size()).filter(|size| size.min_element() > 0.0)?)
            }
            WindowEvent::Iconify(_) => {
                self.measure();
                return None;
            }
            WindowEvent::Close => {
                // Whether it closes is the game's decision.
                self.shared.window.borrow_mut().set_should_close(false);
                Event::CloseRequested
            }
            _ => return None,
        })
    }
}

fn icon_pixels(icon: &Image) -> glfw::PixelImage {
    let pixels = icon.rgba().as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
    glfw::PixelImage { width: icon.width(), height: icon.height(), pixels }
}

impl Window for GlfwWindow {
    fn poll(&mut self, events: &mut Vec<Event>) {
        self.shared.library.glfw.borrow_mut().poll_events();
        let had_lost_focus = self.has_lost_focus;
        while let Some((_, event)) = self.events.receive() {
            if let WindowEvent::CursorPos(x, y) = event {
                self.tracker.move_pointer(DVec2::new(x, y) * self.pointer_scale, events);
            } else if let Some(event) = self.translate(event) {
                self.tracker.pass(event, events);
            }
        }
        if self.has_lost_focus != had_lost_focus && self.cursor == Cursor::Captured {
            self.set_cursor(self.cursor);
        }
        self.gamepads.clear();
        self.gamepads.extend(gamepads::read(&self.shared.library.glfw.borrow()));
        self.tracker.read_gamepads(&self.gamepads, events);
    }

    fn surface(&self) -> Surface {
        let mut surface = Surface::new(self.size.max(IVec2::ZERO).as_uvec2());
        surface.scale = self.scale;
        surface.samples = self.samples;
        if self.has_opengl {
            surface.opengl = Some(self.shared.clone());
        }
        surface
    }

    fn present(&mut self) {
        // Through EGL, as on Wayland, only the current context can be swapped.
        if self.has_opengl && self.shared.make_current().is_ok() {
            self.shared.window.borrow_mut().swap_buffers();
        }
    }

    fn set_title(&mut self, title: &str) {
        self.shared.window.borrow_mut().set_title(&c_text(title));
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.cursor = cursor;
        let mut window = self.shared.window.borrow_mut();
        window.set_cursor_mode(match cursor {
            Cursor::Hidden => CursorMode::Hidden,
            // Without the focus GLFW would free it, and still hide it.
            Cursor::Captured if !self.has_lost_focus => CursorMode::Disabled,
            _ => CursorMode::Normal,
        });
        // The change may have moved it. Measuring from here loses none of the player's next move.
        self.tracker.place_pointer(DVec2::from(window.get_cursor_pos()) * self.pointer_scale);
    }
}

#[allow(unsafe_code)]
// SAFETY: `glfwMakeContextCurrent` binds the context to this thread until the next such call, and
// `glfwGetProcAddress` answers for the current context. The window lives as long as `self`.
unsafe impl OpenGlContext for Shared {
    fn make_current(&self) -> Result {
        let mut window = self.window.borrow_mut();
        // GLFW only remembers which context it last made current, and another library may have made one so since.
        self.library.last_error.borrow_mut().clear();
        window.make_current();
        match self.library.last_error.take() {
            cause if cause.is_empty() && window.is_current() => Ok(()),
            cause => Err(Error::new("the window's OpenGL context was lost").with_note(cause)),
        }
    }

    fn proc_address(&self, name: &str) -> *const c_void {
        let function = self.window.borrow_mut().get_proc_address(&c_text(name));
        function.map_or(std::ptr::null(), |function| function as *const c_void)
    }
}

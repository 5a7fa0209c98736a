//! One GLFW window.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use caique_core::glam::{DVec2, IVec2, Vec2};
use caique_core::{Cursor, Error, Event, Image, OpenGlContext, Result, Surface, Window, WindowRequest};
use glfw::{Action, Context, CursorMode, GlfwReceiver, PWindow, SwapInterval, WindowEvent};

use super::gamepads::{self, Gamepads};
use super::{Library, keys};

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
    /// Where the pointer was last. `None` after anything that may have moved it without the player's hand.
    pointer: Option<DVec2>,
    gamepads: Gamepads,
    has_lost_focus: bool,
    /// Keys that went down without the focus. X11 gives those to the window under the pointer, and their releases
    /// may go to another. GLFW takes them to be held, and calls their next press a repeat.
    stray_keys: Vec<glfw::Key>,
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
        let mut gamepads = Gamepads::default();
        gamepads.set_focused(window.is_focused());
        let mut this = Self {
            events,
            shared: Rc::new(Shared { window: RefCell::new(window), library }),
            has_opengl: request.opengl,
            samples: request.settings.samples,
            size: IVec2::ZERO,
            scale: 1.0,
            pointer_scale: 1.0,
            pointer: None,
            gamepads,
            has_lost_focus: false,
            stray_keys: Vec::new(),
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
        let is_stray = match event {
            WindowEvent::Key(key, ..) => self.stray_keys.extract_if(.., |stray| *stray == key).count() > 0,
            _ => false,
        };
        Some(match event {
            WindowEvent::Key(key, _, Action::Press | Action::Repeat, _) if self.has_lost_focus => {
                self.stray_keys.push(key);
                return None;
            }
            WindowEvent::Key(key, _, Action::Repeat, _) if is_stray => Event::KeyPressed(keys::key(key)?),
            WindowEvent::Key(key, _, Action::Press, _) => Event::KeyPressed(keys::key(key)?),
            WindowEvent::Key(key, _, Action::Repeat, _) => Event::KeyRepeated(keys::key(key)?),
            WindowEvent::Key(key, _, Action::Release, _) => Event::KeyReleased(keys::key(key)?),
            WindowEvent::Char(character) => Event::Text(character),
            WindowEvent::MouseButton(button, Action::Release, _) => {
                Event::MouseReleased(keys::mouse_button(button)?)
            }
            WindowEvent::MouseButton(button, ..) => Event::MousePressed(keys::mouse_button(button)?),
            WindowEvent::Scroll(x, y) => Event::Scrolled(Vec2::new(x as f32, y as f32)),
            WindowEvent::CursorPos(x, y) => {
                let position = DVec2::new(x, y) * self.pointer_scale;
                let delta = position - self.pointer.replace(position).unwrap_or(position);
                Event::MouseMoved { position: position.as_vec2(), delta: delta.as_vec2() }
            }
            WindowEvent::CursorEnter(_) => {
                self.pointer = None;
                return None;
            }
            WindowEvent::Focus(is_focused) => {
                self.pointer = None;
                self.has_lost_focus = !is_focused;
                self.gamepads.set_focused(is_focused);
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
        while let Some((_, event)) = self.events.receive() {
            events.extend(self.translate(event));
        }
        self.gamepads.update(gamepads::read(&self.shared.library.glfw.borrow()), events);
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
        if self.has_opengl {
            self.shared.window.borrow_mut().swap_buffers();
        }
    }

    fn set_title(&mut self, title: &str) {
        self.shared.window.borrow_mut().set_title(&c_text(title));
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        let mut window = self.shared.window.borrow_mut();
        window.set_cursor_mode(match cursor {
            Cursor::Hidden => CursorMode::Hidden,
            Cursor::Captured => CursorMode::Disabled,
            _ => CursorMode::Normal,
        });
        // The change may have moved it. Measuring from here loses none of the player's next move.
        self.pointer = Some(DVec2::from(window.get_cursor_pos()) * self.pointer_scale);
    }
}

#[allow(unsafe_code)]
// SAFETY: `glfwMakeContextCurrent` binds the context to this thread until the next such call, and
// `glfwGetProcAddress` answers for the current context. The window lives as long as `self`.
unsafe impl OpenGlContext for Shared {
    fn make_current(&self) -> Result {
        let mut window = self.window.borrow_mut();
        if !window.is_current() {
            window.make_current();
        }
        match window.is_current() {
            true => Ok(()),
            false => {
                Err(Error::new("the window's OpenGL context was lost")
                    .with_note(self.library.last_error.take()))
            }
        }
    }

    fn proc_address(&self, name: &str) -> *const c_void {
        let function = self.window.borrow_mut().get_proc_address(&c_text(name));
        function.map_or(std::ptr::null(), |function| function as *const c_void)
    }
}

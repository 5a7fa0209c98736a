//! One SDL window.

use std::rc::Rc;

use caique_core::glam::{UVec2, Vec2};
use caique_core::{Cursor, Error, Event, Image, Result, Surface, Window, WindowRequest};
use sdl2::pixels::PixelFormatEnum;

use crate::context::{Context, describe_context};
use crate::library::Library;

pub(crate) struct SdlWindow {
    /// As it was at the last poll.
    surface: Surface,
    /// The logical size that the game knows, which is never zero.
    told_size: Vec2,
    window: sdl2::video::Window,
    library: Rc<Library>,
}

/// C strings end at the first zero.
fn c_text(text: &str) -> String {
    text.replace('\0', " ")
}

impl SdlWindow {
    pub(crate) fn open(library: Rc<Library>, request: &WindowRequest) -> Result<Self> {
        let settings = &request.settings;
        let size = (settings.size.as_dvec2() * library.density).as_uvec2().max(UVec2::ONE);
        // SDL leaves the size of a fullscreen window to the window manager, and a bare display has none.
        let screen = library.video.display_bounds(0).ok().filter(|_| settings.fullscreen);
        let size = screen.map_or(size, |screen| screen.size().into());
        let mut builder = library.video.window(&c_text(&settings.title), size.x, size.y);
        // It is shown once it has its icon and its context, so that a failure makes no flash.
        builder.hidden().allow_highdpi();
        if settings.resizable {
            builder.resizable();
        }
        if let Some(screen) = screen {
            builder.position(screen.x(), screen.y()).fullscreen_desktop();
        }
        if request.opengl {
            library.video.gl_load_library_default().map_err(Error::no_opengl)?;
            describe_context(&library.video);
            builder.opengl();
        }
        let mut window =
            builder.build().map_err(|cause| Error::new("the window could not be opened").with_note(cause))?;
        request.icon.iter().for_each(|icon| set_icon(&mut window, icon));

        let mut surface = Surface::new(UVec2::ZERO);
        surface.samples = settings.samples;
        if request.opengl {
            surface.opengl = Some(Rc::new(Context::new(&window, &library, settings.vsync)?));
        }
        library.add(window.clone(), settings.cursor);
        window.show();
        let mut this = Self { surface, told_size: Vec2::ZERO, window, library };
        this.measure();
        this.told_size = this.surface.logical_size();
        Ok(this)
    }

    /// SDL answers from memory.
    fn measure(&mut self) {
        let (pixels, units) = (UVec2::from(self.window.drawable_size()), self.window.size().0);
        self.surface.size = if self.window.is_minimized() { UVec2::ZERO } else { pixels };
        if pixels.x > 0 && units > 0 {
            self.surface.scale = (f64::from(pixels.x) / f64::from(units) * self.library.density) as f32;
        }
    }
}

/// A window that cannot have its icon is still of use.
fn set_icon(window: &mut sdl2::video::Window, icon: &Image) {
    let (mut pixels, width) = (icon.rgba().to_vec(), icon.width());
    let format = PixelFormatEnum::RGBA32;
    if let Ok(icon) = sdl2::surface::Surface::from_data(&mut pixels, width, icon.height(), width * 4, format)
    {
        window.set_icon(icon);
    }
}

impl Window for SdlWindow {
    fn poll(&mut self, events: &mut Vec<Event>) {
        self.library.poll(self.window.id(), events);
        self.measure();
        let size = self.surface.logical_size();
        if size.min_element() > 0.0 && std::mem::replace(&mut self.told_size, size) != size {
            events.push(Event::Resized(size));
        }
    }

    fn surface(&self) -> Surface {
        self.surface.clone()
    }

    fn present(&mut self) {
        // SDL swaps only the window whose context is current.
        if self.surface.opengl.as_ref().is_some_and(|context| context.make_current().is_ok()) {
            self.window.gl_swap_window();
        }
    }

    fn set_title(&mut self, title: &str) {
        // Its only failure is a zero in the text.
        _ = self.window.set_title(&c_text(title));
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.library.set_cursor(self.window.id(), cursor);
    }
}

impl Drop for SdlWindow {
    fn drop(&mut self) {
        self.library.remove(self.window.id());
    }
}

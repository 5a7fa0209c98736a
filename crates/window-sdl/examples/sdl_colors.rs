//! An SDL window and its OpenGL context, with no app and no renderer. The mouse picks the colour, and Escape ends it.
//!
//! `cargo run -p caique-window-sdl --example sdl_colors`

use std::ffi::c_void;
use std::mem::transmute;
use std::time::Duration;

use caique_core::glam::{UVec2, Vec2};
use caique_core::{Event, KeyCode, Result, WindowRequest, WindowSettings, WindowSystem};
use caique_window_sdl::Sdl;

type ClearColor = extern "system" fn(f32, f32, f32, f32);
type Clear = extern "system" fn(u32);
const COLOR_BUFFER_BIT: u32 = 0x4000;

pub(crate) fn main() -> Result {
    let settings = WindowSettings::default().with_title("Move the mouse").with_size(UVec2::new(480, 320));
    let mut window = Sdl::new().open(&WindowRequest::default().with_settings(settings).with_opengl(true))?;
    let context = window.surface().opengl.ok_or("the window has no context")?;
    context.make_current()?;
    let function = |name| Some(context.proc_address(name)).filter(|address| !address.is_null()).ok_or(name);
    #[allow(unsafe_code)]
    // SAFETY: these are the two functions' types, and the context stays current.
    let (clear_color, clear) = unsafe {
        (
            transmute::<*const c_void, ClearColor>(function("glClearColor")?),
            transmute::<*const c_void, Clear>(function("glClear")?),
        )
    };

    let (mut events, mut share) = (Vec::new(), Vec2::splat(0.5));
    loop {
        window.poll(&mut events);
        for event in events.drain(..) {
            match event {
                Event::CloseRequested | Event::KeyPressed(KeyCode::Escape) => return Ok(()),
                Event::MouseMoved { position, .. } => share = position / window.surface().logical_size(),
                _ => {}
            }
        }
        clear_color(share.x, share.y, 0.6, 1.0);
        clear(COLOR_BUFFER_BIT);
        window.present();
        // Not every display makes `present` wait.
        std::thread::sleep(Duration::from_millis(5));
    }
}

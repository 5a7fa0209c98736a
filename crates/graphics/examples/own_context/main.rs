//! The renderer on an OpenGL context that the program made itself, with no window, no asset module and no app.
//!
//! `cargo run -p caique-graphics --example own_context > pyramids.ppm`

#[allow(unsafe_code, reason = "calls EGL; each use says why it is sound")]
mod egl;

use std::io::{IsTerminal, Write};
use std::rc::Rc;

use caique_core::glam::{Affine3A, UVec2, Vec2, Vec3};
use caique_core::{
    Align, Anchor, Assets, Camera, Color, Frame, Image, Instance, Light, LightKind, Mesh, RenderContext,
    RendererFactory, Result, Surface, TextStyle, Transform,
};
use caique_graphics::OpenGl;

pub(crate) fn picture(assets: &Assets) -> Result<Image> {
    // For a window's context, leave `offscreen` false, and swap its buffers after each `render`.
    let context = Rc::new(egl::EglContext::new()?);
    let surface =
        Surface::new(UVec2::new(480, 270)).with_opengl(context).with_offscreen(true).with_samples(4);
    let cx = RenderContext::new(&surface, assets);
    let mut renderer = OpenGl::new().create(&cx)?;

    let corners = [Vec3::Y * 1.5, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
    let sides = vec![0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1];
    let pyramid = assets.add(Mesh::from_positions(corners, sides)?.to_flat_shaded()?);

    let mut frame = Frame::default();
    frame.set_background(Color::hex(0x1d2b3a));
    frame.push_camera(&Camera::default(), Transform::at(Vec3::new(0.0, 1.0, 5.5)).to_affine());
    frame.push_light(&Light::new(LightKind::Ambient).with_intensity(0.15), Affine3A::IDENTITY);
    let sun = Light::new(LightKind::Directional).with_direction(Vec3::new(-1.0, -1.0, -1.0));
    frame.push_light(&sun, Affine3A::IDENTITY);
    for (x, color) in [(-2.2, 0xff5a4d), (0.0, 0x5ad17a), (2.2, 0x4d9dff)] {
        let place = Affine3A::from_translation(Vec3::X * x);
        frame.push_instance(pyramid.key(), None, Instance::new(&place, Color::hex(color)));
    }
    let style = TextStyle::default().with_align(Align::Center);
    frame.screen(Anchor::Top).text("On a context of its own", Vec2::new(0.0, -30.0), &style);

    renderer.request_pixels();
    renderer.render(&[&frame], &cx)?;
    renderer.poll_pixels()?.ok_or("the pixels have not come".into())
}

fn main() -> Result {
    let mut out = std::io::stdout();
    if out.is_terminal() {
        return Err("usage: own_context > pyramids.ppm".into());
    }
    let picture = picture(&Assets::default())?;
    writeln!(out, "P6 {} {} 255", picture.width(), picture.height())?;
    let rgb: Vec<_> = picture.rgba().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    Ok(out.write_all(&rgb)?)
}

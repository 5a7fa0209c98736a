//! Draws a frame's panels and labels over its picture, in one call.

mod glyphs;

use std::rc::Rc;

use caique_core::glam::{Vec2, Vec3, Vec4};
use caique_core::{Color, Filter, Frame, Image, Mesh, OverlayItem, Result, Surface, Vertex, Wrap};

use crate::gl::{Device, Geometry, InstanceBuffer, Program, Raster, Sampler, Texture};
use crate::shaders::compile_built_in;
use glyphs::Glyphs;

/// In place of a glyph's start in the atlas: every pixel is covered.
const SOLID: f32 = -1.0;

pub(crate) struct Overlay {
    device: Rc<Device>,
    program: Program,
    square: Geometry,
    buffer: InstanceBuffer,
    atlas: Texture,
    sampler: Sampler,
    /// `None` until the first label.
    glyphs: Option<Glyphs>,
    /// As `overlay.vert.glsl` reads them.
    rectangles: Vec<[Vec4; 4]>,
}

impl Overlay {
    pub(crate) fn new(device: &Rc<Device>) -> Result<Self> {
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y];
        let square =
            Mesh::new(corners.map(|at| Vertex::new(at, Vec3::Z, Vec2::ZERO)).into(), vec![0, 2, 1, 1, 2, 3])?;
        Ok(Self {
            program: compile_built_in(
                device,
                include_str!("overlay.vert.glsl"),
                include_str!("overlay.frag.glsl"),
            )?,
            square: Geometry::new(device, &square),
            buffer: InstanceBuffer::new(device),
            atlas: Texture::new(device, &Image::from_rgba(1, 1, vec![0; 4])?, false)?,
            sampler: Sampler::new(device, Filter::Nearest, [Wrap::Clamp; 2], false),
            glyphs: None,
            rectangles: Vec::new(),
            device: device.clone(),
        })
    }

    /// Turns the frame's overlay into rectangles of whole real pixels, leaving out what is off the surface.
    pub(crate) fn lay_out(&mut self, frame: &Frame, surface: &Surface) -> Result {
        self.rectangles.clear();
        for item in frame.overlay() {
            match item {
                OverlayItem::Panel { min, size, color } if !(min + size).is_nan() => {
                    let [min, max] = [min, min + size].map(|corner| {
                        (corner * surface.scale).round().clamp(Vec2::ZERO, surface.size.as_vec2())
                    });
                    self.rectangles.extend(rectangle(min, max - min, color, SOLID));
                }
                OverlayItem::Label { position, text, color } => {
                    self.add_label(position, text, color, surface)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_label(&mut self, position: Vec2, text: &str, color: Color, surface: &Surface) -> Result {
        let glyphs = match &mut self.glyphs {
            Some(glyphs) => glyphs,
            unloaded => unloaded.insert(Glyphs::new()?),
        };
        glyphs.set_scale(surface.scale);
        let (cell, end) = (Frame::LABEL_CELL, surface.logical_size());
        let starts = |first: f32, step: f32, end: f32| {
            (0..).map(move |index| first + index as f32 * step).take_while(move |&start| start < end)
        };
        for (line, y) in text.lines().zip(starts(position.y, cell.y, end.y)).filter(|(_, y)| *y > -cell.y) {
            for (character, x) in line.chars().zip(starts(position.x, cell.x, end.x)) {
                if x > -cell.x && !character.is_whitespace() {
                    let glyph = glyphs.glyph(character);
                    let min = (Vec2::new(x, y) * surface.scale).round() + glyph.offset;
                    self.rectangles.extend(rectangle(min, glyph.size, color, glyph.start as f32));
                }
            }
        }
        Ok(())
    }

    /// Draws what was laid out, and returns the number of draw calls.
    pub(crate) fn draw(&mut self, surface: &Surface) -> Result<usize> {
        if self.rectangles.is_empty() {
            return Ok(0);
        }
        if let Some(atlas) = self.glyphs.as_mut().map(Glyphs::take_atlas).transpose()?.flatten() {
            self.atlas = Texture::new(&self.device, &atlas, false)?;
        }
        self.program.use_it();
        self.program.set_named("u_size", &surface.size.to_array());
        self.atlas.bind(0, Some(&self.sampler));
        self.buffer.fill(&self.rectangles);
        self.device.set_raster(Raster { double_sided: true, blend: true, ..Raster::default() });
        self.square.draw(&self.program, 0..6, &self.buffer, 0..self.rectangles.len());
        Ok(1)
    }
}

/// `None` if it has no pixels.
fn rectangle(min: Vec2, size: Vec2, color: Color, start: f32) -> Option<[Vec4; 4]> {
    let place = Vec4::new(min.x, min.y, size.x, size.y);
    (size.min_element() > 0.0).then(|| [place, color.to_array().into(), Vec4::splat(start), Vec4::ZERO])
}

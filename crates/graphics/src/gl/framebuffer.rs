//! Off-screen pictures.

use std::rc::Rc;

use caique_core::glam::UVec2;
use caique_core::{Error, Image, Result};
use glad_gl::gl;

use super::{Device, Object};

pub(crate) struct Framebuffer {
    object: Object,
    size: UVec2,
    _attachments: Vec<Object>,
}

impl Framebuffer {
    /// One that `is_srgb` holds the same bytes as any other, and can also blend them as amounts of light.
    pub(crate) fn new(
        device: &Rc<Device>,
        size: UVec2,
        samples: u32,
        has_depth: bool,
        is_srgb: bool,
    ) -> Result<Self> {
        let object = Object::new(device, gl::Gl::GenFramebuffers, gl::Gl::DeleteFramebuffers);
        let gl = &device.gl;
        let attach = |(point, format)| {
            let storage = Object::new(device, gl::Gl::GenRenderbuffers, gl::Gl::DeleteRenderbuffers);
            let samples = if samples > 1 { samples as i32 } else { 0 };
            // SAFETY: the device's invariant.
            unsafe {
                gl.BindFramebuffer(gl::FRAMEBUFFER, object.name);
                gl.BindRenderbuffer(gl::RENDERBUFFER, storage.name);
                gl.RenderbufferStorageMultisample(
                    gl::RENDERBUFFER,
                    samples,
                    format,
                    size.x as i32,
                    size.y as i32,
                );
                gl.FramebufferRenderbuffer(gl::FRAMEBUFFER, point, gl::RENDERBUFFER, storage.name);
            }
            storage
        };
        let depth = has_depth.then_some((gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT24));
        let color = if is_srgb { gl::SRGB8_ALPHA8 } else { gl::RGBA8 };
        let attachments = [(gl::COLOR_ATTACHMENT0, color)].into_iter().chain(depth).map(attach).collect();
        // SAFETY: the device's invariant.
        if unsafe { gl.CheckFramebufferStatus(gl::FRAMEBUFFER) } != gl::FRAMEBUFFER_COMPLETE {
            let message =
                format!("the graphics driver cannot draw {}x{} pixels of {samples} samples", size.x, size.y);
            return Err(Error::new(message).with_help("make the window's `size` or `samples` smaller"));
        }
        Ok(Self { object, size, _attachments: attachments })
    }

    pub(super) fn name(&self) -> gl::GLuint {
        self.object.name
    }

    /// Copies the colours to a framebuffer of the same size, or to the window, averaging any samples.
    pub(crate) fn copy_to(&self, target: Option<&Framebuffer>) {
        let (gl, [width, height]) = (self.object.gl(), self.size.as_ivec2().to_array());
        // SAFETY: the device's invariant.
        unsafe {
            gl.BindFramebuffer(gl::READ_FRAMEBUFFER, self.name());
            gl.BindFramebuffer(gl::DRAW_FRAMEBUFFER, target.map_or(0, Self::name));
            gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl::COLOR_BUFFER_BIT, gl::NEAREST);
        }
    }

    /// The picture, opaque, as the window would show it. The framebuffer must have one sample a pixel.
    pub(crate) fn read(&self) -> Result<Image> {
        let (gl, UVec2 { x: width, y: height }) = (self.object.gl(), self.size);
        let row = width as usize * 4;
        let mut upside_down = vec![0u8; row * height as usize];
        // SAFETY: the device's invariant. The pack state that is set here makes the driver write exactly four
        // bytes for each pixel, which is the length of the vector.
        unsafe {
            gl.BindFramebuffer(gl::READ_FRAMEBUFFER, self.name());
            gl.PixelStorei(gl::PACK_ALIGNMENT, 4);
            for parameter in [gl::PACK_ROW_LENGTH, gl::PACK_SKIP_ROWS, gl::PACK_SKIP_PIXELS] {
                gl.PixelStorei(parameter, 0);
            }
            gl.ReadPixels(
                0,
                0,
                width as i32,
                height as i32,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                upside_down.as_mut_ptr().cast(),
            );
        }
        let mut rgba = upside_down.chunks_exact(row).rev().collect::<Vec<_>>().concat();
        rgba.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
        Image::from_rgba(width, height, rgba)
    }
}

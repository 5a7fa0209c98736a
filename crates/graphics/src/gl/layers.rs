//! Textures that are drawn into, one layer at a time: shadow maps and cubes.

use std::rc::Rc;

use caique_core::{Error, Result};
use glad_gl::gl;

use super::{Device, Object, Raster, Texture};

/// A texture of square layers, and the framebuffer that draws into it.
pub(crate) struct Layers {
    pub texture: Texture,
    framebuffer: Object,
    side: u32,
}

impl Layers {
    fn new(device: &Rc<Device>, texture: Texture, side: u32) -> Self {
        let framebuffer = Object::new(device, gl::Gl::GenFramebuffers, gl::Gl::DeleteFramebuffers);
        Self { texture, framebuffer, side }
    }

    /// An array of depths, which shaders compare with as they read.
    pub(crate) fn depths(device: &Rc<Device>, side: u32, count: usize) -> Result<Self> {
        let texture = Texture::blank(device, gl::TEXTURE_2D_ARRAY, 1);
        let layers = Self::new(device, texture, side);
        let (gl, side, format) = (&device.gl, side as i32, gl::DEPTH_COMPONENT16 as i32);
        let (target, parts, kind) = (gl::TEXTURE_2D_ARRAY, gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT);
        // SAFETY: the device's invariant; a null pointer asks for storage alone.
        unsafe {
            gl.TexImage3D(target, 0, format, side, side, count as i32, 0, parts, kind, std::ptr::null());
            gl.TexParameteri(target, gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE as i32);
            gl.BindFramebuffer(gl::FRAMEBUFFER, layers.framebuffer.name);
            gl.DrawBuffer(gl::NONE);
            gl.ReadBuffer(gl::NONE);
        }
        layers.checked("shadow map")
    }

    /// A cube of amounts of light, with `levels` mipmaps.
    pub(crate) fn cube(device: &Rc<Device>, side: u32, levels: u32) -> Result<Self> {
        let texture = Texture::blank(device, gl::TEXTURE_CUBE_MAP, levels);
        let (gl, format) = (&device.gl, gl::RGBA16F as i32);
        for (level, face) in (0..levels as i32).flat_map(|level| (0..6).map(move |face| (level, face))) {
            let (face, side) = (gl::TEXTURE_CUBE_MAP_POSITIVE_X + face, side as i32 >> level);
            // SAFETY: the device's invariant; a null pointer asks for storage alone.
            unsafe {
                gl.TexImage2D(face, level, format, side, side, 0, gl::RGBA, gl::FLOAT, std::ptr::null())
            };
        }
        // SAFETY: the device's invariant.
        unsafe { gl.Enable(gl::TEXTURE_CUBE_MAP_SEAMLESS) };
        Self::new(device, texture, side).checked("cube for the sky")
    }

    fn checked(self, what: &str) -> Result<Self> {
        self.aim(0, 0);
        // SAFETY: the device's invariant.
        match unsafe { self.framebuffer.gl().CheckFramebufferStatus(gl::FRAMEBUFFER) } {
            gl::FRAMEBUFFER_COMPLETE => Ok(self),
            _ => Err(Error::new(format!(
                "the graphics driver cannot draw a {what} of {} pixels a side",
                self.side
            ))),
        }
    }

    /// Sends what is drawn next, front and back, to one level of a layer or face. Depths are cleared.
    pub(crate) fn aim(&self, layer: usize, level: u32) {
        let (device, name) = (&self.framebuffer.device, self.texture.object.name);
        let (gl, side) = (&device.gl, (self.side >> level) as i32);
        device.set_raster(Raster { double_sided: true, ..Raster::default() });
        // SAFETY: the device's invariant.
        unsafe {
            gl.BindFramebuffer(gl::FRAMEBUFFER, self.framebuffer.name);
            gl.Viewport(0, 0, side, side);
            if self.texture.target == gl::TEXTURE_CUBE_MAP {
                let face = gl::TEXTURE_CUBE_MAP_POSITIVE_X + layer as u32;
                gl.FramebufferTexture2D(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, face, name, level as i32);
            } else {
                gl.FramebufferTextureLayer(gl::FRAMEBUFFER, gl::DEPTH_ATTACHMENT, name, 0, layer as i32);
                gl.Clear(gl::DEPTH_BUFFER_BIT);
            }
        }
    }
}

/// Draws one triangle that needs no vertices, for a shader that covers the whole picture with it.
pub(crate) struct Cover(Object);

impl Cover {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self(Object::new(device, gl::Gl::GenVertexArrays, gl::Gl::DeleteVertexArrays))
    }

    pub(crate) fn draw(&self) {
        // SAFETY: the device's invariant; the array has no attributes, so no memory is read.
        unsafe {
            self.0.gl().BindVertexArray(self.0.name);
            self.0.gl().DrawArrays(gl::TRIANGLES, 0, 3);
        }
    }
}

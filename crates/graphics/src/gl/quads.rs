//! The buffers and the draw call of everything flat.

use std::ffi::c_void;
use std::mem::offset_of;
use std::ops::Range;
use std::rc::Rc;

use caique_core::glam::Vec4;
use glad_gl::gl;

use super::buffer::Buffer;
use super::{Device, Object, Texture};

/// One instance, in one cache line. `canvas/quad.vert.glsl` says what its parts mean.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Quad {
    pub points: [Vec4; 3],
    pub data: [u32; 2],
    pub color: u32,
    pub flags: u32,
}

/// What a shape needs besides its [`Quad`].
pub(crate) type Details = [Vec4; 3];

pub(crate) struct QuadBuffer {
    array: Object,
    quads: Buffer,
    count: usize,
    details: Buffer,
    table: Texture,
}

impl QuadBuffer {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self {
            array: Object::new(device, gl::Gl::GenVertexArrays, gl::Gl::DeleteVertexArrays),
            quads: Buffer::new(device),
            count: 0,
            details: Buffer::new(device),
            table: Texture::named(device, gl::TEXTURE_BUFFER),
        }
    }

    /// Shaders find the details in a buffer texture at `unit`.
    pub(crate) fn fill(&mut self, quads: &[Quad], details: &[Details], unit: u32) {
        self.quads.fill(gl::ARRAY_BUFFER, quads, gl::STREAM_DRAW);
        self.count = quads.len();
        if !details.is_empty() {
            self.details.fill(gl::TEXTURE_BUFFER, details, gl::STREAM_DRAW);
            self.table.bind(unit, None);
            // SAFETY: the device's invariant.
            unsafe { self.array.gl().TexBuffer(gl::TEXTURE_BUFFER, gl::RGBA32F, self.details.0.name) }
        }
    }

    /// Draws with the program that is in use, which writes premultiplied alpha.
    pub(crate) fn draw(&self, quads: Range<usize>) {
        assert!(quads.start <= quads.end && quads.end <= self.count);
        const STRIDE: usize = size_of::<Quad>();
        let (gl, start) = (self.array.gl(), quads.start * STRIDE);
        // SAFETY: the device's invariant. With a buffer bound, a "pointer" is only an offset into it. The four
        // attributes cover one `Quad`, they are the only ones of this array, and the range was asserted.
        unsafe {
            gl.BindVertexArray(self.array.name);
            gl.BindBuffer(gl::ARRAY_BUFFER, self.quads.0.name);
            for attribute in 0..3 {
                let offset = start + attribute as usize * size_of::<Vec4>();
                gl.VertexAttribPointer(
                    attribute,
                    4,
                    gl::FLOAT,
                    gl::FALSE,
                    STRIDE as i32,
                    offset as *const c_void,
                );
            }
            let offset = start + offset_of!(Quad, data);
            gl.VertexAttribIPointer(3, 4, gl::UNSIGNED_INT, STRIDE as i32, offset as *const c_void);
            for attribute in 0..4 {
                gl.EnableVertexAttribArray(attribute);
                gl.VertexAttribDivisor(attribute, 1);
            }
            self.array
                .device
                .premultiplied(|| gl.DrawArraysInstanced(gl::TRIANGLE_STRIP, 0, 4, quads.len() as i32));
        }
    }
}

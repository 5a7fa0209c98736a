//! The buffers and the draw call of runs of sprites.
//!
//! They are not instanced. Drivers and GPUs shade vertices many at a time, and often start afresh for each instance,
//! which for one of four vertices leaves most of that width idle. So each vertex fetches its sprite by its number.

use std::ffi::c_void;
use std::ops::Range;
use std::rc::Rc;

use glad_gl::gl;

use super::buffer::Buffer;
use super::{Device, InstanceBuffer, Object, Texture};

const CORNERS: [u32; 6] = [0, 1, 2, 2, 1, 3];

pub(crate) struct CrowdBuffer {
    pub sprites: InstanceBuffer,
    table: Texture,
    array: Object,
    indices: Buffer,
    /// The sprites that there are indices for.
    indexed: usize,
}

impl CrowdBuffer {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self {
            sprites: InstanceBuffer::new(device),
            table: Texture::named(device, gl::TEXTURE_BUFFER),
            array: Object::new(device, gl::Gl::GenVertexArrays, gl::Gl::DeleteVertexArrays),
            indices: Buffer::new(device),
            indexed: 0,
        }
    }

    /// Draws with the program that is in use, which writes premultiplied alpha and finds the sprites at `unit`.
    pub(crate) fn draw(&mut self, sprites: Range<usize>, unit: u32) {
        assert!(sprites.start <= sprites.end && sprites.end <= self.sprites.count);
        self.table.bind(unit, None);
        let gl = self.array.gl();
        // SAFETY: the device's invariant.
        unsafe {
            gl.TexBuffer(gl::TEXTURE_BUFFER, gl::RGBA32UI, self.sprites.buffer.0.name);
            gl.BindVertexArray(self.array.name);
        }
        if self.indexed < sprites.end {
            self.indexed = self.sprites.count.next_power_of_two();
            let indices =
                Vec::from_iter((0..self.indexed as u32).map(|at| CORNERS.map(|corner| 4 * at + corner)));
            self.indices.fill(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW);
        }
        let (first, count) = (sprites.start * size_of_val(&CORNERS), sprites.len() * CORNERS.len());
        // SAFETY: the device's invariant. The "pointer" is an offset into the array's indices, which cover the range.
        // The array has no attributes.
        self.array.device.premultiplied(|| unsafe {
            gl.DrawElements(gl::TRIANGLES, count as i32, gl::UNSIGNED_INT, first as *const c_void)
        });
    }
}

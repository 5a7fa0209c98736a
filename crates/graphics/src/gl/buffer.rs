//! Vertex, instance and uniform buffers, and the draw calls that read them.

use std::ffi::c_void;
use std::mem::offset_of;
use std::ops::Range;
use std::rc::Rc;

use caique_core::glam::Vec4;
use caique_core::{JointWeights, Mesh, Topology, Vertex};
use glad_gl::gl;

use super::{Device, Object, Program, Texture};

/// The attribute of a vertex's colour. Position, normal and uv are 0, 1 and 2.
pub(super) const COLOR_ATTRIBUTE: u32 = 3;

/// The bytes of one instance.
const STRIDE: usize = size_of::<[Vec4; 4]>();

const FOUR_FLOATS: (i32, gl::GLenum) = (4, gl::FLOAT);

pub(super) struct Buffer(pub(super) Object);

impl Buffer {
    pub(super) fn new(device: &Rc<Device>) -> Self {
        Self(Object::new(device, gl::Gl::GenBuffers, gl::Gl::DeleteBuffers))
    }

    /// Binds the buffer to `target`, and replaces its contents.
    pub(super) fn fill<T: Copy>(&self, target: gl::GLenum, data: &[T], usage: gl::GLenum) {
        let gl = self.0.gl();
        // SAFETY: the device's invariant; the driver copies exactly the slice's bytes before it returns.
        unsafe {
            gl.BindBuffer(target, self.0.name);
            gl.BufferData(target, size_of_val(data) as isize, data.as_ptr().cast(), usage);
        }
    }

    /// A buffer of something that each vertex has, or `None` if they lack it.
    fn of_vertices<T: Copy>(device: &Rc<Device>, data: &[T]) -> Option<Self> {
        let buffer = (!data.is_empty()).then(|| Self::new(device))?;
        buffer.fill(gl::ARRAY_BUFFER, data, gl::STATIC_DRAW);
        Some(buffer)
    }

    /// Makes an attribute of the bound vertex array read `count` numbers of a `kind` from this buffer.
    fn point(
        &self,
        attribute: u32,
        (count, kind): (i32, gl::GLenum),
        stride: usize,
        offset: usize,
        divisor: u32,
    ) {
        let gl = self.0.gl();
        // SAFETY: the device's invariant; with a buffer bound, the "pointer" is only an offset into it.
        unsafe {
            gl.BindBuffer(gl::ARRAY_BUFFER, self.0.name);
            gl.EnableVertexAttribArray(attribute);
            gl.VertexAttribPointer(attribute, count, kind, gl::FALSE, stride as i32, offset as *const c_void);
            gl.VertexAttribDivisor(attribute, divisor);
        }
    }
}

/// The four columns of each instance of a frame.
pub(crate) struct InstanceBuffer {
    pub(super) buffer: Buffer,
    pub(super) count: usize,
}

impl InstanceBuffer {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self { buffer: Buffer::new(device), count: 0 }
    }

    pub(crate) fn fill(&mut self, instances: &[[Vec4; 4]]) {
        self.buffer.fill(gl::ARRAY_BUFFER, instances, gl::STREAM_DRAW);
        self.count = instances.len();
    }

    /// Replaces its contents with room for so many, which must all be [written](Self::write) before they are drawn.
    pub(crate) fn reserve(&mut self, count: usize) {
        let (gl, bytes) = (self.buffer.0.gl(), (count * STRIDE) as isize);
        // SAFETY: the device's invariant; null asks for memory alone.
        unsafe {
            gl.BindBuffer(gl::ARRAY_BUFFER, self.buffer.0.name);
            gl.BufferData(gl::ARRAY_BUFFER, bytes, std::ptr::null(), gl::STREAM_DRAW);
        }
        self.count = count;
    }

    pub(crate) fn write(&mut self, first: usize, instances: &[[Vec4; 4]]) {
        assert!(first + instances.len() <= self.count);
        let (gl, start, bytes) = (self.buffer.0.gl(), first * STRIDE, size_of_val(instances));
        if bytes > 0 {
            // SAFETY: the device's invariant; the driver copies exactly the slice's bytes before it returns.
            unsafe {
                gl.BindBuffer(gl::ARRAY_BUFFER, self.buffer.0.name);
                gl.BufferSubData(gl::ARRAY_BUFFER, start as isize, bytes as isize, instances.as_ptr().cast());
            }
        }
    }
}

/// The data of a uniform block.
pub(crate) struct UniformBuffer(Buffer);

impl UniformBuffer {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self(Buffer::new(device))
    }

    /// `data` must be as long as the block that is at `binding`.
    pub(crate) fn fill<T: Copy>(&self, binding: u32, data: &[T]) {
        self.0.fill(gl::UNIFORM_BUFFER, data, gl::STREAM_DRAW);
        // SAFETY: the device's invariant.
        unsafe { self.0.0.gl().BindBufferBase(gl::UNIFORM_BUFFER, binding, self.0.0.name) }
    }
}

/// The three rows of each joint of a frame, as a buffer texture.
pub(crate) struct JointBuffer {
    pub texture: Texture,
    buffer: Buffer,
}

impl JointBuffer {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self { texture: Texture::named(device, gl::TEXTURE_BUFFER), buffer: Buffer::new(device) }
    }

    pub(crate) fn fill(&self, unit: u32, joints: &[[Vec4; 3]]) {
        self.buffer.fill(gl::TEXTURE_BUFFER, joints, gl::STREAM_DRAW);
        self.texture.bind(unit, None);
        // SAFETY: the device's invariant.
        unsafe { self.buffer.0.gl().TexBuffer(gl::TEXTURE_BUFFER, gl::RGBA32F, self.buffer.0.name) }
    }
}

/// A mesh on the GPU.
pub(crate) struct Geometry {
    array: Object,
    shape: gl::GLenum,
    colors: Option<Buffer>,
    tangents: Option<Buffer>,
    weights: Option<Buffer>,
    index_count: u32,
    _buffers: [Buffer; 2],
}

impl Geometry {
    pub(crate) fn new(device: &Rc<Device>, mesh: &Mesh) -> Self {
        let array = Object::new(device, gl::Gl::GenVertexArrays, gl::Gl::DeleteVertexArrays);
        // SAFETY: the device's invariant.
        unsafe { device.gl.BindVertexArray(array.name) };
        let (vertices, indices) = (Buffer::new(device), Buffer::new(device));
        vertices.fill(gl::ARRAY_BUFFER, mesh.vertices(), gl::STATIC_DRAW);
        indices.fill(gl::ELEMENT_ARRAY_BUFFER, mesh.indices(), gl::STATIC_DRAW);
        let layout =
            [(3, offset_of!(Vertex, position)), (3, offset_of!(Vertex, normal)), (2, offset_of!(Vertex, uv))];
        for (attribute, (floats, offset)) in (0..).zip(layout) {
            vertices.point(attribute, (floats, gl::FLOAT), size_of::<Vertex>(), offset, 0);
        }
        Self {
            array,
            shape: match mesh.topology() {
                Topology::Lines => gl::LINES,
                Topology::Points => gl::POINTS,
                _ => gl::TRIANGLES,
            },
            colors: Buffer::of_vertices(device, mesh.colors()),
            tangents: Buffer::of_vertices(device, mesh.tangents()),
            weights: Buffer::of_vertices(device, mesh.joint_weights()),
            index_count: mesh.indices().len() as u32,
            _buffers: [vertices, indices],
        }
    }

    /// Draws `indices` once for each of `instances`, with `program`, which must be in use.
    pub(crate) fn draw(
        &self,
        program: &Program,
        indices: Range<u32>,
        buffer: &InstanceBuffer,
        instances: Range<usize>,
    ) {
        assert!(
            indices.start <= indices.end && indices.end <= self.index_count && instances.end <= buffer.count
        );
        let gl = self.array.gl();
        let columns = program.model_attribute().map_or(0..0, |first| first..first + 4);
        let tangents = self.tangents.as_ref().zip(program.tangent_attribute);
        let skin = self.weights.as_ref().zip(program.skin_attributes);
        // SAFETY: the device's invariant. The driver reads only what the buffers hold: `Mesh` guarantees that
        // every index is below its vertex count and that its other lists are as long, and the ranges were asserted.
        // The attributes that are enabled here are disabled again, so no later draw reads them.
        unsafe {
            gl.BindVertexArray(self.array.name);
            match &self.colors {
                Some(colors) => {
                    colors.point(COLOR_ATTRIBUTE, FOUR_FLOATS, size_of::<caique_core::Color>(), 0, 0)
                }
                None => gl.VertexAttrib4f(COLOR_ATTRIBUTE, 1.0, 1.0, 1.0, 1.0),
            }
            match (tangents, program.tangent_attribute) {
                (Some((tangents, at)), _) => tangents.point(at, FOUR_FLOATS, size_of::<Vec4>(), 0, 0),
                (None, Some(at)) => gl.VertexAttrib4f(at, 0.0, 0.0, 0.0, 0.0),
                (None, None) => {}
            }
            if let Some((skin, (joints, weights))) = skin {
                let stride = size_of::<JointWeights>();
                skin.point(joints, (4, gl::UNSIGNED_SHORT), stride, offset_of!(JointWeights, joints), 0);
                skin.point(weights, FOUR_FLOATS, stride, offset_of!(JointWeights, weights), 0);
            }
            for (column, attribute) in columns.clone().enumerate() {
                buffer.buffer.point(
                    attribute,
                    FOUR_FLOATS,
                    STRIDE,
                    instances.start * STRIDE + column * size_of::<Vec4>(),
                    1,
                );
            }
            let first = (indices.start as usize * size_of::<u32>()) as *const c_void;
            gl.DrawElementsInstanced(
                self.shape,
                indices.len() as i32,
                gl::UNSIGNED_INT,
                first,
                instances.len() as i32,
            );
            columns
                .chain(self.colors.as_ref().map(|_| COLOR_ATTRIBUTE))
                .chain(tangents.map(|(_, at)| at))
                .chain(skin.into_iter().flat_map(|(_, (joints, weights))| [joints, weights]))
                .for_each(|at| gl.DisableVertexAttribArray(at));
        }
    }
}

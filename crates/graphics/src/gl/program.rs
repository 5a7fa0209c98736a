//! Compiled shaders, and their uniforms.

use std::ffi::{CStr, CString};
use std::rc::Rc;

use caique_core::UniformType;
use glad_gl::gl;

use super::buffer::COLOR_ATTRIBUTE;
use super::{Delete, Device, Object};

/// Where attributes go in a shader that gives no `layout(location = ...)`.
const ATTRIBUTES: [(&CStr, u32); 8] = [
    (c"a_position", 0),
    (c"a_normal", 1),
    (c"a_uv", 2),
    (c"a_color", COLOR_ATTRIBUTE),
    (c"a_model", 4),
    (c"a_tangent", 8),
    (c"a_joints", 9),
    (c"a_weights", 10),
];

/// The driver's log of what went wrong, and where.
pub(crate) enum ProgramError {
    Vertex(String),
    Fragment(String),
    Link(String),
}

pub(crate) struct Program {
    object: Object,
    model_attribute: Option<u32>,
    pub(super) tangent_attribute: Option<u32>,
    /// The joints and the weights, if it reads both.
    pub(super) skin_attributes: Option<(u32, u32)>,
    uniforms: Vec<UniformSlot>,
}

/// One uniform that a program reads. Each element of an array has a slot of its own.
#[derive(Clone)]
pub(crate) struct UniformSlot {
    pub name: String,
    pub kind: SlotType,
    location: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SlotType {
    Numbers(UniformType),
    Texture,
    /// One that materials cannot set, such as a cube map.
    Other,
}

impl SlotType {
    fn of(kind: gl::GLenum) -> Self {
        Self::Numbers(match kind {
            gl::INT | gl::BOOL => UniformType::Int(1),
            gl::INT_VEC2 | gl::BOOL_VEC2 => UniformType::Int(2),
            gl::INT_VEC3 | gl::BOOL_VEC3 => UniformType::Int(3),
            gl::INT_VEC4 | gl::BOOL_VEC4 => UniformType::Int(4),
            gl::FLOAT => UniformType::Float(1),
            gl::FLOAT_VEC2 => UniformType::Float(2),
            gl::FLOAT_VEC3 => UniformType::Float(3),
            gl::FLOAT_VEC4 => UniformType::Float(4),
            gl::FLOAT_MAT2 => UniformType::Matrix(2),
            gl::FLOAT_MAT3 => UniformType::Matrix(3),
            gl::FLOAT_MAT4 => UniformType::Matrix(4),
            gl::SAMPLER_2D => return Self::Texture,
            _ => return Self::Other,
        })
    }
}

type Parameter = unsafe fn(&gl::Gl, gl::GLuint, gl::GLenum, *mut gl::GLint);
type Log = unsafe fn(&gl::Gl, gl::GLuint, gl::GLsizei, *mut gl::GLsizei, *mut gl::GLchar);
type Describe = unsafe fn(&gl::Gl, u32, u32, i32, *mut i32, *mut i32, *mut gl::GLenum, *mut gl::GLchar);

impl Object {
    /// Reads a one-integer parameter through `glGetShaderiv` or `glGetProgramiv`.
    fn parameter(&self, read: Parameter, parameter: gl::GLenum) -> i32 {
        let mut value = 0;
        // SAFETY: the device's invariant; every parameter that this module asks for is a single integer.
        unsafe { read(self.gl(), self.name, parameter, &mut value) };
        value
    }

    /// The name, number of elements and type that `glGetActiveUniform` or `glGetActiveAttrib` gives.
    fn variable(&self, describe: Describe, index: u32) -> (String, i32, gl::GLenum) {
        let (mut name, mut length, mut elements, mut kind) = ([0u8; 1024], 0, 0, 0);
        let (room, text) = (name.len() as i32, name.as_mut_ptr().cast());
        // SAFETY: the device's invariant; the driver is told the size of the buffer, and the rest are single values.
        unsafe { describe(self.gl(), self.name, index, room, &mut length, &mut elements, &mut kind, text) };
        (String::from_utf8_lossy(&name[..length as usize]).into_owned(), elements, kind)
    }

    /// The object, or its log if `status` is false.
    fn checked(self, read: Parameter, status: gl::GLenum, log: Log) -> Result<Self, String> {
        if self.parameter(read, status) != 0 {
            return Ok(self);
        }
        let room = self.parameter(read, gl::INFO_LOG_LENGTH).max(1);
        let (mut text, mut length) = (vec![0u8; room as usize], 0);
        // SAFETY: the device's invariant; the driver is told the size of the buffer.
        unsafe { log(self.gl(), self.name, room, &mut length, text.as_mut_ptr().cast()) };
        text.truncate(length as usize);
        Err(String::from_utf8_lossy(&text).into_owned())
    }
}

fn compile(device: &Rc<Device>, stage: gl::GLenum, source: &str) -> Result<Object, String> {
    // SAFETY: called by `Object`, under the device's invariant, with a pointer to one name.
    let delete: Delete = |gl, _, name| unsafe { gl.DeleteShader(*name) };
    // SAFETY: the device's invariant; the source is passed with its length, and copied during the call.
    let shader = unsafe {
        let name = device.gl.CreateShader(stage);
        device.gl.ShaderSource(name, 1, &source.as_ptr().cast(), &(source.len() as i32));
        device.gl.CompileShader(name);
        Object { device: device.clone(), name, delete }
    };
    shader.checked(gl::Gl::GetShaderiv, gl::COMPILE_STATUS, gl::Gl::GetShaderInfoLog)
}

impl Program {
    pub(crate) fn new(device: &Rc<Device>, vertex: &str, fragment: &str) -> Result<Self, ProgramError> {
        let vertex = compile(device, gl::VERTEX_SHADER, vertex).map_err(ProgramError::Vertex)?;
        let fragment = compile(device, gl::FRAGMENT_SHADER, fragment).map_err(ProgramError::Fragment)?;
        let gl = &device.gl;
        // SAFETY: called by `Object`, under the device's invariant, with a pointer to one name.
        let delete: Delete = |gl, _, name| unsafe { gl.DeleteProgram(*name) };
        // SAFETY: the device's invariant; the attribute names are zero-terminated.
        let object = unsafe {
            let name = gl.CreateProgram();
            gl.AttachShader(name, vertex.name);
            gl.AttachShader(name, fragment.name);
            ATTRIBUTES
                .iter()
                .for_each(|(attribute, at)| gl.BindAttribLocation(name, *at, attribute.as_ptr()));
            gl.LinkProgram(name);
            Object { device: device.clone(), name, delete }
        };
        let object = object.checked(gl::Gl::GetProgramiv, gl::LINK_STATUS, gl::Gl::GetProgramInfoLog);
        let object = object.map_err(ProgramError::Link)?;
        let locate = |name: &CStr| {
            // SAFETY: the device's invariant; the name is zero-terminated.
            match u32::try_from(unsafe { gl.GetAttribLocation(object.name, name.as_ptr()) }) {
                Ok(..COLOR_ATTRIBUTE) => Err(ProgramError::Link(format!(
                    "`{}` cannot be at location 0, 1 or 2, which are the mesh's",
                    name.to_string_lossy()
                ))),
                location => Ok(location.ok()),
            }
        };
        let mut program = Self {
            model_attribute: locate(c"a_model")?,
            tangent_attribute: locate(c"a_tangent")?,
            skin_attributes: locate(c"a_joints").ok().flatten().zip(locate(c"a_weights").ok().flatten()),
            uniforms: Vec::new(),
            object,
        };
        if program.attribute_type("a_model").is_some_and(|kind| kind != gl::FLOAT_MAT4) {
            return Err(ProgramError::Link("`a_model` must be a mat4".into()));
        }
        let count = program.object.parameter(gl::Gl::GetProgramiv, gl::ACTIVE_UNIFORMS);
        program.uniforms = (0..count as u32).flat_map(|index| program.slots_of(index)).collect();
        Ok(program)
    }

    fn attribute_type(&self, wanted: &str) -> Option<gl::GLenum> {
        (0..self.object.parameter(gl::Gl::GetProgramiv, gl::ACTIVE_ATTRIBUTES) as u32)
            .map(|index| self.object.variable(gl::Gl::GetActiveAttrib, index))
            .find_map(|(name, _, kind)| (name == wanted).then_some(kind))
    }

    fn slots_of(&self, index: u32) -> Vec<UniformSlot> {
        let (gl, program) = (self.object.gl(), self.object.name);
        let (name, elements, kind) = self.object.variable(gl::Gl::GetActiveUniform, index);
        let names = match name.strip_suffix("[0]").or((elements > 1).then_some(&name)) {
            Some(array) => (0..elements).map(|element| format!("{array}[{element}]")).collect(),
            None => vec![name.clone()],
        };
        let slot = |name: String| {
            // SAFETY: the device's invariant; the name is zero-terminated, and outlives the call.
            let location = unsafe { gl.GetUniformLocation(program, CString::new(&*name).ok()?.as_ptr()) };
            // The members of a uniform block have no location.
            (location >= 0).then_some(UniformSlot { name, kind: SlotType::of(kind), location })
        };
        names.into_iter().filter_map(slot).collect()
    }

    /// The first of the four attributes of `a_model`, if the program is instanced.
    pub(crate) fn model_attribute(&self) -> Option<u32> {
        self.model_attribute
    }

    pub(crate) fn has_uniform_blocks(&self) -> bool {
        self.object.parameter(gl::Gl::GetProgramiv, gl::ACTIVE_UNIFORM_BLOCKS) > 0
    }

    pub(crate) fn uniforms(&self) -> &[UniformSlot] {
        &self.uniforms
    }

    pub(crate) fn uniform(&self, name: &str) -> Option<&UniformSlot> {
        self.uniforms.iter().find(|slot| slot.name == name)
    }

    /// Makes a uniform block, if the program has it, read the buffer at `binding`.
    pub(crate) fn bind_block(&self, name: &CStr, binding: u32) {
        let (gl, program) = (self.object.gl(), self.object.name);
        // SAFETY: the device's invariant; the name is zero-terminated.
        unsafe {
            let block = gl.GetUniformBlockIndex(program, name.as_ptr());
            if block != gl::INVALID_INDEX {
                gl.UniformBlockBinding(program, block, binding);
            }
        }
    }

    /// [Sets](Self::set) a uniform, if the program has it.
    pub(crate) fn set_named<N: Copy + Into<f64>>(&self, name: &str, numbers: &[N]) {
        self.uniform(name).into_iter().for_each(|slot| self.set(slot, numbers));
    }

    pub(crate) fn use_it(&self) {
        // SAFETY: the device's invariant.
        unsafe { self.object.gl().UseProgram(self.object.name) }
    }

    /// The numbers that a uniform holds now.
    pub(crate) fn value(&self, slot: &UniformSlot) -> Vec<f64> {
        let SlotType::Numbers(kind) = slot.kind else { return Vec::new() };
        let (gl, mut floats, mut ints) = (self.object.gl(), [0f32; 16], [0i32; 16]);
        // SAFETY: the device's invariant; no type of `SlotType::Numbers` has more than 16 numbers.
        let numbers = unsafe {
            if let UniformType::Int(_) = kind {
                gl.GetUniformiv(self.object.name, slot.location, ints.as_mut_ptr());
                ints.map(f64::from)
            } else {
                gl.GetUniformfv(self.object.name, slot.location, floats.as_mut_ptr());
                floats.map(f64::from)
            }
        };
        numbers[..kind.numbers()].to_vec()
    }

    /// Sets a uniform of this program, which must be in use. A texture is set to the number of its unit.
    pub(crate) fn set<N: Copy + Into<f64>>(&self, slot: &UniformSlot, numbers: &[N]) {
        let (mut floats, mut ints) = ([0f32; 16], [0i32; 16]);
        for (index, &number) in numbers.iter().take(16).enumerate() {
            (floats[index], ints[index]) = (number.into() as f32, number.into() as i32);
        }
        let (gl, at, floats, ints) = (self.object.gl(), slot.location, floats.as_ptr(), ints.as_ptr());
        // SAFETY: the device's invariant; each call reads one value of at most 16 numbers, which both arrays hold.
        unsafe {
            match slot.kind {
                SlotType::Texture | SlotType::Other | SlotType::Numbers(UniformType::Int(1)) => {
                    gl.Uniform1iv(at, 1, ints)
                }
                SlotType::Numbers(UniformType::Int(2)) => gl.Uniform2iv(at, 1, ints),
                SlotType::Numbers(UniformType::Int(3)) => gl.Uniform3iv(at, 1, ints),
                SlotType::Numbers(UniformType::Int(4)) => gl.Uniform4iv(at, 1, ints),
                SlotType::Numbers(UniformType::Float(1)) => gl.Uniform1fv(at, 1, floats),
                SlotType::Numbers(UniformType::Float(2)) => gl.Uniform2fv(at, 1, floats),
                SlotType::Numbers(UniformType::Float(3)) => gl.Uniform3fv(at, 1, floats),
                SlotType::Numbers(UniformType::Float(4)) => gl.Uniform4fv(at, 1, floats),
                SlotType::Numbers(UniformType::Matrix(2)) => gl.UniformMatrix2fv(at, 1, gl::FALSE, floats),
                SlotType::Numbers(UniformType::Matrix(3)) => gl.UniformMatrix3fv(at, 1, gl::FALSE, floats),
                SlotType::Numbers(UniformType::Matrix(4)) => gl.UniformMatrix4fv(at, 1, gl::FALSE, floats),
                SlotType::Numbers(_) => {}
            }
        }
    }
}

//! The values that a material gives to a custom shader.

use std::fmt;

use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Deserializer};

use crate::value::interpret;
use crate::{Error, Handle, Location, Result, Texture, Value, ValueKind, limits, same_name};

/// The GLSL type of a numeric uniform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UniformType {
    /// `int` for 1, otherwise `ivec` of that many.
    Int(u8),
    /// `float` for 1, otherwise `vec` of that many.
    Float(u8),
    /// A square matrix of that side, column after column.
    Matrix(u8),
}

const TYPES: [(&str, UniformType); 11] = [
    ("i32", UniformType::Int(1)),
    ("vec2i32", UniformType::Int(2)),
    ("vec3i32", UniformType::Int(3)),
    ("vec4i32", UniformType::Int(4)),
    ("f32", UniformType::Float(1)),
    ("vec2f32", UniformType::Float(2)),
    ("vec3f32", UniformType::Float(3)),
    ("vec4f32", UniformType::Float(4)),
    ("mat2f32", UniformType::Matrix(2)),
    ("mat3f32", UniformType::Matrix(3)),
    ("mat4f32", UniformType::Matrix(4)),
];

impl UniformType {
    /// How many numbers make one value.
    pub fn numbers(self) -> usize {
        match self {
            Self::Int(count) | Self::Float(count) => count.into(),
            Self::Matrix(side) => usize::from(side).pow(2),
        }
    }
}

/// Its name in files: `vec3f32`.
impl fmt::Display for UniformType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match TYPES.iter().find(|(_, known)| known == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{self:?}"),
        }
    }
}

/// The value of one uniform.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UniformValue {
    /// Numbers that take their type from the shader.
    Bare(Vec<f64>),
    /// Numbers that the shader must declare with this type.
    Typed(UniformType, Vec<f64>),
    /// A `sampler2D`.
    Texture(Handle<Texture>),
}

impl From<f32> for UniformValue {
    fn from(number: f32) -> Self {
        Self::Bare(vec![number.into()])
    }
}

macro_rules! from_vectors {
    ($($vector:ty),*) => {$(
        impl From<$vector> for UniformValue {
            fn from(vector: $vector) -> Self {
                Self::Bare(vector.to_array().map(f64::from).into())
            }
        }
    )*};
}
from_vectors!(Vec2, Vec3, Vec4);

impl From<Handle<Texture>> for UniformValue {
    fn from(texture: Handle<Texture>) -> Self {
        Self::Texture(texture)
    }
}

/// One uniform of a material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Uniform {
    /// The whole GLSL name, such as `u_lights[0].color`.
    pub name: String,
    /// What it is set to.
    pub value: UniformValue,
    /// Where it was written.
    pub location: Option<Location>,
}

/// The uniforms of a material, with structs and arrays spelled out member by member.
///
/// ```
/// use caique_core::glam::Vec3;
/// use caique_core::{UniformValue, Uniforms};
///
/// let mut uniforms = Uniforms::default().with("speed", 2.0).with("glow", Vec3::X);
/// uniforms.set("speed", 3.0);
/// let all: Vec<_> = uniforms.iter().map(|uniform| (uniform.name.as_str(), uniform.value.clone())).collect();
/// assert_eq!(all, [("u_glow", Vec3::X.into()), ("u_speed", UniformValue::Bare(vec![3.0]))]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Uniforms(Vec<Uniform>);

impl Uniforms {
    /// Sets the uniform that GLSL calls `u_` and `name`, in place of any value that it had.
    pub fn set(&mut self, name: &str, value: impl Into<UniformValue>) {
        self.0.retain(|uniform| uniform.name.strip_prefix("u_") != Some(name));
        self.0.push(Uniform { name: format!("u_{name}"), value: value.into(), location: None });
    }

    /// [Sets](Self::set) a uniform.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<UniformValue>) -> Self {
        self.set(name, value);
        self
    }

    /// Each uniform. Where a name repeats, the later one counts.
    pub fn iter(&self) -> impl Iterator<Item = &Uniform> {
        self.0.iter()
    }

    fn add_members(&mut self, prefix: &str, object: &Value) -> Result {
        for (key, _, member) in object.decode::<crate::NamedValues>()?.iter() {
            self.add(format!("{prefix}{key}"), member)?;
        }
        Ok(())
    }

    fn add(&mut self, name: String, written: &Value) -> Result {
        if name.len() > limits::UNIFORM_NAME {
            let limit = limits::UNIFORM_NAME;
            return Err(
                written.error(format!("this uniform's name is longer than the limit of {limit} bytes"))
            );
        }
        let items: Vec<_> = written.items().collect();
        let is_number = |value: &Value| matches!(value.kind(), ValueKind::Number | ValueKind::Bool);
        let value = match (written.kind(), &items[..]) {
            _ if written.is_blank() => return Ok(()),
            (ValueKind::Object, _) => return self.add_members(&format!("{name}."), written),
            (_, [type_name, data]) if type_name.as_str().is_some() => typed(type_name, data)?,
            (ValueKind::List, _) if !items.iter().all(is_number) => {
                return items
                    .iter()
                    .enumerate()
                    .try_for_each(|(at, item)| self.add(format!("{name}[{at}]"), item));
            }
            (ValueKind::String, _) => {
                let help = match written.decode::<crate::Color>() {
                    Ok(color) => format!("for this colour, write {:.3?}", [color.r, color.g, color.b]),
                    Err(_) => format!("for a texture, write [\"texture\", {written}]"),
                };
                return Err(written.expected("numbers, or a type and a value").with_help(help));
            }
            _ => UniformValue::Bare(numbers(written)?),
        };
        self.0.push(Uniform { name, value, location: written.location() });
        Ok(())
    }
}

fn typed(type_name: &Value, data: &Value) -> Result<UniformValue> {
    let name = type_name.as_str().unwrap_or_default();
    if same_name(name, "texture") {
        return data.decode().map(UniformValue::Texture);
    }
    let Some(&(_, declared)) = TYPES.iter().find(|(known, _)| same_name(known, name)) else {
        let known = TYPES.iter().map(|(known, _)| *known).chain(["texture"]);
        return Err(Error::unknown("uniform type", name, known).at(type_name.location()));
    };
    let numbers = numbers(data)?;
    if numbers.len() != declared.numbers() {
        return Err(data.error(format!(
            "`{declared}` takes {} numbers, not {}",
            declared.numbers(),
            numbers.len()
        )));
    }
    Ok(UniformValue::Typed(declared, numbers))
}

/// The numbers in a value, with nested lists (the columns of a matrix) laid end to end.
fn numbers(value: &Value) -> Result<Vec<f64>> {
    match (value.kind(), value.as_bool()) {
        (ValueKind::List, _) => {
            Ok(value.items().map(|item| numbers(&item)).collect::<Result<Vec<_>>>()?.concat())
        }
        (_, Some(flag)) => Ok(vec![f64::from(flag)]),
        // Checked as an `f32`, but kept wide enough for any `i32`.
        _ => value.decode::<f32>().and_then(|_| Ok(vec![value.decode()?])),
    }
}

impl<'de> Deserialize<'de> for Uniforms {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |object| {
            let mut uniforms = Self::default();
            uniforms.add_members("u_", object).map(|()| uniforms)
        })
    }
}

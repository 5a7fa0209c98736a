//! The built-in shader, and games' own.

mod custom;
mod glsl;
mod standard;

pub(crate) use custom::{CustomProgram, CustomValues};
pub(crate) use standard::{StandardPrograms, StandardValues, compile_built_in};

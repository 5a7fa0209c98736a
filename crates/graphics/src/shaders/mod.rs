//! The built-in shader, and games' own.

mod built_in;
mod custom;
mod features;
mod glsl;
mod standard;
mod surroundings;

pub(crate) use built_in::{Block, Unit, compile_built_in, compile_variant};
pub(crate) use custom::{CustomProgram, CustomValues};
pub(crate) use features::Features;
pub(crate) use standard::{StandardPrograms, StandardValues};
pub(crate) use surroundings::Surroundings;

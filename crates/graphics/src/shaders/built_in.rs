//! Compiles the engine's own shaders, and says where their inputs are bound.

use std::ffi::CStr;
use std::rc::Rc;

use caique_core::{Error, Result};

use super::Features;
use super::glsl::without_comments;
use crate::gl::{Device, Program, ProgramError};
use crate::lights::{MOST_LAMPS, MOST_SUNS, SHADOW_SIDE, SLABS};
use crate::sky::SKY_LEVELS;

/// A uniform block, whose number is its binding.
#[derive(Clone, Copy)]
pub(crate) enum Block {
    Scene,
    Lamps,
    Clusters,
    Cascades,
}

const BLOCKS: [&CStr; 4] = [c"Scene", c"Lamps", c"Clusters", c"Cascades"];

/// The texture units that are the frame's. A material's maps take those before.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Joints = 5,
    Shadows,
    SplitSum,
    Sky,
}

/// By unit.
const SAMPLERS: [&str; 9] = [
    "u_color_map",
    "u_surface_map",
    "u_normal_map",
    "u_occlusion_map",
    "u_emissive_map",
    "u_joints",
    "u_shadows",
    "u_split_sum",
    "u_sky",
];

/// Compiles a shader whose stages are given in pieces. Both know `features`, the curves and the `Scene` block, and the
/// fragment stage knows the display and the sky.
pub(crate) fn compile_variant(
    device: &Rc<Device>,
    features: Features,
    vertex: &str,
    fragment: &[&str],
) -> Result<Program> {
    let head = format!(
        "#version 330 core\n#define MOST_SUNS {MOST_SUNS}\n#define MOST_LAMPS {MOST_LAMPS}\n#define SLABS {SLABS}\n\
         #define SHADOW_SIDE {SHADOW_SIDE}.0\n#define LAST_SKY_LEVEL {}.0\n{}{}{}",
        SKY_LEVELS - 1,
        features.defines(),
        include_str!("scene.glsl"),
        include_str!("curves.glsl"),
    );
    let fragment =
        [&head, include_str!("display.glsl"), include_str!("sky.glsl"), &fragment.concat()].concat();
    let program = compile_built_in(device, &(head + vertex), &fragment)?;
    program.use_it();
    BLOCKS.iter().zip(0..).for_each(|(name, binding)| program.bind_block(name, binding));
    SAMPLERS.iter().zip(0..).for_each(|(name, unit)| program.set_named(name, &[unit]));
    Ok(program)
}

/// Compiles one of the engine's own shaders, where a failure is the driver's and not the game's.
pub(crate) fn compile_built_in(device: &Rc<Device>, vertex: &str, fragment: &str) -> Result<Program> {
    Program::new(device, &without_comments(vertex), &without_comments(fragment)).map_err(|error| {
        let (ProgramError::Vertex(log) | ProgramError::Fragment(log) | ProgramError::Link(log)) = error;
        Error::new("the graphics driver does not take the built-in shader").with_note(log)
    })
}

//! Materials and custom shaders.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::builders;
use crate::value::checks;
use crate::{Asset, Color, Handle, Source, Texture, Uniforms};

/// What a material does with its alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AlphaMode {
    /// Ignores it.
    #[default]
    Opaque,
    /// Leaves out pixels whose alpha is below one half.
    Mask,
    /// Lets what is behind show through. Such objects are sorted, far to near.
    Blend,
}

/// How a surface looks: metallic-roughness values for the built-in shader, or a shader of the game's own.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Material {
    /// The base colour.
    pub color: Color,
    /// Multiplies the base colour.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub texture: Option<Handle<Texture>>,
    /// 0 for paint, wood or stone; 1 for metal.
    #[serde(deserialize_with = "checks::fraction")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0, max = 1)))]
    pub metallic: f32,
    /// 0 is a mirror, 1 is matt.
    #[serde(deserialize_with = "checks::fraction")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0, max = 1)))]
    pub roughness: f32,
    /// The light that the surface gives off.
    pub emissive: Color,
    /// Whether to ignore lights, and put the base colour on screen unchanged.
    pub unlit: bool,
    /// Whether back faces are drawn too.
    pub double_sided: bool,
    /// What is done with alpha.
    pub alpha: AlphaMode,
    /// Replaces the built-in shader. Of the fields above, only `double_sided` and `alpha` then apply.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub shader: Option<Handle<Shader>>,
    /// Values for the uniforms of `shader`.
    pub uniforms: Uniforms,
}

impl Material {
    builders! {
        with_color(color: Color);
        with_texture(texture: Handle<Texture>);
        with_metallic(metallic: f32);
        with_roughness(roughness: f32);
        with_emissive(emissive: Color);
        with_unlit(unlit: bool);
        with_double_sided(double_sided: bool);
        with_alpha(alpha: AlphaMode);
        with_shader(shader: Handle<Shader>);
        with_uniforms(uniforms: Uniforms);
    }
}

/// Plain white.
impl Default for Material {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            texture: None,
            metallic: 0.0,
            roughness: 0.5,
            emissive: Color::BLACK,
            unlit: false,
            double_sided: false,
            alpha: AlphaMode::Opaque,
            shader: None,
            uniforms: Uniforms::default(),
        }
    }
}

impl Asset for Material {
    const NAME: &'static str = "material";
    const SUFFIX: &'static str = ".mat.json";
}

/// The GLSL of a custom shader.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shader {
    /// The vertex stage.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::schema::Stage"))]
    pub vertex: Arc<Source>,
    /// The fragment stage.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::schema::Stage"))]
    pub fragment: Arc<Source>,
}

impl Shader {
    /// A shader of these two stages.
    pub fn new(vertex: impl Into<Arc<Source>>, fragment: impl Into<Arc<Source>>) -> Self {
        Self { vertex: vertex.into(), fragment: fragment.into() }
    }
}

impl Asset for Shader {
    const NAME: &'static str = "shader";
    const SUFFIX: &'static str = ".shader.json";
}

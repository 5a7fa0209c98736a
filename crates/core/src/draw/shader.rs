//! Custom shaders.

use std::sync::Arc;

use crate::{Asset, Source};

/// The source of a custom shader.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
pub struct Shader {
    /// The vertex stage.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::schema::Stage"))]
    vertex: Arc<Source>,
    /// The fragment stage.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::schema::Stage"))]
    fragment: Arc<Source>,
}

impl Shader {
    /// A shader of these two stages, in GLSL. They are not compiled until a renderer needs them.
    ///
    /// ```
    /// use caique_core::{Shader, Source};
    ///
    /// let vertex = "#version 330 core\nin vec3 a_position; void main() { gl_Position = vec4(a_position, 1); }";
    /// let fragment = "#version 330 core\nout vec4 pixel; void main() { pixel = vec4(1); }";
    /// let shader = Shader::from_glsl(Source::new("white.vert", vertex), Source::new("white.frag", fragment));
    /// assert_eq!(shader.glsl_fragment().map(|source| source.text()), Some(fragment));
    /// ```
    pub fn from_glsl(vertex: impl Into<Arc<Source>>, fragment: impl Into<Arc<Source>>) -> Self {
        Self { vertex: vertex.into(), fragment: fragment.into() }
    }

    /// The vertex stage, unless the shader has no GLSL. A renderer that knows no other language then takes the
    /// shader as broken.
    pub fn glsl_vertex(&self) -> Option<&Arc<Source>> {
        Some(&self.vertex)
    }

    /// The fragment stage, likewise.
    pub fn glsl_fragment(&self) -> Option<&Arc<Source>> {
        Some(&self.fragment)
    }
}

impl Asset for Shader {
    const NAME: &'static str = "shader";
    const SUFFIX: &'static str = ".shader.json";
}

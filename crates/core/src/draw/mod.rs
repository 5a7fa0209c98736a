//! What can be drawn, and the contract of whatever draws it.

mod camera;
mod color;
mod frame;
mod image;
mod instances;
mod light;
mod material;
mod mesh;
mod packed;
mod painting;
mod render_object;
mod renderer;
mod shader;
mod shaping;
mod sky;
mod texture;
mod uniforms;

pub use camera::{Camera, Projection, ToneMapping};
pub use color::Color;
pub use frame::{DebugLine, Frame, SkinnedInstance};
pub use image::Image;
pub use instances::{Batch, Instance, InstanceRun};
pub use light::{Light, LightKind};
pub use material::{AlphaMode, Material};
pub use mesh::{JointWeights, Mesh, Submesh, Topology, Vertex};
pub(crate) use packed::Packed;
pub use render_object::RenderObject;
pub use renderer::{RenderContext, RenderStats, Renderer, RendererFactory};
pub use shader::Shader;
pub use sky::{Fog, Sky};
pub use texture::{Filter, Texture, Wrap};
pub use uniforms::{Uniform, UniformType, UniformValue, Uniforms};

/// Writes a `with_` builder for each listed field.
macro_rules! builders {
    ($($method:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}
pub(crate) use builders;

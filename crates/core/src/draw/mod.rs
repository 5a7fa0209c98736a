//! What can be drawn, and the contract of whatever draws it.

mod air;
mod camera;
mod color;
mod frame;
mod image;
mod instances;
mod light;
mod material;
mod mesh;
mod painting;
mod render_object;
mod renderer;
mod shaping;
mod uniforms;

pub use air::{Fog, Sky};
pub use camera::{Camera, Projection, ToneMapping};
pub use color::Color;
pub use frame::{DebugLine, Frame, Skinned};
pub use image::{Filter, Image, Texture, Wrap};
pub use instances::{Batch, Instance, InstanceRun};
pub use light::{Light, LightKind};
pub use material::{AlphaMode, Material, Shader};
pub use mesh::{JointWeights, Mesh, Submesh, Topology, Vertex};
pub use render_object::RenderObject;
pub use renderer::{RenderContext, RenderStats, Renderer, RendererFactory};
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

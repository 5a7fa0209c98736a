//! Materials.

use serde::{Deserialize, Serialize};

use super::builders;
use crate::value::checks;
use crate::{Asset, Color, Handle, Shader, Texture, Uniforms};

/// What a material does with its alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AlphaMode {
    /// Ignores it.
    #[default]
    Opaque,
    /// Leaves out pixels whose alpha is below the material's cutoff.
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
    /// Multiplies `roughness` by its green and `metallic` by its blue, as in glTF.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub metallic_roughness_texture: Option<Handle<Texture>>,
    /// Bends the surface's normals. It is in tangent space, with green toward the top of the image, as in Blender.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub normal_texture: Option<Handle<Texture>>,
    /// How far the normal texture bends them.
    pub normal_scale: f32,
    /// Its red is how much of the ambient and the sky's light reaches the surface.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub occlusion_texture: Option<Handle<Texture>>,
    /// How much of the occlusion texture applies.
    #[serde(deserialize_with = "checks::fraction")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0, max = 1)))]
    pub occlusion_strength: f32,
    /// The light that the surface gives off.
    pub emissive: Color,
    /// Multiplies that light.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub emissive_texture: Option<Handle<Texture>>,
    /// Multiplies that light, which can then be brighter than white.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub emissive_intensity: f32,
    /// Whether to ignore lights, and put the base colour on screen unchanged.
    pub unlit: bool,
    /// Whether back faces are drawn too.
    pub double_sided: bool,
    /// What is done with alpha.
    pub alpha: AlphaMode,
    /// The alpha below which a mask leaves pixels out.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub alpha_cutoff: f32,
    /// Replaces the built-in shader. Of the fields above, only `double_sided` and `alpha` then apply.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub shader: Option<Handle<Shader>>,
    /// Values for the uniforms of `shader`.
    pub uniforms: Uniforms,
}

/// ```
/// use caique_core::glam::Vec3;
/// use caique_core::{Assets, Color, Material, Mesh, RenderObject};
///
/// let assets = Assets::default();
/// let gold = assets.add(Material::default().with_color(Color::hex(0xffd166)).with_metallic(1.0));
/// let mesh = assets.add(Mesh::from_positions([Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2])?);
/// let object = RenderObject::new(mesh).with_material(gold);
/// assert_eq!(assets.load(&object.material.ok_or("it has none")?)?.metallic, 1.0);
/// # Ok::<(), caique_core::Error>(())
/// ```
impl Material {
    builders! {
        with_color(color: Color);
        with_texture(texture: Handle<Texture>);
        with_metallic(metallic: f32);
        with_roughness(roughness: f32);
        with_metallic_roughness_texture(metallic_roughness_texture: Handle<Texture>);
        with_normal_texture(normal_texture: Handle<Texture>);
        with_normal_scale(normal_scale: f32);
        with_occlusion_texture(occlusion_texture: Handle<Texture>);
        with_occlusion_strength(occlusion_strength: f32);
        with_emissive(emissive: Color);
        with_emissive_texture(emissive_texture: Handle<Texture>);
        with_emissive_intensity(emissive_intensity: f32);
        with_unlit(unlit: bool);
        with_double_sided(double_sided: bool);
        with_alpha(alpha: AlphaMode);
        with_alpha_cutoff(alpha_cutoff: f32);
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
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive: Color::BLACK,
            emissive_texture: None,
            emissive_intensity: 1.0,
            unlit: false,
            double_sided: false,
            alpha: AlphaMode::Opaque,
            alpha_cutoff: 0.5,
            shader: None,
            uniforms: Uniforms::default(),
        }
    }
}

impl Asset for Material {
    const NAME: &'static str = "material";
    const SUFFIX: &'static str = ".mat.json";
}

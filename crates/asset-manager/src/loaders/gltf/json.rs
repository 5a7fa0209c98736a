//! The keys that are read of each part of a glTF file. Any others may hold anything.

use serde::Deserialize;
use serde::de::IgnoredAny;

/// A place in one of the file's lists.
pub(super) type Index = u32;

macro_rules! parts {
    ($($name:ident { $($(#[$key:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[$key])* pub $field: $type,)*
        }
    )*};
}

parts! {
    Asset { version: String, }
    Buffer { byte_length: u64, uri: Option<IgnoredAny>, }
    View { buffer: Index, byte_length: u64, byte_offset: Option<u64>, byte_stride: Option<u32>, }
    Accessor {
        buffer_view: Option<Index>,
        byte_offset: Option<u64>,
        count: u64,
        component_type: u32,
        #[serde(rename = "type")] shape: String,
        normalized: Option<bool>,
        sparse: Option<Sparse>,
    }
    Sparse { count: u64, indices: SparseRun, values: SparseRun, }
    SparseRun { buffer_view: Index, byte_offset: Option<u64>, component_type: Option<u32>, }

    Node {
        name: Option<String>,
        children: Option<Vec<Index>>,
        camera: Option<Index>,
        mesh: Option<Index>,
        skin: Option<Index>,
        matrix: Option<[f32; 16]>,
        translation: Option<[f32; 3]>,
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
    }
    Skin { joints: Vec<Index>, inverse_bind_matrices: Option<Index>, }
    Mesh { primitives: Vec<Primitive>, }
    Primitive { attributes: caique_core::Value, indices: Option<Index>, material: Option<Index>, mode: Option<u32>, }

    Material {
        #[serde(default)] pbr_metallic_roughness: Metal,
        normal_texture: Option<Slot>,
        occlusion_texture: Option<Slot>,
        emissive_texture: Option<Slot>,
        emissive_factor: Option<[f32; 3]>,
        alpha_mode: Option<String>,
        alpha_cutoff: Option<f32>,
        double_sided: Option<bool>,
        #[serde(default)] extensions: MaterialExtensions,
    }
    Metal {
        base_color_factor: Option<[f32; 4]>,
        base_color_texture: Option<Slot>,
        metallic_factor: Option<f32>,
        roughness_factor: Option<f32>,
        metallic_roughness_texture: Option<Slot>,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_emissive_strength", default)] emission: Emission,
        #[serde(rename = "KHR_materials_unlit")] unlit: Option<IgnoredAny>,
    }
    Emission { emissive_strength: Option<f32>, }
    Slot {
        index: Index,
        tex_coord: Option<u32>,
        scale: Option<f32>,
        strength: Option<f32>,
        #[serde(default)] extensions: SlotExtensions,
    }
    SlotExtensions { #[serde(rename = "KHR_texture_transform", default)] transform: TextureTransform, }
    TextureTransform { offset: Option<[f32; 2]>, rotation: Option<f32>, scale: Option<[f32; 2]>, tex_coord: Option<u32>, }
    Texture { sampler: Option<Index>, }
    Sampler { mag_filter: Option<u32>, min_filter: Option<u32>, wrap_s: Option<u32>, wrap_t: Option<u32>, }
    Image { buffer_view: Option<Index>, uri: Option<IgnoredAny>, }

    Channel { sampler: Index, target: ChannelTarget, }
    ChannelTarget { node: Index, path: String, }
    Keys { input: Index, output: Index, interpolation: Option<String>, }
}

//! The built-in shader. It is compiled once for each set of features in use, so that none costs anything unused.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use caique_core::glam::{Affine2, Mat3};
use caique_core::{AlphaMode, Handle, Material, Result, Texture};
use foldhash::HashMap;

use super::{Features, compile_variant};
use crate::gl::{Device, Program, UniformSlot};
use crate::resources::BoundTexture;

/// By texture unit.
const MAPS: [Features; 5] = [
    Features::COLOR_MAP,
    Features::SURFACE_MAP,
    Features::NORMAL_MAP,
    Features::OCCLUSION_MAP,
    Features::EMISSIVE_MAP,
];

/// A blended surface casts a shadow where it is at least this opaque: leaves do, and glass does not.
const BLENDED_CUTOFF: f32 = 0.5;

/// What a material gives the built-in shader.
pub(crate) struct StandardValues {
    features: Features,
    alpha: AlphaMode,
    /// `u_color`, `u_emissive` and `u_surface`, with colours as amounts of light.
    numbers: [[f32; 4]; 3],
    maps: [Option<BoundTexture>; 5],
}

impl StandardValues {
    /// The textures that a material is drawn with, by unit, and whether each holds sRGB colours or plain numbers.
    pub(crate) fn textures(material: &Material) -> [Option<(&Handle<Texture>, bool)>; 5] {
        let lit = |texture, is_color| Option::as_ref(texture).filter(|_| !material.unlit).zip(Some(is_color));
        [
            material.texture.as_ref().zip(Some(true)),
            lit(&material.metallic_roughness_texture, false),
            lit(&material.normal_texture, false),
            lit(&material.occlusion_texture, false),
            lit(&material.emissive_texture, true),
        ]
    }

    /// `maps` are the material's [textures](Self::textures).
    pub(crate) fn new(material: &Material, maps: [Option<BoundTexture>; 5]) -> Self {
        let Material { alpha, metallic, roughness, normal_scale, occlusion_strength, .. } = *material;
        let mut features =
            Features::LIT.when(!material.unlit) | Features::MASK.when(alpha == AlphaMode::Mask);
        for (map, feature) in
            maps.iter().zip(MAPS).filter_map(|(map, feature)| Some((map.as_ref()?, feature)))
        {
            features |=
                Features::MAPS | feature | Features::MOVED_MAPS.when(map.transform != Affine2::IDENTITY);
        }
        let mut emissive = material.emissive.to_linear().map(|part| part * material.emissive_intensity);
        emissive[3] = if alpha == AlphaMode::Blend { BLENDED_CUTOFF } else { material.alpha_cutoff };
        let surface = [metallic.clamp(0.0, 1.0), roughness.clamp(0.0, 1.0), normal_scale, occlusion_strength];
        Self { features, alpha, numbers: [material.color.to_linear(), emissive, surface], maps }
    }

    pub(crate) fn is_lit(&self) -> bool {
        self.features.has(Features::LIT)
    }

    pub(crate) fn has_normal_map(&self) -> bool {
        self.features.has(Features::NORMAL_MAP)
    }

    /// All that the material asks of the shader.
    pub(crate) fn features(&self) -> Features {
        self.features
    }

    /// What it asks where light does not matter.
    pub(crate) fn unlit_features(&self) -> Features {
        let map = Features::MAPS | Features::COLOR_MAP | Features::MOVED_MAPS;
        self.features & (Features::MASK | map.when(self.maps[0].is_some()))
    }

    /// What it asks in a shadow map.
    pub(crate) fn caster_features(&self) -> Features {
        Features::CASTER | (Features::MASK | self.unlit_features()).when(self.alpha != AlphaMode::Opaque)
    }
}

/// One compiled set of features.
pub(crate) struct Variant {
    pub program: Program,
    features: Features,
    numbers: [Option<UniformSlot>; 3],
    moves: [Option<UniformSlot>; 5],
}

impl Variant {
    fn new(device: &Rc<Device>, features: Features) -> Result<Self> {
        let piece = |feature, text| if features.has(feature) { text } else { "" };
        let fragment = [
            piece(Features::SHADOWS, include_str!("shadow.glsl")),
            piece(Features::LIT, include_str!("lighting.glsl")),
            include_str!("standard.frag.glsl"),
        ];
        let program = compile_variant(device, features, include_str!("standard.vert.glsl"), &fragment)?;
        Ok(Self {
            numbers: ["u_color", "u_emissive", "u_surface"].map(|name| program.uniform(name).cloned()),
            moves: std::array::from_fn(|unit| program.uniform(&format!("u_moves[{unit}]")).cloned()),
            program,
            features,
        })
    }

    /// Puts the program in use, with a material's values.
    pub(crate) fn bind(&self, values: &StandardValues) {
        self.program.use_it();
        for (slot, numbers) in self.numbers.iter().zip(&values.numbers) {
            slot.iter().for_each(|slot| self.program.set(slot, numbers));
        }
        for (unit, map) in values.maps.iter().enumerate().filter(|(unit, _)| self.features.has(MAPS[*unit])) {
            let Some(map) = map else { continue };
            map.bind(unit as u32);
            if let Some(slot) = &self.moves[unit] {
                self.program.set(slot, &Mat3::from(map.transform).to_cols_array());
            }
        }
    }
}

pub(crate) struct StandardPrograms {
    device: Rc<Device>,
    compiled: HashMap<Features, Variant>,
}

impl StandardPrograms {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), compiled: HashMap::default() }
    }

    pub(crate) fn has(&self, features: Features) -> bool {
        self.compiled.contains_key(&features)
    }

    pub(crate) fn variant(&mut self, features: Features) -> Result<&Variant> {
        Ok(match self.compiled.entry(features) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Variant::new(&self.device, features)?),
        })
    }
}

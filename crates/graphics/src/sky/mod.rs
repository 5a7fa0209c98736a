//! The sky: the backdrop, and the textures by which it lights surfaces.

mod panorama;
mod tables;

use std::collections::hash_map::Entry;
use std::rc::Rc;

use caique_core::Result;
use foldhash::HashMap;

use crate::gl::{Cover, Device, Program, Raster, Texture};
use crate::shaders::{Features, Unit, compile_variant};
pub(crate) use panorama::{Panorama, Panoramas, SKY_LEVELS};

/// What a sky is drawn from.
pub(crate) enum SkyLook {
    Gradient,
    Panorama(Rc<Panorama>),
}

impl SkyLook {
    pub(crate) fn features(&self) -> Features {
        match self {
            Self::Gradient => Features::GRADIENT,
            Self::Panorama(panorama) => Features::PANORAMA | Features::HDR.when(panorama.is_hdr),
        }
    }
}

/// It holds nothing on the GPU until there is a sky.
pub(crate) struct SkyPainter {
    device: Rc<Device>,
    cover: Option<Cover>,
    backdrops: HashMap<Features, Program>,
    split_sum: Option<Texture>,
    gradient: Option<Texture>,
}

impl SkyPainter {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self {
            device: device.clone(),
            cover: None,
            backdrops: HashMap::default(),
            split_sum: None,
            gradient: None,
        }
    }

    /// Draws the sky wherever nothing has been drawn. `scene` are the features of the frame's lit surfaces.
    pub(crate) fn paint(&mut self, look: &SkyLook, scene: Features) -> Result {
        let tone = (Features::TONE_NEUTRAL | Features::TONE_AGX).when(scene.has(Features::HDR));
        let features = look.features() | (scene & tone);
        let program = match self.backdrops.entry(features) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(compile(&self.device, features, include_str!("backdrop.frag.glsl"))?)
            }
        };
        program.use_it();
        if let SkyLook::Panorama(panorama) = look {
            panorama.bind_image();
        }
        self.device.set_raster(Raster { double_sided: true, ..Raster::default() });
        self.cover.get_or_insert_with(|| Cover::new(&self.device)).draw();
        Ok(())
    }

    /// Binds what lit surfaces read.
    pub(crate) fn bind_light(&mut self, look: &SkyLook) -> Result {
        if self.split_sum.is_none() {
            self.split_sum =
                Some(Texture::table(&self.device, tables::SPLIT_SUM_SIDE, &tables::split_sum())?);
        }
        let sky = match (look, &mut self.gradient) {
            (SkyLook::Panorama(panorama), _) => &panorama.blurred.texture,
            (SkyLook::Gradient, Some(gradient)) => gradient,
            (SkyLook::Gradient, unmade) => {
                unmade.insert(Texture::table(&self.device, tables::GRADIENT_WIDTH, &tables::gradient())?)
            }
        };
        sky.bind(Unit::Sky as u32, None);
        self.split_sum.iter().for_each(|table| table.bind(Unit::SplitSum as u32, None));
        Ok(())
    }
}

/// A shader that covers the picture, and can read a panorama.
fn compile(device: &Rc<Device>, features: Features, fragment: &str) -> Result<Program> {
    compile_variant(
        device,
        features,
        include_str!("cover.vert.glsl"),
        &[include_str!("panorama.glsl"), fragment],
    )
}

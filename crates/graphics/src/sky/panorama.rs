//! Panoramas, and the cubes of ever rougher reflections that are made from them.

use std::rc::Rc;
use std::sync::{Arc, Weak};

use caique_core::glam::{Mat3, Vec3};
use caique_core::{AssetId, AssetState, Assets, Filter, Handle, Image, Result, Wrap};
use foldhash::HashMap;

use super::tables::roughness_of;
use crate::gl::{Cover, Device, Layers, Program, Sampler, Texture};
use crate::resources::Budget;
use crate::shaders::{Features, Unit};

/// The first is a mirror's. The last is at a roughness of 1, where GGX's lobe is a matt surface's cosine.
pub(crate) const SKY_LEVELS: u32 = 6;

const SIDE: u32 = 256;

/// How a texel of a level reads its source.
#[derive(Clone, Copy)]
enum Reads {
    /// So many times; for the first level, so many each way.
    Some(u32),
    /// At every texel of the sharp cube's mipmap of this side.
    All(u32),
}

/// For each blurred level. Narrow lobes need few, and small levels can afford many.
const READS: [Reads; SKY_LEVELS as usize - 1] =
    [Reads::Some(16), Reads::Some(64), Reads::Some(256), Reads::All(32), Reads::All(64)];

/// The right, the down and the middle of each face of a cube, as OpenGL lays them out.
const FACES: [[Vec3; 3]; 6] = [
    [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X],
    [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X],
    [Vec3::X, Vec3::Z, Vec3::Y],
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::X, Vec3::NEG_Y, Vec3::Z],
    [Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z],
];

pub(crate) struct Panorama {
    pub is_hdr: bool,
    pub blurred: Layers,
    image: Texture,
    sampler: Sampler,
}

impl Panorama {
    pub(super) fn bind_image(&self) {
        self.image.bind(0, Some(&self.sampler));
    }
}

/// A panorama whose levels are being drawn.
struct Making {
    panorama: Panorama,
    /// With all its mipmaps, for the blur to read.
    sharp: Layers,
    width: u32,
    next_level: u32,
}

impl Making {
    fn new(device: &Rc<Device>, image: &Image) -> Result<Self> {
        let panorama = Panorama {
            is_hdr: image.rgb9e5().is_some(),
            image: Texture::of_light(device, image)?,
            blurred: Layers::cube(device, SIDE, SKY_LEVELS)?,
            sampler: Sampler::new(device, Filter::Linear, [Wrap::Repeat, Wrap::Clamp], false),
        };
        Ok(Self {
            panorama,
            sharp: Layers::cube(device, SIDE, SIDE.ilog2() + 1)?,
            width: image.width(),
            next_level: 0,
        })
    }

    fn draw_level(&mut self, (program, cover): &(Program, Cover)) {
        let level = self.next_level;
        let draw = |cube: &Layers, alpha: f32, reads: Reads| {
            let (count, side) = match reads {
                Reads::Some(count) => (count, 0),
                Reads::All(side) => (0, side),
            };
            program.set_named("u_blur", &[alpha, count as f32, SIDE as f32, side as f32]);
            for (face, [right, down, middle]) in FACES.into_iter().enumerate() {
                cube.aim(face, level);
                program.set_named("u_face", &Mat3::from_cols(right, down, middle).to_cols_array());
                cover.draw();
            }
        };
        program.use_it();
        self.panorama.bind_image();
        if level == 0 {
            let reads = Reads::Some(self.width.div_ceil(4 * SIDE).min(8));
            // The shader could read a cube, so the one that is bound must not be the one that is drawn.
            self.panorama.blurred.texture.bind(Unit::Sky as u32, None);
            draw(&self.sharp, 0.0, reads);
            self.sharp.texture.ensure_mipmaps();
            self.sharp.texture.bind(Unit::Sky as u32, None);
            draw(&self.panorama.blurred, 0.0, reads);
        } else {
            self.sharp.texture.bind(Unit::Sky as u32, None);
            let roughness = roughness_of(level as f32 / (SKY_LEVELS - 1) as f32);
            draw(&self.panorama.blurred, roughness * roughness, READS[level as usize - 1]);
        }
        self.next_level += 1;
    }
}

#[derive(Default)]
struct Versions {
    /// The data that was last begun.
    data: Weak<Image>,
    making: Option<Making>,
    /// It stays while a newer one is made.
    ready: Option<Rc<Panorama>>,
}

pub(crate) struct Panoramas {
    device: Rc<Device>,
    blur: Option<(Program, Cover)>,
    all: HashMap<AssetId, Versions>,
}

impl Panoramas {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), blur: None, all: HashMap::default() }
    }

    pub(crate) fn forget(&mut self, is_gone: impl Fn(&AssetId) -> bool) {
        self.all.retain(|id, _| !is_gone(id));
    }

    /// Does one frame's share of making an image's panorama, which leaves another framebuffer bound. Returns the
    /// newest that is whole, and whether the first is still on its way.
    pub(crate) fn advance(
        &mut self,
        image: &Handle<Image>,
        assets: &Assets,
        budget: &mut Budget,
    ) -> Result<(Option<Rc<Panorama>>, bool)> {
        let Some(image) = &assets.settled(image) else { return Ok((None, true)) };
        let (device, versions) = (&self.device, self.all.entry(image.key().id()).or_default());
        let is_due = match assets.poll(image) {
            AssetState::Ready(data)
                if versions.making.is_none() && versions.data.as_ptr() != Arc::as_ptr(&data) =>
            {
                let may = budget.spend(image.key().id(), data.rgba().len(), assets);
                if may {
                    let making = device.timed(|| Making::new(device, &data));
                    let making = making.map_err(|error| error.with_context(image.untyped().reference()));
                    (versions.data, versions.making) = (Arc::downgrade(&data), assets.reporter().ok(making));
                }
                !may
            }
            state => matches!(state, AssetState::Loading),
        };
        if let Some(making) = &mut versions.making {
            let blur = match &mut self.blur {
                Some(blur) => blur,
                unmade => {
                    let program = device
                        .timed(|| super::compile(device, Features::NONE, include_str!("blur.frag.glsl")));
                    unmade.insert((program?, Cover::new(device)))
                }
            };
            let levels = if assets.waits() { SKY_LEVELS - making.next_level } else { 1 };
            device.timed(|| (0..levels).for_each(|_| making.draw_level(blur)));
        }
        if let Some(made) = versions.making.take_if(|making| making.next_level == SKY_LEVELS) {
            versions.ready = Some(Rc::new(made.panorama));
        }
        Ok((versions.ready.clone(), versions.ready.is_none() && (is_due || versions.making.is_some())))
    }
}

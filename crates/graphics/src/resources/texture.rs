//! Textures on the GPU.

use std::rc::Rc;
use std::sync::{Arc, Weak};

use caique_core::glam::Affine2;
use caique_core::{AssetId, AssetState, Assets, Filter, Handle, Image, Result, Texture, Wrap};
use foldhash::{HashMap, HashSet};

use super::cache::{Budget, Shared};
use super::placeholder;
use crate::gl::{self, Device, Sampler};

/// An image on the GPU. It is `None` inside if the GPU refused it.
struct GpuImage {
    texture: Option<gl::Texture>,
    _data: Weak<Image>,
}

/// An image and the way to sample it.
#[derive(Clone)]
pub(crate) struct BoundTexture {
    image: Rc<GpuImage>,
    sampler: Rc<Sampler>,
    pub transform: Affine2,
}

impl BoundTexture {
    pub(crate) fn bind(&self, unit: u32) {
        self.image.texture.iter().for_each(|texture| texture.bind(unit, Some(&self.sampler)));
    }
}

pub(super) struct Textures {
    device: Rc<Device>,
    /// By image, and by whether sRGB is decoded: the built-in shader wants that of colours, and custom ones never.
    images: HashMap<(AssetId, bool), Rc<GpuImage>>,
    shared: Shared<bool, GpuImage>,
    samplers: HashMap<(Filter, [Wrap; 2], bool), Rc<Sampler>>,
    broken: BoundTexture,
    pub white: BoundTexture,
}

impl Textures {
    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        let sampler = Rc::new(Sampler::new(device, Filter::Nearest, [Wrap::Repeat; 2], false));
        let upload = |image: Image| -> Result<_> {
            let image =
                GpuImage { texture: Some(gl::Texture::new(device, &image, false)?), _data: Weak::new() };
            Ok(BoundTexture { image: Rc::new(image), sampler: sampler.clone(), transform: Affine2::IDENTITY })
        };
        Ok(Self {
            broken: upload(placeholder::image()?)?,
            white: upload(Image::from_rgba(1, 1, vec![u8::MAX; 4])?)?,
            device: device.clone(),
            images: HashMap::default(),
            shared: Shared::default(),
            samplers: HashMap::default(),
        })
    }

    pub(super) fn forget(&mut self, changed: &HashSet<AssetId>) {
        self.images.retain(|(id, _), _| !changed.contains(id));
        self.shared.prune();
    }

    /// `None` while it is on its way. The assets that it is made of are added to `sources`.
    pub(super) fn texture(
        &mut self,
        handle: &Handle<Texture>,
        decode_srgb: bool,
        assets: &Assets,
        budget: &mut Budget,
        sources: &mut Vec<AssetId>,
    ) -> Option<BoundTexture> {
        sources.push(handle.key().id());
        let texture = match assets.poll(handle) {
            AssetState::Ready(texture) => texture,
            AssetState::Loading => return None,
            _ => return Some(self.broken.clone()),
        };
        sources.push(texture.image.key().id());
        let image = self.image(&texture.image, decode_srgb, assets, budget)?;
        let Some(uploaded) = image.texture.as_ref().filter(|_| !Rc::ptr_eq(&image, &self.broken.image))
        else {
            return Some(self.broken.clone());
        };
        if texture.mipmaps {
            self.device.timed(|| uploaded.ensure_mipmaps());
        }
        let Texture { filter, wrap, vertical_wrap, mipmaps, transform, .. } = *texture;
        let wrap = [wrap, vertical_wrap.unwrap_or(wrap)];
        let sampler = self.samplers.entry((filter, wrap, mipmaps));
        let sampler =
            sampler.or_insert_with(|| Rc::new(Sampler::new(&self.device, filter, wrap, mipmaps))).clone();
        Some(BoundTexture { image, sampler, transform })
    }

    fn image(
        &mut self,
        handle: &Handle<Image>,
        decode_srgb: bool,
        assets: &Assets,
        budget: &mut Budget,
    ) -> Option<Rc<GpuImage>> {
        let key = (handle.key().id(), decode_srgb);
        if let Some(image) = self.images.get(&key) {
            return Some(image.clone());
        }
        let data = match assets.poll(handle) {
            AssetState::Ready(data) => data,
            AssetState::Loading => return None,
            _ => return Some(self.broken.image.clone()),
        };
        let image = self.shared.obtain(&data, decode_srgb, || {
            budget.spend(key.0, data.rgba().len(), assets).then(|| {
                let texture = self.device.timed(|| gl::Texture::new(&self.device, &data, decode_srgb));
                let texture = texture.map_err(|error| error.with_context(handle.untyped().reference()));
                GpuImage { texture: assets.reporter().ok(texture), _data: Arc::downgrade(&data) }
            })
        })?;
        self.images.insert(key, image.clone());
        Some(image)
    }
}

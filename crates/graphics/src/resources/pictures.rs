//! Textures as sprites read them.
//!
//! They are copies of their own, with premultiplied alpha: filtering then gives no weight to the colour of a
//! transparent pixel, which is usually black.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use caique_core::glam::UVec2;
use caique_core::{AssetId, AssetState, Assets, Error, Filter, Image, Key, Region, Result, Texture, Value};
use foldhash::{HashMap, HashSet};

use super::cache::{Budget, Shared};
use super::placeholder;
use crate::gl::{self, Device};

/// Pixels on the GPU, with premultiplied alpha, that are read smoothly and do not tile.
pub(crate) struct Sheet {
    pub texture: gl::Texture,
    pub size: UVec2,
    _data: Weak<Image>,
}

impl Sheet {
    pub(crate) fn new(texture: gl::Texture, size: UVec2) -> Self {
        Self { texture, size, _data: Weak::new() }
    }

    fn of(device: &Rc<Device>, image: &Image, mipmaps: bool) -> Result<Self> {
        let mut pixels = Cow::Borrowed(image.rgba().as_chunks::<4>().0);
        if pixels.iter().any(|pixel| pixel[3] < u8::MAX) {
            for [red, green, blue, alpha] in pixels.to_mut() {
                for part in [red, green, blue] {
                    *part = ((u16::from(*part) * u16::from(*alpha) + 127) / 255) as u8;
                }
            }
        }
        let texture = device.timed(|| gl::Texture::clamped(device, image.width(), &pixels, mipmaps))?;
        Ok(Self::new(texture, image.size()))
    }
}

/// A texture that is ready to draw.
#[derive(Clone)]
pub(crate) struct Picture {
    /// `None` if it is broken.
    pub sheet: Option<Rc<Sheet>>,
    pub is_nearest: bool,
    pub has_mipmaps: bool,
}

struct Known {
    picture: Picture,
    image: Option<AssetId>,
    /// How files name its image. It is taken by the first report of a region.
    name: Option<Value>,
}

pub(crate) struct Pictures {
    device: Rc<Device>,
    known: HashMap<AssetId, Known>,
    shared: Shared<bool, Sheet>,
    placeholder: Option<Rc<Sheet>>,
}

impl Pictures {
    pub(super) fn new(device: &Rc<Device>) -> Self {
        Self {
            device: device.clone(),
            known: HashMap::default(),
            shared: Shared::default(),
            placeholder: None,
        }
    }

    pub(super) fn forget(&mut self, changed: &HashSet<AssetId>) {
        self.known
            .retain(|id, known| !changed.contains(id) && known.image.is_none_or(|id| !changed.contains(&id)));
        self.shared.prune();
    }

    /// What is shown in place of a broken picture.
    pub(crate) fn placeholder(&mut self) -> Result<Rc<Sheet>> {
        Ok(match &mut self.placeholder {
            Some(sheet) => sheet.clone(),
            unmade => unmade.insert(Rc::new(Sheet::of(&self.device, &placeholder::image()?, false)?)).clone(),
        })
    }

    /// `Err(true)` while it is on its way, and `Err(false)` for a stale key.
    pub(super) fn picture(
        &mut self,
        key: Key<Texture>,
        assets: &Assets,
        budget: &mut Budget,
    ) -> Result<Picture, bool> {
        if let Some(known) = self.known.get(&key.id()) {
            return Ok(known.picture.clone());
        }
        let picture = Picture { sheet: None, is_nearest: false, has_mipmaps: false };
        let mut known = Known { picture, image: None, name: None };
        match assets.poll(key) {
            AssetState::Ready(texture) => {
                let (image, name) = (texture.image.key().id(), texture.image.untyped().reference());
                let sheet = match assets.poll(&texture.image) {
                    AssetState::Ready(data) => self.upload(&data, &texture, assets, budget).ok_or(true)?,
                    AssetState::Loading => return Err(true),
                    _ => None,
                };
                let (is_nearest, has_mipmaps) = (texture.filter == Filter::Nearest, texture.mipmaps);
                let picture = Picture { sheet, is_nearest, has_mipmaps };
                known = Known { picture, image: Some(image), name: Some(name.clone()) };
            }
            AssetState::Failed(_) => {}
            state => return Err(matches!(state, AssetState::Loading)),
        }
        Ok(self.known.entry(key.id()).or_insert(known).picture.clone())
    }

    /// `None` if it must wait for another frame, and `None` inside if the GPU refuses it.
    fn upload(
        &mut self,
        data: &Arc<Image>,
        texture: &Texture,
        assets: &Assets,
        budget: &mut Budget,
    ) -> Option<Option<Rc<Sheet>>> {
        let mut may = true;
        let sheet = self.shared.obtain(data, texture.mipmaps, || {
            may = budget.spend(texture.image.key().id(), data.rgba().len(), assets);
            let sheet = may.then(|| Sheet::of(&self.device, data, texture.mipmaps))?;
            let sheet = sheet.map_err(|error| error.with_context(texture.image.untyped().reference()));
            Some(Sheet { _data: Arc::downgrade(data), ..assets.reporter().ok(sheet)? })
        });
        may.then_some(sheet)
    }

    /// Reports a region that lies outside its image, once for each version of a texture.
    pub(crate) fn report(&mut self, key: Key<Texture>, region: Region, image: UVec2, assets: &Assets) {
        if let Some(name) = self.known.get_mut(&key.id()).and_then(|known| known.name.take()) {
            let report = |error: Error| if name.is_null() { error } else { error.with_context(&name) };
            assets.reporter().ok(region.check(image).map_err(report));
        }
    }
}

//! Textures.

use std::sync::Arc;

use caique_core::glam::{Affine2, Vec2};
use caique_core::{
    Angle, Filter, Handle, Image, LoadContext, Loader, Result, Texture, Value, ValueKind, Wrap,
};
use serde::Deserialize;

pub(super) struct TextureLoader;

#[derive(Deserialize)]
struct Keys {
    image: Option<Handle<Image>>,
    #[serde(default)]
    channels: Channels,
    #[serde(default)]
    filter: Filter,
    wrap: Option<Value>,
    mipmaps: Option<bool>,
    offset: Option<[f32; 2]>,
    scale: Option<[f32; 2]>,
    #[serde(default)]
    rotation: Angle,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Channels {
    red: Option<Handle<Image>>,
    green: Option<Handle<Image>>,
    blue: Option<Handle<Image>>,
    alpha: Option<Handle<Image>>,
}

impl Loader for TextureLoader {
    type Asset = Texture;

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Texture>> {
        let Keys { image, channels, filter, wrap, mipmaps, offset, scale, rotation } =
            cx.decode(description)?;
        let [wrap, vertical_wrap]: [Wrap; 2] = match wrap {
            Some(both) if both.kind() == ValueKind::List => cx.decode(&both)?,
            Some(one) => [cx.decode(&one)?; 2],
            None => Default::default(),
        };
        let image = match (image, [channels.red, channels.green, channels.blue, channels.alpha]) {
            (image, [None, None, None, None]) => {
                image.ok_or_else(|| description.error("the key `image` is missing"))?
            }
            (image, channels) => cx.assets().add(pack(image, channels, cx)?),
        };
        let (offset, scale) = (offset.map_or(Vec2::ZERO, Vec2::from), scale.map_or(Vec2::ONE, Vec2::from));
        let mut texture = cx.settings().texture(image).with_filter(filter).with_wrap(wrap);
        texture.vertical_wrap = (vertical_wrap != wrap).then_some(vertical_wrap);
        // The order and the sense of glTF's `KHR_texture_transform`.
        texture.transform = Affine2::from_scale_angle_translation(scale, -rotation.0, offset);
        texture.mipmaps = mipmaps.unwrap_or(texture.mipmaps);
        Ok(Arc::new(texture))
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Texture>> {
        Ok(Arc::new(cx.settings().texture(cx.assets().resolve(path)?)))
    }
}

/// One image whose channels come from `channels`, or else from `base`, or else are full. It is as wide and as high
/// as any of them.
fn pack(
    base: Option<Handle<Image>>,
    channels: [Option<Handle<Image>>; 4],
    cx: &LoadContext<'_>,
) -> Result<Image> {
    const GREEN: usize = 1;
    const ALPHA: usize = 3;

    let mut sources = Vec::new();
    for (channel, own) in channels.iter().enumerate() {
        let Some(handle) = own.as_ref().or(base.as_ref()) else { continue };
        let image = cx.assets().load(handle)?;
        // A mask is usually a grey picture with no alpha of its own.
        let is_grey_mask = channel == ALPHA
            && own.is_some()
            && image.rgba().iter().skip(ALPHA).step_by(4).all(|&alpha| alpha == u8::MAX);
        sources.push((channel, image, if is_grey_mask { GREEN } else { channel }));
    }
    let longest = |side: fn(&Image) -> u32| sources.iter().map(|(_, image, _)| side(image)).fold(1, u32::max);
    let (width, height) = (longest(Image::width), longest(Image::height));
    Image::from_fn(width, height, |x, y| {
        let mut pixel = [u8::MAX; 4];
        for (channel, image, from) in &sources {
            let nearest = image.pixel(x * image.width() / width, y * image.height() / height);
            pixel[*channel] = nearest.unwrap_or_default()[*from];
        }
        pixel
    })
}

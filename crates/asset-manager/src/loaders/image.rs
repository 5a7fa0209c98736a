//! Images and textures.

use std::io::Cursor;
use std::sync::Arc;

use caique_core::{
    AssetFile, Color, Conventions, Error, Filter, Handle, Image, LoadContext, Loader, Result, Texture, Value,
    Wrap,
};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use serde::Deserialize;

use super::Wrapper;

pub(super) struct ImageLoader;

impl Loader for ImageLoader {
    type Asset = Image;

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Image>> {
        Wrapper::load(description, cx)
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Image>> {
        let file = cx.read(path)?;
        let decoded = caique_core::catch_panic(|| decode(&file));
        decoded.map(Arc::new).map_err(|error| error.with_context(format_args!("cannot decode {}", file.name)))
    }
}

fn decode(file: &AssetFile) -> Result<Image> {
    // TGA alone has no signature, so it is what is left when nothing else fits.
    let format = image::guess_format(&file.bytes).ok();
    let unreadable = |cause: image::ImageError| match format {
        None if !file.path.to_ascii_lowercase().ends_with(".tga") => Error::new("it is not an image")
            .with_note("the formats are PNG, JPEG, BMP, TGA, GIF, WebP and HDR"),
        _ => Error::new(cause),
    };
    let mut reader =
        ImageReader::with_format(Cursor::new(&file.bytes[..]), format.unwrap_or(ImageFormat::Tga));
    let mut limits = image::Limits::default();
    // Enough for the largest image that we take, at 16 bits a part.
    limits.max_alloc = Some(u64::from(caique_core::limits::IMAGE_SIDE).pow(2) * 8);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    Image::check_size(width, height)?;
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    decoded.apply_orientation(orientation);
    if let DynamicImage::ImageRgb32F(light) = &mut decoded {
        for pixel in light.pixels_mut() {
            let Color { r, g, b, .. } = Color::from_linear(pixel.0);
            pixel.0 = [r, g, b];
        }
    }
    Image::from_rgba(decoded.width(), decoded.height(), decoded.into_rgba8().into_raw())
}

pub(super) struct TextureLoader;

impl Loader for TextureLoader {
    type Asset = Texture;

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Texture>> {
        #[derive(Deserialize)]
        struct Keys {
            image: Handle<Image>,
            #[serde(default)]
            filter: Filter,
            #[serde(default)]
            wrap: Wrap,
            mipmaps: Option<bool>,
        }
        let Keys { image, filter, wrap, mipmaps } = cx.decode(description)?;
        let mipmaps = mipmaps.unwrap_or(has_mipmaps_by_default(cx));
        Ok(Arc::new(Texture::new(image).with_filter(filter).with_wrap(wrap).with_mipmaps(mipmaps)))
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Texture>> {
        let texture = Texture::new(cx.assets().resolve(path)?).with_filter(cx.settings().texture_filter);
        Ok(Arc::new(texture.with_mipmaps(has_mipmaps_by_default(cx))))
    }
}

fn has_mipmaps_by_default(cx: &LoadContext<'_>) -> bool {
    cx.settings().conventions != Conventions::Parrot
}

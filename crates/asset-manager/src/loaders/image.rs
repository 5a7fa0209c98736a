//! Images.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use caique_core::limits::IMAGE_SIDE;
use caique_core::{AssetFile, Error, Image, LoadContext, Loader, Result, Value};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::Wrapper;

const FORMATS: &str = "the formats are PNG, JPEG, BMP, TGA, GIF, WebP and HDR";
const CUT_SHORT: &str = "the file ends too early";

pub(super) struct ImageLoader;

impl Loader for ImageLoader {
    type Asset = Image;
    const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "bmp", "tga", "gif", "webp", "hdr"];

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Image>> {
        Wrapper::load(description, cx)
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Image>> {
        from_file(cx.read(path)?).map(Arc::new)
    }
}

pub(super) fn from_file(mut file: AssetFile) -> Result<Image> {
    // The other signature that HDR files have, which the decoder does not know.
    if file.bytes.starts_with(b"#?RGBE") {
        file.bytes.splice(..6, *b"#?RADIANCE");
    }
    let decoded = caique_core::catch_panic(|| decode(&file));
    decoded.map_err(|error| error.with_context(format_args!("cannot decode {}", file.name)))
}

fn decode(file: &AssetFile) -> Result<Image> {
    // TGA alone has no signature, so it is what is left when nothing else fits.
    let format = image::guess_format(&file.bytes).ok();
    let unreadable = |cause: ImageError| match (format, cause) {
        _ if file.bytes.is_empty() => Error::new("the file is empty"),
        (None, _) if !file.path.to_ascii_lowercase().ends_with(".tga") => {
            Error::new("it is not an image").with_note(FORMATS)
        }
        (Some(format), _) if !format.reading_enabled() => {
            Error::new(format!("{} images cannot be read", format!("{format:?}").to_uppercase()))
                .with_note(FORMATS)
        }
        // The BMP decoder has a limit of its own, above ours, and no kind of error for it.
        (_, cause)
            if matches!(cause, ImageError::Limits(_)) || cause.to_string().contains("Image too large") =>
        {
            Error::new(format!("it is larger than the limit of {IMAGE_SIDE} pixels a side"))
        }
        (_, ImageError::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => Error::new(CUT_SHORT),
        (_, cause) => Error::new(cause.to_string().trim()),
    };
    let mut reader =
        ImageReader::with_format(Cursor::new(&file.bytes[..]), format.unwrap_or(ImageFormat::Tga));
    let mut limits = image::Limits::default();
    // Enough for the largest image that we take, at 16 bits a part.
    limits.max_alloc = Some(u64::from(IMAGE_SIDE).pow(2) * 8);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    Image::check_size(width, height)?;
    if format == Some(ImageFormat::Jpeg) && !jpeg_has_end(&file.bytes) {
        return Err(Error::new(CUT_SHORT));
    }
    // Damaged metadata is no reason to refuse the pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    decoded.apply_orientation(orientation);
    if let DynamicImage::ImageRgb32F(light) = &decoded {
        return Image::from_light(light.width(), light.height(), light.as_chunks().0);
    }
    Image::from_rgba(decoded.width(), decoded.height(), decoded.into_rgba8().into_raw())
}

/// Whether the end marker follows the picture. The decoder fills in grey for what is missing, and says nothing.
fn jpeg_has_end(bytes: &[u8]) -> bool {
    // The segments before the picture are stepped over, since a thumbnail among them has an end of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xFF, 0xD9])
}

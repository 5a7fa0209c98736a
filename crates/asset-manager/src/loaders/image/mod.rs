//! Images.
//!
//! The decoders are called directly: the `image` crate, which wraps the same ones, would add a fifth to a game's
//! build for conversions that nothing here uses. The tests compare every format with it.

mod bmp;
mod compressed;
mod hdr;
mod orientation;
mod tga;

use std::sync::Arc;

use caique_core::{AssetFile, Error, Image, LoadContext, Loader, Result, Value};

use super::Wrapper;

const FORMATS: &str = "the formats are PNG, JPEG, BMP, TGA, GIF, WebP and HDR";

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

pub(super) fn from_file(file: AssetFile) -> Result<Image> {
    let decoded = caique_core::catch_panic(|| decode(&file));
    decoded.map_err(|error| error.with_context(format_args!("cannot decode {}", file.name)))
}

fn decode(file: &AssetFile) -> Result<Image> {
    let other = |format| Err(Error::new(format!("{format} images cannot be read")).with_note(FORMATS));
    let bytes = &file.bytes[..];
    let starts = |signature: &[u8]| bytes.starts_with(signature);
    let has = |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    match bytes {
        [] => Err(Error::new("the file is empty")),
        _ if starts(b"\x89PNG\r\n\x1a\n") => compressed::png(bytes),
        [0xFF, 0xD8, 0xFF, ..] => compressed::jpeg(bytes),
        _ if starts(b"GIF87a") || starts(b"GIF89a") => compressed::gif(bytes),
        _ if starts(b"RIFF") && has(8, b"WEBP") => compressed::webp(bytes),
        _ if starts(b"BM") => bmp::decode(bytes),
        _ if starts(b"#?RADIANCE") || starts(b"#?RGBE") => hdr::decode(bytes),
        _ if starts(b"MM\0*") || starts(b"II*\0") => other("TIFF"),
        _ if starts(b"DDS ") => other("DDS"),
        [0, 0, 1, 0, ..] => other("ICO"),
        _ if has(4, b"ftypavif") => other("AVIF"),
        _ if starts(b"v/1\x01") => other("OpenEXR"),
        _ if starts(b"qoif") => other("QOI"),
        [b'P', b'1'..=b'7', ..] => other("PNM"),
        _ if starts(b"farbfeld") => other("Farbfeld"),
        // TGA alone has no signature, so it is what is left when nothing else fits.
        _ if file.path.to_ascii_lowercase().ends_with(".tga") => tga::decode(bytes),
        _ => tga::decode(bytes).map_err(|_| Error::new("it is not an image").with_note(FORMATS)),
    }
}

fn cut_short() -> Error {
    Error::new("the file ends too early")
}

/// The bytes of a file that are still to be read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(cut_short)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk().ok_or_else(cut_short)?;
        self.0 = rest;
        Ok(*first)
    }
}

/// The number in up to four bytes, of which the first is the lowest.
fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// The part of a pixel that `mask` covers, which is one run of bits, as a level from 0 to 255.
fn level(pixel: u32, mask: u32) -> u8 {
    let (part, full) = ((pixel & mask) >> mask.trailing_zeros(), mask >> mask.trailing_zeros());
    if full >= 255 { (part >> (full.ilog2() - 7)) as u8 } else { ((part * 255 + full / 2) / full) as u8 }
}

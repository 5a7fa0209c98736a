//! Small image files, encoded on the spot.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

pub(crate) const FORMATS: [ImageFormat; 7] = {
    use ImageFormat::{Bmp, Gif, Hdr, Jpeg, Png, Tga, WebP};
    [Png, Jpeg, Bmp, Tga, Gif, WebP, Hdr]
};

pub(crate) fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let image = image.into();
    let image = if format == ImageFormat::Hdr { image.into_rgb32f().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// 17x16, in four blocks: red and green above blue and white.
pub(crate) fn flag() -> RgbImage {
    let colors = [[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255; 3]]];
    RgbImage::from_fn(17, 16, |x, y| Rgb(colors[usize::from(y >= 8)][usize::from(x >= 8)]))
}

pub(crate) fn flag_png() -> Vec<u8> {
    encode(flag(), ImageFormat::Png)
}

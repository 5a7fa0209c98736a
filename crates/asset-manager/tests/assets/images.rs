//! Image files of every format and colour type.

use std::sync::Arc;

use caique_core::Image;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, Rgb32FImage, Rgba, RgbaImage};
use png::{BitDepth, ColorType};

use crate::pictures::{FORMATS, encode, flag};
use crate::project::Project;

#[track_caller]
fn decoded(bytes: Vec<u8>) -> Arc<Image> {
    Project::new([("a.png", bytes)]).load("a.png")
}

#[track_caller]
fn assert_corners(image: &Image, expected: [[u8; 3]; 4]) {
    let (right, bottom) = (image.width() - 1, image.height() - 1);
    for ((x, y), [r, g, b]) in [(0, 0), (right, 0), (0, bottom), (right, bottom)].into_iter().zip(expected) {
        let pixel = image.pixel(x, y).unwrap();
        assert!(
            pixel.iter().zip([r, g, b, 255]).all(|(part, wanted)| part.abs_diff(wanted) <= 8),
            "{pixel:?}"
        );
    }
}

#[test]
fn every_format_is_told_by_its_content_and_comes_upright() {
    for format in FORMATS {
        let image = decoded(encode(flag(), format));
        assert_eq!((image.width(), image.height()), (17, 16), "{format:?}");
        assert_corners(&image, [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]]);
    }
}

#[test]
fn alpha_is_kept_straight() {
    let pixels = RgbaImage::from_fn(3, 1, |x, _| Rgba([200, 100, 50, 60 + 60 * x as u8]));
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::WebP] {
        assert_eq!(decoded(encode(pixels.clone(), format)).rgba(), pixels.as_raw(), "{format:?}");
    }
}

/// The first row of a PNG that is 3 wide and has `row` twice.
fn png_row(color: ColorType, depth: BitDepth, transparency: &[u8], row: &[u8]) -> Vec<[u8; 4]> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 2);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6, 7, 8, 9][..]);
    }
    if !transparency.is_empty() {
        encoder.set_trns(transparency);
    }
    encoder.write_header().unwrap().write_image_data(&row.repeat(2)).unwrap();
    let image = decoded(bytes);
    let (first, second) = image.rgba().split_at(12);
    assert_eq!(first, second);
    first.as_chunks().0.to_vec()
}

#[test]
fn every_png_colour_type_and_depth_shows_its_true_colours() {
    use BitDepth::{Eight, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb};
    let grey = |level, alpha| [level, level, level, alpha];
    assert_eq!(png_row(Grayscale, One, &[], &[0b1010_0000]), [255, 0, 255].map(|level| grey(level, 255)));
    assert_eq!(png_row(Grayscale, Eight, &[0, 7], &[7, 8, 9]), [grey(7, 0), grey(8, 255), grey(9, 255)]);
    let deep = [0, 0, 0x80, 0x80, 0xFF, 0xFF];
    assert_eq!(png_row(Grayscale, Sixteen, &[], &deep), [0, 128, 255].map(|level| grey(level, 255)));
    assert_eq!(
        png_row(GrayscaleAlpha, Eight, &[], &[1, 2, 3, 4, 5, 6]),
        [grey(1, 2), grey(3, 4), grey(5, 6)]
    );
    assert_eq!(png_row(Rgb, Sixteen, &[], &deep.repeat(3)), [[0, 128, 255, 255]; 3]);
    assert_eq!(
        png_row(Indexed, Two, &[0, 99], &[0b0001_1000]),
        [[1, 2, 3, 0], [4, 5, 6, 99], [7, 8, 9, 255]]
    );
}

#[test]
fn hdr_light_is_shown_as_srgb_under_either_signature() {
    let radiance = encode(Rgb32FImage::from_pixel(1, 1, Rgb([0.0, 0.25, 4.0])), ImageFormat::Hdr);
    let rgbe = [b"#?RGBE", radiance.strip_prefix(b"#?RADIANCE").unwrap()].concat();
    for bytes in [radiance, rgbe] {
        assert_eq!(decoded(bytes).rgba(), [0, 137, 255, 255]);
    }
}

#[test]
fn a_photo_is_turned_as_its_camera_says() {
    // One entry: orientation 6, a quarter turn clockwise.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    flag().write_with_encoder(encoder).unwrap();
    let image = decoded(bytes);
    assert_eq!((image.width(), image.height()), (16, 17));
    assert_corners(&image, [[0, 0, 255], [255, 0, 0], [255; 3], [0, 255, 0]]);
}

#[test]
fn a_file_that_is_cut_short_is_refused_or_has_all_its_pixels() {
    for format in FORMATS {
        let whole = encode(flag(), format);
        let expected = decoded(whole.clone());
        for length in 0..whole.len() {
            let project = Project::new([("a.tga", &whole[..length])]);
            match project.assets.load::<Image>(&project.assets.handle("a.tga")) {
                Ok(image) => assert!(image == expected, "{format:?} cut to {length} of {}", whole.len()),
                Err(error) => assert!(error.message().starts_with("cannot decode a.tga: "), "{error}"),
            }
        }
    }
}

#[test]
fn what_cannot_be_read_is_named_for_what_it_is() {
    for (bytes, says) in [
        (&b""[..], "the file is empty"),
        (b"<html>not found, sorry</html>", "it is not an image"),
        (b"II*\0\x08\0\0\0", "TIFF images cannot be read"),
        (&encode(flag(), ImageFormat::Png)[..60], "the file ends too early"),
    ] {
        let project = Project::new([("a.png", bytes)]);
        project
            .refuses::<Image>(&project.named(r#""a.png""#), &["cannot decode a.png", says, "here.json:1:1"]);
    }
}

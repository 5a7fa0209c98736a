//! Every variant of each image format gives the pixels that the `image` crate does.

use std::io::Cursor;

use caique_core::{Image, Random};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader};

use crate::pictures::{FORMATS, encode, flag};
use crate::project::Project;

#[track_caller]
fn assert_agrees(bytes: Vec<u8>, format: ImageFormat, what: &str) {
    let reader = ImageReader::with_format(Cursor::new(bytes.clone()), format);
    let mut decoder = reader.into_decoder().expect(what);
    let orientation = decoder.orientation().unwrap();
    let mut theirs = DynamicImage::from_decoder(decoder).expect(what);
    theirs.apply_orientation(orientation);
    let (width, height) = (theirs.width(), theirs.height());
    let expected = match theirs {
        DynamicImage::ImageRgb32F(light) => Image::from_light(width, height, light.as_chunks().0),
        other => Image::from_rgba(width, height, other.into_rgba8().into_raw()),
    };
    let (ours, expected) = (Project::new([("a.tga", bytes)]).load::<Image>("a.tga"), expected.unwrap());
    let parts = |image: &Image| (image.width(), image.rgba().to_vec(), image.rgb9e5().map(<[_]>::to_vec));
    assert_eq!(parts(&ours), parts(&expected), "{what}");
}

fn noise(count: usize) -> Vec<u8> {
    let mut random = Random::new(count as u64);
    (0..count).map(|_| random.bits() as u8).collect()
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

#[test]
fn what_an_encoder_writes() {
    for format in FORMATS {
        assert_agrees(encode(flag(), format), format, &format!("{format:?}"));
    }
    let grey = DynamicImage::from(flag()).into_luma8();
    assert_agrees(encode(grey, ImageFormat::Jpeg), ImageFormat::Jpeg, "grey");
    let deep = noise(800).as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    let deep = image::ImageBuffer::<image::Rgba<u16>, Vec<_>>::from_raw(10, 10, deep).unwrap();
    assert_agrees(encode(deep, ImageFormat::Png), ImageFormat::Png, "16 bits");
}

#[test]
fn every_orientation_in_either_byte_order() {
    for code in 0..10 {
        let big = [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[code], &[0; 6]].concat();
        let little = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[code], &[0; 7]].concat();
        for exif in [big, little] {
            let mut bytes = Vec::new();
            let mut encoder = PngEncoder::new(&mut bytes);
            encoder.set_exif_metadata(exif.clone()).unwrap();
            flag().write_with_encoder(encoder).unwrap();
            assert_agrees(bytes, ImageFormat::Png, &format!("PNG {code}"));
            let mut bytes = Vec::new();
            let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut bytes);
            encoder.set_exif_metadata(exif).unwrap();
            flag().write_with_encoder(encoder).unwrap();
            assert_agrees(bytes, ImageFormat::WebP, &format!("WebP {code}"));
        }
    }
}

#[test]
fn a_gif_frame_anywhere_on_its_canvas() {
    for (left, top) in [(0, 0), (2, 1), (4, 3), (9, 9)] {
        let mut bytes = Vec::new();
        let frame =
            gif::Frame { left, top, ..gif::Frame::from_indexed_pixels(3, 2, [0, 1, 2, 3, 1, 0], Some(2)) };
        gif::Encoder::new(&mut bytes, 5, 4, &noise(12)).unwrap().write_frame(&frame).unwrap();
        assert_agrees(bytes, ImageFormat::Gif, &format!("{left}, {top}"));
    }
}

/// Five pixels wide, so that rows need padding. `extra` follows the first 40 bytes of the header.
fn bmp(
    length: u32,
    height: i32,
    bits: u32,
    storage: u32,
    colours: u32,
    extra: &[u8],
    pixels: &[u8],
) -> Vec<u8> {
    let header = match length {
        12 => words(&[12, 5 | (height as u32) << 16, 1 | bits << 16]),
        _ => words(&[length, 5, height as u32, 1 | bits << 16, storage, 0, 0, 0, colours, 0]),
    };
    let mut header = [&header, extra].concat();
    header.resize(header.len().max(length as usize), 0);
    if bits <= 8 {
        header.extend(noise(
            if colours == 0 { 1 << bits } else { colours as usize } * if length == 12 { 3 } else { 4 },
        ));
    }
    [b"BM", &words(&[0, 0, 14 + header.len() as u32])[..], &header, pixels].concat()
}

#[test]
fn bmp_of_every_header_depth_and_compression() {
    let pixels = noise(60);
    let agrees = |bytes, what: String| assert_agrees(bytes, ImageFormat::Bmp, &what);
    for bits in [1, 4, 8, 24] {
        agrees(bmp(12, 3, bits, 0, 0, &[], &pixels), format!("OS/2, {bits} bits"));
    }
    for (length, height) in [(40, 3), (40, -3), (52, 3), (56, 3), (108, -3), (124, 3)] {
        for (bits, colours) in [(1, 0), (2, 0), (4, 0), (4, 9), (8, 0), (8, 100), (16, 0), (24, 0), (32, 0)] {
            agrees(bmp(length, height, bits, 0, colours, &[], &pixels), format!("{length}: {bits} bits"));
        }
        for (bits, masks) in [
            (16, [0xF800, 0x7E0, 0x1F, 0]),
            (16, [0xF00, 0xF0, 0xF, 0xF000]),
            (16, [0x7, 0x18, 0xFE0, 0x8000]),
            (32, [0xFF0000, 0xFF00, 0xFF, 0]),
            (32, [0xFF00_0000, 0xFF0000, 0xFF00, 0xFF]),
            (32, [0x3FF0_0000, 0xFFC00, 0x3FF, 0xC000_0000]),
        ] {
            let given = words(&masks[..if length < 56 { 3 } else { 4 }]);
            agrees(bmp(length, height, bits, 3, 0, &given, &pixels), format!("{length}: {masks:x?}"));
        }
    }
    // A run and a literal; a short row; a step; the end.
    let runs = [2, 0x12, 0, 3, 0x34, 0x56, 0x78, 0, 0, 0, 3, 0x9A, 0, 0, 0, 2, 2, 1, 2, 0xBC, 0, 1];
    agrees(bmp(40, 5, 8, 1, 0, &[], &runs), "runs of 8".into());
    agrees(bmp(40, 5, 4, 2, 0, &[], &[&runs[..6], &runs[8..]].concat()), "runs of 4".into());
}

#[test]
fn tga_of_every_type_depth_and_direction() {
    // The type, the bits of a pixel, of a palette's entry, and of alpha.
    let paletted = [(1, 8, 15, 0), (1, 8, 24, 0), (1, 8, 32, 8), (1, 16, 24, 0)];
    let direct = [
        (2, 15, 0, 0),
        (2, 16, 0, 1),
        (2, 24, 0, 0),
        (2, 32, 0, 0),
        (2, 32, 0, 8),
        (3, 8, 0, 0),
        (3, 16, 0, 8),
    ];
    for (kind, bits, entry, alpha) in paletted.into_iter().chain(direct) {
        let size = usize::from(u8::div_ceil(bits, 8));
        let pixels = match kind {
            1 => (0..6).flat_map(|at| [2 + at % 4, 0][..size].to_vec()).collect(),
            _ => noise(6 * size),
        };
        let runs = [&[0x83], &pixels[..size], &[1], &pixels[size..3 * size]].concat();
        for (kind, data) in [(kind, &pixels), (kind + 8, &runs)] {
            for direction in [0, 0x10, 0x20, 0x30] {
                let has_palette = u8::from(entry > 0);
                let header = [
                    2,
                    has_palette,
                    kind,
                    2,
                    0,
                    4,
                    0,
                    entry,
                    0,
                    0,
                    0,
                    0,
                    3,
                    0,
                    2,
                    0,
                    bits,
                    alpha | direction,
                ];
                let bytes =
                    [&header[..], b"id", &noise(4 * usize::from(u8::div_ceil(entry, 8))), data].concat();
                assert_agrees(bytes, ImageFormat::Tga, &format!("{header:?}"));
            }
        }
    }
}

#[test]
fn hdr_plain_and_in_runs_of_either_kind() {
    let header = b"#?RADIANCE\n# a comment\n \nEXPOSURE=2\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n";
    let plain: Vec<_> = noise(8).into_iter().flat_map(|byte| [byte, 9, !byte, 120 + byte % 16]).collect();
    let old = [200, 100, 0, 129, 1, 1, 1, 5, 7, 8, 9, 0, 1, 1, 1, 1];
    let new = [2, 2, 0, 8, 136, 200, 3, 1, 2, 3, 133, 77, 8, 1, 2, 3, 4, 5, 6, 7, 8, 132, 128, 132, 131];
    for (pixels, what) in [(&plain[..], "plain"), (&old, "old runs"), (&new, "new runs")] {
        assert_agrees([header, pixels].concat(), ImageFormat::Hdr, what);
    }
}

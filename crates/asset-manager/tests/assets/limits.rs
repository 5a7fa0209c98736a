//! What is too large is refused by name, before the memory is taken.

use std::fs::File;

use caique_asset_manager::AssetStore;
use caique_core::limits::{FILE_BYTES, JSON_BYTES};
use caique_core::{Asset, Image, Material, Mesh, WindowSettings};
use image::{ImageFormat, RgbImage};

use crate::allocations::bytes_asked;
use crate::pictures::{FORMATS, encode, flag};
use crate::project::Project;

#[track_caller]
fn refuses_cheaply<T: Asset>(project: &Project, json: &str, limit: &str) {
    let asked = bytes_asked(|| project.refuses::<T>(&project.named(json), &[limit, "limit", "here.json:1:"]));
    assert!((1..1 << 20).contains(&asked), "{asked} bytes for {json}");
}

#[test]
fn a_file_past_its_limit_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    for (name, limit) in [("a.obj", FILE_BYTES), ("a.png", FILE_BYTES), ("a.mat.json", JSON_BYTES)] {
        File::create(folder.path().join(name)).unwrap().set_len(limit + 1).unwrap();
    }
    let project = Project::open(&AssetStore::new(), folder.path());
    refuses_cheaply::<Mesh>(&project, r#""a.obj""#, "1024 MiB");
    refuses_cheaply::<Image>(&project, r#""a.png""#, "1024 MiB");
    refuses_cheaply::<Material>(&project, r#""a.mat.json""#, "256 MiB");
}

/// A small file whose header claims to be `side` pixels each way.
fn claiming(format: ImageFormat, side: u32) -> Vec<u8> {
    let mut bytes = encode(flag(), format);
    let mut claim =
        |at: usize, number: &[u8]| bytes[at..][..2 * number.len()].copy_from_slice(&number.repeat(2));
    let short = u16::try_from(side).unwrap_or(u16::MAX);
    match format {
        ImageFormat::Bmp => claim(18, &side.to_le_bytes()),
        ImageFormat::Tga => claim(12, &short.to_le_bytes()),
        ImageFormat::Gif => claim(6, &short.to_le_bytes()),
        ImageFormat::Jpeg => {
            let frame = encode(flag(), format).windows(2).position(|pair| pair == [0xFF, 0xC0]).unwrap();
            claim(frame + 5, &short.to_be_bytes());
        }
        ImageFormat::WebP => {
            // Only the extended header has room for such a size.
            let less_one = (u32::from(short) - 1).to_le_bytes();
            bytes.splice(12..12, [b"VP8X\x0a\0\0\0\0\0\0\0", &less_one[..3], &less_one[..3]].concat());
            let length = bytes.len() as u32 - 8;
            bytes[4..8].copy_from_slice(&length.to_le_bytes());
        }
        ImageFormat::Hdr => {
            return format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {side} +X {side}\n").into();
        }
        _ => {
            bytes.clear();
            let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
            writer.write_chunk(png::chunk::IDAT, &[0x78, 0x01]).unwrap();
        }
    }
    bytes
}

#[test]
fn an_image_past_the_limit_is_refused_by_its_header() {
    for format in FORMATS {
        for side in [16_385, 60_000, 2_000_000_000] {
            refuses_cheaply::<Image>(
                &Project::new([("a.tga", claiming(format, side))]),
                r#""a.tga""#,
                "16384",
            );
        }
    }
}

#[test]
fn an_image_at_the_limit_loads() {
    for format in FORMATS {
        let project = Project::new([("a", encode(RgbImage::new(16_384, 1), format))]);
        assert_eq!(project.load::<Image>("a").width(), 16_384);
    }
}

#[test]
fn a_face_may_have_only_so_many_corners() {
    let project = |corners| Project::new([("a.obj", format!("v 0 0 0\nf{}", " 1".repeat(corners)))]);
    assert_eq!(project(32_768).load::<Mesh>("a.obj").indices().len(), 3 * 32_766);
    let over = project(32_769);
    over.refuses::<Mesh>(&over.assets.handle("a.obj"), &["limit of 32768", "a.obj:2:1"]);
}

#[test]
fn a_window_side_has_the_same_limit() {
    for size in ["[16385, 1]", "[1, 16385]", "[0, 1]"] {
        refuses_cheaply::<WindowSettings>(&Project::empty(), &format!(r#"{{ "size": {size} }}"#), "16384");
    }
}

#[test]
fn a_file_nested_to_the_limit_loads_and_a_deeper_one_is_refused() {
    let nested = |depth: usize| {
        format!(r#"{{ "uniforms": {{ "x": {}1{} }} }}"#, "[".repeat(depth - 2), "]".repeat(depth - 2))
    };
    let deepest = format!(r#"{{ "uniforms": {}1{} }}"#, r#"{ "x": "#.repeat(511), "}".repeat(511));
    let project = Project::new([("deep.mat.json", nested(513))]);
    assert_eq!(project.data::<Material>(&project.named(&deepest)).uniforms.iter().count(), 1);
    project
        .refuses::<Material>(&project.assets.handle("deep.mat.json"), &["limit of 512", "deep.mat.json:1:"]);
}

//! Tiled's maps. What they draw and what collides is read back in pixels, as Tiled would show it.

mod damage;
mod drawing;
mod reading;

use std::io::Write;
use std::sync::Arc;

use base64::Engine;
use caique_core::glam::{Affine3A, IVec2, UVec2, Vec2};
use caique_core::{Anchor, CanvasContent, Frame, Map, Rect, Tile, TileChanges, Tilemap};

use crate::pictures::flag_png;
use crate::project::Project;

/// Four tiles of 8 by 8, with ids 1 to 4.
const SHEET: &str = r#"<tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="4" columns="2">
<image source="a.png" width="17" height="16"/></tileset>"#;

/// A map of 3 by 2 cells of 8 by 8. The body begins on line 3.
fn map_of(attributes: &str, body: &str) -> String {
    let usual = [
        ("orientation", "orthogonal"),
        ("width", "3"),
        ("height", "2"),
        ("tilewidth", "8"),
        ("tileheight", "8"),
    ];
    let usual = usual.iter().filter(|(key, _)| !format!(" {attributes}").contains(&format!(" {key}=")));
    let usual: String = usual.map(|(key, value)| format!(" {key}=\"{value}\"")).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\"{usual} {attributes}>\n{body}\n</map>\n"
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer width="3" height="2" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

fn packed(compression: &str, tiles: &[u32]) -> String {
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let (mut out, level) = (Vec::new(), flate2::Compression::fast());
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "zstd" => {
            out = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => out = bytes,
    }
    let text = base64::engine::general_purpose::STANDARD.encode(out);
    let attribute =
        if compression.is_empty() { String::new() } else { format!(" compression=\"{compression}\"") };
    format!("<data encoding=\"base64\"{attribute}>\n   {text}\n  </data>")
}

fn project(map: impl Into<Vec<u8>>, others: &[(&'static str, &str)]) -> Project {
    let others = others.iter().map(|&(path, text)| (path, text.into()));
    Project::new([("a.tmx", map.into()), ("a.png", flag_png())].into_iter().chain(others))
}

#[track_caller]
fn load(attributes: &str, body: &str) -> Arc<Map> {
    project(map_of(attributes, body), &[]).load("a.tmx")
}

fn cells(map: &Map, layer: usize) -> Vec<([i32; 2], u32)> {
    map.layers()[layer].tiles.iter().map(|(cell, tile)| (cell.into(), tile.0)).collect()
}

/// Left, top, width and height, with Y down.
fn as_in_tiled(rect: Rect) -> [f32; 4] {
    [rect.min.x, -rect.max.y, rect.size().x, rect.size().y].map(|number| (number * 64.0).round() / 64.0)
}

fn solids(map: &Map) -> Vec<[f32; 4]> {
    let mut found = Vec::new();
    let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
    map.solids_in(&TileChanges::default(), everywhere, |solid| found.push(as_in_tiled(solid)));
    found
}

#[derive(Debug)]
struct Drawn {
    place: [f32; 4],
    /// Where in the image its top left is.
    from: [u32; 2],
    /// The ways in which the image's right and up point.
    axes: [[i32; 2]; 2],
    color: [u8; 4],
    layer: i32,
    y_sort: bool,
}

/// What a window of 200 by 200 shows, with its middle at `middle`, where Y is down.
fn drawn(map: &Map, middle: [f32; 2], time: f64) -> Vec<Drawn> {
    let (mut frame, shift) = (Frame::default(), Vec2::new(-middle[0], middle[1]));
    frame.set_window(UVec2::splat(200), 1.0);
    let tilemap = Tilemap::new(caique_core::Assets::default().add(map.clone()));
    frame
        .screen(Anchor::Center)
        .with_placement(Affine3A::from_translation(shift.extend(0.0)))
        .tilemap(&tilemap, map, time);
    let list = frame.screen_list();
    let read = |item: &caique_core::CanvasItem| {
        let CanvasContent::Image(image) = item.content() else { panic!("a map draws only images") };
        let [x, y] = item.axes().map(|axis| axis.truncate());
        let (pivot, origin) = (0.5 - image.pivot(), item.origin().truncate() - shift);
        Drawn {
            place: as_in_tiled(Rect::centered(origin + x * pivot.x + y * pivot.y, x.abs() + y.abs())),
            from: image.region(UVec2::new(17, 16)).min().into(),
            axes: [x, y].map(|axis| axis.normalize_or_zero().round().as_ivec2().into()),
            color: image.color(),
            layer: item.layer(),
            y_sort: item.y_sort(),
        }
    };
    list.items().map(|item| read(&item)).collect()
}

fn places(map: &Map) -> Vec<[f32; 4]> {
    drawn(map, [0.0; 2], 0.0).iter().map(|drawn| drawn.place).collect()
}

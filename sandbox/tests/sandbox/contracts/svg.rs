//! Reads back what the SVG renderer writes.

use std::path::Path;

use caique::core::Image;
use caique::prelude::*;

fn attribute<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split_once(&format!(" {name}='"))?.1.split('\'').next()
}

fn holds(corners: &[Vec2], point: Vec2) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(crosses).count() % 2 == 1
}

/// Paints the file's opaque polygons, without their outlines.
pub(super) fn picture(file: &Path) -> Image {
    let text = std::fs::read_to_string(file).unwrap();
    let pair = |line: &str, names: [&str; 2]| {
        Vec2::from(names.map(|name| attribute(line, name).unwrap().parse().unwrap()))
    };
    let size = pair(&text, ["width", "height"]).as_uvec2();
    let mut image = Image::filled(size.x, size.y, [0, 0, 0, 255]).unwrap();
    let (mut offset, mut area) = (Vec2::ZERO, Vec2::ZERO);
    for line in text.lines() {
        if line.starts_with("<svg x=") {
            (offset, area) = (pair(line, ["x", "y"]), pair(line, ["width", "height"]));
        }
        let fill =
            attribute(line, "fill").filter(|fill| line.starts_with("<polygon") && fill.ends_with("ff"));
        let Some(fill) = fill.map(|fill| u32::from_str_radix(&fill[1..], 16).unwrap().to_be_bytes()) else {
            continue;
        };
        let numbers: Vec<f32> =
            attribute(line, "points").unwrap().split([' ', ',']).map(|it| it.parse().unwrap()).collect();
        let corners: Vec<_> = numbers.chunks(2).map(Vec2::from_slice).collect();
        let min = corners.iter().copied().fold(area, Vec2::min).as_uvec2();
        let max = corners.iter().copied().fold(Vec2::ZERO, Vec2::max).min(area).ceil().as_uvec2();
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            if holds(&corners, Vec2::new(x as f32, y as f32) + 0.5) {
                image.set_pixel(x + offset.x as u32, y + offset.y as u32, fill);
            }
        }
    }
    image
}

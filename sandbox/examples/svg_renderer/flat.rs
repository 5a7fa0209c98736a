//! The shapes, sprites and text of a frame.

use std::f32::consts::TAU;

use caique::core::{Assets, CanvasContent, CanvasImage, CanvasList, CanvasView, Figure};
use caique::glam::{UVec2, Vec4};
use caique::prelude::*;

use super::{Page, hex};

pub(super) fn paint(frame: &Frame, assets: &Assets, page: &mut Page) {
    if let Some(view) = CanvasView::world(frame, &page.area) {
        paint_list(frame.world_list(), &view, assets, page);
    }
    paint_list(frame.screen_list(), &CanvasView::screen(&page.area), assets, page);
}

fn paint_list(list: &CanvasList, view: &CanvasView, assets: &Assets, page: &mut Page) {
    let mut items: Vec<_> = list.items().collect();
    items.sort_by_key(|item| view.sort_key(item));
    for item in items {
        let clip = view.clip_from_item(&item);
        let place = |point: Vec2| clip * point.extend(0.0).extend(1.0);
        let [origin, x, y] = [Vec2::ZERO, Vec2::X, Vec2::NEG_Y].map(|point| page.pixel(place(point)));
        match item.content() {
            CanvasContent::Shape { figure, paint: Paint { fill, outline, width, .. }, .. } => {
                let (element, points) = match figure {
                    Figure::Rect { rect, radius, .. } => ("polygon", rounded(rect, radius)),
                    Figure::Circle { center, radius, .. } => {
                        ("polygon", rounded(Rect::centered(center, Vec2::splat(2.0 * radius)), radius))
                    }
                    Figure::Polygon { points, .. } => ("polygon", points.to_vec()),
                    Figure::Line { points, .. } => ("polyline", points.to_vec()),
                    _ => continue,
                };
                let (fill, width) = (
                    if element == "polygon" { hex(fill) } else { "none".into() },
                    width * x.distance(origin),
                );
                let style = format!("fill='{fill}' stroke='{}' stroke-width='{width}'", hex(outline));
                page.figure(element, &points.into_iter().map(place).collect::<Vec<_>>(), &style);
            }
            CanvasContent::Text { text, style, .. } => {
                let Some(font) = style.font.poll(assets) else { continue };
                let matrix =
                    [x - origin, y - origin, origin].map(|Vec2 { x, y }| format!("{x} {y}")).join(" ");
                let look = format!(
                    "font-family='Noto Sans, sans-serif' font-size='{}' fill='{}'",
                    style.size,
                    hex(style.color)
                );
                for line in font.lines(text, style) {
                    let (x, y, words) =
                        (line.origin.x, -line.origin.y, line.text.replace('&', "&amp;").replace('<', "&lt;"));
                    *page.svg += &format!(
                        "<text transform='matrix({matrix})' x='{x}' y='{y}' textLength='{}' {look}>{words}</text>\n",
                        line.width
                    );
                }
            }
            CanvasContent::Image(sprite) => _ = mosaic(&sprite, place, assets, page),
            _ => {}
        }
    }
}

fn rounded(rect: Rect, radius: f32) -> Vec<Vec2> {
    let radius = radius.min(rect.size().min_element() / 2.0);
    let ways = (0..32).map(|step| Vec2::from_angle((step as f32 + 0.5) * TAU / 32.0));
    ways.map(|way| rect.center() + way.signum() * (rect.size() / 2.0 - radius) + way * radius).collect()
}

/// Paints a sprite as squares, at most 48 a side. `None` if it is loading or gone.
fn mosaic(
    sprite: &CanvasImage,
    place: impl Fn(Vec2) -> Vec4,
    assets: &Assets,
    page: &mut Page,
) -> Option<()> {
    let image = assets.poll(&assets.poll(sprite.texture()).ready()?.image).ready()?;
    let (region, size) = (sprite.region(image.size()), sprite.size(image.size()));
    let cells = region.size().min(UVec2::splat(48));
    for cell in (0..cells.y).flat_map(|row| (0..cells.x).map(move |column| UVec2::new(column, row))) {
        let at = region.min() + cell * region.size() / cells;
        let Some(pixel) = image.pixel(at.x, at.y).filter(|pixel| pixel[3] > 0) else { continue };
        let [r, g, b, a] =
            [0, 1, 2, 3].map(|part| f32::from(pixel[part]) * f32::from(sprite.color()[part]) / 65_025.0);
        let corners = [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].map(|corner| {
            let Vec2 { x, y } = (cell + corner).as_vec2() / cells.as_vec2();
            place((Vec2::new(x, 1.0 - y) - sprite.pivot()) * size)
        });
        page.polygon(&corners, Color::rgba(r, g, b, a));
    }
    Some(())
}

//! A renderer with no OpenGL: `cargo run --example svg_renderer [SCENE]` writes a scene of the sandbox to `SCENE.svg`.
//!
//! It paints flat triangles from far to near, and then all that is 2D. It has no depth buffer, shadows or fog,
//! and paints what has a custom shader in its vertices' colours.

mod flat;
mod solid;

use std::path::PathBuf;

use caique::core::{Letterbox, RenderContext, RenderStats, Renderer, RendererFactory, RunOptions};
use caique::glam::{Vec4, Vec4Swizzles};
use caique::prelude::*;

/// Writes each picture to this file.
#[derive(Clone)]
pub(crate) struct Svg(pub PathBuf);

impl RendererFactory for Svg {
    fn create(&mut self, _: &RenderContext) -> Result<Box<dyn Renderer>> {
        Ok(Box::new(self.clone()))
    }
}

impl Renderer for Svg {
    fn render(&mut self, frames: &[&Frame], cx: &RenderContext) -> Result<RenderStats> {
        let [width, height] = cx.surface.size.to_array();
        let mut svg = format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>\n");
        svg += "<rect width='100%' height='100%'/>\n";
        for (number, frame) in frames.iter().enumerate() {
            let area =
                Letterbox::new(cx.surface.size, cx.surface.scale, frame.camera().map(|(camera, _)| camera));
            let ([x, y], [width, height]) = (area.offset().to_array(), area.pixels().to_array());
            svg += &format!("<svg x='{x}' y='{y}' width='{width}' height='{height}'>\n");
            let mut page = Page { svg: &mut svg, area };
            if number == 0 {
                let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                    .map(|[x, y]| Vec4::new(x, y, 0.0, 1.0));
                page.polygon(
                    &corners,
                    frame.sky().map_or(frame.background(), |sky| sky.zenith.mix(sky.horizon, 0.5)),
                );
            }
            solid::paint(frame, cx.assets, &mut page);
            flat::paint(frame, cx.assets, &mut page);
            svg += "</svg>\n";
        }
        std::fs::write(&self.0, svg + "</svg>\n")
            .map_err(|cause| Error::new(format!("cannot write {}: {cause}", self.0.display())))?;
        Ok(RenderStats::default())
    }
}

/// Where one frame is painted. It takes points in clip space.
struct Page<'a> {
    svg: &'a mut String,
    area: Letterbox,
}

impl Page<'_> {
    fn pixel(&self, point: Vec4) -> Vec2 {
        (Vec2::new(1.0, -1.0) * point.xy() / point.w + 1.0) / 2.0 * self.area.pixels().as_vec2()
    }

    fn polygon(&mut self, corners: &[Vec4], color: Color) {
        // A hairline of its own colour covers the cracks between neighbours.
        let (fill, rim) = (hex(color), if color.a < 1.0 { 0.0 } else { 0.5 });
        self.figure("polygon", corners, &format!("fill='{fill}' stroke='{fill}' stroke-width='{rim}'"));
    }

    /// Writes the part of a polygon or polyline that is beyond the near plane, if it may be in view.
    fn figure(&mut self, element: &str, corners: &[Vec4], style: &str) {
        let mut points = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [here, there] = [from, to].map(|corner| corner.z + corner.w);
            points.extend((here >= 0.0).then(|| self.pixel(from)));
            points.extend((here * there < 0.0).then(|| self.pixel(from.lerp(to, here / (here - there)))));
        }
        let (min, max) =
            points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        let is_in_view = max.min_element() > 0.0 && min.cmplt(self.area.pixels().as_vec2()).all();
        if is_in_view && points.iter().all(|point| point.is_finite()) {
            let points: Vec<_> = points.iter().map(|Vec2 { x, y }| format!("{x:.1},{y:.1}")).collect();
            *self.svg +=
                &format!("<{element} points='{}' {style} stroke-linejoin='round'/>\n", points.join(" "));
        }
    }
}

fn hex(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.to_array().map(|part| (part * 255.0).round() as u8)))
}

pub(crate) fn write(scene: &str, file: PathBuf) -> Result {
    let engine = sandbox::with_scripts(caique::engine()).renderer("svg", Svg(file));
    let options = RunOptions::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sandbox.app.json"));
    engine.start(&options.with_scene(scene).with_headless(true).with_fixed_step(0.0))?.step();
    Ok(())
}

fn main() -> Result {
    let scene = std::env::args().nth(1).unwrap_or("showcase".into());
    write(&scene, format!("{scene}.svg").into())
}

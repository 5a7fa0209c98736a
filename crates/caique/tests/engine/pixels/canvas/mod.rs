//! Sprites, shapes, the screen and the letterbox.

mod batches;
mod letterboxes;
mod order;
mod runs;
mod shapes;
mod sprites;
mod textures;

use caique::core::{Filter, Flip, ImageStyle, Projection, Random};
use caique::prelude::{Anchor, Canvas, Paint, Rect, Region, Sprite};

use super::studio::*;
use super::*;

fn pixel_camera() -> Camera {
    Camera::default().with_projection(Projection::Orthographic)
}

fn v(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(v(x, y), v(width, height))
}

fn color([r, g, b]: Rgb) -> Color {
    Color::hex(u32::from_be_bytes([0, r, g, b]))
}

fn flat_entity(components: Value) -> Value {
    json!({ "components": components })
}

/// Opaque pixels of all sorts, none of them black.
fn noise(count: u32) -> Vec<[u8; 4]> {
    let mut random = Random::new(count.into());
    (0..count).map(|_| (random.bits() as u32 | 0xFF00_0001).to_le_bytes()).collect()
}

impl Studio {
    /// Draws in the world, in pixels from the bottom left of the picture.
    #[track_caller]
    fn paint(&mut self, draw: impl FnOnce(&mut Canvas<'_>)) -> Picture {
        self.shoot(|frame| {
            frame.push_camera(&pixel_camera(), moved(32.0, 32.0, 0.0));
            draw(&mut frame.world());
        })
    }

    /// A sprite whose texture has every default.
    fn sprite(&self, width: u32, pixels: &[[u8; 4]]) -> Sprite {
        Sprite::new(self.assets.add(Texture::new(self.texture(width, pixels).image)))
    }
}

impl Picture {
    /// Asserts that all that is not black is `pixels`, each as a square of `scale`, and returns its top left.
    #[track_caller]
    fn expect_image(&self, width: u32, pixels: &[[u8; 4]], scale: u32) -> [u32; 2] {
        let [left, top, wide, tall] = self.extent().expect("nothing was drawn");
        assert_eq!([wide, tall], [width * scale, pixels.len() as u32 / width * scale]);
        for (x, y) in (0..tall).flat_map(|y| (0..wide).map(move |x| (x, y))) {
            let wanted = pixels[(y / scale * width + x / scale) as usize];
            assert_eq!(self.at(left + x, top + y), wanted[..3], "at {x}, {y} of {wide}x{tall}");
        }
        [left, top]
    }

    /// The area that white on black covers, in pixels.
    fn area(&self) -> f32 {
        self.places().map(|at| f32::from(self.at(at.x, at.y)[0]) / 255.0).sum()
    }
}

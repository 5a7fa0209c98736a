//! What reaches the screen. Every expected value is worked out from the documented rules, not recorded.

mod atlas;
mod cameras;
mod canvas;
mod changing;
mod contexts;
mod costs;
mod edits;
mod film;
mod formulas;
mod lamps;
mod lights;
mod lines;
mod maps;
mod materials;
mod mtl;
mod picking;
mod placeholders;
mod runs;
mod scales;
mod shaders;
mod shadows;
mod skies;
mod skins;
mod studio;
mod surroundings;
mod text;
mod textures;
mod tilemaps;
mod tones;

use caique::core::Image;
use caique::glam::UVec2;
use image::ImageEncoder;
use serde_json::{Value, json};

use crate::game::{Game, SIDE, Setup};

type Rgb = [u8; 3];

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];
const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];
const MAGENTA: Rgb = [255, 0, 255];

/// These entities on black, with no camera.
fn bare_scene(entities: Vec<Value>) -> Setup {
    Setup::new(json!({ "background": "#000000", "root": { "children": entities } })).drawn()
}

/// These entities on black, seen down -Z by an orthographic camera that shows X and Y from -1 to 1.
/// It has no tone curve, so that a byte says how much light there is.
fn scene(entities: impl IntoIterator<Item = Value>) -> Setup {
    let camera =
        json!({ "components": { "camera": { "type": "orthographic", "scale": 1, "tone-mapping": "clip" } } });
    bare_scene(entities.into_iter().chain([camera]).collect())
}

fn object(mesh: &str, material: Value, transform: Value) -> Value {
    json!({ "transform": transform, "components": { "render-object": { "mesh": mesh, "material": material } } })
}

/// A square that faces the camera. Untransformed, it covers pixels 16 to 47 on each axis.
fn quad(material: Value, transform: Value) -> Value {
    object("builtin:quad", material, transform)
}

fn unlit(color: &str) -> Value {
    json!({ "color": color, "unlit": true })
}

fn at(x: f32, y: f32, z: f32) -> Value {
    json!({ "position": [x, y, z] })
}

fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let (mut bytes, height) = (Vec::new(), pixels.len() as u32 / width);
    let encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder.write_image(pixels.as_flattened(), width, height, image::ExtendedColorType::Rgba8).unwrap();
    bytes
}

/// The first frame of a game that reports no problem.
#[track_caller]
fn picture(setup: Setup) -> Picture {
    Picture::of(setup.start().steps(1))
}

struct Picture(Image);

impl Picture {
    fn of(game: &mut Game) -> Self {
        Self(game.screenshot().unwrap())
    }

    /// From the top left.
    fn at(&self, x: u32, y: u32) -> Rgb {
        let [r, g, b, _] = self.0.pixel(x, y).unwrap();
        [r, g, b]
    }

    fn middle(&self) -> Rgb {
        self.at(SIDE / 2, SIDE / 2)
    }

    fn places(&self) -> impl Iterator<Item = UVec2> {
        (0..self.0.height()).flat_map(|y| (0..self.0.width()).map(move |x| UVec2::new(x, y)))
    }

    fn count(&self, color: Rgb) -> usize {
        self.places().filter(|at| self.at(at.x, at.y) == color).count()
    }

    /// The left, top, width and height of the box around all that is not black.
    fn extent(&self) -> Option<[u32; 4]> {
        let lit = || self.places().filter(|at| self.at(at.x, at.y) != BLACK);
        let (min, max) = (lit().reduce(UVec2::min)?, lit().reduce(UVec2::max)?);
        Some([min.x, min.y, max.x - min.x + 1, max.y - min.y + 1])
    }
}

/// Allows for the one step that drivers may round differently.
#[track_caller]
fn assert_near(found: Rgb, wanted: Rgb) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?} is not {wanted:?}");
}

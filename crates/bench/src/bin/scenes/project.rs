//! A game in a temporary folder.

use std::fmt::Write;
use std::path::PathBuf;

use caique::core::{App, Reporter, RunOptions};
use caique::prelude::*;
use caique_bench::random::Random;
use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use tempfile::TempDir;

#[derive(Default, Serialize, Deserialize)]
struct Spin {
    speed: f32,
}

impl Script for Spin {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        cx.transform_mut()?.rotate_y(self.speed * dt);
        Ok(())
    }
}

pub const CAMERA: &str = r#"{ "components": { "camera": {} } }"#;

/// It starts in `lobby.scn.json`, which has only a camera.
pub struct Project {
    folder: TempDir,
    reporter: Reporter,
}

impl Project {
    pub fn new() -> Self {
        let project = Self { folder: TempDir::new().unwrap(), reporter: Reporter::default() };
        let app = r#"{ "main": [{ "size": [1280, 720] }, "lobby.scn.json"], "loading-policy": "scene", "unloading-policy": "scene" }"#;
        project.write("game.app.json", app);
        project.write("lobby.scn.json", scene([CAMERA.into()]));
        project
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(file), contents).unwrap();
    }

    /// Writes the materials that [`props`] name, each with a texture of its own if `side` is given.
    pub fn write_materials(&self, count: usize, side: Option<u32>) {
        for number in 0..count {
            let texture = side.map(|side| {
                let pattern = |x: u32, y: u32| [(x ^ y) as u8, ((x * y) >> 6) as u8, number as u8, 255];
                self.write(&format!("{number}.png"), png(side, pattern));
                format!(r#", "texture": "{number}.png""#)
            });
            self.write(
                &format!("{number}.mat.json"),
                format!(r#"{{ "roughness": 0.8{} }}"#, texture.unwrap_or_default()),
            );
        }
    }

    /// Drawn off screen and paced at 60 Hz, with hot reload on.
    pub fn as_played(&self) -> RunOptions {
        RunOptions::new(self.folder.path()).with_headless(true)
    }

    pub fn start(&self, options: &RunOptions) -> App {
        caique::engine().report_to(self.reporter.clone()).script::<Spin>("Spin").start(options).unwrap()
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        assert!(self.reporter.error_count() == 0 || std::thread::panicking(), "the game reported errors");
    }
}

pub fn png(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let (rgba, mut file): (Vec<_>, _) =
        ((0..side * side).flat_map(|at| pixel(at % side, at / side)).collect(), Vec::new());
    PngEncoder::new(&mut file).write_image(&rgba, side, side, image::ExtendedColorType::Rgba8).unwrap();
    file
}

pub fn scene(entities: impl IntoIterator<Item = String>) -> String {
    let mut text = String::from("{ \"root\": { \"children\": [\n");
    entities.into_iter().for_each(|entity| writeln!(text, "  {entity},").unwrap());
    format!("{}\n] }} }}\n", text.trim_end_matches([',', '\n']))
}

/// Entities that each have a tag, a transform, a mesh, a material and a script with a parameter. They lie behind
/// the camera, where a software driver spends nothing on them.
pub fn props(count: usize, materials: usize) -> impl Iterator<Item = String> {
    let mut random = Random::new(4);
    (0..count).map(move |number| {
        let [x, y, z, turn, speed] = [400.0, 20.0, 400.0, 6.0, 2.0].map(|most| random.unit() * most);
        format!(
            r#"{{ "tag": "Prop", "transform": {{ "position": [{x:.2}, {y:.2}, {:.2}], "rotation": [0, {turn:.3}, 0] }}, "components": {{ "render-object": {{ "mesh": "builtin:cube", "material": "{}.mat.json" }} }}, "scripts": [{{ "Spin": {{ "speed": {speed:.2} }} }}] }}"#,
            z + 10.0,
            number % materials
        )
    })
}

pub fn enter(app: &mut App, scene: &str) {
    app.context(UnitId::MAIN).unwrap().enter_scene(scene);
}

pub fn count_props(app: &mut App) -> usize {
    app.entities().unwrap().find_all("Prop").len()
}

pub fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

//! The game's Rust. Its scenes, prefabs and Luau scripts are in `assets`.

use std::path::{Path, PathBuf};

use caique::core::Engine;
use caique::prelude::*;

/// Turns about Y. `gem.entt.json` attaches it by name, and gives its fields.
#[derive(Default, Serialize, Deserialize)]
struct Spin {
    /// Radians a second.
    speed: f32,
}

impl Script for Spin {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        cx.transform_mut()?.rotate_y(self.speed * dt);
        Ok(())
    }
}

fn engine() -> Engine {
    caique::engine().script::<Spin>("Spin")
}

/// For `cargo run`, from any folder. Once shipped, the game plays the pack beside it.
fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")
}

fn main() -> ExitCode {
    caique::run(engine(), assets())
}

#[cfg(test)]
mod tests {
    use caique::core::RunOptions;
    use caique::testing::Playtest;

    use super::*;

    /// With no renderer, a test needs no display and no graphics driver.
    fn start() -> Result<Playtest> {
        let options = RunOptions::new(assets()).with_renderer("none");
        Playtest::start_with(engine(), options)
    }

    #[test]
    fn rolling_forward_collects_a_gem() -> Result {
        let mut game = start()?;
        let gems = game.count("Gem");
        game.press(KeyCode::W).steps(70);
        assert_eq!(game.count("Gem"), gems - 1);
        Ok(())
    }

    #[test]
    fn gems_spin() -> Result {
        let mut game = start()?;
        let gem = game.steps(30).entity("Gem")?;
        let transform = game.entities()?.transform(gem).ok_or("a gem has a transform")?;
        let turned = transform.rotation.angle_between(Quat::IDENTITY);
        assert!((turned - 1.0).abs() < 0.05, "it turned by {turned}");
        Ok(())
    }
}

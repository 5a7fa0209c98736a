//! A scene with no ECS and no files: `cargo run --example hand_written_scene`. The arrow keys move the bat.

use caique::asset_manager::AssetStore;
use caique::core::{BuildContext, Engine, SaveRequest, SavedScene, Scene};
use caique::graphics::OpenGl;
use caique::prelude::*;
use caique::window::{Glfw, Headless};

/// Half the width and height of the court, in pixels from its middle.
const COURT: Vec2 = Vec2::new(310.0, 230.0);
const BAT: Vec2 = Vec2::new(100.0, 12.0);
const BAT_Y: f32 = -200.0;

#[derive(Serialize, Deserialize)]
struct Squash {
    ball: Vec2,
    speed: Vec2,
    bat: f32,
    hits: u32,
}

const SERVE: Squash = Squash { ball: Vec2::ZERO, speed: Vec2::new(180.0, -240.0), bat: 0.0, hits: 0 };

impl Scene for Squash {
    fn fixed_update(&mut self, cx: &mut Context, step: f32) -> Result {
        self.bat = (self.bat + 400.0 * step * cx.input().axis(KeyCode::Left, KeyCode::Right))
            .clamp(-COURT.x, COURT.x);
        self.ball += self.speed * step;
        if self.ball.x.abs() > COURT.x {
            self.speed.x = self.speed.x.copysign(-self.ball.x);
        }
        if self.ball.y > COURT.y {
            self.speed.y = -self.speed.y.abs();
        } else if self.ball.y < -COURT.y {
            *self = Self { bat: self.bat, ..SERVE };
        } else if self.speed.y < 0.0
            && Rect::centered(Vec2::new(self.bat, BAT_Y), BAT + 20.0).contains(self.ball)
        {
            (self.speed.y, self.hits) = (-1.05 * self.speed.y, self.hits + 1);
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut Context, frame: &mut Frame) -> Result {
        frame.set_background(Color::hex(0x12352b));
        let mut pen = frame.screen(Anchor::Center);
        pen.text(&format!("Hits: {}", self.hits), Vec2::new(-COURT.x, COURT.y), &TextStyle::new(28.0));
        pen.rect(Rect::centered(Vec2::new(self.bat, BAT_Y), BAT), Color::WHITE);
        pen.circle(self.ball, 10.0, Color::hex(0xffd34d));
        Ok(())
    }

    fn save(&mut self, _: &mut Context, _: &SaveRequest) -> Result<SavedScene> {
        Value::encode(self).map(SavedScene::new)
    }
}

fn build(cx: &BuildContext) -> Result<Squash> {
    cx.saved.as_ref().map_or(Ok(SERVE), Value::decode)
}

pub(crate) fn engine() -> Engine {
    let app = r#"{ "name": "Squash", "main": [{ "title": "Squash", "size": [640, 480] }, "squash"] }"#;
    Engine::new()
        .windows(Glfw::new())
        .headless_windows(Headless::new())
        .renderer("opengl", OpenGl::new())
        .assets(AssetStore::memory([("squash.app.json", app)]))
        .scene("squash", build)
}

fn main() -> ExitCode {
    caique::run(engine(), ".")
}

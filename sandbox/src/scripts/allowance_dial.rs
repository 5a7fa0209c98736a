use std::time::Duration;

use caique::prelude::*;

/// Changes the allowance from the keyboard, and shows what one group gets of it.
///
/// Up doubles it, Down halves it, and 0 leaves it to the engine again.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct AllowanceDial {
    /// The script to report on.
    group: String,
    #[serde(skip)]
    text: String,
    #[serde(skip)]
    until_text: f32,
}

const HELP: &str = "Green agents think often; amber and red ones wait
Up and Down change the allowance; 0 resets it
WASD walks, Space jumps and Escape pauses";

/// Much less would all go to moving the agents, and leave none for their thinking.
const LEAST: Duration = Duration::from_millis(2);
const MOST: Duration = Duration::from_millis(64);

impl Script for AllowanceDial {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let current = cx.allowance().or(cx.last_frame().allowance).unwrap_or(MOST);
        cx.set_allowance(match event {
            Event::KeyPressed(KeyCode::Up) => Some((current * 2).clamp(LEAST, MOST)),
            Event::KeyPressed(KeyCode::Down) => Some((current / 2).clamp(LEAST, MOST)),
            Event::KeyPressed(KeyCode::Digit0) => None,
            _ => return Ok(false),
        });
        Ok(true)
    }

    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        self.until_text -= dt;
        let frame = cx.last_frame();
        let Some(group) = frame.update.group(&self.group).filter(|_| self.until_text <= 0.0) else {
            return Ok(());
        };
        let milliseconds = |time: Duration| time.as_secs_f32() * 1000.0;
        let allowance = match (frame.allowance, cx.allowance()) {
            (None, _) => "no allowance".to_owned(),
            (Some(given), None) => format!("automatic allowance {:.1} ms", milliseconds(given)),
            (Some(given), Some(_)) => format!("allowance {:.1} ms", milliseconds(given)),
        };
        let (ran, all, update) = (group.ran, group.ran + group.deferred, milliseconds(frame.update_time));
        self.text = format!("{allowance}, update {update:.1} ms\n{ran} of {all} think each frame");
        // Numbers that change in every frame cannot be read.
        self.until_text = 0.25;
        Ok(())
    }

    fn on_draw(&mut self, _: &mut Context, frame: &mut Frame) -> Result {
        let mut pen = frame.screen(Anchor::TopLeft).at(Vec2::new(16.0, -16.0));
        let panel = Rect::new(Vec2::NEG_Y * 136.0, Vec2::new(380.0, 136.0));
        pen.rounded_rect(panel, 8.0, Color::rgba(0.03, 0.04, 0.08, 0.9));
        pen.text(&self.text, Vec2::new(16.0, -12.0), &TextStyle::new(16.0));
        pen.text(HELP, Vec2::new(16.0, -66.0), &TextStyle::new(14.0).with_color(Color::hex(0x9aa7c7)));
        Ok(())
    }
}

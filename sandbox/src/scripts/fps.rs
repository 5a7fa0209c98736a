use caique::prelude::*;

/// A window script for first-person games. A click captures the cursor; Escape frees it, and then closes.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Fps;

impl Script for Fps {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        match (event, cx.cursor() == Cursor::Captured) {
            (Event::MousePressed(MouseButton::Left), false) => cx.set_cursor(Cursor::Captured),
            (Event::KeyPressed(KeyCode::Escape), true) => cx.set_cursor(Cursor::Normal),
            (Event::KeyPressed(KeyCode::Escape), false) => cx.close(),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

//! A window with raw input, and no app: it prints every event, and its title shows what is held.
//! A click captures the mouse, and Escape frees it or ends the program.
//!
//! `cargo run -p caique-window --example raw_input`

use std::time::Duration;

use caique_core::glam::UVec2;
use caique_core::{
    Button, Cursor, Event, InputState, KeyCode, MouseButton, Result, WindowRequest, WindowSettings,
    WindowSystem,
};
use caique_window::Glfw;

pub(crate) fn main() -> Result {
    let settings = WindowSettings::default().with_title("Raw input").with_size(UVec2::new(480, 320));
    let mut window = Glfw::new().open(&WindowRequest::default().with_settings(settings))?;
    let (mut events, mut state, mut is_captured) = (Vec::new(), InputState::default(), false);
    while !events.contains(&Event::CloseRequested) {
        std::thread::sleep(Duration::from_millis(10));
        events.clear();
        window.poll(&mut events);

        // An `InputState` sums events up, for code that would rather ask.
        let mark = state.mark();
        for event in &events {
            println!("{event:?}");
            state.apply(event);
        }
        let input = state.since(mark);
        if input.just_pressed(KeyCode::Escape) && !is_captured {
            break;
        }
        if input.just_pressed(KeyCode::Escape) || input.just_pressed(MouseButton::Left) {
            is_captured = !input.just_pressed(KeyCode::Escape);
            window.set_cursor(if is_captured { Cursor::Captured } else { Cursor::Normal });
        }
        if events.iter().any(|event| event.pressed().or(event.released()).is_some()) {
            let held: Vec<_> =
                Button::all().filter(|&button| input.is_down(button)).map(Button::name).collect();
            window.set_title(&format!("Raw input: {}", held.join(" ")));
        }
    }
    Ok(())
}

//! The window modules' examples do what they say.

use caique_core::Result;

use super::{raw_input, sdl_colors};
use crate::desktop::Desktop;
use crate::process::{Folder, is_child, wait_for};

/// Runs `main` in a child, has `play` use its window, and ends it with Escape. Returns what it printed.
fn drive(main: fn() -> Result, title: &str, play: impl FnOnce(&Desktop, &str)) -> Option<String> {
    if is_child() {
        main().unwrap();
        return None;
    }
    let (desktop, folder) = (Desktop::new(&[]), Folder::empty());
    let mut command = folder.this_test();
    desktop.lend(command.arg("--nocapture"));
    let mut child = folder.spawn(&mut command);
    let id = wait_for("the window", || {
        assert!(child.0.try_wait().unwrap().is_none(), "{:?}", folder.finish(&mut child));
        desktop.visible_window(title)
    });
    desktop.xdotool(&format!("windowmove {id} 0 0 windowfocus --sync {id}"));
    play(&desktop, &id);
    desktop.xdotool("key Escape");
    let outcome = folder.finish(&mut child);
    outcome.expect_passed();
    Some(outcome.stdout)
}

#[test]
fn raw_input_prints_events_and_shows_what_is_held() {
    let printed = drive(raw_input::main, "^Raw.input$", |desktop, id| {
        desktop.xdotool("keydown space");
        let title = || desktop.xdotool(&format!("getwindowname {id}")).to_lowercase();
        wait_for("the key in the title", || (title() == "raw input: space").then_some(()));
        desktop.xdotool("keyup space");
    });
    if let Some(printed) = printed {
        assert!(printed.contains("KeyPressed(Space)") && printed.contains("KeyReleased(Space)"), "{printed}");
    }
}

#[test]
fn sdl_colors_takes_its_colour_from_the_mouse() {
    drive(sdl_colors::main, "^Move.the.mouse$", |desktop, _| {
        // A fifth of the way across, and four fifths of the way down.
        desktop.xdotool("mousemove 90 250 mousemove 96 256");
        wait_for("the colour", || (desktop.screen()[(10, 10)].0 == [51, 204, 153]).then_some(()));
    });
}

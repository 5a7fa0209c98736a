//! Two playing units in two real windows.
//!
//! The sandbox has no script that opens one, and windows cannot be used from two tests' threads. So the test
//! starts this binary again, with only itself selected, to be the game.

use caique::core::RunOptions;
use caique::prelude::*;
use serde_json::json;

use crate::desktop::Desktop;
use crate::process::{Folder, is_child, wait_for};

const WINDOWS: &str = "CAIQUE_TEST_WINDOWS";

/// An app's script: N opens a unit, G turns the one that hears it green, and Q closes that one.
#[derive(Default, Serialize, Deserialize)]
struct Keys;

impl Script for Keys {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        match event {
            Event::KeyPressed(KeyCode::N) => {
                cx.open_unit(UnitRequest::new(cx.assets().handle("second.wndw.json"), "blue"));
            }
            Event::KeyPressed(KeyCode::G) => cx.enter_scene("green"),
            Event::KeyPressed(KeyCode::Q) => cx.close(),
            _ => {}
        }
        Ok(false)
    }
}

fn play() {
    let engine = caique::engine().script::<Keys>("Keys");
    let is_sdl = std::env::var(WINDOWS).unwrap() == "sdl";
    let engine = if is_sdl { engine.windows(caique_window_sdl::Sdl::new()) } else { engine };
    let mut app = engine.launch(&RunOptions::new(".").with_data_folder("data")).unwrap();
    while app.step() {
        app.pace();
    }
    assert_eq!(app.assets().reporter().error_count(), 0);
}

#[test]
fn two_real_windows_have_their_own_scenes_and_keys() {
    if is_child() {
        return play();
    }
    ["glfw", "sdl"].into_iter().for_each(play_two_units);
}

fn play_two_units(windows: &str) {
    let (desktop, folder) = (Desktop::new(&[]), Folder::empty());
    let scenes = json!({ "blue": { "background": "#0000ff" }, "green": { "background": "#00ff00" } });
    let main = json!([{ "title": "First", "size": [200, 100] }, { "background": "#ff0000" }]);
    folder.write("game.app.json", json!({ "main": main, "scenes": scenes, "scripts": ["Keys"] }));
    folder.write("second.wndw.json", json!({ "title": "Second", "size": [100, 50] }));

    let mut game = folder.spawn(folder.this_test().env("DISPLAY", &desktop.display).env(WINDOWS, windows));

    // Expects so many pixels of red, green and blue on the screen.
    let expect = |wanted: [usize; 3]| {
        wait_for(&format!("{wanted:?}"), || {
            let screen = desktop.screen();
            let count = |color| screen.pixels().filter(|pixel| pixel.0 == color).count();
            ([[255, 0, 0], [0, 255, 0], [0, 0, 255]].map(count) == wanted).then_some(())
        });
    };
    let window = |title: &str| desktop.xdotool(&format!("search --name ^{title}$"));
    let press =
        |title: &str, key: &str| desktop.xdotool(&format!("windowfocus --sync {} key {key}", window(title)));
    expect([20_000, 0, 0]);
    desktop.xdotool(&format!("windowmove --sync {} 1000 600", window("First")));
    press("First", "n");
    expect([20_000, 0, 5000]);
    press("Second", "g");
    expect([20_000, 5000, 0]);
    press("Second", "q");
    expect([20_000, 0, 0]);
    press("First", "n");
    expect([20_000, 0, 5000]);
    press("First", "g");
    expect([0, 20_000, 5000]);
    press("First", "q");
    folder.finish(&mut game).expect_passed();
}

//! What goes wrong, and what a window system must leave alone.

use caique_asset_manager::AssetStore;
use caique_core::{Result, RunOptions, Window, WindowRequest, WindowSystem};

use super::System;
use super::rig::request;

/// The system under test, as something that the wiring takes.
pub(super) struct Chosen(pub Box<dyn WindowSystem>);

impl WindowSystem for Chosen {
    fn connect(&mut self) -> Result {
        self.0.connect()
    }

    fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
        self.0.open(request)
    }
}

#[track_caller]
fn expect_error<T>(result: Result<T>, parts: &[&str]) {
    let text = result.err().expect("it did not fail").to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

pub(super) fn an_impossible_size_is_refused_and_the_next_window_opens(system: System) {
    let (mut system, good) = (system(), request("First").with_opengl(true));
    for [width, height] in [[0, 240], [320, 0], [u32::MAX, 1]] {
        let mut bad = good.clone();
        bad.settings.size = [width, height].into();
        expect_error(system.open(&bad), &["could not be opened", &format!("{width}x{height}")]);
    }
    system.open(&good).unwrap();
}

pub(super) fn a_second_system_is_refused_until_the_first_has_gone(system: System) {
    let mut window = system().open(&request("First").with_opengl(true)).unwrap();
    expect_error(system().connect(), &["already in use"]);
    std::thread::spawn(move || expect_error(system().connect(), &["already in use"])).join().unwrap();
    window.poll(&mut Vec::new());
    drop(window);
    system().open(&request("Second").with_opengl(true)).unwrap();
}

pub(super) fn signals_are_left_to_the_program(system: System) {
    const INTERRUPT_AND_TERMINATE: u64 = 1 << 1 | 1 << 14;

    let _window = system().open(&request("First")).unwrap();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    assert_eq!(u64::from_str_radix(caught.trim(), 16).unwrap() & INTERRUPT_AND_TERMINATE, 0);
}

pub(super) fn a_display_without_opengl_is_explained_and_still_has_plain_windows(system: System) {
    let mut system = system();
    system.connect().unwrap();
    expect_error(system.open(&request("First").with_opengl(true)), &["OpenGL 3.3", "GLX", "--renderer none"]);
    system.open(&request("Second")).unwrap();
}

pub(super) fn with_no_display_it_does_not_connect_and_an_app_runs_off_screen(system: System) {
    let mut alone = system();
    expect_error(alone.connect(), &["there is no display"]);
    expect_error(alone.open(&request("First")), &["there is no display"]);

    let file = r##"{ "main": [{ "size": [8, 4] }, { "background": "#ff8000" }] }"##;
    let engine =
        caique::engine().windows(Chosen(system())).assets(AssetStore::memory([("a.app.json", file)]));
    let mut app = engine.start(&RunOptions::new("a.app.json").with_data_folder("data")).unwrap();
    app.step();
    assert_eq!(app.no_display().unwrap().message(), "there is no display");
    assert_eq!(app.screenshot().unwrap().pixel(7, 3), Some([255, 128, 0, 255]));
}

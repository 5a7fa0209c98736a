//! How to run an app.

use std::path::PathBuf;

use crate::Conventions;
use crate::draw::builders;

/// How to run an app: the choices that are the player's or the tester's, not the game's.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The app file, a folder that holds one, or a pack.
    pub app: PathBuf,
    /// The scene to start in, in place of the main unit's: its name, or the path of its file.
    pub scene: Option<String>,
    /// Whether to draw off screen.
    pub headless: bool,
    /// The name of a renderer in the wiring, or `"none"`. The default is the last one wired.
    pub renderer: Option<String>,
    /// Makes the run repeatable: every frame has this `dt`, with no pacing and no allowance, and loads finish
    /// before the frame that needs them.
    pub fixed_step: Option<f32>,
    /// Overrides the app file's conventions.
    pub conventions: Option<Conventions>,
    /// Turns hot reload off.
    pub no_watch: bool,
    /// Mixes sound to memory in game time, for [`App::take_audio`](crate::App::take_audio), and opens no device.
    pub capture_audio: bool,
    /// Where saves and stored values go, in place of the game's folder in the user's data folder.
    pub data_folder: Option<PathBuf>,
    /// Writes all that reaches the game from outside to this file. Hot reload is then off.
    pub record: Option<PathBuf>,
    /// Takes input from this file, and not from the windows. Saves and stored values are then kept in memory.
    pub replay: Option<PathBuf>,
    /// Renders only for a [screenshot](crate::App::screenshot). Scenes and scripts still draw in every frame.
    pub render_on_demand: bool,
}

impl RunOptions {
    /// The longest fixed step, in seconds.
    pub const LONGEST_STEP: f32 = 3600.0;

    /// Runs `app` as a player would.
    pub fn new(app: impl Into<PathBuf>) -> Self {
        Self { app: app.into(), ..Self::default() }
    }

    builders! {
        with_scene(scene: String);
        with_headless(headless: bool);
        with_renderer(renderer: String);
        with_fixed_step(fixed_step: f32);
        with_conventions(conventions: Conventions);
        with_no_watch(no_watch: bool);
        with_capture_audio(capture_audio: bool);
        with_data_folder(data_folder: PathBuf);
        with_record(record: PathBuf);
        with_replay(replay: PathBuf);
        with_render_on_demand(render_on_demand: bool);
    }
}

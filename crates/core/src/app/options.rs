//! How to run an app.

use std::path::PathBuf;

use crate::Conventions;
use crate::draw::builders;

/// How to run an app: the choices that are the player's or the tester's, not the game's.
///
/// ```
/// # use caique_core::RunOptions;
/// let server = RunOptions::new("game.app.json").with_renderer("none").with_watch(false);
/// assert_eq!(server.renderer.as_deref(), Some("none"));
/// ```
#[derive(Clone, Debug)]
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
    /// Whether edits to the app's files take effect while it runs. The default is true.
    pub watch: bool,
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
        Self {
            app: app.into(),
            scene: None,
            headless: false,
            renderer: None,
            fixed_step: None,
            conventions: None,
            watch: true,
            capture_audio: false,
            data_folder: None,
            record: None,
            replay: None,
            render_on_demand: false,
        }
    }

    builders! {
        with_headless(headless: bool);
        with_fixed_step(fixed_step: f32);
        with_conventions(conventions: Conventions);
        with_watch(watch: bool);
        with_capture_audio(capture_audio: bool);
        with_render_on_demand(render_on_demand: bool);
    }

    /// Sets [`scene`](Self::scene).
    #[must_use]
    pub fn with_scene(self, name: impl Into<String>) -> Self {
        Self { scene: Some(name.into()), ..self }
    }

    /// Sets [`renderer`](Self::renderer).
    #[must_use]
    pub fn with_renderer(self, name: impl Into<String>) -> Self {
        Self { renderer: Some(name.into()), ..self }
    }

    /// Sets [`data_folder`](Self::data_folder).
    #[must_use]
    pub fn with_data_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { data_folder: Some(folder.into()), ..self }
    }

    /// Sets [`record`](Self::record).
    #[must_use]
    pub fn with_record(self, file: impl Into<PathBuf>) -> Self {
        Self { record: Some(file.into()), ..self }
    }

    /// Sets [`replay`](Self::replay).
    #[must_use]
    pub fn with_replay(self, file: impl Into<PathBuf>) -> Self {
        Self { replay: Some(file.into()), ..self }
    }
}

//! Playing a game in `cargo test`.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use caique_core::glam::{Vec2, Vec3};
use caique_core::{
    App, Button, Engine, Entity, Error, Event, MouseButton, Reporter, Result, RunOptions, Severity, UnitId,
    Value,
};

/// A game that runs off screen and repeatably, a frame at a time. It dereferences to its [`App`].
///
/// ```
/// use caique::asset_manager::AssetStore;
/// use caique::prelude::*;
/// use caique::testing::Playtest;
///
/// let app = r#"{ "main": [{}, { "root": { "tag": "Player", "scripts": ["walk.luau"] } }] }"#;
/// let walk = "return { on_update = function(self)
///     if input.is_down('D') then self.entity.position += vector.create(1, 0, 0) end
/// end }";
/// let engine = caique::engine().assets(AssetStore::memory([("game.app.json", app), ("walk.luau", walk)]));
///
/// let mut game = Playtest::start(engine, "game.app.json")?;
/// game.press(KeyCode::D).steps(30);
/// assert_eq!(game.position("Player")?.x, 30.0);
/// # Ok::<(), Error>(())
/// ```
///
/// Input is heard in the next frame.
///
/// # Panics
///
/// Dropping it fails the test if the game has reported an error or a warning that
/// the test has not [taken](Self::take_problems).
pub struct Playtest {
    // In the order in which they must go: the app reports and stores as it ends.
    app: App,
    problems: Problems,
    data: Scratch,
    options: RunOptions,
    frames: u64,
    mouse: Option<Vec2>,
}

impl fmt::Debug for Playtest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Playtest");
        fields.field("options", &self.options).field("frames", &self.frames).finish_non_exhaustive()
    }
}

struct Problems {
    reporter: Reporter,
    untaken: Vec<Error>,
}

impl Problems {
    /// Takes the notes, or else all but them.
    fn take(&mut self, notes: bool) -> Vec<Error> {
        self.untaken.extend(self.reporter.take());
        self.untaken.extract_if(.., |problem| (problem.severity() == Severity::Note) == notes).collect()
    }
}

impl Drop for Problems {
    fn drop(&mut self) {
        let left: Vec<_> = self.take(false).iter().map(Error::to_string).collect();
        assert!(left.is_empty() || std::thread::panicking(), "the game has reported:\n{}", left.join("\n"));
    }
}

/// Starting.
impl Playtest {
    /// The `dt` of a frame, unless the options or the replay have another.
    pub const STEP: f32 = 1.0 / 60.0;

    /// Starts `app`, an app file or a folder that holds one. Its first scene has started, and has had no frame.
    ///
    /// It fails as [`Engine::start`] does, or if no temporary folder can be made.
    pub fn start(engine: Engine, app: impl AsRef<Path>) -> Result<Self> {
        Self::start_with(engine, RunOptions::new(app.as_ref()))
    }

    /// Starts `app` with a replay, recorded or typed. It plays as frames are stepped; see [`finish`](Self::finish).
    pub fn replay(engine: Engine, app: impl AsRef<Path>, replay: impl AsRef<Path>) -> Result<Self> {
        Self::start_with(engine, RunOptions::new(app.as_ref()).with_replay(replay.as_ref()))
    }

    /// As [`start`](Self::start), with a choice of scene, step, renderer and so on. The renderer `"none"` needs no
    /// OpenGL, and gives no pixels.
    pub fn start_with(engine: Engine, mut options: RunOptions) -> Result<Self> {
        let data =
            Scratch::new().map_err(|cause| Error::new(format!("cannot make a data folder: {cause}")))?;
        options.data_folder.get_or_insert_with(|| data.0.clone());
        options.fixed_step.get_or_insert(Self::STEP);
        Self::begin(engine, options.with_headless(true).with_watch(false).with_render_on_demand(true), data)
    }

    /// Ends the game and starts it again, with its saves and stored values, and with no replay or recording.
    pub fn restart(self, engine: Engine) -> Result<Self> {
        let Self { app, problems, data, mut options, .. } = self;
        drop((app, problems));
        (options.record, options.replay) = (None, None);
        Self::begin(engine, options, data)
    }

    fn begin(engine: Engine, options: RunOptions, data: Scratch) -> Result<Self> {
        let reporter = Reporter::collecting();
        let app = engine.report_to(reporter.clone()).start(&options)?;
        Ok(Self {
            app,
            problems: Problems { reporter, untaken: Vec::new() },
            data,
            options,
            frames: 0,
            mouse: None,
        })
    }
}

/// Input. [`App::send`] takes any other event.
impl Playtest {
    /// Holds down a key, a mouse button, or a button of the first gamepad.
    pub fn press(&mut self, button: impl Into<Button>) -> &mut Self {
        self.app.send(Event::press(button));
        self
    }

    /// Lets a button go.
    pub fn release(&mut self, button: impl Into<Button>) -> &mut Self {
        self.app.send(Event::release(button));
        self
    }

    /// Presses a button and lets it go, within one frame.
    pub fn tap(&mut self, button: impl Into<Button>) -> &mut Self {
        let button = button.into();
        self.press(button).release(button)
    }

    /// Moves the mouse to a place in logical pixels from the window's top left.
    pub fn move_mouse(&mut self, position: impl Into<Vec2>) -> &mut Self {
        let position = position.into();
        let delta = position - self.mouse.replace(position).unwrap_or(position);
        self.app.send(Event::mouse_moved(position, delta));
        self
    }

    /// [Moves](Self::move_mouse) the mouse, and taps its left button.
    pub fn click(&mut self, position: impl Into<Vec2>) -> &mut Self {
        self.move_mouse(position).tap(MouseButton::Left)
    }

    /// Types characters. No key goes down for them.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|character| self.app.send(Event::Text(character)));
        self
    }
}

/// Time.
impl Playtest {
    /// Runs one frame, which may be the loading scene's if a recording has such. False once the game has ended.
    pub fn step(&mut self) -> bool {
        if self.app.is_running() {
            self.app.step();
            self.frames += u64::from(!self.app.last_frame().loading);
        }
        self.app.is_running()
    }

    /// Runs so many frames of the game, or fewer if it ends.
    pub fn steps(&mut self, frames: u64) -> &mut Self {
        let end = self.frames.saturating_add(frames);
        while self.frames < end && self.step() {}
        self
    }

    /// Runs frames until `is_met`, and returns how many. It is an error if that takes more than `most`.
    pub fn step_until(&mut self, most: u64, mut is_met: impl FnMut(&mut Self) -> bool) -> Result<u64> {
        let start = self.frames;
        while !is_met(self) {
            if self.frames - start >= most || !self.app.is_running() {
                let ended = if self.app.is_running() { "" } else { ", when the game ended" };
                let (frames, scene) = (self.frames - start, self.scene_name());
                return Err(Error::new(format!("the condition was not met after {frames} frames{ended}"))
                    .with_note(format!("the scene is `{scene}`")));
            }
            self.steps(1);
        }
        Ok(self.frames - start)
    }

    /// Plays the rest of the replay. If it diverges from its recording, that is among the problems: a
    /// warning, or only a note if another version of the engine recorded it.
    pub fn finish(&mut self) -> &mut Self {
        while self.app.is_replaying() && self.step() {}
        self
    }

    /// How many frames have been stepped, counted as a replay counts them.
    pub fn frames(&self) -> u64 {
        self.frames
    }
}

/// Looking at the game. [`App::entities`] and [`App::context`] reach the rest.
impl Playtest {
    /// The `name` of the scene in front.
    pub fn scene_name(&mut self) -> String {
        self.app.context(UnitId::MAIN).map(|cx| cx.scene_name().to_owned()).unwrap_or_default()
    }

    /// An entity with this tag. It is an error if there is none.
    pub fn entity(&mut self, tag: &str) -> Result<Entity> {
        let found = self.app.entities()?.need_tagged(tag);
        found.map_err(|error| error.with_context(format_args!("in `{}`", self.scene_name())))
    }

    /// How many entities have this tag.
    pub fn count(&mut self, tag: &str) -> usize {
        self.app.entities().map_or(0, |entities| entities.find_all(tag).len())
    }

    /// Where in the world the entity with this tag is. It is an error if there is none.
    pub fn position(&mut self, tag: &str) -> Result<Vec3> {
        let entity = self.entity(tag)?;
        let place = self.app.entities()?.world_transform(entity);
        Ok(place.ok_or_else(|| Error::new(format!("`{tag}` has no transform")))?.translation.into())
    }

    /// A component of the entity with this tag, as a file would have it. It is an error if either is missing.
    pub fn component(&mut self, tag: &str, name: &str) -> Result<Value> {
        let entity = self.entity(tag)?;
        let component = self.app.entities()?.component(entity, name)?;
        component.ok_or_else(|| Error::new(format!("`{tag}` has no component `{name}`")))
    }

    /// The world of the scene in front, for typed components. It is an error if that scene is not the ECS's.
    #[cfg(feature = "ecs")]
    pub fn world(&mut self) -> Result<&mut caique_ecs::World> {
        caique_ecs::WorldAccess::world(self.app.entities()?)
    }

    /// One of the app's stored values.
    pub fn stored(&mut self, key: &str) -> Option<Value> {
        self.app.context(UnitId::MAIN).ok()?.stored(key)
    }

    /// The sRGB colour of a pixel of the last frame, from the top left. Each call renders it; for many pixels, take a
    /// [screenshot](App::screenshot). It is an error outside the picture, and with no renderer.
    pub fn pixel(&mut self, x: u32, y: u32) -> Result<[u8; 3]> {
        let picture = self.app.screenshot()?;
        let (width, height) = (picture.width(), picture.height());
        let outside = || Error::new(format!("({x}, {y}) is outside the picture of {width} by {height}"));
        picture.pixel(x, y).map(|[red, green, blue, _]| [red, green, blue]).ok_or_else(outside)
    }

    /// Writes the last frame as a PNG, to look at.
    pub fn save_screenshot(&mut self, path: impl AsRef<Path>) -> Result {
        crate::command::write_png(&self.app.screenshot()?, path.as_ref())
    }

    /// Removes and returns the errors and warnings that have been reported.
    pub fn take_problems(&mut self) -> Vec<Error> {
        self.problems.take(false)
    }

    /// Removes and returns the notes. They fail no test, and a later release may have more of them.
    pub fn take_notes(&mut self) -> Vec<Error> {
        self.problems.take(true)
    }

    /// Where saves and stored values go. Unless the options chose it, it is deleted with this.
    pub fn data_folder(&self) -> &Path {
        self.options.data_folder.as_deref().unwrap_or(&self.data.0)
    }
}

impl Deref for Playtest {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

impl DerefMut for Playtest {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.app
    }
}

/// A new folder among the system's temporary ones, which goes when this does.
struct Scratch(std::path::PathBuf);

impl Scratch {
    fn new() -> std::io::Result<Self> {
        use std::hash::{BuildHasher, RandomState};

        let path = std::env::temp_dir().join(format!("caique-{:016x}", RandomState::new().hash_one(())));
        std::fs::create_dir(&path).map(|()| Self(path))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}

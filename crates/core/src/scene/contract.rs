//! The contract of a scene.

use std::sync::Arc;
use std::time::Duration;

use crate::{
    Allowance, AssetId, Context, Entities, Entity, Error, Event, Frame, Input, Result, SceneFile, Value,
};

/// What a playing unit shows and updates. The ECS provides one, and a game may write its own.
///
/// In each frame the loop calls [`begin_frame`](Self::begin_frame), [`resolve_event`](Self::resolve_event) for each
/// event, then [`handle_input`](Self::handle_input), [`fixed_update`](Self::fixed_update) as often as is due,
/// [`update`](Self::update) and [`draw`](Self::draw). An error or a panic is reported, and the game goes on. Every
/// method has a default, and all run on the main thread.
///
/// A scene with much to do on its way in or out does it in [`prepare`](Self::prepare), [`attach`](Self::attach)
/// and [`detach`](Self::detach). Each is called frame after frame, does what its allowance has room for, and
/// returns how far it has come, until that is 1. A scene that watches the clock for that, or in `update`, replays
/// exactly if it does so through [`Context::journal`].
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait Scene {
    /// Makes what could not be made off the main thread, such as scripts, and runs none of the game's hooks. An
    /// error means that the scene cannot be entered.
    fn prepare(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        Ok(1.0)
    }

    /// Attaches its scripts, once the scenes that it replaces have stopped.
    fn attach(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        Ok(1.0)
    }

    /// Runs once, before the first frame.
    fn start(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// Runs first in each of its frames, before any event or script: the place to take in what has been loaded.
    fn begin_frame(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// Shows an event from the window before any script hears it, and before the input has it.
    ///
    /// True takes a press, with its repeats, its text and its release: those are shown here, and reach nothing else.
    /// It takes a stick's move too, and the stick then seems to be at rest. No other event can be taken.
    ///
    /// When another scene is about to come in front, this method alone is shown a `Focused(false)`.
    fn intercept_event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<bool> {
        Ok(false)
    }

    /// Offers an event that no script of the app, unit, window or scene has resolved. True resolves it.
    fn resolve_event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<bool> {
        Ok(false)
    }

    /// Offers an event to one entity, and then to each of its ancestors. True resolves it.
    fn resolve_entity_event(&mut self, cx: &mut Context<'_>, entity: Entity, event: &Event) -> Result<bool> {
        Ok(false)
    }

    /// Shows the keyboard and mouse, after this frame's events.
    fn handle_input(&mut self, cx: &mut Context<'_>, input: Input<'_>) -> Result {
        Ok(())
    }

    /// Advances by one fixed step of `step` seconds.
    fn fixed_update(&mut self, cx: &mut Context<'_>, step: f32) -> Result {
        Ok(())
    }

    /// Advances by `dt` seconds of game time, within `allowance` of real time if it can.
    fn update(&mut self, cx: &mut Context<'_>, dt: f32, allowance: Allowance) -> Result<UpdateReport> {
        Ok(UpdateReport::default())
    }

    /// Adds what is to be seen to `frame`. It is not called when there is no renderer, unless the run is recorded or
    /// replayed.
    fn draw(&mut self, cx: &mut Context<'_>, frame: &mut Frame) -> Result {
        Ok(())
    }

    /// Outlines what collides, while the F3 overlay is shown. `frame` has the scene's camera and nothing else, and is
    /// drawn over the scene.
    fn draw_colliders(&self, frame: &mut Frame) -> Result {
        Ok(())
    }

    /// Detaches its scripts, after the last frame.
    fn detach(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        Ok(1.0)
    }

    /// Runs once, last.
    fn stop(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// The scene's entities, if it has such things.
    fn entities(&mut self) -> Option<&mut dyn Entities> {
        None
    }

    /// Describes the scene as it is now. The scene's own scripts refer to the entities in `referred`.
    fn save(&mut self, cx: &mut Context<'_>, referred: &[Entity]) -> Result<SavedScene> {
        Err(Error::new("this scene cannot be saved").with_help("implement `Scene::save` for it"))
    }

    /// A quick hash of the scene's state, by which a replay notices that it has diverged. It is asked for about twice a
    /// second, and must not differ between two runs that went alike.
    fn fingerprint(&self) -> u64 {
        0
    }

    /// Takes in edits: `file` is the scene's file as it is now, and `changed` are the assets that were loaded again.
    ///
    /// On an error it should stay as it was. The error is shown over the game, and the same edits are offered
    /// again with the next.
    fn reload(&mut self, cx: &mut Context<'_>, file: &Arc<SceneFile>, changed: &[AssetId]) -> Result {
        Ok(())
    }
}

/// A scene's part of a save. Its values may hold entities and handles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SavedScene {
    /// The file's `root`.
    pub root: Value,
    /// The `id` in `root` of each entity that has one. A reference to any other is saved as stale.
    pub ids: Vec<(Entity, String)>,
    /// The file's `systems`.
    pub systems: Vec<Value>,
    /// Anything else. It comes back as [`BuildContext::saved`](crate::BuildContext::saved).
    pub state: Value,
}

impl SavedScene {
    /// A save that is only `state`, as a hand-written scene's is.
    pub fn new(state: Value) -> Self {
        Self { state, ..Self::default() }
    }
}

/// What one update did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UpdateReport {
    /// One entry for each system and each group of logics.
    pub groups: Vec<GroupReport>,
    /// The real time of the whole update.
    pub time: Duration,
}

impl UpdateReport {
    /// How many calls were made.
    pub fn ran(&self) -> usize {
        self.groups.iter().map(|group| group.ran).sum()
    }

    /// How many logics were left for a later update.
    pub fn deferred(&self) -> usize {
        self.groups.iter().map(|group| group.deferred).sum()
    }

    /// The first group called `name`.
    pub fn group(&self, name: &str) -> Option<&GroupReport> {
        self.groups.iter().find(|group| *group.name == *name)
    }
}

/// What one system, or one group of like logics, did in an update.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GroupReport {
    /// The name of the system, logic or script.
    pub name: Arc<str>,
    /// How many of its members ran.
    pub ran: usize,
    /// How many did not get their turn.
    pub deferred: usize,
    /// The real time that it took.
    pub time: Duration,
}

impl GroupReport {
    /// A report of these parts.
    pub fn new(name: Arc<str>, ran: usize, deferred: usize, time: Duration) -> Self {
        Self { name, ran, deferred, time }
    }
}

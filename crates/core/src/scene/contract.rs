//! The contracts of a scene, and of whatever makes one from a file.

use std::sync::Arc;
use std::time::Duration;

use crate::{Allowance, Context, Decoder, Entities, Entity, Event, Frame, Input, Result, SceneFile};

/// What a playing unit shows and updates. The ECS provides one, and a game may write its own.
///
/// In each frame the loop calls [`resolve_event`](Self::resolve_event) for each event, then
/// [`handle_input`](Self::handle_input), [`fixed_update`](Self::fixed_update) as often as is due,
/// [`update`](Self::update) and [`draw`](Self::draw). An error is reported, and the game goes on.
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait Scene {
    /// Runs once, before the first frame.
    fn start(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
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
    fn update(&mut self, cx: &mut Context<'_>, dt: f32, allowance: Allowance) -> Result<UpdateReport>;

    /// Adds what is to be seen to `frame`. It is not called when there is no renderer.
    fn draw(&mut self, cx: &mut Context<'_>, frame: &mut Frame) -> Result;

    /// Runs once, after the last frame.
    fn stop(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// The scene's entities, if it has such things.
    fn entities(&mut self) -> Option<&mut dyn Entities> {
        None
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

/// Makes scenes from their files: the part of a scene module that the wiring names.
pub trait SceneBuilder: Send + Sync {
    /// Does all the work that needs no script. It may run on any thread.
    fn build(&self, file: &SceneFile, cx: &BuildContext) -> Result<BuiltScene>;
}

/// What a [`SceneBuilder`] works with.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct BuildContext {
    /// Reads the file's values, and leads to the assets and the reporter.
    pub decoder: Decoder,
}

impl BuildContext {
    /// A context around `decoder`.
    pub fn new(decoder: Decoder) -> Self {
        Self { decoder }
    }
}

/// A scene's data on its way to the main thread. The scene itself need not be `Send`.
pub struct BuiltScene(Box<dyn FnOnce() -> Box<dyn Scene> + Send>);

impl BuiltScene {
    /// Data that `finish` turns into a scene, quickly, on the main thread.
    pub fn new<S: Scene + 'static>(finish: impl FnOnce() -> S + Send + 'static) -> Self {
        Self(Box::new(|| Box::new(finish())))
    }

    /// Makes the scene.
    pub fn finish(self) -> Box<dyn Scene> {
        (self.0)()
    }
}

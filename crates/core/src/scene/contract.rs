//! The contract of a scene.

use std::sync::Arc;

use crate::{
    Allowance, AssetId, Context, Entities, Entity, Error, Event, Frame, Input, Result, SaveRequest,
    SavedScene, SceneFile, UpdateReport,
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
///
/// ```
/// # use caique_core::{Allowance, Assets, Context, Result, SaveRequest, SavedScene, Scene, ScriptRegistry};
/// # use caique_core::{Services, UpdateReport};
/// struct Countdown(f32);
///
/// impl Scene for Countdown {
///     fn update(&mut self, _: &mut Context, dt: f32, _: Allowance) -> Result<UpdateReport> {
///         self.0 -= dt;
///         Ok(UpdateReport::default())
///     }
///
///     fn save(&mut self, _: &mut Context, _: &SaveRequest) -> Result<SavedScene> {
///         Ok(SavedScene::new(self.0.into()))
///     }
/// }
///
/// let mut services = Services::new(Assets::default(), ScriptRegistry::default());
/// let (mut scene, mut cx) = (Countdown(3.0), Context::new(&mut services));
/// scene.update(&mut cx, 0.5, Allowance::UNLIMITED)?;
/// assert_eq!(scene.save(&mut cx, &SaveRequest::default())?.state().decode::<f32>()?, 2.5);
/// # Ok::<(), caique_core::Error>(())
/// ```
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

    /// Describes the scene as it is now. By default that is an error.
    fn save(&mut self, cx: &mut Context<'_>, request: &SaveRequest<'_>) -> Result<SavedScene> {
        Err(Error::new("this scene cannot be saved").with_help("implement `Scene::save` for it"))
    }

    /// A quick hash of the scene's state, by which a replay notices that it has diverged. It is asked for about twice a
    /// second, and must not differ between two runs that went alike.
    fn fingerprint(&self) -> u64 {
        0
    }

    /// Takes in edits to its file, and to other assets.
    ///
    /// On an error it should stay as it was. The error is shown over the game, and the same edits are offered
    /// again with the next.
    fn reload(&mut self, cx: &mut Context<'_>, request: &ReloadRequest<'_>) -> Result {
        Ok(())
    }
}

/// What [`Scene::reload`] is to take in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReloadRequest<'a> {
    /// The scene's file as it is now. It is the same `Arc` as before unless it, or one that it extends, was edited.
    pub file: &'a Arc<SceneFile>,
    /// The assets that were loaded again.
    pub changed: &'a [AssetId],
}

impl<'a> ReloadRequest<'a> {
    /// A request of these parts.
    pub fn new(file: &'a Arc<SceneFile>, changed: &'a [AssetId]) -> Self {
        Self { file, changed }
    }
}

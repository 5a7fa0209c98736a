//! What a script or a scene can see and do.

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use super::{Hook, ScriptRegistry};
use crate::{
    Assets, Clock, Conventions, Decoder, Entities, Entity, Error, Event, FrameStats, Input, InputMark,
    Journal, Random, Reporter, Result, Services, Time, Transform, Value,
};

/// What a script or a scene is handed in every hook: input, time, assets, the window and the entities.
///
/// The app makes it. To try a script with no app, make one from [`Services`].
///
/// ```
/// use caique_core::{Assets, Context, Event, ScriptRegistry, Services};
///
/// let mut services = Services::new(Assets::default(), ScriptRegistry::default());
/// services.begin_frame(0.5);
///
/// let mut cx = Context::new(&mut services);
/// assert_eq!(cx.time().dt, 0.5);
/// assert!(cx.entities().is_err());
/// cx.raise(Event::custom("scored", 10));
/// assert_eq!(services.next_raised(), Some((None, Event::custom("scored", 10))));
/// ```
pub struct Context<'a> {
    pub(super) services: &'a mut Services,
    pub(super) entities: Option<&'a mut dyn Entities>,
    entity: Option<Entity>,
    since: InputMark,
    is_restored: bool,
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("entity", &self.entity)
            .field("time", &self.time())
            .finish_non_exhaustive()
    }
}

/// Input, time and assets.
impl Context<'_> {
    /// The keyboard, the mouse, the gamepads and the actions, and what they have done since this hook last ran.
    #[inline]
    pub fn input(&self) -> Input<'_> {
        self.services.input.since(self.since)
    }

    /// The frame number and the game time.
    #[inline]
    pub fn time(&self) -> Time {
        self.services.time
    }

    /// The scene's random numbers, which a save keeps. With a fixed step they are the same in every run.
    #[inline]
    pub fn random(&mut self) -> &mut Random {
        &mut self.services.random
    }

    /// The assets.
    pub fn assets(&self) -> &Assets {
        self.services.decoder.assets()
    }

    /// The axes that the game's files are written in.
    #[inline]
    pub fn conventions(&self) -> Conventions {
        self.services.conventions
    }

    /// Where to report a problem that should not switch the script off.
    pub fn reporter(&self) -> &Reporter {
        self.services.decoder.reporter()
    }

    /// What the last frame took.
    pub fn last_frame(&self) -> &FrameStats {
        self.services.last_frame.as_told(self.journal())
    }

    /// The way for whatever comes from outside the game, so that a replay gets the same.
    #[inline]
    pub fn journal(&self) -> &Journal {
        self.assets().journal()
    }

    /// In `on_attach`, whether the script comes from a save. If so its fields are as they were, and whatever it
    /// had spawned is already there, as are its timers that raise events or call funcs. Its closures are not: logics,
    /// funcs and other timers.
    pub fn is_restored(&self) -> bool {
        self.is_restored
    }
}

/// Entities.
impl Context<'_> {
    /// The entity that the script is attached to. It is an error for any other owner.
    #[inline]
    pub fn entity(&self) -> Result<Entity> {
        self.entity.ok_or_else(|| Error::new("this script works only on an entity"))
    }

    /// The entities of the current scene. It is an error if the scene has no such things.
    #[inline]
    pub fn entities(&mut self) -> Result<&mut dyn Entities> {
        self.entities.as_deref_mut().ok_or_else(no_entities)
    }

    /// A copy of the transform of the script's entity. It is an error if there is no such entity any more, or never was.
    #[inline]
    pub fn transform(&self) -> Result<Transform> {
        self.entities.as_deref().ok_or_else(no_entities)?.transform(self.entity()?).ok_or_else(no_transform)
    }

    /// The transform of the script's entity, to change. It fails as [`transform`](Self::transform) does.
    #[inline]
    pub fn transform_mut(&mut self) -> Result<&mut Transform> {
        let entity = self.entity()?;
        self.entities()?.transform_mut(entity).ok_or_else(no_transform)
    }

    /// Calls a func of an entity, or of the whole world.
    ///
    /// It is [`Entities::call`], except that a func which is written in a script language can then use all of this
    /// context, and not only the entities.
    pub fn call(&mut self, entity: Option<Entity>, name: &str, arguments: &[Value]) -> Result<Value> {
        let (entities, mut answer) = (self.entities.as_deref_mut().ok_or_else(no_entities)?, Ok(Value::NULL));
        let scripts = self.services.scripts.clone();
        let rest = RefCell::new(Context::new(self.services).since(self.since));
        scripts.lend(0, &rest, &mut || answer = entities.call(entity, name, arguments));
        answer
    }

    /// Sends an event to everyone, within this frame.
    pub fn raise(&mut self, event: Event) {
        self.services.raise(None, event);
    }

    /// Sends an event to one entity and then up through its parents, within this frame.
    pub fn raise_to(&mut self, entity: Entity, event: Event) {
        self.services.raise(Some(entity), event);
    }
}

#[cold]
fn no_entities() -> Error {
    Error::new("the current scene has no entities")
}

#[cold]
fn no_transform() -> Error {
    Error::new("the entity has no transform, or has been despawned")
}

/// For scenes that run scripts.
impl<'a> Context<'a> {
    /// The context of a scene: it has no entities, and "just pressed" means in this frame.
    pub fn new(services: &'a mut Services) -> Self {
        Self { since: services.frame_start, services, entities: None, entity: None, is_restored: false }
    }

    /// The context of a script among `entities`, attached to `entity` if there is one.
    #[inline]
    pub fn for_script<'b>(
        &'b mut self,
        entities: &'b mut dyn Entities,
        entity: Option<Entity>,
    ) -> Context<'b> {
        Context {
            services: self.services,
            entities: Some(entities),
            entity,
            since: self.since,
            is_restored: false,
        }
    }

    /// Makes [`input`](Self::input) tell what has changed since `mark`.
    #[inline]
    #[must_use]
    pub fn since(self, mark: InputMark) -> Self {
        Self { since: mark, ..self }
    }

    /// The same context, with this answer to [`is_restored`](Self::is_restored).
    #[must_use]
    pub fn restoring(&mut self, is_restored: bool) -> Context<'_> {
        let entities = self.entities.as_deref_mut();
        Context { services: self.services, entities, entity: self.entity, since: self.since, is_restored }
    }

    /// The whole state of the input, for a scene that keeps marks of its own.
    #[inline]
    pub fn input_state(&self) -> &crate::InputState {
        &self.services.input
    }

    /// The registered scripts.
    pub fn scripts(&self) -> &ScriptRegistry {
        &self.services.scripts
    }

    /// The source of real time, for keeping to an allowance. What it decides belongs in the
    /// [journal](Self::journal).
    pub fn clock(&self) -> &Arc<dyn Clock> {
        &self.services.clock
    }

    /// Reads values as the current scene's file would be read.
    pub fn decoder(&self) -> Decoder {
        self.entities.as_deref().map_or(&self.services.decoder, Entities::decoder).clone()
    }

    pub(crate) fn with_entities(self, entities: Option<&'a mut dyn Entities>) -> Self {
        Self { entities, ..self }
    }

    /// Called by the default body of a hook. That holds for every instance of `S`, so none is asked again.
    pub(super) fn lacks<S: ?Sized + 'static>(&self, hook: Hook) {
        self.services.scripts.mark_lacking(TypeId::of::<S>(), hook);
    }
}

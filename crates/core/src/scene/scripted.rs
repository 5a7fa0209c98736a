//! Running the scripts of entities, for any scene that has some.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::ops::Bound;

use crate::{
    Allowance, Context, Entities, Entity, Error, Event, Frame, Input, ReloadRequest, Result, SaveRequest,
    SavedScene, Scene, ScriptCall, ScriptList, UpdateReport,
};

/// Scripts that spawn scripts as they attach. Past this many generations, they are doing so without end.
const MOST_WAVES: usize = 1000;

/// A script's entity, and how many scripts were attached before it.
type Place = (Entity, u64);

/// The scripts that [`Entities::add_script`] has been given, until a [`ScriptedScene`] attaches them.
#[derive(Debug, Default)]
pub struct ScriptQueue(Vec<(Entity, ScriptCall)>);

impl ScriptQueue {
    /// Adds a script for an entity, behind the others.
    pub fn push(&mut self, entity: Entity, script: ScriptCall) {
        self.0.push((entity, script));
    }
}

/// A scene whose entities' scripts are run for it, so that it need only store entities, update and draw.
///
/// `on_fixed_update` and `on_update` run before the scene's own methods, and `on_late_update` and `on_draw` after them.
/// No script is ever deferred, and one whose file is unread attaches in a later frame. It cannot be saved while any
/// entity has a script.
///
/// The `hecs_scene` example of the `sandbox` crate shows a whole scene that is made this way.
pub struct ScriptedScene<S> {
    scene: S,
    queue: fn(&mut S) -> &mut ScriptQueue,
    /// Each list holds one script, since an entity may go between two of its scripts.
    attached: BTreeMap<Place, ScriptList>,
    /// Those that have been made, and whose hooks have not yet run.
    made: VecDeque<(Entity, ScriptList)>,
    /// Those whose files are still being read, and those behind them on the same entities.
    unread: Vec<(Entity, ScriptCall)>,
    /// Whether files are waited for, as they are until the scene attaches.
    waits: bool,
    count: u64,
}

impl<S: Scene> ScriptedScene<S> {
    /// Wraps a scene that has [entities](Scene::entities). `queue` leads to the one that its
    /// [`Entities::add_script`] pushes to, which this keeps empty.
    pub fn new(scene: S, queue: fn(&mut S) -> &mut ScriptQueue) -> Self {
        Self {
            scene,
            queue,
            attached: BTreeMap::new(),
            made: VecDeque::new(),
            unread: Vec::new(),
            waits: true,
            count: 0,
        }
    }

    fn queue_unread(&mut self) {
        (self.queue)(&mut self.scene).0.splice(..0, self.unread.drain(..));
    }

    fn make(&mut self, cx: &mut Context<'_>) {
        for (entity, mut call) in std::mem::take(&mut (self.queue)(&mut self.scene).0) {
            if !self.waits
                && (!call.poll_file(cx.assets()) || self.unread.iter().any(|(own, _)| *own == entity))
            {
                self.unread.push((entity, call));
            } else if let Some(entities) = self.scene.entities().filter(|entities| entities.contains(entity))
            {
                let mut script = ScriptList::default();
                script.prepare(&cx.for_script(entities, Some(entity)), [&call]);
                self.made.push_back((entity, script));
            }
        }
    }

    /// Attaches the scripts that wait, and then those that they add.
    fn settle(&mut self, cx: &mut Context<'_>) {
        for _ in 0..MOST_WAVES {
            self.make(cx);
            if self.made.is_empty() {
                return;
            }
            while let Some((entity, mut script)) = self.made.pop_front() {
                if let Some(entities) = self.scene.entities().filter(|entities| entities.contains(entity)) {
                    script.attach(&mut cx.for_script(entities, Some(entity)));
                    self.attached.insert((entity, self.count), script);
                    self.count += 1;
                }
            }
        }
        if let Some((_, call)) = (self.queue)(&mut self.scene).0.drain(..).next() {
            let error =
                Error::new(format!("scripts have been spawning scripts for {MOST_WAVES} generations"));
            let error = error.with_help("look for an `on_attach` that spawns its own prefab");
            cx.reporter().report(error.at(call.location()));
        }
    }

    /// Detaches the scripts of the entities that have gone, and attaches those that wait.
    fn catch_up(&mut self, cx: &mut Context<'_>) {
        while let Some(entities) = self.scene.entities() {
            let gone: Vec<_> =
                self.attached.extract_if(.., |&(entity, _), _| !entities.contains(entity)).collect();
            if gone.is_empty() {
                break;
            }
            for ((entity, _), mut script) in gone.into_iter().rev() {
                script.detach(&mut cx.for_script(entities, Some(entity)));
            }
        }
        self.settle(cx);
    }

    /// Runs a hook of each active script, of all entities or of `only` one, until it answers true. Those that attach
    /// meanwhile wait for the next time.
    fn offer(
        &mut self,
        cx: &mut Context<'_>,
        only: Option<Entity>,
        mut hook: impl FnMut(&mut ScriptList, &mut Context<'_>) -> bool,
    ) -> bool {
        self.settle(cx);
        let (mut from, count) =
            (only.map_or(Bound::Unbounded, |entity| Bound::Included((entity, 0))), self.count);
        let to = only.map_or(Bound::Unbounded, |entity| Bound::Included((entity, u64::MAX)));
        while let Some((&(entity, number), script)) = self.attached.range_mut((from, to)).next() {
            from = Bound::Excluded((entity, number));
            let entities =
                self.scene.entities().filter(|entities| number < count && entities.is_active(entity));
            let answer =
                entities.is_some_and(|entities| hook(script, &mut cx.for_script(entities, Some(entity))));
            self.settle(cx);
            if answer {
                return true;
            }
        }
        false
    }

    fn run_all(&mut self, cx: &mut Context<'_>, mut hook: impl FnMut(&mut ScriptList, &mut Context<'_>)) {
        self.offer(cx, None, |script, cx| {
            hook(script, cx);
            false
        });
        self.catch_up(cx);
    }
}

impl<S> fmt::Debug for ScriptedScene<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptedScene").finish_non_exhaustive()
    }
}

#[warn(clippy::missing_trait_methods, reason = "a default would hide the scene's own method")]
impl<S: Scene> Scene for ScriptedScene<S> {
    fn prepare(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        self.scene.prepare(cx, allowance).inspect(|_| self.make(cx))
    }

    fn attach(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        self.waits = false;
        self.scene.attach(cx, allowance).inspect(|_| self.settle(cx))
    }

    fn start(&mut self, cx: &mut Context<'_>) -> Result {
        self.scene.start(cx).inspect(|()| self.catch_up(cx))
    }

    fn begin_frame(&mut self, cx: &mut Context<'_>) -> Result {
        self.queue_unread();
        self.scene.begin_frame(cx).inspect(|()| self.catch_up(cx))
    }

    fn intercept_event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<bool> {
        self.scene.intercept_event(cx, event)
    }

    fn resolve_event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<bool> {
        Ok(self.scene.resolve_event(cx, event)?
            || self.offer(cx, None, |script, cx| script.resolve_event(cx, event)))
    }

    fn resolve_entity_event(&mut self, cx: &mut Context<'_>, entity: Entity, event: &Event) -> Result<bool> {
        let mut next =
            Some(entity).filter(|&entity| self.entities().is_some_and(|all| all.is_active(entity)));
        while let Some(hearer) = next {
            // Before its scripts run, since they may despawn it.
            next = self.entities().and_then(|entities| entities.parent(hearer));
            if self.offer(cx, Some(hearer), |script, cx| script.resolve_event(cx, event)) {
                return Ok(true);
            }
        }
        self.scene.resolve_entity_event(cx, entity, event)
    }

    fn handle_input(&mut self, cx: &mut Context<'_>, input: Input<'_>) -> Result {
        self.scene.handle_input(cx, input)
    }

    fn fixed_update(&mut self, cx: &mut Context<'_>, step: f32) -> Result {
        self.run_all(cx, |script, cx| script.fixed_update(cx, step));
        self.scene.fixed_update(cx, step)
    }

    fn update(&mut self, cx: &mut Context<'_>, dt: f32, allowance: Allowance) -> Result<UpdateReport> {
        let start = cx.clock().now();
        self.run_all(cx, |script, cx| script.update(cx, dt));
        let left = allowance.less(cx.clock().now().saturating_sub(start));
        let report = self.scene.update(cx, dt, left);
        self.run_all(cx, |script, cx| script.late_update(cx, dt));
        report.map(|report| UpdateReport { time: cx.clock().now().saturating_sub(start), ..report })
    }

    fn draw(&mut self, cx: &mut Context<'_>, frame: &mut Frame) -> Result {
        let drawn = self.scene.draw(cx, frame);
        self.run_all(cx, |script, cx| script.draw(cx, frame));
        drawn
    }

    fn draw_colliders(&self, frame: &mut Frame) -> Result {
        self.scene.draw_colliders(frame)
    }

    fn detach(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        if let Some(entities) = self.scene.entities() {
            for ((entity, _), mut script) in std::mem::take(&mut self.attached).into_iter().rev() {
                script.detach(&mut cx.for_script(entities, Some(entity)));
            }
        }
        self.scene.detach(cx, allowance)
    }

    fn stop(&mut self, cx: &mut Context<'_>) -> Result {
        self.scene.stop(cx)
    }

    fn entities(&mut self) -> Option<&mut dyn Entities> {
        self.scene.entities()
    }

    fn save(&mut self, cx: &mut Context<'_>, request: &SaveRequest<'_>) -> Result<SavedScene> {
        self.catch_up(cx);
        let is_alive = |entity| self.scene.entities().is_some_and(|entities| entities.contains(entity));
        if !self.attached.is_empty() || self.unread.iter().map(|&(entity, _)| entity).any(is_alive) {
            return Err(Error::new("the scripts of its entities would be lost")
                .with_help("keep what must last in stored values, or in the scene's own scripts"));
        }
        self.scene.save(cx, request)
    }

    fn fingerprint(&self) -> u64 {
        self.scene.fingerprint()
    }

    fn reload(&mut self, cx: &mut Context<'_>, request: &ReloadRequest<'_>) -> Result {
        self.scene.reload(cx, request)
    }
}

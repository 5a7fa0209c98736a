//! Worlds and scenes with a clock that tests move, and a record of what ran.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use caique_core::{
    Allowance, Assets, Context, Event, ManualClock, Reporter, Result, Scene, ScriptRegistry, Services,
    UpdateReport,
};
use caique_ecs::{EcsScene, World};

/// A power of two near a sixtieth, so that any number of steps adds up exactly.
pub(crate) const DT: f32 = 1.0 / 64.0;

pub(crate) fn micros(count: u64) -> Duration {
    Duration::from_micros(count)
}

/// A world that keeps its problems for [`problems`], and the clock that it reads.
pub(crate) fn timed_world() -> (World, ManualClock) {
    let (mut world, clock) =
        (World::from_assets(Assets::without_files(Reporter::collecting())), ManualClock::default());
    world.set_clock(clock.clone());
    (world, clock)
}

pub(crate) fn world() -> World {
    timed_world().0
}

pub(crate) fn step(world: &mut World) -> UpdateReport {
    world.update(DT, Allowance::UNLIMITED)
}

/// What has been reported since the last call, as the user would read it.
pub(crate) fn problems(world: &World) -> Vec<String> {
    world.reporter().take().iter().map(ToString::to_string).collect()
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// A list that closures add to. Clones share it.
pub(crate) struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T: Clone + Send> Log<T> {
    pub(crate) fn new() -> Self {
        Self(Arc::default())
    }

    pub(crate) fn push(&self, entry: T) {
        self.0.lock().unwrap().push(entry);
    }

    pub(crate) fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap())
    }

    /// A system or logic that adds what `entry` makes of its `dt`.
    pub(crate) fn writer<F: Fn(f32) -> T + Send>(
        &self,
        entry: F,
    ) -> impl FnMut(&mut World, f32) -> Result + Send + use<T, F> {
        let log = self.clone();
        move |_, dt| {
            log.push(entry(dt));
            Ok(())
        }
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A scene, driven as the app loop would drive it.
pub(crate) struct Stage {
    pub scene: EcsScene,
    pub services: Services,
    pub clock: ManualClock,
}

impl Stage {
    pub(crate) fn new(scripts: ScriptRegistry) -> Self {
        let (assets, clock) = (Assets::without_files(Reporter::collecting()), ManualClock::default());
        let scene = EcsScene::new(World::from_assets(assets.clone()));
        let services = Services::new(assets, scripts).with_clock(clock.clone());
        let mut stage = Self { scene, services, clock };
        stage.with(|scene, cx| scene.start(cx));
        stage
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.scene.world_mut()
    }

    pub(crate) fn with<T>(&mut self, hook: impl FnOnce(&mut EcsScene, &mut Context) -> Result<T>) -> T {
        hook(&mut self.scene, &mut Context::new(&mut self.services)).unwrap()
    }

    /// Starts a frame, and passes on the window's events.
    pub(crate) fn begin(&mut self, dt: f32, events: &[Event]) {
        self.services.begin_frame(dt);
        for event in events {
            self.services.apply(event);
            self.with(|scene, cx| scene.resolve_event(cx, event));
        }
        self.with(|scene, cx| {
            let state = cx.input_state().clone();
            scene.handle_input(cx, state.since(state.mark()))
        });
    }

    pub(crate) fn frame(&mut self, dt: f32, allowance: Allowance, events: &[Event]) -> UpdateReport {
        self.begin(dt, events);
        self.with(|scene, cx| scene.update(cx, dt, allowance))
    }

    pub(crate) fn step(&mut self) -> UpdateReport {
        self.frame(DT, Allowance::UNLIMITED, &[])
    }
}

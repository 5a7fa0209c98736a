//! A scene with the scripts around it, and the order in which they all run.

use std::sync::Arc;

use super::Services;
use crate::{
    Allowance, Color, Context, Entities, Event, FixedSteps, Frame, InputMark, Scene, SceneFile, ScriptCalls,
    ScriptList, UpdateReport,
};

/// The owners of scripts other than entities, in the order in which events reach them.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    App,
    Unit,
    Window,
    Scene,
}

pub(super) struct Stage {
    pub services: Services,
    pub name: Arc<str>,
    scene: Box<dyn Scene>,
    background: Option<Color>,
    /// Indexed by [`Owner`].
    scripts: [ScriptList; 4],
    steps: FixedSteps,
    /// The input that the last fixed step saw. A frame may have no step, and the next must not miss a press.
    last_step: InputMark,
}

impl Stage {
    pub(super) fn new(
        services: Services,
        scene: Box<dyn Scene>,
        file: &SceneFile,
        steps: FixedSteps,
    ) -> Self {
        Self {
            last_step: services.input.mark(),
            services,
            name: file.name.as_str().into(),
            scene,
            background: file.background,
            scripts: Default::default(),
            steps,
        }
    }

    pub(super) fn entities(&mut self) -> Option<&mut dyn Entities> {
        self.scene.entities()
    }

    pub(super) fn attach(&mut self, owner: Owner, calls: &ScriptCalls) {
        let mut cx = Context::new(&mut self.services).with_entities(self.scene.entities());
        self.scripts[owner as usize].attach(&mut cx, calls.iter());
    }

    pub(super) fn start(&mut self) {
        self.on_scene(None, |scene, cx| scene.start(cx));
        self.deliver_raised();
    }

    /// Passes on an event from the window.
    pub(super) fn handle(&mut self, event: &Event) {
        self.services.apply(event);
        self.broadcast(event);
        self.deliver_raised();
    }

    /// Runs one frame's logic. `allowance` is asked at the last moment, so that it counts all that went before.
    pub(super) fn update(&mut self, dt: f32, allowance: impl FnOnce(&Services) -> Allowance) -> UpdateReport {
        let (input, frame_start) = (self.services.input.clone(), self.services.frame_start);
        self.on_scene(None, |scene, cx| scene.handle_input(cx, input.since(frame_start)));
        for _ in 0..self.steps.advance(dt) {
            let (step, since) = (self.steps.step(), std::mem::replace(&mut self.last_step, input.mark()));
            self.on_scripts(Some(since), |scripts, cx| scripts.fixed_update(cx, step));
            self.on_scene(Some(since), |scene, cx| scene.fixed_update(cx, step));
            self.deliver_raised();
        }
        self.on_scripts(None, |scripts, cx| scripts.update(cx, dt));
        self.deliver_raised();
        let allowance = allowance(&self.services);
        let report = self.on_scene(None, |scene, cx| scene.update(cx, dt, allowance));
        self.deliver_raised();
        self.on_scripts(None, |scripts, cx| scripts.late_update(cx, dt));
        self.deliver_raised();
        report
    }

    pub(super) fn draw(&mut self, frame: &mut Frame) {
        frame.begin(self.services.conventions, self.services.time.elapsed as f32);
        if let Some(background) = self.background {
            frame.set_background(background);
        }
        self.on_scene(None, |scene, cx| scene.draw(cx, frame));
        self.on_scripts(None, |scripts, cx| scripts.draw(cx, frame));
        self.deliver_raised();
    }

    /// Ends everything, innermost first.
    pub(super) fn stop(&mut self) {
        self.on_scene(None, |scene, cx| scene.stop(cx));
        let mut cx = Context::new(&mut self.services).with_entities(self.scene.entities());
        self.scripts.iter_mut().rev().for_each(|scripts| scripts.detach(&mut cx));
    }

    fn broadcast(&mut self, event: &Event) {
        let mut resolved = false;
        self.on_scripts(None, |scripts, cx| resolved = resolved || scripts.resolve_event(cx, event));
        resolved = resolved || self.on_scene(None, |scene, cx| scene.resolve_event(cx, event));
        if !resolved && *event == Event::CloseRequested {
            self.services.window.is_closing = true;
        }
    }

    fn deliver_raised(&mut self) {
        while let Some((target, event)) = self.services.next_raised() {
            match target {
                Some(entity) => {
                    _ = self.on_scene(None, |scene, cx| scene.resolve_entity_event(cx, entity, &event))
                }
                None => self.broadcast(&event),
            }
        }
    }

    fn on_scripts(
        &mut self,
        since: Option<InputMark>,
        mut run: impl FnMut(&mut ScriptList, &mut Context<'_>),
    ) {
        let since = since.unwrap_or(self.services.frame_start);
        let mut cx = Context::new(&mut self.services).with_entities(self.scene.entities()).since(since);
        self.scripts.iter_mut().for_each(|scripts| run(scripts, &mut cx));
    }

    fn on_scene<T: Default>(
        &mut self,
        since: Option<InputMark>,
        run: impl FnOnce(&mut dyn Scene, &mut Context<'_>) -> crate::Result<T>,
    ) -> T {
        let since = since.unwrap_or(self.services.frame_start);
        let result = run(&mut *self.scene, &mut Context::new(&mut self.services).since(since));
        self.services.decoder.reporter().ok(result).unwrap_or_default()
    }
}

//! The scene in front with the scripts around it, and the order in which they all run.

use super::playing::Playing;
use crate::{Allowance, Context, Event, InputMark, KeyCode, ScriptList, Time, UpdateReport};

pub(super) struct Cast<'a> {
    /// The scripts of the app, the playing unit and the window, in the order in which events reach them.
    pub outer: [&'a mut ScriptList; 3],
    /// The app's scripts hear the events of every unit, and run only in the main one.
    pub is_main: bool,
    pub playing: &'a mut Playing,
    /// A frozen scene, or the first on its way in, whose entities stand in while the one in front has none.
    pub behind: Option<&'a mut Playing>,
}

impl Cast<'_> {
    /// Passes on an event from the window.
    pub(super) fn handle(&mut self, event: &Event) {
        self.playing.apply(event);
        self.broadcast(event);
        self.deliver_raised();
    }

    /// Runs one frame's logic. `allowance` is asked at the last moment, so that it counts all that went before.
    pub(super) fn update(&mut self, allowance: impl FnOnce() -> Allowance) -> UpdateReport {
        let (time, frame_start) = (self.playing.services.time, self.playing.services.frame_start);
        let dt = time.dt;
        self.playing.handle_input();
        for to_come in (0..self.playing.steps.advance(dt)).rev() {
            let Playing { services, steps, last_step, .. } = &mut *self.playing;
            let (step, input) = (steps.step(), &services.input);
            let elapsed = time.elapsed - steps.owed - f64::from(step) * f64::from(to_come);
            services.time = Time { dt: step, elapsed, ..time };
            let since = input.past_pause(std::mem::replace(last_step, input.mark()));
            self.on_scripts(self.is_main, since, |scripts, cx| scripts.fixed_update(cx, step));
            self.playing.on_scene(|scene, cx| scene.fixed_update(&mut cx.since(since), step));
            self.deliver_raised();
        }
        self.playing.services.time = time;
        self.on_scripts(self.is_main, frame_start, |scripts, cx| scripts.update(cx, dt));
        self.deliver_raised();
        let report = self.playing.on_scene(|scene, mut cx| scene.update(&mut cx, dt, allowance()));
        self.deliver_raised();
        self.on_scripts(self.is_main, frame_start, |scripts, cx| scripts.late_update(cx, dt));
        self.deliver_raised();
        report.unwrap_or_default()
    }

    pub(super) fn draw(&mut self) {
        let outer = &mut self.outer[usize::from(!self.is_main)..];
        self.playing.draw(|cx, frame| outer.iter_mut().for_each(|scripts| scripts.draw(cx, frame)));
        self.deliver_raised();
    }

    /// Ends the scripts around the scene, innermost first.
    pub(super) fn detach(&mut self) {
        let Playing { services, scene, .. } = &mut *self.playing;
        let entities = scene.entities().or_else(|| self.behind.as_mut()?.scene.entities());
        let mut cx = Context::new(services).with_entities(entities);
        self.outer[usize::from(!self.is_main)..].iter_mut().rev().for_each(|scripts| scripts.detach(&mut cx));
    }

    fn broadcast(&mut self, event: &Event) {
        let (mut resolved, since) = (false, self.playing.services.frame_start);
        self.on_scripts(true, since, |scripts, cx| resolved = resolved || scripts.resolve_event(cx, event));
        resolved = resolved
            || self.playing.on_scene(|scene, mut cx| scene.resolve_event(&mut cx, event)) == Some(true);
        let unit = &self.playing.services.unit;
        match event {
            _ if resolved => {}
            Event::CloseRequested => unit.is_closing.set(true),
            Event::KeyPressed(KeyCode::F3) => unit.is_inspected.set(!unit.is_inspected.get()),
            _ => {}
        }
    }

    pub(super) fn deliver_raised(&mut self) {
        while let Some((target, event)) = self.playing.services.next_raised() {
            match target {
                Some(entity) => {
                    _ = self
                        .playing
                        .on_scene(|scene, mut cx| scene.resolve_entity_event(&mut cx, entity, &event))
                }
                None => self.broadcast(&event),
            }
        }
    }

    fn on_scripts(
        &mut self,
        with_app: bool,
        since: InputMark,
        mut run: impl FnMut(&mut ScriptList, &mut Context<'_>),
    ) {
        let Playing { services, scene, scripts, .. } = &mut *self.playing;
        let entities = scene.entities().or_else(|| self.behind.as_mut()?.scene.entities());
        let mut cx = Context::new(services).with_entities(entities).since(since);
        self.outer[usize::from(!with_app)..].iter_mut().for_each(|scripts| run(scripts, &mut cx));
        run(scripts, &mut cx);
    }
}

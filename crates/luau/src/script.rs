//! An instance as the engine calls it.
//!
//! No hook returns an error: the engine would drop the script, and it has to be there when its file is mended.

use std::rc::Rc;

use caique_core::{Context, Error, Event, Frame, Result, Script, Severity};

use crate::api::event_table;
use crate::class::Slot;
use crate::file::File;
use crate::instance::Instance;
use crate::scope::{Reach, Scope};
use crate::timers::Action;
use crate::vm::{Datum, Fault, FunctionId, Receiver};

/// A timer that is due within this many seconds fires, so that rounding does not put it off for a frame.
const SLACK: f64 = 1e-6;

/// It has its own copies of what every call needs, so that the instance is not touched.
pub(crate) struct LuauScript {
    file: Rc<File>,
    this: Receiver,
    /// The revision of the file that it is up to date with and has not failed in, or 0.
    ready_for: u32,
    pub instance: Rc<Instance>,
}

impl LuauScript {
    pub(crate) fn new(instance: Rc<Instance>) -> Self {
        Self {
            file: instance.file.clone(),
            this: Receiver::new(instance.table.clone()),
            ready_for: 0,
            instance,
        }
    }

    #[inline(always)]
    fn is_ready(&mut self, cx: &mut Context<'_>) -> bool {
        self.ready_for == self.file.revision.get() || self.catch_up(cx)
    }

    /// Takes in the file's version, and runs `on_attach` if that has never come to its end.
    #[cold]
    fn catch_up(&mut self, cx: &mut Context<'_>) -> bool {
        let (instance, revision) = (self.instance.clone(), self.file.revision.get());
        let Some(class) = (instance.failed_in.get() != revision).then(|| self.file.class()).flatten() else {
            return false;
        };
        instance.entity.set(cx.entity().ok());
        let taken = instance
            .adopt(class.clone())
            .and_then(|()| cx.entities().map_or(Ok(()), |entities| instance.offer(&class.funcs, entities)));
        drop(class);
        if let Err(error) = taken {
            instance.fail(error, None, cx.entities().ok().map(|entities| &*entities));
            return false;
        }
        if revision != self.file.revision.get() {
            return false;
        }
        self.ready_for = revision;
        if !instance.is_attached.get() {
            self.this.table().set(&"entity".into(), &instance.entity.get().into());
            let before = instance.timers.borrow().iter().map(|timer| timer.id).collect::<Vec<_>>();
            self.hook(Slot::Attach, cx, None, &[instance.is_restored.get().into()]);
            instance.is_attached.set(self.ready_for == self.file.revision.get());
            if !instance.is_attached.get() {
                // It will run again, and set its own again.
                instance.timers.borrow_mut().retain(|timer| before.contains(&timer.id));
            }
        }
        self.ready_for == self.file.revision.get()
    }

    /// Runs a hook that takes a number: the hot path.
    #[inline(always)]
    fn step(&mut self, slot: Slot, cx: &mut Context<'_>, dt: f32) {
        let (file, runtime) = (&*self.file, &self.file.runtime);
        let Some(hook) = file.hooks[slot as usize].get() else { return };
        let mut scope = Scope::new(runtime, Reach::Game(cx), Some(&self.instance));
        let result = runtime.machine.call_hook(&mut scope, file.owner, hook, &self.this, dt.into());
        self.conclude(result, cx);
    }

    fn hook(
        &mut self,
        slot: Slot,
        cx: &mut Context<'_>,
        frame: Option<&mut Frame>,
        arguments: &[Datum],
    ) -> Option<Datum> {
        self.call(self.file.hooks[slot as usize].get()?, cx, frame, arguments)
    }

    fn call(
        &mut self,
        function: FunctionId,
        cx: &mut Context<'_>,
        frame: Option<&mut Frame>,
        arguments: &[Datum],
    ) -> Option<Datum> {
        let runtime = &self.file.runtime;
        let mut scope = Scope::new(runtime, Reach::Game(cx), Some(&self.instance));
        scope.frame = frame;
        let result =
            runtime.machine.call(&mut scope, self.file.owner, function, Some(self.this.table()), arguments);
        self.conclude(result, cx)
    }

    #[inline(always)]
    fn conclude<T>(&mut self, result: Result<T, Box<Fault>>, cx: &mut Context<'_>) -> Option<T> {
        let result = result.map_err(|fault| self.fail(*fault, cx)).ok();
        if let Some(owner) = self.file.runtime.machine.take_hog() {
            self.file.runtime.stop_hog(owner);
        }
        result
    }

    #[cold]
    fn fail(&mut self, fault: Fault, cx: &mut Context<'_>) {
        self.ready_for = 0;
        self.instance.fail_with(fault, cx.entities().ok().map(|entities| &*entities));
    }

    /// Fires the timers that are due, earliest first, and each once. False if the script has failed.
    #[inline(never)]
    fn run_timers(&mut self, cx: &mut Context<'_>, dt: f32) -> bool {
        let (mut due, revision) = (Vec::new(), self.file.revision.get());
        for timer in self.instance.timers.borrow_mut().iter_mut().filter(|timer| timer.missed_in != revision)
        {
            timer.left -= f64::from(dt);
            due.extend((timer.left <= SLACK && dt > 0.0).then_some((timer.left, timer.id)));
        }
        due.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, id) in due {
            let (function, value) = {
                let mut timers = self.instance.timers.borrow_mut();
                // An earlier action may have cancelled it.
                let Some(at) = timers.iter().position(|timer| timer.id == id) else { continue };
                let function = match &timers[at].action {
                    Action::Nothing => Ok(None),
                    Action::Function(function) => Ok(Some(function.clone())),
                    Action::Method(name) => self.instance.method(name).map(Some),
                };
                // An edit has taken the method away, or the save is of an older game.
                let Some(function) = cx.reporter().ok(function.map_err(|error| self.stalled(error))) else {
                    (timers[at].left, timers[at].missed_in) = (0.0, revision);
                    continue;
                };
                let due = (function, timers[at].value.clone());
                match timers[at].period {
                    Some(period) => timers[at].left = (timers[at].left + period).max(0.0),
                    None => drop(timers.remove(at)),
                }
                due
            };
            let Some(function) = function else { continue };
            self.call(function.id(), cx, None, (value != Datum::Nil).then_some(value).as_slice());
            if self.ready_for != self.file.revision.get() {
                return false;
            }
        }
        true
    }

    #[cold]
    fn stalled(&self, error: Error) -> Error {
        let File { path, runtime, .. } = &*self.file;
        let error = error.with_context(format_args!("a timer of the script `{path}` waits for its method"));
        error.with_severity(Severity::Warning).at(runtime.line(path, 1))
    }
}

impl Script for LuauScript {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        self.instance.is_restored.set(cx.is_restored());
        self.catch_up(cx);
        Ok(())
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        if !self.is_ready(cx) {
            return Ok(false);
        }
        let Some(event) = cx.reporter().ok(event_table(&self.file.runtime.machine, event)).flatten() else {
            return Ok(false);
        };
        Ok(self.hook(Slot::Event, cx, None, &[event.into()]) == Some(Datum::Bool(true)))
    }

    fn on_fixed_update(&mut self, cx: &mut Context, step: f32) -> Result {
        if self.is_ready(cx) {
            self.step(Slot::FixedUpdate, cx, step);
        }
        Ok(())
    }

    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        if self.is_ready(cx) && (self.file.timers.get() == 0 || self.run_timers(cx, dt)) {
            self.step(Slot::Update, cx, dt);
        }
        Ok(())
    }

    fn on_late_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        if self.is_ready(cx) {
            self.step(Slot::LateUpdate, cx, dt);
        }
        Ok(())
    }

    fn on_draw(&mut self, cx: &mut Context, frame: &mut Frame) -> Result {
        if self.is_ready(cx) {
            self.instance.forget_drawn();
            // One that has run away has drawn more than can be shown.
            frame.draw_or_undo(|frame| self.hook(Slot::Draw, cx, Some(frame), &[]).is_some());
        }
        Ok(())
    }

    fn on_edit(&mut self, cx: &mut Context) -> Result {
        let was_attached = self.instance.is_attached.get();
        if self.is_ready(cx) && was_attached {
            self.hook(Slot::Edit, cx, None, &[]);
        }
        Ok(())
    }

    fn on_detach(&mut self, cx: &mut Context) -> Result {
        if self.instance.is_attached.get() && self.is_ready(cx) {
            self.hook(Slot::Detach, cx, None, &[]);
        }
        cx.entities().map_or(Ok(()), |entities| self.instance.offer(&[], entities))
    }

    fn is_deferrable(&self) -> bool {
        self.file.class().is_none_or(|class| class.is_deferrable)
    }
}

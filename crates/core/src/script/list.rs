//! The scripts of one owner.

use std::fmt;
use std::rc::Rc;

use super::{Context, Hook, Script, ScriptCall, ScriptCalls, ScriptEdit, ScriptKind};
use crate::{Decoder, Entities, Event, Frame, Result, Value, catch_panic};

struct Made {
    script: Box<dyn Script>,
    kind: Rc<ScriptKind>,
    call: ScriptCall,
    /// The [revision](ScriptKind::revision) that it has heard of.
    revision: u32,
}

/// The scripts of one owner, run in order and never deferred. One that fails is reported and dropped.
///
/// It is for scenes and loops that run scripts themselves, as [the first example](crate#with-no-module) does.
#[derive(Default)]
pub struct ScriptList {
    attached: Vec<Made>,
    waiting: Vec<Made>,
    /// Those whose parameters did not fit their files, each with the revision that refused them.
    refused: Vec<(ScriptCall, Rc<ScriptKind>, u32)>,
}

impl ScriptList {
    /// Makes each script, and runs no hook. One that is unknown or broken is reported and left out, until its file
    /// is edited.
    pub fn prepare<'a>(&mut self, cx: &Context<'_>, calls: impl IntoIterator<Item = &'a ScriptCall>) {
        let decoder = cx.decoder();
        let make = |call: &ScriptCall| {
            let kind = cx.reporter().ok(cx.scripts().find(call, decoder.assets()))?;
            let Some(script) = cx.reporter().ok(kind.create(call, &decoder)) else {
                self.refused
                    .extend(kind.file.is_some().then(|| (call.clone(), kind.clone(), kind.revision())));
                return None;
            };
            Some(Made { script, revision: kind.revision(), kind, call: call.clone() })
        };
        self.waiting.extend(calls.into_iter().filter_map(make));
    }

    /// Runs the `on_attach` of each script that has been prepared.
    pub fn attach(&mut self, cx: &mut Context<'_>) {
        run(&mut self.waiting, cx, None, |script, cx| script.on_attach(cx));
        self.attached.append(&mut self.waiting);
    }

    /// Offers `event` to each script until one resolves it.
    pub fn resolve_event(&mut self, cx: &mut Context<'_>, event: &Event) -> bool {
        let mut resolved = false;
        run(&mut self.attached, cx, Some(Hook::Event), |script, cx| {
            resolved = resolved || script.resolve_event(cx, event)?;
            Ok(())
        });
        resolved
    }

    /// Runs each `on_fixed_update`.
    pub fn fixed_update(&mut self, cx: &mut Context<'_>, step: f32) {
        run(&mut self.attached, cx, Some(Hook::FixedUpdate), |script, cx| script.on_fixed_update(cx, step));
    }

    /// Runs each `on_update`.
    pub fn update(&mut self, cx: &mut Context<'_>, dt: f32) {
        while let Some(at) = self.refused.iter().position(|(_, kind, revision)| kind.revision() != *revision)
        {
            let (call, ..) = self.refused.remove(at);
            self.prepare(cx, [&call]);
            self.attach(cx);
        }
        run(&mut self.attached, cx, Some(Hook::Update), |script, cx| script.on_update(cx, dt));
    }

    /// Runs each `on_late_update`.
    pub fn late_update(&mut self, cx: &mut Context<'_>, dt: f32) {
        run(&mut self.attached, cx, Some(Hook::LateUpdate), |script, cx| script.on_late_update(cx, dt));
    }

    /// Runs each `on_draw`.
    pub fn draw(&mut self, cx: &mut Context<'_>, frame: &mut Frame) {
        run(&mut self.attached, cx, Some(Hook::Draw), |script, cx| script.on_draw(cx, frame));
    }

    /// Runs each `on_detach`, last script first, and drops them all.
    pub fn detach(&mut self, cx: &mut Context<'_>) {
        let mut leaving = std::mem::take(self).attached;
        leaving.reverse();
        run(&mut leaving, cx, None, |script, cx| script.on_detach(cx));
    }

    /// Lets scripts that outlast scenes give a new one their funcs.
    pub(crate) fn join(&self, cx: &mut Context<'_>) {
        for Made { script, kind, .. } in &self.attached {
            if let Some((file, entities)) = kind.file.as_ref().zip(cx.entities().ok()) {
                let joined = catch_panic(|| file.join(&**script, entities));
                cx.reporter().ok(joined);
            }
        }
    }

    /// The `scripts` list that makes them again as they are now.
    pub(crate) fn save(&self, decoder: &Decoder, entities: Option<&dyn Entities>) -> Result<Value> {
        self.attached
            .iter()
            .map(|made| made.kind.save(&*made.script, &made.call, decoder, entities))
            .collect()
    }

    /// Carries out the difference between two versions of a file, each with the decoder that knows its ids.
    pub(crate) fn edit(
        &mut self,
        cx: &mut Context<'_>,
        old: (&ScriptCalls, &Decoder),
        new: (&ScriptCalls, &Decoder),
    ) {
        for ScriptEdit { old: before, new: after } in old.0.edits(new.0) {
            if let Some(at) = self.refused.iter().position(|(call, ..)| Some(call) == before) {
                self.refused.remove(at);
            } else if let Some(at) = self.attached.iter().position(|made| Some(&made.call) == before) {
                let Made { script, kind, call, revision } = self.attached.remove(at);
                let edited = after.and_then(|after| {
                    cx.reporter().ok(kind.edit(&*script, (&call, old.1), (after, new.1)))?
                });
                if let Some((script, call)) = edited.zip(after.cloned()) {
                    let mut one = vec![Made { script, kind, call, revision }];
                    run(&mut one, cx, None, |script, cx| script.on_edit(cx));
                    self.attached.splice(at..at, one);
                    continue;
                }
                run(&mut vec![Made { script, kind, call, revision }], cx, None, |script, cx| {
                    script.on_detach(cx)
                });
            }
            self.prepare(cx, after);
            self.attach(cx);
        }
    }
}

impl fmt::Debug for ScriptList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.attached.iter().chain(&self.waiting).map(|made| made.kind.name()))
            .finish()
    }
}

fn run(
    scripts: &mut Vec<Made>,
    cx: &mut Context<'_>,
    hook: Option<Hook>,
    mut run: impl FnMut(&mut dyn Script, &mut Context<'_>) -> Result,
) {
    scripts.retain_mut(|Made { script, kind, call, revision }| {
        let result = catch_panic(|| {
            if hook.is_some() && std::mem::replace(revision, kind.revision()) != *revision {
                script.on_edit(cx)?;
            }
            if hook.is_none_or(|hook| kind.has(hook)) { run(&mut **script, cx) } else { Ok(()) }
        });
        result.map_err(|error| kind.report_failure(error, call, cx)).is_ok()
    });
}

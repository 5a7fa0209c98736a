//! The scripts of one owner.

use std::rc::Rc;

use super::{Context, Hook, Script, ScriptCall, ScriptKind};
use crate::{Event, Frame, Result, catch_panic};

struct Attached {
    script: Box<dyn Script>,
    kind: Rc<ScriptKind>,
    call: ScriptCall,
}

/// The scripts of one owner, run in order and never deferred. One that fails is reported and dropped.
#[derive(Default)]
pub struct ScriptList(Vec<Attached>);

impl ScriptList {
    /// Makes each script and runs its `on_attach`. One that is unknown or broken is reported and left out.
    pub fn attach<'a>(&mut self, cx: &mut Context<'_>, calls: impl IntoIterator<Item = &'a ScriptCall>) {
        for call in calls {
            let decoder = cx.decoder();
            let made =
                cx.scripts().find(call).and_then(|kind| Ok((kind.create(call, &decoder)?, kind.clone())));
            let Some((mut script, kind)) = cx.reporter().ok(made) else { continue };
            match catch_panic(|| script.on_attach(cx)) {
                Ok(()) => self.0.push(Attached { script, kind, call: call.clone() }),
                Err(error) => kind.report_failure(error, call, cx),
            }
        }
    }

    /// Offers `event` to each script until one resolves it.
    pub fn resolve_event(&mut self, cx: &mut Context<'_>, event: &Event) -> bool {
        let mut resolved = false;
        self.run(cx, Some(Hook::Event), |script, cx| {
            resolved = resolved || script.resolve_event(cx, event)?;
            Ok(())
        });
        resolved
    }

    /// Runs each `on_fixed_update`.
    pub fn fixed_update(&mut self, cx: &mut Context<'_>, step: f32) {
        self.run(cx, Some(Hook::FixedUpdate), |script, cx| script.on_fixed_update(cx, step));
    }

    /// Runs each `on_update`.
    pub fn update(&mut self, cx: &mut Context<'_>, dt: f32) {
        self.run(cx, Some(Hook::Update), |script, cx| script.on_update(cx, dt));
    }

    /// Runs each `on_late_update`.
    pub fn late_update(&mut self, cx: &mut Context<'_>, dt: f32) {
        self.run(cx, Some(Hook::LateUpdate), |script, cx| script.on_late_update(cx, dt));
    }

    /// Runs each `on_draw`.
    pub fn draw(&mut self, cx: &mut Context<'_>, frame: &mut Frame) {
        self.run(cx, Some(Hook::Draw), |script, cx| script.on_draw(cx, frame));
    }

    /// Runs each `on_detach`, last script first, and drops them all.
    pub fn detach(&mut self, cx: &mut Context<'_>) {
        self.0.reverse();
        self.run(cx, None, |script, cx| script.on_detach(cx));
        self.0.clear();
    }

    fn run(
        &mut self,
        cx: &mut Context<'_>,
        hook: Option<Hook>,
        mut run: impl FnMut(&mut dyn Script, &mut Context<'_>) -> Result,
    ) {
        self.0.retain_mut(|Attached { script, kind, call }| {
            hook.is_some_and(|hook| !kind.has(hook))
                || catch_panic(|| run(&mut **script, cx))
                    .map_err(|error| kind.report_failure(error, call, cx))
                    .is_ok()
        });
    }
}

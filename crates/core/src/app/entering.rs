//! A scene on its way in, a slice of each frame at a time.

use std::rc::Rc;
use std::time::Duration;

use super::game::Game;
use super::job::Job;
use super::library::Built;
use super::pacing::Slice;
use super::playing::Playing;
use super::reach::{Reach, Steps, is_scene};
use super::shared::UnitState;
use super::{LoadingPolicy, UnloadingPolicy};
use crate::scene::SceneSource;
use crate::{
    AssetId, BuildContext, Decoder, Frame, InputState, Random, Result, SceneRequest, ScriptCalls, ScriptList,
};

/// Until `Leave`, a failure leaves the scenes that are playing as they were.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Prepare,
    Load,
    LoadOtherScenes,
    Leave,
    Attach,
    /// What `on_attach` has named.
    LoadMore,
    Start,
    Upload,
}

/// Each step after the building, and how much of the progress bar is behind when it ends.
const STEPS: [(Step, f32); 8] = [
    (Step::Prepare, 0.4),
    (Step::Load, 0.7),
    (Step::LoadOtherScenes, 0.75),
    (Step::Leave, 0.78),
    (Step::Attach, 0.85),
    (Step::LoadMore, 0.87),
    (Step::Start, 0.87),
    (Step::Upload, 1.0),
];
const BUILDING: f32 = 0.3;

/// What a scene is entered into.
pub(super) struct Host<'a> {
    pub unit: &'a Rc<UnitState>,
    pub input: &'a InputState,
    /// The scenes that it replaces.
    pub leaving: &'a mut [Playing],
    /// Scripts that outlast scenes and are not yet attached, which they are with a unit's first scene.
    pub outer: Vec<(&'a mut ScriptList, &'a ScriptCalls)>,
    /// The same scripts, once they are attached.
    pub lasting: Vec<&'a ScriptList>,
    /// Gets a frame's assets to the GPU, and tells how far that has come. `None` if nothing is drawn.
    pub upload: Option<&'a mut dyn FnMut(&Frame) -> f32>,
}

pub(super) struct Entering {
    pub request: SceneRequest,
    pub is_push: bool,
    /// A loading scene: it has all its assets before it starts, and uses up none of the game's random numbers.
    pub is_loading_scene: bool,
    /// Seconds since it began.
    pub age: f32,
    pub progress: f32,
    /// Assets that were loaded again meanwhile.
    pub edits: Vec<AssetId>,
    /// Its assets keep all that the scene names.
    build: BuildContext,
    job: Job<Built>,
    scene: Option<Playing>,
    step: usize,
    reach: Reach,
    /// How many of the named assets `reach` has been told of.
    told: usize,
    /// Under the loading policy `app`, the first scene waits for all the others.
    pub others: Option<Reach>,
    /// Under the loading policy `lazy`, what its logic will read: the prefabs, maps, fonts and scripts that it names.
    logic: Reach,
    /// Its random numbers, if another scene leads to it.
    pub random: Option<Random>,
}

impl Entering {
    pub(super) fn new(request: SceneRequest, is_push: bool, game: &Game) -> Self {
        let mut build = BuildContext::new(Decoder::new(game.assets.keeping()));
        build.data = request.data.clone();
        if let SceneSource::Save(name) = &request.source {
            game.state.folder.remember_save(name, game.assets.journal());
        }
        let (library, source, cx) = (game.library.clone(), request.source.clone(), build.clone());
        // Frames that wait for the disk have no use for a survey.
        let manager = (!game.assets.waits()).then(|| game.assets.manager().clone());
        let place = request.place.clone();
        let work = move || {
            let built = library.build(&source, cx).map_err(|error| error.at(place))?;
            manager.inspect(|manager| manager.survey());
            Ok(built)
        };
        Self {
            job: Job::spawn(&game.assets, work),
            is_loading_scene: false,
            age: 0.0,
            progress: 0.0,
            edits: Vec::new(),
            scene: None,
            step: 0,
            reach: Reach::default(),
            told: 0,
            others: None,
            logic: Reach::for_logic(game),
            random: None,
            request,
            is_push,
            build,
        }
    }

    /// Does a slice of the work, and returns the scene once it has started.
    pub(super) fn advance(
        &mut self,
        game: &Game,
        host: &mut Host<'_>,
        slice: Slice<'_>,
    ) -> Result<Option<Playing>> {
        let Some(mut scene) =
            self.scene.take().map_or_else(|| self.take_built(game, host, slice), |scene| Ok(Some(scene)))?
        else {
            return Ok(None);
        };
        while let Some(&(step, end)) = STEPS.get(self.step) {
            let done = self.work(step, &mut scene, game, host, slice)?;
            let start = self.step.checked_sub(1).map_or(BUILDING, |before| STEPS[before].1);
            self.progress = self.progress.max(start + (end - start) * done.clamp(0.0, 1.0));
            let is_done = done >= 1.0 || done.is_nan();
            self.step += usize::from(is_done);
            if !slice.waits() && (!is_done || game.assets.journal().answer("slice-over", || slice.is_over()))
            {
                self.scene = Some(scene);
                return Ok(None);
            }
        }
        // Its first frame may be a full one, and so gets no slice on top.
        if self.age > 0.0 && !is_fresh(slice, game) {
            self.scene = Some(scene);
            return Ok(None);
        }
        self.hand_over_assets(&mut scene, game);
        Ok(Some(scene))
    }

    /// The scene, once its scripts may have begun to attach.
    pub(super) fn attached(&mut self) -> Option<&mut Playing> {
        let has_begun = STEPS.iter().take(self.step + 1).any(|(step, _)| *step == Step::Attach);
        self.scene.as_mut().filter(|_| has_begun)
    }

    fn take_built(&mut self, game: &Game, host: &mut Host<'_>, slice: Slice<'_>) -> Result<Option<Playing>> {
        // A small scene is worth one wait, and is then entered between two frames.
        let patience = slice.left().map(|left| if self.age == 0.0 { left / 2 } else { Duration::ZERO });
        let mut taken = None;
        let unfinished = game.assets.journal().answer("building", || {
            taken = self.job.take(patience).transpose();
            taken.is_none().then(|| 0f32.max(self.build.progress()).min(1.0))
        });
        if let Some(progress) = unfinished {
            self.progress = self.progress.max(BUILDING * progress);
            // The builder names assets all the time, and may have lost its core in the middle of one.
            self.tell_reach(game, false);
            self.reach.load(&game.assets, slice);
            return Ok(None);
        }
        let Some(built) = taken.map_or_else(|| self.job.take(None), |taken| taken.map(Some))? else {
            return Ok(None);
        };
        self.reach.cover(built.scene.prefabs.iter().copied());
        self.logic.cover(built.scene.prefabs.iter().copied());
        self.reach.add(built.origin.preload.iter().cloned());
        let mut services = game.services(self.build.assets().clone(), host.unit.clone());
        if !self.is_loading_scene {
            services.random = self.random.take().unwrap_or_else(|| game.next_random());
        }
        let mut scene = Playing::new(built, services, game.steps)?;
        host.outer.iter_mut().for_each(|(scripts, calls)| scripts.prepare(&scene.context(), calls.iter()));
        host.lasting.iter().for_each(|scripts| scripts.join(&mut scene.context()));
        Ok(Some(scene))
    }

    fn is_eager(&self, game: &Game) -> bool {
        self.is_loading_scene || game.loading_policy != LoadingPolicy::Lazy
    }

    fn tell_reach(&mut self, game: &Game, waits: bool) {
        let named = self.build.assets().kept_after(self.told, waits);
        self.told += named.len();
        if self.is_eager(game) { self.reach.add(named) } else { self.logic.add(named) }
    }

    /// One slice of a step that loads.
    fn load(&mut self, step: Step, scene: &Playing, game: &Game, slice: Slice<'_>, steps: &mut Steps) -> f32 {
        if step == Step::LoadOtherScenes {
            return self.others.as_mut().map_or(1.0, |others| {
                others.cover(scene.origin.handle.as_ref().map(|own| own.key().id()));
                others.add(self.reach.all.iter().filter(|handle| is_scene(handle)).cloned());
                others.advance(game, slice, steps)
            });
        }
        self.tell_reach(game, true);
        match self.reach.advance(game, slice, steps) {
            done if done < 1.0 || self.is_eager(game) => done,
            _ => {
                self.logic
                    .cover(self.reach.needs.iter().filter_map(|(tried, _)| Some(tried.upgrade()?.id())));
                self.logic.advance(game, slice, steps)
            }
        }
    }

    fn work(
        &mut self,
        step: Step,
        scene: &mut Playing,
        game: &Game,
        host: &mut Host<'_>,
        slice: Slice<'_>,
    ) -> Result<f32> {
        Ok(match step {
            Step::Prepare => scene.prepare(slice.allowance())?,
            Step::Load | Step::LoadMore | Step::LoadOtherScenes => {
                let journal = game.assets.journal();
                let recorded = journal.recall::<f32>("loaded");
                // A replay loads at its own pace, and waits for the rest in the frame in which the recording had it all.
                let slice = if recorded >= Some(1.0) { Slice::endless(&*game.clock) } else { slice };
                let owed = journal.recall("trial-steps").filter(|_| recorded < Some(1.0));
                let mut steps = Steps { taken: 0, recorded: owed };
                let done = journal.aside(|| self.load(step, scene, game, slice, &mut steps));
                journal.note("trial-steps", &steps.taken);
                let done = recorded.unwrap_or(done);
                journal.note("loaded", &done);
                done
            }
            Step::Leave => {
                host.unit.is_leaving.set(true);
                let mut stopping = host.leaving.iter_mut().rev().map(|old| old.stop(slice.allowance()));
                let done = stopping.find(|&done| done < 1.0).unwrap_or(1.0);
                host.unit.is_leaving.set(false);
                done
            }
            Step::Attach => {
                scene.services.adopt_actions();
                scene.services.input.catch_up(host.input);
                host.outer.iter_mut().for_each(|(scripts, _)| scripts.attach(&mut scene.context()));
                scene.attach(slice.allowance())
            }
            Step::Start => {
                scene.start();
                1.0
            }
            // Half a scene is an ugly way to open a window, whatever the policy.
            Step::Upload => {
                match host.upload.as_mut().filter(|_| self.is_eager(game) || !host.outer.is_empty()) {
                    Some(upload) => match &scene.frame {
                        Some(frame) => upload(frame),
                        // Drawing cannot be paused, so a scene that has taken a while gets a frame for just that.
                        None if self.age > 0.0 && !is_fresh(slice, game) => 0.0,
                        None => {
                            scene.draw(|_, _| {});
                            0.0
                        }
                    },
                    None => 1.0,
                }
            }
        })
    }

    /// From here on, the unloading policy decides what stays.
    fn hand_over_assets(&mut self, scene: &mut Playing, game: &Game) {
        let mut ahead = game.ahead.borrow_mut();
        ahead.extend(
            self.others.take().into_iter().flat_map(|others| others.all).map(|handle| (handle.id(), handle)),
        );
        if !ahead.is_empty() {
            self.reach.all.iter().for_each(|handle| _ = ahead.remove(&handle.id()));
        }
        scene.needs = std::mem::take(&mut self.reach.needs);
        scene.needs.append(&mut self.logic.needs);
        if game.unloading_policy == UnloadingPolicy::Unused {
            self.build.assets().stop_keeping();
        }
    }
}

fn is_fresh(slice: Slice<'_>, game: &Game) -> bool {
    slice.waits() || game.assets.journal().answer("slice-fresh", || slice.is_fresh())
}

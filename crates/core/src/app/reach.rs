//! Loading all that some assets lead to, a slice at a time.
//!
//! A material says what it needs as it loads. A prefab or a scene does not, since only the scene builder and the
//! scripts can read it. So each is built once on trial, and what that names is loaded in turn.

use foldhash::HashSet;

use super::game::Game;
use super::job::Job;
use super::library::{Built, Origin};
use super::pacing::Slice;
use super::playing::Playing;
use crate::scene::SceneSource;
use crate::{
    Allowance, AssetId, AssetKind, AssetState, Assets, BuildContext, Decoder, Entity, Font, Map, Prefab,
    Reporter, Result, SceneFile, UntypedHandle, WeakHandle,
};

/// A prefab or a scene, and the assets that keep what its trial names.
type Subject = (UntypedHandle, Assets);

/// Subjects that have been built, and wait for their trials.
type Candidates = Vec<(Subject, Result<Built>)>;

/// The steps of trials in one slice. A trial makes scripts, which moves whatever a script language allocates later,
/// and scripts can tell. So a replay takes the same steps in the same frames as its recording.
#[derive(Default)]
pub(super) struct Steps {
    pub taken: u32,
    pub recorded: Option<u32>,
}

#[derive(Default)]
pub(super) struct Reach {
    /// Whether it goes on into the scenes that it comes upon.
    follows_scenes: bool,
    /// Whether it passes over all but what [logic reads](Self::wants). What is wrong in a prefab is then said
    /// only when it is spawned.
    is_for_logic: bool,
    /// The kinds of the script languages' files.
    scripts: Vec<AssetKind>,
    /// In the order found. So many of them have been asked for, and so many have arrived.
    pub all: Vec<UntypedHandle>,
    asked: usize,
    arrived: usize,
    seen: HashSet<AssetId>,
    /// Prefabs and scenes that are still to be tried, and those that need not be.
    untried: Vec<UntypedHandle>,
    covered: HashSet<AssetId>,
    /// The scenes that others extend, and those that the app enters as they are.
    bases: HashSet<AssetId>,
    pub entered: HashSet<AssetId>,
    job: Option<Job<Candidates>>,
    built: Candidates,
    trial: Option<(Subject, Playing)>,
    pub needs: Vec<(WeakHandle, Vec<UntypedHandle>)>,
}

impl Reach {
    pub(super) fn through_scenes() -> Self {
        Self { follows_scenes: true, ..Self::default() }
    }

    pub(super) fn for_logic(game: &Game) -> Self {
        Self { is_for_logic: true, scripts: game.scripts.file_kinds(), ..Self::default() }
    }

    /// Logic reads prefabs, maps, fonts and scripts, and would have to put off what it does with them.
    fn wants(&self, handle: &UntypedHandle) -> bool {
        !self.is_for_logic
            || is_prefab(handle)
            || handle.typed::<Map>().is_some()
            || handle.typed::<Font>().is_some()
            || self.scripts.contains(&handle.kind())
    }

    pub(super) fn add(&mut self, handles: impl IntoIterator<Item = UntypedHandle>) {
        for handle in handles {
            if self.wants(&handle) && self.seen.insert(handle.id()) {
                self.all.push(handle);
            }
        }
    }

    /// Says that what these prefabs or scenes need is known already.
    pub(super) fn cover(&mut self, ids: impl IntoIterator<Item = AssetId>) {
        self.covered.extend(ids);
    }

    /// Loads, and tries nothing.
    pub(super) fn load(&mut self, assets: &Assets, slice: Slice<'_>) {
        let manager = assets.manager();
        while self.arrived < self.all.len() {
            let has_arrived = |id| slice.waits() || !matches!(manager.clone().poll(id), AssetState::Loading);
            if let Some(next) = self.all.get(self.asked) {
                manager.clone().poll(next.id());
                self.asked += 1;
            } else if let Some(next) =
                self.all.get(self.arrived).filter(|next| has_arrived(next.id())).cloned()
            {
                let is_ready = matches!(manager.clone().wait(next.id()), AssetState::Ready(_));
                self.arrived += 1;
                self.add(manager.dependencies(next.id()));
                if is_ready && let Some(Ok(scene)) = next.typed::<SceneFile>().map(|it| assets.load(&it)) {
                    self.bases.extend(scene.extends.iter().map(|base| base.untyped().id()));
                }
                let is_followed = is_prefab(&next) || (self.follows_scenes && is_scene(&next));
                self.untried.extend((is_ready && is_followed).then_some(next));
            } else {
                return;
            }
            if slice.is_over() {
                return;
            }
        }
    }

    /// Returns how far it has come. That may go back, as more is found.
    pub(super) fn advance(&mut self, game: &Game, own: Slice<'_>, steps: &mut Steps) -> f32 {
        loop {
            let is_owed = steps.recorded.map(|recorded| steps.taken < recorded);
            let slice = if is_owed == Some(true) { Slice::endless(&*game.clock) } else { own };
            self.load(&game.assets, slice);
            if is_owed == Some(false) || !self.try_next(game, slice) {
                break;
            }
            steps.taken += 1;
            if slice.is_over() {
                break;
            }
        }
        let is_trying =
            self.job.is_some() || self.trial.is_some() || !self.built.is_empty() || !self.untried.is_empty();
        match self.all.len() + usize::from(is_trying) {
            count if count == self.arrived => 1.0,
            count => (self.arrived as f32 / count as f32).min(0.999),
        }
    }

    /// Takes one step with the trials. False if there is none to take now.
    fn try_next(&mut self, game: &Game, slice: Slice<'_>) -> bool {
        let assets = self.assets_for_trials(game);
        let (reporter, is_recorded) = (assets.reporter(), game.assets.journal().is_on());
        if let Some(((_, own), trial)) = &mut self.trial {
            let allowance = if is_recorded { Allowance::UNLIMITED } else { slice.allowance() };
            let is_done = !own.reporter().ok(trial.prepare(allowance)).is_some_and(|done| done < 1.0);
            if let Some((subject, _)) = self.trial.take_if(|_| is_done) {
                self.finish(subject);
            }
        } else if let Some((subject, built)) = self.built.pop() {
            self.cover(built.iter().flat_map(|built| built.scene.prefabs.clone()));
            let services = game.services(subject.1.clone(), Default::default());
            match subject.1.reporter().ok(built.and_then(|built| Playing::new(built, services, game.steps))) {
                Some(trial) => self.trial = Some((subject, trial)),
                None => self.finish(subject),
            }
        } else if let Some(job) = &self.job {
            let patience = (!slice.waits()).then_some(std::time::Duration::ZERO);
            let Some(built) = reporter.ok(job.take(patience)).unwrap_or(Some(Vec::new())) else {
                return false;
            };
            (self.built, self.job) = (built, None);
            if game.assets.manager().settings().is_checking {
                self.pass_over_parts();
            }
        } else if self.untried.is_empty() || (is_recorded && self.arrived < self.all.len()) {
            return false;
        } else {
            // What is tried together, and in which order, must not follow from when files have arrived.
            if is_recorded {
                self.untried.sort_by_cached_key(|handle| handle.reference().to_string());
            }
            self.start_job(game);
        }
        true
    }

    /// Leaves a prefab to the trials of those that hold or extend it, as a scene's are left to the scene. By itself it
    /// may lack what they give.
    fn pass_over_parts(&mut self) {
        let parts = self.built.iter().filter_map(|((own, _), built)| Some((own.id(), built.as_ref().ok()?)));
        let parts: HashSet<_> = parts
            .flat_map(|(own, built)| built.scene.prefabs.iter().copied().filter(move |&part| part != own))
            .collect();
        self.built.retain(|((handle, _), built)| built.is_err() || !parts.contains(&handle.id()));
    }

    fn assets_for_trials(&self, game: &Game) -> Assets {
        if self.is_for_logic { game.assets.reporting_to(Reporter::collecting()) } else { game.assets.clone() }
    }

    fn finish(&mut self, (handle, assets): Subject) {
        let mut named = assets.kept();
        named.retain(|named| *named != handle && self.wants(named));
        self.add(named.clone());
        self.needs.push((handle.downgrade(), named));
    }

    /// Whether it may leave required keys to what extends it. Any prefab may, since code can extend one.
    fn may_be_completed(&self, handle: &UntypedHandle) -> bool {
        is_prefab(handle) || (self.bases.contains(&handle.id()) && !self.entered.contains(&handle.id()))
    }

    /// Scenes go first, since they cover their prefabs, and one at a time, since they may be large.
    fn start_job(&mut self, game: &Game) {
        let mut chosen = match self.untried.iter().position(is_scene) {
            Some(scene) => vec![self.untried.remove(scene)],
            None => std::mem::take(&mut self.untried),
        };
        chosen.retain(|handle| !self.covered.contains(&handle.id()));
        let (library, assets) = (game.library.clone(), self.assets_for_trials(game));
        let only_names = self.is_for_logic;
        let forgiving = assets.reporter().forgiving(assets.manager().settings().is_checking);
        let chosen: Vec<_> =
            chosen.into_iter().map(|handle| (self.may_be_completed(&handle), handle)).collect();
        let build = move |(may_be_completed, handle): (bool, UntypedHandle)| {
            let reporter = if may_be_completed { &forgiving } else { assets.reporter() };
            let assets = assets.reporting_to(reporter.clone()).keeping();
            let mut cx = BuildContext::new(Decoder::new(assets.clone()));
            (cx.is_trial, cx.only_names) = (true, only_names);
            let built = if is_scene(&handle) {
                library.build(&SceneSource::Reference(handle.clone().into()), cx)
            } else {
                // Which ids lie outside a prefab is known only where it is spawned.
                cx.decoder = cx.decoder.with_entities(|_| Some(Entity::GONE));
                let file = SceneFile { root: handle.clone().into(), ..SceneFile::default() };
                library.build_from(Origin { file: file.into(), ..Origin::default() }, cx)
            };
            ((handle, assets), built)
        };
        self.job = (!chosen.is_empty())
            .then(|| Job::spawn(&game.assets, move || Ok(chosen.into_iter().rev().map(build).collect())));
    }
}

fn is_prefab(handle: &UntypedHandle) -> bool {
    handle.typed::<Prefab>().is_some()
}

pub(super) fn is_scene(handle: &UntypedHandle) -> bool {
    handle.typed::<SceneFile>().is_some()
}

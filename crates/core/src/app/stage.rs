//! The scenes of one playing unit, and how they come and go.

use std::rc::Rc;

use super::SceneChange;
use super::cast::Cast;
use super::entering::{Entering, Host};
use super::game::Game;
use super::library::{Built, Origin};
use super::pacing::Slice;
use super::playing::Playing;
use super::screens::{GRACE, LoadingBar, draw_veil};
use super::shared::UnitState;
use super::taken::Taken;
use crate::sound::Presence;
use crate::{
    AssetId, Assets, Error, Event, Frame, InputState, Result, Scene, SceneFile, SceneRequest, ScriptCalls,
    ScriptList, UnitId, Value,
};

/// Scenes that enter others as they attach could keep a frame from ever beginning.
const MOST_CHANGES: usize = 16;

pub(super) struct Stage {
    pub state: Rc<UnitState>,
    /// The window's own, less what was `taken`. Each scene has a copy, which stands still while the scene is frozen.
    input: InputState,
    taken: Taken,
    /// The scripts of the unit and of its window.
    scripts: [ScriptList; 2],
    /// The calls for the app's scripts and for those, until the first scene has attached them.
    unattached: Option<[ScriptCalls; 3]>,
    /// From the bottom up.
    pub stack: Vec<Playing>,
    /// It is made once, and is frozen while nothing loads.
    loading: Playing,
    entering: Option<Entering>,
}

impl Stage {
    pub(super) fn new(
        state: Rc<UnitState>,
        first: Entering,
        scripts: [ScriptCalls; 3],
        game: &Game,
    ) -> Result<Self> {
        let file = SceneFile { name: "Loading".into(), ..SceneFile::default() };
        let bar =
            Built { origin: Origin { file: file.into(), ..Origin::default() }, scene: LoadingBar.into() };
        state.progress.set(Some(0.0));
        Ok(Self {
            loading: Playing::new(bar, game.services(game.assets.clone(), state.clone()), game.steps)?,
            input: InputState::default(),
            taken: Taken::default(),
            scripts: Default::default(),
            unattached: Some(scripts),
            stack: Vec::new(),
            entering: Some(first),
            state,
        })
    }

    /// Builds the game's own loading scene, and waits for it. If it is broken, the bar stays.
    pub(super) fn use_loading_scene(&mut self, request: SceneRequest, game: &Game) {
        let mut entering = Entering::new(request, false, game);
        entering.is_loading_scene = true;
        let mut host = Host {
            unit: &self.state,
            input: &self.input,
            leaving: &mut [],
            outer: Vec::new(),
            lasting: Vec::new(),
            upload: None,
        };
        if let Some(Some(scene)) =
            game.assets.reporter().ok(entering.advance(game, &mut host, Slice::endless(&*game.clock)))
        {
            self.loading = scene;
        }
    }

    pub(super) fn is_loading(&self) -> bool {
        self.entering.is_some() || self.stack.is_empty()
    }

    pub(super) fn front(&mut self) -> &mut Playing {
        self.stack.last_mut().filter(|_| self.entering.is_none()).unwrap_or(&mut self.loading)
    }

    pub(super) fn cast<'a>(&'a mut self, app: &'a mut ScriptList) -> Cast<'a> {
        let [unit, window] = &mut self.scripts;
        let (playing, behind) = match self.stack.last_mut() {
            Some(top) if self.entering.is_none() => (top, None),
            behind => (&mut self.loading, behind.or(self.entering.as_mut().and_then(Entering::attached))),
        };
        Cast { outer: [app, unit, window], is_main: self.state.id == UnitId::MAIN, playing, behind }
    }

    /// Passes on an event from the window, of which the scene in front has first refusal.
    pub(super) fn handle(&mut self, event: Event, app: &mut ScriptList) {
        let is_wanted = self.front().intercept(&event);
        match self.taken.filter(event, is_wanted, &self.input) {
            Some(event) => {
                self.input.apply(&event);
                self.cast(app).handle(&event);
            }
            None => self.cast(app).deliver_raised(),
        }
    }

    /// Carries on with the changes that scripts have asked for. An error means that the unit has no scene to play.
    pub(super) fn change_scenes(
        &mut self,
        game: &Game,
        app: &mut ScriptList,
        slice: Slice<'_>,
        mut upload: Option<&mut dyn FnMut(&Frame) -> f32>,
    ) -> Result {
        for _ in 0..MOST_CHANGES {
            if self.entering.is_some() {
                self.advance(game, app, slice, upload.as_mut().map(|upload| &mut **upload as _))?;
            }
            let next = self.entering.is_none().then(|| self.state.changes.borrow_mut().pop_front()).flatten();
            if matches!(next, Some(SceneChange::Enter(_) | SceneChange::Push(_))) {
                self.front().intercept(&Event::Focused(false));
            }
            match next.clone() {
                Some(SceneChange::Enter(request)) => {
                    self.entering = Some(Entering::new(request, false, game))
                }
                Some(SceneChange::Push(request)) => self.entering = Some(Entering::new(request, true, game)),
                Some(SceneChange::Pop(data)) => self.pop(data, game),
                None => break,
            }
            if let Some(entering) = &mut self.entering {
                entering.random = self.stack.last().map(Playing::next_random);
            }
            self.state.changing.replace(next.filter(|_| self.entering.is_some()));
        }
        self.state.progress.set(self.entering.as_ref().map(|entering| entering.progress));
        Ok(())
    }

    fn advance(
        &mut self,
        game: &Game,
        app: &mut ScriptList,
        slice: Slice<'_>,
        upload: Option<&mut dyn FnMut(&Frame) -> f32>,
    ) -> Result {
        let Some(mut entering) = self.entering.take() else { return Ok(()) };
        let [unit, window] = &mut self.scripts;
        let (lists, skipped) = ([app, unit, window].into_iter(), usize::from(self.state.id != UnitId::MAIN));
        let (outer, lasting) = match &self.unattached {
            Some(calls) => (lists.zip(calls).skip(skipped).collect(), Vec::new()),
            None => (Vec::new(), lists.skip(skipped).map(|list| &*list).collect()),
        };
        let leaving = if entering.is_push { &mut [][..] } else { &mut self.stack };
        let mut host = Host {
            unit: &self.state,
            input: &self.input,
            leaving,
            outer,
            lasting,
            upload: upload.map(|upload| upload as _),
        };
        match entering.advance(game, &mut host, slice) {
            Ok(None) => self.entering = Some(entering),
            Ok(Some(mut scene)) => {
                scene.reload(&entering.edits);
                if !entering.is_push {
                    self.stack.drain(..).for_each(Playing::discard);
                }
                self.stack.push(scene);
                self.unattached = None;
            }
            Err(error) if self.stack.is_empty() => return Err(error),
            Err(error) => {
                game.assets.reporter().report(error);
                self.front().services.raise(None, Event::scene_failed(entering.request.source.to_string()));
            }
        }
        self.state.changing.borrow_mut().take_if(|_| self.entering.is_none());
        Ok(())
    }

    fn pop(&mut self, data: Value, game: &Game) {
        let [.., under, top] = &mut self.stack[..] else {
            let error = Error::new("there is no pushed scene to pop")
                .with_help("to leave the only scene, enter another or close the window");
            return game.assets.reporter().report(error);
        };
        top.stop_now();
        under.services.raise(None, Event::scene_resumed(data));
        self.stack.pop().into_iter().for_each(Playing::discard);
    }

    pub(super) fn begin_frame(&mut self, dt: f32) {
        self.entering.iter_mut().for_each(|entering| entering.age += dt);
        let front = self.stack.last_mut().filter(|_| self.entering.is_none()).unwrap_or(&mut self.loading);
        front.begin_frame(dt, &self.input);
    }

    pub(super) fn reload(&mut self, changed: &[AssetId]) {
        self.entering.iter_mut().for_each(|entering| entering.edits.extend(changed));
        self.stack.iter_mut().chain([&mut self.loading]).for_each(|scene| scene.reload(changed));
    }

    /// A scene that is about to be replaced is heard until it stops, so that the click which ended it is not cut off.
    pub(super) fn tell_sounds(&mut self) {
        let is_covered = self.entering.as_ref().is_some_and(|entering| entering.is_push);
        for (depth, scene) in self.stack.iter_mut().rev().enumerate() {
            let presence = if depth > 0 || is_covered { Presence::Frozen } else { scene.services.presence() };
            scene.tell_sounds(presence);
        }
        self.loading.tell_sounds(if self.is_loading() { Presence::Playing } else { Presence::Left });
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = Error> {
        let languages = self.loading.services.scripts.languages().filter(|_| self.state.id == UnitId::MAIN);
        let of_scenes = self.stack.iter().chain([&self.loading]).filter_map(|scene| scene.problem.clone());
        of_scenes.chain(languages.flat_map(|language| language.problems()))
    }

    /// What stands in for the app's broken scripts and sounds, in the main unit.
    pub(super) fn placeholders(&self, assets: &Assets) -> Vec<String> {
        if self.state.id != UnitId::MAIN {
            return Vec::new();
        }
        let services = &self.loading.services;
        let (mut scripts, mut sounds) =
            (services.scripts.broken.borrow_mut(), services.app.sounds.borrow_mut());
        scripts.labels(assets).chain(sounds.broken.labels(assets)).collect()
    }

    /// Whether the last picture stays up, as it does at the start of a load.
    fn is_holding(&self) -> bool {
        self.entering.as_ref().is_some_and(|entering| entering.age < GRACE)
            && self.stack.first().is_some_and(|scene| scene.frame.is_some())
    }

    /// Fills the frames of the scenes that are shown.
    pub(super) fn draw(&mut self, app: &mut ScriptList) {
        if self.is_holding() {
            return;
        }
        for above in 1..if self.is_loading() { 0 } else { self.stack.len() } {
            // A background that lets something through is a veil over the scenes below.
            let veil = self.stack[above].origin.file.background.filter(|color| color.a < 1.0);
            let frozen = &mut self.stack[above - 1];
            frozen.draw_frozen();
            frozen.frame.iter_mut().zip(veil).for_each(|(frame, veil)| draw_veil(veil, frame));
        }
        self.cast(app).draw();
    }

    /// The scenes that were drawn last and their frames, from the bottom up.
    pub(super) fn shown(&self) -> impl Iterator<Item = (&dyn Scene, &Frame)> {
        let shown = if self.is_loading() && !self.is_holding() {
            std::slice::from_ref(&self.loading)
        } else {
            &self.stack
        };
        shown.iter().filter_map(|playing| Some((&*playing.scene, playing.frame.as_ref()?)))
    }

    /// Ends everything, innermost first. The main unit ends the app's scripts too.
    pub(super) fn stop(&mut self, app: &mut ScriptList) {
        self.state.is_leaving.set(true);
        self.entering.iter_mut().filter_map(Entering::attached).for_each(Playing::stop_now);
        self.stack.iter_mut().rev().chain([&mut self.loading]).for_each(Playing::stop_now);
        self.cast(app).detach();
        for name in self.state.saves.take() {
            let error =
                format!("the save `{name}` was not made: the window closed while a scene was loading");
            self.loading.services.decoder.reporter().report(Error::new(error));
        }
    }
}

//! One scene with its scripts, from being made to being stopped.

use super::Services;
use super::library::{Built, Origin, preload};
use crate::scene::Lineage;
use crate::sound::Presence;
use crate::time::Pace;
use crate::{
    Allowance, AssetId, Context, Decoder, Entity, Error, Event, FixedSteps, Frame, InputMark, InputState,
    Random, ReloadRequest, Reporter, Result, Scene, ScriptList, Time, UntypedHandle, WeakHandle, catch_panic,
};

pub(super) struct Playing {
    /// `None` until it is first drawn. It goes first, so that what it shares is freed wherever the scene frees its own.
    pub frame: Option<Frame>,
    pub services: Services,
    pub scene: Box<dyn Scene>,
    pub scripts: ScriptList,
    pub origin: Origin,
    pub steps: FixedSteps,
    /// The input that the last fixed step saw. A frame may have no step, and the next must not miss a press.
    pub last_step: InputMark,
    /// The releases that it is owed: of the buttons that it has heard go down, and not yet come up.
    pub held: Vec<Event>,
    /// A copy of the input, for the scene to read while it is lent the services.
    input: InputState,
    /// The last frame in which time passed. A save that is only looked at, frozen, saves the same again.
    pub last_moving_frame: u64,
    /// What the prefabs that it may spawn need, each for as long as anything holds the prefab.
    pub needs: Vec<(WeakHandle, Vec<UntypedHandle>)>,
    /// Edits that have not taken effect, and why.
    edits: Vec<AssetId>,
    pub problem: Option<Error>,
    pub is_stopped: bool,
}

impl Playing {
    pub(super) fn new(
        Built { origin, scene }: Built,
        mut services: Services,
        steps: FixedSteps,
    ) -> Result<Self> {
        (services.name, services.data) = (origin.file.name.as_str().into(), origin.data.clone());
        let mut playing = Self {
            scene: catch_panic(|| Ok(scene.finish()))?,
            scripts: ScriptList::default(),
            held: Vec::new(),
            input: InputState::default(),
            last_step: services.input.mark(),
            last_moving_frame: 0,
            frame: None,
            needs: Vec::new(),
            edits: Vec::new(),
            problem: None,
            is_stopped: false,
            services,
            origin,
            steps,
        };
        playing.restore_time();
        let cx = Context::new(&mut playing.services).with_entities(playing.scene.entities());
        playing.scripts.prepare(&cx, playing.origin.file.scripts.iter());
        Ok(playing)
    }

    fn restore_time(&mut self) {
        let Some(saved) = &self.origin.file.saved else { return };
        // A save may have been edited by hand.
        let frame = saved.frame.min(u64::MAX / 2);
        let unscaled_elapsed = saved.unscaled_elapsed.unwrap_or(saved.elapsed).max(0.0);
        self.services.time =
            Time { frame, elapsed: saved.elapsed.max(0.0), unscaled_elapsed, ..Time::default() };
        self.services.pace = Pace { scale: saved.time_scale.unwrap_or(1.0), is_paused: saved.paused };
        self.last_moving_frame = frame;
        self.steps.owed =
            saved.since_fixed_step.clamp(-f64::from(self.steps.step()), f64::from(self.steps.step()));
        if let Ok(state) = u64::from_str_radix(&saved.random, 16) {
            self.services.random = Random::new(state);
        }
    }

    /// The random numbers of a scene that is entered from this one. They follow from what a save keeps.
    pub(super) fn next_random(&self) -> Random {
        let own = self.services.random.clone().bits();
        Random::new(Random::new(own ^ self.last_moving_frame).bits())
    }

    /// The context of a script that is not on an entity.
    pub(super) fn context(&mut self) -> Context<'_> {
        Context::new(&mut self.services).with_entities(self.scene.entities())
    }

    /// Calls the scene. An error or a panic is reported, and the game goes on.
    pub(super) fn on_scene<T>(
        &mut self,
        run: impl FnOnce(&mut dyn Scene, Context<'_>) -> Result<T>,
    ) -> Option<T> {
        let result = catch_panic(|| run(&mut *self.scene, Context::new(&mut self.services)));
        self.services.decoder.reporter().ok(result)
    }

    pub(super) fn prepare(&mut self, allowance: Allowance) -> Result<f32> {
        catch_panic(|| self.scene.prepare(&mut Context::new(&mut self.services), allowance))
    }

    pub(super) fn attach(&mut self, allowance: Allowance) -> f32 {
        let mut cx = Context::new(&mut self.services).with_entities(self.scene.entities());
        self.scripts.attach(&mut cx.restoring(self.origin.file.saved.is_some()));
        self.on_scene(|scene, mut cx| scene.attach(&mut cx, allowance)).unwrap_or(1.0)
    }

    pub(super) fn start(&mut self) {
        self.on_scene(|scene, mut cx| scene.start(&mut cx));
        // Again, since attaching may have drawn random numbers that the run which was saved did not.
        self.restore_time();
    }

    /// `input` is the window's.
    pub(super) fn begin_frame(&mut self, dt: f32, input: &InputState) {
        self.services.begin_frame(dt);
        self.on_scene(|scene, mut cx| scene.begin_frame(&mut cx));
        self.catch_up(input);
        if dt > 0.0 {
            self.last_moving_frame = self.services.time.frame;
        }
        self.needs.retain(|(prefab, _)| prefab.upgrade().is_some());
    }

    /// Whether the scene wants an event from the window for itself.
    pub(super) fn intercept(&mut self, event: &Event) -> bool {
        !self.is_stopped && self.on_scene(|scene, mut cx| scene.intercept_event(&mut cx, event)) == Some(true)
    }

    /// Takes account of an event from the window.
    pub(super) fn apply(&mut self, event: &Event) {
        if let Some(button) = event.pressed() {
            let release = Event::of_button(event.gamepad().unwrap_or_default(), button, false);
            self.held.retain(|other| *other != release);
            self.held.push(release);
        }
        self.held.retain(|release| release != event);
        self.services.apply(event);
    }

    /// Hands the scene the input, once the frame's events are in.
    pub(super) fn handle_input(&mut self) {
        let Self { services, scene, input, .. } = self;
        if services.stands_still {
            services.input.note_pause();
        }
        input.clone_from(&services.input);
        let input = input.since(services.frame_start);
        let result = catch_panic(|| scene.handle_input(&mut Context::new(services), input));
        services.decoder.reporter().ok(result);
    }

    /// Tells a scene that was frozen of the buttons that came up meanwhile, and of what the gamepads did, or a script
    /// that goes by events would hold them for ever. The scripts around it have heard already.
    fn catch_up(&mut self, input: &InputState) {
        let mut missed: Vec<_> = self.held.extract_if(.., |release| input.is_up(release)).collect();
        missed.iter().for_each(|event| self.services.apply(event));
        self.services.input.missed_of_pads(input, &mut missed);
        self.services.input.catch_up(input);
        for event in &missed {
            let mut cx = Context::new(&mut self.services).with_entities(self.scene.entities());
            if !self.scripts.resolve_event(&mut cx, event) {
                self.on_scene(|scene, mut cx| scene.resolve_event(&mut cx, event));
            }
        }
    }

    /// Fills the frame of a scene that is frozen. Events that this raises would pile up unheard, and are dropped.
    pub(super) fn draw_frozen(&mut self) {
        let raised = self.services.raised_so_far();
        self.draw(|_, _| {});
        self.services.unraise(raised);
    }

    /// Fills the frame with the scene. `draw_first` adds to it after the scene, and before the scene's scripts.
    pub(super) fn draw(&mut self, draw_first: impl FnOnce(&mut Context<'_>, &mut Frame)) {
        let mut frame = self.frame.take().unwrap_or_default();
        frame.begin(self.services.conventions, self.services.time.elapsed as f32);
        let (size, scale) = self.services.unit.pixels();
        frame.set_window(size, scale);
        self.origin.file.background.into_iter().for_each(|background| frame.set_background(background));
        frame.set_sky(self.origin.file.sky.as_ref());
        frame.set_fog(self.origin.file.fog.as_ref());
        self.on_scene(|scene, mut cx| scene.draw(&mut cx, &mut frame));
        let mut cx = Context::new(&mut self.services).with_entities(self.scene.entities());
        draw_first(&mut cx, &mut frame);
        self.scripts.draw(&mut cx, &mut frame);
        self.frame = Some(frame);
    }

    /// Ends the scene, innermost scripts first. Returns how far that has come.
    pub(super) fn stop(&mut self, allowance: Allowance) -> f32 {
        if self.is_stopped {
            return 1.0;
        }
        let done = self.on_scene(|scene, mut cx| scene.detach(&mut cx, allowance)).unwrap_or(1.0);
        if done < 1.0 {
            return done;
        }
        self.is_stopped = true;
        self.services.venue.set_presence(Presence::Left);
        self.on_scene(|scene, mut cx| scene.stop(&mut cx));
        self.scripts.detach(&mut Context::new(&mut self.services).with_entities(self.scene.entities()));
        1.0
    }

    pub(super) fn stop_now(&mut self) {
        while self.stop(Allowance::UNLIMITED) < 1.0 {}
    }

    /// Lets go of all that it has named, even if a script that outlasts it has kept its decoder.
    pub(super) fn discard(self) {
        self.services.decoder.assets().stop_keeping();
    }

    /// Takes in the assets that were loaded again, or else stays as it is and notes the problem.
    pub(super) fn reload(&mut self, changed: &[AssetId]) {
        self.edits.extend(changed);
        if !self.edits.is_empty() && !self.is_stopped {
            let problem = catch_panic(|| self.apply_edits()).err();
            // Once it is mended, the same mistake is news again, even in a file that is not saved again.
            let mended = std::mem::replace(&mut self.problem, problem).filter(|_| self.problem.is_none());
            if let Some(place) = mended.as_ref().and_then(Error::location) {
                self.services.decoder.reporter().forget(place.source().name());
            }
            self.problem.iter().for_each(|problem| self.services.decoder.reporter().report(problem.clone()));
        }
    }

    fn apply_edits(&mut self) -> Result {
        let (old, assets) = (self.origin.file.clone(), self.services.decoder.assets().clone());
        let own = self
            .origin
            .handle
            .as_ref()
            .map_or(Ok(self.origin.lineage.own()), |handle| assets.load(handle))?;
        let lineage = Lineage::of(own, &assets)?;
        let is_edited = !lineage.is_same(&self.origin.lineage);
        let new = if is_edited { lineage.merged(&self.services.decoder)? } else { old.clone() };
        let old_decoder = self.context().decoder();
        // The ids of the new version are not known until it is in.
        old_decoder.with_entities(|_| Some(Entity::GONE)).try_out(|decoder| {
            let mut edited = old.scripts.edits(&new.scripts).filter_map(|edit| edit.new);
            edited.try_for_each(|call| self.services.scripts.create(call, decoder).map(drop))
        })?;
        self.scene.reload(&mut Context::new(&mut self.services), &ReloadRequest::new(&new, &self.edits))?;
        self.edits.clear();

        let mut cx = Context::new(&mut self.services).with_entities(self.scene.entities());
        let new_decoder = cx.decoder();
        // What was wrong with the old version has been said, and may just have been mended.
        let quiet = Decoder::new(assets.reporting_to(Reporter::collecting()))
            .with_entities(move |id| old_decoder.entity(id));
        self.scripts.edit(&mut cx, (&old.scripts, &quiet), (&new.scripts, &new_decoder));
        if old.preload != new.preload {
            self.origin.preload = preload(&new, &assets);
            self.origin.preload.iter().for_each(|handle| _ = assets.manager().clone().poll(handle.id()));
        }
        (self.services.name, self.origin.file, self.origin.lineage) =
            (new.name.as_str().into(), new, lineage);
        Ok(())
    }
}

//! The loop's part in recording and replaying.

use std::collections::VecDeque;

use super::{App, RunOptions, UnitId};
use crate::replay::{Moment, Recorder, Replay, Step};
use crate::{Error, Event, Journal, Random, Reporter, Result, Severity, Value};

/// A recording has a hash of the game after every so many frames.
const BETWEEN_CHECKS: u64 = 30;

/// What is being recorded and what is being replayed. Mostly there is neither.
pub(super) struct Reel {
    pub journal: Journal,
    reporter: Reporter,
    recorder: Option<Recorder>,
    pub replay: Option<Replay>,
    /// The frame in progress, or the last. How many there have been, loading or not.
    moment: Moment,
    steps: u64,
    /// What the recording has of the frame in progress.
    step: Option<Step>,
    /// The game's frames up to which the replay is known to match, and whether it has since turned out not to.
    matched: u64,
    has_diverged: bool,
    pub is_given_up: bool,
}

fn mix(hash: u64, part: u64) -> u64 {
    Random::new(hash ^ part).bits()
}

fn mix_text(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| mix(hash, byte.into()))
}

/// Whether both are given, and are not the same.
fn differ<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
    a.is_some() && b.is_some() && a != b
}

impl Reel {
    /// Reads the replay, if there is one, and puts what it says of the run in `options`.
    pub(super) fn new(options: &mut RunOptions, reporter: &Reporter) -> Result<Self> {
        let replay = options.replay.as_deref().map(|path| Replay::read(path, reporter)).transpose()?;
        if let Some((record, replay)) = options.record.as_ref().zip(options.replay.as_ref())
            && record.canonicalize().is_ok_and(|record| replay.canonicalize().is_ok_and(|it| it == record))
        {
            let error = Error::new(format!("{} is being replayed, and is not overwritten", record.display()));
            return Err(error.with_help("record to another name"));
        }
        let has_recording = replay.as_ref().is_some_and(Replay::is_recording);
        if let Some(Replay { name, file, .. }) = &replay {
            let overruled = [
                ("scene", differ(&file.scene, &options.scene)),
                ("conventions", differ(&file.conventions, &options.conventions)),
                // With a recording, the option only means "as fast as can be".
                ("fixed-step", differ(&file.fixed_step, &options.fixed_step) && !has_recording),
            ];
            for (key, _) in overruled.into_iter().filter(|(_, differs)| *differs) {
                let note = Error::new(format!("{name} has a `{key}` of its own, which wins over `--{key}`"));
                reporter.report(note.with_severity(crate::Severity::Note));
            }
            options.scene = file.scene.clone().or(options.scene.take());
            options.conventions = file.conventions.or(options.conventions);
            options.fixed_step = file.fixed_step.or(options.fixed_step.filter(|_| !has_recording));
        }
        let mut journal = Journal::default();
        if options.record.is_some() || replay.is_some() {
            journal = Journal::new(options.record.is_some(), has_recording);
            journal.begin(replay.as_ref().map(|replay| &replay.file.answers));
            // No recording could hold the edits.
            options.watch &= options.record.is_none() && !has_recording;
        }
        Ok(Self {
            journal,
            reporter: reporter.clone(),
            recorder: None,
            replay,
            moment: Moment::default(),
            steps: 0,
            step: None,
            matched: 0,
            has_diverged: false,
            is_given_up: false,
        })
    }

    pub(super) fn has_recording(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_recording)
    }

    /// Starts a frame. Returns the `dt` that a recording has for it.
    pub(super) fn begin_frame(&mut self) -> Option<f32> {
        let steps = self.replay.as_mut().map(|replay| &mut replay.steps);
        // Once the loads go their own way, the game's frames still get the times that they had.
        self.step = steps.filter(|_| !self.has_diverged).and_then(VecDeque::pop_front);
        self.journal.begin(self.step.as_ref().map(|step| &step.answers));
        let adrift = || self.replay.as_ref()?.steps.front();
        self.step.as_ref().or_else(adrift).map(|step| step.dt)
    }

    /// Learns which frame this is, once the scenes have changed. If the run has diverged, only now is it known which
    /// recorded `dt` is this frame's, and that is returned.
    pub(super) fn count_frame(&mut self, is_loading: bool) -> Option<f32> {
        (self.moment, self.steps) = (self.moment.next(is_loading), self.steps + 1);
        if let Some(step) = self.step.take_if(|step| step.is_loading != is_loading) {
            self.replay.as_mut()?.steps.push_front(step);
            self.diverge("its scenes change at other times");
        }
        let replay = self.replay.as_mut().filter(|_| self.has_diverged && !is_loading)?;
        replay.steps.pop_front().map(|step| step.dt)
    }

    /// Appends the replay's events for this frame of a unit.
    pub(super) fn play(&mut self, unit: UnitId, events: &mut Vec<Event>) {
        if let Some(coming) = self.replay.as_mut().and_then(|replay| replay.events.get_mut(&unit.0)) {
            let due = std::iter::from_fn(|| coming.pop_front_if(|(moment, ..)| *moment <= self.moment));
            events.extend(due.map(|(_, event, _)| event));
        }
    }

    /// Writes events down before the game hears them, so that a recording has those which crash it.
    pub(super) fn record(&mut self, unit: UnitId, events: &[Event]) {
        let Some(recorder) = &mut self.recorder else { return };
        for event in events.iter().filter(|event| !recorder.event(self.moment, unit.0, event)) {
            self.reporter.report(Error::warning(format!("a recording cannot hold the event {event:?}")));
        }
        self.flush();
    }

    /// A full disk should cost the recording, and not the game.
    fn flush(&mut self) {
        self.recorder.take_if(|recorder| self.reporter.ok(recorder.flush()).is_none());
    }

    fn drop_unheard(&mut self) {
        self.replay.iter_mut().for_each(|replay| replay.drop_unheard(self.moment, &self.reporter));
    }

    /// The user has closed a window, so the rest will not be played.
    pub(super) fn give_up(&mut self) {
        (self.has_diverged, self.is_given_up) = (true, true);
    }

    fn diverge(&mut self, cause: &str) {
        let Some(replay) = self.replay.as_mut().filter(|_| !self.has_diverged) else { return };
        self.has_diverged = true;
        replay.steps.retain(|step| !step.is_loading);
        let (name, frame) = (&replay.name, self.moment.frame);
        let mut warning = Error::warning(format!(
            "the run has diverged from {name} by frame {frame}: {cause}"
        ))
        .with_note(format!("it last matched after frame {}; its input goes on playing", self.matched));
        if let Some(other) = replay.file.recorded_by.as_ref().filter(|it| *it != env!("CARGO_PKG_VERSION")) {
            // An update of the engine must not fail a game's tests, and any may change what the hashes cover.
            warning = warning
                .with_severity(Severity::Note)
                .with_note(format!("it was recorded by version {other} of the engine"));
        }
        self.reporter.report(warning.with_help(
            "a replay is exact with the build and the assets that it was recorded with, \
             if scripts read clocks and files only through `cx.journal()`",
        ));
    }
}

impl App {
    /// Ends the start: what it has asked is the head of the recording.
    pub(super) fn begin_reel(&mut self, options: &RunOptions, seed: u64, stored: Value) -> Result {
        let answers = self.reel.journal.end();
        let Some(path) = &options.record else { return Ok(()) };
        self.check_output(path, Recorder::has_written)?;
        let keys = [
            ("scene", options.scene.as_deref().into()),
            ("fixed-step", Value::encode(&options.fixed_step)?),
            ("conventions", Value::encode(&options.conventions)?),
            ("seed", Value::encode(&seed)?),
            ("stored", stored),
        ];
        self.reel.recorder = Some(Recorder::create(path, &keys, &answers)?);
        Ok(())
    }

    pub(super) fn end_reel_frame(&mut self, dt: f32) {
        if !self.reel.journal.is_on() {
            return;
        }
        let (answers, step) = (self.reel.journal.end(), self.reel.step.take());
        if let Some(topic) = self.reel.journal.parted() {
            self.reel.diverge(&format!("its questions about `{topic}` are not the recorded ones"));
        }
        let is_due = self.reel.recorder.is_some() && self.reel.steps.is_multiple_of(BETWEEN_CHECKS);
        let check = is_due.then(|| self.hash() as u32);
        self.reel
            .recorder
            .iter_mut()
            .for_each(|recorder| recorder.step(self.reel.moment, dt, &answers, check));
        self.reel.flush();
        if !self.is_replaying() {
            self.reel.drop_unheard();
        }

        let Some(step) = step.filter(|_| !self.reel.has_diverged) else { return };
        let end = self.reel.replay.as_ref().and_then(|replay| replay.end.filter(|_| replay.steps.is_empty()));
        if step.check.is_some_and(|check| check != self.hash() as u32)
            || end.is_some_and(|end| end != self.last_hash())
        {
            self.reel.diverge("the game's state is not the recorded one");
        } else if !self.is_running() && self.reel.replay.as_ref().is_some_and(|it| !it.steps.is_empty()) {
            self.reel.diverge("the game has ended early");
        } else if step.check.is_some() {
            self.reel.matched = self.reel.moment.frames();
        }
    }

    pub(super) fn end_reel(&mut self) {
        self.reel.drop_unheard();
        if self.reel.recorder.is_some() && !std::thread::panicking() {
            let hash = self.last_hash();
            self.reel.recorder.iter_mut().for_each(|recorder| recorder.end(hash));
            self.reel.flush();
        }
    }

    /// Quick enough to take twice a second, and blind to what only scripts and most components hold.
    fn hash(&mut self) -> u64 {
        self.units.iter_mut().map(|unit| unit.stage.front()).fold(
            self.reel.journal.asked(),
            |hash, playing| {
                let (services, scene) = (&playing.services, playing.scene.fingerprint());
                let parts = [services.time.frame, services.time.elapsed.to_bits(), services.random.0, scene];
                parts.into_iter().fold(mix_text(hash, &services.name), mix)
            },
        )
    }

    /// Of all that a save would hold, if there can be one.
    fn last_hash(&mut self) -> u32 {
        let stage = &mut self.units[0].stage;
        let saved = if stage.is_loading() { None } else { stage.front().text().ok() };
        let hash = saved.map_or_else(|| self.hash(), |text| mix_text(0, &text));
        mix_text(hash, &self.game.state.stored.borrow_mut().all().to_string()) as u32
    }

    /// Whether a [replay](RunOptions::replay) has frames left to play. The app can go on without.
    pub fn is_replaying(&self) -> bool {
        let reel = &self.reel;
        reel.replay.as_ref().filter(|_| self.is_running()).is_some_and(|replay| {
            reel.moment.frames() < replay.frames || (!reel.has_diverged && !replay.steps.is_empty())
        })
    }
}

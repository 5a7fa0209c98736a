//! Reading a replay.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use serde::Deserialize;

use super::entry::{Entry, seconds};
use super::recorder::{CLOSING, OPENING};
use crate::save::{EARLIER_SAVE, EarlierSave, read_source};
use crate::{
    Assets, CompactSort, Conventions, Decoder, Error, Event, Location, NamedValues, Reporter, Result, Source,
    Value,
};

/// A replay, recorded or typed. What it says of the run wins over the command line.
#[allow(unreachable_pub, reason = "it is exported only to make its schema")]
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
pub struct ReplayFile {
    /// What happens, frame by frame.
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<Entry>"))]
    events: Vec<Value>,
    /// How many frames it lasts. By default it ends with its last event.
    frames: Option<u64>,
    /// The scene to start in, as `--scene` takes it.
    pub(crate) scene: Option<String>,
    /// The `dt` of every frame, as `--fixed-step` takes it.
    #[serde(deserialize_with = "seconds")]
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<f32>"))]
    pub(crate) fixed_step: Option<f32>,
    /// Overrides the app file's conventions.
    pub(crate) conventions: Option<Conventions>,
    /// The seed of the game's random numbers. By default it is 0 with a fixed step, and new in each run otherwise.
    pub(crate) seed: Option<u64>,
    /// The stored values that the game starts with.
    #[cfg_attr(feature = "_schemas", schemars(with = "BTreeMap<String, Value>"))]
    pub(crate) stored: NamedValues,
    /// In a recording: the version of the engine that made it.
    pub(crate) recorded_by: Option<String>,
    /// In a recording: what the start learnt of the window, loads and the data folder.
    pub(crate) answers: Value,
}

/// A frame of the game, or one of the loading scene ahead of it. They sort as they come.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    pub frame: u64,
    is_of_game: bool,
    loading: u32,
}

impl Moment {
    fn new(frame: u64, loading: Option<u32>) -> Self {
        Self { frame, is_of_game: loading.is_none(), loading: loading.unwrap_or(0) }
    }

    /// How many frames of the game have run, once this has.
    pub(crate) fn frames(self) -> u64 {
        self.frame.saturating_sub(u64::from(!self.is_of_game))
    }

    pub(crate) fn loading(self) -> Option<u32> {
        (!self.is_of_game).then_some(self.loading)
    }

    pub(crate) fn next(self, is_loading: bool) -> Self {
        Self::new(self.frames() + 1, is_loading.then(|| self.loading.saturating_add(1)))
    }
}

/// One recorded frame.
pub(crate) struct Step {
    pub dt: f32,
    pub is_loading: bool,
    pub answers: Value,
    pub check: Option<u32>,
}

/// What is left to play.
pub(crate) struct Replay {
    pub name: String,
    pub file: ReplayFile,
    /// By unit. Those that were typed have their places.
    pub events: BTreeMap<u64, VecDeque<(Moment, Event, Option<Location>)>>,
    pub steps: VecDeque<Step>,
    /// The frames of the game that it lasts.
    pub frames: u64,
    pub end: Option<u32>,
    /// They are input, and so are there even for a run that no longer follows the journal.
    pub saves: Vec<EarlierSave>,
}

impl Replay {
    pub(crate) fn read(path: &Path, reporter: &Reporter) -> Result<Self> {
        let source = std::sync::Arc::new(read_source(path)?);
        let written =
            Value::parse(source.clone()).or_else(|error| without_torn_end(&source, reporter).ok_or(error))?;
        written.check_version()?;
        let decoder = Decoder::new(Assets::without_files(reporter.clone()));
        let mut file: ReplayFile = decoder.decode(&written)?;

        let (mut timed, mut steps, mut end) = (Vec::new(), VecDeque::new(), None);
        for written in std::mem::take(&mut file.events) {
            let mut entry: Entry = decoder.decode(&written)?;
            entry.value = Value::from_exact(&entry.value, &decoder);
            end = entry.end.or(end);
            let (is_loading, answers) = (entry.loading.is_some(), entry.answers.clone());
            steps.extend(entry.dt.map(|dt| Step { dt, is_loading, answers, check: entry.check }));
            match entry.frame {
                Some(frame) => {
                    let typed = file.recorded_by.is_none().then_some(written);
                    timed.push((Moment::new(frame.max(1), entry.loading), entry, typed));
                }
                None if entry.events(&mut None).is_empty() => {}
                None => return Err(written.error("the key `frame` is missing").with_help("the first is 1")),
            }
        }
        if let Some(wanted) = file.frames {
            let mut frames = 0;
            let is_past = |step: &Step| {
                let is_past = frames >= wanted;
                frames += u64::from(!step.is_loading);
                is_past
            };
            if let Some(count) = steps.iter().position(is_past) {
                steps.truncate(count);
                end = None;
            }
        }
        timed.compact_sort_by_key(|(moment, ..)| *moment);
        let recorded = steps.iter().filter(|step| !step.is_loading).count() as u64;
        let frames =
            file.frames.unwrap_or(timed.last().map_or(0, |(moment, ..)| moment.frames()).max(recorded));
        let late = timed.split_off(timed.partition_point(|(moment, ..)| moment.frames() <= frames));
        if let Some((moment, _, Some(typed))) = late.first() {
            let warning = Error::warning(format!(
                "the event of frame {} is not played: the replay ends with frame {frames}",
                moment.frame
            ))
            .with_help("raise `frames`, or leave it out to end with the last event");
            reporter
                .report(and_more(warning, late.len()).at(typed.field("frame").and_then(|it| it.location())));
        }
        let (mut events, mut mice) = (BTreeMap::<_, VecDeque<_>>::new(), BTreeMap::new());
        for (moment, entry, typed) in timed {
            let place = typed.and_then(|typed| typed.field("unit").unwrap_or(typed).location());
            let spelled = entry.events(mice.entry(entry.unit).or_default());
            events
                .entry(entry.unit)
                .or_default()
                .extend(spelled.into_iter().map(|event| (moment, event, place.clone())));
        }
        let answers = steps.iter().map(|step| &step.answers).chain([&file.answers]);
        let mut saves = Vec::new();
        for turns in answers.filter_map(|answers| answers.field(EARLIER_SAVE)) {
            saves.extend(turns.items().filter_map(|item| item.decode::<EarlierSave>().ok()));
        }
        Ok(Self { name: source.name().to_owned(), file, events, steps, frames, end, saves })
    }

    /// Warns of the typed events that were due by `now`, and whose units have not been there to hear them.
    pub(crate) fn drop_unheard(&mut self, now: Moment, reporter: &Reporter) {
        for (unit, coming) in &mut self.events {
            let unheard: Vec<_> =
                coming.drain(..coming.partition_point(|(moment, ..)| *moment <= now)).collect();
            if let Some((moment, _, Some(place))) = unheard.first() {
                let warning = Error::warning(format!(
                    "the event of frame {} was not played: unit {unit} was not open then or later",
                    moment.frame
                ))
                .with_help("units are counted in the order of opening, and the main one is 0");
                reporter.report(and_more(warning, unheard.len()).at(place.clone()));
            }
        }
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.file.recorded_by.is_some()
    }
}

/// A warning about the first of `count` events.
fn and_more(warning: Error, count: usize) -> Error {
    if count > 1 { warning.with_note(format!("the same goes for {} more", count - 1)) } else { warning }
}

/// A recording up to its last whole entry, if it was cut short, as by a full disk.
fn without_torn_end(source: &Source, reporter: &Reporter) -> Option<Value> {
    let text = source.text();
    let is_torn = text.starts_with(OPENING) && !text.trim_end().ends_with(CLOSING.trim_end());
    let whole = &text[..text.rfind(",\n{").filter(|_| is_torn)?];
    let mended = Value::parse(Source::new(source.name(), format!("{whole}{CLOSING}"))).ok()?;
    reporter.report(Error::warning(format!("{} was cut short, and plays as far as it goes", source.name())));
    Some(mended)
}

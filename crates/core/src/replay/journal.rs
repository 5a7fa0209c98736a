//! The one way by which real time, threads and disks may decide anything in a game.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Value;

/// Passes on answers from outside the game. A recording keeps them, and its replay gives the same ones again.
///
/// The engine asks through it whatever it needs of real time, loads and the data folder. A script or a scene that
/// reads a clock, a file or a network itself should do so too:
///
/// ```
/// use caique_core::{Assets, Context, ScriptRegistry, Services};
///
/// fn user(cx: &Context) -> Option<String> {
///     cx.journal().answer("user", || std::env::var("USER").ok())
/// }
///
/// // With no replay, the closure answers.
/// let mut services = Services::new(Assets::default(), ScriptRegistry::default());
/// assert_eq!(user(&Context::new(&mut services)), std::env::var("USER").ok());
/// ```
///
/// An answer is known by its frame, its topic and its turn among that topic's. It takes room in the file only if it
/// differs from the one before. Any text is a topic, and one that the engine also uses does no harm. Once a replay has
/// diverged, the closures answer again.
///
/// Only the main thread's questions, during a frame or the start, are kept. The default
/// journal is off, and costs one branch. Clones share everything.
#[derive(Clone, Default)]
pub struct Journal(Option<Arc<Shared>>);

impl fmt::Debug for Journal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Journal").field("is_on", &self.is_on()).finish_non_exhaustive()
    }
}

struct Shared {
    main: ThreadId,
    is_recording: bool,
    /// Whether a recording is played, as opposed to typed input or none.
    has_recording: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    is_open: bool,
    /// Whether there are recorded answers to give.
    is_following: bool,
    /// The first topic on which the game and the recording have parted.
    parted: Option<String>,
    asked: u64,
    topics: BTreeMap<String, Topic>,
    spare: Vec<u8>,
}

#[derive(Default)]
struct Topic {
    /// How many answers have been recalled in this frame, the changes that are still to come in it, and the latest.
    recalled: u32,
    coming: VecDeque<(u32, Value)>,
    current: Option<Value>,
    /// How many have been noted in this frame, the changes among them as JSON, and the latest.
    noted: u32,
    changes: String,
    last: Vec<u8>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn part(&mut self, topic: &str) {
        self.is_following = false;
        self.parted.get_or_insert_with(|| topic.to_owned());
    }
}

impl Journal {
    /// What `ask` answers, or in a replay what it answered then, without calling it. So `ask` must change nothing in
    /// the game. The answer must come through JSON unchanged.
    #[inline]
    pub fn answer<T: Serialize + DeserializeOwned>(&self, topic: &str, ask: impl FnOnce() -> T) -> T {
        if !self.is_on() {
            return ask();
        }
        let answer = self.recall(topic).unwrap_or_else(|| self.aside(ask));
        self.note(topic, &answer);
        answer
    }

    /// Whether the run is recorded or replayed.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// The first half of [`answer`](Self::answer), for one that is known only after the game has acted on it, such as
    /// how much work fitted in an allowance. If this gives `None`, find it out. Either way, [`note`](Self::note) it.
    pub fn recall<T: DeserializeOwned>(&self, topic: &str) -> Option<T> {
        let mut answer = None;
        self.recall_with(topic, &mut |recorded| {
            answer = recorded.decode().ok();
            answer.is_some()
        });
        answer
    }

    /// `take` says whether the answer is of the right type.
    fn recall_with(&self, topic: &str, take: &mut dyn FnMut(&Value) -> bool) {
        let recorded = {
            let Some(mut state) = self.open().filter(|state| state.is_following) else { return };
            state.topics.get_mut(topic).and_then(|topic| {
                let turn = topic.recalled;
                topic.recalled = turn.saturating_add(1);
                if let Some((_, changed)) = topic.coming.pop_front_if(|(at, _)| *at == turn) {
                    topic.current = Some(changed);
                }
                topic.current.clone()
            })
        };
        if !recorded.is_some_and(|recorded| take(&recorded))
            && let Some(mut state) = self.open()
        {
            state.part(topic);
        }
    }

    /// The second half of [`answer`](Self::answer), after [`recall`](Self::recall).
    pub fn note<T: Serialize + ?Sized>(&self, topic: &str, answer: &T) {
        self.note_with(topic, &|json| serde_json::to_writer(json, answer).is_ok());
    }

    fn note_with(&self, topic: &str, write: &dyn Fn(&mut Vec<u8>) -> bool) {
        let Some(mut state) = self.open() else { return };
        state.asked += 1;
        if !self.0.as_ref().is_some_and(|shared| shared.is_recording) {
            return;
        }
        let State { topics, spare, .. } = &mut *state;
        spare.clear();
        if !write(spare) {
            // Its replay will say that it has diverged here.
            *spare = b"null".into();
        }
        let topic = match topics.get_mut(topic) {
            Some(topic) => topic,
            None => topics.entry(topic.to_owned()).or_default(),
        };
        if *spare != topic.last {
            std::mem::swap(spare, &mut topic.last);
            _ = write!(topic.changes, ",{},{}", topic.noted, String::from_utf8_lossy(&topic.last));
        }
        topic.noted = topic.noted.saturating_add(1);
    }

    fn open(&self) -> Option<MutexGuard<'_, State>> {
        let shared = self.0.as_ref().filter(|shared| shared.main == thread::current().id())?;
        Some(shared.state()).filter(|state| state.is_open)
    }
}

/// The app's side.
impl Journal {
    /// A journal of this thread, which is closed.
    pub(crate) fn new(is_recording: bool, has_recording: bool) -> Self {
        let state = Mutex::new(State { is_following: has_recording, ..State::default() });
        Self(Some(Arc::new(Shared { main: thread::current().id(), is_recording, has_recording, state })))
    }

    /// Runs code that goes another way in each run and changes nothing in the game. Its questions are not kept.
    pub(crate) fn aside<T>(&self, run: impl FnOnce() -> T) -> T {
        let _reopen = self.close();
        run()
    }

    /// Until the result is dropped.
    #[inline(never)]
    fn close(&self) -> Option<impl Drop> {
        struct Reopen<'a>(&'a Shared);
        impl Drop for Reopen<'_> {
            #[inline(never)]
            fn drop(&mut self) {
                self.0.state().is_open = true;
            }
        }
        let was_open = self.open().map(|mut state| state.is_open = false);
        was_open.and(self.0.as_deref()).map(Reopen)
    }

    /// Whether the game is to be told that an asset is on its way. If not, it is waited for: so also wherever the
    /// answer could not be kept, and where a recording has none.
    pub(crate) fn is_late(&self, kind: &str, ask: impl FnOnce() -> bool) -> bool {
        let is_open = self.open().is_some();
        is_open && self.answer(kind, || self.0.as_ref().is_some_and(|shared| !shared.has_recording) && ask())
    }

    /// Opens a frame, whose recorded `answers` are a list for each topic: a turn, its answer, and so on.
    pub(crate) fn begin(&self, answers: Option<&Value>) {
        let Some(mut state) = self.0.as_deref().map(Shared::state) else { return };
        state.is_open = true;
        state.is_following &= answers.is_some();
        for (name, list) in answers.filter(|_| state.is_following).into_iter().flat_map(Value::entries) {
            let topic = state.topics.entry(name.as_str().unwrap_or_default().to_owned()).or_default();
            let mut items = list.items();
            topic.coming.extend(std::iter::from_fn(|| Some((items.next()?.decode().ok()?, items.next()?))));
        }
    }

    /// Closes a frame. Returns its answers as the keys of a JSON object.
    pub(crate) fn end(&self) -> String {
        let mut text = String::new();
        let Some(mut state) = self.0.as_deref().map(Shared::state) else { return text };
        state.is_open = false;
        let mut unasked = None;
        for (name, topic) in &mut state.topics {
            if let Some(changes) = topic.changes.strip_prefix(',') {
                let comma = if text.is_empty() { "" } else { "," };
                _ = write!(text, "{comma}{}:[{changes}]", Value::from(name.as_str()));
            }
            unasked = unasked.or_else(|| topic.coming.front().map(|_| name.clone()));
            (topic.recalled, topic.noted) = (0, 0);
            topic.changes.clear();
            topic.coming.clear();
        }
        unasked.iter().for_each(|topic| state.part(topic));
        text
    }

    /// How many answers have been given so far.
    pub(crate) fn asked(&self) -> u64 {
        self.0.as_ref().map_or(0, |shared| shared.state().asked)
    }

    /// The topic on which the game has asked more, or less, than it did when it was recorded.
    pub(crate) fn parted(&self) -> Option<String> {
        self.0.as_ref()?.state().parted.clone()
    }
}

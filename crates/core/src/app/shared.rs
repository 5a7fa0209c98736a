//! What the scenes of a playing unit have in common, and the units of an app. Scripts leave their wishes here, and
//! the loop carries them out between frames.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use glam::{UVec2, Vec2};

use crate::input::Actions;
use crate::save::{DataFolder, Stored};
use crate::sound::Player;
use crate::{Cursor, Event, Handle, Reporter, SceneRequest, ScriptCall, ScriptCalls, Value, WindowSettings};

/// Names a playing unit. An app never gives one id to two units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(super) u64);

impl UnitId {
    /// The unit of the app file's `main`.
    pub const MAIN: Self = Self(0);
}

/// A playing unit to [open](crate::Context::open_unit).
///
/// ```
/// use caique_core::{Context, UnitId, UnitRequest, WindowSettings};
///
/// fn open_chart(cx: &mut Context) -> UnitId {
///     let window = cx.assets().add(WindowSettings::default().with_title("Chart"));
///     cx.open_unit(UnitRequest::new(window, "chart"))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct UnitRequest {
    pub(super) window: Handle<WindowSettings>,
    pub(super) scene: SceneRequest,
    pub(super) scripts: ScriptCalls,
}

impl UnitRequest {
    /// A window, and the scene to start in it.
    pub fn new(window: Handle<WindowSettings>, scene: impl Into<SceneRequest>) -> Self {
        Self { window, scene: scene.into(), scripts: ScriptCalls::default() }
    }

    /// Gives the unit scripts, which outlast its scenes.
    #[must_use]
    pub fn with_scripts(self, scripts: impl IntoIterator<Item = ScriptCall>) -> Self {
        Self { scripts: scripts.into_iter().collect(), ..self }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum SceneChange {
    Enter(SceneRequest),
    Push(SceneRequest),
    Pop(Value),
}

#[derive(Default)]
pub(crate) struct UnitState {
    pub id: UnitId,
    pub size: Cell<Vec2>,
    /// Real pixels to a logical one, once there is a window.
    pub scale: Cell<Option<f32>>,
    pub cursor: Cell<Cursor>,
    pub new_title: Cell<Option<String>>,
    pub is_closing: Cell<bool>,
    /// Whether the F3 overlay is wanted.
    pub is_inspected: Cell<bool>,
    /// Whether the hook that is running is one of those that end the scenes.
    pub is_leaving: Cell<bool>,
    pub progress: Cell<Option<f32>>,
    /// The changes that wait, and the one in progress.
    pub changes: RefCell<VecDeque<SceneChange>>,
    pub changing: RefCell<Option<SceneChange>>,
    pub saves: RefCell<Vec<String>>,
    /// Events that wait for the next frame, ahead of the window's own.
    pub mail: RefCell<Vec<Event>>,
}

impl UnitState {
    /// The window's size in real pixels, and its scale.
    pub(crate) fn pixels(&self) -> (UVec2, f32) {
        let scale = self.scale.get().unwrap_or(1.0);
        ((self.size.get() * scale).round().as_uvec2(), scale)
    }

    /// Many scripts may ask for one change in one frame, or one script in frame after frame. It is made once.
    pub(crate) fn ask(&self, change: SceneChange) {
        let mut changes = self.changes.borrow_mut();
        if matches!(change, SceneChange::Enter(_)) {
            changes.clear();
        }
        if changes.back().or(self.changing.borrow().as_ref()) != Some(&change) {
            changes.push_back(change);
        }
    }
}

pub(crate) struct AppState {
    pub allowance: Cell<Option<Duration>>,
    pub units: RefCell<Vec<Rc<UnitState>>>,
    pub opening: RefCell<Vec<(Rc<UnitState>, UnitRequest)>>,
    opened: Cell<u64>,
    pub actions: RefCell<Actions>,
    /// The names that scenes can be entered by.
    pub scenes: Vec<String>,
    pub folder: DataFolder,
    pub stored: RefCell<Stored>,
    pub sounds: RefCell<Player>,
}

impl AppState {
    pub(super) fn new(folder: DataFolder, reporter: Reporter) -> Self {
        let actions = RefCell::new(Actions::new(reporter.clone()));
        let stored = RefCell::new(Stored::new(folder.clone(), reporter));
        Self {
            allowance: Cell::default(),
            units: RefCell::default(),
            opening: RefCell::default(),
            opened: Cell::new(0),
            actions,
            scenes: Vec::new(),
            folder,
            stored,
            sounds: RefCell::default(),
        }
    }

    pub(super) fn add_unit(&self) -> Rc<UnitState> {
        let unit = Rc::new(UnitState {
            id: UnitId(self.opened.replace(self.opened.get() + 1)),
            ..UnitState::default()
        });
        self.units.borrow_mut().push(unit.clone());
        unit
    }

    pub(crate) fn open(&self, request: UnitRequest) -> UnitId {
        let unit = self.add_unit();
        self.opening.borrow_mut().push((unit.clone(), request));
        unit.id
    }

    pub(crate) fn unit(&self, id: UnitId) -> Option<Rc<UnitState>> {
        self.units.borrow().iter().find(|unit| unit.id == id).cloned()
    }
}

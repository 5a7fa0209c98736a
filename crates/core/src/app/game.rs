//! What all the scenes of an app are made with.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::library::Library;
use super::shared::{AppState, UnitState};
use super::{LoadingPolicy, Services, UnloadingPolicy};
use crate::{AssetId, Assets, Clock, FixedSteps, Random, ScriptRegistry, UntypedHandle};

pub(super) struct Game {
    pub library: Arc<Library>,
    /// Under the unloading policy `app`, these keep whatever is named through them.
    pub assets: Assets,
    /// The same for renderers, whose questions no recording keeps.
    pub shown: Assets,
    pub scripts: Rc<ScriptRegistry>,
    pub clock: Arc<dyn Clock>,
    pub state: Rc<AppState>,
    pub loading_policy: LoadingPolicy,
    pub unloading_policy: UnloadingPolicy,
    pub steps: FixedSteps,
    pub seed: Cell<u64>,
    /// What the loading policy `app` has loaded for scenes that have not yet been entered.
    pub ahead: RefCell<HashMap<AssetId, UntypedHandle>>,
}

impl Game {
    /// The services of a new scene, which names its assets through `assets`.
    pub(super) fn services(&self, assets: Assets, unit: Rc<UnitState>) -> Services {
        let mut services = Services::sharing(assets, self.scripts.clone(), self.clock.clone());
        (services.unit, services.app) = (unit, self.state.clone());
        services.adopt_actions();
        services
    }

    /// The random numbers of a playing unit's first scene.
    pub(super) fn next_random(&self) -> Random {
        Random::new(self.seed.replace(Random::new(self.seed.get()).bits()))
    }
}

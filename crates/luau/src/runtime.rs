//! The one Luau state of an app, and all that lives in it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use caique_core::{Assets, Error, Location, Reporter, UnitId};
use foldhash::HashMap;

use crate::api::{self, Members};
use crate::definitions::Definitions;
use crate::file::File;
use crate::instance::Instance;
use crate::vm::{Lender, Limits, Machine, Table, Tether};

pub(crate) struct Runtime {
    pub machine: Rc<Machine>,
    pub limits: Limits,
    pub members: Members,
    /// The metatable of each file's own globals, which leads to the API.
    pub environment: Table,
    /// By their paths from the asset root.
    pub files: RefCell<BTreeMap<Rc<str>, Rc<File>>>,
    /// The files whose top levels are running, outermost first.
    pub loading: RefCell<Vec<Rc<str>>>,
    pub instances: RefCell<HashMap<u32, Weak<Instance>>>,
    pub last_instance: Cell<u32>,
    pub last_timer: Cell<u32>,
    /// The playing units that scripts have heard of. A unit's number is its place here, from 1.
    pub units: RefCell<Vec<UnitId>>,
    /// Why edits have not taken effect.
    pub problems: RefCell<Vec<Error>>,
    /// The game's own. A file is run once, so its errors must not go to that of a trial.
    pub reporter: Reporter,
    pub lender: Lender,
    pub tether: Arc<Tether<Self>>,
}

impl Runtime {
    pub(crate) fn new(limits: Limits, assets: &Assets) -> Rc<Self> {
        let machine = Machine::new(limits, assets.is_repeatable(), [api::read_member, api::write_member]);
        let definitions = Definitions::new();
        let runtime = Rc::new_cyclic(|this| Self {
            members: Members::new(&machine, &definitions),
            environment: machine.record([("__index", machine.globals().into())]).frozen(),
            files: RefCell::default(),
            loading: RefCell::default(),
            instances: RefCell::default(),
            last_instance: Cell::new(0),
            last_timer: Cell::new(0),
            units: RefCell::new(vec![UnitId::MAIN]),
            problems: RefCell::default(),
            reporter: assets.manager().reporter().clone(),
            lender: Lender::default(),
            tether: Arc::new(Tether::new(this.clone())),
            machine,
            limits,
        });
        api::install(&runtime, &definitions, assets);
        runtime
    }

    /// Its files hold it, so it goes only after this.
    pub(crate) fn close(&self) {
        self.tether.cut();
        self.files.take();
    }

    pub(crate) fn file(&self, path: &str) -> Option<Rc<File>> {
        self.files.borrow().get(path).cloned()
    }

    pub(crate) fn all_files(&self) -> Vec<Rc<File>> {
        self.files.borrow().values().cloned().collect()
    }

    pub(crate) fn instance(&self, id: u32) -> Option<Rc<Instance>> {
        self.instances.borrow().get(&id)?.upgrade()
    }

    pub(crate) fn line(&self, path: &str, line: usize) -> Option<Location> {
        Some(self.files.borrow().get(path)?.version.borrow().source.as_ref()?.line(line))
    }
}

//! One `.luau` file: a script, a module, or both.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use caique_core::{
    Assets, Decoder, Entities, Error, Handle, Hook, Result, Script, ScriptFile, Source, UntypedHandle, Value,
    WeakHandle,
};
use foldhash::HashMap;

use crate::api::LOCKED;
use crate::asset::Compiled;
use crate::class::{Class, HOOKS, Slot};
use crate::instance::Instance;
use crate::runtime::Runtime;
use crate::script::LuauScript;
use crate::vm::{Datum, FunctionId, Limit, Table};

/// What one run of a file's top level has made.
#[derive(Default)]
pub(crate) struct Version {
    pub source: Option<Arc<Source>>,
    /// `None` until it has run.
    pub value: Option<Result<Datum>>,
    pub class: Option<Rc<Class>>,
    pub requires: BTreeSet<Rc<str>>,
}

pub(crate) struct File {
    pub runtime: Rc<Runtime>,
    /// From the asset root.
    pub path: Rc<str>,
    /// The number that its memory is counted under.
    pub owner: u8,
    /// Changes when it is reloaded or stopped. It is never 0.
    pub revision: Cell<u32>,
    /// Those of its class, unless it is stopped.
    pub hooks: [Cell<Option<FunctionId>>; HOOKS.len()],
    /// How many its instances have.
    pub timers: Cell<usize>,
    /// A frame's number, and the bytes that its instances have handed the engine in that frame.
    pub piled: Cell<(u64, usize)>,
    /// The sum of what each instance drew last.
    pub drawn: Cell<usize>,
    pub is_script: Cell<bool>,
    is_stopped: Cell<bool>,
    pub version: RefCell<Version>,
    /// That of every instance, which leads to the methods.
    pub metatable: Table,
    /// It outlives its asset, which is held only while there are instances, so that assets can be unloaded.
    pub reference: RefCell<Value>,
    pub asset: RefCell<WeakHandle>,
    instances: Cell<usize>,
    /// What its instances have named, by the file that named it and the path that it wrote.
    pub held: RefCell<HashMap<String, UntypedHandle>>,
    /// The failures that have been reported of this revision. Ten thousand instances tend to fail alike.
    pub failures: RefCell<Vec<String>>,
}

impl File {
    pub(crate) fn new(runtime: Rc<Runtime>, path: Rc<str>, owner: u8) -> Self {
        Self {
            metatable: runtime.machine.record([("__metatable", LOCKED.into())]).frozen(),
            revision: Cell::new(1),
            hooks: Default::default(),
            timers: Cell::new(0),
            piled: Cell::default(),
            drawn: Cell::new(0),
            is_script: Cell::new(false),
            is_stopped: Cell::new(false),
            version: RefCell::default(),
            reference: RefCell::default(),
            asset: RefCell::default(),
            instances: Cell::new(0),
            held: RefCell::default(),
            failures: RefCell::default(),
            runtime,
            path,
            owner,
        }
    }

    pub(crate) fn resolve(&self, assets: &Assets) -> Result<Handle<Compiled>> {
        let handle = assets.resolve::<Compiled>(&self.reference.borrow())?;
        self.asset.replace(handle.untyped().downgrade());
        Ok(handle)
    }

    /// Whether the asset has other text than the version that has run.
    pub(crate) fn differs_from(&self, handle: &Handle<Compiled>, assets: &Assets) -> bool {
        let version = self.version.borrow();
        let differs = |new: Arc<Compiled>| {
            version
                .source
                .as_ref()
                .is_none_or(|old| !Arc::ptr_eq(old, &new.source) && old.text() != new.source.text())
        };
        version.value.is_some() && assets.load(handle).is_ok_and(differs)
    }

    /// `None` while it is broken or stopped.
    pub(crate) fn class(&self) -> Option<Rc<Class>> {
        self.version.borrow().class.clone().filter(|_| !self.is_stopped.get())
    }

    /// Puts its version to use.
    pub(crate) fn publish(&self) {
        self.is_stopped.set(false);
        self.failures.take();
        self.piled.take();
        self.metatable.set(&"__index".into(), &self.class().map(|class| class.methods.clone()).into());
        self.announce();
    }

    fn announce(&self) {
        let class = self.class();
        for (slot, hook) in self.hooks.iter().enumerate() {
            hook.set(class.as_ref().and_then(|class| Some(class.hooks[slot].as_ref()?.id())));
        }
        self.revision.set(self.revision.get().wrapping_add(1).max(1));
    }

    /// Stops every instance until the file is saved again. One that has taken too much memory also loses all it has.
    pub(crate) fn stop(&self, limit: Limit, error: &Error) {
        self.is_stopped.set(true);
        self.announce();
        if limit != Limit::Memory {
            return;
        }
        let runtime = &self.runtime;
        let instances: Vec<_> =
            runtime.instances.borrow().values().filter_map(|weak| weak.upgrade()).collect();
        instances
            .iter()
            .filter(|instance| instance.file.path == self.path)
            .for_each(|instance| instance.wipe());
        self.metatable.set(&"__index".into(), &Datum::Nil);
        let requires = {
            let mut version = self.version.borrow_mut();
            (version.value, version.class) = (Some(Err(error.clone())), None);
            version.requires.clone()
        };
        // It may have put the memory in a module. One that nobody else uses is run again when it is next required.
        let files = runtime.all_files();
        for module in requires.iter().filter_map(|path| runtime.file(path)) {
            let uses_it = |file: &&Rc<File>| file.version.borrow().requires.contains(&module.path);
            if !module.is_script.get() && files.iter().filter(uses_it).count() == 1 {
                module.version.borrow_mut().value = None;
            }
        }
        runtime.machine.sweep();
    }

    /// Counts an instance. The first takes hold of the assets, which may have been freed and edited since the last.
    fn add_instance(&self, assets: &Assets) {
        if self.instances.replace(self.instances.get() + 1) > 0 {
            return;
        }
        let (mut paths, mut is_stale) = (vec![self.path.clone()], false);
        while let Some(path) = paths.pop() {
            let Some(file) = self.runtime.file(&path) else { continue };
            let Ok(handle) = file.resolve(assets) else { continue };
            if self.held.borrow_mut().insert(path.to_string(), handle.untyped().clone()).is_none() {
                // To find out means to wait for a module that has been unloaded, which is worth it only for edits.
                let may_wait = path == self.path || assets.manager().is_watching();
                is_stale |= may_wait && file.differs_from(&handle, assets);
                paths.extend(file.version.borrow().requires.iter().cloned());
            }
        }
        if is_stale && self.runtime.problems.borrow().is_empty() {
            self.runtime.reload(&[], assets);
        }
    }

    pub(crate) fn remove_instance(&self) {
        if self.instances.replace(self.instances.get() - 1) == 1 {
            self.held.take();
        }
    }
}

fn instance_of(script: &dyn Script) -> Result<&Rc<Instance>> {
    Ok(&(script as &dyn Any).downcast_ref::<LuauScript>().ok_or("not a Luau script")?.instance)
}

impl ScriptFile for File {
    fn create(self: Rc<Self>, parameters: &Value, decoder: &Decoder) -> Result<Box<dyn Script>> {
        self.add_instance(decoder.assets());
        let instance = Instance::new(self.clone(), parameters, decoder);
        self.class().into_iter().try_for_each(|class| instance.adopt(class))?;
        Ok(Box::new(LuauScript::new(instance)))
    }

    #[inline]
    fn has(&self, hook: Hook) -> bool {
        let slot = match hook {
            Hook::Update if self.timers.get() > 0 => return true,
            Hook::Update => Slot::Update,
            Hook::Event => Slot::Event,
            Hook::FixedUpdate => Slot::FixedUpdate,
            Hook::LateUpdate => Slot::LateUpdate,
            Hook::Draw => Slot::Draw,
            _ => return false,
        };
        self.hooks[slot as usize].get().is_some()
    }

    fn join(&self, script: &dyn Script, entities: &mut dyn Entities) -> Result {
        let instance = instance_of(script)?;
        self.class().map_or(Ok(()), |class| instance.offer(&class.funcs, entities))
    }

    fn revision(&self) -> u32 {
        self.revision.get()
    }

    fn save(&self, script: &dyn Script, entities: Option<&dyn Entities>) -> Result<Value> {
        instance_of(script)?.save(entities)
    }

    fn edit(
        &self,
        script: &dyn Script,
        parameters: &Value,
        decoder: &Decoder,
    ) -> Result<Option<Box<dyn Script>>> {
        let instance = instance_of(script)?;
        instance.edit(parameters, decoder)?;
        Ok(Some(Box::new(LuauScript::new(instance.clone()))))
    }
}

//! The state of one attached script, as its hooks, its funcs and its timers share it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use caique_core::{Decoder, Entities, Entity, Error, Func, Result, UntypedHandle, Value};

use crate::class::Class;
use crate::file::File;
use crate::parameters::{check_required, fill, is_save, save, saved_timers};
use crate::reading::Reader;
use crate::scope::{Reach, Scope};
use crate::tables::{Taking, apply_edit};
use crate::timers::Timer;
use crate::vm::{Datum, Function, Table};
use crate::writing::Writer;

pub(crate) struct Instance {
    pub id: u32,
    pub file: Rc<File>,
    /// `self`.
    pub table: Table,
    pub entity: Cell<Option<Entity>>,
    pub is_attached: Cell<bool>,
    pub is_restored: Cell<bool>,
    /// The revision of the file in which it has failed, or 0.
    pub failed_in: Cell<u32>,
    pub timers: RefCell<Vec<Timer>>,
    /// How much its last `on_draw` drew.
    pub drawn: Cell<usize>,
    origin: RefCell<Origin>,
    /// The funcs that the scene has been given.
    funcs: RefCell<Vec<Arc<str>>>,
}

/// What the state was made from.
struct Origin {
    /// `None` while it has no state, because its file has never worked.
    class: Option<Rc<Class>>,
    parameters: Value,
    decoder: Decoder,
    held: Vec<UntypedHandle>,
}

impl Instance {
    /// It has been counted by its file, and has no state yet.
    pub(crate) fn new(file: Rc<File>, parameters: &Value, decoder: &Decoder) -> Rc<Self> {
        let runtime = file.runtime.clone();
        let mut instances = runtime.instances.borrow_mut();
        let mut id = runtime.last_instance.get().wrapping_add(1);
        while instances.contains_key(&id) {
            id = id.wrapping_add(1);
        }
        runtime.last_instance.set(id);
        let table = runtime.machine.table();
        table.set_metatable(&file.metatable);
        let origin = Origin {
            class: None,
            parameters: parameters.clone(),
            decoder: decoder.clone(),
            held: Vec::new(),
        };
        let (entity, is_attached, is_restored, failed_in, timers, drawn, funcs) = Default::default();
        let origin = RefCell::new(origin);
        let instance = Rc::new(Self {
            id,
            file,
            table,
            entity,
            is_attached,
            is_restored,
            failed_in,
            timers,
            drawn,
            origin,
            funcs,
        });
        instances.insert(id, Rc::downgrade(&instance));
        instance
    }

    /// The state that an instance would start in.
    fn fresh(
        &self,
        class: &Class,
        parameters: &Value,
        decoder: &Decoder,
    ) -> Result<(Table, Vec<UntypedHandle>)> {
        let table = self.table.machine().table();
        fill(&table, &mut [], class, parameters, decoder).map(|held| (table, held))
    }

    /// As [`fresh`](Self::fresh), for what it was made from. What was wrong with that has been said.
    fn former(&self, class: &Class, parameters: &Value, decoder: &Decoder) -> Result<Table> {
        let (ids, assets) =
            (decoder.clone(), decoder.assets().reporting_to(caique_core::Reporter::collecting()));
        let quiet = Decoder::new(assets).with_entities(move |id| ids.entity(id));
        self.fresh(class, parameters, &quiet).map(|(table, _)| table)
    }

    /// Makes the state from `class`, or brings it up to date with that.
    pub(crate) fn adopt(&self, class: Rc<Class>) -> Result {
        let runtime = &self.file.runtime;
        let (result, hog) = runtime.machine.on_behalf_of(self.file.owner, || self.take_defaults(class));
        hog.into_iter().for_each(|owner| runtime.stop_hog(owner));
        result
    }

    fn take_defaults(&self, class: Rc<Class>) -> Result {
        let origin = &mut *self.origin.borrow_mut();
        match &origin.class {
            Some(old) if Rc::ptr_eq(old, &class) => {}
            Some(old) => {
                check_required(&class, &origin.parameters)?;
                // A save has every field, and does not say which were at their defaults.
                let parameters = if is_save(&origin.parameters) { &Value::NULL } else { &origin.parameters };
                let before = self.former(old, parameters, &origin.decoder)?;
                let (after, held) = self.fresh(&class, parameters, &origin.decoder)?;
                apply_edit(&self.table, &before, &after, Taking::Untouched);
                origin
                    .held
                    .extend(held.into_iter().filter(|new| !origin.held.contains(new)).collect::<Vec<_>>());
            }
            None => {
                self.table.clear();
                let mut timers = Timer::blanks(self, &saved_timers(&origin.parameters))?;
                origin.held = fill(&self.table, &mut timers, &class, &origin.parameters, &origin.decoder)?;
                // Last, so that a prefab which leaves one to others still has the rest checked and loaded.
                check_required(&class, &origin.parameters)?;
                self.timers.replace(timers);
            }
        }
        origin.class = Some(class);
        Ok(())
    }

    /// Takes what differs between its parameters and these, and another chance if it had failed.
    pub(crate) fn edit(&self, parameters: &Value, decoder: &Decoder) -> Result {
        let origin = &mut *self.origin.borrow_mut();
        if let Some(old) = &origin.class {
            let before = self.former(old, &origin.parameters, &origin.decoder)?;
            // The file may have been saved along with the parameters, which then fit only its new version.
            let class = self.file.class().unwrap_or_else(|| old.clone());
            check_required(&class, parameters)?;
            let (after, held) = self.fresh(&class, parameters, decoder)?;
            let between =
                self.former(&class, &origin.parameters, &origin.decoder).unwrap_or_else(|_| before.clone());
            apply_edit(&self.table, &before, &between, Taking::Untouched);
            apply_edit(&self.table, &between, &after, Taking::All);
            (origin.class, origin.held) = (Some(class), held);
        }
        (origin.parameters, origin.decoder) = (parameters.clone(), decoder.clone());
        self.failed_in.set(0);
        Ok(())
    }

    pub(crate) fn save(&self, entities: Option<&dyn Entities>) -> Result<Value> {
        let Origin { class, parameters, decoder, .. } = &*self.origin.borrow();
        match class {
            Some(class) => save(&self.table, &self.timers.borrow(), class, entities),
            None => Ok(decoder
                .assets()
                .manager()
                .portable(parameters, &Default::default())
                .with_live_entities(decoder)),
        }
    }

    pub(crate) fn method(&self, name: &Datum) -> Result<Function> {
        let class = self.file.class().ok_or("the script is stopped")?;
        if let Datum::Function(method) = class.methods.get(name) {
            return Ok(method);
        }
        let methods = class.methods.entries();
        let names = methods.iter().filter_map(|(name, _)| name.as_str());
        Err(Error::unknown("method", name.as_str().unwrap_or_default(), names))
    }

    pub(crate) fn forget_drawn(&self) {
        self.file.drawn.update(|drawn| drawn - self.drawn.take());
    }

    /// Lets go of all its state. If its file is mended, it starts again.
    pub(crate) fn wipe(&self) {
        self.table.clear();
        self.timers.take();
        self.origin.borrow_mut().class = None;
        self.is_attached.set(false);
    }

    /// Makes these the funcs that it offers: those of its entity, or else of the world.
    pub(crate) fn offer(&self, names: &[Arc<str>], entities: &mut dyn Entities) -> Result {
        for gone in self.funcs.replace(names.to_vec()).iter().filter(|name| !names.contains(name)) {
            entities.remove_func(self.entity.get(), gone);
        }
        names.iter().try_for_each(|name| entities.set_func(self.entity.get(), name, self.func(name.clone())))
    }

    fn func(&self, name: Arc<str>) -> Func {
        let (tether, id) = (self.file.runtime.tether.clone(), self.id);
        Arc::new(move |entities, arguments| {
            let runtime = tether.follow().ok_or("a Luau func can be called only on the game's own thread")?;
            let instance =
                runtime.instance(id).ok_or_else(|| format!("the script of the func `{name}` has gone"))?;
            runtime.lender.borrow(|lent| match lent {
                Some(cx) => instance.answer(
                    &name,
                    Reach::Game(&mut cx.for_script(entities, instance.entity.get())),
                    arguments,
                ),
                None => instance.answer(&name, Reach::Entities(entities), arguments),
            })
        })
    }

    /// An error goes to the caller, as that of a Rust func does.
    fn answer<'a>(&'a self, name: &str, reach: Reach<'a, '_>, arguments: &[Value]) -> Result<Value> {
        let (file, runtime) = (&self.file, &self.file.runtime);
        let stopped = || Error::new(format!("the func `{name}` has no answer: `{}` is stopped", file.path));
        let class = file.class().filter(|_| self.origin.borrow().class.is_some()).ok_or_else(stopped)?;
        let Datum::Function(method) = class.methods.get(&name.into()) else { return Err(stopped()) };
        drop(class);
        let mut reader = Reader::new(&runtime.machine, None);
        let arguments: Vec<_> =
            arguments.iter().map(|argument| reader.read(argument)).collect::<Result<_>>()?;
        // With no context there is no frame to go by, so each call starts afresh.
        if matches!(reach, Reach::Entities(_)) {
            file.piled.take();
        }
        let mut scope = Scope::new(runtime, reach, Some(self));
        let result = runtime.machine.call(&mut scope, file.owner, method.id(), Some(&self.table), &arguments);
        drop(method);
        match result {
            Ok(answer) => Writer::plain(&answer, None)
                .map_err(|error| error.with_context(format_args!("the answer of the func `{name}`"))),
            Err(fault) if fault.limit.is_some() => {
                self.fail_with(*fault, scope.entities_if_any().map(|entities| &*entities));
                Err(stopped())
            }
            Err(fault) => Err(runtime.explain(*fault, Some(self))),
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.file.runtime.instances.borrow_mut().remove(&self.id);
        self.forget_drawn();
        self.file.remove_instance();
    }
}

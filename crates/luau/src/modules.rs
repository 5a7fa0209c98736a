//! Running the top levels of files: once each, and again when they or what they require are edited.

use std::rc::Rc;

use caique_core::{AssetId, Assets, Error, Handle, Result, Value};

use crate::asset::Compiled;
use crate::class::Class;
use crate::file::{File, Version};
use crate::runtime::Runtime;
use crate::scope::{Reach, Scope};
use crate::vm::{Datum, Limit};

impl Runtime {
    /// The file that the string `path` names, which may not exist, and its handle.
    pub(crate) fn open(
        self: &Rc<Self>,
        path: &Value,
        assets: &Assets,
    ) -> Result<(Rc<File>, Handle<Compiled>)> {
        let handle = assets.resolve::<Compiled>(path)?;
        let reference = handle.untyped().reference();
        let spelled = assets.portable(reference);
        let name = spelled.as_str().unwrap_or_default().trim_start_matches("res://");
        let file = self.file(name).unwrap_or_else(|| {
            let mut files = self.files.borrow_mut();
            // Luau counts memory under 256 numbers, and the engine's own is under 0.
            let file = Rc::new(File::new(self.clone(), name.into(), (files.len() % 255) as u8 + 1));
            files.insert(file.path.clone(), file.clone());
            file
        });
        file.reference.replace(reference.clone());
        file.asset.replace(handle.untyped().downgrade());
        Ok((file, handle))
    }

    pub(crate) fn open_script(self: &Rc<Self>, path: &Value, assets: &Assets) -> Result<Rc<File>> {
        let (file, _handle) = self.open(path, assets)?;
        file.is_script.set(true);
        self.reporter.ok(self.evaluate_script(&file, assets));
        file.publish();
        Ok(file)
    }

    /// What the top level of a file returns. It runs only the first time.
    pub(crate) fn evaluate(self: &Rc<Self>, file: &File, assets: &Assets) -> Result<Datum> {
        if let Some(value) = &file.version.borrow().value {
            return value.clone();
        }
        if let Some(first) = self.loading.borrow().iter().position(|path| *path == file.path) {
            let circle = self.loading.borrow()[first..].join(" -> ");
            return Err(Error::new(format!("modules require each other: {circle} -> {}", file.path))
                .with_help("require one of them inside the function that needs it"));
        }
        self.loading.borrow_mut().push(file.path.clone());
        let value = self.run_top_level(file, assets);
        self.loading.borrow_mut().pop();
        file.version.borrow_mut().value = Some(value.clone());
        value
    }

    fn run_top_level(self: &Rc<Self>, file: &File, assets: &Assets) -> Result<Datum> {
        let compiled = assets.load(&file.resolve(assets)?)?;
        file.version.borrow_mut().source = Some(compiled.source.clone());
        let globals = self.machine.table();
        globals.set_metatable(&self.environment);
        let top = self.machine.load(&file.path, &compiled.code, &globals);
        let top = top.map_err(|error| error.at(compiled.source.line(1)))?;
        let mut scope = Scope::new(self, Reach::Loading(assets), None);
        self.machine.call(&mut scope, file.owner, top.id(), None, &[]).map_err(|fault| {
            if fault.limit == Some(Limit::Memory) {
                globals.clear();
                self.machine.sweep();
            }
            self.explain(*fault, None).at(compiled.source.line(1))
        })
    }

    fn evaluate_script(self: &Rc<Self>, file: &File, assets: &Assets) -> Result {
        let value = self.evaluate(file, assets)?;
        let source = file.version.borrow().source.clone().ok_or("the script has no text")?;
        let class = Class::new(&value, &source, &self.reporter)?;
        file.version.borrow_mut().class = Some(Rc::new(class));
        Ok(())
    }

    /// Runs the files that were edited, or that differ from what is running, again.
    pub(crate) fn reload(self: &Rc<Self>, changed: &[AssetId], assets: &Assets) {
        let is_stale = |file: &Rc<File>| {
            let handle = file.asset.borrow().upgrade().and_then(|handle| handle.typed::<Compiled>());
            handle.is_some_and(|handle| {
                changed.contains(&handle.key().id()) || file.differs_from(&handle, assets)
            })
        };
        let mut stale: Vec<_> = self.all_files().into_iter().filter(is_stale).collect();
        let mut refused: Vec<(Rc<File>, Error)> = Vec::new();
        while let Some(file) = stale.pop() {
            let affected = self.dependents(file.clone());
            match self.renew(&affected, assets) {
                Ok(()) => {
                    let is_done = |file: &Rc<File>| affected.iter().any(|other| Rc::ptr_eq(file, other));
                    stale.retain(|file| !is_done(file));
                    refused.retain(|(file, _)| !is_done(file));
                }
                Err(error) => refused.push((file, error)),
            }
        }
        let mut problems: Vec<_> = refused.into_iter().map(|(_, error)| error).collect();
        problems.dedup_by_key(|error| error.to_string());
        problems.iter().for_each(|problem| self.reporter.report(problem.clone()));
        self.problems.replace(problems);
    }

    /// The file, and all that require it, however indirectly.
    fn dependents(&self, file: Rc<File>) -> Vec<Rc<File>> {
        let (mut others, mut found, mut next) = (self.all_files(), vec![file], 0);
        others.retain(|other| !Rc::ptr_eq(other, &found[0]));
        while let Some(path) = found.get(next).map(|file| file.path.clone()) {
            found.extend(others.extract_if(.., |other| other.version.borrow().requires.contains(&path)));
            next += 1;
        }
        found
    }

    /// Runs these files again, the edited one first. If that breaks any, they all stay as they were.
    fn renew(self: &Rc<Self>, files: &[Rc<File>], assets: &Assets) -> Result {
        let old: Vec<Version> = files.iter().map(|file| file.version.take()).collect();
        let mut refusal = None;
        for (file, old) in files.iter().zip(&old) {
            let result = match file.is_script.get() {
                true => self.evaluate_script(file, assets),
                false => self.evaluate(file, assets).map(drop),
            };
            let has_worked =
                if file.is_script.get() { old.class.is_some() } else { matches!(old.value, Some(Ok(_))) };
            match result {
                Err(error) if has_worked || Rc::ptr_eq(file, &files[0]) => {
                    refusal = Some(error);
                    break;
                }
                // One that was broken already does not hold up the rest.
                result => _ = self.reporter.ok(result),
            }
        }
        let Some(error) = refusal else {
            files.iter().for_each(|file| file.publish());
            return Ok(());
        };
        for (file, mut old) in files.iter().zip(old) {
            // The mistake may be mended in a module that only the new version requires.
            let tried = file.version.take().requires;
            old.requires.extend(tried);
            file.version.replace(old);
        }
        Err(error)
    }
}

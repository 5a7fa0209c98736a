//! One registered script, and what the engine has learned about it.

use std::any::TypeId;
use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use crate::{Context, Decoder, Entities, Error, Result, Script, ScriptCall, ScriptFile, Value, catch_panic};

/// The hooks of a [`Script`] that are called again and again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hook {
    /// [`Script::resolve_event`].
    Event,
    /// [`Script::on_fixed_update`].
    FixedUpdate,
    /// [`Script::on_update`].
    Update,
    /// [`Script::on_late_update`].
    LateUpdate,
    /// [`Script::on_draw`].
    Draw,
}

pub(super) type Factory = dyn Fn(&Value, &Decoder) -> Result<Box<dyn Script>>;

pub(super) type Encode = fn(&dyn Script) -> Result<Value>;

/// A script as it was registered, or its file. [`ScriptRegistry::find`](crate::ScriptRegistry::find) gives it.
///
/// It is for modules that keep scripts themselves. A [`ScriptList`](crate::ScriptList) does all this for a few.
pub struct ScriptKind {
    name: Box<str>,
    pub(super) type_id: TypeId,
    factory: Box<Factory>,
    /// `None` for a script that has no serde.
    encode: Option<Encode>,
    /// For a script of a [language](crate::ScriptLanguage).
    pub(super) file: Option<Rc<dyn ScriptFile>>,
    /// One bit for each [`Hook`] whose default body has been seen to run.
    lacking: Cell<u8>,
    /// The failures reported so far. Ten thousand instances tend to fail alike.
    failures: Cell<Vec<String>>,
}

impl ScriptKind {
    pub(super) fn new(name: &str, type_id: TypeId, factory: Box<Factory>, encode: Option<Encode>) -> Self {
        let (lacking, failures) = Default::default();
        Self { name: name.into(), type_id, factory, encode, file: None, lacking, failures }
    }

    pub(super) fn of_file(name: &str, file: Rc<dyn ScriptFile>) -> Self {
        let maker = file.clone();
        let factory = move |parameters: &Value, decoder: &Decoder| maker.clone().create(parameters, decoder);
        Self { file: Some(file), ..Self::new(name, TypeId::of::<dyn ScriptFile>(), Box::new(factory), None) }
    }

    /// The name that files use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Makes an instance with the parameters of `call`. It fails if they do not fit.
    pub fn create(&self, call: &ScriptCall, decoder: &Decoder) -> Result<Box<dyn Script>> {
        catch_panic(|| (self.factory)(call.parameters(), decoder)).map_err(|error| {
            let mut error = error.at(call.location());
            if error.location().is_none() {
                error = error.with_context(format_args!("script `{}`", self.name));
            }
            if !call.is_removal() {
                return error;
            }
            error.with_help(format!(
                "`false` removes an inherited script, and no `{}` is inherited here",
                self.name
            ))
        })
    }

    /// The entry of a `scripts` list that makes `script` again as it is now. It was made for `call`, with `decoder`.
    pub fn save(
        &self,
        script: &dyn Script,
        call: &ScriptCall,
        decoder: &Decoder,
        entities: Option<&dyn Entities>,
    ) -> Result<Value> {
        let named = |error: Error| error.with_context(format_args!("script `{}`", self.name));
        if let Some(file) = &self.file {
            let state = catch_panic(|| file.save(script, entities)).map_err(named)?;
            return Ok(Value::object([(&*self.name, state)]));
        }
        let state = match self.encode {
            Some(encode) => catch_panic(|| encode(script)).map_err(named)?,
            None => decoder.assets().manager().portable(call.parameters(), &Default::default()),
        };
        // An empty list or map may differ from the default, and has to be written.
        let is_bare =
            state.is_null() || (state.is_blank() && (self.encode.is_none() || size_of_val(script) == 0));
        Ok(if is_bare {
            Value::from(&*self.name)
        } else {
            Value::object([(&*self.name, state.with_live_entities(decoder))])
        })
    }

    /// A copy of `script` that has the parameters which differ between two calls, each with its decoder, and is
    /// otherwise as it was. `None` for a script that can only start again, as one with no serde must.
    pub fn edit(
        &self,
        script: &dyn Script,
        old: (&ScriptCall, &Decoder),
        new: (&ScriptCall, &Decoder),
    ) -> Result<Option<Box<dyn Script>>> {
        if let Some(file) = &self.file {
            return catch_panic(|| file.edit(script, new.0.parameters(), new.1));
        }
        let Some(encode) = self.encode else { return Ok(None) };
        let fresh = |(call, decoder)| encode(&*self.create(call, decoder)?);
        let edited = catch_panic(|| Ok(encode(script)?.with_edit(&fresh(old)?, &fresh(new)?)))?;
        self.create(&new.0.clone().with_parameters(edited), new.1).map(Some)
    }

    /// False once the script is known not to implement `hook`. For a file, the answer may change back.
    #[inline]
    pub fn has(&self, hook: Hook) -> bool {
        self.lacking.get() & 1 << hook as u8 == 0 && self.file.as_ref().is_none_or(|file| file.has(hook))
    }

    /// A number that changes when the script's file is reloaded. Each instance is then owed its
    /// [`on_edit`](Script::on_edit). It is 0 for a script that is no file.
    #[inline]
    pub fn revision(&self) -> u32 {
        self.file.as_ref().map_or(0, |file| file.revision())
    }

    pub(super) fn mark_lacking(&self, hook: Hook) {
        self.lacking.set(self.lacking.get() | 1 << hook as u8);
    }

    /// Reports that the instance made for `call`, which ran in `cx`, has failed and is switched off.
    #[cold]
    pub fn report_failure(&self, error: Error, call: &ScriptCall, cx: &mut Context<'_>) {
        /// Messages that name their entity all differ, and a few say enough.
        const MOST: usize = 10;
        let mut failures = self.failures.take();
        if failures.len() < MOST && !failures.iter().any(|seen| seen == error.message()) {
            failures.push(error.message().to_owned());
            let owner = match (cx.entity(), cx.entities()) {
                (Ok(entity), Ok(entities)) => format!(" on entity {}", entities.describe(entity)),
                _ => String::new(),
            };
            let error = error.with_context(format_args!("script `{}`{owner} failed", self.name));
            let error = error.with_severity(crate::Severity::Error).at(call.location());
            cx.reporter().report(error.with_note("the script is switched off, and the game goes on"));
        }
        self.failures.set(failures);
    }
}

impl fmt::Debug for ScriptKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptKind").field("name", &self.name).finish_non_exhaustive()
    }
}

//! The scripts that a game knows by name.

use std::any::TypeId;
use std::rc::Rc;

use foldhash::HashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Hook, Script, ScriptCall, ScriptKind};
use crate::{Decoder, Error, Result, Value};

/// Maps names to scripts. A later registration of a name replaces an earlier one.
#[derive(Default)]
pub struct ScriptRegistry {
    kinds: HashMap<String, Rc<ScriptKind>>,
}

impl ScriptRegistry {
    /// Registers `S` as `name`. A file's parameters are merged over `S::default()`, so they may be partial.
    pub fn add<S: Script + Default + Serialize + DeserializeOwned>(&mut self, name: &str) {
        let default = std::cell::OnceCell::new();
        self.add_factory(name, move |parameters, decoder| {
            if parameters.is_blank() {
                return Ok(S::default());
            }
            let default =
                default.get_or_init(|| Value::encode(&S::default())).as_ref().map_err(Error::clone)?;
            decoder.decode_over(parameters, default)
        });
    }

    /// Registers a script that `factory` makes from a file's parameters. It needs no serde.
    pub fn add_factory<S: Script>(
        &mut self,
        name: &str,
        factory: impl Fn(&Value, &Decoder) -> Result<S> + 'static,
    ) {
        let boxing = move |parameters: &Value, decoder: &Decoder| -> Result<Box<dyn Script>> {
            Ok(Box::new(factory(parameters, decoder)?))
        };
        self.kinds
            .insert(name.to_owned(), Rc::new(ScriptKind::new(name, TypeId::of::<S>(), Box::new(boxing))));
    }

    /// The script that `call` names.
    pub fn find(&self, call: &ScriptCall) -> Result<&Rc<ScriptKind>> {
        self.kinds.get(call.name()).ok_or_else(|| {
            Error::unknown("script", call.name(), self.kinds.keys().map(String::as_str)).at(call.location())
        })
    }

    pub(super) fn mark_lacking(&self, type_id: TypeId, hook: Hook) {
        self.kinds.values().filter(|kind| kind.type_id == type_id).for_each(|kind| kind.mark_lacking(hook));
    }
}

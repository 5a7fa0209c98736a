//! The scripts that a game knows by name.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use foldhash::HashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::kind::Encode;
use super::{Context, Hook, Script, ScriptCall, ScriptKind, ScriptLanguage};
use crate::asset::Broken;
use crate::{AssetKind, Assets, Decoder, Error, Result, UntypedLoader, Value};

/// Maps names to scripts. A later registration of a name replaces an earlier one.
///
/// An [`Engine`](crate::Engine) has one. [The first example](crate#with-no-module) makes its own.
#[derive(Default)]
pub struct ScriptRegistry {
    kinds: HashMap<String, Rc<ScriptKind>>,
    languages: Vec<(Box<dyn ScriptLanguage>, UntypedLoader)>,
    /// The files of the languages that have been named so far, by their paths from the root.
    files: RefCell<HashMap<String, Rc<ScriptKind>>>,
    pub(crate) broken: RefCell<Broken>,
}

impl ScriptRegistry {
    /// Registers `S` as `name`. A file's parameters are merged over `S::default()`, so they may be partial.
    pub fn add<S: Script + Default + Serialize + DeserializeOwned>(&mut self, name: &str) {
        let default = std::cell::OnceCell::new();
        let encode: Encode = |script| {
            Value::encode((script as &dyn Any).downcast_ref::<S>().ok_or("not this kind of script")?)
        };
        self.insert(name, Some(encode), move |parameters, decoder| {
            let (default, is_whole) = default.get_or_init(|| {
                let default = Value::encode(&S::default());
                let is_whole = !default.as_ref().is_ok_and(Value::lacks_required);
                (default, is_whole)
            });
            if parameters.is_null() && *is_whole {
                return Ok(S::default());
            }
            let default = default.as_ref().map_err(Error::clone);
            // A list or a map that is empty is just that. For any other type, empty means the default.
            let decoded = default.and_then(|default| decoder.decode_over(parameters, default));
            decoded.or_else(
                |error| if parameters.is_blank() && *is_whole { Ok(S::default()) } else { Err(error) },
            )
        });
    }

    /// Registers a script that `factory` makes from a file's parameters. It needs no serde, and its state is not
    /// saved: a save makes it anew from the same parameters.
    pub fn add_factory<S: Script>(
        &mut self,
        name: &str,
        factory: impl Fn(&Value, &Decoder) -> Result<S> + 'static,
    ) {
        self.insert(name, None, factory);
    }

    /// Adds a language for the files that have its loader's extensions. It replaces any that has one of those, or
    /// the same kind of asset. The asset manager needs its [loader](ScriptLanguage::loader).
    pub fn add_language(&mut self, language: impl ScriptLanguage) {
        let loader = language.loader();
        self.languages.retain(|(_, other)| !other.competes_with(&loader));
        self.languages.push((Box::new(language), loader));
    }

    pub(crate) fn languages(&self) -> impl Iterator<Item = &dyn ScriptLanguage> {
        self.languages.iter().map(|(language, _)| &**language)
    }

    /// The kinds of asset that the languages' files are.
    pub(crate) fn file_kinds(&self) -> Vec<AssetKind> {
        self.languages.iter().map(|(_, loader)| loader.kind()).collect()
    }

    /// Runs `call` while every language from the `first` on has `cx`.
    pub(super) fn lend(&self, first: usize, cx: &RefCell<Context<'_>>, call: &mut dyn FnMut()) {
        match self.languages.get(first) {
            Some((language, _)) => language.lend(cx, &mut || self.lend(first + 1, cx, call)),
            None => call(),
        }
    }

    fn insert<S: Script>(
        &mut self,
        name: &str,
        encode: Option<Encode>,
        factory: impl Fn(&Value, &Decoder) -> Result<S> + 'static,
    ) {
        let boxing = move |parameters: &Value, decoder: &Decoder| -> Result<Box<dyn Script>> {
            Ok(Box::new(factory(parameters, decoder)?))
        };
        self.kinds.insert(
            name.to_owned(),
            Rc::new(ScriptKind::new(name, TypeId::of::<S>(), Box::new(boxing), encode)),
        );
    }

    /// The script that `call` names: a registered one, or else a file among `assets`. Any other name is an error.
    ///
    /// It waits for a file that has not been read, so in a frame ask [`ScriptCall::poll_file`] first.
    pub fn find(&self, call: &ScriptCall, assets: &Assets) -> Result<Rc<ScriptKind>> {
        let known = self.kinds.get(call.name()).cloned();
        if let Some(kind) = known.or_else(|| self.files.borrow().get(call.name()).cloned()) {
            return Ok(kind);
        }
        let Some((language, loader)) =
            self.languages.iter().find(|(_, loader)| loader.reads_raw(call.name()))
        else {
            return Err(Error::unknown("script", call.name(), self.names()).at(call.location()));
        };
        let named = assets.manager().clone().resolve(loader.kind(), call.written_name(), &assets.naming());
        let file = assets.wait_until_settled(&named);
        let path = assets.portable(file.reference());
        let name = path.as_str().unwrap_or(call.name());
        if let Some(kind) = self.files.borrow().get(name) {
            return Ok(kind.clone());
        }
        // A language tells its files apart by their handles, so it is never given a second name for one.
        let own = if file == named { call.clone() } else { ScriptCall::new(name).at(call.location()) };
        let opened = language.open(own.written_name(), assets).map_err(|error| error.at(call.location()))?;
        self.broken.borrow_mut().note(&file, assets);
        let kind = Rc::new(ScriptKind::of_file(name, opened));
        self.files.borrow_mut().insert(name.to_owned(), kind.clone());
        Ok(kind)
    }

    /// Makes an instance of the script that `call` names. It fails if that is unknown, or the parameters do not fit.
    pub fn create(&self, call: &ScriptCall, decoder: &Decoder) -> Result<Box<dyn Script>> {
        self.find(call, decoder.assets())?.create(call, decoder)
    }

    /// The registered names, in no order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.kinds.keys().map(String::as_str)
    }

    pub(super) fn mark_lacking(&self, type_id: TypeId, hook: Hook) {
        self.kinds.values().filter(|kind| kind.type_id == type_id).for_each(|kind| kind.mark_lacking(hook));
    }
}

impl fmt::Debug for ScriptRegistry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

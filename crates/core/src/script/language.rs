//! The contract of a script language: scripts that are files, not Rust types.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Context, Hook, Script};
use crate::{AssetId, Assets, Decoder, Entities, Error, Result, UntypedLoader, Value};

/// Makes scripts from files. [`Engine::language`](crate::Engine::language) wires one in.
///
/// Its files are assets. A `scripts` list names one by its path, and it is loaded with the file that names it.
/// All but its loader runs on the main thread.
///
/// ```
/// use std::rc::Rc;
/// use std::sync::Arc;
///
/// use caique_core::*;
///
/// /// A language whose files hold the name of an event, which they raise when they attach.
/// struct Shout;
/// struct Word(String);
/// #[derive(Clone)]
/// struct Shouter(Handle<Word>);
///
/// impl Asset for Word {
///     const NAME: &str = "word";
///     const SUFFIX: &str = ".shout.json";
/// }
///
/// impl Loader for Shout {
///     type Asset = Word;
///     const EXTENSIONS: &[&str] = &["shout"];
///
///     fn load_raw(&self, path: &Value, cx: &LoadContext) -> Result<Arc<Word>> {
///         Ok(Arc::new(Word(cx.read_text(path)?.text().into())))
///     }
/// }
///
/// impl ScriptLanguage for Shout {
///     fn loader(&self) -> UntypedLoader {
///         UntypedLoader::new(Shout)
///     }
///
///     fn open(&self, path: &Value, assets: &Assets) -> Result<Rc<dyn ScriptFile>> {
///         Ok(Rc::new(Shouter(assets.resolve(path)?)))
///     }
/// }
///
/// impl ScriptFile for Shouter {
///     fn create(self: Rc<Self>, _: &Value, _: &Decoder) -> Result<Box<dyn Script>> {
///         Ok(Box::new(Self::clone(&self)))
///     }
/// }
///
/// impl Script for Shouter {
///     fn on_attach(&mut self, cx: &mut Context) -> Result {
///         let word = cx.assets().load(&self.0)?;
///         cx.raise(Event::custom(word.0.as_str(), ()));
///         Ok(())
///     }
/// }
///
/// let mut registry = ScriptRegistry::default();
/// registry.add_language(Shout);
/// let assets = Assets::memory([("a.shout", "hello")], [Shout.loader()], Reporter::default());
/// let (mut services, mut scripts) = (Services::new(assets, registry), ScriptList::default());
/// scripts.prepare(&Context::new(&mut services), [&ScriptCall::new("a.shout")]);
/// scripts.attach(&mut Context::new(&mut services));
/// assert_eq!(services.next_raised(), Some((None, Event::custom("hello", ()))));
/// ```
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait ScriptLanguage: 'static {
    /// Reads and compiles its files, on worker threads. Its [extensions](crate::Loader::EXTENSIONS) tell which
    /// names are its own.
    fn loader(&self) -> UntypedLoader;

    /// The script whose file is at the string `path`. It is asked once for each file.
    ///
    /// A file that is missing or broken is reported, and gives instances that do nothing until it is mended.
    /// After an error the script is left out, and this is asked again for the next list that names the file.
    fn open(&self, path: &Value, assets: &Assets) -> Result<Rc<dyn ScriptFile>>;

    /// Takes in the assets that were loaded again, between frames.
    fn reload(&self, changed: &[AssetId], assets: &Assets) {}

    /// What is wrong with the edits that have loaded and have not taken effect. It is shown over the game.
    fn problems(&self) -> Vec<Error> {
        Vec::new()
    }

    /// Runs `call` once, which calls a func of the scene. Any of the language's own funcs that it reaches may borrow
    /// `cx`, unless a func of another language has. It has no entities: a func is handed those.
    fn lend(&self, cx: &RefCell<Context<'_>>, call: &mut dyn FnMut()) {
        call();
    }

    /// The names and texts of files for editors, such as type definitions. The `schema` command writes them.
    fn editor_files(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }
}

/// One file of a [`ScriptLanguage`]. The scripts that it is handed are those that it has made.
///
/// [`ScriptLanguage`] has an example.
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait ScriptFile {
    /// Makes an instance, from a file's parameters or from what [`save`](Self::save) gave. No hook runs.
    fn create(self: Rc<Self>, parameters: &Value, decoder: &Decoder) -> Result<Box<dyn Script>>;

    /// Whether any instance needs `hook` now. It is asked before every call, so it must be quick.
    fn has(&self, hook: Hook) -> bool {
        true
    }

    /// A number that changes when the file is reloaded. Each instance then gets its [`on_edit`](Script::on_edit).
    /// A file that can be reloaded never gives 0.
    fn revision(&self) -> u32 {
        0
    }

    /// The parameters that make `script` again as it is now.
    fn save(&self, script: &dyn Script, entities: Option<&dyn Entities>) -> Result<Value> {
        Err(Error::new("the scripts of this language cannot be saved"))
    }

    /// What takes the place of `script` now that its parameters are these. With `None` it is detached, and a new
    /// instance starts.
    fn edit(
        &self,
        script: &dyn Script,
        parameters: &Value,
        decoder: &Decoder,
    ) -> Result<Option<Box<dyn Script>>> {
        Ok(None)
    }

    /// Shows a script of the app, a unit or a window the entities of each later scene, so that it can give them funcs.
    fn join(&self, script: &dyn Script, entities: &mut dyn Entities) -> Result {
        Ok(())
    }
}

//! The contract of a script language: scripts that are files, not Rust types.

use std::rc::Rc;

use super::{Context, Hook, Script};
use crate::{AssetId, Assets, Decoder, Entities, Error, Result, UntypedLoader, Value};

/// Makes scripts from files. [`Engine::language`](crate::Engine::language) wires one in.
///
/// Its files are assets. A `scripts` list names one by its path, and it is loaded with the file that names it.
/// All but its loader runs on the main thread.
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait ScriptLanguage: 'static {
    /// Reads and compiles its files, on worker threads. Its [extensions](crate::Loader::EXTENSIONS) tell which
    /// names are its own.
    fn loader(&self) -> UntypedLoader;

    /// The script whose file is at the string `path`. It is asked once for each file.
    ///
    /// A file that is missing or broken is reported, and gives instances that do nothing until it is mended.
    fn open(&self, path: &Value, assets: &Assets) -> Rc<dyn ScriptFile>;

    /// Takes in the assets that were loaded again, between frames.
    fn reload(&self, changed: &[AssetId], assets: &Assets) {}

    /// What is wrong with the edits that have loaded and have not taken effect. It is shown over the game.
    fn problems(&self) -> Vec<Error> {
        Vec::new()
    }

    /// Runs `call`, which calls a func of the scene. Any of the language's own funcs that it reaches may use `cx`,
    /// which has no entities: a func is handed those.
    fn lend(&self, cx: &mut Context<'_>, call: &mut dyn FnMut()) {
        call();
    }

    /// The names and texts of files for editors, such as type definitions. The `schema` command writes them.
    fn editor_files(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }
}

/// One file of a [`ScriptLanguage`]. The scripts that it is handed are those that it has made.
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait ScriptFile {
    /// Makes an instance, from a file's parameters or from what [`save`](Self::save) gave. No hook runs.
    fn create(self: Rc<Self>, parameters: &Value, decoder: &Decoder) -> Result<Box<dyn Script>>;

    /// Whether any instance needs `hook` now.
    fn has(&self, hook: Hook) -> bool {
        true
    }

    /// A number that changes when the file is reloaded. Each instance then gets its [`on_edit`](Script::on_edit).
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

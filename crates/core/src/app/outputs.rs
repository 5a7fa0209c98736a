//! Writing files on behalf of a run, without harm to the game's own.

use std::path::Path;

use super::App;
use crate::save::{read_json, write_atomically};
use crate::{Error, Result};

impl App {
    /// Writes the scene of the main unit's last frame as a scene file, atomically.
    ///
    /// It refuses to replace [a file of the game's](Self::check_output), or to write what would not load again.
    pub fn save_scene(&mut self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        self.check_output(path, |path| read_json(path).is_ok_and(|file| file.field("saved").is_some()))?;
        let stage = &mut self.units[0].stage;
        if stage.is_loading() {
            return Err(Error::new("there is no scene to save while one is loading"));
        }
        write_atomically(path, &stage.front().save(&self.game)?)
    }

    /// Refuses a file that the run must not write to.
    ///
    /// An asset that it has loaded is always refused. So are the scene that it started from and any other file under
    /// the asset root, unless `is_earlier_output` finds that an earlier run wrote it for the same purpose.
    pub fn check_output(
        &self,
        path: impl AsRef<Path>,
        is_earlier_output: impl FnOnce(&Path) -> bool,
    ) -> Result {
        let path = path.as_ref();
        let refusal = |why: &str| Error::new(format!("{} {why}, and is not overwritten", path.display()));
        let in_use = || Err(refusal("is an asset of this run").with_help("write to another name"));
        if self.game.assets.manager().has_loaded(path) {
            return in_use();
        }
        let is_first_scene = self.first_scene.is_some() && self.first_scene == path.canonicalize().ok();
        if !(is_first_scene || self.is_among_assets(path)) || is_earlier_output(path) {
            return Ok(());
        }
        if is_first_scene {
            return in_use();
        }
        Err(refusal("may be the game's")
            .with_note("it is under the asset root, and is not an earlier output of this kind")
            .with_help("write to another name, or delete the file"))
    }

    /// Whether `path` is a file under the asset root, or is reached through a link there, and is not empty.
    fn is_among_assets(&self, path: &Path) -> bool {
        let (manager, whole) = (self.game.assets.manager(), std::path::absolute(path).unwrap_or_default());
        let mut places = whole.ancestors().take_while(|place| place.file_name().is_some());
        path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
            && places.any(|place| manager.path_of(place).is_some())
    }
}

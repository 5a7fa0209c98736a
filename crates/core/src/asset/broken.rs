//! The broken assets that have no picture of their own, for which a label stands.

use crate::diagnostic::shortened;
use crate::{Assets, UntypedHandle};

/// More labels than these would hide the game. The terminal has them all.
const MOST: usize = 5;

/// Holds each one's handle, so that hot reload can mend it.
#[derive(Default)]
pub(crate) struct Broken(Vec<UntypedHandle>);

impl Broken {
    /// Keeps an asset, if it has failed to load.
    pub(crate) fn note(&mut self, handle: &UntypedHandle, assets: &Assets) {
        if self.0.len() < MOST && !self.0.contains(handle) && has_failed(handle, assets) {
            self.0.push(handle.clone());
        }
    }

    /// Forgets those that have been mended, and names the rest.
    pub(crate) fn labels(&mut self, assets: &Assets) -> impl Iterator<Item = String> {
        self.0.retain(|handle| has_failed(handle, assets));
        self.0.iter().map(|handle| {
            let written = handle.reference();
            let name = written.as_str().map_or_else(|| written.to_string(), str::to_owned);
            format!("broken: {}", shortened(name.trim_start_matches("res://")))
        })
    }
}

fn has_failed(handle: &UntypedHandle, assets: &Assets) -> bool {
    assets.manager().failure(handle.id()).is_some()
}

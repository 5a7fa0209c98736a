//! Drawing tile maps, and checking their changes.

use caique_core::glam::Vec2;
use caique_core::{AssetState, Canvas, Color, Rect, Tilemap};

use crate::World;

/// What stands in for a broken map, where its first cells would be.
const PLACEHOLDER: Rect = Rect { min: Vec2::new(0.0, -64.0), max: Vec2::new(64.0, 0.0) };

impl World {
    /// Warns of `changes` that do not fit their map, as they may not once that has been edited.
    pub(crate) fn check_tilemaps(&mut self) {
        if self.read::<&Tilemap>().into_iter().all(|tilemap| tilemap.changes.is_empty()) {
            return;
        }
        let decoder = self.decoder.clone();
        for tilemap in self.query::<&mut Tilemap>() {
            if let AssetState::Ready(map) = decoder.assets().poll(&tilemap.resource) {
                tilemap.changes.check(&map, decoder.reporter());
            }
        }
    }

    pub(super) fn draw_tilemap(&self, tilemap: &Tilemap, pen: &mut Canvas<'_>) {
        match self.decoder.assets().poll(&tilemap.resource) {
            AssetState::Ready(map) => pen.tilemap(tilemap, &map, self.elapsed()),
            AssetState::Loading => {}
            _ => {
                let layer = pen.layer().saturating_add(tilemap.layer);
                pen.reborrow().with_layer(layer).rect(PLACEHOLDER, Color::hex(0xFF00FF));
            }
        }
    }
}

//! Between the window and the world.

use glam::{Affine3A, Vec2, Vec3};

use super::Context;
use crate::{Camera, Letterbox, Ray};

/// Picking. These go through the [camera that draws](crate::Entities::camera), as it stands at this moment, and need no
/// renderer. Places in the window are in logical pixels from its top left, as the mouse is.
impl Context<'_> {
    /// The ray through all that is drawn at `point`. It starts where the camera's `z-range` does. `None` without
    /// a camera.
    pub fn screen_to_world(&self, point: Vec2) -> Option<Ray> {
        let (camera, placement) = self.camera()?;
        let letterbox = self.letterbox_of(Some(&camera));
        camera.screen_to_world(
            letterbox.window_to_view(point),
            placement,
            letterbox.size(),
            self.conventions(),
        )
    }

    /// Where `point` is drawn, which may be outside the window. `None` behind the camera, or without one.
    pub fn world_to_screen(&self, point: Vec3) -> Option<Vec2> {
        let (camera, placement) = self.camera()?;
        let letterbox = self.letterbox_of(Some(&camera));
        let seen = camera.world_to_screen(point, placement, letterbox.size(), self.conventions())?;
        Some(letterbox.view_to_window(seen)).filter(|place| place.is_finite())
    }

    /// The area of the window that is drawn in. It converts the mouse's position to the units of the screen.
    pub fn letterbox(&self) -> Letterbox {
        self.letterbox_of(self.camera().map(|(camera, _)| camera).as_ref())
    }

    fn letterbox_of(&self, camera: Option<&Camera>) -> Letterbox {
        let (size, scale) = self.services.unit.pixels();
        Letterbox::new(size, scale, camera)
    }

    fn camera(&self) -> Option<(Camera, Affine3A)> {
        let entities = self.entities.as_deref()?;
        let (entity, camera) = entities.camera()?;
        Some((camera, entities.world_transform(entity)?))
    }
}

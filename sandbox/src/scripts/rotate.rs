use caique::prelude::*;

/// Adds to the X and Y angles of its entity's rotation, in radians a second.
#[derive(Serialize, Deserialize)]
pub(crate) struct Rotate {
    x: f32,
    y: f32,
}

impl Default for Rotate {
    fn default() -> Self {
        Self { x: 0.5, y: 0.5 }
    }
}

impl Script for Rotate {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let step = dt * cx.conventions().turn();
        // Y about the parent's axis and X about its own: the two never disturb each other, so the result is the
        // same however the time is cut into frames.
        let transform = cx.transform_mut()?;
        transform.rotate_y(self.y * step);
        transform.rotate_local(Quat::from_rotation_x(self.x * step));
        Ok(())
    }
}

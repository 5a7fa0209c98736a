//! How loud a place in the world is in each ear.

use glam::{Affine3A, Vec2, Vec3, Vec4Swizzles};

use crate::{Camera, Conventions, Projection};

/// The default range under a perspective camera, in metres.
const RANGE: f32 = 50.0;
/// What the far ear loses of a sound that is straight to one side. To lose it all is painful on headphones.
const SHADOW: f32 = 0.8;

#[derive(Clone, Copy)]
pub(crate) struct Listener {
    pub position: Vec3,
    right: Vec3,
    up: Vec3,
    /// Half of what an orthographic camera sees.
    half_view: Option<Vec2>,
}

impl Default for Listener {
    fn default() -> Self {
        Self { position: Vec3::ZERO, right: Vec3::X, up: Vec3::Y, half_view: None }
    }
}

impl Listener {
    /// `size` is the view's. `None` while it has none, as when it is minimised.
    pub(crate) fn at(camera: &Camera, placement: Affine3A, size: Vec2, axes: Conventions) -> Option<Self> {
        let half_view = (camera.projection == Projection::Orthographic).then(|| {
            let clip = camera.clip_from_world(Affine3A::IDENTITY, size, axes);
            Vec2::new(clip.row(0).xyz().length(), clip.row(1).xyz().length()).recip()
        });
        half_view.is_none_or(|half| half.is_finite() && half.min_element() > 0.0).then(|| Self {
            position: placement.translation.into(),
            right: Vec3::from(placement.x_axis).normalize_or(Vec3::X),
            up: Vec3::from(placement.y_axis).normalize_or(Vec3::Y),
            half_view,
        })
    }

    /// The gains of left and right.
    pub(super) fn hear(&self, position: Vec3, range: Option<f32>) -> [f32; 2] {
        let offset = position - self.position;
        let aside = offset.dot(self.right);
        let (gain, pan) = match self.half_view {
            // Depth only orders what is drawn. By default, all that is in view has its full volume.
            Some(half) => {
                let range = range.unwrap_or(3.0 * half.length());
                let distance = aside.hypot(offset.dot(self.up));
                (1.5 * (1.0 - distance / range), aside / half.x)
            }
            // The inverse of the distance, moved to be 1 at a tenth of the range and 0 at its end.
            None => {
                let (range, distance) = (range.unwrap_or(RANGE), offset.length());
                // A sound that passes through the head must not jump from ear to ear.
                ((range / distance - 1.0) / 9.0, aside / distance.max(range / 50.0))
            }
        };
        if !(gain > 0.0 && pan.is_finite()) {
            return [0.0; 2];
        }
        [pan, -pan].map(|away| gain.min(1.0) * (1.0 - SHADOW * away.clamp(0.0, 1.0)))
    }
}

//! Where flat things are seen, and in which order.

use glam::{Affine3A, Mat4, Vec2, Vec3, Vec3A};

use super::screen::ANCHORS;
use crate::{Bounds, CanvasItem, Frame, Letterbox};

/// For renderers: where the items of a [`CanvasList`](crate::CanvasList) go, and in which order. The world's list is
/// drawn first, and the screen's over it.
///
/// ```
/// use caique_core::glam::{UVec2, Vec2, Vec3};
/// use caique_core::{Anchor, CanvasContent, CanvasView, Color, Frame, Letterbox, TextStyle};
///
/// let mut frame = Frame::default();
/// frame.screen(Anchor::TopRight).with_layer(1).text("in front", Vec2::ZERO, &TextStyle::default());
/// frame.screen(Anchor::Center).circle(Vec2::ZERO, 20.0, Color::WHITE);
///
/// let view = CanvasView::screen(&Letterbox::new(UVec2::new(512, 256), 1.0, None));
/// let mut items: Vec<_> = frame.screen_list().items().collect();
/// items.sort_by_key(|item| view.sort_key(item));
/// assert!(matches!(items[1].content(), CanvasContent::Text { text: "in front", .. }));
/// assert_eq!(view.clip_from_item(&items[1]).project_point3(Vec3::ZERO), Vec3::new(1.0, 1.0, -1.0));
/// ```
#[derive(Clone, Debug)]
pub struct CanvasView {
    clip: Mat4,
    /// Its dot with a point grows toward the viewer.
    backward: Vec3,
    /// What items are measured from, by anchor.
    anchors: [Vec2; 9],
}

impl CanvasView {
    /// For the frame's [world](Frame::world_list), through its camera. `None` if it has none.
    pub fn world(frame: &Frame, letterbox: &Letterbox) -> Option<Self> {
        let (camera, placement) = frame.camera()?;
        let clip = camera.clip_from_world(placement, letterbox.size(), frame.conventions());
        let forward = (clip.row(3) + clip.row(2)).truncate().normalize_or_zero();
        // A turn about Z leaves dust in the others, which would order things by their X.
        let backward = -Vec3::select(forward.abs().cmplt(Vec3::splat(1e-6)), Vec3::ZERO, forward);
        Some(Self { clip, backward, anchors: [Vec2::ZERO; 9] })
    }

    /// For a frame's [screen](Frame::screen_list), which lies at a depth of -1.
    pub fn screen(letterbox: &Letterbox) -> Self {
        let scale = Mat4::from_scale((2.0 / letterbox.size()).extend(0.0));
        let anchors = ANCHORS.map(|anchor| letterbox.anchor(anchor));
        Self { clip: Mat4::from_translation(Vec3::NEG_ONE) * scale, backward: Vec3::Z, anchors }
    }

    /// The matrix from an item's own space to [clip space](crate::Camera::clip_from_world), which spans the letterbox.
    pub fn clip_from_item(&self, item: &CanvasItem<'_>) -> Mat4 {
        let ([x, y], anchor) = (item.axes(), self.anchors[item.anchor() as usize]);
        let origin = item.origin() + anchor.extend(0.0);
        self.clip * Affine3A::from_cols(x.into(), y.into(), Vec3A::ZERO, origin.into())
    }

    /// Items are drawn from the least key to the greatest, and equals in the order of their list. The numbers mean
    /// nothing else.
    ///
    /// That is by layer, and within a layer from far to near, by their origins. At one distance those that are not
    /// sorted by Y come first, and then the others from high to low.
    #[inline]
    pub fn sort_key(&self, item: &CanvasItem<'_>) -> [u32; 3] {
        let height = item.origin().y + self.anchors[item.anchor() as usize].y;
        let nearness = ordered(self.backward.dot(item.origin()));
        [item.layer().cast_unsigned() ^ 1 << 31, nearness, if item.y_sort() { ordered(-height) } else { 0 }]
    }

    /// Whether everything in a box is equally near. The sprites of a run with such
    /// [origins](crate::SpriteRun::origins) all have one key.
    pub fn is_level(&self, origins: Bounds) -> bool {
        (origins.max - origins.min) * self.backward == Vec3::ZERO
    }
}

/// A whole number that sorts as `value` does. Both zeros are one.
#[inline]
fn ordered(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

#[cfg(test)]
mod tests {
    use super::ordered;

    #[test]
    fn keys_sort_as_their_numbers_do() {
        let numbers = [f32::NEG_INFINITY, -1e30, -1.0, -1e-40, -0.0, 0.0, 1e-40, 0.5, 1e30, f32::INFINITY];
        for (a, b) in numbers.iter().flat_map(|&a| numbers.map(|b| (a, b))) {
            assert_eq!(Some(ordered(a).cmp(&ordered(b))), a.partial_cmp(&b), "{a} and {b}");
        }
    }
}

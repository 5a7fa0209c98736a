//! The flat part of a frame, ready to be painted.

use glam::{Affine3A, Mat4, Vec2, Vec3};

use crate::{CanvasContent, CanvasItem, CanvasList, Frame, Letterbox};

/// Flat things, for renderers.
impl Frame {
    /// All that is flat, in the order in which it is drawn: the world's and then the screen's. Each comes with the
    /// matrix from its own space to OpenGL's clip space, which spans the `letterbox`. The screen lies at a depth of -1.
    ///
    /// It allocates and sorts. A renderer that must do neither reads the [lists](CanvasList) themselves.
    pub fn flat_items(&self, letterbox: &Letterbox) -> Vec<(CanvasContent<'_>, Mat4)> {
        let mut all = Vec::new();
        if let Some((camera, placement)) = self.camera() {
            let clip = camera.clip_from_world(placement, letterbox.size(), self.conventions());
            let forward = (clip.row(3) + clip.row(2)).truncate().normalize_or_zero();
            // A turn about Z leaves dust in the others, which would order things by their X.
            let backward = -Vec3::select(forward.abs().cmplt(Vec3::splat(1e-6)), Vec3::ZERO, forward);
            all.extend(sorted(self.world_list(), clip, backward, CanvasItem::origin));
        }
        let scale = Mat4::from_scale((2.0 / letterbox.size()).extend(0.0));
        let origin = |item: &CanvasItem| item.origin() + letterbox.anchor(item.anchor()).extend(0.0);
        all.extend(sorted(
            self.screen_list(),
            Mat4::from_translation(Vec3::NEG_ONE) * scale,
            Vec3::Z,
            origin,
        ));
        all
    }
}

fn sorted(
    list: &CanvasList,
    clip: Mat4,
    backward: Vec3,
    origin: impl Fn(&CanvasItem) -> Vec3,
) -> impl Iterator<Item = (CanvasContent<'_>, Mat4)> {
    // Adding zero makes the two zeros one.
    let key = |item: &CanvasItem| {
        Vec2::new(backward.dot(origin(item)), if item.y_sort() { -origin(item).y } else { f32::MIN }) + 0.0
    };
    let mut items: Vec<_> = list.items().collect();
    items.sort_by(|a, b| {
        a.layer().cmp(&b.layer()).then(key(a).x.total_cmp(&key(b).x)).then(key(a).y.total_cmp(&key(b).y))
    });
    items.into_iter().map(move |item| {
        let [x, y] = item.axes();
        let placement = Affine3A::from_cols(x.into(), y.into(), Default::default(), origin(&item).into());
        (list.content(&item), clip * placement)
    })
}

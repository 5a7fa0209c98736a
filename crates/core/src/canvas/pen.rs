//! The pen that draws flat things into a frame.

use std::sync::Arc;

use glam::{Affine3A, DVec2, Mat4, UVec2, Vec2, Vec3, Vec3A};

use super::items::{Cut, Entry, Stored};
use crate::{
    Anchor, CanvasImage, CanvasList, Color, Figure, Flip, Frame, ImageStyle, Key, Letterbox, Paint, Rect,
    Region, Shape, Sprite, SpriteRun, Text, TextStyle, Texture,
};

/// Flat things.
impl Frame {
    /// A pen for the world's XY plane. The camera sees it, and meshes hide what is behind them.
    #[inline]
    pub fn world(&mut self) -> Canvas<'_> {
        Canvas { frame: self, anchor: None, placement: Affine3A::IDENTITY, layer: 0, y_sort: false }
    }

    /// A pen for the screen, which lies over the scene and needs no camera. It measures from `anchor` with +Y up, in
    /// the units of the [letterbox](Self::letterbox).
    #[inline]
    pub fn screen(&mut self, anchor: Anchor) -> Canvas<'_> {
        Canvas { anchor: Some(anchor), ..self.world() }
    }

    /// Adds a run of sprites to the [world](Self::world), without copying them. The frame lets go of it when it
    /// [begins](Self::begin) again, so [`Arc::make_mut`] then copies nothing either.
    pub fn push_sprites(&mut self, run: &Arc<SpriteRun>) {
        let CanvasList { entries, runs, .. } = &mut self.canvas.world;
        runs.extend((!run.is_empty()).then(|| (entries.len(), run.clone())));
    }

    /// Says how many real pixels the window has, and how many of them make a logical one. The app loop does this.
    pub fn set_window(&mut self, size: UVec2, scale: f32) {
        self.canvas.window = Some((size, scale));
    }

    /// The area that is drawn in, going by the cameras that have been offered so far. It is empty without a
    /// [window](Self::set_window).
    pub fn letterbox(&self) -> Letterbox {
        let (size, scale) = self.canvas.window.unwrap_or_default();
        Letterbox::new(size, scale, self.camera().map(|(camera, _)| camera))
    }

    /// What has been drawn in the [world](Self::world).
    pub fn world_list(&self) -> &CanvasList {
        &self.canvas.world
    }

    /// What has been drawn on the [screen](Self::screen).
    pub fn screen_list(&self) -> &CanvasList {
        &self.canvas.screen
    }
}

/// A pen that draws flat things into a [`Frame`], from [`Frame::world`] or [`Frame::screen`].
///
/// It has a placement and a layer, and costs nothing to make. Things are drawn by layer; within a layer from far to
/// near; then those that are Y-sorted, from high to low; and otherwise in the order in which they were pushed.
///
/// ```
/// use caique_core::glam::Vec2;
/// use caique_core::{Anchor, Color, Frame, Paint, Rect, TextStyle};
///
/// let mut frame = Frame::default();
/// let mut pen = frame.screen(Anchor::TopLeft).at(Vec2::new(16.0, -40.0)).with_layer(1);
/// let panel = Rect::new(Vec2::ZERO, Vec2::new(200.0, 24.0));
/// pen.rounded_rect(panel, 4.0, Paint::filled(Color::BLACK).with_outline(2.0, Color::WHITE));
/// pen.text("Health", Vec2::new(8.0, 22.0), &TextStyle::new(16.0));
///
/// let places: Vec<_> = frame.screen_list().items().map(|item| item.origin().truncate()).collect();
/// assert_eq!(places, [Vec2::new(16.0, -40.0), Vec2::new(24.0, -18.0)]);
/// ```
#[derive(Debug)]
pub struct Canvas<'a> {
    frame: &'a mut Frame,
    anchor: Option<Anchor>,
    placement: Affine3A,
    layer: i32,
    y_sort: bool,
}

impl Canvas<'_> {
    /// A copy of this pen, to change for a while.
    #[inline]
    pub fn reborrow(&mut self) -> Canvas<'_> {
        Canvas { frame: self.frame, ..*self }
    }

    /// Sets the matrix from the pen's own space to the world or the screen.
    #[inline]
    #[must_use]
    pub fn with_placement(self, placement: Affine3A) -> Self {
        Self { placement, ..self }
    }

    /// Moves the pen's origin to `point` of its own space.
    #[inline]
    #[must_use]
    pub fn at(mut self, point: Vec2) -> Self {
        self.placement.translation = self.placed(point);
        self
    }

    /// Sets the layer. Higher is in front, and a component's own is added to it.
    #[inline]
    #[must_use]
    pub fn with_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Sets whether what it draws is sorted by Y: that of the pen's origin, or of an image's bottom edge.
    #[inline]
    #[must_use]
    pub fn with_y_sort(self, y_sort: bool) -> Self {
        Self { y_sort, ..self }
    }

    /// The matrix from the pen's own space to the world or the screen.
    pub fn placement(&self) -> Affine3A {
        self.placement
    }

    /// The layer.
    pub fn layer(&self) -> i32 {
        self.layer
    }

    /// Draws a sprite at the pen's origin.
    #[inline]
    pub fn sprite(&mut self, sprite: &Sprite) {
        let (image, size) = sprite.image();
        let mut pen = self.for_component(sprite.layer, sprite.y_sort);
        pen.push_image(image, pen.placement.translation, size, Flip::NONE);
    }

    /// Fills `place` with a texture. The frame does not keep that loaded.
    #[inline]
    pub fn image(&mut self, texture: Key<Texture>, place: Rect, style: &ImageStyle) {
        let cut = if style.region.is_some() { Cut::Region } else { Cut::Whole };
        let image = CanvasImage::new(texture, style.region, cut, Vec2::ZERO, style.color);
        self.push_image(image, self.placed(place.min), place.size(), style.flip);
    }

    /// As [`image`](Self::image), for a [tile](CanvasImage::is_tile).
    #[inline]
    pub(crate) fn tile(
        &mut self,
        texture: Key<Texture>,
        region: Option<Region>,
        place: Rect,
        flip: Flip,
        tint: Color,
    ) {
        self.image(texture, place, &ImageStyle { region, flip, color: tint });
        if let Some(Entry { stored: Stored::Image(image), .. }) = self.list().entries.last_mut() {
            image.is_tile = true;
        }
    }

    /// Draws a shape at the pen's origin.
    pub fn shape(&mut self, shape: &Shape) {
        self.for_component(shape.layer, shape.y_sort).figure(shape.figure(), shape.paint());
    }

    /// Draws a line with square ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.polyline(&[from, to], width, color);
    }

    /// Draws a line through `points`, with round joints and square ends.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.figure(Figure::Line { points }, Paint::outlined(width, color));
    }

    /// Draws a rectangle.
    pub fn rect(&mut self, rect: Rect, paint: impl Into<Paint>) {
        self.rounded_rect(rect, 0.0, paint);
    }

    /// Draws a rectangle whose corners have this radius.
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        self.figure(Figure::Rect { rect, radius }, paint.into());
    }

    /// Draws a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, paint: impl Into<Paint>) {
        self.figure(Figure::Circle { center, radius }, paint.into());
    }

    /// Draws a polygon. It may be concave, but its edges should not cross.
    pub fn polygon(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        self.figure(Figure::Polygon { points }, paint.into());
    }

    fn figure(&mut self, figure: Figure<'_>, paint: Paint) {
        let stored = self.list().tables.store_shape(figure, paint);
        self.push(stored);
    }

    /// Writes `text` at `position`. The style's alignments say which part of it lies there.
    pub fn text(&mut self, text: &str, position: Vec2, style: &TextStyle) {
        if !text.is_empty() {
            let stored = self.list().tables.store_text(text, style);
            self.reborrow().at(position).push(stored);
        }
    }

    /// Writes a `text` component at the pen's origin.
    pub fn label(&mut self, text: &Text) {
        self.for_component(text.layer, text.y_sort).text(&text.text, Vec2::ZERO, &text.style());
    }

    /// A rectangle of the pen's own space that holds all that can be seen of it, going by the cameras that have been
    /// offered so far. It has no size if nothing can be seen.
    pub fn visible(&self) -> Rect {
        let letterbox = self.frame.letterbox();
        let size = letterbox.size();
        let clip_from_space = match (self.anchor, self.frame.camera()) {
            (Some(anchor), _) => {
                let offset = letterbox.anchor(anchor) / size * 2.0 - 1.0;
                Mat4::from_translation(offset.extend(0.0)) * Mat4::from_scale((2.0 / size).extend(0.0))
            }
            (None, Some((camera, eye))) => camera.clip_from_world(eye, size, self.frame.conventions()),
            (None, None) => return Rect::default(),
        };
        // Snapping moves things in the world by up to a unit of the screen.
        let margin = if self.anchor.is_some() { Vec2::ONE } else { 1.0 + 2.0 / size };
        seen_of_plane(clip_from_space * Mat4::from(self.placement), margin).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn for_component(&mut self, layer: i32, y_sort: bool) -> Canvas<'_> {
        Canvas { layer: self.layer.saturating_add(layer), y_sort: self.y_sort | y_sort, ..self.reborrow() }
    }

    #[inline]
    fn list(&mut self) -> &mut CanvasList {
        if self.anchor.is_some() { &mut self.frame.canvas.screen } else { &mut self.frame.canvas.world }
    }

    /// Adds an item whose content is in the pen's own space.
    fn push(&mut self, stored: Stored) {
        let Affine3A { matrix3, translation } = self.placement;
        self.push_at(stored, translation, [matrix3.x_axis, matrix3.y_axis]);
    }

    #[inline]
    fn placed(&self, point: Vec2) -> Vec3A {
        let Affine3A { matrix3, translation } = self.placement;
        translation + matrix3.x_axis * point.x + matrix3.y_axis * point.y
    }

    #[inline]
    fn push_image(&mut self, mut image: CanvasImage, origin: Vec3A, size: Vec2, flip: Flip) {
        let (mut x, mut y) = (self.placement.matrix3.x_axis * size.x, self.placement.matrix3.y_axis * size.y);
        if flip.x {
            (x, image.pivot.x) = (-x, 1.0 - image.pivot.x);
        }
        if flip.y {
            (y, image.pivot.y) = (-y, 1.0 - image.pivot.y);
        }
        if flip.diagonal {
            (x, y, image.pivot) = (-y, -x, 1.0 - Vec2::new(image.pivot.y, image.pivot.x));
        }
        self.push_at(Stored::Image(image), origin, [x, y]);
    }

    #[inline]
    fn push_at(&mut self, stored: Stored, origin: Vec3A, axes: [Vec3A; 2]) {
        let (layer, y_sort, anchor) = (self.layer, self.y_sort, self.anchor.unwrap_or_default());
        let (origin, axes) = (origin.into(), axes.map(Vec3::from));
        self.list().entries.push(Entry { axes, origin, layer, anchor, y_sort, stored });
    }
}

/// The bounds of the part of the XY plane that `clip` puts in view, with the view's sides moved out by `margin`.
fn seen_of_plane(clip: Mat4, margin: Vec2) -> Option<Rect> {
    // Each side of the view cuts the plane along a line, and the corners of what is left are where two of them meet.
    let [x, y, z, w] =
        [0, 1, 2, 3].map(|row| clip.row(row).as_dvec4()).map(|row| row.truncate().with_z(row.w));
    let (wide, tall) = (w * f64::from(margin.x), w * f64::from(margin.y));
    let sides = [wide + x, wide - x, tall + y, tall - y, w + z, w - z];
    let is_inside = |point: &DVec2| {
        let point = point.extend(1.0);
        point.is_finite() && sides.iter().all(|side| side.dot(point) >= -1e-9 * side.abs().dot(point.abs()))
    };
    let meetings = (0..6).flat_map(|first| (0..first).map(move |second| sides[first].cross(sides[second])));
    let corners = meetings.map(|meeting| meeting.truncate() / meeting.z).filter(is_inside);
    corners
        .map(|corner| Rect::new(corner.as_vec2(), Vec2::ZERO))
        .reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
}

//! From the world or the screen to real pixels.
//!
//! A point here is homogeneous, as in clip space, but its X and Y are in real pixels from the middle of the area
//! that is drawn in, with +Y up.

use caique_core::glam::{Mat2, Mat4, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};
use caique_core::{Anchor, Bounds, CanvasItem, CanvasView, Letterbox, Rect};

use crate::gl::Program;
use crate::view::View;

const ANCHORS: [Anchor; 9] = {
    use Anchor::*;
    [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight]
};

/// Moves the point at which rounding tips over off the halves, where things often are. An error in the last bit
/// would send neighbouring tiles different ways there.
const TIP: f32 = 0.013;

/// Where an item is.
pub(super) struct Placed {
    pub origin: Vec4,
    /// One unit of its own X and Y.
    pub axes: [Vec4; 2],
    /// Its origin as if the camera, or its anchor, were at zero.
    unshifted: Vec2,
    anchor: Anchor,
}

impl Placed {
    #[inline]
    pub(super) fn along(&self, vector: Vec2) -> Vec4 {
        self.axes[0] * vector.x + self.axes[1] * vector.y
    }

    #[inline]
    pub(super) fn at(&self, point: Vec2) -> Vec4 {
        self.origin + self.along(point)
    }

    /// The corner and the two sides of a rectangle of its own space.
    #[inline]
    pub(super) fn rect(&self, rect: Rect) -> [Vec4; 3] {
        [self.at(rect.min), self.axes[0] * rect.size().x, self.axes[1] * rect.size().y]
    }

    /// A tile that is not on the grid, grown by as much as rounding may have parted it from its neighbours.
    #[inline]
    pub(super) fn sealed(&self, [corner, x, y]: [Vec4; 3]) -> [Vec4; 3] {
        // A slanted edge also moves as its ends are put on the rasteriser's own grid.
        let is_straight = x.x * x.y == 0.0 && y.x * y.y == 0.0 && x.w == 0.0 && y.w == 0.0;
        let least = if is_straight { 1e-4 } else { 1.0 / 256.0 };
        let error = 2.0 * f32::EPSILON * self.unshifted.abs().max_element() + least * corner.w.abs();
        let [more_x, more_y] = [x, y].map(|side| side * (error / side.xy().abs().max_element()).min(0.01));
        // Or where a seam runs through the middles of pixels, both tiles would be blended all along it.
        let aside = Vec4::new(TIP, TIP, 0.0, 0.0) * corner.w;
        [corner - more_x - more_y - aside, x + 2.0 * more_x, y + 2.0 * more_y]
    }

    /// From small steps in its own space, near `point`, to steps in real pixels.
    pub(super) fn to_pixels(&self, point: Vec2) -> Mat2 {
        let at = self.at(point);
        let [x, y] = self.axes.map(|axis| (axis.xy() - at.xy() * (axis.w / at.w)) / at.w);
        Mat2::from_cols(x, y)
    }
}

#[derive(Clone)]
pub(super) struct Space {
    /// One unit of X, Y and Z.
    units: [Vec4; 3],
    /// The camera's position. It is taken off first, so that far from zero neighbours still meet exactly.
    eye: Vec3,
    /// The real pixels from zero to there.
    to_eye: Vec2,
    /// Where that is drawn, by anchor.
    shifts: [Vec4; 9],
    /// Where zero is drawn, on the grid.
    snapped_shifts: [Vec2; 9],
    /// What the middle of the area is off the grid by, in steps of it.
    off_grid: Vec2,
    pub order: CanvasView,
    /// The greatest X, Y and Z in view, at a W of 1.
    limits: Vec4,
    /// Whether W is always 1.
    pub is_flat: bool,
    pub is_pixel_art: bool,
    /// The real pixels between the places that images snap to, and its reciprocal.
    pub grid: [f32; 2],
    /// Real pixels to a unit of the screen.
    pub scale: f32,
}

impl Space {
    pub(super) fn screen(letterbox: &Letterbox) -> Self {
        let (half, scale) = (letterbox.pixels().as_vec2() / 2.0, letterbox.scale());
        let per_unit = letterbox.pixels().as_vec2() / letterbox.size();
        let anchors = ANCHORS.map(|anchor| letterbox.anchor(anchor));
        let shifts = anchors.map(|anchor| (anchor * per_unit).round() - half);
        let grid = if letterbox.is_whole() { scale } else { 1.0 };
        Self {
            units: [Vec4::X * per_unit.x, Vec4::Y * per_unit.y, Vec4::ZERO],
            eye: Vec3::ZERO,
            to_eye: Vec2::ZERO,
            // On the near plane, where nothing hides it.
            shifts: shifts.map(|shift| shift.extend(-1.0).extend(1.0)),
            snapped_shifts: shifts,
            off_grid: Vec2::ZERO,
            order: CanvasView::screen(letterbox),
            // Snapping may bring in what is just outside.
            limits: (half + 2.0 * grid).extend(1.0).extend(1.0),
            is_flat: true,
            is_pixel_art: letterbox.is_whole(),
            grid: [grid, grid.recip()],
            scale,
        }
    }

    pub(super) fn world(view: &View, order: CanvasView, letterbox: &Letterbox) -> Self {
        let (screen, half) = (Self::screen(letterbox), letterbox.pixels().as_vec2() / 2.0);
        let matrix = Mat4::from_scale(half.extend(1.0)) * view.clip;
        let ([grid, _], camera) = (screen.grid, (matrix * view.position.extend(0.0)).xy());
        let (middle, at_eye) = (half / grid, matrix * view.position.extend(1.0));
        let off_grid = middle - middle.floor();
        // The camera and each item are rounded apart and alike. So things that stand still never move against each
        // other, and what the camera follows never moves against the screen.
        let snapped = (middle.ceil() - round(camera / grid + off_grid + TIP)) * grid - half;
        Self {
            units: [matrix.x_axis, matrix.y_axis, matrix.z_axis],
            eye: view.position,
            to_eye: camera,
            shifts: [Vec4::new(0.0, 0.0, at_eye.z, at_eye.w); 9],
            snapped_shifts: [snapped; 9],
            off_grid,
            order,
            is_flat: view.is_orthographic,
            ..screen
        }
    }

    #[inline]
    pub(super) fn place(&self, item: &CanvasItem<'_>) -> Placed {
        let turn =
            |vector: Vec3| self.units[0] * vector.x + self.units[1] * vector.y + self.units[2] * vector.z;
        let (from_eye, [x, y], anchor) = (turn(item.origin() - self.eye), item.axes(), item.anchor());
        let origin = from_eye + self.shifts[anchor as usize];
        Placed { origin, axes: [turn(x), turn(y)], unshifted: from_eye.xy() + self.to_eye, anchor }
    }

    /// Whether any of the parallelogram with this corner and these sides may be in view. What is not finite is not.
    #[inline]
    pub(super) fn sees(&self, [corner, x, y]: [Vec4; 3]) -> bool {
        let (middle, half) = (corner + (x + y) * 0.5, (x.abs() + y.abs()) * 0.5);
        let room = self.limits * (middle + half).wwww() - (middle.abs() - half);
        (room.cmpge(Vec4::ZERO) & room.cmplt(Vec4::INFINITY)).all()
    }

    /// The place on the grid for the point that is `offset` real pixels from an item's origin.
    #[inline]
    pub(super) fn snap(&self, placed: &Placed, offset: Vec2) -> Vec2 {
        let [grid, per_pixel] = self.grid;
        // Halves go opposite ways, so that two of them add up to what they should.
        let steps =
            round(placed.unshifted * per_pixel + self.off_grid + TIP) + round(offset * per_pixel - TIP);
        steps * grid + self.snapped_shifts[placed.anchor as usize]
    }

    /// The place on the grid for a point of the world that is seen in perspective, given in real pixels.
    pub(super) fn snap_point(&self, point: Vec2) -> Vec2 {
        let [grid, per_pixel] = self.grid;
        (round(point * per_pixel + self.off_grid + TIP) - self.off_grid) * grid
    }
}

/// For runs of sprites, which are placed by `crowd.vert.glsl`.
impl Space {
    /// Whether the view has no perspective, and everything in `origins` is equally near.
    pub(super) fn is_level(&self, origins: Bounds) -> bool {
        self.is_flat && self.order.is_level(origins)
    }

    /// Where a point of the world is, without perspective.
    #[inline]
    pub(super) fn point(&self, point: Vec3A) -> Vec4 {
        let from_eye = point - Vec3A::from(self.eye);
        self.units[0] * from_eye.x + self.units[1] * from_eye.y + self.units[2] * from_eye.z + self.shifts[0]
    }

    /// How far a box of the world reaches from its middle.
    pub(super) fn reach(&self, half: Vec3) -> Vec4 {
        self.units[0].abs() * half.x + self.units[1].abs() * half.y + self.units[2].abs() * half.z
    }

    /// The greatest size of each part of a [point](Self::point) from which something of this reach can be seen.
    pub(super) fn room(&self, reach: Vec3) -> Vec4 {
        (self.limits + self.reach(reach)).with_w(f32::MAX)
    }

    /// `program` must be in use.
    pub(super) fn tell(&self, program: &Program) {
        let ([x, y, z], [grid, per_pixel], snapped) = (self.units, self.grid, self.snapped_shifts[0]);
        program.set_named("u_units", &Mat4::from_cols(x, y, z, self.shifts[0]).to_cols_array());
        program.set_named("u_eye", &self.eye.to_array());
        program.set_named("u_shifts", &[self.to_eye.x, self.to_eye.y, snapped.x, snapped.y]);
        program.set_named("u_off_grid", &self.off_grid.to_array());
        program.set_named("u_grid", &[grid, per_pixel, self.scale.round(), f32::from(self.is_pixel_art)]);
    }
}

/// To the nearest whole number, up to four million. Without SSE 4.1, `f32::round` is a call.
#[inline]
pub(super) fn round(value: Vec2) -> Vec2 {
    const NO_FRACTIONS: f32 = 12_582_912.0;
    value + NO_FRACTIONS - NO_FRACTIONS
}

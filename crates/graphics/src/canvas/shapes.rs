//! Turning shapes into quads.
//!
//! Rectangles, circles and the segments of lines are one quad each, whose pixels work out how much of them is
//! covered. A polygon is triangles, and a rim of one pixel that fades out.

use caique_core::glam::{Mat2, Vec2, Vec4};
use caique_core::{Color, Figure, Paint, Rect};

use super::quads::{Kind, Quads};
use super::space::{Placed, Space};

/// How far the rim of a polygon may reach out from a sharp corner, in real pixels.
const LONGEST_MITRE: f32 = 2.0;

/// Spare memory, so that a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Shapes {
    points: Vec<Vec2>,
    /// The inner and the outer edge of a polygon's rim.
    rim: Vec<[Vec2; 2]>,
    cutter: earcut::Earcut<f64>,
    triangles: Vec<u32>,
}

/// Where a shape goes.
struct Target<'a> {
    placed: &'a Placed,
    space: &'a Space,
    quads: &'a mut Quads,
}

impl Shapes {
    pub(super) fn add(
        &mut self,
        figure: Figure<'_>,
        paint: Paint,
        placed: &Placed,
        space: &Space,
        quads: &mut Quads,
    ) {
        let mut target = Target { placed, space, quads };
        let paint =
            if paint.width > 0.0 && paint.outline.a > 0.0 { paint } else { Paint::filled(paint.fill) };
        match figure {
            Figure::Rect { rect, radius, .. } => {
                target.rounded(rect.center(), rect.size().abs() / 2.0, radius, paint)
            }
            Figure::Circle { center, radius, .. } => {
                target.rounded(center, Vec2::splat(radius), radius, paint)
            }
            Figure::Line { points, .. } if self.take(points, paint.width, &target) => {
                let is_closed = self.points.len() > 3 && self.points.first() == self.points.last();
                self.points.truncate(self.points.len() - usize::from(is_closed));
                target.stroke(&self.points, is_closed, paint);
            }
            Figure::Polygon { points, .. } if self.take(points, paint.width, &target) => {
                self.points
                    .truncate(self.points.len() - usize::from(self.points.first() == self.points.last()));
                if paint.fill.a > 0.0 && self.points.len() > 2 {
                    self.fill(pack(paint.fill), &mut target);
                }
                target.stroke(&self.points, self.points.len() > 2, paint);
            }
            _ => {}
        }
    }

    /// Copies the points without repeats, and returns whether there is anything to see of them.
    fn take(&mut self, points: &[Vec2], width: f32, target: &Target<'_>) -> bool {
        let bounds = Rect {
            min: points.iter().copied().fold(Vec2::MAX, Vec2::min) - width / 2.0,
            max: points.iter().copied().fold(Vec2::MIN, Vec2::max) + width / 2.0,
        };
        self.points.clear();
        if target.space.sees(target.placed.rect(bounds)) && points.iter().all(|point| point.is_finite()) {
            self.points.extend_from_slice(points);
            self.points.dedup();
        }
        self.points.len() > 1
    }

    fn fill(&mut self, color: u32, target: &mut Target<'_>) {
        let (points, count) = (&self.points, self.points.len());
        let spans = points.windows(2).map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0]));
        let turning = spans.sum::<f32>().signum();
        self.rim.clear();
        self.rim.extend((0..count).map(|at| {
            let (point, to_pixels) = (points[at], target.placed.to_pixels(points[at]));
            let outward = |edge: Vec2| -(to_pixels * edge).normalize_or_zero().perp();
            let [before, after] =
                [point - points[(at + count - 1) % count], points[(at + 1) % count] - point];
            let sum = (outward(before) + outward(after)) * turning * to_pixels.determinant().signum();
            let mitre = inverse(to_pixels) * (sum / sum.length_squared()).clamp_length_max(LONGEST_MITRE);
            let mitre = if mitre.is_finite() { mitre } else { Vec2::ZERO };
            [point - mitre, point + mitre]
        }));
        self.cutter.earcut(
            self.rim.iter().map(|[inner, _]| inner.as_dvec2().to_array()),
            &[],
            &mut self.triangles,
        );
        for triangle in self.triangles.as_chunks::<3>().0 {
            target.triangle(triangle.map(|corner| self.rim[corner as usize][0]), color, 0b111);
        }
        for at in 0..count {
            let ([inner, outer], [next_inner, next_outer]) = (self.rim[at], self.rim[(at + 1) % count]);
            target.triangle([inner, next_inner, outer], color, 0b011);
            target.triangle([next_inner, next_outer, outer], color, 0b001);
        }
    }
}

impl Target<'_> {
    /// How far a pixel or so reaches along the shape's own X and Y, near `point`.
    fn margin(&self, point: Vec2) -> Vec2 {
        let from_pixels = inverse(self.placed.to_pixels(point));
        (from_pixels.x_axis.abs() + from_pixels.y_axis.abs()) * if self.space.is_flat { 1.0 } else { 4.0 }
    }

    fn rounded(&mut self, center: Vec2, half: Vec2, radius: f32, paint: Paint) {
        let reach = half + self.margin(center);
        let points = self.placed.rect(Rect::centered(center, reach * 2.0));
        if half.min_element() > 0.0 && paint.fill.a.max(paint.outline.a) > 0.0 && self.space.sees(points) {
            let sizes = Vec4::new(half.x, half.y, radius.max(0.0).min(half.min_element()), paint.width);
            let details = [Vec4::new(-reach.x, -reach.y, reach.x, reach.y), sizes, Vec4::ZERO];
            self.quads.shape(Kind::Box, points, pack(paint.fill), pack(paint.outline), Some(details));
        }
    }

    /// Each segment is told of its neighbours, and leaves them their side of a joint. So none of a translucent line
    /// is painted twice there.
    fn stroke(&mut self, points: &[Vec2], is_closed: bool, paint: Paint) {
        let (count, half, color) = (points.len(), paint.width / 2.0, pack(paint.outline));
        for at in (0..count.saturating_sub(usize::from(!is_closed))).filter(|_| half > 0.0) {
            let [before, from, to, after] = [count - 1, 0, 1, 2].map(|step| points[(at + step) % count]);
            let (along, length) = (to - from).normalize_and_length();
            let reach = half + self.margin(from).max(self.margin(to)).length();
            let corner = self.placed.at(from - (along + along.perp()) * reach);
            let [x, y] = [along * (length + 2.0 * reach), along.perp() * (2.0 * reach)];
            let quad = [corner, self.placed.along(x), self.placed.along(y)];
            if length > 0.0 && self.space.sees(quad) {
                let local = |step: Vec2| Vec2::new(step.dot(along), step.dot(along.perp()));
                let (before, after) = (local(before - from), local(after - to));
                let joints = u32::from(is_closed || at > 0) | u32::from(is_closed || at + 2 < count) << 1;
                let details = [
                    Vec4::new(-reach, -reach, length + reach, reach),
                    Vec4::new(length, half, 0.0, 0.0),
                    Vec4::new(before.x, before.y, after.x, after.y),
                ];
                self.quads.shape(Kind::Segment, quad, color, joints, Some(details));
            }
        }
    }

    /// `solid` has a bit for each corner that is not faded out.
    fn triangle(&mut self, corners: [Vec2; 3], color: u32, solid: u32) {
        let [a, b, c] = corners.map(|corner| self.placed.at(corner));
        if self.space.sees([a, b - a, c - a]) {
            self.quads.shape(Kind::Triangle, [a, b, c], color, solid, None);
        }
    }
}

/// Not finite if there is none, where glam's may assert.
fn inverse(matrix: Mat2) -> Mat2 {
    let [a, b, c, d] = matrix.to_cols_array();
    Mat2::from_cols_array(&[d, -b, -c, a]) / matrix.determinant()
}

fn pack(color: Color) -> u32 {
    u32::from_le_bytes(color.to_array().map(|part| (part * 255.0 + 0.5) as u8))
}

//! From a glyph's curves to how much of each pixel it covers.

use ab_glyph_rasterizer::{Rasterizer, point};
use caique_core::CompactSort;
use caique_core::glam::{IVec2, Vec2};

use super::run::Cover;

/// How far a straight edge may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.05;

/// Holds one glyph at one size, and paints any part of it. Lengths are in pixels, with +Y up.
pub(super) struct Brush {
    edges: Vec<[Vec2; 2]>,
    /// How far the shape is widened, across and up.
    rim: Vec2,
    rasterizer: Rasterizer,
    coverage: Vec<u8>,
}

impl Brush {
    pub(super) fn new() -> Self {
        Self { edges: Vec::new(), rim: Vec2::ZERO, rasterizer: Rasterizer::new(0, 0), coverage: Vec::new() }
    }

    /// Takes a new shape, and returns the corners of the pixels that it touches.
    pub(super) fn trace(&mut self, curves: impl Iterator<Item = [Vec2; 4]>, rim: Vec2) -> Option<[IVec2; 2]> {
        self.edges.clear();
        self.rim = rim;
        for [a, b, c, d] in curves {
            let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
            let steps = ((0.75 * bend / TOLERANCE).sqrt().ceil() as u32).clamp(1, 256);
            let mut from = a;
            for step in 1..steps {
                let t = step as f32 / steps as f32;
                let middle = b.lerp(c, t);
                let to = a.lerp(b, t).lerp(middle, t).lerp(middle.lerp(c.lerp(d, t), t), t);
                self.edges.push([std::mem::replace(&mut from, to), to]);
            }
            self.edges.push([from, d]);
        }
        let points = self.edges.as_flattened().iter().copied();
        let (min, max) = (points.clone().reduce(Vec2::min)? - rim, points.reduce(Vec2::max)? + rim);
        // An edge that is meant to lie between two pixels must not claim the next one.
        let (min, max) = ((min + 0.002).floor().as_ivec2(), (max - 0.002).ceil().as_ivec2());
        min.cmplt(max).all().then_some([min, max])
    }

    /// The coverage of `size` pixels from `min`, a row at a time from the bottom.
    pub(super) fn paint(&mut self, min: IVec2, size: IVec2) -> &[u8] {
        self.fill(min.as_vec2(), size, true);
        &self.coverage
    }

    /// As [`paint`](Self::paint), less what `cover` would hide if it were opaque.
    pub(super) fn paint_under(&mut self, min: IVec2, size: IVec2, cover: Cover) -> &[u8] {
        self.fill(min.as_vec2() + cover.offset, size, cover.has_rim);
        let over = std::mem::take(&mut self.coverage);
        self.fill(min.as_vec2(), size, true);
        for (own, over) in self.coverage.iter_mut().zip(over) {
            // Blending the cover will take away a part of what is left here, so that much more is left.
            let over = f32::from(over) / 255.0;
            *own = byte(f32::from(*own) / 255.0 * (1.0 - over) / (1.0 - cover.opacity * over).max(1e-6));
        }
        &self.coverage
    }

    fn fill(&mut self, corner: Vec2, size: IVec2, has_rim: bool) {
        let (width, end) = (size.x as usize, size.as_vec2());
        // What is clamped to the right side needs columns of its own, or it would spill into the next row.
        self.rasterizer.reset(width + 2, size.y as usize);
        for edge in &self.edges {
            add_clipped(&mut self.rasterizer, edge.map(|at| at - corner), end);
        }
        self.coverage.clear();
        self.rasterizer.for_each_pixel_2d(|x, _, covered| {
            if (x as usize) < width {
                self.coverage.push(byte(covered));
            }
        });
        if has_rim && self.rim.min_element() > 0.0 && self.coverage.iter().any(|&covered| covered < u8::MAX) {
            self.widen(corner, size);
        }
    }

    /// Covers all that is within the rim's width of an edge.
    fn widen(&mut self, corner: Vec2, size: IVec2) {
        let radius = self.rim.min_element();
        // Makes the rim round, where the glyph is stretched.
        let squash = radius / self.rim;
        let (middle, half) = (size.as_vec2() / 2.0, size.as_vec2().length() / 2.0 + 1.0);
        for edge in &self.edges {
            let [from, to] = edge.map(|at| at - corner);
            let along = (to - from) * squash;
            let reach = along / along.length_squared().max(1e-12);
            let distance = |point: Vec2| {
                let to_point = (point - from) * squash;
                to_point.distance(along * to_point.dot(reach).clamp(0.0, 1.0))
            };
            // Under a deep zoom, nearly every edge covers all of a tile or none of it.
            match distance(middle) - radius {
                beyond if beyond < -half => return self.coverage.fill(u8::MAX),
                beyond if beyond > half => continue,
                _ => {}
            }
            let min = (from.min(to) - self.rim).floor().as_ivec2().max(IVec2::ZERO);
            let max = (from.max(to) + self.rim).ceil().as_ivec2().min(size);
            for y in min.y..max.y {
                for x in min.x..max.x {
                    let covered = &mut self.coverage[(y * size.x + x) as usize];
                    if *covered < u8::MAX {
                        let distance = distance(IVec2::new(x, y).as_vec2() + 0.5);
                        *covered = byte(radius + 0.5 - distance).max(*covered);
                    }
                }
            }
        }
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

/// Adds the part of an edge that bears on the pixels from 0 to `end`. What is beside them still winds around them, so
/// it is pressed against their side.
fn add_clipped(rasterizer: &mut Rasterizer, [from, to]: [Vec2; 2], end: Vec2) {
    if from.y == to.y || from.y.max(to.y) <= 0.0 || from.y.min(to.y) >= end.y {
        return;
    }
    let slope = (to.x - from.x) / (to.y - from.y);
    let (low, high) = (from.y.min(to.y).max(0.0), from.y.max(to.y).min(end.y));
    // A vertical edge meets neither side, and `max` drops the NaN that it may give.
    let meets = |side: f32| (from.y + (side - from.x) / slope).max(low).min(high);
    let mut heights = [low, meets(0.0), meets(end.x), high];
    heights.compact_sort_by(f32::total_cmp);
    if from.y > to.y {
        heights.reverse();
    }
    // The rasteriser steps along an edge, and skips a row in which rounding has taken it below 0.
    let points = heights.map(|y| point((from.x + (y - from.y) * slope).max(0.001).min(end.x), y));
    points.windows(2).for_each(|part| rasterizer.draw_line(part[0], part[1]));
}

//! Runs of sprites that go to the GPU as they are, and are placed there.

use std::ops::Range;

use caique_core::SpriteRun;
use caique_core::glam::{UVec2, Vec2, Vec3A};

use super::space::Space;
use crate::instances::Instances;

/// A farther reach than this, in real pixels, may not be finite by the time that a shader is done with it.
const FARTHEST: f32 = 1e9;

/// What is in view of one run.
pub(super) struct Crowd {
    /// Among [`Crowds::sprites`].
    pub sprites: Range<usize>,
    pub look: CrowdLook,
}

/// Neighbours that have the same share a draw call.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CrowdLook {
    /// Those of an image's quad.
    pub flags: u32,
    /// `CanvasImage::size`.
    pub natural: Vec2,
    /// Whether every sprite is known to be crisp and not shrunk.
    pub are_squares: bool,
}

pub(super) struct Crowds {
    pub list: Vec<Crowd>,
    pub sprites: Instances,
    /// The world's, once there is a crowd.
    pub space: Option<Space>,
    most_sprites: usize,
}

impl Crowds {
    pub(super) fn new(most_sprites: usize) -> Self {
        Self { list: Vec::new(), sprites: Instances::default(), space: None, most_sprites }
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.sprites.clear();
        self.space = None;
    }

    /// Takes in what may be in view of a run on an image of this size. `None` if its sprites must be drawn singly:
    /// where they need sorting, or where something is wrong with one.
    pub(super) fn cull(&mut self, run: &SpriteRun, image: UVec2, space: &Space) -> Option<Range<usize>> {
        let (packed, origins, reach) = (run.packed()?, run.origins()?, run.reach(image)?);
        let (start, room) = (self.sprites.len(), space.room(reach));
        let fits = start + packed.len() <= self.most_sprites && room.truncate().max_element() < FARTHEST;
        if !fits || !space.is_level(origins) {
            return None;
        }
        let (middle, half) = (space.point(origins.center().into()).abs(), space.reach(origins.half_size()));
        if (middle + half).cmple(room).all() {
            self.sprites.leave_gap(packed);
        } else if !(middle - half).cmpgt(room).any() {
            let seen = packed
                .iter()
                .filter(|[_, _, origin, _]| space.point(Vec3A::from_vec4(*origin)).abs().cmple(room).all());
            seen.for_each(|&sprite| self.sprites.push(sprite));
        }
        self.space.get_or_insert_with(|| space.clone());
        Some(start..self.sprites.len())
    }
}

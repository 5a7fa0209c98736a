//! The scenes. Space is right-handed with +Y up, and a camera that is not turned looks down -Z.

use std::f32::consts::{FRAC_PI_3, PI};

use crate::{Job, Work};

pub const WINDOW: [u32; 2] = [1280, 720];
/// Every frame is this long in game time, so that each engine shows the same things.
pub const STEP: f32 = 1.0 / 60.0;
/// Radians a second, about Y.
pub const SPIN: f32 = 1.0;
/// Vertical.
pub const FIELD_OF_VIEW: f32 = FRAC_PI_3;
pub const Z_RANGE: [f32; 2] = [0.1, 1000.0];
/// Where the one light shines to. It casts no shadows.
pub const SUN: [f32; 3] = [-0.4, -0.6, -0.7];
/// In sRGB. A cube's side is 1.
pub const CUBE_COLOR: [f32; 3] = [0.9, 0.6, 0.3];
pub const BACKGROUND: [f32; 3] = [0.1, 0.1, 0.15];

/// The side of a sprite and of its image, in pixels.
pub const SPRITE_SIDE: u32 = 8;
/// How far a sprite's middle may be from the window's before it turns back. One more step leaves it in view.
pub const FIELD: [f32; 2] = [630.0, 350.0];

/// Seeded numbers from -1 to 1.
fn scatter() -> impl FnMut() -> f32 {
    let mut state = 1_u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 23) as f32 - 1.0
    }
}

impl Job {
    /// The position of each cube and its turn about Y, in no order in space.
    pub fn cubes(&self) -> impl Iterator<Item = ([f32; 3], f32)> + use<> {
        let mut next = scatter();
        (0..self.count).map(move |_| ([80.0 * next(), 45.0 * next(), 20.0 * next()], PI * next()))
    }

    /// The camera's position, and its turn about Y.
    pub fn camera(&self) -> ([f32; 3], f32) {
        match self.work {
            Work::CubesAway => ([0.0, 0.0, 120.0], PI),
            Work::CubesAround => ([0.0; 3], 0.0),
            _ => ([0.0, 0.0, 120.0], 0.0),
        }
    }

    /// The position of each sprite, from the middle of the window, and its velocity in pixels a second.
    pub fn sprites(&self) -> impl Iterator<Item = ([f32; 2], [f32; 2])> + use<> {
        let mut next = scatter();
        (0..self.count).map(move |_| (FIELD.map(|most| most * next()), [200.0 * next(), 200.0 * next()]))
    }
}

/// Moves a sprite along one axis for one frame.
#[inline]
pub fn bounce(position: &mut f32, velocity: &mut f32, most: f32) {
    *position += *velocity * STEP;
    if position.abs() > most {
        *velocity = velocity.abs().copysign(-*position);
    }
}

/// The sprites' image, as RGBA: a disc on nothing.
pub fn sprite_pixels() -> Vec<u8> {
    let pixel = |at: u32| {
        let [x, y] =
            [at % SPRITE_SIDE, at / SPRITE_SIDE].map(|part| (part as f32 + 0.5) / SPRITE_SIDE as f32);
        [(255.0 * x) as u8, 200, (255.0 * y) as u8, if (x - 0.5).hypot(y - 0.5) < 0.5 { 255 } else { 0 }]
    };
    (0..SPRITE_SIDE * SPRITE_SIDE).flat_map(pixel).collect()
}

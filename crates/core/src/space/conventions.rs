//! The two sets of axes and defaults that a project may be written in.

use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::Color;

/// Which way the axes point, and the defaults that go with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Conventions {
    /// Right-handed, +Y up, cameras look down -Z: as in glTF and Blender's OBJ export.
    #[default]
    Standard,
    /// Those of the C++ Parrot engine: left-handed, +Y up, cameras look down +Z.
    Parrot,
}

impl Conventions {
    /// Where a camera looks, in its own space.
    pub fn forward(self) -> Vec3 {
        match self {
            Self::Standard => Vec3::NEG_Z,
            Self::Parrot => Vec3::Z,
        }
    }

    /// The rotation that a file means by `"rotation": [x, y, z]`, in radians.
    #[inline]
    pub fn rotation(self, angles: Vec3) -> Quat {
        let Vec3 { x, y, z } = angles * self.turn();
        Quat::from_euler(EulerRot::YXZ, y, x, z)
    }

    /// The angles `[x, y, z]` that [`rotation`](Self::rotation) turns into `rotation`.
    pub fn angles(self, rotation: Quat) -> Vec3 {
        let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
        Vec3::new(x, y, z) * self.turn()
    }

    /// 1 or -1: the factor from an angle in a file to an angle of a [`Quat`].
    #[inline]
    pub fn turn(self) -> f32 {
        match self {
            Self::Standard => 1.0,
            Self::Parrot => -1.0,
        }
    }

    /// The background of a scene that names none.
    pub fn background(self) -> Color {
        match self {
            Self::Standard => Color::rgb(0.125, 0.125, 0.125),
            Self::Parrot => Color::rgb(0.7, 0.7, 0.9),
        }
    }
}

//! Position, rotation and scale.

use glam::{Affine3A, Mat3, Mat3A, Quat, Vec3, Vec3A, Vec4};
use serde::{Deserialize, Deserializer, Serialize};

use super::Angle;
use crate::value::{ambient, interpret};
use crate::{Result, Value};

/// Where an entity is, relative to its parent. It scales, then rotates, then moves.
///
/// Space is right-handed with +Y up. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Transform {
    /// The origin, in the parent's space.
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 3]"))]
    pub position: Vec3,
    /// A unit quaternion.
    #[serde(deserialize_with = "rotation")]
    #[cfg_attr(
        feature = "_schemas",
        schemars(with = "crate::schema::Rotation", description = "How it is turned.")
    )]
    pub rotation: Quat,
    /// The factor along each of the entity's own axes.
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 3]"))]
    pub scale: Vec3,
}

/// ```
/// use caique_core::Transform;
/// use caique_core::glam::Vec3;
///
/// let mut turret = Transform::at(Vec3::Y).with_scale(Vec3::splat(2.0));
/// turret.look_at(Vec3::new(5.0, 1.0, 0.0));
/// assert!(turret.forward().abs_diff_eq(Vec3::X, 1e-6));
/// assert!(turret.to_affine().transform_point3(Vec3::NEG_Z).abs_diff_eq(Vec3::new(2.0, 1.0, 0.0), 1e-6));
/// ```
impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// A transform that only moves.
    pub const fn at(position: Vec3) -> Self {
        Self { position, ..Self::IDENTITY }
    }

    /// Replaces the rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Replaces the scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// Turns about the parent's axes.
    #[inline]
    pub fn rotate(&mut self, rotation: Quat) {
        self.rotation = renormalized(rotation * self.rotation);
    }

    /// Turns about the entity's own axes.
    #[inline]
    pub fn rotate_local(&mut self, rotation: Quat) {
        self.rotation = renormalized(self.rotation * rotation);
    }

    /// Turns about the parent's X axis.
    #[inline]
    pub fn rotate_x(&mut self, angle: f32) {
        self.rotate(Quat::from_rotation_x(angle));
    }

    /// Turns about the parent's Y axis.
    #[inline]
    pub fn rotate_y(&mut self, angle: f32) {
        self.rotate(Quat::from_rotation_y(angle));
    }

    /// Turns about the parent's Z axis.
    #[inline]
    pub fn rotate_z(&mut self, angle: f32) {
        self.rotate(Quat::from_rotation_z(angle));
    }

    /// Points -Z at `target`, in the parent's space, keeping +Y upward. A target at its own position changes
    /// nothing.
    pub fn look_at(&mut self, target: Vec3) {
        let Some(back) = (self.position - target).try_normalize() else { return };
        let right = Vec3::Y.cross(back).try_normalize().unwrap_or(Vec3::X);
        self.rotation = Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back));
    }

    /// The entity's -Z axis, in the parent's space.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The entity's +X axis, in the parent's space.
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// The entity's +Y axis, in the parent's space.
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// The matrix from the entity's space to its parent's.
    #[inline]
    pub fn to_affine(&self) -> Affine3A {
        let turned = Mat3A::from_quat(self.rotation);
        let Vec3 { x, y, z } = self.scale;
        let matrix3 = Mat3A::from_cols(turned.x_axis * x, turned.y_axis * y, turned.z_axis * z);
        Affine3A { matrix3, translation: Vec3A::from(self.position) }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// One Newton step toward unit length: enough to stop the drift of repeated turns, without a square root.
#[inline]
fn renormalized(rotation: Quat) -> Quat {
    let excess = rotation.length_squared() - 1.0;
    // Rounding is left alone, so that a turn by nothing changes no bit.
    rotation * if excess.abs() < 1e-6 { 1.0 } else { 1.0 - 0.5 * excess }
}

fn rotation<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Quat, D::Error> {
    interpret(deserializer, |value: &Value| match value.items().count() {
        3 => {
            let mut angles = Vec3::ZERO;
            for (axis, item) in value.items().enumerate() {
                angles[axis] = Angle::read(&item)?.0;
            }
            Ok(ambient::conventions().rotation(angles))
        }
        4 => match Vec4::deserialize(value)? {
            // Left exactly as written, so that a saved rotation loads to the same bits.
            unit if unit.is_normalized() => Ok(Quat::from_vec4(unit)),
            other => other.try_normalize().map(Quat::from_vec4).ok_or_else(|| {
                value.error("this quaternion has no direction").with_help("no rotation is [0, 0, 0, 1]")
            }),
        },
        _ => Err(value.expected_list("3 angles, or a quaternion of 4 numbers")),
    })
}

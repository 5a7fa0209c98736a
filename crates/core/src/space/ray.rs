//! Half-lines, and what they meet.

use glam::Vec3;

use super::Bounds;

/// A half-line, such as the one [under the pointer](crate::Context::screen_to_world).
///
/// ```
/// use caique_core::glam::Vec3;
/// use caique_core::{Bounds, Ray};
///
/// let ray = Ray::new(Vec3::Y * 3.0, Vec3::NEG_Y * 10.0).ok_or("it has no direction")?;
/// assert_eq!(ray.hit_plane(Vec3::ZERO, Vec3::Y).map(|distance| ray.at(distance)), Some(Vec3::ZERO));
/// assert_eq!(ray.hit_bounds(Bounds::around([Vec3::NEG_ONE, Vec3::ONE])), Some(2.0));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it goes. It has length 1.
    pub direction: Vec3,
}

impl Ray {
    /// The ray from `origin` along a `direction` of any length. `None` if that is zero, or a number is not finite.
    pub fn new(origin: Vec3, direction: Vec3) -> Option<Self> {
        // In `f64`, where the square of no `f32` overflows or vanishes.
        let direction = direction.as_dvec3().try_normalize()?.as_vec3();
        origin.is_finite().then_some(Self { origin, direction })
    }

    /// The point at this distance from the origin.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The distance to either side of the plane through `point`. `None` if the ray runs along it or away from it.
    pub fn hit_plane(&self, point: Vec3, normal: Vec3) -> Option<f32> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance >= 0.0 && distance.is_finite()).then_some(distance)
    }

    /// The distance to a box, which is 0 from inside it.
    pub fn hit_bounds(&self, bounds: Bounds) -> Option<f32> {
        let (mut enters, mut leaves) = (0.0, f32::INFINITY);
        for axis in 0..3 {
            let [low, high] = [bounds.min, bounds.max].map(|corner| corner[axis] - self.origin[axis]);
            let speed = self.direction[axis];
            if speed != 0.0 {
                let (first, last) = if speed > 0.0 { (low, high) } else { (high, low) };
                (enters, leaves) = ((first / speed).max(enters), (last / speed).min(leaves));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enters <= leaves && enters.is_finite()).then_some(enters)
    }
}

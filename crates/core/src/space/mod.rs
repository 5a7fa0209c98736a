//! Places, angles and the axes that they are measured on.

mod angle;
mod bounds;
mod conventions;
mod ray;
mod transform;

pub use angle::Angle;
pub use bounds::Bounds;
pub use conventions::Conventions;
pub use ray::Ray;
pub use transform::Transform;

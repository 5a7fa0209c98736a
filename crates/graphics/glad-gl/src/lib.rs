#[allow(clippy::all)]
pub mod gl;
//! What is drawn in place of a broken asset. It is meant to be noticed.

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Color, Image, Material, Mesh, Result, Vertex};

pub(super) fn material() -> Material {
    Material::default().with_color(Color::rgb(1.0, 0.0, 1.0)).with_unlit(true).with_double_sided(true)
}

/// An octahedron of width 1.
pub(super) fn mesh() -> Result<Mesh> {
    let corners = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
    let faces = (0..8).flat_map(|octant| [octant & 1, 2 + (octant >> 1 & 1), 4 + (octant >> 2)]);
    Mesh::new(corners.map(|corner| Vertex::new(corner * 0.5, corner, Vec2::ZERO)).into(), faces.collect())
}

/// A magenta and black chequer.
pub(super) fn image() -> Result<Image> {
    const SIDE: u32 = 8;
    let pixel =
        |at: u32| if (at + at / SIDE).is_multiple_of(2) { [255, 0, 255, 255] } else { [0, 0, 0, 255] };
    Image::from_rgba(SIDE, SIDE, (0..SIDE * SIDE).flat_map(pixel).collect())
}

//! Triangle meshes.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::{Asset, Bounds, Color, Error, Handle, Material, Result};

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is, in the mesh's space.
    pub position: Vec3,
    /// The direction that the surface faces there, of length 1.
    pub normal: Vec3,
    /// Its texture coordinate. (0, 0) is the top left of an image.
    pub uv: Vec2,
}

impl Vertex {
    /// A vertex of these parts.
    pub const fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv }
    }
}

/// The triangles of a mesh that share a material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Submesh {
    /// A range of the mesh's indices.
    pub indices: Range<u32>,
    /// The material that it has unless an object names another.
    pub material: Option<Handle<Material>>,
}

impl Submesh {
    /// The triangles in `indices`, with a material of their own or none.
    pub fn new(indices: Range<u32>, material: Option<Handle<Material>>) -> Self {
        Self { indices, material }
    }
}

/// Triangles. Their front is the side from which the corners go counter-clockwise.
///
/// A mesh is checked when it is made, so a renderer can trust every index.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertices: Vec<Vertex>,
    colors: Vec<Color>,
    indices: Vec<u32>,
    submeshes: Vec<Submesh>,
    bounds: Bounds,
}

impl Mesh {
    /// A mesh with three `indices` into `vertices` for each triangle.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self> {
        let count = i32::try_from(indices.len()).ok().filter(|count| count % 3 == 0);
        let count =
            count.ok_or_else(|| Error::new(format!("{} indices do not make triangles", indices.len())))?;
        if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(Error::new(format!("index {index} is past the mesh's {} vertices", vertices.len())));
        }
        let is_finite = |vertex: &Vertex| {
            vertex.position.is_finite() && vertex.normal.is_finite() && vertex.uv.is_finite()
        };
        if let Some(index) = vertices.iter().position(|vertex| !is_finite(vertex)) {
            return Err(Error::new(format!("vertex {index} has a number that is not finite")));
        }
        let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
        let submeshes = vec![Submesh::new(0..count as u32, None)];
        Ok(Self { vertices, colors: Vec::new(), indices, submeshes, bounds })
    }

    /// Gives each vertex a colour, which multiplies the material's.
    pub fn with_colors(mut self, colors: Vec<Color>) -> Result<Self> {
        if colors.len() != self.vertices.len() {
            return Err(Error::new(format!("{} colours for {} vertices", colors.len(), self.vertices.len())));
        }
        self.colors = colors;
        Ok(self)
    }

    /// Divides the triangles among materials. The submeshes must follow one another and cover them all.
    pub fn with_submeshes(mut self, submeshes: Vec<Submesh>) -> Result<Self> {
        let end = submeshes.iter().try_fold(0, |end, Submesh { indices, .. }| {
            (indices.start == end && indices.end >= end && indices.end % 3 == 0).then_some(indices.end)
        });
        if end != Some(self.indices.len() as u32) {
            return Err(Error::new("submeshes must cover the mesh's triangles in order, each once"));
        }
        self.submeshes = submeshes;
        Ok(self)
    }

    /// The vertices.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// One colour for each vertex, or none at all.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// Three indices for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The triangles, by material.
    pub fn submeshes(&self) -> &[Submesh] {
        &self.submeshes
    }

    /// The box around the vertices.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }
}

impl Asset for Mesh {
    const NAME: &'static str = "mesh";
    const SUFFIX: &'static str = ".mesh.json";
}

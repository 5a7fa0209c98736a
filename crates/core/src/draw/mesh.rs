//! Meshes.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use crate::{Asset, Bounds, Color, Error, Handle, Material, Result};

/// One corner of a triangle.
///
/// Its size and the order of its fields are not promised: a renderer that uploads it asks [`std::mem::offset_of`]. The
/// same holds for [`JointWeights`].
///
/// ```
/// use caique_core::glam::{Vec2, Vec3};
/// use caique_core::{Mesh, Vertex};
///
/// let corner = |at: Vec2| Vertex::new(at.extend(0.0), Vec3::Z, at);
/// let sail = Mesh::new([Vec2::ZERO, Vec2::X, Vec2::Y].map(corner).into(), vec![0, 1, 2])?;
/// assert_eq!(sail.bounds().max, Vec3::new(1.0, 1.0, 0.0));
/// # Ok::<(), caique_core::Error>(())
/// ```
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
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv }
    }
}

/// The joints that move one vertex of a skinned mesh, and the share of each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointWeights {
    /// Places in the list of joints that the mesh is drawn with.
    pub joints: [u16; 4],
    /// They add up to 1.
    pub weights: [f32; 4],
}

impl JointWeights {
    /// Four joints and their shares. A joint that is not used has a weight of 0.
    pub fn new(joints: [u16; 4], weights: [f32; 4]) -> Self {
        Self { joints, weights }
    }
}

/// What a mesh's indices make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topology {
    /// A triangle of every three.
    #[default]
    Triangles,
    /// A line of every two, one pixel wide. Without normals it is not lit.
    Lines,
    /// A point of each. Without normals it is not lit.
    Points,
}

impl Topology {
    fn corners(self) -> u32 {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
            Self::Points => 1,
        }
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

/// Triangles, or lines or points. The front of a triangle is the side from which the corners go counter-clockwise.
///
/// A mesh is checked when it is made, so a renderer can trust every index.
///
/// It is an error if the indices do not make whole shapes or name a vertex that is not there, if a vertex or a tangent is
/// not finite, or if a list that has an item for each vertex is of another length.
///
/// ```
/// use caique_core::Mesh;
/// use caique_core::glam::Vec3;
///
/// let triangle = Mesh::from_positions([Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2])?;
/// assert_eq!(triangle.vertices()[0].normal, Vec3::Z);
///
/// let taller = triangle.map_vertices(|vertex| vertex.position.y *= 3.0)?;
/// assert_eq!(taller.bounds().max, Vec3::new(1.0, 3.0, 0.0));
/// assert!(Mesh::from_positions([Vec3::ZERO], vec![0, 1, 2]).is_err());
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertices: Vec<Vertex>,
    topology: Topology,
    colors: Vec<Color>,
    tangents: Vec<Vec4>,
    joint_weights: Vec<JointWeights>,
    joint_bounds: Vec<Option<Bounds>>,
    indices: Vec<u32>,
    submeshes: Vec<Submesh>,
    bounds: Bounds,
}

impl Mesh {
    /// A mesh with three `indices` into `vertices` for each triangle.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self> {
        Self::from_topology(Topology::Triangles, vertices, indices)
    }

    /// A mesh whose `indices` into `vertices` make triangles, lines or points.
    pub fn from_topology(topology: Topology, vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self> {
        let count = i32::try_from(indices.len()).ok().filter(|count| count % topology.corners() as i32 == 0);
        let shapes = || format!("{topology:?}").to_lowercase();
        let count =
            count.ok_or_else(|| Error::new(format!("{} indices do not make {}", indices.len(), shapes())))?;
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
        let (colors, tangents, joint_weights, joint_bounds) = Default::default();
        Ok(Self {
            vertices,
            topology,
            colors,
            tangents,
            joint_weights,
            joint_bounds,
            indices,
            submeshes,
            bounds,
        })
    }

    fn check_count(&self, count: usize, what: &str) -> Result {
        match self.vertices.len() {
            vertices if vertices == count => Ok(()),
            vertices => Err(Error::new(format!("{count} {what} for {vertices} vertices"))),
        }
    }

    /// Gives each vertex a colour, which multiplies the material's.
    pub fn with_colors(mut self, colors: Vec<Color>) -> Result<Self> {
        self.check_count(colors.len(), "colours")?;
        self.colors = colors;
        Ok(self)
    }

    /// Gives each vertex the tangent that its normal texture was baked with, as in glTF: the bitangent is
    /// `normal × tangent × w`. Without these, a renderer works tangents out from the texture coordinates.
    pub fn with_tangents(mut self, tangents: Vec<Vec4>) -> Result<Self> {
        self.check_count(tangents.len(), "tangents")?;
        if let Some(index) = tangents.iter().position(|tangent| !tangent.is_finite()) {
            return Err(Error::new(format!("tangent {index} has a number that is not finite")));
        }
        self.tangents = tangents;
        Ok(self)
    }

    /// Binds each vertex to joints, for [`Frame::push_skinned`](crate::Frame::push_skinned). Weights are scaled to add
    /// up to 1, and a vertex that has none follows its first joint.
    pub fn with_joint_weights(mut self, mut all: Vec<JointWeights>) -> Result<Self> {
        self.check_count(all.len(), "sets of joints")?;
        self.joint_bounds.clear();
        for (index, (JointWeights { joints, weights }, vertex)) in
            all.iter_mut().zip(&self.vertices).enumerate()
        {
            let sum: f32 = weights.iter().sum();
            if !sum.is_finite() || weights.iter().any(|&weight| weight < 0.0) {
                return Err(Error::new(format!(
                    "vertex {index} has a weight that is negative or not finite"
                )));
            }
            *weights = if sum > 0.0 { weights.map(|weight| weight / sum) } else { [1.0, 0.0, 0.0, 0.0] };
            for (joint, &weight) in joints.iter_mut().zip(&*weights) {
                // Exporters leave any number beside a weight of zero.
                *joint = if weight > 0.0 { *joint } else { 0 };
                self.joint_bounds.resize(self.joint_bounds.len().max(usize::from(*joint) + 1), None);
                if weight > 0.0 {
                    let bounds = &mut self.joint_bounds[usize::from(*joint)];
                    *bounds = Some(Bounds::around(
                        bounds.iter().flat_map(|old| [old.min, old.max]).chain([vertex.position]),
                    ));
                }
            }
        }
        self.joint_weights = all;
        Ok(self)
    }

    /// Divides the triangles among materials. The submeshes must follow one another and cover them all.
    pub fn with_submeshes(mut self, submeshes: Vec<Submesh>) -> Result<Self> {
        let end = submeshes.iter().try_fold(0, |end, Submesh { indices, .. }| {
            (indices.start == end && indices.end >= end && indices.end % self.topology.corners() == 0)
                .then_some(indices.end)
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

    /// One tangent for each vertex, or none at all.
    pub fn tangents(&self) -> &[Vec4] {
        &self.tangents
    }

    /// One set of joints for each vertex, or none at all.
    pub fn joint_weights(&self) -> &[JointWeights] {
        &self.joint_weights
    }

    /// For each joint up to the last that a vertex names, the box around the vertices that it moves.
    pub fn joint_bounds(&self) -> impl ExactSizeIterator<Item = Option<Bounds>> + Clone {
        self.joint_bounds.iter().copied()
    }

    /// What the indices make.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The corners of each triangle, line or point in turn.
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

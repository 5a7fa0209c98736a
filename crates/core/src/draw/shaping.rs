//! Meshes that are shaped by code.

use foldhash::HashMap;
use glam::{DVec3, Vec2, Vec3};

use super::{Mesh, Topology, Vertex};
use crate::{Error, Result};

/// Shaping. A new version keeps the submeshes, colours and joints of the old one.
///
/// Normals are generated for right-handed space. Under the Parrot conventions they must be negated.
impl Mesh {
    /// Triangles of these corners, with generated normals: smooth where triangles share an index, and flat where
    /// they do not. Every texture coordinate is zero.
    pub fn from_positions(positions: impl IntoIterator<Item = Vec3>, indices: Vec<u32>) -> Result<Self> {
        let vertices = positions.into_iter().map(|position| Vertex::new(position, Vec3::ZERO, Vec2::ZERO));
        Self::new(vertices.collect(), indices)?.to_smooth_shaded()
    }

    /// A copy in which `change` has worked on each vertex in turn. The bounds follow; the normals do not. It is
    /// an error if a number is left that is not finite.
    pub fn map_vertices(&self, change: impl FnMut(&mut Vertex)) -> Result<Self> {
        let mut vertices = self.vertices().to_vec();
        vertices.iter_mut().for_each(change);
        let mesh = self.rebuilt(vertices, self.indices().to_vec(), |vertex| vertex)?;
        if self.tangents().is_empty() { Ok(mesh) } else { mesh.with_tangents(self.tangents().to_vec()) }
    }

    /// A copy whose normals are averaged from the triangles around each vertex, and which has no tangents.
    ///
    /// Vertices that had the same position and the same normal, other than zero, count as one. So the seam of a
    /// texture stays smooth, and a hard edge stays hard. It is an error for lines and points.
    pub fn to_smooth_shaded(&self) -> Result<Self> {
        let mut first_alike = HashMap::default();
        let leader = |(index, vertex): (usize, &Vertex)| {
            // Adding zero gives -0 the bits of 0.
            let bits = [vertex.position, vertex.normal].map(|part| (part + 0.0).to_array().map(f32::to_bits));
            if vertex.normal == Vec3::ZERO { index } else { *first_alike.entry(bits).or_insert(index) }
        };
        let leaders: Vec<_> = self.vertices().iter().enumerate().map(leader).collect();
        let mut sums = vec![DVec3::ZERO; leaders.len()];
        for &triangle in self.triangles()? {
            let corners = self.corners(triangle);
            let normal = normal_of(corners);
            for (corner, index) in triangle.into_iter().enumerate() {
                // Weighted by the angle, so that the way a surface is cut up does not bend it.
                let [a, b] = [1, 2].map(|step| corners[(corner + step) % 3] - corners[corner]);
                sums[leaders[index as usize]] += normal * a.cross(b).length().atan2(a.dot(b));
            }
        }
        let smoothed =
            self.vertices().iter().zip(leaders).map(|(vertex, leader)| turned(*vertex, sums[leader]));
        self.rebuilt(smoothed.collect(), self.indices().to_vec(), |vertex| vertex)
    }

    /// A copy in which each triangle has three vertices of its own that face as it does, and which has no tangents.
    /// It is an error for lines and points.
    pub fn to_flat_shaded(&self) -> Result<Self> {
        let vertices = self.triangles()?.iter().flat_map(|&triangle| {
            let normal = normal_of(self.corners(triangle));
            triangle.map(|index| turned(self.vertices()[index as usize], normal))
        });
        let indices = (0..self.indices().len() as u32).collect();
        self.rebuilt(vertices.collect(), indices, |vertex| self.indices()[vertex] as usize)
    }

    fn triangles(&self) -> Result<&[[u32; 3]]> {
        match self.topology() {
            Topology::Triangles => Ok(self.indices().as_chunks().0),
            _ => Err(Error::new("normals can be generated only for triangles")),
        }
    }

    /// In `f64`, where the area of no triangle overflows or vanishes.
    fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|index| self.vertices()[index as usize].position.as_dvec3())
    }

    /// `source` says which of the old vertices each new one comes from.
    fn rebuilt(
        &self,
        vertices: Vec<Vertex>,
        indices: Vec<u32>,
        source: impl Fn(usize) -> usize,
    ) -> Result<Self> {
        let sources = (0..vertices.len()).map(&source);
        let mut mesh = Self::from_topology(self.topology(), vertices, indices)?
            .with_submeshes(self.submeshes().to_vec())?;
        if !self.joint_weights().is_empty() {
            let weights = sources.clone().map(|old| self.joint_weights()[old]).collect();
            mesh = mesh.with_joint_weights(weights)?;
        }
        if self.colors().is_empty() {
            return Ok(mesh);
        }
        mesh.with_colors(sources.map(|old| self.colors()[old]).collect())
    }
}

/// It is zero for a triangle of no area.
fn normal_of([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

/// A vertex that no area gives a direction faces up.
fn turned(vertex: Vertex, normal: DVec3) -> Vertex {
    Vertex { normal: normal.normalize_or(DVec3::Y).as_vec3(), ..vertex }
}

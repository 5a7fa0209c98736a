//! From primitives to meshes: those that are alike become submeshes of one.

use caique_core::{Color, Conventions, Handle, Mesh, Result, Submesh, Topology, Value};
use foldhash::HashMap;

use super::document::{Document, Part, items};
use super::json::{self, Index};
use super::materials::Materials;
use super::primitive::{self, Geometry};

/// A mesh, and the number of joints that it needs.
pub(super) type Piece = (Handle<Mesh>, usize);

pub(super) struct Meshes<'a> {
    document: &'a Document<'a>,
    materials: Materials<'a>,
    made: HashMap<Index, Vec<Piece>>,
}

impl<'a> Meshes<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        Self { document, materials: Materials::new(document), made: HashMap::default() }
    }

    /// Nearly always one piece. Triangles and lines, say, cannot share a mesh.
    pub(super) fn get(&mut self, index: Index, from: &Value) -> Result<&[Piece]> {
        if !self.made.contains_key(&index) {
            let mesh = self.document.meshes.get(index, from)?;
            let pieces = self.make(mesh).map_err(|error| error.at(mesh.written.location()))?;
            self.made.insert(index, pieces);
        }
        Ok(&self.made[&index])
    }

    fn make(&mut self, mesh: &Part<json::Mesh>) -> Result<Vec<Piece>> {
        let mut groups: Vec<(Geometry, Vec<Submesh>)> = Vec::new();
        for (given, written) in mesh.primitives.iter().zip(items(&mesh.written, "primitives")?) {
            let primitive = Part::of(given, written);
            if !items(&primitive.written, "targets")?.is_empty() {
                self.document.leave_out("morph targets", "meshes");
            }
            let (material, uv_set) = self.materials.get(primitive.material, &primitive.key("material"))?;
            let geometry = primitive::read(self.document, &primitive, uv_set)?;
            let Some(geometry) = geometry.filter(|geometry| !geometry.indices.is_empty()) else { continue };
            let class = |of: &Geometry| (of.topology, of.tangents.is_empty(), of.joints.is_empty());
            let count = geometry.indices.len() as u32;
            match groups.iter_mut().find(|(group, _)| class(group) == class(&geometry)) {
                Some((group, submeshes)) => {
                    let start = group.indices.len() as u32;
                    submeshes.push(Submesh::new(start..start.saturating_add(count), Some(material)));
                    append(group, geometry);
                }
                None => groups.push((geometry, vec![Submesh::new(0..count, Some(material))])),
            }
        }
        let piece = |(mut geometry, submeshes): (Geometry, _)| {
            // A left-handed camera sees the mirror image, in which faces go round the other way.
            if geometry.topology == Topology::Triangles
                && self.document.cx.settings().conventions == Conventions::Parrot
            {
                geometry.indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
            }
            let mesh = finish(geometry)?.with_submeshes(submeshes)?;
            let joints = mesh.joint_bounds().len();
            Ok((self.document.cx.assets().add(mesh), joints))
        };
        groups.into_iter().map(piece).collect()
    }
}

fn append(group: &mut Geometry, more: Geometry) {
    let start = group.vertices.len();
    group.indices.extend(more.indices.iter().map(|index| index.saturating_add(start as u32)));
    group.vertices.extend(more.vertices);
    group.tangents.extend(more.tangents);
    group.joints.extend(more.joints);
    if !group.colors.is_empty() || !more.colors.is_empty() {
        group.colors.resize(start, Color::WHITE);
        group.colors.extend(more.colors);
        group.colors.resize(group.vertices.len(), Color::WHITE);
    }
}

fn finish(Geometry { topology, vertices, colors, tangents, joints, indices }: Geometry) -> Result<Mesh> {
    let mut mesh = Mesh::from_topology(topology, vertices, indices)?;
    if !colors.is_empty() {
        mesh = mesh.with_colors(colors)?;
    }
    if !tangents.is_empty() {
        mesh = mesh.with_tangents(tangents)?;
    }
    if !joints.is_empty() {
        mesh = mesh.with_joint_weights(joints)?;
    }
    Ok(mesh)
}

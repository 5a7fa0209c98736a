//! From polygons with three indices a corner to triangles with one.

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Color, Conventions, Handle, Material, Mesh, Result, Submesh, Vertex};
use foldhash::HashMap;

use super::normalize::Plain;

/// Where a corner's normal comes from. Corners with the same position and source share it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Normal {
    Given(u32),
    Flat { face: u32 },
    Smooth { group: u32 },
}

/// `materials` holds one entry for each of `plain.materials`.
pub(super) fn assemble(
    parsed: &tobj::Mesh,
    plain: &Plain,
    materials: Vec<Option<Handle<Material>>>,
    conventions: Conventions,
) -> Result<Mesh> {
    let is_parrot = conventions == Conventions::Parrot;
    let triple = |numbers: &[f32], index: u32| Vec3::from_slice(&numbers[index as usize * 3..]);
    let mut vertices: Vec<Vertex> = Vec::new();
    let mut sources: Vec<(u32, Normal)> = Vec::new();
    let mut vertex_numbers: HashMap<(u32, u32, Normal), u32> = HashMap::default();
    let mut generated: HashMap<(u32, Normal), Vec3> = HashMap::default();
    let mut triangles = vec![Vec::new(); materials.len()];
    let mut polygon = Polygon::default();

    let mut corners = 0..0;
    for (face_number, face) in (0..).zip(&plain.faces) {
        corners = corners.end..corners.end + face.corners as usize;
        polygon
            .set(parsed.indices[corners.clone()].iter().map(|&position| triple(&parsed.positions, position)));
        for (place, corner) in corners.clone().enumerate() {
            let (position, uv, normal) =
                (parsed.indices[corner], parsed.texcoord_indices[corner], parsed.normal_indices[corner]);
            let given = triple(&parsed.normals, normal).try_normalize();
            let source = match (given, face.smoothing_group) {
                (Some(_), _) => Normal::Given(normal),
                (None, 0) => Normal::Flat { face: face_number },
                (None, group) => Normal::Smooth { group },
            };
            if given.is_none() {
                *generated.entry((position, source)).or_default() += polygon.weighted_normal(place);
            }
            polygon.vertices.push(*vertex_numbers.entry((position, uv, source)).or_insert_with(|| {
                let uv = Vec2::from_slice(&parsed.texcoords[uv as usize * 2..]);
                // OBJ counts v from the bottom of the image; we, and Parrot, from the top.
                let uv = if is_parrot { uv } else { Vec2::new(uv.x, 1.0 - uv.y) };
                // A corner with none has an infinite one. Zero interpolates exactly: around 1, a texture that repeats
                // would flicker between its edges.
                let uv = if uv.is_finite() { uv } else { Vec2::ZERO };
                vertices.push(Vertex::new(polygon.points[place], given.unwrap_or_default(), uv));
                sources.push((position, source));
                vertices.len() as u32 - 1
            }));
        }
        polygon.triangulate(&mut triangles[face.material as usize]);
    }
    for (vertex, source) in vertices.iter_mut().zip(&sources) {
        if let Some(sum) = generated.get(source) {
            vertex.normal = (if is_parrot { -*sum } else { *sum }).normalize_or(Vec3::Y);
        }
    }

    let (mut indices, mut submeshes) = (Vec::new(), Vec::new());
    for (triangles, material) in
        triangles.into_iter().zip(materials).filter(|(triangles, _)| !triangles.is_empty())
    {
        let start = indices.len() as u32;
        indices.extend(triangles);
        submeshes.push(Submesh::new(start..indices.len() as u32, material));
    }
    let mesh = Mesh::new(vertices, indices)?.with_submeshes(submeshes)?;
    if !plain.has_colors {
        return Ok(mesh);
    }
    let out_of =
        if parsed.vertex_color.iter().any(|&part| part > 1.5 && part.is_finite()) { 255.0 } else { 1.0 };
    let color = |&(position, _): &(u32, Normal)| {
        let rgb = (triple(&parsed.vertex_color, position) / out_of).clamp(Vec3::ZERO, Vec3::ONE);
        Color::rgb(rgb.x, rgb.y, rgb.z)
    };
    mesh.with_colors(sources.iter().map(color).collect())
}

/// One face, and the memory that is reused to cut it up.
#[derive(Default)]
struct Polygon {
    points: Vec<Vec3>,
    /// The mesh's vertex for each point.
    vertices: Vec<u32>,
    /// Of length 1, or 0 if the face has no area.
    normal: Vec3,
    cutter: earcut::Earcut<f64>,
    cut: Vec<u32>,
}

impl Polygon {
    fn set(&mut self, points: impl Iterator<Item = Vec3>) {
        self.points.clear();
        self.vertices.clear();
        self.points.extend(points);
        let from_first = |point: Vec3| point.as_dvec3() - self.points[0].as_dvec3();
        let areas = self.points.windows(2).map(|pair| from_first(pair[0]).cross(from_first(pair[1])));
        self.normal = areas.sum::<caique_core::glam::DVec3>().normalize_or_zero().as_vec3();
    }

    /// The normal, weighted by the angle at a corner, so that the way a surface is cut up does not bend it.
    fn weighted_normal(&self, corner: usize) -> Vec3 {
        let toward = |step: usize| {
            (self.points[(corner + step) % self.points.len()] - self.points[corner]).normalize_or_zero()
        };
        self.normal * toward(1).dot(toward(self.points.len() - 1)).clamp(-1.0, 1.0).acos().max(1e-3)
    }

    /// Appends triangles that cover the face, and wind as it does.
    fn triangulate(&mut self, out: &mut Vec<u32>) {
        let points = &self.points;
        let faces_forward = |[a, b, c]: [usize; 3]| {
            (points[b] - points[a]).cross(points[c] - points[a]).dot(self.normal) >= 0.0
        };
        let fan = (2..points.len()).map(|corner| [0, corner - 1, corner]);
        if self.normal == Vec3::ZERO || fan.clone().all(faces_forward) {
            return out.extend(fan.flatten().map(|corner| self.vertices[corner]));
        }
        let (x, y) = self.normal.as_dvec3().normalize().any_orthonormal_pair();
        let flat = points.iter().map(|point| [point.as_dvec3().dot(x), point.as_dvec3().dot(y)]);
        self.cutter.earcut(flat, &[], &mut self.cut);
        for triangle in self.cut.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| corner as usize);
            out.extend(
                if faces_forward([a, b, c]) { [a, b, c] } else { [a, c, b] }
                    .map(|corner| self.vertices[corner]),
            );
        }
    }
}

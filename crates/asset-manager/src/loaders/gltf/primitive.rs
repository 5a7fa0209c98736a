//! The vertices and indices of one primitive.

use caique_core::glam::{Vec2, Vec3, Vec4};
use caique_core::{Color, CompactSort, JointWeights, Result, Topology, ValueKind, Vertex};
use foldhash::HashMap;

use super::accessor::{Accessor, Type};
use super::document::{Document, Part};
use super::json::{Index, Primitive};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
}

/// By their numbers in a file.
const MODES: [Mode; 7] = {
    use Mode::*;
    [Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan]
};

/// Each list but `indices` has an entry for every vertex, or is empty.
#[derive(Default)]
pub(super) struct Geometry {
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    pub colors: Vec<Color>,
    pub tangents: Vec<Vec4>,
    pub joints: Vec<JointWeights>,
    pub indices: Vec<u32>,
}

/// `None` for a primitive without positions, which is not to be drawn.
pub(super) fn read(
    document: &Document<'_>,
    primitive: &Part<&Primitive>,
    uv_set: u32,
) -> Result<Option<Geometry>> {
    let written = &primitive.attributes;
    if written.kind() != ValueKind::Object && !written.is_blank() {
        return Err(written.expected("an object"));
    }
    let open = |name: &str, shapes: &[Type]| {
        // Not by `field`, which would take a program's own `color_0` for `COLOR_0`.
        let named = written.entries().filter(|(key, _)| key.as_str() == Some(name));
        named
            .last()
            .map(|(_, from)| Accessor::open(document, from.decode::<Index>()?, shapes, &from))
            .transpose()
    };
    let Some(positions) = open("POSITION", &[Type::Vec3])? else { return Ok(None) };
    let attribute = |name: &str, shapes: &[Type]| match open(name, shapes)? {
        Some(Accessor { count, .. }) if count != positions.count => {
            let needed = positions.count;
            Err(written.error(format!("`{name}` has {count} elements, and `POSITION` has {needed}")))
        }
        accessor => Ok(accessor),
    };
    let mode = primitive.mode.map_or(Some(&Mode::Triangles), |code| MODES.get(code as usize));
    let (mode, order) =
        (*mode.ok_or_else(|| primitive.no_such("mode"))?, order(document, primitive, &positions)?);
    if matches!(mode, Mode::TriangleStrip | Mode::TriangleFan) {
        document.spend(2 * order.len(), &primitive.written)?;
    }
    let (topology, corners) = assemble(mode, order);
    let normals = attribute("NORMAL", &[Type::Vec3])?;
    let is_flat = normals.is_none() && topology == Topology::Triangles;
    let (used, indices) = if is_flat {
        let indices = (0..corners.len() as u32).collect();
        (corners, indices)
    } else {
        compact(corners, positions.count)
    };
    let used = used.iter().map(|&index| index as usize);

    let uvs = attribute(&format!("TEXCOORD_{uv_set}"), &[Type::Vec2])?;
    let vertex = |index| {
        let normal =
            normals.as_ref().map_or(Vec3::ZERO, |normals| Vec3::from(normals.get(index)).normalize_or_zero());
        Vertex::new(
            positions.get(index).into(),
            normal,
            uvs.as_ref().map_or(Vec2::ZERO, |uvs| uvs.get(index).into()),
        )
    };
    let mut geometry =
        Geometry { topology, indices, vertices: used.clone().map(vertex).collect(), ..Geometry::default() };
    for triangle in geometry.vertices.as_chunks_mut::<3>().0.iter_mut().filter(|_| is_flat) {
        let [a, b, c] = triangle.map(|vertex| vertex.position);
        triangle.iter_mut().for_each(|vertex| vertex.normal = (b - a).cross(c - a).normalize_or(Vec3::Y));
    }
    if let Some(colors) = attribute("COLOR_0", &[Type::Vec3, Type::Vec4])? {
        geometry.colors = used.clone().map(|index| color(colors.get(index))).collect();
    }
    if let Some(tangents) = attribute("TANGENT", &[Type::Vec4])?.filter(|_| normals.is_some()) {
        geometry.tangents = used.clone().map(|index| tangents.get(index).into()).collect();
    }
    let mut sets = Vec::new();
    for (joints, weights) in [("JOINTS_0", "WEIGHTS_0"), ("JOINTS_1", "WEIGHTS_1")] {
        let joints = attribute(joints, &[Type::Vec4])?.map(Accessor::of_indices).transpose()?;
        sets.extend(joints.zip(attribute(weights, &[Type::Vec4])?));
    }
    geometry.joints = used.filter(|_| !sets.is_empty()).map(|index| strongest(&sets, index)).collect();
    Ok(Some(geometry))
}

/// The colour that gives off these amounts of light, with this alpha.
pub(super) fn color(linear: [f32; 4]) -> Color {
    let [r, g, b, a] = linear.map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 });
    // The encoding rounds 1 down, and white must stay white.
    if [r, g, b] == [1.0; 3] {
        Color { a, ..Color::WHITE }
    } else {
        Color { a, ..Color::from_linear([r, g, b]) }
    }
}

/// The vertices in the order in which they are drawn.
fn order(
    document: &Document<'_>,
    primitive: &Part<&Primitive>,
    positions: &Accessor<'_>,
) -> Result<Vec<u32>> {
    let Some(index) = primitive.indices else {
        document.spend(positions.count, positions.written)?;
        return Ok((0..positions.count as u32).collect());
    };
    let indices =
        Accessor::open(document, index, &[Type::Scalar], &primitive.key("indices"))?.of_indices()?;
    document.spend(indices.count, indices.written)?;
    let order: Vec<_> = (0..indices.count).map(|place| indices.whole(place)).collect();
    match order.iter().find(|&&index| index as usize >= positions.count) {
        Some(index) => Err(primitive
            .key("indices")
            .error(format!("index {index} is past the {} vertices", positions.count))),
        None => Ok(order),
    }
}

/// Turns strips, loops and fans into lists. Corners that are left over make nothing, as in OpenGL.
fn assemble(mode: Mode, mut order: Vec<u32>) -> (Topology, Vec<u32>) {
    match mode {
        Mode::Points => (Topology::Points, order),
        Mode::Lines => {
            order.truncate(order.len() / 2 * 2);
            (Topology::Lines, order)
        }
        Mode::LineStrip | Mode::LineLoop => {
            order.extend(order.first().copied().filter(|_| mode == Mode::LineLoop && order.len() > 1));
            (Topology::Lines, order.windows(2).flatten().copied().collect())
        }
        Mode::Triangles => {
            order.truncate(order.len() / 3 * 3);
            (Topology::Triangles, order)
        }
        Mode::TriangleStrip => {
            let triangle = |(at, three): (usize, &[u32])| [three[0], three[1 + at % 2], three[2 - at % 2]];
            (Topology::Triangles, order.windows(3).enumerate().flat_map(triangle).collect())
        }
        Mode::TriangleFan => (
            Topology::Triangles,
            order.windows(2).skip(1).flat_map(|two| [two[0], two[1], order[0]]).collect(),
        ),
    }
}

/// The vertices to keep, and the corners as places among those. Many primitives may share one large list.
fn compact(corners: Vec<u32>, count: usize) -> (Vec<u32>, Vec<u32>) {
    if count <= corners.len() {
        let mut is_used = vec![false; count];
        corners.iter().for_each(|&corner| is_used[corner as usize] = true);
        if !is_used.contains(&false) {
            return ((0..count as u32).collect(), corners);
        }
    }
    let (mut used, mut places) = (Vec::new(), HashMap::default());
    let place = |corner| {
        *places.entry(corner).or_insert_with(|| {
            used.push(corner);
            used.len() as u32 - 1
        })
    };
    let indices = corners.into_iter().map(place).collect();
    (used, indices)
}

/// Of up to eight joints of a vertex, the four that count most.
fn strongest(sets: &[(Accessor<'_>, Accessor<'_>)], index: usize) -> JointWeights {
    let mut all = [(0, 0.0_f32); 8];
    for (four, (joints, weights)) in all.as_chunks_mut::<4>().0.iter_mut().zip(sets) {
        let (joints, weights) = (joints.get::<4>(index), weights.get::<4>(index));
        *four = std::array::from_fn(|part| (joints[part] as u16, weights[part]));
    }
    if sets.len() > 1 {
        all.compact_sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    JointWeights::new(std::array::from_fn(|part| all[part].0), std::array::from_fn(|part| all[part].1))
}

//! The meshes of a frame.

use caique::core::{Assets, Image, Key, Submesh, Topology};
use caique::glam::{Mat4, Vec4};
use caique::prelude::*;

use super::Page;

const MOST_CUTS: u32 = 32;

pub(super) fn paint(frame: &Frame, assets: &Assets, page: &mut Page) {
    let Some((camera, eye)) = frame.camera() else { return };
    let clip = camera.clip_from_world(eye, page.area.size(), frame.conventions());
    let mut painter = Painter { frame, assets, clip, triangles: Vec::new() };
    for batch in frame.batches() {
        for object in batch.instances() {
            let place =
                |mesh: &Mesh, at: usize| object.transform().transform_point3(mesh.vertices()[at].position);
            painter.add(batch.mesh(), batch.material(), object.color(), place);
        }
    }
    for object in frame.skinned() {
        let joints: Vec<_> = object.joints().collect();
        painter.add(object.mesh(), object.material(), object.color(), |mesh, at| {
            let shares =
                mesh.joint_weights().get(at).into_iter().flat_map(|of| of.joints.into_iter().zip(of.weights));
            let joint = |number| joints.get(usize::from(number)).unwrap_or(&Affine3A::NAN);
            shares
                .map(|(number, weight)| joint(number).transform_point3(mesh.vertices()[at].position) * weight)
                .sum()
        });
    }
    // By its farthest corner, so that the ground comes before what stands on it.
    let depth = |corners: &[Vec4; 3]| corners.iter().map(|corner| corner.z).fold(f32::MIN, f32::max);
    painter.triangles.sort_by(|(a, _), (b, _)| depth(b).total_cmp(&depth(a)));
    painter.triangles.iter().for_each(|(corners, color)| page.polygon(corners, *color));
}

struct Painter<'a> {
    frame: &'a Frame,
    assets: &'a Assets,
    clip: Mat4,
    triangles: Vec<([Vec4; 3], Color)>,
}

impl Painter<'_> {
    /// Adds an object, unless it is loading or gone. `place` tells where in the world a vertex is.
    fn add(
        &mut self,
        mesh: Key<Mesh>,
        material: Option<Key<Material>>,
        tint: Color,
        place: impl Fn(&Mesh, usize) -> Vec3,
    ) {
        let Some(mesh) = self.assets.poll(mesh).ready().filter(|mesh| mesh.topology() == Topology::Triangles)
        else {
            return;
        };
        for Submesh { indices, material: own, .. } in mesh.submeshes() {
            let material = material.or(own.as_ref().map(Handle::key));
            let Some(material) =
                material.map_or(Some(Default::default()), |key| self.assets.poll(key).ready())
            else {
                continue;
            };
            let texture = material.texture.as_ref().and_then(|texture| self.assets.poll(texture).ready());
            let image = texture.and_then(|texture| self.assets.poll(&texture.image).ready());
            for triangle in mesh.indices()[indices.start as usize..indices.end as usize].as_chunks().0 {
                let [a, b, c] = triangle.map(|at| place(&mesh, at as usize));
                let own = mesh.colors().get(triangle[0] as usize).copied().unwrap_or(Color::WHITE);
                let uv = triangle.iter().map(|&at| mesh.vertices()[at as usize].uv).sum::<Vec2>() / 3.0;
                let texel = image.as_ref().and_then(|image| texel(image, uv)).unwrap_or(Color::WHITE);
                let color: Vec4 = [material.color, tint, own, texel]
                    .map(|color| Vec4::from(color.to_linear()))
                    .iter()
                    .product();
                let light =
                    if material.unlit { Vec3::ONE } else { self.light((b - a).cross(c - a).normalize()) };
                let shade = Color { a: color.w, ..Color::from_linear((color.truncate() * light).into()) };
                self.cut([a, b, c].map(|corner| self.clip * corner.extend(1.0)), shade, MOST_CUTS);
            }
        }
    }

    /// Adds the parts of a triangle that may be in view, each of nearly one depth. Whole, a sea that reaches the horizon
    /// would be painted before its bed.
    fn cut(&mut self, mut corners: [Vec4; 3], color: Color, cuts_left: u32) {
        let is_beyond = |axis: usize, side: f32| corners.iter().all(|corner| corner[axis] * side > corner.w);
        if (0..3).any(|axis| is_beyond(axis, -1.0) || is_beyond(axis, 1.0)) {
            return;
        }
        corners.sort_by(|a, b| a.w.total_cmp(&b.w));
        let [near, between, far] = corners;
        if cuts_left > 0 && near.w < far.w * 0.92 {
            self.cut([near, between, near.midpoint(far)], color, cuts_left - 1);
            self.cut([near.midpoint(far), between, far], color, cuts_left - 1);
        } else {
            self.triangles.push((corners, color));
        }
    }

    /// What the sky, the ambient lights and the suns give to a surface. A scene with no light is shown unlit.
    fn light(&self, normal: Vec3) -> Vec3 {
        let amount = |color: Color, intensity: f32| Vec3::from_slice(&color.to_linear()) * intensity;
        let sky = self.frame.sky().map(|sky| amount(sky.zenith.mix(sky.horizon, 0.5), sky.intensity));
        let lights = self.frame.lights().map(|(light, at)| {
            let facing = -normal.dot(at.transform_vector3(light.direction).normalize_or_zero());
            match light.kind {
                LightKind::Ambient => amount(light.color, light.intensity),
                LightKind::Directional => amount(light.color, light.intensity * facing.max(0.0)),
                _ => Vec3::ZERO,
            }
        });
        lights.chain(sky).reduce(|sum, more| sum + more).unwrap_or(Vec3::ONE)
    }
}

fn texel(image: &Image, uv: Vec2) -> Option<Color> {
    let at = (uv.fract_gl() * image.size().as_vec2()).as_uvec2();
    let [r, g, b, a] = image.pixel(at.x, at.y)?.map(|part| f32::from(part) / 255.0);
    Some(Color::rgba(r, g, b, a))
}

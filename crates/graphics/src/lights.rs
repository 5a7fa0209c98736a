//! The view and the lights, packed for the built-in shader's `Scene` block.

use caique_core::glam::{Affine3A, Mat4, Vec3, Vec4};
use caique_core::{Color, Error, Frame, Light, LightKind, Projection, Reporter};

use crate::cull::Frustum;

/// The most directional, point and spot lights in one picture. With three vectors each, they fit the 16 KiB
/// that every driver allows a uniform block.
pub(crate) const MOST_LIGHTS: usize = 256;

/// The matrix, the eye, the ambient light, and the counts.
const HEADER: usize = 7;

#[derive(Default)]
pub(crate) struct SceneBlock {
    data: Vec<Vec4>,
    local: Vec<[Vec4; 3]>,
    pub has_local_lights: bool,
    has_warned: bool,
}

impl SceneBlock {
    pub(crate) fn data(&self) -> &[Vec4] {
        &self.data
    }

    /// `forward` is where the camera looks, in the world.
    pub(crate) fn build(
        &mut self,
        frame: &Frame,
        clip: Mat4,
        forward: Vec3,
        frustum: &Frustum,
        reporter: &Reporter,
    ) {
        let Some((camera, placement)) = frame.camera() else { return };
        let position = Vec3::from(placement.translation);
        let eye = if camera.projection == Projection::Orthographic {
            (-forward).extend(0.0)
        } else {
            position.extend(1.0)
        };
        self.data.clear();
        self.data.extend([clip.x_axis, clip.y_axis, clip.z_axis, clip.w_axis, eye, Vec4::ZERO, Vec4::ZERO]);
        self.local.clear();

        let fallback = default_lights(frame.conventions().forward());
        let fallback =
            fallback.iter().map(|light| (light, Affine3A::IDENTITY)).filter(|_| frame.lights().len() == 0);
        for (light, placement) in frame.lights().chain(fallback) {
            self.add(light, placement, frustum);
        }
        let directional = ((self.data.len() - HEADER) / 3).min(MOST_LIGHTS);
        if directional + self.local.len() > MOST_LIGHTS {
            let distance = |light: &[Vec4; 3]| light[0].truncate().distance_squared(position);
            self.local.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.local.truncate(MOST_LIGHTS - directional);
            if !std::mem::replace(&mut self.has_warned, true) {
                let warning = Error::warning(format!(
                    "more than {MOST_LIGHTS} lights are in view; the nearest are used"
                ));
                reporter.report(warning.with_help("give point and spot lights a `range`"));
            }
        }
        self.data.extend(self.local.as_flattened());
        self.data[HEADER - 1] =
            Vec4::new(directional as f32, (directional + self.local.len()) as f32, 0.0, 0.0);
        self.data.resize(HEADER + 3 * MOST_LIGHTS, Vec4::ZERO);
        self.has_local_lights = !self.local.is_empty();
    }

    /// A light is its position and 1/range², its colour and its cone's slope, and its direction and its cone's offset.
    fn add(&mut self, light: &Light, placement: Affine3A, frustum: &Frustum) {
        let color = Vec4::from(light.color.to_linear()).truncate() * light.intensity;
        let position = Vec3::from(placement.translation);
        let direction = placement.transform_vector3(light.direction).normalize_or(Vec3::NEG_Y);
        let (slope, offset) = match light.kind {
            LightKind::Ambient => return self.data[HEADER - 2] += color.extend(0.0),
            LightKind::Directional => {
                return self.data.extend([Vec4::ZERO, color.extend(0.0), direction.extend(1.0)]);
            }
            LightKind::Spot => {
                // The outer fifth of the cone is a soft edge.
                let half = (light.angle.0 / 2.0).clamp(0.0, std::f32::consts::PI);
                let slope = 1.0 / ((half * 0.8).cos() - half.cos()).max(1e-5);
                (slope, -half.cos() * slope)
            }
            _ => (0.0, 1.0),
        };
        if light.range.is_none_or(|range| frustum.sees_sphere(position, range)) {
            let fade = light.range.map_or(0.0, |range| range.powi(-2));
            self.local.push([position.extend(fade), color.extend(slope), direction.extend(offset)]);
        }
    }
}

/// What lights a scene that has none: a sun over the shoulder of a camera that looks along `forward`.
fn default_lights(forward: Vec3) -> [Light; 2] {
    let sun = Light::new(LightKind::Directional).with_direction(Vec3::new(-0.35, -0.8, 0.0) + forward * 0.6);
    [sun.with_intensity(0.8), Light::new(LightKind::Ambient).with_color(Color::WHITE).with_intensity(0.2)]
}

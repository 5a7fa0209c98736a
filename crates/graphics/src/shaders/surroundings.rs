//! What a game's own shaders are told of the camera, the lights, the sky and the fog.

use caique_core::glam::{Vec3, Vec4};
use caique_core::{Color, Frame, ToneMapping, UniformType};

use crate::lights::Lights;
use crate::sky::{SKY_LEVELS, SkyLook};
use crate::view::View;

/// The cube that `library.glsl` reads a panorama from.
pub(super) const PANORAMA: &str = "caique_private_panorama";
pub(super) const FOG_COLOR: &str = "u_fog_color";
pub(super) const FOG_TO_SKY: &str = "caique_private_fog_to_sky";

/// Each with its number of floats, in the order of [`Surroundings`]. `library.glsl` declares them all.
const UNIFORMS: [(&str, u8); 15] = [
    ("u_camera_position", 3),
    ("u_to_sun", 3),
    ("u_sun_color", 3),
    ("u_ambient_color", 3),
    ("u_sky_zenith", 3),
    ("u_sky_horizon", 3),
    ("u_sky_ground", 3),
    ("u_sky_intensity", 1),
    (FOG_COLOR, 3),
    ("u_fog_density", 1),
    ("u_fog_start", 1),
    ("caique_private_view", 4),
    ("caique_private_film", 2),
    ("caique_private_sky", 4),
    (FOG_TO_SKY, 1),
];

/// One frame's values. Colours are amounts of light.
#[derive(Default)]
pub(crate) struct Surroundings([Vec4; UNIFORMS.len()]);

impl Surroundings {
    pub(crate) fn new(frame: &Frame, view: &View, lights: &Lights, look: Option<&SkyLook>) -> Self {
        let light = |color: Color| Vec4::from(color.to_linear());
        let [sun_color, to_sun] = lights.suns.first().copied().unwrap_or([Vec4::ZERO, Vec3::Y.extend(0.0)]);
        let (sky, fog) = (frame.sky(), frame.fog());
        let [zenith, horizon, ground] =
            sky.map_or([Vec4::ZERO; 3], |sky| [sky.zenith, sky.horizon, sky.ground].map(light));
        let (sine, cosine) = sky.map_or(0.0, |sky| sky.rotation.0).sin_cos();
        let own_color = fog.and_then(|fog| fog.color);
        let curve = match view.tone_mapping {
            ToneMapping::Neutral => 1.0,
            ToneMapping::Agx => 2.0,
            _ => 0.0,
        };
        let panorama = match look {
            Some(SkyLook::Panorama(panorama)) => 1.0 + f32::from(panorama.is_hdr),
            _ => 0.0,
        };
        Self([
            view.position.extend(0.0),
            to_sun,
            sun_color,
            lights.ambient.extend(0.0),
            zenith,
            horizon,
            ground,
            Vec4::splat(sky.map_or(0.0, |sky| sky.intensity)),
            light(own_color.or(sky.map(|sky| sky.horizon)).unwrap_or(frame.background())),
            Vec4::splat(fog.map_or(0.0, |fog| fog.density)),
            Vec4::splat(fog.map_or(0.0, |fog| fog.start)),
            view.forward.extend(view.is_orthographic.into()),
            Vec4::new(view.exposure, curve, 0.0, 0.0),
            Vec4::new(cosine, sine, panorama, (SKY_LEVELS - 1) as f32),
            Vec4::splat((look.is_some() && own_color.is_none()).into()),
        ])
    }

    /// The place and the type of the uniform with this name, if it is one of these.
    pub(super) fn find(name: &str) -> Option<(usize, UniformType)> {
        let place = UNIFORMS.iter().position(|(known, _)| *known == name)?;
        Some((place, UniformType::Float(UNIFORMS[place].1)))
    }

    pub(super) fn numbers(&self, place: usize) -> [f32; 4] {
        self.0[place].to_array()
    }
}

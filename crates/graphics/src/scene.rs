//! What every lit surface of a frame shares: the view, the lights, the sky and the fog.

use caique_core::glam::Vec4;
use caique_core::{Frame, Reporter, ToneMapping};

use crate::lights::{Cascades, Clusters, Lights, MOST_SUNS};
use crate::shaders::{Features, Surroundings};
use crate::sky::SkyLook;
use crate::view::View;

/// Up to this many point and spot lights, a pixel tries them all for less than it would cost to look them up.
const FEW_LAMPS: usize = 4;

/// Keeps its memory between frames.
#[derive(Default)]
pub(crate) struct Scene {
    /// The `Scene` block of `scene.glsl`.
    pub block: Vec<Vec4>,
    /// What the frame asks of lit surfaces. It does not depend on what is in view, so moving compiles nothing.
    pub features: Features,
    pub lights: Lights,
    pub clusters: Clusters,
    pub cascades: Option<Cascades>,
    pub sky: Option<SkyLook>,
    /// The same, for custom shaders.
    pub surroundings: Surroundings,
}

impl Scene {
    /// `depths` gives the nearest and farthest depth of what is in view.
    pub(crate) fn build(
        &mut self,
        frame: &Frame,
        view: &View,
        sky_look: Option<SkyLook>,
        depths: impl FnOnce() -> [f32; 2],
        reporter: &Reporter,
    ) {
        let lights = &mut self.lights;
        lights.build(frame, view, reporter);
        let is_clustered = lights.lamps_in_scene > FEW_LAMPS;
        if is_clustered {
            self.clusters.build(view, lights.reaches());
        }
        self.cascades =
            lights.shadows.map(|(direction, distance)| Cascades::new(view, direction, distance, depths));
        let fog = frame.fog().filter(|fog| fog.density > 0.0);
        self.features = Features::TONE_NEUTRAL.when(view.tone_mapping == ToneMapping::Neutral)
            | Features::TONE_AGX.when(view.tone_mapping == ToneMapping::Agx)
            | Features::LAMPS.when(lights.lamps_in_scene > 0)
            | Features::CLUSTERS.when(is_clustered)
            | Features::SHADOWS.when(self.cascades.is_some())
            | sky_look.as_ref().map_or(Features::NONE, SkyLook::features)
            | Features::FOG.when(fog.is_some())
            | Features::FOG_TO_SKY.when(sky_look.is_some() && fog.is_some_and(|fog| fog.color.is_none()));
        self.surroundings = Surroundings::new(frame, view, lights, sky_look.as_ref());
        self.sky = sky_look;

        self.block.clear();
        self.block.extend([0, 1, 2, 3].map(|column| view.clip.col(column)));
        self.block.extend([
            if view.is_orthographic { (-view.forward).extend(0.0) } else { view.position.extend(1.0) },
            view.depth_plane(),
            lights.ambient.extend(view.exposure),
        ]);
        self.block.extend(fog.map_or([Vec4::ZERO; 2], |fog| {
            [
                fog.color.unwrap_or(frame.background()).to_linear().into(),
                Vec4::new(fog.density, fog.start, 0.0, 0.0),
            ]
        }));
        self.block.extend(frame.sky().map_or([Vec4::ZERO; 4], |sky| {
            let [zenith, horizon, ground] =
                [sky.zenith, sky.horizon, sky.ground].map(|color| color.to_linear().into());
            let (sine, cosine) = sky.rotation.0.sin_cos();
            [zenith, horizon, ground, Vec4::new(cosine, sine, sky.intensity, 0.0)]
        }));
        self.block.push(Vec4::new(lights.suns.len() as f32, lights.reaches().len() as f32, 0.0, 0.0));
        let end = self.block.len() + 2 * MOST_SUNS;
        self.block.extend(lights.suns.as_flattened());
        self.block.resize(end, Vec4::ZERO);
    }
}

//! Integrals over GGX's lobe that depend on no scene. The first and last texels of each axis stand for 0 and 1.

use caique_core::glam::{Vec3, Vec4};

pub(super) const SPLIT_SUM_SIDE: u32 = 32;
pub(super) const GRADIENT_WIDTH: u32 = 128;
const GRADIENT_HEIGHT: u32 = 16;
const SAMPLES: usize = 128;

/// From 0 to 1.
fn steps(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |step| step as f32 / (count - 1) as f32)
}

/// A spiral of facets' normals about +Z, as dense as GGX makes them, over the `share` of them that lean least.
fn facets(roughness: f32, share: f32) -> [Vec3; SAMPLES] {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    std::array::from_fn(|index| {
        let below = share * (index as f32 + 0.5) / SAMPLES as f32;
        let cosine2 = ((1.0 - below) / (1.0 + (roughness.powi(4) - 1.0) * below)).min(1.0);
        let (y, x) = (index as f32 * GOLDEN_ANGLE).sin_cos();
        (Vec3::new(x, y, 0.0) * (1.0 - cosine2).sqrt()).with_z(cosine2.sqrt())
    })
}

/// By the cosine toward the eye, and then by roughness: of an even sky, a surface mirrors `F0 · x + y`.
pub(super) fn split_sum() -> Vec<Vec4> {
    let row = |roughness: f32| {
        let (facets, a2) = (facets(roughness, 1.0), roughness.powi(4));
        steps(SPLIT_SUM_SIDE).map(move |nv| {
            let nv = nv.max(0.01);
            let to_eye = Vec3::new((1.0 - nv * nv).sqrt(), 0.0, nv);
            let term = |facet: &Vec3| {
                let vh = to_eye.dot(*facet).max(0.0);
                let nl = (2.0 * vh * facet.z - nv).max(0.0);
                let masked = |cosine: f32| (cosine * cosine * (1.0 - a2) + a2).sqrt();
                let weight = 2.0 * nl * vh / (facet.z * (nl * masked(nv) + nv * masked(nl)).max(1e-9));
                let fresnel = (1.0 - vh).powi(5);
                Vec4::new(1.0 - fresnel, fresnel, 0.0, 0.0) * weight
            };
            let sums = facets.iter().map(term).sum::<Vec4>() / SAMPLES as f32;
            sums / (sums.x + sums.y).max(1.0)
        })
    };
    steps(SPLIT_SUM_SIDE).flat_map(row).collect()
}

/// The roughness that a blur from 0 to 1 stands for. Shaders go the other way by `r · (2 - r)`, which gives the
/// smooth end more of the steps.
pub(super) fn roughness_of(blur: f32) -> f32 {
    1.0 - (1.0 - blur).sqrt()
}

/// By the height of a ray from -1 to 1, and then by blur: the shares of the zenith's, the horizon's and the
/// ground's colour in what is seen along it. So a sky's colours can change in every frame, for nothing.
pub(super) fn gradient() -> Vec<Vec4> {
    let row = |blur: f32| {
        let roughness = roughness_of(blur);
        // The facets that lean further would mirror what is below the surface.
        let rays =
            facets(roughness, 1.0 / (1.0 + roughness.powi(4))).map(|facet| 2.0 * facet.z * facet - Vec3::Z);
        steps(GRADIENT_WIDTH).map(move |step| {
            let height = 2.0 * step - 1.0;
            let up = Vec3::new((1.0 - height * height).sqrt(), 0.0, height);
            let sum: Vec4 = rays.iter().map(|ray| shares(ray.dot(up)) * ray.z).sum();
            sum / sum.w
        })
    };
    steps(GRADIENT_HEIGHT).flat_map(row).collect()
}

/// `curves.glsl` has the same curve.
fn shares(height: f32) -> Vec4 {
    if height > 0.0 {
        let horizon = (1.0 - height).powi(4);
        Vec4::new(1.0 - horizon, horizon, 0.0, 1.0)
    } else {
        let horizon = (1.0 + height).powi(12);
        Vec4::new(0.0, horizon, 1.0 - horizon, 1.0)
    }
}

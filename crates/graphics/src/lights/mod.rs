//! A frame's lights, packed for the built-in shader. Directional ones are suns; point and spot ones are lamps.

mod cascades;
mod clusters;

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use caique_core::glam::{Affine3A, Vec3, Vec4};
use caique_core::{Color, Error, Frame, Light, LightKind, Reporter};

use crate::view::View;
pub(crate) use cascades::{CASCADES, Cascades, SHADOW_SIDE};
pub(crate) use clusters::{Clusters, SLABS};

pub(crate) const MOST_SUNS: usize = 32;

/// With three vectors each, they fit the 16 KiB that every driver allows a uniform block.
pub(crate) const MOST_LAMPS: usize = 256;

/// Half of the first step above black in sRGB: less light than this cannot show on a white, matt surface.
const FAINTEST: f32 = 0.5 / 255.0 / 12.92;

/// What is warned of, once each.
#[derive(Clone, Copy)]
enum Excess {
    Suns,
    Lamps,
    LampShadows,
    SunShadows,
}

struct Lamp {
    /// Its position and 1/range², its colour and its cone's slope, and its direction and its cone's offset.
    packed: [Vec4; 3],
    /// The middle and radius of a sphere around all that it lights.
    reach: Vec4,
}

#[derive(Default)]
pub(crate) struct Lights {
    pub ambient: Vec3,
    /// The colour of each, and the way toward it. One that casts shadows is the first.
    pub suns: Vec<[Vec4; 2]>,
    /// Where that one shines, and its shadow distance.
    pub shadows: Option<(Vec3, f32)>,
    /// In view or not.
    pub lamps_in_scene: usize,
    /// The `Lamps` block of `lighting.glsl`, if the scene has any.
    pub lamp_block: Vec<[Vec4; 3]>,
    lamps: Vec<Lamp>,
    has_warned: [bool; 4],
}

impl Lights {
    /// The sphere that each lamp in view lights, in the order of the block.
    pub(crate) fn reaches(&self) -> impl ExactSizeIterator<Item = Vec4> + Clone {
        self.lamps.iter().map(|lamp| lamp.reach)
    }

    pub(crate) fn build(&mut self, frame: &Frame, view: &View, reporter: &Reporter) {
        (self.ambient, self.shadows, self.lamps_in_scene) = (Vec3::ZERO, None, 0);
        self.suns.clear();
        self.lamps.clear();
        let fallback = default_lights(frame.conventions().forward());
        // A sky takes the place of the ambient one.
        let is_wanted = |light: &&Light| {
            frame.lights().len() == 0 && (light.kind != LightKind::Ambient || frame.sky().is_none())
        };
        let fallback = fallback.iter().filter(is_wanted).map(|light| (light, Affine3A::IDENTITY));
        for (light, placement) in frame.lights().chain(fallback) {
            self.add(light, placement, view, reporter);
        }
        if self.suns.len() > MOST_SUNS {
            self.suns.truncate(MOST_SUNS);
            self.warn(Excess::Suns, reporter);
        }
        if self.lamps.len() > MOST_LAMPS {
            let distance = |lamp: &Lamp| lamp.packed[0].truncate().distance_squared(view.position);
            self.lamps.select_nth_unstable_by(MOST_LAMPS, |a, b| distance(a).total_cmp(&distance(b)));
            self.lamps.truncate(MOST_LAMPS);
            self.warn(Excess::Lamps, reporter);
        }
        self.lamp_block.clear();
        if self.lamps_in_scene > 0 {
            self.lamp_block.extend(self.lamps.iter().map(|lamp| lamp.packed));
            self.lamp_block.resize(MOST_LAMPS, [Vec4::ZERO; 3]);
        }
    }

    fn add(&mut self, light: &Light, placement: Affine3A, view: &View, reporter: &Reporter) {
        let color = Vec4::from(light.color.to_linear()).truncate() * light.intensity;
        let direction = placement.transform_vector3(light.direction).normalize_or(Vec3::NEG_Y);
        match light.kind {
            LightKind::Ambient => self.ambient += color,
            LightKind::Directional => {
                let sun = [color.extend(0.0), -direction.extend(0.0)];
                if light.shadows && self.shadows.is_none() {
                    self.shadows = Some((direction, light.shadow_distance));
                    return self.suns.insert(0, sun);
                }
                self.suns.push(sun);
                if light.shadows {
                    self.warn(Excess::SunShadows, reporter);
                }
            }
            _ => {
                self.lamps_in_scene += 1;
                let lamp = Lamp::new(light, placement.translation.into(), direction, color, view.exposure);
                if lamp.reach.w > 0.0 && view.frustum.sees_sphere(lamp.reach.truncate(), lamp.reach.w) {
                    self.lamps.push(lamp);
                }
                if light.shadows {
                    self.warn(Excess::LampShadows, reporter);
                }
            }
        }
    }

    fn warn(&mut self, excess: Excess, reporter: &Reporter) {
        if std::mem::replace(&mut self.has_warned[excess as usize], true) {
            return;
        }
        reporter.report(match excess {
            Excess::Suns => Error::warning(format!(
                "the scene has more than {MOST_SUNS} directional lights; the first are used"
            )),
            Excess::Lamps => {
                Error::warning(format!("more than {MOST_LAMPS} lights are in view; the nearest are used"))
                    .with_help("give point and spot lights a `range`")
            }
            Excess::LampShadows => Error::warning("a point or spot light asks for `shadows`, and casts none")
                .with_help("only a light with \"type\": \"directional\" casts shadows"),
            Excess::SunShadows => {
                Error::warning("several directional lights ask for `shadows`; only the first casts them")
            }
        });
    }
}

impl Lamp {
    fn new(light: &Light, position: Vec3, direction: Vec3, color: Vec3, exposure: f32) -> Self {
        let range =
            light.range.unwrap_or_else(|| (color.max_element() * exposure / FAINTEST).sqrt()).min(1e15);
        let (mut slope, mut offset, mut reach) = (0.0, 1.0, position.extend(range));
        if light.kind == LightKind::Spot {
            // The outer fifth of the cone is a soft edge.
            let half = (light.angle.0 / 2.0).clamp(0.0, PI);
            slope = 1.0 / ((half * 0.8).cos() - half.cos()).max(1e-5);
            offset = -half.cos() * slope;
            // The least sphere goes through a narrow cone's tip and rim, and has a wide one's rim as its equator.
            let (ahead, radius) = match half {
                ..FRAC_PI_4 => (0.5 / half.cos(), 0.5 / half.cos()),
                FRAC_PI_4..FRAC_PI_2 => (half.cos(), half.sin()),
                _ => (0.0, 1.0),
            };
            reach = (position + direction * ahead * range).extend(radius * range);
        }
        let fade = light.range.map_or(0.0, |range| range.powi(-2));
        Self { packed: [position.extend(fade), color.extend(slope), direction.extend(offset)], reach }
    }
}

/// What lights a scene that has none: a sun over the shoulder of a camera that looks along `forward`.
fn default_lights(forward: Vec3) -> [Light; 2] {
    let sun = Light::new(LightKind::Directional).with_direction(Vec3::new(-0.35, -0.8, 0.0) + forward * 0.6);
    [sun.with_intensity(0.8), Light::new(LightKind::Ambient).with_color(Color::WHITE).with_intensity(0.2)]
}

//! The sun's shadows, on a chalk wall at Z = 0 that has an ambient light of 0.1 as well.

use super::formulas::*;
use super::skins::{hinged, pose};
use super::studio::*;
use super::*;

/// What is 4 before the wall shades the place 3 to its left.
const TO_SUN: Vec3 = Vec3::new(0.6, 0.0, 0.8);

const UMBRA: Rgb = [89; 3];

struct Stage {
    studio: Studio,
    wall: Look,
    sun: Light,
    camera: (Camera, Affine3A),
}

impl Stage {
    fn new() -> Self {
        let mut studio = Studio::new();
        let (wall, sun) = (studio.wall(chalk()), sun_from(TO_SUN, 0.8).with_shadows(true));
        Self { studio, wall, sun, camera: (flat_camera(), moved(0.0, 0.0, 5.0)) }
    }

    /// A narrow perspective from `depth` that shows of the wall what the flat camera does.
    fn seen_from(&mut self, depth: f32) {
        self.camera = (deep_camera().with_fov(Angle(2.0 * depth.recip().atan())), moved(0.0, 0.0, depth));
    }

    fn shoot(&mut self, fill: impl FnOnce(&mut Frame)) -> Picture {
        self.studio.shoot(|frame| {
            frame.push_camera(&self.camera.0, self.camera.1);
            frame.push_light(&ambient(0.1), STILL);
            // It is not the first sun that casts.
            frame.push_light(&sun_from(Vec3::Z, 0.0), STILL);
            frame.push_light(&self.sun, STILL);
            put(frame, self.wall, scaled(200.0, 200.0, 1.0));
            fill(frame);
        })
    }
}

/// The wall where this share of the sun reaches it.
fn lit(share: f32) -> Rgb {
    bytes(0.1 + 0.8 * share * reflected(&chalk(), Vec3::Z, Vec3::Z, TO_SUN))
}

/// Where a square of side 1 shades the middle of the wall from, well out of view.
fn toward_the_sun(distance: f32) -> Affine3A {
    Affine3A::from_translation(TO_SUN * distance)
}

#[test]
fn a_caster_out_of_view_shades_its_own_outline_in_every_cascade_and_projection() {
    let mut stage = Stage::new();
    assert_eq!(lit(0.0), UMBRA);
    for depth in [None, Some(2.0), Some(3.5), Some(7.0), Some(20.0), Some(45.0)] {
        depth.into_iter().for_each(|depth| stage.seen_from(depth));
        for distance in [5.0, 3000.0] {
            let caster = stage.wall;
            let shown =
                stage.shoot(|frame| put(frame, caster, toward_the_sun(distance) * scaled(0.5, 0.5, 1.0)));
            for pixel in shown.places() {
                match place_of(pixel).abs().max_element() {
                    ..0.4 => assert_eq!(shown.at(pixel.x, pixel.y), UMBRA, "{depth:?} {pixel}"),
                    0.6.. => assert_near(shown.at(pixel.x, pixel.y), lit(1.0)),
                    _ => {}
                }
            }
            assert_eq!(stage.studio.stats.instances, 1);
        }
    }
}

#[test]
fn shadows_fade_out_at_the_shadow_distance() {
    let mut stage = Stage::new();
    stage.sun.shadow_distance = 20.0;
    let caster = stage.wall;
    // The last slice is from 0.4 to 1 of the way from the near plane, and fades over its last 15%.
    for (depth, share) in [(18.0, 0.0), (20.0 - 19.9 * 0.6 * 0.15 / 2.0, 0.5), (20.1, 1.0)] {
        stage.seen_from(depth);
        assert_near(stage.shoot(|frame| put(frame, caster, toward_the_sun(5.0))).middle(), lit(share));
    }
}

/// Zoomed in on the top edge of a shadow, until each texel of its map is several pixels.
fn edge(stage: &mut Stage, eye: Affine3A) -> Picture {
    stage.camera = (deep_camera().with_fov(Angle(0.0005)), eye);
    let caster = stage.wall;
    stage.shoot(|frame| {
        put(frame, caster, toward_the_sun(5.0) * Affine3A::from_rotation_z(0.2) * moved(0.0, -1.0, 0.0))
    })
}

/// The pixels to a unit on the wall, in [`edge`] from 40 away.
const ZOOM: f32 = 64.0 / (40.0 * 0.0005);

#[test]
fn an_edge_is_a_smooth_ramp_of_a_few_texels_about_its_true_place() {
    let mut stage = Stage::new();
    // From 40 the wall is in the last slice, which is 39.5 deep: a texel is 39.5 / 2032, and the view 8 texels.
    stage.camera = (deep_camera().with_fov(Angle(8.0 * 39.5 / 2032.0 / 40.0)), moved(0.0, 0.0, 40.0));
    let caster = stage.wall;
    let shown = stage.shoot(|frame| put(frame, caster, toward_the_sun(5.0) * moved(0.0, -1.0, 0.0)));
    let column: Vec<_> = (0..SIDE).map(|y| shown.at(32, y)[0]).collect();
    assert!(column.is_sorted_by(|above, below| above >= below && above - below <= 10), "{column:?}");
    assert_near(shown.at(32, 0), lit(1.0));
    assert_eq!(shown.at(32, 63), UMBRA);
    // The map knows an edge to half a texel, which is 4 pixels.
    assert!(column[27] > lit(0.5)[0] && column[36] < lit(0.5)[0], "{column:?}");
}

#[test]
fn an_edge_stays_where_it_is_as_the_camera_moves_and_turns_by_less_than_a_texel() {
    let mut stage = Stage::new();
    let still = edge(&mut stage, moved(0.0, 0.0, 40.0));
    assert!(still.at(32, 0)[0] > still.at(32, 63)[0] + 20, "the edge is not in view");
    for pixels in [5, 13, 24, 40] {
        let step = pixels as f32 / ZOOM;
        for eye in [moved(0.0, step, 40.0), moved(0.0, 0.0, 40.0) * Affine3A::from_rotation_x(step / 40.0)] {
            let shown = edge(&mut stage, eye);
            for pixel in shown.places().filter(|pixel| pixel.y >= pixels) {
                assert_near(shown.at(pixel.x, pixel.y), still.at(pixel.x, pixel.y - pixels));
            }
        }
    }
}

#[test]
fn a_surface_never_shades_itself_at_any_slant() {
    let mut stage = Stage::new();
    stage.camera = (deep_camera(), moved(0.0, 0.0, 1.7) * Affine3A::from_rotation_x(1.2));
    for height in [1.0, 0.7, 0.3, 0.1, 0.03f32] {
        let to_sun = (Vec2::from_angle(height * 9.0) * (1.0 - height * height).sqrt()).extend(height);
        let [with, without] = [true, false].map(|shadows| {
            stage.sun = sun_from(to_sun, 0.5 / height).with_shadows(shadows);
            stage.shoot(|_| {})
        });
        with.places().for_each(|at| assert_near(with.at(at.x, at.y), without.at(at.x, at.y)));
    }
}

#[test]
fn a_shadow_starts_at_the_foot_of_its_caster() {
    let mut stage = Stage::new();
    // A fence of height 0.5 stands at X = 0, edge on to the camera. A pixel is 3 cm.
    let (fence, upright) = (stage.wall, Affine3A::from_rotation_y(std::f32::consts::FRAC_PI_2));
    stage.seen_from(3.0);
    let shown = stage.shoot(|frame| put(frame, fence, upright * scaled(0.5, 0.5, 1.0)));
    assert_eq!([shown.at(31, 32), shown.at(21, 32)], [UMBRA; 2]);
    [shown.at(32, 32), shown.at(18, 32)].into_iter().for_each(|found| assert_near(found, lit(1.0)));
}

#[test]
fn what_casts_is_what_is_solid_from_either_side() {
    let mut stage = Stage::new();
    let studio = &mut stage.studio;
    let holed = chalk().with_texture(studio.assets.add(studio.texture(2, &[[255; 4], [255, 255, 255, 90]])));
    let cases = [
        (holed.clone(), STILL, [0.0, 0.0]),
        (holed.clone().with_alpha(AlphaMode::Mask), STILL, [0.0, 1.0]),
        (holed.clone().with_alpha(AlphaMode::Mask).with_alpha_cutoff(0.2), STILL, [0.0, 0.0]),
        (
            holed.clone().with_alpha(AlphaMode::Mask).with_double_sided(true),
            scaled(-1.0, 1.0, -1.0),
            [1.0, 0.0],
        ),
        (holed.with_alpha(AlphaMode::Blend), scaled(-1.0, 1.0, 1.0), [1.0, 0.0]),
        (flat(Color::WHITE), scaled(1.0, 1.0, -1.0), [0.0, 0.0]),
        (studio.shaded("", "vec3(1)"), STILL, [1.0, 1.0]),
    ];
    for (material, turn, [left, right]) in cases {
        let caster = stage.studio.wall(material);
        let shown = stage.shoot(|frame| put(frame, caster, toward_the_sun(5.0) * turn));
        assert_near(shown.at(16, 32), lit(left));
        assert_near(shown.at(48, 32), lit(right));
    }
}

#[test]
fn a_skinned_caster_shades_as_it_is_posed() {
    let mut stage = Stage::new();
    let caster = stage.studio.look(hinged(1, 1.0), chalk());
    for (stretch, share) in [(0.0, 1.0), (0.5, 0.0)] {
        let joints = [toward_the_sun(5.0), toward_the_sun(5.0) * moved(stretch, 0.0, 0.0)];
        let shown = stage.shoot(|frame| pose(frame, caster, &joints));
        assert_eq!(shown.middle(), UMBRA);
        assert_near(shown.at(56, 32), lit(share));
    }
}

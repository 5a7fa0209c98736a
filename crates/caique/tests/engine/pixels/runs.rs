//! Objects that are pushed, and culled, a run at a time.

use std::sync::Arc;

use caique::core::{Color, Frame, Instance, InstanceRun};
use caique::glam::Affine3A;

use super::studio::{Studio, flat, moved, scaled};
use super::{RED, WHITE};

/// A square of 8 by 8 pixels.
fn tile(x: f32, y: f32) -> Affine3A {
    moved(x, y, 0.0) * scaled(0.125, 0.125, 1.0)
}

fn run(places: &[Affine3A]) -> Arc<InstanceRun> {
    let mut run = InstanceRun::default();
    run.fill(places.iter().map(|place| Instance::new(place, Color::WHITE)));
    Arc::new(run)
}

#[test]
fn just_the_objects_in_view_are_drawn_wherever_the_rest_of_their_run_is() {
    let mut studio = Studio::new();
    let (mesh, material) = studio.wall(flat(Color::WHITE));
    let (left, right, mirrored) = (tile(-0.5, 0.0), tile(0.5, 0.0), tile(0.0, 0.5) * scaled(-1.0, 1.0, 1.0));
    for (places, seen) in [
        (&[left, right][..], 2),
        (&[left, tile(9.0, 0.0), right], 2),
        (&[tile(9.0, 0.0), tile(8.0, 0.0)], 0),
        (&[tile(9.0, 0.0), tile(-9.0, 0.0)], 0),
        (&[left, mirrored, right], 3),
        (&[left, tile(f32::NAN, 0.0), right], 2),
        (&[left, scaled(1.0, f32::NAN, 1.0), right], 2),
        (&[], 0),
    ] {
        let shown = studio.shoot(|frame| frame.push_instances(mesh, Some(material), &run(places)));
        assert_eq!((studio.stats.instances, shown.count(WHITE)), (seen, 64 * seen), "{places:?}");
    }
}

#[test]
fn long_runs_that_go_to_the_driver_as_they_are_keep_their_places_among_the_rest() {
    let mut studio = Studio::new();
    let long = |x: f32| run(&[tile(x, 0.0); 300]);
    let (left, right, edge) = (long(-0.5), long(0.5), run(&[tile(0.0, 0.5), tile(9.0, 0.0)]));
    let (mesh, white) = studio.wall(flat(Color::WHITE));
    for red in
        [flat(Color::hex(0xff0000)), flat(Color::hex(0xff0000)).with_alpha(caique::core::AlphaMode::Blend)]
    {
        let red = studio.keep(red);
        let shown = studio.shoot(|frame| {
            [&long(9.0), &left, &edge, &left]
                .into_iter()
                .for_each(|run| frame.push_instances(mesh, Some(white), run));
            frame.push_instance(mesh, Some(white), Instance::new(&tile(0.0, -0.5), Color::WHITE));
            frame.push_instances(mesh, Some(red), &right);
        });
        assert_eq!((studio.stats.draw_calls, studio.stats.instances), (2, 902));
        assert_eq!((shown.count(WHITE), shown.at(48, 32), shown.count(RED)), (3 * 64, RED, 64));
    }
}

#[test]
fn runs_and_single_objects_share_a_draw_call_and_one_object_can_come_into_view() {
    let mut studio = Studio::new();
    let (mesh, material) = studio.wall(flat(Color::WHITE));
    let (near, mut far) = (run(&[tile(-0.5, 0.0)]), run(&[tile(9.0, 0.0), tile(8.0, 0.0)]));
    Arc::make_mut(&mut far).set(1, Instance::new(&tile(0.5, 0.0), Color::hex(0xff0000)));
    let shown = studio.shoot(|frame: &mut Frame| {
        frame.push_instances(mesh, Some(material), &near);
        frame.push_instance(mesh, Some(material), Instance::new(&tile(0.0, 0.0), Color::WHITE));
        frame.push_instances(mesh, Some(material), &far);
    });
    assert_eq!((studio.stats.draw_calls, shown.count(WHITE), shown.count(RED)), (1, 128, 64));
}

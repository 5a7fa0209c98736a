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
    run.edit(|instances| instances.extend(places.iter().map(|place| Instance::new(place, Color::WHITE))));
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
        let shown = studio.shoot(|frame| frame.push_run(mesh, Some(material), &run(places)));
        assert_eq!((studio.stats.instances, shown.count(WHITE)), (seen, 64 * seen), "{places:?}");
    }
}

#[test]
fn runs_and_single_objects_share_a_draw_call_and_one_object_can_come_into_view() {
    let mut studio = Studio::new();
    let (mesh, material) = studio.wall(flat(Color::WHITE));
    let (near, mut far) = (run(&[tile(-0.5, 0.0)]), run(&[tile(9.0, 0.0), tile(8.0, 0.0)]));
    Arc::make_mut(&mut far).set(1, Instance::new(&tile(0.5, 0.0), Color::hex(0xff0000)));
    let shown = studio.shoot(|frame: &mut Frame| {
        frame.push_run(mesh, Some(material), &near);
        frame.push_instance(mesh, Some(material), Instance::new(&tile(0.0, 0.0), Color::WHITE));
        frame.push_run(mesh, Some(material), &far);
    });
    assert_eq!((studio.stats.draw_calls, shown.count(WHITE), shown.count(RED)), (1, 128, 64));
}

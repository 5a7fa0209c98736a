//! Meshes that are bent by joints.

use caique::core::JointWeights;

use super::formulas::*;
use super::studio::*;
use super::*;

/// A square of side 1. Its left corners follow joint 0, and its right ones follow `joint` by `share`.
pub(super) fn hinged(joint: u16, share: f32) -> Mesh {
    let halved =
        square().vertices().iter().map(|at| Vertex::new(at.position / 2.0, at.normal, at.uv)).collect();
    let weights = [0.0, share, share, 0.0]
        .map(|share| JointWeights::new([0, 9, 9, joint], [1.0 - share, 0.0, 0.0, share]));
    Mesh::new(halved, square().indices().into()).unwrap().with_joint_weights(weights.into()).unwrap()
}

pub(super) fn pose(frame: &mut Frame, (mesh, material): Look, joints: &[Affine3A]) {
    frame.push_skinned(mesh, Some(material), Color::WHITE, joints.iter().copied());
}

#[test]
fn a_vertex_goes_to_the_weighted_mean_of_its_joints_however_many_there_are() {
    let mut studio = Studio::new();
    for (joint, share, width) in [(1, 1.0, 48), (1, 0.25, 36), (3000, 0.5, 40)] {
        let look = studio.look(hinged(joint, share), flat(Color::WHITE));
        let mut joints = vec![moved(0.0, 0.25, 0.0); usize::from(joint)];
        joints.push(moved(0.5, 0.25, 0.0));
        let shown = studio.shoot(|frame| pose(frame, look, &joints));
        assert_eq!((shown.extent(), shown.count(WHITE)), (Some([16, 8, width, 32]), width as usize * 32));
    }
}

#[test]
fn normals_turn_with_the_joints_and_mirrored_ones_keep_their_front() {
    let mut studio = Studio::new();
    let look = studio.look(hinged(1, 0.5), chalk());
    let turn = Affine3A::from_rotation_y(0.9);
    for joint in [turn, turn * scaled(-1.0, 1.0, 1.0), turn * scaled(2.0, 0.5, 3.0)] {
        let shown = studio.shoot(|frame| {
            frame.push_light(&sun_from(Vec3::X, 1.0), STILL);
            pose(frame, look, &[joint; 2]);
        });
        assert_near(shown.middle(), bytes(reflected(&chalk(), turn.z_axis.into(), Vec3::Z, Vec3::X)));
    }
}

#[test]
fn like_objects_share_a_call_with_their_own_joints_and_tints_and_are_culled_as_posed() {
    let mut studio = Studio::new();
    let (look, other) =
        (studio.look(hinged(1, 1.0), flat(Color::WHITE)), studio.look(hinged(1, 1.0), chalk()));
    let shown = studio.shoot(|frame| {
        frame.push_skinned(look.0, Some(look.1), Color::rgb(1.0, 0.0, 0.0), [moved(-0.5, 0.5, 0.0); 2]);
        pose(frame, other, &[moved(9.0, 0.0, 0.0); 2]);
        pose(frame, look, &[moved(0.0, 9.0, 0.0); 2]);
        // Both of its ends are out of view, and its middle is not.
        pose(frame, look, &[moved(-9.0, -0.5, 0.0), moved(9.0, -0.5, 0.0)]);
    });
    assert_eq!((shown.count(RED), shown.count(WHITE)), (32 * 32, 64 * 32));
    assert_eq!((studio.stats.draw_calls, studio.stats.instances), (1, 2));
}

#[test]
fn an_object_that_lacks_joints_is_skipped_and_takes_none_of_its_neighbours() {
    let mut studio = Studio::new();
    let look = studio.look(hinged(2, 1.0), flat(Color::WHITE));
    let shown = studio.shoot(|frame| {
        [0, 1, 2].into_iter().for_each(|count| pose(frame, look, &[STILL; 2][..count]));
        pose(frame, look, &[Affine3A::NAN; 3]);
        pose(frame, look, &[moved(0.5, 0.5, 0.0); 5]);
    });
    assert_eq!((shown.extent(), studio.stats.instances), (Some([32, 0, 32, 32]), 1));
}

#[test]
fn what_cannot_bend_is_placed_by_its_first_joint() {
    let mut studio = Studio::new();
    let (custom, plain) =
        (studio.look(hinged(1, 1.0), studio.shaded("", "vec3(1)")), studio.wall(flat(Color::WHITE)));
    for (look, size) in [(custom, 1.0), (plain, 0.5)] {
        let shown = studio.shoot(|frame| {
            pose(frame, look, &[moved(0.25, 0.0, 0.0) * scaled(size, size, 1.0), moved(9.0, 9.0, 0.0)])
        });
        assert_eq!((shown.extent(), shown.count(WHITE)), (Some([24, 16, 32, 32]), 32 * 32));
    }
}

#[test]
fn blended_ones_are_sorted_among_rigid_ones_by_where_they_are_posed() {
    let mut studio = Studio::new();
    let glass = |color| flat(Color::hex(color)).with_alpha(AlphaMode::Blend);
    let (bent, rigid) = (studio.look(hinged(1, 1.0), glass(0xff0000)), studio.wall(glass(0x0000ff)));
    for (z, wanted) in [(3.0, RED), (1.0, BLUE)] {
        let shown = studio.shoot(|frame| {
            pose(frame, bent, &[moved(0.0, 0.0, z); 2]);
            put(frame, rigid, moved(0.0, 0.0, 2.0));
        });
        assert_eq!(shown.middle(), wanted);
    }
}

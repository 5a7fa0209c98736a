//! Scales of every sign and size, through parents, and the order of what is blended.

use caique::core::Random;
use caique::prelude::{Mesh, Quat, Transform, Vec3};

use super::*;

fn vector(random: &mut Random, size: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.range(-size..size)))
}

/// `entity`, tagged `Child`, under `Parent`.
fn family(mut entity: Value) -> Value {
    entity["tag"] = "Child".into();
    json!({ "tag": "Parent", "children": [entity] })
}

fn transform<'a>(game: &'a mut Game, tag: &str) -> &'a mut Transform {
    let entity = game.entity(tag);
    game.entities().unwrap().transform_mut(entity).unwrap()
}

fn light(keys: Value) -> Value {
    json!({ "components": { "light-source": keys } })
}

/// The factor `set` on each axis whose bit is set, and 1 on the others.
fn by_bits(bits: u32, set: f32) -> Vec3 {
    Vec3::from([1, 2, 4].map(|axis| if bits & axis == 0 { 1.0 } else { set }))
}

#[test]
fn the_front_of_a_face_follows_every_mirroring_of_it_and_of_its_parent() {
    for alpha in ["opaque", "mask", "blend"] {
        let mut game = scene([family(quad(json!({ "unlit": true, "alpha": alpha }), json!({})))]).start();
        for bits in 0..64 {
            let (outer, inner) = (by_bits(bits >> 3, -1.0), by_bits(bits, -1.0));
            transform(&mut game, "Parent").scale = outer;
            transform(&mut game, "Child").scale = inner;
            let wanted = if outer.z * inner.z > 0.0 { 32 * 32 } else { 0 };
            assert_eq!(Picture::of(game.steps(1)).count(WHITE), wanted, "{alpha}: {outer} over {inner}");
        }
    }
}

#[test]
fn an_unevenly_scaled_object_is_lit_as_a_mesh_that_was_modelled_in_that_shape() {
    let sun = light(
        json!({ "type": "directional", "intensity": 0.7, "direction": [-1, -2, -2], "shadows": false }),
    );
    let start = || {
        scene([family(object("builtin:sphere", json!({ "roughness": 1 }), json!({}))), sun.clone()]).start()
    };
    let (mut scaled, mut modelled, mut random) = (start(), start(), Random::new(8));
    let sphere = modelled.assets().handle::<Mesh>("builtin:sphere");
    let round = modelled.assets().copy(&sphere).unwrap();
    for _ in 0..12 {
        for tag in ["Parent", "Child"] {
            let (scale, turn) = (vector(&mut random, 1.0), Quat::from_scaled_axis(vector(&mut random, 2.0)));
            *transform(&mut scaled, tag) =
                Transform::IDENTITY.with_rotation(turn).with_scale(scale + scale.signum() / 2.0);
        }
        let child = scaled.entity("Child");
        let matrix = scaled.entities().unwrap().world_transform(child).unwrap().matrix3;
        let mut shaped = round.vertices().to_vec();
        for vertex in &mut shaped {
            vertex.position = matrix * vertex.position;
            vertex.normal = (matrix.inverse().transpose() * vertex.normal).normalize();
        }
        let mut indices = round.indices().to_vec();
        if matrix.determinant() < 0.0 {
            indices.reverse();
        }
        modelled.assets().replace(&sphere, Mesh::new(shaped, indices).unwrap()).unwrap();

        let (found, wanted) = (Picture::of(scaled.steps(1)), Picture::of(modelled.steps(1)));
        let differs = |at: &UVec2| found.at(at.x, at.y)[0].abs_diff(wanted.at(at.x, at.y)[0]) > 4;
        let (lit, wrong) = (64 * 64 - wanted.count(BLACK), found.places().filter(differs).count());
        // Rounding may move a pixel of the outline.
        assert!(lit > 60 && wrong <= 2, "{wrong} of {lit} pixels differ under {matrix}");
    }
}

#[test]
fn a_zero_scale_on_any_axes_of_an_object_a_light_or_a_camera_spoils_no_pixel() {
    let matt = json!({ "roughness": 1, "double-sided": true });
    for squashed in [
        object("builtin:cube", matt.clone(), json!({})),
        object("builtin:sphere", json!({ "alpha": "blend" }), json!({})),
        light(json!({ "type": "directional", "intensity": 0.1, "shadows": true })),
        light(json!({ "type": "spot", "intensity": 0.1 })),
        light(json!({ "type": "point", "intensity": 0.1 })),
        json!({ "components": { "camera": { "priority": 1 } } }),
    ] {
        let wall = quad(matt.clone(), json!({ "position": [0, 0, -1], "scale": [9, 9, 1] }));
        let ambient = light(json!({ "type": "ambient", "intensity": 0.3 }));
        let mut game = scene([family(squashed.clone()), wall, ambient]).start();
        for (bits, tag) in (1..8).flat_map(|bits| [(bits, "Parent"), (bits, "Child")]) {
            transform(&mut game, tag).scale = by_bits(bits, 0.0);
            // A NaN comes out as black or as white. The ambient light alone is far from both.
            let shown = Picture::of(game.steps(1));
            let spoilt = shown.places().filter(|at| !(100..230).contains(&shown.at(at.x, at.y)[0])).count();
            assert_eq!(spoilt, 0, "{tag} at {}: {squashed}", by_bits(bits, 0.0));
            transform(&mut game, tag).scale = Vec3::ONE;
        }
    }
}

/// It hides all that was drawn before it, and nothing that is drawn after.
fn pane(number: usize, mesh: &str) -> Value {
    let material =
        json!({ "color": [10 + number, 0, 0], "unlit": true, "alpha": "blend", "double-sided": true });
    let mut pane =
        object(mesh, material, json!({ "scale": [if number.is_multiple_of(3) { -1 } else { 1 }, 1, 1] }));
    pane["tag"] = number.to_string().into();
    pane
}

#[test]
fn the_nearest_blended_object_is_drawn_last_from_either_side_wherever_its_origin_is() {
    // The second mesh lies 20 units from its origin, and the parent turns the order of depths around.
    let panes: Vec<_> = (0..6).map(|number| pane(number, ["builtin:quad", "far.obj"][number % 2])).collect();
    let eye = json!({ "tag": "Eye", "components": { "camera": {} } });
    let mut game = bare_scene(vec![json!({ "transform": { "scale": [9, 9, -1] }, "children": panes }), eye])
        .file("far.obj", "v -1 -1 20\nv 1 -1 20\nv 1 1 20\nv -1 1 20\nf 1 2 3 4")
        .start();
    let mut random = Random::new(2);
    for side in [1.0, -1.0].repeat(10) {
        *transform(&mut game, "Eye") = Transform::at(Vec3::Z * 9.0 * side);
        transform(&mut game, "Eye").look_at(Vec3::ZERO);
        let depths = [(); 6].map(|()| random.range(-5.0..5.0));
        for (number, depth) in depths.into_iter().enumerate() {
            transform(&mut game, &number.to_string()).position.z = depth - [0.0, 20.0][number % 2];
        }
        let nearest = (0..6).min_by(|&a, &b| (depths[a] * side).total_cmp(&(depths[b] * side))).unwrap();
        assert_eq!(Picture::of(game.steps(1)).middle(), [10 + nearest as u8, 0, 0], "{depths:?} from {side}");
    }
}

#[test]
fn blended_objects_of_many_materials_at_one_depth_keep_their_order_while_others_come_and_go() {
    let mut game = scene((0..40).map(|number| pane(number, "builtin:quad"))).start();
    let (top, mut random) = (Picture::of(game.steps(1)).middle(), Random::new(4));
    assert!((10..50).contains(&top[0]));
    for _ in 0..30 {
        for number in (0..40).filter(|number| 10 + number != top[0]) {
            // In the tie, out of view, or behind it.
            transform(&mut game, &number.to_string()).position =
                [Vec3::ZERO, Vec3::X * 9.0, Vec3::NEG_Z][random.below(3)];
        }
        assert_eq!(Picture::of(game.steps(1)).middle(), top);
    }
}

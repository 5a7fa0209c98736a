//! What a world puts in a frame, however it has changed since the last.

use std::collections::BTreeMap;

use caique_core::glam::{Affine3A, Quat, Vec3};
use caique_core::{
    AssetId, Assets, Bounds, Color, Conventions, Entities, Entity, Frame, Instance, Material, Mesh, Random,
    RenderObject, Topology, Transform,
};
use caique_ecs::{World, WorldTransform};

type Drawn = BTreeMap<(AssetId, Option<AssetId>), Vec<Instance>>;

const MESH: Bounds = Bounds { min: Vec3::new(-1.0, 0.5, -3.0), max: Vec3::new(2.0, 1.0, 0.0) };

fn looks() -> Vec<RenderObject> {
    let assets = Assets::default();
    let mesh = || assets.add(Mesh::from_topology(Topology::Triangles, Vec::new(), Vec::new()).unwrap());
    let plain = [mesh(), mesh()].map(RenderObject::new);
    let painted =
        (0..6).map(|number| plain[number % 2].clone().with_material(assets.add(Material::default())));
    painted.chain(plain.clone()).collect()
}

fn anywhere(random: &mut Random) -> Transform {
    let mut vector = |size: f32| Vec3::from_array([(); 3].map(|()| random.range(-size..size)));
    Transform::at(vector(50.0)).with_rotation(Quat::from_scaled_axis(vector(3.0))).with_scale(vector(2.0))
}

/// Also holds each run to what it says of its objects.
fn draw(world: &mut World, frame: &mut Frame) -> Drawn {
    frame.begin(Conventions::Standard, 0.0);
    world.draw(frame);
    for run in frame.batches().flat_map(|batch| batch.runs()) {
        let (all, places) = (run.bounds(MESH).unwrap(), run.instances().map(|instance| instance.transform()));
        assert_eq!(run.has_mirrored(), places.clone().any(|place| place.matrix3.determinant() < 0.0));
        for corner in places.flat_map(|place| [MESH.min, MESH.max].map(|end| place.transform_point3(end))) {
            assert!(corner.clamp(all.min, all.max).distance(corner) < 1e-2, "{corner} is outside {all:?}");
        }
    }
    let batches = frame.batches().map(|batch| {
        let instances = batch.runs().flat_map(|run| run.instances()).collect();
        ((batch.mesh().id(), batch.material().map(|material| material.id())), instances)
    });
    batches.collect()
}

fn one_by_one(world: &World) -> Drawn {
    let mut drawn = Drawn::new();
    for (entity, object, placed) in world.read::<(Entity, &RenderObject, Option<&WorldTransform>)>() {
        let look = (object.mesh.key().id(), object.material.as_ref().map(|material| material.key().id()));
        let place = &placed.map_or(Affine3A::IDENTITY, WorldTransform::matrix);
        assert!(
            place.abs_diff_eq(world.world_transform(entity).unwrap_or_default(), 1e-2) || placed.is_none()
        );
        drawn.entry(look).or_default().push(Instance::new(place, object.color));
    }
    drawn
}

fn change(world: &mut World, all: &mut Vec<Entity>, looks: &[RenderObject], random: &mut Random) {
    let [entity, other] = [(); 2].map(|()| all[random.below(all.len())]);
    let (place, color) = (anywhere(random), Color { r: random.unit(), ..Color::WHITE });
    let look = looks[random.below(looks.len())].clone().with_color(color);
    match random.below(17) {
        0 => _ = world.despawn(entity),
        1 => all.push(world.spawn((place, look))),
        2 => all.extend(world.spawn_batch(vec![(look,); 3])),
        // The slot is used again at once, so only its contents tell.
        3 if world.despawn(entity) => all.push(world.spawn((place, look))),
        4 if world.despawn(entity) => all.extend(world.spawn_batch([(place, look)])),
        5 => world.set_active(entity, random.chance(0.5)),
        6 => _ = world.insert(entity, look),
        7 => _ = world.remove::<RenderObject>(entity),
        8 => _ = world.remove::<Transform>(entity),
        9 => _ = world.set_parent(entity, other),
        10 => world.get_mut::<RenderObject>(entity).into_iter().for_each(|object| object.color = color),
        11 => {
            world.query::<&mut RenderObject>().get_mut(entity).into_iter().for_each(|own| *own = look.clone())
        }
        12 => world.query::<&mut RenderObject>().for_each(|object| object.color.g = color.r),
        13 => world.query::<&mut Transform>().for_each(|transform| transform.rotate_y(color.r)),
        14 => world.propagate_transforms(),
        _ => _ = world.insert(entity, place),
    }
}

#[test]
fn a_frame_holds_every_active_object_as_it_is_now() {
    let looks = looks();
    for (seed, count, frames) in [(0, 5, 600), (1, 40, 1500), (2, 300, 600), (3, 9000, 60), (4, 20_000, 25)] {
        let (random, mut world, mut frame) = (&mut Random::new(seed), World::new(), Frame::default());
        let mut all =
            world.spawn_batch((0..count).map(|at| (anywhere(random), looks[at % looks.len()].clone())));
        for number in 0..frames {
            (0..random.below(3)).for_each(|_| change(&mut world, &mut all, &looks, random));
            assert!(draw(&mut world, &mut frame) == one_by_one(&world), "seed {seed}, frame {number}");
        }
    }
}

#[test]
fn a_frame_that_is_kept_does_not_change_with_the_world() {
    let (mut world, mut kept) = (World::new(), Frame::default());
    let entity = world.spawn((Transform::IDENTITY, looks().remove(0)));
    draw(&mut world, &mut kept);
    world.insert(entity, Transform::at(Vec3::X));
    assert_eq!(draw(&mut world, &mut Frame::default()), one_by_one(&world));
    let run = kept.batches().flat_map(|batch| batch.runs()).next().unwrap();
    assert_eq!(run.get(0).unwrap().transform(), Affine3A::IDENTITY);
}

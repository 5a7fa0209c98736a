//! Tile maps that are made in code: what they stop, what finds them, and changing them.

use caique_core::glam::{IVec2, UVec2, Vec2, Vec3};
use caique_core::{
    Entities, Entity, Event, Map, MapLayer, MapObject, MapSettings, Random, Rect, SpatialFilter, Tile,
    TileGrid, TileKind, Tilemap, Transform, Value,
};
use caique_ecs::{Collider, Velocity, World};

use crate::rig::{DT, step, world};

const CELL: f32 = 16.0;
const ROCK: Tile = Tile(1);
const GRASS: Tile = Tile(2);
/// Solid in its upper left quarter.
const LEDGE: Tile = Tile(3);

fn add_map(world: &mut World, size: [u32; 2], layers: Vec<MapLayer>, at: Transform) -> Entity {
    let kind = || TileKind::default().with_size(Vec2::splat(CELL));
    let kinds = vec![
        kind().with_solid(true).with_class("rock").with_properties(Value::object([("hardness", 3)])),
        kind().with_class("grass"),
        kind().with_shapes(vec![Rect::new(Vec2::ZERO, Vec2::splat(CELL / 2.0))]),
    ];
    let map = Map::new(MapSettings::new(size.into(), Vec2::splat(CELL)), kinds, layers).unwrap();
    let map = world.decoder().assets().add(map);
    world.spawn((at, Tilemap::new(map)))
}

fn ground(size: [u32; 2], tile: impl FnMut(IVec2) -> Tile) -> Vec<MapLayer> {
    vec![MapLayer::new("Ground").with_tiles(TileGrid::from_fn(UVec2::from(size), tile))]
}

/// Walls two cells thick around empty space.
fn room(world: &mut World, size: [u32; 2]) -> Entity {
    let is_wall =
        |cell: IVec2| cell.min_element() < 2 || (UVec2::from(size).as_ivec2() - cell).min_element() <= 2;
    add_map(
        world,
        size,
        ground(size, |cell| if is_wall(cell) { ROCK } else { Tile::NONE }),
        Transform::IDENTITY,
    )
}

fn mover(world: &mut World, at: [f32; 2], collider: Collider, velocity: [f32; 2]) -> Entity {
    let [at, velocity] = [at, velocity].map(|pair| Vec2::from(pair).extend(0.0));
    world.spawn((Transform::at(at), collider.with_solid(true), Velocity::linear(velocity)))
}

fn heroes() -> [Collider; 3] {
    [Collider::rect(Vec2::splat(12.0)), Collider::circle(6.0), Collider::cuboid(Vec3::splat(12.0))]
}

fn position(world: &World, entity: Entity) -> Vec2 {
    world.get::<Transform>(entity).unwrap().position.truncate()
}

fn push(world: &mut World, entity: Entity, velocity: Vec2) {
    world.get_mut::<Velocity>(entity).unwrap().linear = velocity.extend(0.0);
    step(world);
}

fn normals(world: &World, entity: Entity) -> Vec<[i32; 2]> {
    world.contacts(entity).iter().map(|contact| contact.normal.truncate().round().as_ivec2().into()).collect()
}

/// How many contacts began for the entity in the last update, and how many ended.
fn events(world: &World, entity: Entity) -> [usize; 2] {
    let mut counts = [0; 2];
    for (_, event) in world.events() {
        match event {
            Event::CollisionEntered(contact) if contact.entity == entity => counts[0] += 1,
            Event::CollisionExited(contact) if contact.entity == entity => counts[1] += 1,
            _ => {}
        }
    }
    counts
}

#[test]
fn a_body_slides_along_floors_ceilings_and_walls_without_catching() {
    let (side, mut random) = (1000, Random::new(1));
    let mut world = world();
    room(&mut world, [side; 2]);
    let (near, far) = (2.0 * CELL + 6.0, (side - 2) as f32 * CELL - 6.0);
    for round in 0..240 {
        let (axis, into) = (round % 2, if round / 2 % 2 == 0 { -1.0 } else { 1.0 });
        // Whole numbers make it meet the corners of tiles exactly.
        let mut pick = |low: f32, high: f32| {
            if round < 120 { random.range(low..high).round() } else { random.range(low..high) }
        };
        let (mut start, mut velocity) =
            (Vec2::splat(pick(2000.0, 14_000.0)), Vec2::splat(pick(-8.0, 8.0) / DT));
        (start[axis], velocity[axis]) =
            (if into > 0.0 { far } else { near } - into * pick(0.0, 4.0), into * pick(1.0, 4.0) / DT);
        let [start, velocity] = [start, velocity].map(|pair| pair * Vec2::new(1.0, -1.0));
        let hero = mover(&mut world, start.into(), heroes()[round / 4 % 3].clone(), [0.0; 2]);
        for _ in 0..40 {
            push(&mut world, hero, velocity);
            let kept = world.get::<Velocity>(hero).unwrap().linear[1 - axis];
            assert!((kept - velocity[1 - axis]).abs() < 0.01, "round {round}: {kept} of {velocity}");
        }
        let mut wanted = start + velocity * DT * 40.0;
        wanted[axis] = if into > 0.0 { far } else { near } * [1.0, -1.0][axis];
        assert!(
            position(&world, hero).abs_diff_eq(wanted, 0.1),
            "round {round}: {} for {wanted}",
            position(&world, hero)
        );
        assert_eq!(
            (world.is_grounded(hero), world.contacts(hero).len()),
            (axis == 1 && into > 0.0, 1),
            "round {round}"
        );
        world.despawn(hero);
    }
}

#[test]
fn a_box_that_meets_a_wall_exactly_at_a_seam_goes_on_falling() {
    let mut world = world();
    room(&mut world, [20, 20]);
    let hero = mover(&mut world, [40.0, -56.0], Collider::rect(Vec2::splat(12.0)), [-4.0 / DT, -4.0 / DT]);
    step(&mut world);
    assert!(position(&world, hero).abs_diff_eq(Vec2::new(38.0, -60.0), 0.01), "{}", position(&world, hero));
    assert_eq!(normals(&world, hero), [[1, 0]]);
}

#[test]
fn nothing_is_fast_enough_to_leave_a_room() {
    let (mut world, mut random) = (world(), Random::new(2));
    room(&mut world, [30, 20]);
    let inside = Rect { min: Vec2::new(37.9, -282.1), max: Vec2::new(442.1, -37.9) };
    let all =
        heroes().map(|collider| mover(&mut world, [random.range(50.0..400.0), -99.0], collider, [0.0; 2]));
    for round in 0..300 {
        push(
            &mut world,
            all[round % 3],
            Vec2::from_angle(random.range(0.0..6.3)) * 10f32.powf(random.range(2.0..7.0)),
        );
        assert!(all.iter().all(|&hero| inside.contains(position(&world, hero))), "round {round}");
    }
}

#[test]
fn a_corner_gives_a_contact_for_each_side_and_one_event() {
    let mut world = world();
    let map = room(&mut world, [10, 10]);
    let hero = mover(&mut world, [40.0, -120.0], Collider::rect(Vec2::splat(12.0)), [-900.0, -900.0]);
    step(&mut world);
    assert_eq!((normals(&world, hero), normals(&world, map)), (vec![[0, 1], [1, 0]], vec![[0, -1], [-1, 0]]));
    assert_eq!((world.is_grounded(hero), world.contacts(hero)[0].other), (true, map));
    assert_eq!([events(&world, hero), events(&world, map)], [[1, 0]; 2]);
    push(&mut world, hero, Vec2::Y * 200.0);
    assert_eq!(
        (normals(&world, hero), events(&world, hero), world.is_grounded(hero)),
        (vec![[1, 0]], [0, 0], false)
    );
    push(&mut world, hero, Vec2::X * 200.0);
    assert_eq!((world.contacts(hero).len(), events(&world, hero)), (0, [0, 1]));
}

#[test]
fn a_trigger_that_stands_still_hears_of_each_change_to_the_map() {
    let mut world = world();
    let map = room(&mut world, [10, 10]);
    let trigger = world.spawn((Transform::at(Vec3::new(72.0, -72.0, 0.0)), Collider::circle(4.0)));
    let mut after = |change: &dyn Fn(&mut World)| {
        change(&mut world);
        step(&mut world);
        events(&world, trigger)
    };
    let put = |tile| move |world: &mut World| world.set_tile(map, "Ground", IVec2::splat(4), tile).unwrap();
    assert_eq!(
        [after(&|_| {}), after(&put(ROCK)), after(&|_| {}), after(&put(GRASS))],
        [[0, 0], [1, 0], [0, 0], [0, 1]]
    );
    assert_eq!(after(&|world| world.get_mut::<Transform>(map).unwrap().position.x = 60.0), [1, 0]);
    assert_eq!(after(&|world| world.set_active(map, false)), [0, 1]);
}

#[test]
fn layers_and_masks_choose_what_a_map_stops() {
    let mut world = world();
    let map = room(&mut world, [10, 10]);
    let keys =
        Value::from_json(r#"{ "collision-layer": "wall", "collision-mask": ["hero", "ghost"] }"#).unwrap();
    world.set_component(map, "tilemap", &keys).unwrap();
    let body = |layer| Collider::circle(4.0).with_layer(layer);
    let colliders =
        [body("hero").with_mask(&["wall"]), body("bird").with_mask(&["wall"]), body("ghost").with_mask(&[])];
    let all = colliders.map(|collider| mover(&mut world, [80.0, -80.0], collider, [0.0, -20_000.0]));
    step(&mut world);
    assert_eq!(all.map(|entity| position(&world, entity).y > -128.0), [true, false, false]);
    let hit =
        |filter| world.raycast(Vec3::new(80.0, -80.0, 0.0), Vec3::X, 99.0, filter).map(|hit| hit.entity);
    let any = SpatialFilter::default();
    assert_eq!(
        [any.with_layers(&["wall"]), any.with_layers(&["default"]), any.with_except(map)].map(hit),
        [Some(map), None, None]
    );
}

#[test]
fn searches_find_what_they_would_among_plain_colliders() {
    let (mut random, any) = (Random::new(3), SpatialFilter::default());
    for scale in [Vec3::ONE, Vec3::new(-0.5, 2.0, 1.0)] {
        let (mut tiled, mut plain, size) = (world(), world(), [70, 40]);
        let mut pick = || [ROCK, GRASS, LEDGE].get(random.below(60)).copied().unwrap_or_default();
        let mut layers = ground(size, |_| pick());
        let changes: Vec<_> = (0..400).map(|at| (IVec2::new(at * 7 % 70, at / 10), pick())).collect();
        let places: Vec<_> =
            (0..37).map(|_| Vec2::new(random.range(-99.0..1200.0), random.range(-700.0..99.0))).collect();
        let crates = places.iter().map(|&at| MapObject::new(at, Vec2::new(30.0, 5.0))).collect();
        layers.push(MapLayer::new("Crates").with_solid(true).with_objects(crates));
        let mut tiles = layers[0].tiles.clone();
        let at = Transform::at(Vec3::new(100.0, 50.0, 7.0)).with_scale(scale);
        let map = add_map(&mut tiled, size, layers, at);
        for (cell, tile) in changes {
            tiled.set_tile(map, "Ground", cell, tile).unwrap();
            tiles.set_row(cell, [tile]);
        }
        let blocks = tiles.iter().filter(|&(_, tile)| tile != GRASS).map(|(cell, tile)| {
            let side = if tile == ROCK { CELL } else { CELL / 2.0 };
            ((cell.as_vec2() * CELL + side / 2.0) * Vec2::new(1.0, -1.0), Vec2::splat(side))
        });
        for (middle, size) in blocks.chain(places.iter().map(|&at| (at, Vec2::new(30.0, 5.0)))) {
            plain.spawn((at, Collider::rect(size).with_offset(middle.extend(0.0))));
        }
        [&mut tiled, &mut plain].into_iter().for_each(World::refresh_colliders);
        let mut hits = 0;
        for _ in 0..500 {
            let point = at.to_affine().transform_point3(Vec3::new(
                random.range(-300.0..1400.0),
                random.range(-900.0..300.0),
                1.0,
            ));
            let (way, reach) =
                (Vec2::from_angle(random.range(0.0..6.3)).extend(0.2), random.range(0.0..9.0f32).exp());
            let [found, wanted] = [&tiled, &plain].map(|world| world.nearest(point, any).unwrap());
            assert!(
                found.entity == map && (found.distance - wanted.distance).abs() < 0.01,
                "{found:?} for {wanted:?}"
            );
            assert_eq!(tiled.within(point, reach, any).len(), usize::from(wanted.distance <= reach));
            match [&tiled, &plain].map(|world| world.raycast(point, way, reach, any)) {
                _ if wanted.distance == 0.0 => {}
                [Some(found), Some(wanted)] => {
                    hits += 1;
                    assert!(
                        found.point.abs_diff_eq(wanted.point, 0.01) && found.normal == wanted.normal,
                        "{found:?} for {wanted:?}"
                    );
                }
                [found, wanted] => assert_eq!(found, wanted),
            }
        }
        assert!(hits > 30, "{hits}");
    }
}

#[test]
fn a_ray_sees_no_seams() {
    let mut world = world();
    room(&mut world, [30, 10]);
    world.refresh_colliders();
    let cast = |from: [f32; 2], way: [f32; 2]| {
        let hit = world.raycast(
            Vec2::from(from).extend(0.0),
            Vec2::from(way).extend(0.0),
            f32::INFINITY,
            SpatialFilter::default(),
        );
        hit.map(|hit| (hit.point.truncate().round().to_array(), hit.normal.truncate().to_array()))
    };
    // From inside a wall, along a seam, along the floor, at the corners of tiles, and from far away.
    for from in [[1.0, -70.0], [99.0, -64.0], [99.0, -128.0]] {
        assert_eq!(cast(from, [1.0, 0.0]), Some(([448.0, from[1]], [-1.0, 0.0])));
    }
    assert_eq!(cast([432.0, -48.0], [1.0, -1.0]), Some(([448.0, -64.0], [-1.0, 0.0])));
    assert_eq!(cast([64.0, -112.0], [1.0, -1.0]), Some(([80.0, -128.0], [0.0, 1.0])));
    assert_eq!(cast([-1e6, -70.0], [1.0, 0.0]), Some(([0.0, -70.0], [-1.0, 0.0])));
    assert_eq!((cast([1.0, -1.0], [1.0, 0.0]), cast([-5.0, -5.0], [-1.0, 0.1])), (None, None));
}

#[test]
fn tiles_and_objects_are_found_in_the_world_and_changed_for_one_entity() {
    let mut world = world();
    let mut layers = ground([4, 4], |_| ROCK);
    let start = MapObject::new(Vec2::new(8.0, -4.0), Vec2::new(2.0, 3.0)).with_name("start");
    layers.push(MapLayer::new("Top").with_offset(Vec2::X * 4.0).with_objects(vec![start]));
    let map =
        add_map(&mut world, [4, 4], layers, Transform::at(Vec3::X * 100.0).with_scale(Vec3::splat(2.0)));
    let twin = world.spawn((world.tilemap(map).unwrap().into_owned(),));
    assert_eq!(world.map_bounds(map).unwrap(), Rect::new(Vec2::new(100.0, -128.0), Vec2::splat(128.0)));
    let start = &world.map_objects(map).unwrap()[0];
    assert_eq!(
        (&*start.name, &*start.layer, start.position, start.size),
        ("start", "Top", Vec2::new(124.0, -8.0), Vec2::new(4.0, 6.0))
    );

    let point = Vec2::new(135.0, -70.0);
    let found = world.tile_at(map, None, point).unwrap().unwrap();
    assert_eq!(
        (found.tile, &*found.class, found.cell, found.position),
        (ROCK, "rock", IVec2::new(1, 2), Vec2::new(148.0, -80.0))
    );
    assert_eq!(found.properties.field("hardness"), Some(3.into()));
    let cell = world.cell_at(map, "Top", point).unwrap();
    world.set_tile(map, "Top", cell, GRASS).unwrap();
    let tile =
        |world: &World, layer, point| world.tile_at(map, layer, point).unwrap().map(|found| found.tile);
    assert_eq!(
        (cell, tile(&world, None, point), tile(&world, Some("Ground"), point)),
        (IVec2::new(0, 2), Some(GRASS), Some(ROCK))
    );
    assert_eq!([Vec2::ZERO, Vec2::NAN, Vec2::INFINITY].map(|point| tile(&world, None, point)), [None; 3]);
    let changes = |world: &World, entity| {
        world.component(entity, "tilemap").unwrap().unwrap().field("changes").unwrap().to_string()
    };
    assert_eq!([changes(&world, map), changes(&world, twin)], [r#"[["Top",0,2,2]]"#, "[]"]);
    world.set_tile(map, "Top", cell, Tile::NONE).unwrap();
    assert_eq!(world.tilemap(map), world.tilemap(twin));

    let nobody = world.spawn((Transform::IDENTITY,));
    for (entity, layer, cell, tile, cause) in [
        (map, "Tpo", cell, ROCK, "did you mean `Top`?"),
        (map, "Top", IVec2::X * 4, ROCK, "outside the map"),
        (map, "Top", cell, Tile(4), "no tile with id 4"),
        (nobody, "Top", cell, ROCK, "has no `tilemap`"),
    ] {
        let error = world.set_tile(entity, layer, cell, tile).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

//! What a running scene knows from its past, a loaded one knows too.

use std::collections::BTreeSet;

use caique::core::Engine;
use caique::ecs::WorldTransform;
use caique::prelude::*;
use serde_json::json;

use super::Slot;
use crate::game::{Game, Setup};
use crate::scenes::cx;

/// Checks a game one frame after `change`, and the same game that was saved and loaded in between.
fn with_and_without_a_load(setup: impl Fn() -> Setup, change: impl Fn(&mut Game), check: impl Fn(&mut Game)) {
    let changed = || {
        let mut game = setup().start();
        change(game.steps(2));
        game
    };
    check(changed().steps(1));
    let slot = Slot::new();
    check(slot.load(setup(), &slot.save(&mut changed())).steps(1));
}

fn world(game: &mut Game) -> &mut World {
    game.entities().unwrap().world().unwrap()
}

/// A component.
#[derive(Default, Serialize, Deserialize)]
struct Notes {
    entities: BTreeSet<Entity>,
    number: f32,
}

/// A scene with the entity `Own`, which has notes, and `Other`.
fn pair(own: serde_json::Value, other: serde_json::Value, script: impl Fn(Engine) -> Engine) -> Setup {
    let own = json!({ "tag": "Own", "extends": own, "components": { "notes": {} }, "scripts": ["Own"] });
    Setup::new(json!({ "root": { "children": [own, { "tag": "Other", "extends": other }] } }))
        .wire(|engine| script(engine.scenes(Ecs::new().component::<Notes>("notes"))))
}

fn notes(game: &mut Game) -> &mut Notes {
    let own = game.entity("Own");
    world(game).get_mut(own).unwrap()
}

fn move_other(game: &mut Game) {
    let other = game.entity("Other");
    world(game).transform_mut(other).unwrap().position.x = 5.0;
}

/// Notes a number in each update.
struct Measure(fn(&World) -> Option<f32>);

impl Script for Measure {
    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let (own, world) = (cx.entity()?, cx.world()?);
        world.get_mut::<Notes>(own).unwrap().number = self.0(world).unwrap_or(-1.0);
        Ok(())
    }
}

fn measuring(other: serde_json::Value, measure: fn(&World) -> Option<f32>) -> impl Fn() -> Setup {
    move || {
        pair(json!({}), other.clone(), |engine| {
            engine.script_factory("Own", move |_, _| Ok(Measure(measure)))
        })
    }
}

#[test]
fn a_search_sees_a_collider_that_was_moved_after_the_last_collisions() {
    let ray = |world: &World| Some(world.raycast(Vec3::X, Vec3::X, 9.0, SpatialFilter::default())?.distance);
    let setup = measuring(json!({ "components": { "collider": {} } }), ray);
    with_and_without_a_load(setup, move_other, |game| assert_eq!(notes(game).number, 3.5));
}

#[test]
fn world_transforms_are_up_to_date_as_a_frame_begins_though_nothing_is_drawn() {
    let place = |world: &World| Some(world.get::<WorldTransform>(world.find("Other")?)?.position().x);
    with_and_without_a_load(measuring(json!({}), place), move_other, |game| {
        assert_eq!(notes(game).number, 5.0)
    });
}

/// Notes what it overlaps.
#[derive(Default, Serialize, Deserialize)]
struct Zone;

impl Script for Zone {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let own = cx.entity()?;
        let inside = &mut cx.world()?.get_mut::<Notes>(own).unwrap().entities;
        Ok(match event {
            Event::CollisionEntered(contact) => inside.insert(contact.other),
            Event::CollisionExited(contact) => inside.remove(&contact.other),
            _ => false,
        })
    }
}

fn zone() -> Setup {
    let body = json!({ "components": { "collider": {} } });
    pair(body.clone(), body, |engine| engine.script::<Zone>("Own"))
}

#[test]
fn the_end_of_a_contact_names_the_despawned_entity_that_its_beginning_did() {
    let despawn = |game: &mut Game| {
        let other = game.entity("Other");
        assert_eq!(notes(game).entities, [other].into());
        world(game).despawn(other);
    };
    with_and_without_a_load(zone, despawn, |game| assert_eq!(notes(game).entities, [].into()));
}

#[test]
fn stale_references_stay_apart_and_in_their_order() {
    let tenants_of_one_slot = |game: &mut Game| {
        for is_last in [false, false, true] {
            let tenant = world(game).spawn((Transform::IDENTITY,));
            notes(game).entities.insert(tenant);
            _ = is_last || world(game).despawn(tenant);
        }
    };
    with_and_without_a_load(zone, tenants_of_one_slot, |game| {
        let noted = notes(game).entities.clone();
        let are_alive: Vec<_> = noted.iter().map(|&entity| world(game).contains(entity)).collect();
        assert_eq!(are_alive, [true, false, false, true]);
    });
}

#[test]
fn a_system_that_the_game_has_removed_stays_away() {
    let remove = |game: &mut Game| assert!(world(game).remove_system("velocity"));
    with_and_without_a_load(zone, remove, |game| assert!(world(game).systems().eq(["collision"])));
}

#[test]
fn the_next_scene_gets_the_random_numbers_that_it_would_have() {
    let (slot, mut whole) = (Slot::new(), zone().start());
    let enter = |game: &mut Game| {
        cx(game).enter_scene("main.scn.json");
        cx(game.steps(1)).random().clone().bits()
    };
    let second = enter(&mut whole);
    let mut resumed = slot.load(zone(), &slot.save(&mut whole));
    let third = enter(&mut whole);
    assert_eq!(enter(&mut resumed), third);
    assert_ne!(second, third);
}

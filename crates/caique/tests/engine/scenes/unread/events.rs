//! Events for entities whose scripts are still on their way.

use super::named_by_code::jam;
use super::*;

/// Adds the name of each event to its entity's tag.
const EAR: &str = "return { resolve_event = function(self, event) self.entity.tag ..= event.name or '' end }";

fn start(disk: &Disk) -> Game {
    setup(disk, json!({ "root": { "tag": "Root " } }))
        .file("ear.luau", EAR)
        .file("ear.entt.json", r#"{ "tag": "Root ", "scripts": ["ear.luau"] }"#)
        .on_disk()
        .start()
}

fn add_ear(game: &mut Game) -> Entity {
    let own = game.entity("Root ");
    world(game).add_script(own, ScriptCall::new("ear.luau"));
    own
}

fn raise(game: &mut Game, entity: Entity, name: &str) {
    world(game).raise(entity, Event::custom(name, Value::NULL));
}

#[test]
fn an_entity_is_pending_at_once_and_hears_in_order_what_was_raised_meanwhile() {
    for make in [add_ear, |game: &mut Game| spawn(game, "ear.entt.json")] {
        let disk = Disk::new();
        let mut game = start(&disk);
        let _jam = jam(&game);
        let own = make(&mut game);
        assert!(world(&mut game).is_pending(own));
        let child = world(&mut game).spawn_empty(Some(own)).unwrap();
        for (entity, name) in [(own, "a"), (child, "b"), (own, "c")] {
            raise(&mut game, entity, name);
            game.steps(2);
        }
        assert!(world(&mut game).is_pending(own));
        arrive(&mut game, &disk, own);
        raise(&mut game, own, "d");
        assert_eq!(world(game.steps(2)).tag(own), Some("Root abcd"));
    }
}

#[test]
fn a_save_has_them_heard_first() {
    let disk = Disk::new();
    let mut game = start(&disk);
    let _jam = jam(&game);
    let own = add_ear(&mut game);
    raise(&mut game, own, "a");
    let path = game.steps(1).path("saved.scn.json");
    disk.gate.open();
    game.save_scene(&path).unwrap();
    assert!(std::fs::read_to_string(path).unwrap().contains("Root a"));
}

#[test]
fn only_so_many_are_kept_and_that_is_said() {
    let disk = Disk::new();
    let mut game = start(&disk);
    let _jam = jam(&game);
    let own = add_ear(&mut game);
    for _ in 0..10 {
        (0..1000).for_each(|_| raise(&mut game, own, ""));
        game.steps(1);
    }
    assert_eq!(game.problems(), [""; 0]);
    raise(&mut game, own, "a");
    game.steps(1).expect_problem(&["warning", "10000 events", "preload"]);
    arrive(&mut game, &disk, own);
    assert_eq!(world(&mut game).tag(own), Some("Root "));
}

#[test]
fn a_contact_that_has_waited_still_has_the_tag_of_what_is_gone() {
    let ear = "return { resolve_event = function(self, event) self.entity.tag ..= event.other.tag end }";
    let body = |tag| json!({ "tag": tag, "components": { "collider": {} } });
    let disk = Disk::new();
    let scene = json!({ "root": { "children": [body("Root "), body("Shot")] } });
    let mut game = setup(&disk, scene).file("ear.luau", ear).on_disk().start();
    let _jam = jam(&game);
    let (own, shot) = (add_ear(&mut game), game.entity("Shot"));
    world(game.steps(1)).despawn(shot);
    assert!(world(game.steps(4)).is_pending(own));
    arrive(&mut game, &disk, own);
    let world = world(game.steps(1));
    assert_eq!((world.tag(own), world.tag(shot)), (Some("Root ShotShot"), None));
}

//! An edit to an entity applies only the keys that changed.

use super::*;

fn hero(most: u32, speed: u32) -> Json {
    let components = json!({ "health": { "now": 10, "most": most } });
    json!({ "tag": "Hero", "components": components, "scripts": [{ "Counter": { "speed": speed } }] })
}

fn coin(x: i32) -> Json {
    json!({ "extends": "coin.entt.json", "transform": { "position": [x, 0, 0] } })
}

fn coin_prefab() -> [(&'static str, Json); 1] {
    [("coin.entt.json", json!({ "tag": "Coin", "children": [{ "tag": "Glint" }] }))]
}

fn coin_places(game: &mut Game) -> Vec<i32> {
    let coins = world(game).tagged("Coin").collect::<Vec<_>>();
    let mut places: Vec<_> = coins.iter().map(|&coin| transform(game, coin).position.x as i32).collect();
    places.sort_unstable();
    assert_eq!(world(game).tagged("Glint").len(), places.len());
    places
}

fn collect(game: &mut Game, x: f32) {
    let coins = world(game).tagged("Coin").collect::<Vec<_>>();
    let coin = coins.into_iter().find(|&coin| transform(game, coin).position.x == x).unwrap();
    world(game).despawn(coin);
}

#[test]
fn health_place_and_script_state_outlive_an_edit_to_their_entry() {
    let mut game = start(scene_of(json!([hero(10, 1)])), &[]);
    let player = game.steps(5).entity("Hero");
    hurt(&mut game, player, 3);
    world(&mut game).get_mut::<Transform>(player).unwrap().position.x = 7.0;
    let mut edited = hero(20, 2);
    edited["transform"] = json!({ "rotation": [0, 1, 0] });
    game.edit_file(SCENE, scene_of(json!([edited])));
    assert_eq!(health(&mut game, player), Some([3, 20]));
    let Transform { position, rotation, scale } = transform(&mut game, player);
    assert_eq!((position.x, scale), (7.0, Vec3::new(2.0, 6.0, 1.0)));
    assert!(rotation.abs_diff_eq(Quat::from_rotation_y(1.0), 1e-6));
}

#[test]
fn a_collected_coin_stays_collected_wherever_its_entry_goes() {
    let group = |children: Json| json!({ "children": children });
    let mut game = start(scene_of(json!([coin(1), coin(2), coin(3)])), &coin_prefab());
    collect(&mut game, 2.0);
    for (children, places) in [
        (json!([coin(9), coin(1), coin(2), coin(3)]), vec![1, 3, 9]),
        (json!([coin(3), coin(2), coin(8), coin(9), coin(1)]), vec![1, 3, 8, 9]),
        (json!([coin(2), coin(1)]), vec![1]),
        (json!([coin(5), coin(1)]), vec![1]),
        (json!([coin(1), coin(4), group(json!([coin(5)]))]), vec![1, 4]),
        (json!([group(json!([coin(1)])), group(json!([coin(6), coin(5)])), coin(4)]), vec![1, 4, 6]),
    ] {
        assert_eq!(coin_places(game.edit_file(SCENE, scene_of(children))), places);
    }
    game.edit_file(
        "coin.entt.json",
        json!({ "tag": "Coin", "children": [{ "tag": "Halo" }, { "tag": "Glint" }] }),
    );
    assert_eq!((coin_places(&mut game), world(&mut game).tagged("Halo").len()), (vec![1, 4, 6], 3));
}

#[test]
fn an_id_makes_the_match_certain() {
    let entry = |id, tag, x, most| json!({ "id": id, "tag": tag, "transform": { "position": [x, 0, 0] }, "components": { "health": { "most": most } } });
    let mut game =
        start(scene_of(json!([entry("a", "Hero", 1, 5), entry("b", "Foe", 2, 6)])), &coin_prefab());
    let (a, b) = (game.entity("Hero"), game.entity("Foe"));
    hurt(&mut game, a, 3);
    let holder = json!({ "extends": "coin.entt.json", "children": [entry("a", "Ghost", 3, 7)] });
    game.edit_file(SCENE, scene_of(json!([entry("c", "Hero", 1, 5), holder, entry("d", "Foe", 4, 6)])));
    assert_eq!((game.entity("Ghost"), health(&mut game, a)), (a, Some([3, 7])));
    assert_eq!(world(&mut game).parent(a), Some(game.entity("Coin")));
    assert!(!world(&mut game).contains(b));
}

#[test]
fn reformatting_changes_nothing() {
    let (log, before) = (
        Log::default(),
        r#"{"root":{"tag":"Hero","components":{"health":{"now":10,"most":10}},
        "scripts":[{"Counter":{"speed":1,"frames":0}},{"Probe":{"name":"a","fails":""}},"Probe"]}}"#,
    );
    let mut game = watched(setup(before, &log)).start();
    let player = game.steps(2).entity("Hero");
    hurt(&mut game, player, 3);
    log.take();
    game.edit_file(SCENE, r#"// The level.
        { "Root": {
            "scripts": [{ "Counter": { "frames": 0, "speed": 1.0 } }, { "Probe": { "fails": "", "name": "a" } }, { "Probe": {} }],
            "transform": { "position": [0, 0, 0] }, "children": [],
            "components": { "health": { "most": 10, "now": 10, } }, "tag": "Hero",
        } }"#);
    assert_eq!(health(&mut game, player), Some([3, 10]));
    assert_eq!(
        (transform(&mut game, player).scale, log.take_of("attach")),
        (Vec3::new(1.0, 3.0, 0.0), vec![])
    );
}

#[test]
fn components_scripts_and_children_come_and_go() {
    let (log, bare) = (Log::default(), json!({ "root": { "tag": "Hero" } }));
    let mut game = watched(setup(&bare, &log)).start();
    let player = game.entity("Hero");
    let full = json!({ "root": {
        "tag": "Hero", "components": { "health": { "now": 4 } }, "scripts": [{ "Probe": { "name": "hero" } }],
        "children": [{ "tag": "Hat", "scripts": [{ "Probe": { "name": "hat" } }] }],
    } });
    let sorted = |mut names: Vec<String>| {
        names.sort();
        names
    };
    let hat = game.edit_file(SCENE, full).entity("Hat");
    assert_eq!((health(&mut game, player), world(&mut game).parent(hat)), (Some([4, 0]), Some(player)));
    assert_eq!(sorted(log.take_of("attach")), ["hat", "hero"]);
    game.edit_file(SCENE, bare);
    assert_eq!((health(&mut game, player), world(&mut game).len()), (None, 1));
    assert_eq!(sorted(log.take_of("detach")), ["hat", "hero"]);
}

#[test]
fn references_follow_their_ids_even_in_untouched_entries() {
    let with = |owner: &str| {
        let entry = |tag: &str| json!({ "tag": tag, "id": (tag == owner).then_some("goal") });
        let dog = json!({ "tag": "Dog", "components": { "follows": { "whom": { "entity": "goal" } } } });
        let cat = json!({ "tag": "Cat", "scripts": [{ "Counter": { "chases": { "entity": "goal" } } }] });
        scene_of(json!([entry("A"), entry("B"), dog, cat]))
    };
    let mut game = start(with("A"), &[]);
    for owner in ["B", "A"] {
        let goal = game.edit_file(SCENE, with(owner)).entity(owner);
        for follower in ["Dog", "Cat"].map(|tag| game.entity(tag)) {
            assert_eq!(world(&mut game).get::<Follows>(follower).unwrap().whom, Some(goal));
        }
    }
    game.edit_file(SCENE, with("nobody")).expect_problem(&["no entity has the id `goal`"]);
    assert_eq!(game.overlaid(), 1);
}

#[test]
fn a_prefab_reaches_its_instances_whether_named_extended_or_spawned() {
    let base = |now: u32, most: u32| json!({ "tag": "Named", "components": { "health": { "now": now, "most": most } } });
    let heir = json!({ "extends": "base.entt.json", "tag": "Heir" });
    let own =
        json!({ "extends": "heir.entt.json", "tag": "Own", "components": { "health": { "most": 99 } } });
    let files = [("base.entt.json", base(5, 5)), ("heir.entt.json", heir)];
    let mut game = start(scene_of(json!(["base.entt.json", "heir.entt.json", own])), &files);
    let [named, heir, own] = ["Named", "Heir", "Own"].map(|tag| game.entity(tag));
    let all = [named, heir, own, spawn(&mut game, "base.entt.json"), spawn(&mut game, "heir.entt.json")];
    all.iter().for_each(|&entity| hurt(&mut game, entity, 1));
    for most in [8, 9] {
        game.edit_file("base.entt.json", base(5, most));
        assert_eq!(
            all.map(|entity| health(&mut game, entity).unwrap()),
            [most, most, 99, most, most].map(|most| [1, most])
        );
    }
    let fresh = spawn(&mut game, "heir.entt.json");
    assert_eq!(health(&mut game, fresh), Some([5, 9]));
}

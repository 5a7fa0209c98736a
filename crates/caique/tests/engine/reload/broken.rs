//! A broken save is shown once, and the last good version stays.

use super::*;

const PREFAB: &str = "foe.entt.json";

fn foe(most: u32) -> Json {
    json!({ "tag": "Foe", "components": { "health": { "most": most } } })
}

/// Keys that break an entity, and what is said of each.
fn mistakes() -> Vec<(Json, &'static str)> {
    let looks = |material: Json| json!({ "components": { "render-object": { "mesh": "builtin:cube", "material": material } } });
    vec![
        (json!({ "transform": { "position": "here" } }), "expected"),
        (json!({ "components": { "health": { "most": "lots" } } }), "expected"),
        (json!({ "components": { "helth": {} } }), "did you mean `health`"),
        (json!({ "scripts": ["Countr"] }), "did you mean `Counter`"),
        (json!({ "scripts": [{ "Counter": { "speed": "fast" } }] }), "expected"),
        (json!({ "components": { "render-object": { "mesh": "no.obj" } } }), "cannot find `no.obj`"),
        (looks(json!({ "metallic": "very" })), "expected"),
        (looks(json!({ "texture": "no.png" })), "cannot find `no.png`"),
        (json!({ "components": { "follows": { "whom": { "entity": "nobody" } } } }), "no entity has the id"),
        (json!({ "children": ["no.entt.json"] }), "cannot find `no.entt.json`"),
        (json!({ "children": ["loop.entt.json"] }), "contains or extends itself"),
        (json!({ "children": ["double40.entt.json"] }), "limit of 10000000"),
    ]
}

fn game(unloading: &str) -> Game {
    let app = json!({ "main": ["main.wndw.json", SCENE], "unloading-policy": unloading });
    let mut setup = watched(setup(scene_of(json!([PREFAB])), &Log::default()))
        .file("game.app.json", app.to_string())
        .file(PREFAB, foe(1).to_string())
        .file("loop.entt.json", r#"{ "extends": "loop.entt.json" }"#)
        .file("double0.entt.json", "{}");
    for level in 1..=40 {
        let below = format!("double{}.entt.json", level - 1);
        setup = setup
            .file(&format!("double{level}.entt.json"), json!({ "children": [below, below] }).to_string());
    }
    setup.start()
}

#[test]
fn each_mistake_in_a_scene_or_a_prefab_is_shown_once_until_it_is_undone() {
    std::thread::scope(|scope| {
        for unloading in ["app", "scene", "unused"] {
            scope.spawn(move || make_each_mistake(game(unloading)));
        }
    });
}

fn make_each_mistake(mut game: Game) {
    let named = game.entity("Foe");
    for (file, good) in [(SCENE, scene_of(json!([PREFAB]))), (PREFAB, foe(1))] {
        let broken = |mistake: &Json| match file {
            SCENE => {
                scene_of(json!([{ "extends": PREFAB, "components": { "health": { "most": 2 } } }, mistake]))
            }
            _ => json!({ "tag": "Foe", "components": { "health": { "most": 2 } }, "children": [mistake] }),
        };
        let all = mistakes().into_iter().map(|(mistake, says)| (broken(&mistake).to_string(), says));
        for (text, says) in all.chain([("{ \"tag\": ".to_owned(), file), (String::new(), file)]) {
            game.write(file, &text);
            game.play_until(|game| game.overlaid() > 0);
            game.edit_file("unrelated.mat.json", "{}").expect_problem(&[says]);
            let spawned = spawn(&mut game, PREFAB);
            assert_eq!([named, spawned].map(|foe| health(&mut game, foe)), [Some([0, 1]); 2], "{text}");
            world(&mut game).despawn(spawned);
            assert_eq!((world(&mut game).len(), game.overlaid()), (2, 1), "{text}");
            game.write(file, good.to_string());
            game.play_until(|game| game.overlaid() == 0);
        }
    }
    assert_eq!(health(game.edit_file(PREFAB, foe(3)), named), Some([0, 3]));
}

#[test]
fn an_edit_that_waits_for_another_file_goes_in_when_that_is_mended() {
    let mut game = game("app");
    game.edit_file(SCENE, scene_of(json!([PREFAB, "new/pet.entt.json"]))).expect_problem(&["cannot find"]);
    game.write("new/pet.entt.json", r#"{ "tag": "Pet", "scripts": ["Countr"] }"#);
    game.play_until(|game| {
        caique::core::App::problems(game).iter().any(|error| error.message().contains("Countr"))
    });
    game.expect_problem(&["Countr"]);
    game.write("new/pet.entt.json", r#"{ "tag": "Pet" }"#);
    game.play_until(|game| game.overlaid() == 0);
    game.entity("Pet");
}

#[test]
fn old_problems_do_not_block_later_edits() {
    let with = |most: u32| {
        let ghost = json!({ "tag": "Ghost", "components": { "render-object": { "mesh": "no.obj", "color": [0, 0, most] } } });
        scene_of(json!([{ "components": { "helth": {} }, "scripts": ["Countr"] }, ghost, foe(most)]))
    };
    let mut game = start(with(0), &[]);
    assert_eq!(game.problems().len(), 3);
    let (foe, ghost) = (game.edit_file(SCENE, with(1)).entity("Foe"), game.entity("Ghost"));
    assert_eq!((health(&mut game, foe), game.overlaid()), (Some([0, 1]), 0));
    assert_eq!(world(&mut game).get::<RenderObject>(ghost).unwrap().color.b, 1.0);
    assert_eq!(game.problems(), [""; 0], "an entry that was not touched is not read again");
}

#[test]
fn mending_a_mistake_does_not_report_it_again() {
    let with = |mesh: &str, key: &str| {
        scene_of(json!([{ "components": { "render-object": { "mesh": mesh, key: "#ff0000" } } }]))
    };
    let mut game = start(with("no.obj", "colr"), &[]);
    assert_eq!(game.problems().len(), 2);
    assert_eq!(game.edit_file(SCENE, with("builtin:cube", "color")).problems(), [""; 0]);
}

#[test]
fn a_file_can_be_renamed_and_then_named_anew() {
    let with =
        |mesh: &str| scene_of(json!([{ "components": { "camera": {}, "render-object": { "mesh": mesh } } }]));
    let setup = watched(setup(with("rock.obj"), &Log::default()));
    let mut game = setup.file("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").drawn().start();
    std::fs::rename(game.steps(1).path("rock.obj"), game.path("stone.obj")).unwrap();
    game.play_until(|game| game.overlaid() == 1);
    game.expect_problem(&["rock.obj"]);
    assert_eq!(game.edit_file(SCENE, with("stone.obj")).overlaid(), 0);
}

#[test]
fn a_save_names_a_file_that_was_missing_from_the_root() {
    let looks =
        json!({ "components": { "render-object": { "mesh": "a.obj", "material": { "texture": "a.png" } } } });
    let mut game = start(scene_of(json!(["props/a.entt.json"])), &[("props/a.entt.json", looks)]);
    let save = game.path("out.scn.json");
    game.save_scene(&save).unwrap();
    let text = std::fs::read_to_string(save).unwrap();
    assert!(text.contains("\"res://props/a.obj\"") && text.contains("\"res://props/a.png\""), "{text}");
    assert!(game.problems().iter().all(|problem| problem.contains("cannot find")));
}

#[test]
fn a_transform_that_leaves_the_components_is_not_lost() {
    let placed = |x: u8| json!({ "position": [x, 0, 0] });
    let mut game = start(scene_of(json!([{ "tag": "Foe", "components": { "transform": placed(1) } }])), &[]);
    let foe =
        game.edit_file(SCENE, scene_of(json!([{ "tag": "Foe", "transform": placed(2) }]))).entity("Foe");
    assert_eq!(transform(&mut game, foe).position.x, 2.0);
}

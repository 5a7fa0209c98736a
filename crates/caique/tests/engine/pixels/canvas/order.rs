//! What lies over what.

use super::*;
use crate::reload::watched;

#[test]
fn layers_come_first_then_depth_then_y_then_the_order_of_pushing() {
    let (mut studio, mut random) = (Studio::new(), Random::new(4));
    let white = studio.sprite(1, &[[255; 4]]).with_size(Vec2::splat(9.0));
    for count in [40, 2000] {
        let mut thing = |number: u32| {
            let [layer, z, x, y, kind, y_sort] = [3, 2, 64, 64, 2, 2].map(|most| random.below(most) as i32);
            (layer - 1, z, x, y, kind == 0, y_sort == 0, [(number >> 8) as u8, number as u8, 255])
        };
        let mut things: Vec<_> = (0..count).map(&mut thing).collect();
        let shown = studio.paint(|pen| {
            for &(layer, z, x, y, is_sprite, y_sort, rgb) in &things {
                let place = moved(x as f32 + 0.5, y as f32 + 0.5, z as f32);
                let mut pen = pen.reborrow().with_placement(place).with_layer(layer).with_y_sort(y_sort);
                match is_sprite {
                    true => pen.sprite(&white.clone().with_color(color(rgb))),
                    false => pen.rect(Rect::centered(Vec2::ZERO, Vec2::splat(9.0)), color(rgb)),
                }
            }
        });
        things.sort_by_key(|&(layer, z, _, y, _, y_sort, _)| (layer, z, y_sort.then_some(-y)));
        for at in shown.places() {
            let covers = |x: i32, y: i32| (x - at.x as i32).abs() <= 4 && (63 - y - at.y as i32).abs() <= 4;
            let top = things.iter().rfind(|thing| covers(thing.2, thing.3));
            assert_eq!(shown.at(at.x, at.y), top.map_or(BLACK, |thing| thing.6), "at {at} of {count}");
        }
        assert_eq!((studio.stats.draw_calls, studio.stats.instances), (1, count as usize));
    }
}

#[test]
fn meshes_hide_the_world_behind_them_and_never_the_screen() {
    let mut studio = Studio::new();
    let wall = studio.wall(flat(color(RED)));
    let shown = studio.shoot(|frame| {
        frame.screen(Anchor::Center).with_layer(-9).rect(rect(0.0, 0.0, 2.0, 2.0), Color::WHITE);
        frame.push_camera(&deep_camera(), moved(0.0, 0.0, 2.0));
        put(frame, wall, STILL);
        frame
            .world()
            .with_placement(moved(0.0, 0.0, -2.0))
            .with_layer(5)
            .rect(rect(-3.0, -3.0, 6.0, 6.0), color(BLUE));
        frame.world().with_placement(moved(0.0, 0.0, 1.0)).rect(rect(-0.25, -0.25, 0.5, 0.5), color(GREEN));
    });
    assert_eq!(
        [WHITE, GREEN, RED, BLUE].map(|rgb| shown.count(rgb)),
        [4, 256 - 4, 1024 - 256, 48 * 48 - 1024]
    );
}

/// A shape, or for an odd `number` a sprite, which hides all before it but for a strip on the left.
fn card(number: u8) -> Value {
    let keys = json!({ "size": [64, 64], "pivot": [0, 0.5], "color": [number, 255, 0] });
    let mut card =
        json!({ "tag": format!("Card{number}"), "transform": at(f32::from(number) - 32.0, 0.0, 0.0) });
    card["components"][["shape", "sprite"][usize::from(number % 2)]] = keys;
    if number % 2 == 1 {
        card["components"]["sprite"]["texture"] = "white.png".into();
    }
    card
}

fn table(cards: impl IntoIterator<Item = u8>) -> Value {
    let root = json!({ "components": { "camera": { "type": "orthographic" } }, "children": Vec::from_iter(cards.into_iter().map(card)) });
    json!({ "background": "#000000", "root": root })
}

fn cards(game: &mut Game) -> Vec<u8> {
    let shown = Picture::of(game.steps(1));
    let mut numbers: Vec<_> =
        (0..SIDE).map(|x| shown.at(x, 9)).filter(|&rgb| rgb != BLACK).map(|rgb| rgb[0]).collect();
    numbers.dedup();
    numbers
}

#[test]
fn equal_layers_keep_the_order_of_making_through_spawns_despawns_and_saves() {
    let setup = || {
        let setup = Setup::new(table(0..6)).file("white.png", png(1, &[[255; 4]])).drawn();
        (6..10)
            .fold(setup, |setup, number| setup.file(&format!("{number}.entt.json"), card(number).to_string()))
    };
    let mut game = setup().start();
    assert_eq!(cards(&mut game), [0, 1, 2, 3, 4, 5]);
    let [one, two, three] = ["Card1", "Card2", "Card3"].map(|tag| game.entity(tag));
    let (root, assets) = (game.entities().unwrap().parent(one), game.assets().clone());
    let all = game.entities().unwrap();
    // The new ones take the slots of the old, and come in the file in another order than they were made in.
    assert!(all.despawn(one) && all.despawn(two));
    for (number, parent) in [(6, None), (7, root), (8, None), (9, root)] {
        all.spawn_prefab(&assets.handle(&format!("{number}.entt.json")), parent).unwrap();
    }
    all.set_active(three, false);
    assert_eq!(cards(&mut game), [0, 4, 5, 6, 7, 8, 9]);
    game.entities().unwrap().set_active(three, true);
    assert_eq!(cards(&mut game), [0, 3, 4, 5, 6, 7, 8, 9]);

    let (folder, mut again) = (tempfile::TempDir::new().unwrap(), setup());
    let path = folder.path().join("save.scn.json");
    game.save_scene(&path).unwrap();
    again.options.scene = Some(path.display().to_string());
    assert_eq!(cards(&mut again.start()), [0, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn a_new_tenant_of_a_slot_is_on_top_though_the_set_of_slots_is_the_same() {
    let setup = Setup::new(table([0, 2, 4])).file("6.entt.json", card(6).to_string());
    let mut game = setup.drawn().start();
    assert_eq!(cards(&mut game), [0, 2, 4]);
    let (old, prefab) = (game.entity("Card2"), game.assets().handle("6.entt.json"));
    game.entities().unwrap().despawn(old);
    assert_eq!(game.entities().unwrap().spawn_prefab(&prefab, None).unwrap().index(), old.index());
    assert_eq!(cards(&mut game), [0, 4, 6]);
}

#[test]
fn an_entity_that_an_edit_adds_takes_its_place_in_the_file() {
    let mut game = watched(Setup::new(table([0, 4, 6])).drawn()).start();
    assert_eq!(cards(game.steps(1).edit_file("main.scn.json", table([0, 2, 4, 6]))), [0, 2, 4, 6]);
}

#[test]
fn a_screen_subtree_is_measured_from_its_anchor_whatever_is_above_it() {
    let dot =
        |x: f32, y: f32| json!({ "transform": at(x, y, 0.0), "components": { "shape": { "size": [2, 2] } } });
    let anchors =
        ["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"];
    for (place, anchor) in (0..).zip(anchors) {
        let [x, y] = [place % 3, place / 3].map(|third: u32| third as f32 - 1.0);
        let hud = json!({ "transform": at(-2.0 * x, 2.0 * y, 0.0), "components": { "screen": { "anchor": anchor } }, "children": [dot(-3.0 * x, 3.0 * y)] });
        let hidden = json!({ "active": false, "components": { "screen": {} }, "children": [dot(9.0, 9.0)] });
        let outer = json!({ "transform": at(7.0, 7.0, 7.0), "children": [hud, hidden] });
        // No camera, and no warning of that.
        let shown = picture(bare_scene(vec![outer]));
        assert_eq!(
            shown.extent(),
            Some([(31.0 + 27.0 * x) as u32, (31.0 + 27.0 * y) as u32, 2, 2]),
            "{anchor}"
        );
    }
    let mut game = bare_scene(vec![dot(0.0, 0.0)]).start();
    assert_eq!(Picture::of(game.steps(3)).extent(), None);
    game.expect_problem(&["no active camera"]);
}

#[test]
fn on_the_screen_children_lie_over_their_parent_and_nothing_is_drawn_twice() {
    let square =
        |side: u32, rgb: Rgb| flat_entity(json!({ "shape": { "size": [side, side], "color": rgb } }));
    let (mut hud, mut inner) = (square(8, RED), square(4, GREEN));
    inner["components"]["screen"] = json!({});
    (hud["components"]["screen"], hud["children"]) = (json!({}), json!([inner, square(2, BLUE)]));
    let mut game = scene([hud]).start();
    let shown = Picture::of(game.steps(1));
    assert_eq!(
        ([RED, GREEN, BLUE].map(|rgb| shown.count(rgb)), game.last_frame().instances),
        ([48, 12, 4], 3)
    );
}

#[test]
fn a_mesh_under_a_screen_is_warned_of_once() {
    let gem = json!({ "tag": "Gem", "components": { "render-object": { "mesh": "builtin:cube" } } });
    let hud = json!({ "components": { "screen": {} }, "children": [gem] });
    let mut game = bare_scene(vec![hud, json!({ "components": { "camera": {} } })]).start();
    game.steps(3).expect_problem(&["warning", "`Gem`", "under a `screen`", "stays in the world"]);
}

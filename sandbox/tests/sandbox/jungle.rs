//! The sandbox's 2D scene.

use caique::prelude::*;
use caique::testing::Playtest;

use crate::play::{sandbox, start, transform};

fn jungle() -> Playtest {
    let mut game = start(sandbox("jungle"));
    game.steps(2);
    game
}

fn places(game: &mut Playtest, tag: &str) -> Vec<Vec3> {
    let entities = game.entities().unwrap();
    entities.find_all(tag).into_iter().map(|entity| entities.transform(entity).unwrap().position).collect()
}

fn clip(game: &mut Playtest) -> String {
    let entities = game.entities().unwrap();
    entities.playing_clip(entities.find("Parrot").unwrap()).unwrap().name.into_owned()
}

fn put_parrot(game: &mut Playtest, position: Vec3, frames: u64) {
    let world = game.entities().unwrap().world().unwrap();
    world.insert(world.find("Parrot").unwrap(), Velocity::default());
    transform(game, "Parrot").position = position;
    game.steps(frames);
}

#[test]
fn the_parrot_walks_on_the_map_until_it_falls_on_thorns() {
    let mut game = jungle();
    game.press(KeyCode::Right);
    game.steps(8);
    let walked = transform(&mut game, "Parrot").position;
    assert!(walked.x > 100.0 && (walked.y + 160.0).abs() < 0.1 && clip(&mut game) == "walk", "{walked}");
    assert!((0..24).any(|_| game.step() && clip(&mut game) == "hurt"));
}

#[test]
fn a_beetle_hurts_from_the_side_and_is_flattened_from_above() {
    let mut game = jungle();
    let beetles = places(&mut game, "Beetle");
    put_parrot(&mut game, beetles[0] + Vec3::new(-8.0, 0.1, 0.0), 2);
    assert_eq!(clip(&mut game), "hurt");
    let above = places(&mut game, "Beetle")[0] + Vec3::Y * 14.0;
    put_parrot(&mut game, above, 16);
    assert_eq!(places(&mut game, "Beetle").len(), beetles.len() - 1);
}

#[test]
fn the_nest_is_content_only_with_all_the_fruit() {
    let mut game = jungle();
    let visit_nest = |game: &mut Playtest| {
        let nest = places(game, "Nest")[0];
        put_parrot(game, nest + Vec3::Y, 2);
        let entities = game.entities().unwrap();
        ["Nag", "Banner"].map(|tag| entities.is_active(entities.find(tag).unwrap()))
    };
    assert_eq!(visit_nest(&mut game), [true, false]);
    let fruit = places(&mut game, "Fruit");
    fruit.iter().for_each(|&place| put_parrot(&mut game, place - Vec3::Y * 4.0, 1));
    assert_eq!(visit_nest(&mut game), [false, true]);
    game.steps(8);
    assert!(fruit.len() > 5 && places(&mut game, "Fruit").is_empty());
}

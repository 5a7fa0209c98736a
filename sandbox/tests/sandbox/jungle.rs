//! The sandbox's 2D scene.

use caique::core::App;
use caique::prelude::*;

use crate::scenes::{sandbox, start, steps, transform};

fn jungle() -> App {
    let mut app = start(sandbox("jungle").with_renderer("none"));
    steps(&mut app, 2);
    app
}

fn places(app: &mut App, tag: &str) -> Vec<Vec3> {
    let entities = app.entities().unwrap();
    entities.find_all(tag).into_iter().map(|entity| entities.transform(entity).unwrap().position).collect()
}

fn clip(app: &mut App) -> String {
    let entities = app.entities().unwrap();
    entities.playing_clip(entities.find("Parrot").unwrap()).unwrap().name.into_owned()
}

fn put_parrot(app: &mut App, position: Vec3, frames: usize) {
    let world = app.entities().unwrap().world().unwrap();
    world.insert(world.find("Parrot").unwrap(), Velocity::default());
    transform(app, "Parrot").position = position;
    steps(app, frames);
}

#[test]
fn the_parrot_walks_on_the_map_until_it_falls_on_thorns() {
    let mut app = jungle();
    app.send(Event::press(KeyCode::Right));
    steps(&mut app, 8);
    let walked = transform(&mut app, "Parrot").position;
    assert!(walked.x > 100.0 && (walked.y + 160.0).abs() < 0.1 && clip(&mut app) == "walk", "{walked}");
    assert!((0..24).any(|_| app.step() && clip(&mut app) == "hurt"));
}

#[test]
fn a_beetle_hurts_from_the_side_and_is_flattened_from_above() {
    let mut app = jungle();
    let beetles = places(&mut app, "Beetle");
    put_parrot(&mut app, beetles[0] + Vec3::new(-8.0, 0.1, 0.0), 2);
    assert_eq!(clip(&mut app), "hurt");
    let above = places(&mut app, "Beetle")[0] + Vec3::Y * 14.0;
    put_parrot(&mut app, above, 16);
    assert_eq!(places(&mut app, "Beetle").len(), beetles.len() - 1);
}

#[test]
fn the_nest_is_content_only_with_all_the_fruit() {
    let mut app = jungle();
    let visit_nest = |app: &mut App| {
        let nest = places(app, "Nest")[0];
        put_parrot(app, nest + Vec3::Y, 2);
        let entities = app.entities().unwrap();
        ["Nag", "Banner"].map(|tag| entities.is_active(entities.find(tag).unwrap()))
    };
    assert_eq!(visit_nest(&mut app), [true, false]);
    let fruit = places(&mut app, "Fruit");
    fruit.iter().for_each(|&place| put_parrot(&mut app, place - Vec3::Y * 4.0, 1));
    assert_eq!(visit_nest(&mut app), [false, true]);
    steps(&mut app, 8);
    assert!(fruit.len() > 5 && places(&mut app, "Fruit").is_empty());
}

//! Each example does what its first line says.

use caique::core::{Engine, Reporter, RunOptions};
use caique::prelude::*;
use caique::testing::Playtest;

use super::hecs_scene::FOUNTAIN;
use super::run::{assert_one, on_hecs, unseen};
use super::svg_renderer::Svg;
use super::{embedded_assets, hand_written_scene, own_kinds, svg, svg_renderer};
use crate::process::Folder;

/// The text in the picture after two seconds, and the very places of the drops.
fn fountain(engine: Engine, app: &str) -> (Vec<String>, Vec<String>) {
    let folder = Folder::empty();
    let mut game = Playtest::start(engine.renderer("svg", Svg(folder.path("frame.svg"))), app).unwrap();
    game.steps(120).screenshot().unwrap_err();
    let entities = game.entities().unwrap();
    let place = |drop| format!("{:?}", entities.world_transform(drop).unwrap());
    let mut drops: Vec<_> = entities.find_all("Drop").into_iter().map(place).collect();
    let mut lines: Vec<_> =
        std::fs::read_to_string(folder.path("frame.svg")).unwrap().lines().map(String::from).collect();
    drops.sort();
    lines.retain(|line| line.starts_with("<text"));
    (lines, drops)
}

#[test]
fn the_fountain_plays_the_same_on_hecs_and_from_inside_the_program() {
    let (text, drops) = fountain(caique::engine(), FOUNTAIN);
    // A drop is thrown every 0.02 s, and flies for 1.6 s.
    assert!(text[0].contains(">20 drops have landed<") && drops.len() == 80, "{text:?} {}", drops.len());
    let wanted = (text, drops);
    assert_eq!(fountain(on_hecs(), FOUNTAIN), wanted);
    assert_eq!(fountain(caique::engine().assets(embedded_assets::assets()), "."), wanted);
}

#[test]
fn the_fountain_looks_the_same_on_hecs() {
    let [ours, theirs] = [caique::engine(), on_hecs()]
        .map(|engine| Playtest::start(engine, FOUNTAIN).unwrap().steps(40).screenshot().unwrap());
    let pixels = || ours.rgba().chunks(4).zip(theirs.rgba().chunks(4));
    assert!(pixels().filter(|(ours, _)| ours[2] > 150).count() > 1000);
    // The two multiply matrices in different orders.
    assert!(pixels().filter(|(ours, theirs)| ours[2].abs_diff(theirs[2]) > 2).count() < 20);
}

#[test]
fn the_svg_of_a_real_scene_is_close_to_what_opengl_draws() {
    let folder = Folder::empty();
    svg_renderer::write("jungle", folder.path("jungle.svg")).unwrap();
    let written = svg::picture(&folder.path("jungle.svg"));
    let options = RunOptions::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sandbox.app.json"));
    let options = options.with_scene("jungle").with_fixed_step(0.0);
    let drawn =
        Playtest::start_with(sandbox::with_scripts(caique::engine()), options).unwrap().steps(1).screenshot();
    let is_close = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).all(|(a, b)| a.abs_diff(*b) < 8);
    let close = written.rgba().chunks(4).zip(drawn.unwrap().rgba().chunks(4)).filter(is_close).count();
    let share = close as f32 / (written.width() * written.height()) as f32;
    assert!(share > 0.7, "{share}");
    assert!(std::fs::read_to_string(folder.path("jungle.svg")).unwrap().contains(">0 / 10</text>"));
}

#[test]
fn in_the_svg_of_the_showcase_the_sea_hides_its_bed() {
    let folder = Folder::empty();
    svg_renderer::write("showcase", folder.path("showcase.svg")).unwrap();
    let written = svg::picture(&folder.path("showcase.svg"));
    for (x, y) in [(1100, 650), (900, 560), (100, 520)] {
        let [red, green, blue, _] = written.pixel(x, y).unwrap();
        assert!(red < 40 && green > 100 && blue > 100, "{red} {green} {blue} at {x}, {y}");
    }
}

#[test]
fn the_bat_returns_the_ball_if_it_is_moved_there() {
    let hits = |frames_held| {
        let (folder, mut game) =
            (Folder::empty(), Playtest::start_with(hand_written_scene::engine(), unseen(".")).unwrap());
        game.press(KeyCode::Right).steps(frames_held).release(KeyCode::Right).steps(70 - frames_held);
        assert!(game.entities().is_err());
        game.save_scene(folder.path("end.scn.json")).unwrap();
        let save: serde_json::Value =
            serde_json::from_slice(&std::fs::read(folder.path("end.scn.json")).unwrap()).unwrap();
        save["saved"]["state"]["hits"].as_u64().unwrap()
    };
    assert_eq!([hits(1), hits(20)], [0, 1]);
}

#[test]
fn guards_walk_routes_of_either_format_and_a_save_keeps_them() {
    let (folder, mut game) =
        (Folder::empty(), Playtest::start_with(own_kinds::engine(), unseen(own_kinds::ASSETS)).unwrap());
    assert!(game.steps(30).position("Dog").unwrap().abs_diff_eq(Vec3::X * -120.0, 0.01));
    assert!(game.steps(100).position("Guard").unwrap().abs_diff_eq(Vec3::new(200.0, 60.0, 0.0), 2.1));
    game.save_scene(folder.path("yard.scn.json")).unwrap();
    let options = unseen(own_kinds::ASSETS).with_scene(folder.path("yard.scn.json").to_str().unwrap());
    let mut loaded = Playtest::start_with(own_kinds::engine(), options).unwrap();
    for tag in ["Guard", "Dog"] {
        assert_eq!(loaded.steps(100).position(tag).unwrap(), game.steps(100).position(tag).unwrap());
    }
}

#[test]
fn a_check_finds_the_line_of_a_mistake_in_a_route() {
    let (folder, reporter) = (Folder::empty(), Reporter::collecting());
    std::fs::copy(format!("{}/yard.app.json", own_kinds::ASSETS), folder.path("yard.app.json")).unwrap();
    folder.write("yard.route", "\u{feff}1 2\r\n\r\n3 east\r\n");
    let report = own_kinds::engine()
        .report_to(reporter.clone())
        .check(&RunOptions::new(folder.path("yard.app.json")))
        .unwrap();
    assert_eq!((report.files, report.errors), (2, 1));
    assert_one(reporter.take(), &["expected an X and a Y", "yard.route:3"]);
}

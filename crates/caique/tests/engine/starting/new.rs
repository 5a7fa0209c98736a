//! The game that `new` makes, and where it refuses to make one.

use std::fs;
use std::path::{Path, PathBuf};

use caique::prelude::*;
use caique::testing::Playtest;
use tempfile::TempDir;

use super::{caique, play, player, run};

fn made() -> TempDir {
    let folder = TempDir::new().unwrap();
    caique(folder.path(), &["new", "."]);
    folder
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let inside = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    inside.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn text(game: &mut Playtest, tag: &str) -> String {
    game.component(tag, "text").unwrap().field("text").unwrap().as_str().unwrap().into()
}

#[test]
fn it_checks_cleanly_under_any_name_and_says_what_to_do_next() {
    let folder = TempDir::new().unwrap();
    let name = if cfg!(unix) { r#"new/Zoë's "best" \ game"# } else { "new/Zoë's game" };
    let said = caique(folder.path(), &["new", name]);
    assert!(said.contains("cd \"new/Zoë") && said.contains("caique pack"), "{said}");
    assert_eq!(caique(folder.path(), &["check", name]), "checked 16 files: no errors\n");
}

#[test]
fn every_file_that_editors_are_pointed_to_is_there() {
    for (words, root) in [(&["new", "."][..], ""), (&["new", ".", "--rust"], "assets")] {
        let folder = TempDir::new().unwrap();
        caique(folder.path(), words);
        let json =
            |path: &Path| Value::parse(caique::core::Source::new("", fs::read(path).unwrap())).unwrap();
        let assets = files(&folder.path().join(root)).into_iter().filter(|path| {
            [".app.json", ".scn.json", ".entt.json"].iter().any(|end| path.to_string_lossy().ends_with(end))
        });
        let mut named: Vec<_> = assets
            .map(|path| path.with_file_name(json(&path).field("$schema").unwrap().as_str().unwrap()))
            .collect();
        let settings = json(&folder.path().join(".vscode/settings.json"));
        let mut urls: Vec<_> =
            settings.field("json.schemas").unwrap().items().flat_map(|item| item.field("url")).collect();
        urls.extend(settings.field("luau-lsp.types.definitionFiles").unwrap().field("@caique"));
        named.extend(urls.iter().map(|url| folder.path().join(url.as_str().unwrap())));
        assert!(named.len() > 20 && named.iter().all(|path| path.is_file()), "{named:?}");
    }
}

#[test]
fn it_overwrites_nothing_and_leaves_nothing_when_it_fails() {
    for (mine, cause) in [
        ("scripts/player.luau", "is there already"),
        (".gitignore", "is there already"),
        ("mine.app.json", "is there already"),
        ("sounds", "cannot write"),
    ] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(mine);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, "mine").unwrap();
        let (status, said) = run(player(), folder.path(), &["new", "."]);
        assert!(status == 1 && said.contains(mine) && said.contains(cause), "{said}");
        assert_eq!((fs::read_to_string(&path).unwrap(), files(folder.path())), ("mine".into(), vec![path]));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

/// Steers with the stick, and jumps where the ground ends.
fn go_to(game: &mut Playtest, x: f32, z: f32) {
    let pad = GamepadId::default();
    let arrived = game.step_until(600, |game| {
        let (player, place) = (game.entity("Player").unwrap(), game.position("Player").unwrap());
        let way = Vec2::new(x - place.x, place.z - z);
        game.send(Event::StickMoved(pad, Stick::Left, (way * 0.6).clamp_length(0.4, 1.0)));
        let ahead = place + Vec3::new(way.x, 0.0, -way.y).normalize_or_zero() * 0.5;
        let entities = game.entities().unwrap();
        let filter = SpatialFilter::default().with_except(player).with_solid_only(true);
        let is_grounded = entities.is_grounded(player);
        if entities.raycast(ahead, Vec3::NEG_Y, 1.0, filter).is_none() && is_grounded {
            game.tap(KeyCode::Space);
        }
        way.length() < 0.4 && is_grounded
    });
    arrived.unwrap_or_else(|_| panic!("({x}, {z}) was not reached from {:?}", game.position("Player")));
}

#[test]
fn it_can_be_won_and_played_again() {
    let folder = made();
    let mut game = play(folder.path());
    game.send(Event::GamepadConnected(GamepadId::default()));
    let route = [
        (-2., -2.),
        (-9., -3.),
        (-9., -4.),
        (-9., -2.),
        (0., -3.),
        (9., -4.),
        (0., -3.),
        (0., -9.),
        (5.5, -13.),
        (0., -9.),
        (-4., -15.),
    ];
    route.into_iter().for_each(|(x, z)| go_to(&mut game, x, z));
    assert!(
        text(game.steps(60), "Score").starts_with("Gems 6 of 6")
            && text(&mut game, "Message").starts_with("You win")
    );
    assert!(game.stored("best").is_some() && game.count("Spark") == 0);
    assert!(text(game.tap(KeyCode::R).steps(3), "Score").starts_with("Gems 0 of 6"));
}

#[test]
fn a_ball_that_falls_into_the_sea_comes_back() {
    let folder = made();
    let mut game = play(folder.path());
    game.press(KeyCode::S).step_until(200, |game| game.position("Player").unwrap().y < -3.0).unwrap();
    let place = game.release(KeyCode::S).steps(90).position("Player").unwrap();
    assert!(place.distance(Vec3::new(0.0, 0.5, 3.0)) < 0.01, "{place}");
}

#[test]
fn it_shows_a_red_ball_on_grass() {
    let folder = made();
    let picture = Playtest::start(caique::engine(), folder.path()).unwrap().steps(2).screenshot().unwrap();
    let count =
        |is: fn([u8; 4]) -> bool| picture.rgba().as_chunks().0.iter().filter(|pixel| is(**pixel)).count();
    assert!(count(|[red, green, blue, _]| red > 180 && green < 110 && blue < 90 && blue > green / 3) > 500);
    assert!(count(|[red, green, blue, _]| green > red.max(blue).saturating_add(30)) > 100_000);
}

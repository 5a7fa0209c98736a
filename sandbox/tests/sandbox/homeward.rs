//! Homeward, the game in JSON and Luau.

use caique::core::RunOptions;
use caique::prelude::*;
use caique::testing::Playtest;

use crate::play::{ASSETS, engine, text};

const ALONE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/homeward");
const WIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/homeward-win.json");

fn options(app: &str) -> RunOptions {
    RunOptions::new(app).with_renderer("none").with_fixed_step(0.02)
}

/// In the plain player, with the parrot standing at the start.
fn level() -> Result<Playtest> {
    let mut game = Playtest::start_with(caique::engine(), options(ALONE))?;
    game.steps(1).tap(GamepadButton::A).steps(10);
    Ok(game)
}

fn put_parrot(game: &mut Playtest, x: f32, y: f32) -> Result {
    let parrot = game.entity("Parrot")?;
    game.entities()?.transform_mut(parrot).ok_or("it has no transform")?.position = Vec3::new(x, y, 0.0);
    Ok(())
}

/// Three lives are worth 600.
fn expect_flawless_win(game: &mut Playtest) -> Result {
    assert_eq!(text(game.finish(), "Heading")?, "Home at last!");
    let points: Vec<u32> = text(game, "Points")?.lines().map(|line| line.parse().unwrap()).collect();
    assert!(points[0] >= 300 && points[1] == 600 && points[2] > 0, "{points:?}");
    assert_eq!(
        game.stored("homeward-best").ok_or("no best score")?.decode::<u32>()?,
        points[..3].iter().sum::<u32>()
    );
    Ok(())
}

#[test]
fn a_typed_replay_wins_in_the_plain_player() -> Result {
    expect_flawless_win(&mut Playtest::start_with(caique::engine(), options(ALONE).with_replay(WIN))?)
}

#[test]
fn a_gamepad_loses_three_lives_and_the_next_run_has_the_score() -> Result {
    let mut game = level()?;
    game.press(GamepadButton::DpadRight);
    // It hops up the first hill, and then walks into whatever comes.
    game.step_until(1500, |game| {
        match game.position("Parrot") {
            Ok(parrot) if (170.0..200.0).contains(&parrot.x) => game.press(GamepadButton::A),
            Ok(parrot) if (210.0..240.0).contains(&parrot.x) => game.tap(GamepadButton::A),
            _ => game.release(GamepadButton::A),
        };
        game.count("Heading") == 1
    })?;
    assert_eq!([text(game.steps(1), "Heading")?, text(&mut game, "Best")?], ["Game over", "A new best!"]);
    let score = text(&mut game, "Points")?.lines().last().ok_or("no score")?.to_owned();
    assert_ne!(score, "0");

    let mut game = game.restart(caique::engine())?;
    assert_eq!(text(game.steps(1), "Best")?, format!("Best {score}"));
    Ok(())
}

#[test]
fn a_pause_freezes_a_jump_and_the_mouse_works_its_buttons() -> Result {
    let places = |pauses: bool| -> Result<[Vec3; 2]> {
        let mut game = level()?;
        game.press(KeyCode::Right).press(KeyCode::Space).steps(5);
        if pauses {
            assert_eq!(game.click([1236.0, 44.0]).steps(40).scene_name(), "Homeward pause");
            game.click([640.0, 328.0]).steps(1);
        } else {
            game.steps(1);
        }
        Ok([game.steps(3).position("Parrot")?, game.position("Wasp")?])
    };
    let [parrot, wasp] = places(false)?;
    assert!(parrot.y > -320.0, "{parrot}");
    assert_eq!(places(true)?, [parrot, wasp]);
    Ok(())
}

#[test]
fn a_jump_is_forgiven_just_after_a_ledge_and_just_before_the_ground() -> Result {
    let rise = |game: &mut Playtest| -> Result<f32> {
        Ok(game.component("Parrot", "velocity")?.field("linear").ok_or("no speed")?.decode::<[f32; 3]>()?[1])
    };
    // A jump starts at 255, and a flap at 190.
    for (frames_in_the_air, speed) in [(3, 255.0), (10, 190.0)] {
        let mut game = level()?;
        put_parrot(&mut game, 72.0, -250.0)?;
        assert_eq!(rise(game.steps(frames_in_the_air).tap(KeyCode::Space).steps(1))?, speed);
    }

    let mut game = level()?;
    put_parrot(&mut game, 72.0, -300.0)?;
    game.step_until(50, |game| game.position("Parrot").is_ok_and(|parrot| parrot.y < -328.5))?;
    assert!(rise(game.tap(KeyCode::Space).steps(1))? <= 0.0, "it does not flap");
    game.step_until(5, |game| rise(game).is_ok_and(|speed| speed == 255.0)).map(drop)
}

#[test]
fn the_sandbox_leads_to_it_and_back_and_loads_a_save_made_between_two_lives() -> Result {
    use KeyCode::{Down, Enter, Escape, P, Up};
    let mut game = Playtest::start_with(engine(), options(ASSETS))?;
    let tap = |game: &mut Playtest, keys: &[KeyCode]| {
        keys.iter().for_each(|&key| _ = game.tap(key).steps(3));
        game.scene_name()
    };
    let entry = game.steps(1).entity("Homeward")?;
    game.entities()?.set_focus(Some(entry))?;
    assert_eq!(tap(&mut game, &[Enter, Enter]), "Homeward");

    // To the second lantern, and then into the river.
    put_parrot(&mut game, 1752.0, -335.0)?;
    put_parrot(game.steps(2), 1600.0, -360.0)?;
    let left = game.steps(2).count("Fruit");
    assert_eq!(game.count("Parrot"), 0);
    assert_eq!(tap(&mut game, &[Escape, Down, Enter, Down, Enter]), "Homeward");
    assert_eq!(game.count("Parrot"), 0);
    assert_eq!((game.steps(70).count("Parrot"), game.count("Fruit")), (1, left));
    assert!(game.position("Parrot")?.x > 1700.0);

    assert_eq!(tap(&mut game, &[P, Up, Enter, Down, Enter]), "Menu");
    assert_eq!(game.entities()?.focus(), Some(game.entity("Homeward")?));
    Ok(())
}

#[test]
fn by_itself_its_title_quits() -> Result {
    let mut game = Playtest::start_with(caique::engine(), options(ALONE))?;
    assert_eq!(game.steps(1).component("Quit", "button")?.field("label"), Some("Quit".into()));
    let mut game = Playtest::start_with(engine(), options(ASSETS).with_scene("homeward"))?;
    assert_eq!(game.steps(1).component("Quit", "button")?.field("label"), Some("Back".into()));
    assert_eq!(game.tap(KeyCode::Escape).steps(3).scene_name(), "Menu");
    Ok(())
}

#[test]
fn a_save_made_between_two_lives_goes_on_as_if_the_game_had_never_stopped() -> Result {
    let (folder, mut whole) = (tempfile::tempdir()?, level()?);
    let path = folder.path().join("a.scn.json");
    let save = |game: &mut Playtest| -> Result<String> {
        game.save_scene(&path)?;
        Ok(std::fs::read_to_string(&path)?)
    };
    put_parrot(&mut whole, 1600.0, -360.0)?;
    let early = save(whole.steps(5))?;
    assert!(whole.count("Parrot") == 0 && early.contains("go_on"));
    let mut restored =
        Playtest::start_with(caique::engine(), options(ALONE).with_scene(path.display().to_string()))?;
    assert!(save(&mut restored)? == early);
    assert!(save(restored.steps(100))? == save(whole.steps(100))? && whole.count("Parrot") == 1);
    Ok(())
}

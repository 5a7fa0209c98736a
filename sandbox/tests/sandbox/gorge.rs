//! The 3D game, played through.

use caique::core::RunOptions;
use caique::prelude::*;
use caique::testing::Playtest;

use crate::play::{engine, sandbox, text};
use crate::process::Folder;

const WIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gorge-win.json");

fn options(scene: &str) -> RunOptions {
    sandbox(scene).with_renderer("none").with_fixed_step(0.05)
}

#[test]
fn a_typed_replay_wins() {
    let folder = Folder::empty();
    let mut command = folder.command("--scene gorge --renderer none --fixed-step 0.05 --stats stats.jsonl");
    folder.run_command(command.args(["--replay", WIN])).expect_silent_success();
    assert_eq!(folder.stats().last().unwrap()["scene"], "Gorge won");
}

#[test]
fn the_replay_loses_no_life_with_far_more_error_than_rounding_gives() -> Result {
    // A thousandth is a metre by the goal.
    for step in [0.04995, 0.05005] {
        let options = options("gorge").with_fixed_step(step).with_replay(WIN);
        let mut game = Playtest::start_with(engine(), options)?;
        game.steps(5).step_until(1300, |game| game.position("Player").unwrap().z < -1070.0)?;
        assert_eq!(game.count("Heart"), 3, "at a step of {step}");
        let gathered: u32 = text(&mut game, "Score")?.parse().unwrap();
        game.finish();
        assert_eq!(text(&mut game, "Total")?, (gathered + 3 * 500).to_string());
    }
    Ok(())
}

#[test]
fn the_best_score_is_there_in_the_next_run_and_a_worse_one_leaves_it() -> Result {
    let lose = |game: &mut Playtest| game.step_until(600, |game| game.scene_name() == "Gorge lost");
    let mut game = Playtest::start_with(engine(), options("gorge"))?;
    assert_eq!(text(&mut game, "Best")?, "Best 0");
    lose(game.tap(KeyCode::Enter).steps(3).press(KeyCode::Space))?;
    let best = format!("Best {}", text(&mut game, "Total")?);

    let mut game = game.restart(engine())?;
    assert_eq!(text(&mut game, "Best")?, best);
    lose(game.tap(KeyCode::Enter))?;
    assert_ne!(format!("Best {}", text(&mut game, "Total")?), best);
    assert_eq!(text(&mut game, "News")?, best);
    assert_eq!(text(&mut game.restart(engine())?, "Best")?, best);
    Ok(())
}

#[test]
fn three_crashes_lose_and_a_gamepad_flies_again() -> Result {
    let mut game = Playtest::start_with(engine(), options("gorge-flight"))?;
    for hearts in [2, 1, 0] {
        game.step_until(200, |game| game.count("Heart") == hearts)?;
    }
    let score = text(&mut game, "Score")?;
    game.step_until(40, |game| game.scene_name() == "Gorge lost")?;
    assert_eq!([text(&mut game, "Total")?, text(&mut game, "News")?], [&*score, "A new best!"]);

    game.tap(GamepadButton::A).steps(3).press(GamepadButton::DpadLeft).steps(30);
    assert_eq!((game.count("Heart"), &*text(&mut game, "Score")?), (3, "0"));
    assert!((game.position("Player")?.x + 4.8).abs() < 0.1);
    Ok(())
}

#[test]
fn a_chain_raises_the_points_a_dash_doubles_them_and_a_miss_ends_it() -> Result {
    for (dashes, score) in [(false, "60"), (true, "120")] {
        let mut game = Playtest::start_with(engine(), options("gorge-flight"))?;
        if dashes {
            game.press(KeyCode::Space);
        }
        game.step_until(99, |game| game.position("Player").unwrap().z < -60.0)?;
        assert_eq!([text(&mut game, "Score")?, text(&mut game, "Chain")?], [score, "chain ×3"]);
        game.step_until(99, |game| game.position("Player").unwrap().z < -80.0)?;
        assert_eq!([text(&mut game, "Score")?, text(&mut game, "Chain")?], [score, ""]);
    }
    Ok(())
}

#[test]
fn a_pause_freezes_the_round() -> Result {
    let flown = |pause: u64| {
        let mut game = Playtest::start_with(engine(), options("gorge-flight"))?;
        game.steps(20).tap(KeyCode::Escape).steps(pause);
        assert_eq!(game.scene_name(), "Pause");
        game.tap(KeyCode::Escape).steps(20).position("Player")
    };
    let briefly = flown(2)?;
    assert!(briefly.z < -20.0);
    assert_eq!(flown(200)?, briefly);
    Ok(())
}

#[test]
fn the_mouse_leads_from_the_title_back_to_the_menus_entry() -> Result {
    let mut game = Playtest::start_with(engine(), options("gorge"))?;
    game.steps(1).click([350.0, 440.0]).steps(3);
    let entry = game.entity("Gorge")?;
    assert_eq!(game.entities()?.focus(), Some(entry));
    Ok(())
}

#[test]
fn a_round_goes_on_from_a_save_as_if_it_had_never_stopped() {
    let folder = Folder::empty();
    let save = |scene: &str, frames: u32| {
        let words = format!("--scene {scene} --renderer none --fixed-step 0.05 --frames {frames}");
        folder.run(&format!("{words} --data data --save a.scn.json")).expect_silent_success();
        std::fs::read_to_string(folder.path("a.scn.json")).unwrap()
    };
    // It is saved among the feathers of the first crash.
    let (whole, early) = (save("gorge-flight", 250), save("gorge-flight", 152));
    assert!(early.contains("Puff") && save("a.scn.json", 98) == whole);
}

#[test]
fn a_round_that_is_saved_after_its_last_crash_still_ends() -> Result {
    let (folder, mut game) = (Folder::empty(), Playtest::start_with(engine(), options("gorge-flight"))?);
    game.step_until(600, |game| game.count("Heart") == 0)?;
    let score = text(game.steps(5), "Score")?;
    game.save_scene(folder.path("last.scn.json"))?;
    let mut game = Playtest::start_with(engine(), options(folder.path("last.scn.json").to_str().unwrap()))?;
    game.step_until(40, |game| game.scene_name() == "Gorge lost")?;
    assert_eq!(text(&mut game, "Total")?, score);
    Ok(())
}

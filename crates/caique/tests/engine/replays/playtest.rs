//! The API for a game's own tests.

use caique::asset_manager::AssetStore;
use caique::core::{Engine, catch_panic};
use caique::prelude::*;
use caique::testing::Playtest;

use super::{Walker, walking};

fn engine(scene: &str) -> Engine {
    let app = format!(r#"{{ "main": [{{ "size": [64, 64] }}, {scene}] }}"#);
    caique::engine().script::<Walker>("Walker").assets(AssetStore::memory([("game.app.json", app)]))
}

#[test]
fn a_test_presses_keys_steps_and_looks_at_the_world_the_pixels_and_what_was_stored() -> Result {
    let scene = walking(60.0, 1.0);
    let mut game = Playtest::start(engine(&scene), "game.app.json")?;
    game.press(KeyCode::D).steps(3);
    assert!((game.position("Player")?.x - 3.0).abs() < 1e-4);
    assert_eq!(game.step_until(9, |game| game.position("Player").unwrap().x > 7.5)?, 5);
    let never = game.release(KeyCode::D).step_until(4, |game| game.count("Player") == 0).unwrap_err();
    assert_eq!((never.message(), game.frames()), ("the condition was not met after 4 frames", 12));
    assert_eq!(game.entity("Ghost").unwrap_err().message(), "in `Walk`: no entity is tagged `Ghost`");
    assert_eq!(game.pixel(63, 0)?, [0, 0, 255]);
    assert!(game.pixel(64, 0).is_err());

    game.tap(KeyCode::Space).steps(1);
    let mut game = game.restart(engine(&scene))?;
    assert_eq!(game.stored("jumps").and_then(|jumps| jumps.as_f64()), Some(1.0));
    let folder = game.data_folder().to_owned();
    assert!(folder.join("saves/auto.scn.json").exists());
    drop(game);
    assert!(!folder.exists());
    Ok(())
}

#[test]
fn a_click_reaches_the_button_under_it() -> Result {
    let scene = r#"{ "root": { "tag": "Play", "components": { "screen": {}, "button": { "size": [20, 20] } },
        "scripts": ["Vanish"] } }"#;
    #[derive(Default, Serialize, Deserialize)]
    struct Vanish;
    impl Script for Vanish {
        fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
            let Event::ButtonClicked { entity: button, .. } = event else { return Ok(false) };
            Ok(cx.entities()?.despawn(*button))
        }
    }
    let scene = scene.replace(r#""screen": {}"#, r#""screen": { "anchor": "center" }"#);
    let mut game = Playtest::start(engine(&scene).script::<Vanish>("Vanish"), "game.app.json")?;
    assert_eq!(game.click([2.0, 2.0]).steps(1).count("Play"), 1);
    assert_eq!(game.click([32.0, 32.0]).steps(1).count("Play"), 0);
    Ok(())
}

#[test]
fn a_problem_fails_the_test_unless_it_is_taken() -> Result {
    let start = || Playtest::start(engine(r#"{ "nmae": "Typo" }"#), "game.app.json");
    assert!(start()?.take_problems()[0].message().contains("nmae"));
    assert!(catch_panic(|| start().map(drop)).unwrap_err().to_string().contains("nmae"));

    let mut noted = Playtest::start(engine("{}"), "game.app.json")?;
    let note = |text| Error::new(text).with_severity(caique::core::Severity::Note);
    noted.assets().reporter().report(note("by the way"));
    assert_eq!((noted.take_problems().len(), noted.take_notes().len()), (0, 1));
    noted.assets().reporter().report(note("one more thing"));
    // A note is no failure, so this does not panic.
    drop(noted);
    Ok(())
}

#[test]
fn a_journal_may_go_to_any_thread() {
    fn is_shared<T: Send + Sync + Clone + std::fmt::Debug + Default>() -> String {
        format!("{:?}", T::default())
    }
    assert!(is_shared::<caique::core::Journal>().contains("is_on: false"));
}

#[test]
fn a_replay_is_played_to_its_end_and_the_test_goes_on() -> Result {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("walk.json");
    std::fs::write(&file, r#"{ "events": [{ "frame": 2, "press": "D" }, { "frame": 6, "release": "D" }] }"#)?;
    let mut game = Playtest::replay(engine(&walking(60.0, 0.0)), "game.app.json", &file)?;
    assert_eq!((game.finish().frames(), game.position("Player")?.x.round()), (6, 4.0));
    assert_eq!(game.press(KeyCode::D).steps(2).position("Player")?.x.round(), 6.0);
    Ok(())
}

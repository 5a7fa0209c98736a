//! The sandbox's menu and its pause menu.

use caique::core::Button;
use caique::prelude::*;
use caique::testing::Playtest;

use crate::play::{sandbox, start, transform};

fn open(scene: &str) -> Playtest {
    start(sandbox(scene).with_capture_audio(true))
}

/// Taps each, and returns the scene and the button that has the focus.
fn tap<B: Into<Button> + Copy>(game: &mut Playtest, buttons: &[B]) -> String {
    for &button in buttons {
        game.tap(button).steps(2);
    }
    let scene = game.last_frame().scene.clone();
    let entities = game.entities().unwrap();
    format!("{scene}: {}", entities.focus().and_then(|button| entities.tag(button)).unwrap_or("-".into()))
}

#[test]
fn a_gamepad_alone_enters_a_scene_and_comes_back_to_its_entry() {
    use GamepadButton::{A, B, DpadDown, DpadUp, Start};
    let mut game = open("menu");
    assert_eq!(tap(&mut game, &[DpadDown, DpadDown, DpadDown, A]), "Showcase: -");
    assert_eq!(tap(&mut game, &[Start]), "Pause: Play on");
    assert_eq!(tap(&mut game, &[B]), "Showcase: -");
    assert_eq!(tap(&mut game, &[Start, DpadUp, DpadUp, A]), "Menu: Showcase");
    assert_eq!(tap(&mut game, &[B]), "Menu: Quit");
    game.press(B);
    assert!(!game.step());
}

#[test]
fn the_games_come_first_and_escape_pauses_none_of_their_menus() {
    use KeyCode::{Down, Enter, Escape, P};
    let mut game = open("menu");
    assert_eq!(tap(&mut game, &[Enter, Escape]), "Menu: Gorge");
    assert_eq!(tap(&mut game, &[Down, Enter, Enter, P]), "Homeward pause: Fly on");
    assert_eq!(tap(&mut game, &[Escape]), "Homeward: -");
    assert_eq!(tap(&mut game, &[Escape]), "Pause: Play on");
}

#[test]
fn the_pause_menu_saves_and_loads_and_its_keys_do_not_reach_the_game() {
    use KeyCode::{Down, Enter, Escape, Space, Up};
    let mut game = open("jungle");
    game.steps(4);
    let saved = transform(&mut game, "Parrot").position;
    assert_eq!(tap(&mut game, &[Escape, Down, Down]), "Pause: Back to the menu", "there is nothing to load");
    assert_eq!(tap(&mut game, &[Up, Enter, Up, Space]), "Jungle: -");
    assert_eq!(transform(&mut game, "Parrot").position, saved);

    tap(&mut game, &[Space]);
    assert!(transform(&mut game, "Parrot").position.y > saved.y + 8.0);
    assert_eq!(tap(&mut game, &[Escape, Down, Down, Enter]), "Jungle: -");
    assert_eq!(transform(&mut game, "Parrot").position, saved);
}

#[test]
fn pausing_frees_a_captured_cursor_and_playing_on_takes_it_again() {
    let mut game = open("showcase");
    let cursors =
        [Button::from(MouseButton::Left), KeyCode::Escape.into(), KeyCode::Escape.into()].map(|button| {
            tap(&mut game, &[button]);
            game.context(UnitId::MAIN).unwrap().cursor()
        });
    assert_eq!(cursors, [Cursor::Captured, Cursor::Normal, Cursor::Captured]);
}

#[test]
fn the_menu_has_music_and_a_move_is_heard_over_it() {
    let [left, moved] = [KeyCode::X, KeyCode::Down].map(|key| {
        let mut game = open("menu");
        tap(&mut game, &[key]);
        game.take_audio()
    });
    assert!(left.iter().any(|sample| sample[0].abs() > 0.005));
    assert!(left.iter().zip(&moved).any(|(left, moved)| (left[0] - moved[0]).abs() > 0.1));
}

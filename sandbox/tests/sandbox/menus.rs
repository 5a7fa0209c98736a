//! The sandbox's menu and its pause menu.

use caique::core::{App, Button};
use caique::prelude::*;

use crate::process::Folder;
use crate::scenes::{sandbox, start, steps, transform};

fn open(scene: &str, folder: &Folder) -> App {
    start(sandbox(scene).with_renderer("none").with_data_folder(folder.path("data")).with_capture_audio(true))
}

/// Taps each, and returns the scene and the button that has the focus.
fn tap<B: Into<Button> + Copy>(app: &mut App, buttons: &[B]) -> String {
    for &button in buttons {
        [Event::press(button), Event::release(button)].into_iter().for_each(|event| app.send(event));
        steps(app, 2);
    }
    let scene = app.last_frame().scene.clone();
    let entities = app.entities().unwrap();
    format!("{scene}: {}", entities.focus().and_then(|button| entities.tag(button)).unwrap_or("-".into()))
}

#[test]
fn a_gamepad_alone_enters_a_scene_and_comes_back_to_its_entry() {
    use GamepadButton::{A, B, DpadDown, DpadUp, Start};
    let folder = Folder::empty();
    let mut app = open("menu", &folder);
    assert_eq!(tap(&mut app, &[DpadDown, DpadDown, DpadDown, A]), "Showcase: -");
    assert_eq!(tap(&mut app, &[Start]), "Pause: Play on");
    assert_eq!(tap(&mut app, &[B]), "Showcase: -");
    assert_eq!(tap(&mut app, &[Start, DpadUp, DpadUp, A]), "Menu: Showcase");
    assert_eq!(tap(&mut app, &[B]), "Menu: Quit");
    app.send(Event::press(B));
    assert!(!app.step());
}

#[test]
fn the_games_come_first_and_escape_pauses_none_of_their_menus() {
    use KeyCode::{Down, Enter, Escape, P};
    let folder = Folder::empty();
    let mut app = open("menu", &folder);
    assert_eq!(tap(&mut app, &[Enter, Escape]), "Menu: Gorge");
    assert_eq!(tap(&mut app, &[Down, Enter, Enter, P]), "Homeward pause: Fly on");
    assert_eq!(tap(&mut app, &[Escape]), "Homeward: -");
    assert_eq!(tap(&mut app, &[Escape]), "Pause: Play on");
}

#[test]
fn the_pause_menu_saves_and_loads_and_its_keys_do_not_reach_the_game() {
    use KeyCode::{Down, Enter, Escape, Space, Up};
    let folder = Folder::empty();
    let mut app = open("jungle", &folder);
    steps(&mut app, 4);
    let saved = transform(&mut app, "Parrot").position;
    assert_eq!(tap(&mut app, &[Escape, Down, Down]), "Pause: Back to the menu", "there is nothing to load");
    assert_eq!(tap(&mut app, &[Up, Enter, Up, Space]), "Jungle: -");
    assert_eq!(transform(&mut app, "Parrot").position, saved);

    tap(&mut app, &[Space]);
    assert!(transform(&mut app, "Parrot").position.y > saved.y + 8.0);
    assert_eq!(tap(&mut app, &[Escape, Down, Down, Enter]), "Jungle: -");
    assert_eq!(transform(&mut app, "Parrot").position, saved);
}

#[test]
fn pausing_frees_a_captured_cursor_and_playing_on_takes_it_again() {
    let folder = Folder::empty();
    let mut app = open("showcase", &folder);
    let cursors =
        [Button::from(MouseButton::Left), KeyCode::Escape.into(), KeyCode::Escape.into()].map(|button| {
            tap(&mut app, &[button]);
            app.context(UnitId::MAIN).unwrap().cursor()
        });
    assert_eq!(cursors, [Cursor::Captured, Cursor::Normal, Cursor::Captured]);
}

#[test]
fn the_menu_has_music_and_a_move_is_heard_over_it() {
    let folder = Folder::empty();
    let [left, moved] = [KeyCode::X, KeyCode::Down].map(|key| {
        let mut app = open("menu", &folder);
        tap(&mut app, &[key]);
        app.take_audio()
    });
    assert!(left.iter().any(|sample| sample[0].abs() > 0.005));
    assert!(left.iter().zip(&moved).any(|(left, moved)| (left[0] - moved[0]).abs() > 0.1));
}

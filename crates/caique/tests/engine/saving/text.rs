//! The `text` component in saves.

use caique::prelude::*;

use super::*;

#[test]
fn a_text_that_a_script_has_changed_is_saved_with_its_font_and_style() {
    let scene = r#"{ "root": { "tag": "Sign", "components": {
        "text": { "text": "Open", "font": "builtin:mono", "wrap": 90, "Vertical_Align": "BOTTOM", "shadow": [1, -1] }
    } } }"#;
    let (slot, mut game) = (Slot::new(), Setup::new(scene).start());
    let (sign, words) = (game.entity("Sign"), "Shut\r\n\"鸚\"");
    game.entities().unwrap().set_component(sign, "text", &Value::object([("text", words)])).unwrap();
    let saved = slot.save(&mut game);
    for part in [r#""Shut\r\n\"鸚\"""#, "builtin:mono", r#""vertical-align": "bottom""#, r#""wrap": 90"#] {
        assert!(saved.contains(part), "{part} is not in {saved}");
    }
    assert_same(&slot.save(&mut slot.load(Setup::new(scene), &saved)), &saved, "the second save");
}

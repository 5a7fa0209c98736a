//! Colours.

use caique_core::Color;

use crate::reading::{assert_says, read, refused};

#[test]
fn each_spelling_gives_its_colour() {
    for (json, color) in [
        (r##""#ff3300""##, [1.0, 0.2, 0.0, 1.0]),
        (r##""#FF330066""##, [1.0, 0.2, 0.0, 0.4]),
        ("[1, 0.2, 0]", [1.0, 0.2, 0.0, 1.0]),
        ("[1, 0.2, 0, 0.4]", [1.0, 0.2, 0.0, 0.4]),
        ("[1, 1, 1]", [1.0; 4]),
        ("[255, 51, 0]", [1.0, 0.2, 0.0, 1.0]),
        ("[255, 51.0, 1]", [1.0, 0.2, 1.0 / 255.0, 1.0]),
        ("[255, 51, 0, 102]", [1.0, 0.2, 0.0, 0.4]),
        ("[255, 51, 0, 0.4]", [1.0, 0.2, 0.0, 0.4]),
        ("[255, 51, 0, 1]", [1.0, 0.2, 0.0, 1.0]),
        ("[1, 0.2, 0, 102]", [1.0, 0.2, 0.0, 0.4]),
    ] {
        assert_eq!(read::<Color>(json).to_array(), color, "{json}");
    }
}

#[test]
fn what_is_not_a_colour_is_refused() {
    for json in [r##""#f30""##, r#""ff3300""#, r##""#+f3300""##, r#""red""#, "[1, 1]", "[1, 1, 1, 1, 1]", "1"]
    {
        assert_says(&refused::<Color>(json), &["expected a colour", "#rrggbb"]);
    }
    assert_says(&refused::<Color>("[1.5, 0, 0]"), &["whole numbers out of 255"]);
    assert_says(&refused::<Color>("[200, 0.5, 0]"), &["whole numbers out of 255"]);
    assert_says(&refused::<Color>("[0, 256, 0]"), &["from 0 to 255", "at [1]"]);
    assert_says(&refused::<Color>("[0, 0, 0, -0.1]"), &["from 0 to 1", "at [3]"]);
}

#[test]
fn srgb_turns_into_light_and_back() {
    assert!((Color::hex(0x808080).to_linear()[0] - 0.21586).abs() < 1e-5);
    for level in 0..=255 {
        let [r, g, b, _] = Color::hex(level).to_linear();
        assert_eq!((Color::from_linear([r, g, b]).b * 255.0).round() as u32, level);
    }
}

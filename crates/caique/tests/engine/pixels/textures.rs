//! Images on meshes.

use super::*;

/// Red and green above blue and white.
fn corners() -> Vec<u8> {
    png(2, &[RED, GREEN, BLUE, WHITE].map(|[r, g, b]| [r, g, b, 255]))
}

fn textured(mesh: &str, texture: Value, transform: Value) -> Setup {
    scene([object(mesh, json!({ "texture": texture, "unlit": true }), transform)])
        .file("corners.png", corners())
}

fn crisp(image: &str) -> Value {
    json!({ "image": image, "filter": "nearest", "mipmaps": false })
}

#[track_caller]
fn assert_upright(shown: &Picture, what: &str) {
    let found = [(26, 26), (38, 26), (26, 38), (38, 38)].map(|(x, y)| shown.at(x, y));
    assert_eq!(found, [RED, GREEN, BLUE, WHITE], "{what}");
}

#[test]
fn an_image_is_upright_and_unmirrored_on_every_side_of_every_built_in_mesh() {
    let (front, top, bottom) = ([0, 0], [90, 0], [-90, 0]);
    for (mesh, sides) in [
        ("quad", &[front][..]),
        ("plane", &[top]),
        ("cube", &[front, [0, 90], [0, 180], [0, 270], top, bottom]),
        ("sphere", &[front]),
        ("cylinder", &[front, top, bottom]),
        ("capsule", &[front]),
    ] {
        for [x, y] in sides {
            let turned = json!({ "rotation": [format!("{x}deg"), format!("{y}deg"), 0] });
            let shown = picture(textured(&format!("builtin:{mesh}"), crisp("corners.png"), turned));
            assert_upright(&shown, &format!("{mesh} turned by {x}° and {y}°"));
        }
    }
}

/// A square as wide as the view, whose texture coordinates go from 0 to `repeats`.
fn sheet(repeats: u32) -> String {
    let corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0";
    format!("{corners}\nvt 0 0\nvt {repeats} 0\nvt {repeats} {repeats}\nvt 0 {repeats}\nf 1/1 2/2 3/3 4/4")
}

#[test]
fn v_is_zero_at_the_bottom_of_the_image_in_an_obj() {
    assert_upright(
        &picture(textured("sheet.obj", crisp("corners.png"), json!({})).file("sheet.obj", sheet(1))),
        "obj",
    );
}

#[test]
fn wrap_decides_what_lies_beyond_the_edge() {
    for (wrap, wanted) in [("repeat", [BLUE, WHITE]), ("clamp", [WHITE, WHITE]), ("mirror", [WHITE, BLUE])] {
        let texture = json!({ "image": "corners.png", "filter": "nearest", "wrap": wrap });
        let shown = picture(textured("sheet.obj", texture, json!({})).file("sheet.obj", sheet(2)));
        assert_eq!([shown.at(40, 56), shown.at(56, 56)], wanted, "{wrap}");
    }
}

#[test]
fn every_byte_of_an_unlit_texture_reaches_the_screen_unchanged() {
    let texels: Vec<_> = (0..=255).map(|byte| [byte, 255 - byte, byte / 2, 255]).collect();
    let setup = textured("builtin:quad", crisp("ramp.png"), json!({ "scale": [2, 2, 1] }));
    let shown = picture(setup.file("ramp.png", png(16, &texels)));
    for (index, texel) in (0..).zip(texels) {
        assert_eq!(shown.at(index % 16 * 4 + 2, index / 16 * 4 + 2), texel[..3]);
    }
}

#[test]
fn an_image_of_odd_width_is_not_sheared() {
    let stripes = png(3, &[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]].repeat(3));
    let shown = picture(textured("builtin:quad", crisp("odd.png"), json!({})).file("odd.png", stripes));
    assert_eq!([20, 32, 44].map(|x| shown.at(x, 44)), [RED, GREEN, BLUE]);
}

#[test]
fn a_raw_image_is_filtered_as_the_app_says() {
    let app = r#"{ "main": ["main.wndw.json", "main.scn.json"], "texture-filter": "nearest" }"#;
    let raw = || textured("builtin:quad", "corners.png".into(), json!({}));
    assert_eq!(picture(raw().file("game.app.json", app)).count(RED), 16 * 16);
    assert_eq!(picture(raw()).count(RED), 0, "the default blends each pixel with its neighbours");
}

#[test]
fn a_far_chequer_averages_to_half_its_light() {
    let texel = |at: u32| if (at + at / 64).is_multiple_of(2) { [255; 4] } else { [0, 0, 0, 255] };
    let setup = textured("builtin:quad", "fine.png".into(), json!({ "scale": [0.2, 0.2, 1] }));
    let shown = picture(setup.file("fine.png", png(64, &(0..64 * 64).map(texel).collect::<Vec<_>>())));
    (30..34).for_each(|x| assert_near(shown.at(x, 32), [188; 3]));
}

#[test]
fn the_holes_of_a_masked_texture_show_what_is_behind() {
    let fence = json!({ "texture": crisp("fence.png"), "unlit": true, "alpha": "mask" });
    let entities = [quad(fence, at(0.0, 0.0, 1.0)), quad(unlit("#0000ff"), json!({}))];
    let shown = picture(scene(entities).file("fence.png", png(2, &[[255, 0, 0, 255], [0, 255, 0, 0]])));
    assert_eq!([shown.count(RED), shown.count(BLUE)], [16 * 32; 2]);
}

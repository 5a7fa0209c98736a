//! Colours, tints, faces and blending.

use super::*;

fn tinted(mut entity: Value, tint: &str) -> Value {
    entity["components"]["render-object"]["color"] = tint.into();
    entity
}

/// `color` must end in its alpha.
fn glass(color: &str, z: f32) -> Value {
    quad(json!({ "color": color, "unlit": true, "alpha": "blend" }), at(0.0, 0.0, z))
}

#[test]
fn the_background_is_exact_with_or_without_a_camera() {
    for root in [Value::Null, json!({ "components": { "camera": {} } })] {
        let shown = picture(Setup::new(json!({ "background": "#1f80c3", "root": root })).drawn());
        assert_eq!(shown.count([0x1f, 0x80, 0xc3]), 64 * 64);
    }
}

#[test]
fn every_byte_of_an_unlit_colour_or_a_tint_reaches_the_screen_unchanged() {
    for is_tint in [false, true] {
        let color = |byte: u8| [byte, 255 - byte, byte / 2];
        let tile = |byte: u8| {
            let [x, y] = [byte % 16, byte / 16].map(|cell| f32::from(cell) / 8.0 - 0.9375);
            let place = json!({ "position": [x, -y, 0], "scale": [0.125, 0.125, 1] });
            let [r, g, b] = color(byte);
            let hex = format!("#{r:02x}{g:02x}{b:02x}");
            if is_tint { tinted(quad(unlit("#ffffff"), place), &hex) } else { quad(unlit(&hex), place) }
        };
        let mut game = scene((0..=255).map(tile)).start();
        let shown = Picture::of(game.steps(1));
        for byte in 0..=255 {
            assert_eq!(shown.at(u32::from(byte % 16) * 4 + 2, u32::from(byte / 16) * 4 + 2), color(byte));
        }
        assert_eq!(game.last_frame().draw_calls, if is_tint { 1 } else { 256 });
    }
}

#[test]
fn a_tint_multiplies_the_colour_as_light() {
    // #80 is 0.2159 of light, and its square is 0.0466.
    assert_near(
        picture(scene([tinted(quad(unlit("#ff8080"), json!({})), "#80ff80")])).middle(),
        [128, 128, 61],
    );
}

#[test]
fn the_nearer_opaque_object_wins_whichever_comes_first() {
    let (near, far) = (quad(unlit("#ff0000"), at(0.0, 0.0, 1.0)), quad(unlit("#0000ff"), at(0.0, 0.0, -1.0)));
    assert_eq!(picture(scene([near.clone(), far.clone()])).middle(), RED);
    assert_eq!(picture(scene([far, near])).middle(), RED);
}

#[test]
fn a_back_face_shows_only_when_double_sided() {
    for (double_sided, pixels) in [(false, 0), (true, 32 * 32)] {
        let material = json!({ "unlit": true, "double-sided": double_sided });
        assert_eq!(
            picture(scene([quad(material, json!({ "rotation": [0, "180deg", 0] }))])).count(WHITE),
            pixels
        );
    }
}

#[test]
fn a_mirrored_object_keeps_its_front_beside_others_of_its_batch_and_one_of_no_size_is_harmless() {
    let place =
        |x: f32, scale: [i32; 3]| quad(unlit("#ffffff"), json!({ "position": [x, 0, 0], "scale": scale }));
    let shown = picture(scene([place(-0.5, [-1, 1, 1]), place(0.0, [0, 0, 0]), place(0.5, [1, 1, 1])]));
    assert_eq!((shown.extent(), shown.count(WHITE)), (Some([0, 16, 64, 32]), 64 * 32));
    assert_eq!(picture(scene([place(0.0, [1, 1, -1])])).extent(), None, "this mirror turns it away");
}

#[test]
fn blended_objects_are_drawn_from_back_to_front_in_any_order_and_across_batches() {
    // Alpha is 0.6, over white: red gives (255, 102, 102), green (102, 194, 41), red again (194, 78, 16).
    let mut layers = [
        quad(unlit("#ffffff"), at(0.0, 0.0, -4.0)),
        glass("#ff000099", -3.0),
        glass("#00ff0099", -2.0),
        glass("#ff000099", -1.0),
        glass("#0000ff99", -5.0),
    ];
    for _ in 0..2 * layers.len() {
        assert_near(picture(scene(layers.clone())).middle(), [194, 78, 16]);
        layers.rotate_left(1);
        layers.swap(0, 2);
    }
}

#[test]
fn blended_objects_at_one_depth_keep_their_order_from_frame_to_frame() {
    let layers =
        (0..50).map(|layer| tinted(glass("#ffffffff", 0.0), if layer < 49 { "#ff0000" } else { "#00ff00" }));
    let mut game = scene(layers).start();
    for _ in 0..3 {
        assert_eq!(Picture::of(game.steps(1)).middle(), GREEN);
    }
    assert_eq!(game.last_frame().draw_calls, 1);
}

#[test]
fn alpha_is_ignored_when_opaque_and_cut_at_a_half_when_masked() {
    for (alpha, color, wanted) in
        [("opaque", "#ff000010", RED), ("mask", "#ff000070", BLACK), ("mask", "#ff000090", RED)]
    {
        let material = json!({ "color": color, "unlit": true, "alpha": alpha });
        assert_eq!(picture(scene([quad(material, json!({}))])).middle(), wanted);
    }
}

#[test]
fn a_mesh_brings_its_own_materials_unless_the_object_names_one() {
    let obj =
        "mtllib two.mtl\nv -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv 0 1 0\nusemtl left\nf 1 2 4\nusemtl right\nf 2 3 4";
    let ambient = json!({ "components": { "light-source": { "type": "ambient" } } });
    for (material, wanted, draw_calls) in [(Value::Null, [RED, BLUE], 2), (unlit("#00ff00"), [GREEN; 2], 1)] {
        let mut game = scene([object("two.obj", material, json!({})), ambient.clone()])
            .file("two.obj", obj)
            .file("two.mtl", "newmtl left\nKd 1 0 0\nnewmtl right\nKd 0 0 1")
            .start();
        let shown = Picture::of(game.steps(1));
        assert_eq!(
            ([shown.at(28, 32), shown.at(36, 32)], game.last_frame().draw_calls),
            (wanted, draw_calls)
        );
    }
}

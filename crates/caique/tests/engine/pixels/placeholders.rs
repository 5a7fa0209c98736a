//! A broken asset is reported once and shows as magenta, and the game goes on.

use super::*;

/// The picture of a game with `broken` on the left and a sound object on the right.
#[track_caller]
fn beside_a_sound_one(mesh: &str, material: Value, files: &[(&str, &str)], says: &[&str]) -> Picture {
    let entities = [object(mesh, material, at(-0.5, 0.0, 0.0)), quad(unlit("#00ff00"), at(0.5, 0.0, 0.0))];
    let mut game = files.iter().fold(scene(entities), |setup, (path, text)| setup.file(path, *text)).start();
    let shown = Picture::of(game.steps(3));
    game.expect_problem(says);
    assert!(game.is_running() && shown.count(GREEN) == 32 * 32);
    shown
}

#[test]
fn a_missing_or_malformed_mesh_is_a_magenta_diamond() {
    for (files, place) in
        [(&[][..], "main.scn.json:1:"), (&[("ship.obj", "v 0 0 0\nf 1 2 3")], "ship.obj:2:")]
    {
        let shown = beside_a_sound_one("ship.obj", unlit("#ffffff"), files, &["ship.obj", place]);
        assert_eq!([shown.at(16, 32), shown.at(16, 18), shown.at(2, 18)], [MAGENTA, MAGENTA, BLACK]);
    }
}

#[test]
fn a_missing_or_malformed_material_is_magenta() {
    for files in [&[][..], &[("hull.mat.json", r#"{ "color": "reddish" }"#)]] {
        let shown = beside_a_sound_one("builtin:quad", "hull.mat.json".into(), files, &["hull.mat.json"]);
        assert_eq!(shown.count(MAGENTA), 32 * 32);
    }
}

#[test]
fn a_missing_or_malformed_image_is_a_chequer() {
    for files in [&[][..], &[("skin.png", "not a picture")]] {
        let material = json!({ "texture": "skin.png", "unlit": true });
        let shown = beside_a_sound_one("builtin:quad", material, files, &["skin.png"]);
        assert_eq!([shown.at(1, 17), shown.at(5, 17), shown.at(5, 21)], [MAGENTA, BLACK, MAGENTA]);
    }
}

#[test]
fn a_shader_that_is_missing_or_does_not_compile_or_link_is_magenta() {
    let material =
        json!({ "shader": { "vertex": { "resource": "v.glsl" }, "fragment": { "resource": "f.glsl" } } });
    let vertex = ("v.glsl", "#version 330 core\nvoid main() { gl_Position = vec4(0); }");
    let fragment = |text| [vertex, ("f.glsl", text)];
    for (files, says) in [
        (&[vertex][..], "f.glsl"),
        (&fragment(""), "f.glsl"),
        (&fragment("out vec4 c; void main() { c = vec4(1); }"), "begin the file with `#version 330 core`"),
        (&fragment("#version 330 core\nout vec4 c;\nvoid main() { c = nothing; }"), "f.glsl:3:"),
        (&fragment("#version 330 core\nvoid mian() {}"), "do not link"),
    ] {
        let shown = beside_a_sound_one("builtin:quad", material.clone(), files, &[says]);
        assert_eq!(shown.count(MAGENTA), 32 * 32);
    }
}

#[test]
fn a_missing_or_malformed_sound_or_script_is_a_label_until_it_is_mended() {
    let hum = crate::sound::wav(8000, 80, |_| 0.0);
    for (entity, file, mended) in [
        (json!({ "components": { "audio-source": { "sound": "hum.wav" } } }), "hum.wav", hum),
        (json!({ "scripts": ["spin.luau"] }), "spin.luau", "return {}".into()),
    ] {
        for is_there in [false, true] {
            let mut setup = scene([entity.clone()]);
            if is_there {
                setup = setup.file(file, "?!");
            }
            let mut game = crate::reload::watched(setup).start();
            let shown = Picture::of(game.steps(3));
            game.expect_problem(&[file]);
            assert_eq!([shown.at(5, 58), shown.at(5, 5)], [MAGENTA, BLACK], "{file}");
            game.write(file, &mended);
            game.play_until(|game| Picture::of(game).count(MAGENTA) == 0);
        }
    }
}

//! The assets that the README and the graphics page show can be pasted and run.

use crate::process::{Folder, marker_scene};

/// The text of the first fenced block of `page` that holds `part`.
fn block<'a>(page: &'a str, part: &str) -> &'a str {
    let mut blocks = page.split("```").skip(1).step_by(2);
    blocks.find(|block| block.contains(part)).unwrap().split_once('\n').unwrap().1
}

const RUN: &str = ". --headless --frames 1 --fixed-step 0 --screenshot last.png";

#[test]
fn the_app_in_the_readme_shows_an_orange_cube() {
    let app = block(include_str!("../../../README.md"), "\"main\"");
    let folder = Folder::empty();
    // The sandbox has its own script for turning.
    folder.write("game.app.json", app.replace(r#""Turntable": { "rate""#, r#""Rotate": { "y""#));
    folder.run(RUN).expect_silent_success();
    let [red, green, blue] = folder.picture("last.png")[(540, 360)].0;
    assert!(red > 200 && green < red - 50 && blue < green - 40, "{red} {green} {blue}");
}

#[test]
fn the_custom_shader_on_the_graphics_page_glows() {
    let page = include_str!("../../../docs/graphics.md");
    let mut scene = marker_scene();
    scene["root"]["children"][1]["components"]["render-object"]["material"] = "pulse.mat.json".into();
    let folder = Folder::with_scene(scene);
    for (file, part) in
        [("pulse.mat.json", "\"shader\""), ("pulse.vert", "// pulse.vert"), ("pulse.frag", "// pulse.frag")]
    {
        folder.write(file, block(page, part));
    }
    folder.run(RUN).expect_silent_success();
    // Three quarters of (1, 0.5, 0).
    assert_eq!(folder.picture("last.png")[(160, 120)].0, [191, 96, 0]);
}

//! One suite for each contract, run against every implementation: the engine's, the examples', and small ones here.

/// Makes a module for each implementation, in which each of the tests is handed it.
macro_rules! suite {
    ($tests:tt for $($name:ident: $subject:expr),* $(,)?) => {
        $(mod $name {
            suite!(@each $tests, $subject);
        })*
    };
    (@each [$($test:ident),* $(,)?], $subject:expr) => {
        $(#[test]
        fn $test() {
            super::$test({
                #[allow(unused_imports, reason = "a subject may be a literal")]
                use super::*;
                $subject
            });
        })*
    };
}

mod assets;
mod audio;
mod builders;
mod entities;
mod entity_scripts;
mod examples;
mod languages;
mod renderers;
mod run;
mod scenes;
mod shelf;
mod svg;
#[cfg(target_os = "linux")]
mod windows;

#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../../examples/embedded_assets.rs"]
mod embedded_assets;
#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../../examples/hand_written_scene.rs"]
mod hand_written_scene;
#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../../examples/hecs_scene/main.rs"]
mod hecs_scene;
#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../../examples/own_kinds/main.rs"]
mod own_kinds;
#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../../examples/svg_renderer/main.rs"]
mod svg_renderer;

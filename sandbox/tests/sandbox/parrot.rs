//! A project written for the Parrot engine runs as it is.

use crate::process::Folder;

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/parrot-project");

/// The share of pixels that differ by more than 8 of 255 from the picture that Parrot drew.
fn difference(conventions: &str) -> f64 {
    let folder = Folder::empty();
    let words =
        format!("--headless --frames 1 --fixed-step 0 --screenshot ours.png --conventions {conventions}");
    folder.run_command(folder.command(&words).arg(PROJECT)).expect_silent_success();
    let (ours, theirs) =
        (folder.picture("ours.png"), image::open(format!("{PROJECT}.png")).unwrap().to_rgb8());
    assert_eq!(ours.dimensions(), theirs.dimensions());
    let differing =
        ours.pixels().zip(theirs.pixels()).filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > 8));
    differing.count() as f64 / ours.pixels().len() as f64
}

#[test]
fn the_sample_project_looks_as_parrot_draws_it() {
    let share = difference("parrot");
    assert!(share < 0.005, "{share}");
}

#[test]
fn under_standard_conventions_it_does_not() {
    assert!(difference("standard") > 0.5);
}

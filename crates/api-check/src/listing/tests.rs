use std::process::Command;

use super::*;

fn listed(source: &str) -> Result<Lines> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("bird.rs"), source)?;
    let mut rustdoc = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/rustdoc.sh"));
    rustdoc.args(RUSTDOC_FLAGS).args(["--edition=2024", "-Awarnings", "-o.", "bird.rs"]);
    assert!(rustdoc.current_dir(&folder).status()?.success(), "{source}");
    read(&folder.path().join("bird.json"))
}

fn breaks(before: &str, after: &str) -> bool {
    !listed(before).unwrap().is_subset(&listed(after).unwrap())
}

#[test]
fn each_kind_of_break_takes_a_line_away() {
    let missed: Vec<_> = [
        ("pub fn fly() {}", ""),
        ("pub fn fly() {}", "#[doc(hidden)] pub fn fly() {}"),
        ("pub fn fly(_: f32) {}", "pub fn fly(_: f64) {}"),
        ("pub fn fly() {}", "pub fn fly() -> Result<(), ()> { Ok(()) }"),
        ("pub fn fly<T>(_: T) {}", "pub fn fly<T: Send>(_: T) {}"),
        ("pub const fn fly() {}", "pub fn fly() {}"),
        ("pub mod sky { pub fn fly() {} }", "pub mod air { pub fn fly() {} }"),
        ("pub mod sky { pub struct Egg; } pub mod air {}", "pub mod air { pub struct Egg; } pub mod sky {}"),
        ("pub use std::mem::swap;", ""),
        ("pub mod sky { pub use std::mem::swap; }", "pub mod sky {} pub use std::mem::swap;"),
        ("pub enum Wing { Left }", "pub enum Wing { Left, Right }"),
        ("pub enum Wing { Left { a: u8 } }", "pub enum Wing { Left { a: u8, b: u8 } }"),
        ("pub enum Wing { Left(u8) }", "pub enum Wing { Left(u8, u8) }"),
        ("pub enum Wing { Left }", "pub enum Wing { #[non_exhaustive] Left }"),
        ("pub struct Egg { pub a: u8 }", "pub struct Egg { pub a: u8, pub b: u8 }"),
        ("pub struct Egg { pub a: u8 }", "pub struct Egg { pub a: u8, b: u8 }"),
        ("pub struct Egg;", "pub struct Egg { a: u8 }"),
        ("pub struct Egg(pub u8);", "pub struct Egg(pub u8, u8);"),
        ("#[derive(Clone)] pub struct Egg(u8);", "pub struct Egg(u8);"),
        ("pub struct Egg(u8);", "pub struct Egg(std::cell::Cell<u8>);"),
        ("pub trait Fly {}", "pub trait Fly { fn flap(&self); }"),
        ("pub trait Fly { fn flap(&self) {} }", "pub trait Fly { fn flap(&self); }"),
        ("pub trait Fly {}", "pub trait Fly { fn flap<T>(&self) {} }"),
        ("pub trait Fly {}", "pub trait Fly: Send {}"),
        ("pub enum Wing { Left }", "pub enum Wing { Left { a: u8 } }"),
        ("pub struct Egg;", "pub struct Egg {}"),
        ("pub struct Egg { pub a: u8 }", "#[non_exhaustive] pub struct Egg { pub a: u8 }"),
        ("pub type Catch<T = ()> = Option<T>;", "pub type Catch<T> = Option<T>;"),
        ("pub struct Egg<T = u8>(T);", "pub struct Egg<T = String>(T);"),
        (
            "pub struct Egg<T>(T); impl<T> Egg<T> { pub fn lay() {} }",
            "pub struct Egg<T>(T); impl<T: Send> Egg<T> { pub fn lay() {} }",
        ),
        (
            "pub struct Egg<T>(T); impl<T> Egg<T> { pub fn lay() {} }",
            "pub struct Egg<T>(T); impl<T> Egg<T> where T: Send { pub fn lay() {} }",
        ),
        ("pub use std::mem::swap;", "pub use std::mem::take as swap;"),
        ("pub fn fly(_: std::io::Error) {}", "pub fn fly(_: std::fmt::Error) {}"),
        ("pub fn fly(_: &dyn std::io::Write) {}", "pub fn fly(_: &dyn std::fmt::Write) {}"),
        ("pub fn fly(_: std::rc::Weak<u8>) {}", "pub fn fly(_: std::sync::Weak<u8>) {}"),
        ("pub fn fly(_: &u8) -> impl Sized + use<> {}", "pub fn fly(_: &u8) -> impl Sized {}"),
        ("pub fn fly() {}", "pub unsafe fn fly() {}"),
    ]
    .into_iter()
    .filter(|(before, after)| !breaks(before, after))
    .collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn additions_and_private_changes_take_none() {
    let refused: Vec<_> = [
        ("pub fn fly(speed: f32) {}", "#[deprecated] pub fn fly(pace: f32) {} pub fn sing() {}"),
        ("#[non_exhaustive] pub enum Wing { Left }", "#[non_exhaustive] pub enum Wing { Left, Right }"),
        ("#[non_exhaustive] pub struct Egg {}", "#[non_exhaustive] pub struct Egg { pub a: u8 }"),
        ("pub struct Egg { a: *const u8 }", "#[derive(Clone)] pub struct Egg { b: Box<u8> }"),
        ("#[repr(C)] pub struct Egg(u8);", "pub struct Egg { a: u8, b: u8 }"),
        (
            "mod a { pub trait Seal {} impl Seal for u8 {} } pub trait Fly: a::Seal {}",
            "mod b { pub trait Seal {} } pub trait Fly: b::Seal {}",
        ),
        ("pub trait Fly { fn flap(&self); }", "pub trait Fly { fn flap(&self); fn glide(&self) {} }"),
        ("mod a { pub struct Egg; } pub use a::Egg;", "mod b { pub struct Egg; } pub use b::Egg;"),
        ("#[non_exhaustive] pub struct Egg {}", "#[non_exhaustive] pub struct Egg { a: u8 }"),
        ("pub struct Egg(u8); impl Drop for Egg { fn drop(&mut self) {} }", "pub struct Egg(u8);"),
        ("pub enum Wing { #[non_exhaustive] Left {} }", "pub enum Wing { #[non_exhaustive] Left { a: u8 } }"),
    ]
    .into_iter()
    .filter(|(before, after)| breaks(before, after))
    .collect();
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn another_crates_type_is_refused() {
    for item in ["pub fn fly(_: &[proc_macro::Span]) {}", "pub use proc_macro::Span;"] {
        let error = listed(&format!("extern crate proc_macro; {item}")).unwrap_err();
        assert!(error.to_string().starts_with("`proc_macro` shows in the API"), "{error}");
    }
}

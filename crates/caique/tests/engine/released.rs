//! Listings of what has been released, for all that `make api` cannot see. Each line is a fact that may be relied on.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

/// Fails if a line of `listing` is not among the facts, or the other way round. With `UPDATE_RELEASED` set, it adds the new ones.
#[track_caller]
pub(crate) fn hold(listing: &str, facts: BTreeSet<String>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(listing);
    let released: BTreeSet<_> = std::fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    let [gone, new] = [released.difference(&facts), facts.difference(&released)].map(Vec::from_iter);
    assert!(gone.is_empty(), "these lines of {listing} were released, and are gone or changed: {gone:#?}");
    if std::env::var_os("UPDATE_RELEASED").is_some() {
        return std::fs::write(path, facts.iter().map(|line| format!("{line}\n")).collect::<String>())
            .unwrap();
    }
    assert!(
        new.is_empty(),
        "{listing} lacks these. Run the test with UPDATE_RELEASED=1 to promise them: {new:#?}"
    );
}

/// What the player's help lists under `heading`, each without its description. The parser reads the same table.
fn help(words: &[&str], heading: &str) -> Vec<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_caique")).args(words).arg("--help").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let entries =
        text.split_once(heading).unwrap().1.trim_start().lines().take_while(|line| !line.is_empty());
    entries.map(|line| line.trim_start().split("  ").next().unwrap().to_owned()).collect()
}

#[test]
fn every_released_command_and_option_is_as_it_was() {
    let mut facts = BTreeSet::new();
    let commands = help(&[], "Commands:");
    for words in commands.iter().map(|command| vec![&**command]).chain([vec![]]) {
        let call = [&["caique"], &words[..]].concat().join(" ");
        for option in help(&words, "Options:") {
            let (names, value) =
                option.split_once(" <").map_or((&*option, ""), |(names, _)| (names, " VALUE"));
            facts.extend(names.split(", ").map(|name| format!("{call} {name}{value}")));
        }
        // It has the argument, and the options that cannot be left out.
        let usage = help(&words, "Usage:").remove(0).replace(" [OPTIONS]", "").replace(".exe", "");
        facts.insert(format!("usage: {usage}"));
    }
    hold("command-line.txt", facts);
}

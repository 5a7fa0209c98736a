//! Follows docs/tutorial.md as a reader would: its files and commands, in order, with the game left running.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use caique::asset_manager::AssetStore;
use caique::core::{AssetManagerFactory, AssetRequest, OpenedApp, RunOptions};
use caique::prelude::*;
use caique::testing::Playtest;
use tempfile::TempDir;

use super::{player, run};

const PAGE: &str = include_str!("../../../../../docs/tutorial.md");

struct Reader {
    /// The language and the text of each block that is still to do.
    blocks: std::vec::IntoIter<(&'static str, &'static str)>,
    home: TempDir,
    folder: PathBuf,
    /// What the last command has printed.
    said: String,
}

impl Reader {
    fn new() -> Self {
        let blocks: Vec<_> =
            PAGE.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
        let home = TempDir::new().unwrap();
        Self { blocks: blocks.into_iter(), folder: home.path().into(), home, said: String::new() }
    }

    /// Does what the next blocks say.
    fn follow(&mut self, count: usize) {
        for _ in 0..count {
            let (language, text) = self.blocks.next().unwrap();
            let (first, rest) = text.split_once('\n').unwrap();
            let file = self.folder.join(first.rsplit(' ').next().unwrap());
            match language.trim() {
                "sh" => text.lines().for_each(|line| self.enter(line)),
                "text" => text.split("...").for_each(|part| {
                    assert!(self.said.contains(part.trim()), "{part} is not in:\n{}", self.said);
                }),
                "diff" => {
                    let side = |other| -> String {
                        rest.split_inclusive('\n')
                            .filter(|line| !line.starts_with(other))
                            .map(|line| &line[1..])
                            .collect()
                    };
                    let old = fs::read_to_string(&file).unwrap();
                    assert_eq!(old.matches(&side('+')).count(), 1, "{text}");
                    fs::write(file, old.replace(&side('+'), &side('-'))).unwrap();
                }
                _ => {
                    fs::create_dir_all(file.parent().unwrap()).unwrap();
                    fs::write(file, text).unwrap();
                }
            }
        }
    }

    fn enter(&mut self, line: &str) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["cd", folder] => self.folder.push(folder),
            // By a child: a file that this process had open could be inherited by a fork, and be too busy to run.
            ["cp", "\"$(command", "-v", "caique)\"", to] => {
                assert!(
                    Command::new("cp").arg(player()).arg(self.folder.join(to)).status().unwrap().success()
                );
            }
            _ => {
                let (status, said) = self.attempt(line);
                assert!(status == 0 && !said.contains("warning"), "{line}: {said}");
                self.said = said;
            }
        }
    }

    fn attempt(&self, line: &str) -> (i32, String) {
        let mut words: Vec<_> = line.split_whitespace().collect();
        let (program, folder) = match words.remove(0) {
            "caique" => (player(), &*self.folder),
            // A shipped game must not need its sources.
            path => (self.folder.join(path), self.home.path()),
        };
        let data = self.home.path().join("data");
        if !words.first().is_some_and(|word| ["new", "check", "pack"].contains(word)) {
            words.extend(["--data", data.to_str().unwrap()]);
            // A reader would close the window.
            if !words.contains(&"--replay") {
                words.extend([
                    "--renderer",
                    "none",
                    "--fixed-step",
                    "0.02",
                    "--frames",
                    "3",
                    "--save",
                    "last.json",
                ]);
            }
        }
        let outcome = run(program, folder, &words);
        let saved = fs::read_to_string(folder.join("last.json")).unwrap_or_default();
        _ = fs::remove_file(folder.join("last.json"));
        (outcome.0, outcome.1 + &saved)
    }
}

/// Assets with hot reload, which a playtest does not ask for.
struct Watched;

impl AssetManagerFactory for Watched {
    fn open(&self, request: AssetRequest) -> Result<OpenedApp> {
        let opened = AssetStore::new().open(request)?;
        opened.assets.manager().clone().watch()?;
        Ok(opened)
    }
}

/// Plays on until an edit has taken effect. The limit only turns a hang into a failure.
#[track_caller]
fn wait(game: &mut Playtest, mut is_live: impl FnMut(&mut Playtest) -> bool) {
    let start = Instant::now();
    while !is_live(game.steps(1)) {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "the edit has not taken effect: {:?}",
            game.take_problems()
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn has(game: &mut Playtest, tag: &str, component: &str, part: &str) -> bool {
    game.component(tag, component).is_ok_and(|keys| keys.to_string().contains(part))
}

/// The entity with this tag that is nearest the middle of the first island.
fn nearest(game: &mut Playtest, tag: &str) -> Vec3 {
    let entities = game.entities().unwrap();
    let places =
        entities.find_all(tag).into_iter().map(|entity| entities.transform(entity).unwrap().position);
    places.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap()
}

fn patrols(game: &mut Playtest, tag: &str) -> bool {
    nearest(game, tag) != nearest(game.steps(2), tag)
}

/// Puts the ball against a bumper, and says whether it is thrown.
fn is_bumped(game: &mut Playtest) -> bool {
    let (player, place) = (game.entity("Player").unwrap(), nearest(game, "Bumper"));
    let mut put = |position| {
        let world = game.world().unwrap();
        world.get_mut::<Transform>(player).unwrap().position = position;
        world.get_mut::<Velocity>(player).unwrap().linear = Vec3::ZERO;
        game.steps(3).position("Player").unwrap() - position
    };
    put(Vec3::new(0.0, 0.6, 4.0));
    let flight = put(place + Vec3::Z * 0.6);
    put(Vec3::new(0.0, 0.6, 4.0));
    flight.z > 0.2
}

fn is_heard(game: &mut Playtest) -> bool {
    game.steps(30).take_audio();
    is_bumped(game) && game.take_audio().as_flattened().iter().any(|sample| sample.abs() > 0.05)
}

#[test]
fn each_step_does_what_the_page_says() {
    let mut reader = Reader::new();
    reader.follow(1);
    assert!(reader.said.contains("Gems 0 of 6"), "{}", reader.said);
    let options = RunOptions::new(&reader.folder).with_renderer("none").with_capture_audio(true);
    let game = &mut Playtest::start_with(caique::engine().assets(Watched), options).unwrap();
    let (player, red) =
        (game.steps(2).entity("Player").unwrap(), game.component("Ball", "render-object").unwrap());

    reader.follow(1);
    wait(game, |game| game.component("Ball", "render-object").unwrap() != red);
    assert_eq!(game.entity("Player").unwrap(), player);

    assert!(!patrols(game, "Gem"));
    reader.follow(2);
    wait(game, |game| patrols(game, "Gem"));

    reader.follow(2);
    wait(game, |game| game.count("Bumper") == 2 && patrols(game, "Bumper"));

    assert!(!is_bumped(game));
    reader.follow(2);
    wait(game, is_bumped);

    reader.follow(2);
    wait(game, |game| has(game, "Bumps", "text", "Bumps 0"));
    assert!(is_bumped(game) && has(game, "Bumps", "text", "Bumps 1"));

    assert!(!is_heard(game));
    reader.follow(2);
    wait(game, is_heard);

    assert!(game.take_problems().is_empty());
    reader.follow(1);
    wait(game, |game| !patrols(game, "Bumper"));
    let root = format!("{}/", reader.folder.canonicalize().unwrap().display());
    reader.said = game.take_problems().iter().map(|problem| problem.to_string().replace(&root, "")).collect();
    reader.follow(2);
    wait(game, |game| patrols(game, "Bumper") && patrols(game, "Gem"));
    reader.follow(2);

    reader.follow(3);
    let test = reader.blocks.as_slice()[0].1;
    reader.follow(1);

    reader.follow(1);
    assert!(reader.said.contains("Bumps 0"), "{}", reader.said);
    reader.follow(1);
    assert!(reader.said.contains("Bumps 0") && reader.blocks.next().is_none(), "{}", reader.said);

    // The page's own test can fail.
    fs::write(reader.folder.join("scripts/bumper.luau"), "return {}").unwrap();
    let (status, said) = reader.attempt(test);
    assert!(status == 1 && said.contains("the ball was not bumped"), "{said}");
}

//! The order of `for ... in`, in runs that must repeat.

use std::time::Duration;

use caique::core::ManualClock;

use super::*;

/// Among much garbage, it keys a table by tables, functions and coroutines, and has names leave and join another.
const CHURN: &str = "function S:on_update()
        for at = 1, 40 do
            local junk = table.create(math.random(2000), at)
            local key = if at % 3 == 0 then {} elseif at % 3 == 1 then function() return at end else coroutine.create(print)
            self._objects[key] = #junk
            local name = string.gsub(`n{math.random(60)}`, 'n', function(n) return string.rep(n, 2) end)
            self._names[name] = if self._names[name] then nil else at
        end
        local order = {}
        for key, size in self._objects do
            table.insert(order, size)
            self._objects[key] = if #order % 3 == 0 then size else nil
        end
        for name in self._names do table.insert(order, name) end
        log(table.concat(order, ' '))
    end";

fn churning(log: &Log) -> Setup {
    hero("_objects = {}, _names = {}", CHURN, log)
}

/// Luau's own collector goes by real time, so one of two runs dawdles.
fn play(game: &mut Game, pause: Duration) {
    for _ in 0..60 {
        game.step();
        std::thread::sleep(pause);
    }
}

#[cfg(unix)]
#[test]
fn it_is_the_same_in_every_run_with_a_fixed_step() {
    let logs = [Log::default(), Log::default()];
    // Side by side, so that the second cannot get the addresses of the first.
    let mut games = logs.each_ref().map(|log| churning(log).start());
    play(&mut games[0], Duration::ZERO);
    play(&mut games[1], Duration::from_millis(2));
    let [first, second] = logs.map(|log| log.take());
    assert!(first.len() == 60 && first == second);
}

#[cfg(unix)]
#[test]
fn prefabs_that_are_tried_while_a_loading_scene_runs_do_not_change_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.json");
    for policy in ["lazy", "scene"] {
        let log = Log::default();
        let game = || {
            let app =
                app(json!({ "loading-policy": policy, "loading-scene": { "scripts": ["litter.luau"] } }));
            let mut setup = hero("_objects = {}, _names = {}, first = asset('0.entt.json')", CHURN, &log)
                .file("game.app.json", app)
                .file("litter.luau", script("", "function S:on_update() self[time.frame()] = {} end"));
            for link in 0..6 {
                let defaults = format!("next = asset('{}.entt.json')", (link + 1) % 6);
                setup = setup
                    .file(
                        &format!("{link}.entt.json"),
                        json!({ "scripts": [format!("{link}.luau")] }).to_string(),
                    )
                    .file(&format!("{link}.luau"), script(&defaults, ""));
            }
            (setup.options.fixed_step, setup.options.data_folder) = (None, Some(folder.path().into()));
            setup
        };
        let (mut recording, mut replay) = (game(), game());
        (recording.options.record, replay.options.replay) = (Some(file.clone()), Some(file.clone()));
        let mut recording = recording.launch();
        while recording.is_loading() {
            recording.step();
            std::thread::sleep(Duration::from_millis(5));
        }
        recording.steps(5);
        drop(recording);
        let (recorded, mut replay) = (log.take(), replay.launch());
        while replay.is_replaying() {
            replay.step();
        }
        assert!(recorded.len() >= 5 && log.take() == recorded, "{policy}");
    }
}

#[cfg(unix)]
#[test]
fn a_replay_has_the_order_of_its_recording() {
    let (folder, log) = (tempfile::tempdir().unwrap(), Log::default());
    let (file, in_real_time) =
        (folder.path().join("run.json"), || churning(&log).timed_by(&ManualClock::default()));
    let mut recording = in_real_time();
    (recording.options.record, recording.options.data_folder) =
        (Some(file.clone()), Some(folder.path().into()));
    let mut recording = recording.start();
    play(&mut recording, Duration::from_millis(2));
    let recorded = log.take();

    let mut replay = in_real_time();
    replay.options.replay = Some(file);
    play(&mut replay.start(), Duration::ZERO);
    assert!(recorded.len() == 60 && log.take() == recorded);
}

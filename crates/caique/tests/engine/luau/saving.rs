//! The state of scripts in saves.

use super::*;

pub(super) fn save(game: &mut Game) -> Result<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.scn.json");
    game.save_scene(&path).map(|()| std::fs::read_to_string(path).unwrap())
}

pub(super) fn load(setup: Setup, text: &str) -> Game {
    setup.file("main.scn.json", text).start()
}

#[test]
fn state_comes_back_exactly_and_saves_to_the_same_bytes() {
    let body = "function S:on_attach(restored)
            local me = self.entity
            if not restored then
                local gone, also_gone, pet = world.spawn(), world.spawn(), world.spawn(nil, nil, me)
                gone:despawn() also_gone:despawn()
                self.numbers = { 0.1, 1 / 3, -0, 2 ^ 53, 1e300, 5e-324, math.huge, -math.huge }
                self.nested = { list = { { at = vector.create(0.1, 2, -3) } }, [1] = 'mixed', [2.5] = true, empty = {} }
                self.marks = { [pet] = 'pet', [gone] = 'a', [also_gone] = 'b', [me] = 'me', [vector.one] = 1 }
                self.odd = { { entity = 'word' }, { entity = pet }, { ['$vector'] = 1 }, 'é\\n\\0\"' }
                self.alias, self.tint, self.gone, self.cleared, self.changed = self.nested.list[1], color.rgb(0.1, 0.2, 1 / 255, 0.5), gone, nil, 'text'
                self.nested.all, self._skipped, self.timer = self.nested, print, time.after(1, print)
                return
            end
            local n, pet = self.numbers, me:children()[1]
            assert(n[1] == 0.1 and n[2] == 1 / 3 and 1 / n[3] < 0 and n[4] == 2 ^ 53 and n[5] == 1e300 and n[6] == 5e-324)
            assert(n[7] == math.huge and n[8] == -math.huge)
            assert(self.alias == self.nested.list[1] and self.alias.at == vector.create(0.1, 2, -3) and self.nested.all == self.nested)
            assert(self.nested[1] == 'mixed' and self.nested[2.5] and next(self.nested.empty) == nil)
            assert(self.marks[pet] == 'pet' and self.marks[me] == 'me' and self.marks[vector.one] == 1)
            assert(self.odd[1].entity == 'word' and self.odd[2].entity == pet and self.odd[3]['$vector'] == 1 and self.odd[4] == 'é\\n\\0\"')
            assert(self.tint == color.rgb(0.1, 0.2, 1 / 255, 0.5) and not self.gone.alive and self.cleared == nil and self.changed == 'text')
            assert(self._skipped == nil and self.timer.left == nil and world.spawn(self.shot):despawn() == nil)
            log('restored')
        end";
    let log = Log::default();
    let game = || {
        hero("cleared = 1, changed = 2, shot = asset('shot.entt.json')", body, &log)
            .file("shot.entt.json", "{}")
    };
    let first = save(&mut game().start()).unwrap();
    assert!(first.contains("\"res://hero.luau\"") && first.contains("\"res://shot.entt.json\""), "{first}");
    let scripts = |text: &str| serde_json::from_str::<Json>(text).unwrap()["root"].to_string();
    assert_eq!(scripts(&save(&mut load(game(), &first)).unwrap()), scripts(&first));
    assert_eq!(log.take(), ["restored"]);
}

#[test]
fn a_restored_game_goes_on_as_the_uninterrupted_one_does() {
    let body = "function S:on_update(dt)
            self.entity.position += vector.create(math.random(), #self.made * dt, 0)
            if math.random(4) == 1 then table.insert(self.made, world.spawn('spark.entt.json', self.entity.position)) end
            if #self.made > 5 then table.remove(self.made, 1):despawn() end
        end";
    let log = Log::default();
    let game = || {
        hero("made = {}", body, &log)
            .file("spark.entt.json", r#"{ "scripts": ["spark.luau", "idle.luau"] }"#)
            .file(
                "spark.luau",
                script("age = 0", "function S:on_update(dt) self.age += dt * math.random() end"),
            )
            .file("idle.luau", script("", ""))
    };
    let mut whole = game().start();
    let halfway = save(whole.steps(50)).unwrap();
    let mut restored = load(game(), &halfway);
    assert_eq!(save(&mut restored).unwrap(), halfway);
    assert_eq!(save(restored.steps(100)).unwrap(), save(whole.steps(100)).unwrap());
}

#[test]
fn what_cannot_be_saved_is_refused_with_its_path() {
    for (value, wanted) in [
        ("{ { act = print } }", "at `self.x[1].act`: a function cannot be saved"),
        ("{ a = 0 / 0 }", "at `self.x.a`: a NaN"),
        ("vector.one / 0", "at `self.x`: a vector that is not finite"),
        ("coroutine.create(print)", "a coroutine"),
        ("setmetatable({}, {})", "a table with a metatable"),
        ("{ [{}] = 1 }", "a table that has a table as a key"),
        ("'\\255'", "not UTF-8"),
        ("{} for _ = 1, 100000 do self.x = { self.x } end", "deeper than the limit"),
    ] {
        let mut game =
            hero("", &format!("function S:on_attach() self.x = {value} end"), &Log::default()).start();
        let error = save(&mut game).unwrap_err().to_string();
        assert!(
            [wanted, "res://hero.luau", "Hero", "`_x`"].iter().all(|part| error.contains(part)),
            "{error}"
        );
    }
}

#[test]
fn a_save_gets_the_defaults_that_were_added_since_and_keeps_a_broken_scripts_parameters() {
    let log = Log::default();
    let children = json!([{ "scripts": [{ "hero.luau": { "old": 2 } }] }]);
    let mut broken = setup(children, &log).file("hero.luau", "return (").start();
    broken.expect_problem(&["hero.luau:1"]);
    let kept = save(&mut broken).unwrap();
    let saved = save(&mut load(hero("old = 1", "", &log), &kept)).unwrap();
    load(hero("old = 1, new = 3", "function S:on_attach() log(self.old, self.new) end", &log), &saved);
    assert_eq!(log.take(), ["2 3"]);
}

#[test]
fn timers_that_name_methods_go_on_after_a_load() {
    let body = "function S:on_attach(restored)
            if not restored then self.beat = time.every(0.11, 'spark', self.seen) end
            assert(self.beat.left and time.after(math.huge):cancel() == nil)
        end
        function S:spark(seen)
            assert(seen == self.seen)
            local spark = world.spawn('spark.entt.json')
            table.insert(seen, { time.frame(), self.rest and self.rest.left or 'rested' })
            self.rest = if math.random(3) == 1 then time.after(math.random() / 2) else self.rest
            time.after(math.random() / 4, 'toggle', { spark, vector.one / 3, time.after(math.huge) })
        end
        function S:toggle(given)
            assert(given[2] == vector.one / 3 and given[3].left == math.huge)
            given[3]:cancel()
            given[1].active = math.random(4) > 1
        end";
    // The sparks have no `on_update`, so their group takes turns only while one of them has a timer.
    let spark =
        "function S:on_attach(restored) if not restored then time.after(math.random() / 9, 'fade') end end
        function S:fade() self.entity.position = vector.create(time.frame(), 0) end";
    let (log, mut kept) = (Log::default(), 0);
    let game = || {
        hero("seen = {}", body, &log)
            .file("spark.entt.json", r#"{ "scripts": ["spark.luau"] }"#)
            .file("spark.luau", script("", spark))
    };
    for frames in [0, 4, 5, 9, 30] {
        let mut whole = game().start();
        let halfway = save(whole.steps(frames)).unwrap();
        let mut restored = load(game(), &halfway);
        assert_eq!(save(&mut restored).unwrap(), halfway, "{frames}");
        assert_eq!(save(restored.steps(100)).unwrap(), save(whole.steps(100)).unwrap(), "{frames}");
        kept += halfway.matches("\"fade\"").count().min(halfway.matches("\"toggle\"").count());
    }
    assert!(kept > 0);
}

#[test]
fn a_timers_method_must_exist_and_its_value_be_fit_to_save() {
    let log = Log::default();
    let setting =
        |code: &str| hero("", &format!("function S:ring() end function S:on_attach() {code} end"), &log);
    setting("time.after(1, 'rign')").start().expect_problem(&["hero.luau:2", "`time.after`", "`ring`"]);
    let error = save(&mut setting("time.after(1, 'ring', { print })").start()).unwrap_err().to_string();
    assert!(error.contains("the timer of `ring`: at `value[1]`: a function cannot be saved"), "{error}");

    let text = save(&mut setting("time.every(0, 'ring')").start()).unwrap();
    let mut newer = load(hero("", "function S:on_update() log('on') end", &log), &text);
    newer.steps(2).expect_problem(&["warning", "a timer of the script `hero.luau` waits", "`ring`"]);
    assert_eq!(log.take(), ["on", "on"]);
}

//! The Luau API is kept for good: the release, the type definitions, the manual and the real thing agree.
//!
//! A debug build of the module refuses to start with a member or a hook that the definitions lack.

use std::collections::BTreeSet;

use caique::core::{Contact, GamepadButton, GamepadId, Stick, Trigger, UnitId};

use super::definitions::{Fact, facts, facts_in, members};
use super::*;

/// Luau's own globals, which luau-lsp knows.
const STANDARD: &str = "_G assert bit32 buffer coroutine error getmetatable ipairs math next pairs pcall print rawequal
    rawget rawlen rawset require select setmetatable string table tonumber tostring type typeof unpack utf8 vector xpcall";

fn is_standard(name: &str) -> bool {
    STANDARD.split_whitespace().any(|it| name.split('.').next() == Some(it))
}

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Such as `asset`, `world.spawn` and `math.floor`, each with its type.
fn globals() -> Vec<Fact> {
    let log = Log::default();
    let body = "function S:on_attach()
            for name, value in _G do
                if type(value) ~= 'table' or value == _G then log(name, typeof(value)) continue end
                for member, it in value do log(`{name}.{member}`, typeof(it)) end
            end
        end";
    hero("", body, &log).start();
    log.take().iter().map(|line| line.split_once(' ').unwrap()).map(|(a, b)| (a.into(), b.into())).collect()
}

fn lines(facts: impl IntoIterator<Item = Fact>) -> BTreeSet<String> {
    facts.into_iter().map(|(name, said)| format!("{name}: {said}")).collect()
}

#[test]
fn all_that_has_been_released_is_as_it_was() {
    let standard = globals().into_iter().filter(|(name, _)| is_standard(name));
    crate::released::hold("luau.txt", lines(facts().into_iter().chain(standard)));
}

#[test]
fn the_listing_tells_an_addition_from_a_change() {
    let text =
        "export type Side = \"left\"\nexport type Event =\n    { kind: \"hit\", name: nil, by: Entity }
        export type Script = {\n    on_update: ((self: any, dt: number) -> ())?,\n}
        declare world: {\n    find: (tag: string) -> Entity?,\n}";
    for (old, new, is_kept) in [
        ("tag: string", "label: string, options: Keys?", true),
        ("\"left\"", "\"left\" | \"middle\"", true),
        ("by: Entity", "by: Entity, force: number", true),
        ("    find:", "    count: () -> number,\n    find:", true),
        ("tag: string", "tag: string, depth: number", false),
        ("tag: string", "tag: number", false),
        ("-> Entity?", "-> Entity", false),
        ("find:", "search:", false),
        ("\"left\"", "\"west\"", false),
        ("by: Entity", "other: Entity", false),
        ("dt: number", "dt: number, late: boolean?", false),
    ] {
        assert_eq!(
            lines(facts_in(text)).is_subset(&lines(facts_in(&text.replace(old, new)))),
            is_kept,
            "{new}"
        );
    }
}

#[test]
fn the_definitions_declare_the_real_globals_and_no_others() {
    let real: BTreeSet<_> = globals().into_iter().map(|it| it.0).filter(|name| !is_standard(name)).collect();
    let is_global = |name: &String| name.starts_with(char::is_lowercase) && !name.contains('(');
    let declared: BTreeSet<_> = facts().into_iter().map(|it| it.0).filter(is_global).collect();
    assert!(real.contains("world.spawn"));
    assert_eq!(real.symmetric_difference(&declared).collect::<Vec<_>>(), [""; 0]);
}

/// A game with one of everything, in which `code` is run.
fn run_among_things(code: &str, log: &Log) {
    let sprite =
        json!({ "texture": "set.png", "grid": [16, 16], "animations": { "idle": { "frames": [0] } } });
    let components =
        json!({ "collider": {}, "camera": {}, "sprite": sprite, "tilemap": { "resource": "level.tmx" } });
    let setup = setup(json!([{ "scripts": ["hero.luau"], "components": components }]), log);
    run_in(super::media::with_map(setup).file("hum.wav", super::media::hum()), code, log);
}

fn names(owner: &str) -> String {
    members(owner).iter().map(|(name, _)| format!("'{name}', ")).collect()
}

#[test]
fn values_have_the_members_that_are_declared() {
    let objects = [
        ("Entity", "me"),
        ("Color", "color.hex('#ffffff')"),
        ("Timer", "time.after(1)"),
        ("Sound", "sound.music()"),
    ];
    let objects = objects.map(|(owner, value)| {
        format!(
            "for _, name in {{ {} }} do local _ = {value}[name] end assert(typeof({value}) == '{owner}')",
            names(owner)
        )
    });
    let records = [
        ("Hit", "world.nearest(vector.one)"),
        ("Ray", "window.ray(vector.zero)"),
        ("Rect", "me:map_bounds()"),
        ("Tile", "me:tile_at(vector.create(8, -8))"),
        ("MapObject", "me:map_objects()[1]"),
        ("PlayingClip", "me:playing_clip()"),
    ];
    let records = records.map(|(owner, value)| format!("check('{owner}', {value}, {{ {} }})", names(owner)));
    let check = "me:play_clip('idle')
        local function check(owner, value, declared)
            for _, name in declared do assert(value[name] ~= nil, `{owner} lacks {name}`) value[name] = nil end
            assert(next(value) == nil, `{owner} has {(next(value))}`)
        end";
    run_among_things(&format!("{check}\n{}\n{}", objects.join("\n"), records.join("\n")), &Log::default());
}

#[test]
fn each_option_that_is_declared_is_read() {
    let calls = [
        ("SoundOptions", "sound.play, 'hum.wav'"),
        ("VolumeOptions", "sound.set_volume, 1"),
        ("ClipOptions", "me.play_clip, me, 'idle'"),
        ("Filter", "world.nearest, vector.zero"),
        ("UnitOptions", "units.open, {}, 'main.scn.json', nil"),
    ];
    let code = calls.map(|(owner, call)| {
        format!(
            "for _, name in {{ {} }} do
                local _, said = pcall({call}, {{ [name] = print }})
                assert(tostring(said):find(`{{name}}`) and not said:find('unknown option'), said)
            end",
            names(owner)
        )
    });
    run_among_things(&code.join("\n"), &Log::default());
}

#[test]
fn events_have_the_kinds_and_fields_that_are_declared() {
    let log = Log::default();
    let body = "function S:resolve_event(event)
            log(`Event.{event.kind}: kind`)
            for name, value in event do if name ~= 'kind' then log(`Event.{event.kind}.{name}: {typeof(value)}`) end end
            return true
        end";
    let mut game = hero("", body, &log).start();
    let (me, pad) = (game.entity("Hero"), GamepadId(0));
    let contact = Contact::new(me, me, Vec3::Y);
    for event in [
        Event::custom("pressed", true),
        Event::press(GamepadButton::A),
        Event::release(GamepadButton::A),
        Event::KeyRepeated(KeyCode::A),
        Event::Text('a'),
        Event::mouse_moved(Vec2::X, Vec2::X),
        Event::scrolled(Vec2::X),
        Event::GamepadConnected(pad),
        Event::GamepadDisconnected(pad),
        Event::StickMoved(pad, Stick::Left, Vec2::X),
        Event::TriggerMoved(pad, Trigger::Left, 1.0),
        Event::Resized(Vec2::ONE),
        Event::Focused(true),
        Event::CloseRequested,
        Event::CollisionEntered(contact),
        Event::CollisionExited(contact),
        Event::clip_ended(me, "run"),
        Event::sound_ended(me),
        Event::button_clicked(me),
        Event::button_hovered(me, true),
        Event::button_focused(me, true),
        Event::scene_resumed(true),
        Event::scene_failed("cave"),
        Event::saved("one"),
        Event::save_failed("one"),
    ] {
        game.context(UnitId::MAIN).unwrap().raise(event);
    }
    game.steps(1);
    let declared = facts().into_iter().filter(|(name, said)| name.starts_with("Event.") && said != "nil");
    let declared = lines(declared.map(|(name, said)| {
        (name, said.trim_end_matches('?').replace("Side", "string").replace("any", "boolean"))
    }));
    assert_eq!(declared.symmetric_difference(&log.take().into_iter().collect()).collect::<Vec<_>>(), [""; 0]);
    let of_event = members("Event.collision_entered").into_iter().filter(|(name, _)| name != "name");
    assert_eq!(of_event.collect::<Vec<_>>(), members("Contact"));
}

#[test]
fn the_manual_has_every_name() {
    let pages = read("../../docs/luau.md") + &read("../../docs/luau-api.md");
    let words: BTreeSet<_> = pages
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|code| code.split(|it: char| !it.is_alphanumeric() && it != '_'))
        .collect();
    let is_missing = |name: &String| match name.rsplit_once('.') {
        _ if name.contains('(') => false,
        _ if name.starts_with(char::is_lowercase) => !pages.contains(&format!("`{name}")),
        Some(("Entity" | "Color" | "Timer" | "Sound", member)) => {
            !pages.contains(&format!("`.{member}`")) && !pages.contains(&format!("`:{member}("))
        }
        Some((_, member)) => !words.contains(member),
        None => false,
    };
    assert_eq!(facts().into_iter().map(|it| it.0).filter(is_missing).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_scripts_own_names_win_over_the_engines() {
    let log = Log::default();
    let body = "time = { after = 'own' }
        function S:on_attach() world.raise('saved', 1) log(time.after, self.__later, self:on_pause()) end
        function S:on_pause() return 'called' end
        function S:resolve_event(event) log(event.kind, event.name, event.save) end";
    let mut game = hero("__later = 1", body, &log).start();
    game.steps(1).context(UnitId::MAIN).unwrap().raise(Event::saved("one"));
    assert_eq!(game.steps(1).problems(), [""; 0]);
    assert_eq!(log.take(), ["own null called", "custom saved null", "saved null one"]);
}

#[test]
fn no_metatable_of_the_engines_can_be_reached() {
    run("for _, it in { self, me, world, math, _G, color.hex('#ffffff') } do assert(getmetatable(it) == 'locked') end
        assert(not pcall(setmetatable, self, {}))");
}

#[test]
fn a_seed_gives_the_released_numbers() {
    run("math.randomseed(0)
        assert(math.random() * 2 ^ 53 == 0x1c4415072f63b9 and math.random(1000) == 432 and math.random(-5, 5) == -5)");
}

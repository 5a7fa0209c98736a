//! The limits on the depth and the number of entities. A test here that went wrong would run out of memory.

use caique::core::Severity;
use serde_json::{Value, json};

use super::{expect, game};
use crate::game::Setup;

const TOO_MANY: &str = "more than the limit of 10000000 entities";
const TOO_DEEP: &str = "deeper than the limit of 200";

fn name(level: usize) -> Value {
    format!("p{level}.entt.json").into()
}

/// A game of `root` and the prefabs `p0` to `p{last}`. Each but the last is made of the next by `of_next`.
fn ladder(root: Value, last: usize, of_next: impl Fn(Value) -> Value) -> Setup {
    (0..=last).fold(game(json!({ "root": root }), &[]), |setup, level| {
        let entity = if level == last { json!({ "tag": "Last" }) } else { of_next(name(level + 1)) };
        setup.file(name(level).as_str().unwrap(), entity.to_string())
    })
}

fn holding(next: Value) -> Value {
    json!({ "children": [next] })
}

#[track_caller]
fn expect_refusal(setup: Setup, part: &str) {
    let problems = setup.refusal();
    assert!(problems.iter().all(|error| error.location().is_some()), "{problems:?}");
    expect(problems, &[(Severity::Error, "", part)]);
}

#[test]
fn a_prefab_that_doubles_itself_is_refused_in_a_run_in_a_check_and_when_spawned() {
    let doublings: [fn(Value) -> Value; 4] = [
        |next| json!({ "children": [next, next] }),
        |next| json!({ "children": [{ "extends": next }, { "extends": next }] }),
        |next| json!({ "children": [{ "extends": next, "id": "a" }, { "extends": next, "id": "b" }] }),
        |next| json!({ "extends": next, "children": [next] }),
    ];
    for double in doublings {
        expect_refusal(ladder(name(0), 40, double), TOO_MANY);
        for root in [name(0), Value::Null] {
            expect(ladder(root, 40, double).check(), &[(Severity::Error, "p1", TOO_MANY)]);
        }
        let mut game = ladder(Value::Null, 40, double).start();
        let (bomb, small) = (game.assets().handle("p0.entt.json"), game.assets().handle("p37.entt.json"));
        let entities = game.entities().unwrap();
        assert!(entities.spawn_prefab(&bomb, None).unwrap_err().message().contains(TOO_MANY));
        assert_eq!(entities.find("Last"), None);
        entities.spawn_prefab(&small, None).unwrap();
        assert_eq!(entities.find_all("Last").len(), 8);
    }
}

#[test]
fn ten_million_entities_are_allowed_and_one_more_is_not() {
    // 1 + 9 × 1,111,111. A check counts a prefab that no scene uses, and does not spawn its repeats.
    let with_more = |more: usize| {
        let children = [vec![name(0); 9], vec![json!({}); more]].concat();
        ladder(Value::Null, 6, |next| json!({ "children": vec![next; 10] }))
            .file("all.entt.json", json!({ "children": children }).to_string())
    };
    expect(with_more(0).check(), &[]);
    expect(with_more(1).check(), &[(Severity::Error, "all.entt.json:1:1", "expands to 10000001")]);
    expect_refusal(with_more(1).file("main.scn.json", r#"{ "root": "all.entt.json" }"#), TOO_MANY);

    let mut game = with_more(0).file("main.scn.json", r#"{ "root": { "tag": "One" } }"#).start();
    let all = game.assets().handle("all.entt.json");
    assert!(game.entities().unwrap().spawn_prefab(&all, None).unwrap_err().message().contains(TOO_MANY));
}

#[test]
fn entities_may_be_200_deep_and_not_201() {
    let inlined = |depth: usize| {
        let (open, close) = (r#"{ "children": ["#.repeat(depth - 1), "] }".repeat(depth - 1));
        game(format!(r#"{{ "root": {open}{{ "tag": "Last" }}{close} }}"#), &[])
    };
    let in_files = |depth: usize| ladder(name(0), depth - 1, holding);
    let extended = |depth: usize| ladder(name(0), depth - 1, |next| holding(json!({ "extends": next })));
    for nested in [&inlined as &dyn Fn(usize) -> Setup, &in_files, &extended] {
        let mut game = nested(200).start();
        let (last, entities) = (game.entity("Last"), game.entities().unwrap());
        assert_eq!(std::iter::successors(Some(last), |&entity| entities.parent(entity)).count(), 200);
        expect(nested(200).check(), &[]);
        expect_refusal(nested(201), TOO_DEEP);
        expect(nested(201).check(), &[(Severity::Error, "", TOO_DEEP)]);
    }
}

#[test]
fn the_depth_counts_from_where_a_prefab_is_put() {
    let twice = json!({ "children": [name(0), holding(name(0))] });
    expect_refusal(ladder(twice, 198, holding), TOO_DEEP);

    let mut game = ladder(Value::Null, 199, holding).start();
    let (deep, less) = (game.assets().handle("p0.entt.json"), game.assets().handle("p1.entt.json"));
    let entities = game.entities().unwrap();
    let top = entities.spawn_prefab(&deep, None).unwrap();
    entities.spawn_prefab(&less, Some(top)).unwrap();
    assert!(entities.spawn_prefab(&deep, Some(top)).unwrap_err().message().contains(TOO_DEEP));
}

#[test]
fn a_chain_of_extends_may_be_200_long_and_not_201() {
    let chain = |length| ladder(name(0), length, |next| json!({ "extends": next }));
    chain(200).start().entity("Last");
    expect_refusal(chain(201), TOO_DEEP);
}

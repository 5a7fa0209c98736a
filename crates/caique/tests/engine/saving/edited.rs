//! Saves that someone has changed.

use caique::core::Random;
use caique::ecs::WorldAccess;
use serde_json::{Value, json};

use super::Slot;
use super::busy::busy;
use crate::scenes::cx;

#[test]
fn a_save_that_has_lost_or_gained_an_entity_or_its_saved_key_loads() {
    let slot = Slot::new();
    let mut game = busy(8).start();
    let saved: Value = serde_json::from_str(&slot.save(game.steps(5))).unwrap();
    let edited = |edit: fn(&mut Value)| {
        let mut save = saved.clone();
        edit(&mut save);
        let mut game = slot.load(busy(8), &save.to_string());
        let count = cx(&mut game).world().unwrap().len();
        let frame = cx(game.steps(20)).time().frame;
        (count, frame)
    };
    let (count, _) = edited(|_| {});
    assert_eq!(count, cx(&mut game).world().unwrap().len());
    let added =
        edited(|save| save["root"]["children"].as_array_mut().unwrap().insert(0, json!({ "tag": "red" })));
    assert_eq!(added, (count + 1, 25));
    // The lamp, and with it its glow.
    let removed = edited(|save| {
        let tops = save["root"]["children"].as_array_mut().unwrap();
        let first = tops.iter_mut().find(|top| top["tag"] == "Entity").unwrap();
        first["children"].as_array_mut().unwrap().retain(|child| child["scripts"][0].get("Lamp").is_none());
    });
    assert_eq!(removed, (count - 2, 25));
    // It is an ordinary scene now: its root is an entity, time begins, and the scene's script spawns again.
    let (more, frame) = edited(|save| save["saved"] = Value::Null);
    assert!(more > count + 8 && frame == 20);
}

/// The pointer to each part of `value`.
fn pointers(value: &Value, at: &str, all: &mut Vec<String>) {
    all.push(at.to_owned());
    match value {
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(item, n)| pointers(item, &format!("{at}/{n}"), all))
        }
        Value::Object(keys) => {
            keys.iter().for_each(|(key, item)| pointers(item, &format!("{at}/{key}"), all))
        }
        _ => {}
    }
}

fn mutate(part: &mut Value, other: Value, random: &mut Random) {
    let numbers = json!([0, 1, -1, 255, 256, 4294967295u32, u64::MAX, 3e38, -3e38, 1e-30]);
    let lists =
        json!(["", "0", "0 0", "0-255", "255-256 7", "4294967295", "0-4294967295", "0-79999", "#0", "x"]);
    let others = json!([null, [], {}, true, [[1, 2]], { "entity": "#3" }]);
    let mut one_of = |values: Value| values[random.below(values.as_array().unwrap().len())].clone();
    let (number, list, anything) = (one_of(numbers), one_of(lists), one_of(others));
    match (random.below(8), &mut *part) {
        (0, _) => *part = anything,
        (1, _) => *part = other,
        (_, Value::Bool(flag)) => *flag = !*flag,
        (2..5, Value::Number(_)) => *part = random.below(600).into(),
        (_, Value::Number(_)) => *part = number,
        (2..6, Value::String(text)) => {
            let mut words: Vec<_> = text.split(' ').map(str::to_owned).collect();
            let (at, to) = (random.below(words.len()), random.below(words.len()));
            if random.chance(0.5) {
                words.swap(at, to)
            } else {
                words[at] = random.below(40).to_string()
            }
            *text = words.join(" ");
        }
        (_, Value::String(_)) => *part = list,
        (2..5, Value::Array(items)) if !items.is_empty() => _ = items.remove(random.below(items.len())),
        (_, Value::Array(items)) if !items.is_empty() => items.push(items[random.below(items.len())].clone()),
        _ => *part = anything,
    }
}

#[test]
fn a_mutated_save_loads_and_plays_or_is_refused() {
    let slot = Slot::new();
    let saved: Value = serde_json::from_str(&slot.save(busy(12).start().steps(30))).unwrap();
    let (mut everywhere, mut in_saved) = (Vec::new(), Vec::new());
    pointers(&saved, "", &mut everywhere);
    pointers(&saved["saved"], "/saved", &mut in_saved);
    let (mut loaded, mut refused) = (0, 0);
    for seed in 0..400 {
        let (mut random, mut save) = (Random::new(seed), saved.clone());
        let places = if seed % 4 == 0 { &everywhere } else { &in_saved };
        for _ in 0..=random.below(3) {
            let [place, other] = [(); 2].map(|()| &places[random.below(places.len())]);
            // The game's own script does as it is told, however many it is told to spawn.
            if let Some(part) = save.pointer_mut(place).filter(|_| !place.contains("Fate")) {
                mutate(part, saved.pointer(other).unwrap().clone(), &mut random);
            }
        }
        let mut game = slot.starting(busy(12), &save.to_string()).launch();
        let is_loaded = game.steps(6).is_running();
        let mut said = game.problems();
        if is_loaded {
            loaded += 1;
            said.extend(game.save_scene(slot.path()).err().map(|error| error.to_string()));
        } else {
            refused += 1;
            assert!(
                said.iter().any(|problem| problem.contains("save.scn.json:1:")),
                "seed {seed}: {said:#?}"
            );
        }
        said.extend(game.stop());
        assert!(said.iter().all(|problem| !problem.contains("panicked")), "seed {seed}: {said:#?}");
    }
    assert!(loaded > 200 && refused > 10, "{loaded} loaded, and {refused} were refused");
}

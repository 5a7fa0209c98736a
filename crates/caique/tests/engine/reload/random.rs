//! Seeded edits to seeded trees.

use std::collections::HashMap;

use caique::core::Random;

use super::*;

/// One entry of a scene. The first is the root.
#[derive(Clone)]
struct Entry {
    /// What the test knows it by. The file does not have it.
    serial: u32,
    parent: u32,
    tag: usize,
    id: Option<u32>,
    x: u32,
    most: u32,
    is_prefab: bool,
}

struct Tree {
    entries: Vec<Entry>,
    random: Random,
    counted: u32,
    /// Whether each entry has a place and a health of its own. If not, many look alike.
    is_distinct: bool,
    /// Entries whose entities are despawned, and that are given no children.
    collected: Vec<u32>,
}

impl Tree {
    fn new(seed: u64, is_distinct: bool) -> Self {
        let root = Entry { serial: 0, parent: u32::MAX, tag: 9, id: None, x: 0, most: 0, is_prefab: false };
        let mut tree = Self {
            entries: vec![root],
            random: Random::new(seed),
            counted: 0,
            is_distinct,
            collected: Vec::new(),
        };
        (0..4 + seed % 20).for_each(|_| tree.insert());
        tree
    }

    fn count(&mut self) -> u32 {
        self.counted += 1;
        self.counted
    }

    fn number(&mut self) -> u32 {
        if self.is_distinct { self.count() } else { self.random.below(2) as u32 }
    }

    fn is_under(&self, serial: u32, above: u32) -> bool {
        serial == above
            || self.entries.iter().any(|entry| entry.serial == serial && self.is_under(entry.parent, above))
    }

    fn any_parent(&mut self) -> u32 {
        let serial = self.entries[self.random.below(self.entries.len())].serial;
        if self.collected.contains(&serial) || self.random.chance(0.3) { 0 } else { serial }
    }

    fn insert(&mut self) {
        let (serial, parent, x, most) = (self.count(), self.any_parent(), self.number(), self.number());
        let (tag, id) = (self.random.below(3), self.random.chance(0.2).then_some(serial));
        let entry = Entry { serial, parent, tag, id, x, most, is_prefab: self.random.chance(0.3) };
        self.entries.insert(1 + self.random.below(self.entries.len()), entry);
    }

    /// Several changes, to different entries. Returns whether one was a removal.
    fn edit(&mut self) -> bool {
        let (mut touched, mut has_removed) = (Vec::new(), false);
        for _ in 0..1 + self.random.below(6) {
            let at = self.random.below(self.entries.len());
            let (serial, parent) = (self.entries[at].serial, self.any_parent());
            let is_free = at > 0 && !(self.is_distinct && touched.contains(&serial));
            touched.push(serial);
            match self.random.below(7) {
                0 if is_free => {
                    let kept = self.entries.iter().filter(|entry| !self.is_under(entry.serial, serial));
                    (self.entries, has_removed) = (kept.cloned().collect(), true);
                }
                1 if is_free => self.entries[at].tag = self.random.below(3),
                2 if is_free => self.entries[at].x = self.number(),
                3 if is_free => self.entries[at].most = self.number(),
                4 if is_free && !self.is_under(parent, serial) => self.entries[at].parent = parent,
                5 if at > 0 => self.entries[1..].rotate_left(at),
                _ => self.insert(),
            }
        }
        has_removed
    }

    fn written(&self, entry: &Entry) -> Json {
        let children = self.entries.iter().filter(|child| child.parent == entry.serial);
        json!({
            "extends": entry.is_prefab.then_some("base.entt.json"),
            "tag": (entry.tag > 0).then(|| format!("T{}", entry.tag)),
            "id": entry.id.map(|id| format!("e{id}")),
            "transform": { "position": [entry.x, 0, 0] },
            "components": { "health": { "most": entry.most } },
            "children": children.map(|child| self.written(child)).collect::<Vec<_>>(),
        })
    }

    fn scene(&self) -> Json {
        json!({ "root": self.written(&self.entries[0]) })
    }
}

fn base() -> Json {
    json!({ "children": [{ "tag": "Part", "id": "part" }] })
}

fn described(world: &World, entity: Entity) -> Json {
    let children: Vec<_> = world.children(entity).map(|child| described(world, child)).collect();
    json!([
        world.tag(entity),
        world.get::<Transform>(entity).unwrap().position.x,
        world.get::<Health>(entity),
        children
    ])
}

#[test]
fn a_world_that_has_not_played_equals_a_fresh_load() {
    let whole = |game: &mut Game| {
        let root = game.entity("T9");
        (described(world(game), root), world(game).len())
    };
    for seed in 0..40 {
        let mut tree = Tree::new(seed, seed % 4 == 0);
        let mut game = start(tree.scene(), &[("base.entt.json", base())]);
        for round in 0..6 {
            tree.edit();
            let mut fresh =
                setup(tree.scene(), &Log::default()).file("base.entt.json", base().to_string()).start();
            assert_eq!(
                whole(game.edit_file(SCENE, tree.scene())),
                whole(&mut fresh),
                "seed {seed}, round {round}"
            );
        }
    }
}

#[test]
fn live_state_stays_with_its_entry() {
    for seed in 0..40 {
        let mut tree = Tree::new(seed, true);
        let mut game = start(tree.scene(), &[("base.entt.json", base())]);
        let mut marked = HashMap::new();
        for round in 0..6 {
            let (world, case) = (world(&mut game), format!("seed {seed}, round {round}"));
            let by_most: HashMap<_, _> =
                world.entities().filter_map(|e| Some((world.get::<Health>(e)?.most, e))).collect();
            for entry in &tree.entries {
                let found = by_most.get(&entry.most).copied();
                if tree.collected.contains(&entry.serial) {
                    assert_eq!(found, None, "{case}");
                    continue;
                }
                let entity = found.unwrap_or_else(|| panic!("{case}: an entry has no entity"));
                let health = world.get_mut::<Health>(entity).unwrap();
                if let Some(before) = marked.insert(entry.serial, entity) {
                    assert_eq!((entity, health.now), (before, entry.serial), "{case}");
                }
                health.now = entry.serial;
            }
            let serial = tree.any_parent();
            if tree.entries.iter().all(|entry| entry.parent != serial) && serial > 0 {
                world.despawn(marked[&serial]);
                tree.collected.push(serial);
            }
            // An entry that comes as a collected one goes may be that one, rewritten.
            let before = tree.entries.clone();
            while tree.edit()
                && tree.collected.iter().any(|&serial| {
                    let is_in = |entries: &[Entry]| entries.iter().any(|entry| entry.serial == serial);
                    is_in(&before) && !is_in(&tree.entries)
                })
            {
                tree.entries.clone_from(&before);
            }
            game.edit_file(SCENE, tree.scene());
        }
    }
}

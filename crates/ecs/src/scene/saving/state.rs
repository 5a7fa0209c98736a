//! What a world needs, besides its entities, to go on exactly as it would have: the `saved.state` of a file.
//!
//! It is all advice. A part that does not fit the entities, because someone has edited the save, is passed over.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use caique_core::glam::Vec3;
use caique_core::{CompactCollect, Contact, Decoder, Entity, SceneFile, ScriptCalls, Severity, Value};
use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::runs;
use super::timers::SavedTimers;
use crate::World;
use crate::collision::Collisions;
use crate::model::SavedModel;
use crate::scene::plan::Plan;
use crate::scene::scopes::Names;
use crate::schedule::{Order, Seat};
use crate::storage::Layout;

/// How the ids that saving gives to the nodes of models begin.
const NODE_ID: &str = "#node-";
/// And those of despawned entities. The number is a place in [`State::gone`].
const GONE_ID: &str = "#gone-";

/// Lists of numbers are [`runs`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(in crate::scene) struct State {
    /// Whether the file's root is no entity, and only holds those that have no parent.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) wrapped: bool,
    time: f64,
    /// The scene's ids that no entity has as its `id`: each a place in the file's order, or null if it has gone.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) aliases: BTreeMap<String, Option<usize>>,
    /// The slot of each entity, in the file's order.
    slots: String,
    /// The same from the oldest to the newest, if that order is not the file's.
    #[serde(skip_serializing_if = "String::is_empty")]
    ages: String,
    /// As in [`Layout`], with keys in hexadecimal.
    kinds: BTreeMap<String, [String; 2]>,
    spare: String,
    /// The slots of the entities with each tag, where their order is not the file's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    tags: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    contacts: Vec<Touch>,
    /// The slots of the despawned entities that are still referred to, in the order of their ids.
    #[serde(skip_serializing_if = "String::is_empty")]
    gone: String,
    /// The tags that those still answer for, each after its place in `gone`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gone_tags: Vec<(usize, String)>,
    /// Contacts whose second entity is still to be missed by the first. Its number is a place in `gone`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lost_contacts: Vec<Touch>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    phases: BTreeMap<String, [f64; 2]>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    removed_systems: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scripts: Vec<Group>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    models: Vec<SavedModel>,
    #[serde(skip_serializing_if = "SavedTimers::is_empty")]
    pub(super) timers: SavedTimers,
    /// The slots of each model's nodes, if they fit.
    #[serde(skip)]
    node_slots: Vec<Vec<u32>>,
    /// A stale id for each of `gone`, if they fit.
    #[serde(skip)]
    stale: Vec<Entity>,
    /// Holds the files of `scripts`. A group may have no instance left, whose entry would have had its file read.
    #[serde(skip)]
    files: ScriptCalls,
    /// How many more numbers its lists may expand to. It is 0 unless the slots fit.
    #[serde(skip)]
    budget: Cell<usize>,
}

/// A [`Contact`]: two slots, the normal, and whether both are solid.
type Touch = (u32, u32, Vec3, bool);

/// An [`Order`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Group {
    name: String,
    slots: String,
    /// So many seats in a row, and their time.
    times: Vec<(usize, f64)>,
    queue: String,
    vacant: String,
    takes_turns: bool,
}

/// Writing.
impl State {
    /// The state of a world whose saved entities are `in_order`.
    pub(super) fn of(world: &World, in_order: &[Entity]) -> Self {
        let slots = |entities: &mut dyn Iterator<Item = Entity>| {
            runs::write(&entities.map(|entity| entity.index()).collect::<Vec<_>>())
        };
        let mut is_saved = vec![false; world.storage.ids.slots().len()];
        let mut tagged: BTreeMap<&str, Vec<Entity>> = BTreeMap::new();
        for &entity in in_order {
            is_saved[entity.index() as usize] = true;
            world.tag(entity).into_iter().for_each(|tag| tagged.entry(tag).or_default().push(entity));
        }
        let live = |tag| world.tagged(tag).filter(|entity| is_saved[entity.index() as usize]);
        tagged.retain(|tag, entities| live(tag).ne(entities.iter().copied()));
        let Layout { kinds, spare } = world.storage.ids.layout();
        let contacts = world.collisions().map_or(&[][..], |found| found.contacts.all()).iter();
        let is_kept = |entity: Entity| world.contains(entity) && is_saved[entity.index() as usize];
        let touch =
            |contact: Contact| (contact.entity.index(), contact.other.index(), contact.normal, contact.solid);
        let mut by_age = in_order.to_vec();
        by_age.sort_unstable_by_key(|entity| world.storage.ids.birth(entity.index()));
        Self {
            ages: if by_age == in_order { String::new() } else { slots(&mut by_age.into_iter()) },
            time: world.elapsed(),
            slots: slots(&mut in_order.iter().copied()),
            kinds: kinds
                .into_iter()
                .map(|(key, lists)| (format!("{key:016x}"), lists.map(|blocks| runs::write(&blocks))))
                .compact_collect(),
            spare: runs::write(&spare),
            tags: tagged.into_keys().map(|tag| (tag.to_owned(), slots(&mut live(tag)))).compact_collect(),
            contacts: contacts
                .copied()
                .filter(|both| is_kept(both.entity) && is_kept(both.other))
                .map(touch)
                .collect(),
            removed_systems: world.removed_systems().clone(),
            phases: world.phases(),
            timers: SavedTimers::of(world, in_order),
            ..Self::default()
        }
    }

    /// Returns an id for each of their nodes that is among `referred`.
    pub(super) fn add_models(
        &mut self,
        world: &World,
        in_order: &[Entity],
        places: &HashMap<Entity, usize>,
        referred: &HashSet<Entity>,
    ) -> Vec<(Entity, String)> {
        let mut ids = Vec::new();
        for &entity in in_order {
            let Some(mut model) = world.save_model(entity, |entity| places.get(&entity).copied()) else {
                continue;
            };
            let nodes: Vec<_> = world.model_nodes(entity).collect();
            model.slots = runs::write(&nodes.iter().map(|node| node.index()).collect::<Vec<_>>());
            for (place, &node) in nodes.iter().enumerate().filter(|(_, node)| referred.contains(node)) {
                let id = format!("{NODE_ID}{}", node.index());
                model.ids.insert(id.clone(), place);
                ids.push((node, id));
            }
            self.models.push(model);
        }
        ids
    }

    /// Returns an id for each despawned entity among `referred`, so that stale references still compare as they did.
    pub(super) fn add_gone(
        &mut self,
        world: &World,
        places: &HashMap<Entity, usize>,
        referred: &HashSet<Entity>,
    ) -> Vec<(Entity, String)> {
        let contacts = world.collisions().map_or(&[][..], |found| found.contacts.all());
        let sides = contacts.iter().flat_map(|&contact| [contact, contact.reversed()]);
        let is_gone = |entity: Entity| {
            !world.contains(entity) && (entity.index() as usize) < world.storage.ids.slots().len()
        };
        let lost: Vec<_> =
            sides.filter(|side| is_gone(side.other) && places.contains_key(&side.entity)).collect();
        let all = referred.iter().copied().filter(|&entity| is_gone(entity));
        let gone =
            Vec::from_iter(all.chain(lost.iter().map(|side| side.other)).compact_collect::<BTreeSet<_>>());
        let touch = |side: &Contact| {
            (
                side.entity.index(),
                gone.partition_point(|&other| other < side.other) as u32,
                side.normal,
                side.solid,
            )
        };
        self.lost_contacts = lost.iter().map(touch).collect();
        let tag = |(place, &entity): (usize, &Entity)| Some((place, world.tag(entity)?.to_owned()));
        self.gone_tags = gone.iter().enumerate().filter_map(tag).collect();
        self.gone = runs::write(&gone.iter().map(|entity| entity.index()).collect::<Vec<_>>());
        gone.into_iter().zip(0..).map(|(entity, place)| (entity, format!("{GONE_ID}{place}"))).collect()
    }

    pub(super) fn add_group(&mut self, name: &str, Order { seats, queue, vacant, takes_turns }: Order) {
        self.scripts.push(Group {
            name: name.to_owned(),
            slots: runs::write(&seats.iter().map(|seat| seat.slot).collect::<Vec<_>>()),
            times: seats
                .chunk_by(|a, b| a.time == b.time)
                .map(|alike| (alike.len(), alike[0].time))
                .collect(),
            queue: runs::write(&queue),
            vacant: runs::write(&vacant),
            takes_turns,
        });
    }
}

/// Reading.
impl State {
    pub(in crate::scene) fn read(written: &Value, decoder: &Decoder) -> Self {
        let passed_over = |error: caique_core::Error| {
            error.with_severity(Severity::Warning).with_note("the entities are loaded without it")
        };
        let mut state: Self =
            decoder.reporter().ok(decoder.decode(written).map_err(passed_over)).unwrap_or_default();
        let names = state.scripts.iter().map(|group| group.name.as_str()).collect();
        state.files = decoder.decode(&names).unwrap_or_default();
        state
    }

    pub(in crate::scene) fn is_wrapped(file: &SceneFile) -> bool {
        let flag = file.saved_state().and_then(|state| state.field("wrapped")?.as_bool());
        flag == Some(true) && file.root.entries().count() == 1
    }

    /// Whether an id is one that saving gives to an entity that is referred to and has none.
    pub(in crate::scene) fn is_generated(id: &str) -> bool {
        id.starts_with('#') && id.trim_start_matches('#').parse::<usize>().is_ok()
    }

    /// Whether an id is one that saving gives to a node or a despawned entity, and that the next save makes anew.
    pub(in crate::scene) fn is_passing(id: &str) -> bool {
        id.starts_with(NODE_ID) || id.starts_with(GONE_ID)
    }

    /// What the id of a despawned entity means where the state has been passed over.
    pub(in crate::scene) fn gone(id: &str) -> Option<Entity> {
        id.starts_with(GONE_ID).then_some(Entity::GONE)
    }

    /// Readies the slots of the file's `count` entities and returns them, if they fit.
    pub(in crate::scene) fn lay_out(&mut self, world: &mut World, count: usize) -> Option<Vec<u32>> {
        // Generous, since a world's lists remember its largest size.
        let budget = Cell::new(count * 32 + (4 << 20) + self.models.len().min(count) * 256);
        let list = |text: &String| runs::read(text, &budget);
        let kinds = self.kinds.iter().map(|(key, [open, others])| {
            Some((u64::from_str_radix(key, 16).ok()?, [list(open)?, list(others)?]))
        });
        let kinds = kinds.collect::<Option<Vec<_>>>()?.into_iter().compact_collect();
        let layout = Layout { kinds, spare: list(&self.spare)? };
        let nodes: Vec<_> = self.models.iter().map(|model| list(&model.slots)).collect::<Option<_>>()?;
        let slots = list(&self.slots).filter(|slots| {
            let all: Vec<_> = slots.iter().chain(nodes.iter().flatten()).copied().collect();
            slots.len() == count && world.storage.ids.adopt_layout(&layout, &all)
        })?;
        let former = |slot| world.storage.ids.former_tenant(slot).unwrap_or(Entity::GONE);
        self.stale = list(&self.gone).unwrap_or_default().into_iter().map(former).collect();
        (self.budget, self.node_slots) = (budget, nodes);
        Some(slots)
    }

    /// Makes the entities of the models' nodes, still bare, so that others can refer to them.
    pub(in crate::scene) fn spawn_nodes(&mut self, world: &mut World) {
        for (model, slots) in self.models.iter_mut().zip(&self.node_slots) {
            model.nodes = slots.iter().map(|&slot| world.storage.spawn_at(slot)).collect();
        }
    }

    pub(in crate::scene) fn restore_models(&mut self, world: &mut World, in_order: &[Entity]) {
        // Places mean other entities in a save that has been edited.
        let in_order = if self.fits() { in_order } else { &[] };
        for model in self.models.drain(..) {
            let restored = world.restore_model(model, in_order);
            world.reporter().ok(restored.map_err(|error| error.with_severity(Severity::Warning)));
        }
    }

    fn fits(&self) -> bool {
        self.budget.get() > 0
    }

    pub(in crate::scene) fn aliases(&self, in_order: &[Entity]) -> Names {
        let find = |place: Option<usize>| in_order.get(place.filter(|_| self.fits())?).copied();
        let nodes = self
            .models
            .iter()
            .flat_map(|model| model.ids.iter().map(|(id, &place)| (id, model.nodes.get(place).copied())));
        let all = self.aliases.iter().map(|(id, &place)| (id, find(place))).chain(nodes);
        let stale =
            self.stale.iter().enumerate().map(|(place, &entity)| (format!("{GONE_ID}{place}"), entity));
        all.map(|(id, entity)| (id.clone(), entity.unwrap_or(Entity::GONE))).chain(stale).collect()
    }

    /// Does what is left once the entities are there.
    pub(in crate::scene) fn resume(&mut self, world: &mut World) {
        world.scheduler.time = self.time.max(0.0).abs();
        std::mem::take(&mut self.timers).restore(world);
        world.storage.ids.put_in_order(&runs::read(&self.ages, &self.budget).unwrap_or_default());
        for (tag, slots) in std::mem::take(&mut self.tags) {
            let slots = runs::read(&slots, &self.budget).unwrap_or_default().into_iter();
            let in_order: Vec<_> = slots
                .filter_map(|slot| world.storage.ids.entity_at(slot))
                .filter(|&entity| world.tag(entity) == Some(&tag))
                .collect();
            in_order.iter().for_each(|&entity| world.remove_tag(entity));
            in_order.iter().for_each(|&entity| world.set_tag(entity, &tag));
        }
        let gone_tags =
            self.gone_tags.iter().filter_map(|(place, tag)| Some((*self.stale.get(*place)?, &**tag)));
        world.departed.restore(gone_tags.filter(|(entity, _)| *entity != Entity::GONE));
        let lists =
            [(std::mem::take(&mut self.contacts), false), (std::mem::take(&mut self.lost_contacts), true)];
        world.resource_scope(|world, collisions: &mut Collisions| {
            let live = |slot| world.storage.ids.entity_at(slot);
            let contact = |(one, other, normal, solid): Touch, is_lost: bool| {
                let other = if is_lost { *self.stale.get(other as usize)? } else { live(other)? };
                Some(Contact::new(live(one)?, other, normal).with_solid(solid))
            };
            let all = lists
                .iter()
                .flat_map(|(list, is_lost)| list.iter().filter_map(|&touch| contact(touch, *is_lost)));
            collisions.contacts.restore(all.filter(|_| self.fits()));
        });
    }

    /// Does what is left once the scripts have attached.
    pub(in crate::scene) fn restore_systems(self, world: &mut World) {
        world.set_phases(&self.phases);
        world.set_removed_systems(self.removed_systems);
    }

    /// The order of each group of scripts, by its name.
    pub(in crate::scene) fn orders(&self) -> impl Iterator<Item = (&str, Order)> {
        self.scripts.iter().filter(|_| self.fits()).filter_map(|group| {
            let list = |text| runs::read(text, &self.budget);
            let times = group.times.iter().flat_map(|&(count, time)| std::iter::repeat_n(time, count));
            let seats =
                list(&group.slots)?.into_iter().zip(times).map(|(slot, time)| Seat { slot, time }).collect();
            Some((
                &*group.name,
                Order {
                    seats,
                    queue: list(&group.queue)?,
                    vacant: list(&group.vacant)?,
                    takes_turns: group.takes_turns,
                },
            ))
        })
    }
}

impl World {
    /// As [`create`](Self::create), in the slot that it had. It gets no tag or transform that it lacked.
    pub(in crate::scene) fn restore(&mut self, plan: &Plan, parent: Option<Entity>, slot: u32) -> Entity {
        let entity = self.storage.spawn_at(slot);
        plan.transform.into_iter().for_each(|transform| _ = self.insert(entity, transform));
        plan.tag.iter().for_each(|tag| self.set_tag(entity, tag));
        self.join(entity, plan, parent);
        entity
    }
}

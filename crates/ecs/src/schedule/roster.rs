//! Groups of like logics or scripts, whose members take turns.
//!
//! A group's members wait in a queue, and each goes to the back when it has had its turn. That one rule keeps
//! the promises: nobody starves, and nobody is skipped or run twice when others come and go mid-round.

mod order;

use std::collections::VecDeque;
use std::sync::Arc;

use caique_core::{Entity, InputMark};
use foldhash::HashMap;
use smallvec::SmallVec;

use super::Share;
use super::moments::{Moment, Moments, Stamp};
pub(crate) use order::{Order, Seat};

/// Where a member is. It stays there until it is removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub group: usize,
    pub slot: usize,
}

/// Reasons not to run, as bits.
const PAUSED: u8 = 1;
const INACTIVE: u8 = 2;
const REMOVED: u8 = 4;

pub(crate) struct Member<T> {
    /// `None` once it is removed, and while its owner has taken it out to run it.
    pub body: Option<T>,
    pub entity: Option<Entity>,
    /// While it is awake, when it last ran. While it is asleep, its time is how much it is owed.
    last: Stamp,
    asleep: u8,
    is_queued: bool,
}

impl<T> Member<T> {
    #[inline]
    pub(crate) fn is_awake(&self) -> bool {
        self.asleep == 0
    }

    pub(super) fn is_removed(&self) -> bool {
        self.asleep & REMOVED != 0
    }
}

/// One member's turn.
pub(crate) struct Turn<'a, T> {
    pub slot: usize,
    pub member: &'a mut Member<T>,
    /// The game time for which it has been awake since its last turn.
    pub dt: f32,
    pub since: InputMark,
}

pub(crate) struct Group<T, Extra> {
    pub name: Arc<str>,
    pub extra: Extra,
    pub members: Vec<Member<T>>,
    pub is_deferrable: bool,
    /// Nanoseconds a turn, as last measured.
    pub cost: Option<f32>,
    /// Members that have fallen asleep or been removed stay in it until they reach the front.
    queue: VecDeque<u32>,
    takes_turns: bool,
    moments: Moments,
    vacant: Vec<u32>,
    count: usize,
    awake: usize,
    /// The member that belongs to no entity.
    of_world: Option<usize>,
}

impl<T, Extra> Group<T, Extra> {
    /// The next member's turn, unless all that were `waiting` have had one.
    #[inline(always)]
    pub(crate) fn next(&mut self, waiting: &mut usize, now: Moment) -> Option<Turn<'_, T>> {
        self.drop_sleepers(waiting);
        *waiting = waiting.checked_sub(1)?;
        let slot = self.queue.pop_front()?;
        self.queue.push_back(slot);
        let member = &mut self.members[slot as usize];
        let last = self.moments.replace(&mut member.last, now);
        Some(Turn { slot: slot as usize, member, dt: (now.time - last.time) as f32, since: last.input })
    }

    /// As [`next`](Self::next), for up to `most` members in a row, until `take` answers false. Returns how many.
    ///
    /// It is for members that cannot reach their group, so the books are kept once for all that last ran together.
    /// `foresee` is shown each member shortly before its turn.
    #[inline(always)]
    pub(crate) fn take_turns(
        &mut self,
        waiting: &mut usize,
        most: usize,
        now: Moment,
        foresee: impl Fn(&T),
        mut take: impl FnMut(Turn<'_, T>) -> bool,
    ) -> usize {
        self.drop_sleepers(waiting);
        let (members, queue) = (&mut self.members[..], self.queue.as_slices().0);
        let front = &queue[..queue.len().min(*waiting).min(most)];
        let Some(old) = front.first().map(|&slot| members[slot as usize].last) else { return 0 };
        let (last, new) = (self.moments.get(old), self.moments.hold(now, front.len()));
        let (dt, mut given) = ((now.time - last.time) as f32, 0);
        for slot in front.iter().map(|&slot| slot as usize) {
            let coming = queue.get(given + 2).and_then(|&coming| members.get(coming as usize));
            coming.and_then(|coming| coming.body.as_ref()).into_iter().for_each(&foresee);
            let member = &mut members[slot];
            if !member.is_awake() || member.last != old {
                break;
            }
            (member.last, given) = (new, given + 1);
            if !take(Turn { slot, member, dt, since: last.input }) {
                break;
            }
        }
        self.moments.release(new, front.len() - given);
        self.moments.release(old, given);
        self.queue.rotate_left(given);
        *waiting -= given;
        given
    }

    /// Takes those that are asleep off the front of the queue.
    #[inline(always)]
    fn drop_sleepers(&mut self, waiting: &mut usize) {
        *waiting = self.queue.len().min(*waiting);
        while *waiting > 0
            && let Some(slot) = self.queue.pop_front_if(|slot| !self.members[*slot as usize].is_awake())
        {
            *waiting -= 1;
            self.dequeued(slot);
        }
    }

    #[cold]
    fn dequeued(&mut self, slot: u32) {
        let member = &mut self.members[slot as usize];
        member.is_queued = false;
        if member.is_removed() {
            self.vacant.push(slot);
        }
    }

    pub(crate) fn takes_turns(&self) -> bool {
        self.takes_turns
    }

    /// Ends the taking of turns, for a script that turns out to have no `on_update`.
    pub(crate) fn stop_turns(&mut self) {
        self.takes_turns = false;
        std::mem::take(&mut self.queue).into_iter().for_each(|slot| self.dequeued(slot));
    }

    fn set_asleep(&mut self, slot: usize, reason: u8, is_asleep: bool, now: Moment) {
        let member = &mut self.members[slot];
        let was_awake = member.is_awake();
        member.asleep = if is_asleep { member.asleep | reason } else { member.asleep & !reason };
        if member.is_awake() == was_awake {
            return;
        }
        // The same subtraction turns a time of running into time owed, and back.
        let time = now.time - self.moments.get(member.last).time;
        self.moments.replace(&mut member.last, Moment { time, ..now });
        self.awake = if was_awake { self.awake - 1 } else { self.awake + 1 };
        if !was_awake && self.takes_turns && !std::mem::replace(&mut member.is_queued, true) {
            self.queue.push_back(slot as u32);
        }
    }
}

/// All the groups of one world's logics, or of its scripts.
pub(crate) struct Rosters<T, Extra = ()> {
    pub groups: Vec<Group<T, Extra>>,
    numbers: HashMap<Arc<str>, usize>,
    /// Each entity's members, as group and slot, oldest first.
    of_entity: HashMap<Entity, SmallVec<[(u32, u32); 2]>>,
}

impl<T, Extra> Default for Rosters<T, Extra> {
    fn default() -> Self {
        Self { groups: Vec::new(), numbers: HashMap::default(), of_entity: HashMap::default() }
    }
}

impl<T, Extra> Rosters<T, Extra> {
    /// The number of the group called `name`, which is made if there is none.
    pub(crate) fn group(&mut self, name: &str, extra: impl FnOnce() -> Extra) -> usize {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        let name: Arc<str> = name.into();
        self.numbers.insert(name.clone(), self.groups.len());
        self.groups.push(Group {
            name,
            extra: extra(),
            members: Vec::new(),
            is_deferrable: true,
            cost: None,
            queue: VecDeque::new(),
            takes_turns: true,
            moments: Moments::default(),
            vacant: Vec::new(),
            count: 0,
            awake: 0,
            of_world: None,
        });
        self.groups.len() - 1
    }

    /// Adds a member at the back of a group's queue.
    pub(crate) fn add(
        &mut self,
        number: usize,
        entity: Option<Entity>,
        is_active: bool,
        body: T,
        now: Moment,
    ) -> Place {
        let group = &mut self.groups[number];
        let last = group.moments.hold(if is_active { now } else { Moment { time: 0.0, ..now } }, 1);
        let (asleep, is_queued) = (if is_active { 0 } else { INACTIVE }, is_active && group.takes_turns);
        let member = Member { body: Some(body), entity, last, asleep, is_queued };
        let slot = group.vacant.pop().map_or(group.members.len(), |slot| slot as usize);
        match group.members.get_mut(slot) {
            Some(vacant) => *vacant = member,
            None => group.members.push(member),
        }
        group.count += 1;
        group.awake += usize::from(is_active);
        group.queue.extend(is_queued.then_some(slot as u32));
        match entity {
            Some(entity) => self.of_entity.entry(entity).or_default().push((number as u32, slot as u32)),
            None => group.of_world = Some(slot),
        }
        Place { group: number, slot }
    }

    /// Makes room for so many more members, so that no `add` has to move the others.
    pub(crate) fn reserve(&mut self, members: usize) {
        self.of_entity.reserve(members);
    }

    /// Takes a member out for good, and returns its body.
    pub(crate) fn remove(&mut self, place: Place) -> Option<T> {
        let group = &mut self.groups[place.group];
        let member = Some(&mut group.members[place.slot]).filter(|member| !member.is_removed())?;
        group.awake -= usize::from(member.is_awake());
        group.count -= 1;
        group.is_deferrable |= group.count == 0;
        group.moments.release(member.last, 1);
        member.asleep |= REMOVED;
        if !member.is_queued {
            group.vacant.push(place.slot as u32);
        }
        match member.entity {
            Some(entity) if let Some(places) = self.of_entity.get_mut(&entity) => {
                places.retain(|&mut (group, slot)| {
                    (group as usize, slot as usize) != (place.group, place.slot)
                });
                if places.is_empty() {
                    self.of_entity.remove(&entity);
                }
            }
            _ => group.of_world = None,
        }
        member.body.take()
    }

    pub(crate) fn member(&mut self, place: Place) -> &mut Member<T> {
        &mut self.groups[place.group].members[place.slot]
    }

    /// An entity's members, oldest first. The list is a copy, so they may be changed on the way.
    pub(crate) fn places_of(&self, entity: Entity) -> impl DoubleEndedIterator<Item = Place> + use<T, Extra> {
        let places = self.of_entity.get(&entity).cloned().unwrap_or_default();
        places.into_iter().map(|(group, slot)| Place { group: group as usize, slot: slot as usize })
    }

    /// The member called `name` of an entity, or of the world.
    pub(crate) fn find(&self, entity: Option<Entity>, name: &str) -> Option<Place> {
        let group = *self.numbers.get(name)?;
        match entity {
            Some(entity) => self.places_of(entity).find(|place| place.group == group),
            None => self.groups[group].of_world.map(|slot| Place { group, slot }),
        }
    }

    pub(crate) fn set_paused(&mut self, place: Place, is_paused: bool, now: Moment) {
        self.groups[place.group].set_asleep(place.slot, PAUSED, is_paused, now);
    }

    pub(crate) fn set_active(&mut self, entity: Entity, is_active: bool, now: Moment) {
        for place in self.places_of(entity) {
            self.groups[place.group].set_asleep(place.slot, INACTIVE, !is_active, now);
        }
    }

    /// Opens an update: drops the groups that have emptied, which renumbers the rest, and describes each that
    /// has turns to take.
    pub(crate) fn begin_update(&mut self, is_guest: bool, shares: &mut Vec<Share>) {
        self.drop_empty_groups();
        let busy = self.groups.iter().enumerate().filter(|(_, group)| !group.queue.is_empty());
        shares.extend(busy.map(|(number, group)| Share {
            name: group.name.clone(),
            is_guest,
            group: number,
            is_deferrable: group.is_deferrable,
            waiting: group.queue.len(),
            cost: group.cost,
            ..Share::default()
        }));
    }

    /// Closes an update for one group, and returns how many of its members did not get their turn.
    pub(crate) fn end_update(&mut self, share: &Share) -> usize {
        let group = &mut self.groups[share.group];
        group.cost = share.cost;
        share.waiting.min(group.awake.saturating_sub(share.turns))
    }

    /// Renumbering visits every member, so it waits until empty groups are many and most.
    fn drop_empty_groups(&mut self) {
        const FEW: usize = 64;
        let empty = self.groups.iter().filter(|group| group.count == 0).count();
        if empty <= FEW || empty * 2 < self.groups.len() {
            return;
        }
        let kept_before = self
            .groups
            .iter()
            .scan(0, |kept, group| Some(std::mem::replace(kept, *kept + u32::from(group.count > 0))));
        let renumbered: Vec<u32> = kept_before.collect();
        self.of_entity.values_mut().flatten().for_each(|(group, _)| *group = renumbered[*group as usize]);
        self.groups.retain(|group| group.count > 0);
        self.numbers =
            self.groups.iter().enumerate().map(|(number, group)| (group.name.clone(), number)).collect();
    }
}

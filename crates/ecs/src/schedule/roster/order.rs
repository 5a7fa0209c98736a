//! The order in which a group's members run. With that, scripts that are loaded from a save go on as the saved
//! ones would have.

use caique_core::Entity;

use super::{INACTIVE, Member, Moment, Place, REMOVED, Rosters, Stamp};

/// A member's slot, and the time in its [`Member::last`].
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub slot: u32,
    pub time: f64,
}

/// Each slot of the group is in at least one of the lists.
pub(crate) struct Order {
    /// Of the members that are saved, as they come in the file.
    pub seats: Vec<Seat>,
    pub queue: Vec<u32>,
    pub vacant: Vec<u32>,
    pub takes_turns: bool,
}

/// What a slot is to an [`Order`], as bits.
const SEATED: u8 = 1;
const QUEUED: u8 = 2;
const VACANT: u8 = 4;

impl Order {
    /// The role of each slot, unless the lists contradict one another.
    fn roles(&self) -> Option<Vec<u8>> {
        let mut roles = vec![0; self.seats.len() + self.queue.len() + self.vacant.len()];
        let seated = self.seats.iter().map(|seat| (seat.slot, SEATED));
        for (slot, role) in seated
            .chain(self.queue.iter().map(|&slot| (slot, QUEUED)))
            .chain(self.vacant.iter().map(|&slot| (slot, VACANT)))
        {
            *roles.get_mut(slot as usize).filter(|roles| **roles & role == 0)? |= role;
        }
        roles.truncate(roles.iter().rposition(|&role| role != 0).map_or(0, |last| last + 1));
        (roles.iter().all(|role| (1..=VACANT).contains(role)) && (self.takes_turns || self.queue.is_empty()))
            .then_some(roles)
    }
}

impl<T, Extra> Rosters<T, Extra> {
    /// The order of a group, of whose members those in `slots` are saved.
    pub(crate) fn order(&self, number: usize, slots: &[u32]) -> Order {
        let group = &self.groups[number];
        let seat =
            |&slot: &u32| Seat { slot, time: group.moments.get(group.members[slot as usize].last).time };
        let mut is_listed: Vec<_> = group.members.iter().map(|member| member.is_queued).collect();
        slots.iter().chain(&group.vacant).for_each(|&slot| is_listed[slot as usize] = true);
        let left_out = (0..is_listed.len() as u32).filter(|&slot| !is_listed[slot as usize]);
        Order {
            seats: slots.iter().map(seat).collect(),
            queue: group.queue.iter().copied().collect(),
            vacant: left_out.chain(group.vacant.iter().copied()).collect(),
            takes_turns: group.takes_turns,
        }
    }

    /// Lays out a group that has never had a member, so that each of the seats can be [taken](Self::seat). False if
    /// the order is unsound.
    pub(crate) fn adopt_order(&mut self, number: usize, order: &Order) -> bool {
        let group = &mut self.groups[number];
        let Some(roles) = order.roles().filter(|_| group.members.is_empty()) else { return false };
        let absent = |role| Member {
            body: None,
            entity: None,
            last: Stamp::default(),
            asleep: REMOVED,
            is_queued: role & QUEUED != 0,
        };
        group.members = roles.into_iter().map(absent).collect();
        (group.queue, group.vacant, group.takes_turns) =
            (order.queue.clone().into(), order.vacant.clone(), order.takes_turns);
        true
    }

    pub(crate) fn first_awake(&self, number: usize) -> Option<usize> {
        let group = Some(&self.groups[number]).filter(|group| group.awake > 0)?;
        group.members.iter().position(Member::is_awake)
    }

    /// Begins the turns of a group that was taking none. Its members are owed no time from before.
    pub(crate) fn start_turns(&mut self, number: usize, now: Moment) {
        let group = &mut self.groups[number];
        group.takes_turns = true;
        for (member, slot) in group.members.iter_mut().zip(0..).filter(|(member, _)| !member.is_removed()) {
            member.is_queued = member.is_awake();
            let time = if member.is_queued { now.time } else { 0.0 };
            group.moments.replace(&mut member.last, Moment { time, ..now });
            group.queue.extend(member.is_queued.then_some(slot));
        }
    }

    /// As [`add`](Self::add), into a seat of the adopted order. No turns may have been taken since it was adopted.
    pub(crate) fn seat(
        &mut self,
        number: usize,
        seat: Seat,
        entity: Entity,
        is_active: bool,
        body: T,
        now: Moment,
    ) -> Place {
        let (group, slot) = (&mut self.groups[number], seat.slot as usize);
        let last = group.moments.hold(Moment { time: seat.time.min(now.time).max(0.0), ..now }, 1);
        let joins_queue = is_active && group.takes_turns && !group.members[slot].is_queued;
        let (asleep, is_queued) =
            (if is_active { 0 } else { INACTIVE }, joins_queue || group.members[slot].is_queued);
        group.members[slot] = Member { body: Some(body), entity: Some(entity), last, asleep, is_queued };
        group.queue.extend(joins_queue.then_some(seat.slot));
        group.count += 1;
        group.awake += usize::from(is_active);
        self.of_entity.entry(entity).or_default().push((number as u32, seat.slot));
        Place { group: number, slot }
    }
}

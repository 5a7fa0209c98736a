//! When logics and scripts last ran. Thousands run in one update, so they share one record of it.

use caique_core::InputMark;

/// A point in game time, and in the history of input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Moment {
    pub time: f64,
    pub input: InputMark,
}

/// Names a moment for as long as someone holds it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stamp(u32);

#[derive(Default)]
pub(super) struct Moments {
    /// Each with the number of its holders.
    all: Vec<(Moment, usize)>,
    vacant: Vec<Stamp>,
    /// The only one that is looked at for sharing. It is nearly always the right one.
    latest: Stamp,
}

impl Moments {
    #[inline]
    pub(super) fn get(&self, stamp: Stamp) -> Moment {
        self.all[stamp.0 as usize].0
    }

    /// A stamp for so many holders, at least one.
    #[inline]
    pub(super) fn hold(&mut self, moment: Moment, holders: usize) -> Stamp {
        match self.all.get_mut(self.latest.0 as usize) {
            Some((latest, count @ 1..)) if *latest == moment => *count += holders,
            _ => self.add(moment, holders),
        }
        self.latest
    }

    #[cold]
    fn add(&mut self, moment: Moment, holders: usize) {
        self.latest = self.vacant.pop().unwrap_or(Stamp(self.all.len() as u32));
        match self.all.get_mut(self.latest.0 as usize) {
            Some(vacant) => *vacant = (moment, holders),
            None => self.all.push((moment, holders)),
        }
    }

    /// Gives up a stamp that is held, for so many of its holders.
    #[inline]
    pub(super) fn release(&mut self, stamp: Stamp, holders: usize) {
        let count = &mut self.all[stamp.0 as usize].1;
        *count -= holders;
        if *count == 0 {
            self.vacant.push(stamp);
        }
    }

    /// Moves one holder to another moment, and returns the one that it leaves.
    #[inline]
    pub(super) fn replace(&mut self, stamp: &mut Stamp, moment: Moment) -> Moment {
        let old = std::mem::replace(stamp, self.hold(moment, 1));
        self.release(old, 1);
        self.get(old)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_moments_that_are_held_take_room() {
        let at = |time: u32| Moment { time: time.into(), input: InputMark::default() };
        let mut moments = Moments::default();
        let mut stamps = [moments.hold(at(0), 10); 10];
        for turn in 0..1_000 {
            let left = moments.replace(&mut stamps[turn as usize % 10], at(turn / 5 + 1));
            assert!(left == at((turn / 5).saturating_sub(1)));
        }
        assert_eq!(moments.all.len(), 3);
    }
}

//! Timer ids.

use serde::{Deserialize, Serialize};

/// Names a timer. One scene never gives a number to two timers, so a script may keep one in a field that is saved.
/// The default names none.
///
/// ```
/// use caique_core::{Entities, Event, Result, TimerId};
///
/// fn light_again(fuse: &mut TimerId, entities: &mut dyn Entities) -> Result {
///     entities.cancel_timer(*fuse);
///     *fuse = entities.raise_after(3.0, None, Event::custom("bang", ()))?;
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TimerId(u64);

impl TimerId {
    /// For implementors of [`Entities`](crate::Entities): the timer with this number. 0 is the default.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id as a number.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0
    }
}

//! What the benchmark games share, so that each engine is given the same work and is timed in the same way.
//!
//! A game reads its [`Job`] from the environment, and prints its figures as lines of a name and a number.

mod job;
mod stopwatch;
mod things;

pub use job::{Job, Work};
pub use stopwatch::{Stopwatch, report};
pub use things::*;

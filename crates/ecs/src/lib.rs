//! An entity component system that keeps its frame time under any load.
//!
//! A [`World`] holds entities and their components, and runs two kinds of code. **Systems** run in every
//! update, in a stated order. **Logics** share what is left of an allowance of real time: those that do not
//! fit wait for the next update, and are then told all the time that has passed. So a crowd of a million
//! thinks more slowly, and costs no frame.
//!
//! ```
//! use std::time::Duration;
//! use caique_ecs::{Logic, Schedule, World};
//!
//! struct Hunger(f32);
//!
//! let mut world = World::new();
//! let goat = world.spawn((Hunger(0.0),));
//! world.add_system("digest", Schedule::new(), |world: &mut World, dt: f32| {
//!     world.query::<&mut Hunger>().for_each(|hunger| hunger.0 += dt);
//!     Ok(())
//! })?;
//! world.add_logic(Logic::on(goat, "graze", |world, goat, _dt| {
//!     world.get_mut::<Hunger>(goat).ok_or("not an animal")?.0 *= 0.5;
//!     Ok(())
//! }));
//!
//! let report = world.update(1.0 / 60.0, Duration::from_millis(4));
//! assert_eq!(report.group("graze").unwrap().ran, 1);
//! # Ok::<(), caique_core::Error>(())
//! ```
//!
//! The crate needs no window, no system package and no C compiler: `examples/server.rs` runs a world at a fixed
//! tick, with `caique-core` as its only other dependency. In a game, [`Ecs`] builds scenes from files, and
//! [`WorldAccess`] leads from a script's context to its world.

mod buttons;
mod canvas;
mod collision;
mod model;
mod parallel;
#[allow(unsafe_code, reason = "hands out borrows of columns; each block says why it is sound")]
mod query;
mod scene;
mod schedule;
#[allow(unsafe_code, reason = "keeps values of any type in raw pages; each block says why it is sound")]
mod storage;
mod world;

pub use collision::{Collider, ColliderShape, Velocity};
pub use query::{Fetch, Filtered, Query, QueryIter, ReadOnly, With, Without};
pub use scene::{Ecs, EcsScene, Unsaved, WorldAccess};
pub use schedule::{Logic, Schedule, System};
pub use storage::{Bundle, Component};
pub use world::{Commands, World, WorldTransform};

/// Calls a macro with each tuple of 1 to 12 type names, each name beside its position.
macro_rules! for_each_tuple {
    ($callback:ident $(, $more:tt)*) => {
        $callback! {
            $($more)*
            (A 0)
            (A 0, B 1)
            (A 0, B 1, C 2)
            (A 0, B 1, C 2, D 3)
            (A 0, B 1, C 2, D 3, E 4)
            (A 0, B 1, C 2, D 3, E 4, F 5)
            (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
            (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
            (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8)
            (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9)
            (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10)
            (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11)
        }
    };
}
pub(crate) use for_each_tuple;

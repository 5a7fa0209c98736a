//! The components that every contestant stores.

use bevy_ecs::component::Component as BevyComponent;
use flecs_ecs::core::{ComponentId, ComponentType, DataComponent, Struct};
use flecs_ecs::macros::Component as FlecsComponent;
use glam::{Mat4, Vec3};

macro_rules! components {
    ($($(#[$attribute:meta])* $name:ident($inner:ty);)*) => {$(
        #[derive(Clone, Copy, BevyComponent, FlecsComponent)]
        $(#[$attribute])*
        pub struct $name(pub $inner);
    )*};
}

components! {
    Matrix(Mat4);
    Position(Vec3);
    Rotation(Vec3);
    Velocity(Vec3);
    /// Comes and goes, so bevy keeps it out of its tables.
    #[component(storage = "SparseSet")]
    Health(u32);
    /// Added late to a few entities, and then iterated.
    Thrust(Vec3);
    /// What the kinds have in common.
    Shared(f32);
}

/// The entity of most rows.
pub type Body = (Matrix, Position, Rotation, Velocity);

/// The body spawned `index`th. Its values are whole numbers, so updates are exact in any order.
#[inline]
pub fn body(index: usize) -> Body {
    let (unique, small) = (index as u32 as f32, (index % 8) as u32 as f32);
    let position = Vec3::new(unique, 1.0, 2.0);
    (
        Matrix(Mat4::from_translation(position)),
        Position(position),
        Rotation(Vec3::new(3.0, unique, 4.0)),
        Velocity(Vec3::new(1.0, 2.0, small)),
    )
}

/// Bodies to spawn at once. They lie in columns because some batch calls take nothing else, and this
/// way every contestant reads the same memory.
pub struct Batch {
    pub matrices: Vec<Matrix>,
    pub positions: Vec<Position>,
    pub rotations: Vec<Rotation>,
    pub velocities: Vec<Velocity>,
}

impl Batch {
    pub fn new(count: usize) -> Self {
        let (matrices, positions, rotations, velocities) = (0..count).map(body).collect();
        Self { matrices, positions, rotations, velocities }
    }

    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        let columns = self.matrices.iter().zip(&self.positions).zip(&self.rotations).zip(&self.velocities);
        columns.map(|(((&matrix, &position), &rotation), &velocity)| (matrix, position, rotation, velocity))
    }
}

/// A component that only one kind of entity has.
pub trait Kind:
    Copy + BevyComponent + ComponentId<UnderlyingType = Self> + ComponentType<Struct> + DataComponent
{
    fn new(value: u32) -> Self;
    fn value(self) -> u32;
}

/// Code to run once for each kind's type.
pub trait KindVisitor {
    fn visit<K: Kind>(&mut self);
}

macro_rules! kinds {
    ($($name:ident)*) => {
        components! { $($name(u32);)* }

        $(impl Kind for $name {
            fn new(value: u32) -> Self {
                Self(value)
            }

            fn value(self) -> u32 {
                self.0
            }
        })*

        pub const KINDS: usize = [$(stringify!($name)),*].len();

        pub fn for_each_kind(visitor: &mut impl KindVisitor) {
            $(visitor.visit::<$name>();)*
        }
    };
}

kinds! {
    KindA KindB KindC KindD KindE KindF KindG KindH KindI KindJ KindK KindL KindM
    KindN KindO KindP KindQ KindR KindS KindT KindU KindV KindW KindX KindY KindZ
}

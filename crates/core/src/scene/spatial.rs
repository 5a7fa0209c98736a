//! What collisions and spatial queries say.

use glam::Vec3;

use crate::Entity;
use crate::draw::builders;

/// Two colliders that touch, as one of them sees it.
///
/// ```
/// # use caique_core::glam::Vec3;
/// # use caique_core::{Contact, Entity};
/// # let [hero, floor] = [0, 1].map(|index| Entity::new(index, std::num::NonZeroU32::MIN));
/// let contact = Contact::new(hero, floor, Vec3::Y).with_solid(true);
/// assert!(contact.is_ground() && !contact.reversed().is_ground());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The one that sees it. An event for it may be heard by its parents too.
    pub entity: Entity,
    /// The other one. When a contact ends, this may have been despawned.
    pub other: Entity,
    /// The direction from the other's surface toward `entity`: +Y for one that stands on the other.
    pub normal: Vec3,
    /// Whether both are solid.
    pub solid: bool,
}

impl Contact {
    /// A contact that is not [`solid`](Self::solid).
    #[inline]
    pub fn new(entity: Entity, other: Entity, normal: Vec3) -> Self {
        Self { entity, other, normal, solid: false }
    }

    /// Sets [`solid`](Self::solid).
    #[inline]
    #[must_use]
    pub fn with_solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }

    /// The same contact, as the other sees it.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { entity: self.other, other: self.entity, normal: -self.normal, ..self }
    }

    /// Whether `entity` stands on something solid that slopes by about 45° at most.
    pub fn is_ground(&self) -> bool {
        self.solid && self.normal.y >= 0.7
    }
}

/// A collider that a spatial query found.
///
/// ```
/// use caique_core::glam::Vec3;
/// use caique_core::{Entities, Hit, SpatialFilter};
///
/// fn height_above_ground(entities: &dyn Entities, at: Vec3) -> Option<f32> {
///     let solids = SpatialFilter::default().with_solid_only(true);
///     entities.raycast(at, Vec3::NEG_Y, 100.0, solids).map(|Hit { distance, .. }| distance)
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Its entity.
    pub entity: Entity,
    /// How far its surface is from where the query began. It is 0 from inside.
    pub distance: f32,
    /// The place on it, in the world.
    pub point: Vec3,
    /// The direction that its surface faces there.
    pub normal: Vec3,
}

impl Hit {
    /// A hit of these parts.
    pub fn new(entity: Entity, distance: f32, point: Vec3, normal: Vec3) -> Self {
        Self { entity, distance, point, normal }
    }
}

/// Which colliders a spatial query considers. The default takes all.
///
/// ```
/// # use caique_core::SpatialFilter;
/// let walls = SpatialFilter::default().with_layers(&["wall", "door"]).with_solid_only(true);
/// assert!(walls.layers.contains(&"door"));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SpatialFilter<'a> {
    /// Only those on one of these layers, unless there are none.
    pub layers: &'a [&'a str],
    /// Not this entity: usually the one that asks.
    pub except: Option<Entity>,
    /// Only solid ones.
    pub solid_only: bool,
}

impl<'a> SpatialFilter<'a> {
    builders! {
        with_layers(layers: &'a [&'a str]);
        with_except(except: Entity);
        with_solid_only(solid_only: bool);
    }
}

//! Random colliders, and their geometry worked out the slow way, in `f64` and shape by shape.

use caique_core::glam::{DVec3, Vec3};
use caique_core::{Entities, Entity, Random, Transform};
use caique_ecs::{Collider, ColliderShape, Velocity, World};

pub(crate) const LAYERS: [&str; 3] = ["default", "hero", "wall"];

/// How a world's colliders are spread. Each is hard on a spatial index in its own way.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Spread {
    Even,
    Flat,
    /// In a few heaps, far apart.
    Heaps,
    /// With a few that are vast, and one that is very far away.
    Lopsided,
    /// On whole numbers, where many centres are the same.
    Lattice,
}

pub(crate) const SPREADS: [Spread; 5] =
    [Spread::Even, Spread::Flat, Spread::Heaps, Spread::Lopsided, Spread::Lattice];

pub(crate) fn vector(random: &mut Random, half: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.range(-half..half)))
}

impl Spread {
    pub(crate) fn place(self, random: &mut Random) -> Vec3 {
        match self {
            Self::Flat => vector(random, 14.0).with_z(0.0),
            Self::Heaps => vector(random, 4.0) + Vec3::new(300.0, -40.0, 0.0) * random.below(3) as f32,
            Self::Lattice => vector(random, 3.0).round() * 2.0,
            Self::Lopsided if random.chance(0.01) => Vec3::splat(1e9) + vector(random, 1e8),
            Self::Even | Self::Lopsided => vector(random, 8.0),
        }
    }

    /// A collider that only reports, so that nothing but its velocity moves it.
    pub(crate) fn spawn(self, world: &mut World, random: &mut Random) -> Entity {
        let vastness = if matches!(self, Self::Lopsided) && random.chance(0.03) { 15.0 } else { 1.0 };
        let (size, radius) = (vector(random, 2.0).abs() * vastness, random.unit() * vastness);
        let mut collider = match random.below(if matches!(self, Self::Flat | Self::Even) { 4 } else { 2 }) {
            0 => Collider::cuboid(size),
            1 => Collider::sphere(radius),
            2 => Collider::rect(size.truncate()),
            _ => Collider::circle(radius),
        };
        let mut transform = Transform::at(self.place(random));
        if random.chance(0.3) {
            (collider.offset, transform.scale) = (vector(random, 1.0), vector(random, 2.0));
        }
        collider = collider.with_layer(LAYERS[random.below(3)]);
        if random.chance(0.3) {
            collider = collider.with_mask(&LAYERS[random.below(4)..]);
        }
        let entity = world.spawn((transform, collider));
        if random.chance(0.5) {
            world.insert(entity, Velocity::linear(vector(random, 20.0)));
        }
        entity
    }
}

/// A collider in the world.
pub(crate) struct Placed<'w> {
    pub entity: Entity,
    pub collider: &'w Collider,
    pub center: DVec3,
    /// Of a box or a rect.
    half: DVec3,
    /// Of a sphere or a circle.
    radius: f64,
    is_flat: bool,
}

pub(crate) fn placed(world: &World) -> Vec<Placed<'_>> {
    let place = |(entity, collider): (Entity, &'_ Collider)| {
        let matrix = world.world_transform(entity).unwrap();
        let scale = DVec3::from_array([0, 1, 2].map(|axis| matrix.matrix3.col(axis).length().into()));
        let radius = f64::from(collider.radius);
        let (half, radius) = match collider.shape {
            ColliderShape::Sphere => (DVec3::ZERO, radius * scale.max_element()),
            ColliderShape::Circle => (DVec3::ZERO, radius * scale.x.max(scale.y)),
            _ => (collider.size.as_dvec3() * scale / 2.0, 0.0),
        };
        let (center, is_flat) = (
            matrix.transform_point3(collider.offset).as_dvec3(),
            matches!(collider.shape, ColliderShape::Rect | ColliderShape::Circle),
        );
        Placed { entity, collider: world.get(entity).unwrap(), center, half, radius, is_flat }
    };
    world.read::<(Entity, &Collider)>().into_iter().map(place).collect()
}

impl Placed<'_> {
    /// The room between the two, or minus the depth of their overlap.
    pub(crate) fn gap(&self, other: &Self) -> f64 {
        let axes = if self.is_flat || other.is_flat { 2 } else { 3 };
        let apart = ((self.center - other.center).abs() - self.half - other.half).to_array();
        let widest = apart[..axes].iter().copied().fold(f64::MIN, f64::max);
        let between = apart[..axes].iter().map(|gap| gap.max(0.0).powi(2)).sum::<f64>().sqrt();
        (if widest > 0.0 { between } else { widest }) - self.radius - other.radius
    }

    pub(crate) fn moved(&self, by: DVec3) -> Self {
        Self { center: self.center + by, ..*self }
    }

    pub(crate) fn distance(&self, point: DVec3) -> f64 {
        self.gap(&Self { center: point, half: DVec3::ZERO, radius: 0.0, ..*self })
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        let takes =
            |a: &Collider, b: &Collider| a.mask().is_none_or(|mut mask| mask.any(|name| name == b.layer()));
        takes(self.collider, other.collider) && takes(other.collider, self.collider)
    }

    /// Where a ray of unit direction enters it, if the ray starts outside.
    pub(crate) fn entry(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let axes = if self.is_flat { DVec3::ONE.with_z(0.0) } else { DVec3::ONE };
        let (start, direction) = ((origin - self.center) * axes, direction * axes);
        let time = if matches!(self.collider.shape, ColliderShape::Sphere | ColliderShape::Circle) {
            let closest = -start.dot(direction) / direction.length_squared();
            let room = self.radius.powi(2) - (start + direction * closest).length_squared();
            closest - (room / direction.length_squared()).sqrt()
        } else {
            // Of the faces that it could enter by, the one whose plane it meets within the other sides.
            let times = (-self.half.copysign(direction) - start) / direction;
            let is_on_face =
                |time: &f64| ((start + direction * *time).abs() - self.half).max_element() <= 1e-7;
            times.to_array().into_iter().filter(|time| time.is_finite()).find(is_on_face)?
        };
        (time >= 0.0).then_some(time)
    }
}

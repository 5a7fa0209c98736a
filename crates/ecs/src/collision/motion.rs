//! The `velocity` component and system, with the sweep that keeps solids out of each other.

use caique_core::glam::{Affine3A, Quat, Vec3, Vec3A};
use caique_core::{CompactSort, Contact, Entity, Result, Transform};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::body::Body;
use super::index::Index;
use super::tiles::area_of;
use super::tree::{Aabb, Tree};
use super::{Collider, Collisions};
use crate::scene::Pending;
use crate::{System, World, WorldTransform};

/// Surfaces that one move may meet and slide along: three make a corner, and the fourth finds it closed.
const MOST_SLIDES: usize = 4;

/// Makes the engine move an entity, per second and in its parent's space.
///
/// An entity with a solid [`Collider`] is stopped by other solids, slides along them, and loses the part of
/// `linear` that points into them. It never passes through one, however fast it goes. It keeps its place
/// while a tile map that could stop it is being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Velocity {
    /// Units a second.
    #[serde(deserialize_with = "super::collider::two_or_three")]
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<f32>", length(min = 2, max = 3)))]
    pub linear: Vec3,
    /// The axis to turn about, times the radians a second.
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 3]"))]
    pub angular: Vec3,
}

impl Velocity {
    /// Moving, without turning.
    ///
    /// ```
    /// # use caique_core::glam::Vec3;
    /// # use caique_core::{Allowance, Transform};
    /// # use caique_ecs::{Velocity, World};
    /// let mut world = World::new();
    /// let ball = world.spawn((Transform::IDENTITY, Velocity::linear(Vec3::X * 4.0)));
    /// world.update(0.25, Allowance::UNLIMITED);
    /// assert_eq!(world.get::<Transform>(ball).unwrap().position, Vec3::X);
    /// ```
    #[inline]
    pub fn linear(linear: Vec3) -> Self {
        Self { linear, angular: Vec3::ZERO }
    }

    /// Sets [`angular`](Self::angular).
    #[must_use]
    pub fn with_angular(self, angular: Vec3) -> Self {
        Self { angular, ..self }
    }

    #[inline]
    fn turn(&self, transform: &mut Transform, dt: f32) {
        if self.angular != Vec3::ZERO {
            transform.rotate(Quat::from_scaled_axis(self.angular * dt));
        }
    }
}

/// The `velocity` system. Its fields are only memory that is used again.
#[derive(Default)]
pub(super) struct Motion {
    solids: Vec<Entity>,
    movers: Vec<Mover>,
    /// Over the movers, each with all the space that it can reach in this update.
    tree: Tree,
    nearby: Vec<Body>,
}

/// A solid with a velocity, in the world's space.
#[derive(Clone, Copy)]
struct Mover {
    body: Body,
    velocity: Vec3A,
    /// Where its centre was before this update.
    start: Vec3A,
}

impl Mover {
    /// Sliding can turn it any way, but never makes its path longer.
    fn range(&self, dt: f32) -> Aabb {
        Aabb::around(self.body.center, self.body.reach() + self.velocity.length() * dt)
    }
}

impl System for Motion {
    fn run(&mut self, world: &mut World, dt: f32) -> Result {
        self.solids.clear();
        let fly = |transform: &mut Transform, velocity: &Velocity| transform.position += velocity.linear * dt;
        world.query::<(&mut Transform, &Velocity)>().without::<Collider>().without::<Pending>().for_each(
            |(transform, velocity)| {
                velocity.turn(transform, dt);
                fly(transform, velocity);
            },
        );
        world.query::<(Entity, &mut Transform, &Velocity, &Collider)>().without::<Pending>().for_each(
            |(entity, transform, velocity, collider)| {
                velocity.turn(transform, dt);
                if collider.solid { self.solids.push(entity) } else { fly(transform, velocity) }
            },
        );
        if !self.solids.is_empty() {
            world
                .resource_scope(|world, collisions: &mut Collisions| self.move_solids(world, collisions, dt));
        }
        Ok(())
    }
}

/// The matrix of the space that an entity's position and velocity are in.
fn parent_space(world: &World, entity: Entity) -> Affine3A {
    *WorldTransform::or_origin(world.parent(entity).and_then(|parent| world.get(parent)))
}

impl Motion {
    /// Moves the solids one after another, each against where the others are by then.
    fn move_solids(&mut self, world: &mut World, Collisions { index, bumps, .. }: &mut Collisions, dt: f32) {
        bumps.clear();
        index.refresh_still(world);
        let mover = |&entity: &Entity| {
            let (collider, velocity) = (world.get::<Collider>(entity)?, world.get::<Velocity>(entity)?);
            let body = Body::new(
                entity,
                collider,
                WorldTransform::or_origin(world.get(entity)),
                index.classes.number(collider),
            );
            let velocity = parent_space(world, entity).transform_vector3a(velocity.linear.into());
            (body.is_finite() && (velocity.length() * dt).is_finite()).then_some(Mover {
                body,
                velocity,
                start: body.center,
            })
        };
        self.movers.clear();
        self.movers.extend(self.solids.iter().filter_map(mover));
        let movers = &self.movers;
        self.tree.build(movers.len(), |item| movers[item].body.center, |item| movers[item].range(dt));

        for number in 0..self.movers.len() {
            let before = self.movers[number];
            // It would fall through a floor that is still being read.
            if index.maps.unread.iter().any(|map| index.classes.meet(&before.body, map)) {
                continue;
            }
            let mut mover = before;
            self.gather(&mover, index, world, dt);
            if push_out(&mut mover.body, &self.nearby) {
                self.gather(&mover, index, world, dt);
            }
            lean(&mut mover, &self.nearby);
            slide(&mut mover, &self.nearby, dt, bumps);
            self.movers[number] = mover;
            write_back(&before, &mover, world);
        }
    }

    /// Finds the solids that a mover might meet.
    fn gather(&mut self, mover: &Mover, index: &Index, world: &World, dt: f32) {
        let (own, nearby) = (&mover.body, &mut self.nearby);
        nearby.clear();
        let carries =
            |above: &Body, below: &Body| world.lineage(below.entity).any(|link| link == above.entity);
        // What it carries moves with it, and so can never be got away from.
        let stops = |other: &Body| other.solid && index.classes.meet(own, other) && !carries(own, other);
        index.still.tree().overlapping(mover.range(dt), |item| {
            nearby.extend(Some(index.still.bodies[item]).filter(stops));
        });
        self.tree.overlapping(mover.range(dt), |item| {
            let Mover { body, start, .. } = self.movers[item];
            if stops(&body) {
                // What carries it will add its own move to this one, so the two meet as they stood before.
                nearby.push(if carries(&body, own) { Body { center: start, ..body } } else { body });
            }
        });
        if index.maps.all.is_empty() {
            return;
        }
        // Among boxes a slide only drops a part of the motion. A curve can turn it any way.
        let motion = mover.velocity * dt;
        let area = if own.radius == 0.0 && nearby.iter().all(|other| other.radius == 0.0) {
            area_of(own, own.center, own.center + motion)
        } else {
            area_of(own, own.center - motion.length(), own.center + motion.length())
        };
        for map in index.maps.near(area).filter(|map| stops(&map.body)) {
            map.solids_in(area, world, |solid| nearby.push(map.body_of(solid)));
        }
    }
}

/// Moves a body out of whatever it has been put into, or has sunk too near to. Returns whether it moved.
fn push_out(body: &mut Body, nearby: &[Body]) -> bool {
    let start = body.center;
    for _ in 0..MOST_SLIDES {
        // The deepest first: on a floor of tiles that is the one underneath, and not the edge of its neighbour.
        let depth = |other: &Body| {
            (body.skin() + other.skin()) / 2.0 - body.plus(other).distance(body.center - other.center)
        };
        let deepest = nearby.iter().map(|other| (depth(other), other)).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((depth, other)) = deepest.filter(|(depth, _)| *depth > 0.0) else { break };
        body.center += body.plus(other).normal(body.center - other.center)
            * (depth + (body.skin() + other.skin()) / 2.0);
    }
    body.center != start
}

/// Takes from the velocity what points into the surfaces that the body touches already.
///
/// The sweep would not notice a fall that is shorter than the gap, so at high frame rates a body would jitter.
fn lean(Mover { body, velocity, .. }: &mut Mover, nearby: &[Body]) {
    let touch =
        |other: &Body| Some((body.touches(other)?, body.plus(other).distance(body.center - other.center)));
    let mut surfaces: SmallVec<[_; 8]> = nearby.iter().filter_map(touch).collect();
    surfaces.compact_sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut last_normal = None;
    for (at, &(normal, _)) in surfaces.iter().enumerate() {
        // A ball on a floor of tiles touches the edge of the next one too, at a slight tilt. That is no ramp.
        if surfaces[..at].iter().all(|(nearer, _)| nearer.dot(normal) < 0.95) {
            *velocity = along(*velocity, normal, last_normal.replace(normal));
        }
    }
}

/// Moves along the velocity for `dt`, stopping at each surface and going on along it.
fn slide(Mover { body, velocity, .. }: &mut Mover, nearby: &[Body], dt: f32, bumps: &mut Vec<Contact>) {
    let (mut motion, mut last_normal) = (*velocity * dt, None);
    for _ in 0..MOST_SLIDES {
        let meet = |other: &'_ Body| {
            let (sum, start, gap) =
                (body.plus(other), body.center - other.center, body.skin() + other.skin());
            let hit = match sum.distance(start) {
                // Wedged where pushing out failed: it may leave, but not go deeper.
                ..0.0 => Some((0.0, sum.normal(start))).filter(|(_, normal)| normal.dot(motion) < 0.0),
                _ => sum.cast(start, motion, 1.0, gap / 8.0),
            };
            // In a flat wall of tiles, the corner of the next one is met at the same time as the wall itself.
            let is_corner =
                |time: f32| (start + motion * time).abs().cmpgt(sum.half - gap).bitmask().count_ones() > 1;
            hit.map(|(time, normal)| (time, normal, gap, other.entity, sum.radius == 0.0 && is_corner(time)))
        };
        let first = nearby
            .iter()
            .filter_map(meet)
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.4.cmp(&b.4)).then(b.1.y.total_cmp(&a.1.y)));
        let Some((time, normal, gap, other, _)) = first else { return body.center += motion };
        // It stops a gap short along its own path, which is known to be clear. From closer than that it stays put.
        let travelled = (time - gap / -normal.dot(motion)).max(0.0);
        body.center += motion * travelled;
        bumps.push(Contact::new(body.entity, other, normal.into()).with_solid(true));
        motion = along(motion * (1.0 - travelled), normal, last_normal);
        *velocity = along(*velocity, normal, last_normal.replace(normal));
    }
}

/// What is left of a vector that may not point into a surface, nor into the one before.
fn along(vector: Vec3A, normal: Vec3A, earlier: Option<Vec3A>) -> Vec3A {
    let flat = vector - normal * normal.dot(vector).min(0.0);
    match earlier
        .filter(|earlier| earlier.dot(flat) < 0.0)
        .and_then(|earlier| earlier.cross(normal).try_normalize())
    {
        Some(crease) => crease * crease.dot(vector),
        None => flat,
    }
}

fn write_back(before: &Mover, after: &Mover, world: &mut World) {
    let entity = after.body.entity;
    let Some(to_parent) =
        Some(parent_space(world, entity).matrix3.inverse()).filter(|matrix| matrix.is_finite())
    else {
        return;
    };
    if let Some(transform) = world.get_mut::<Transform>(entity) {
        transform.position += Vec3::from(to_parent * (after.body.center - before.body.center));
    }
    if let Some(velocity) = world.get_mut::<Velocity>(entity).filter(|_| after.velocity != before.velocity) {
        velocity.linear = (to_parent * after.velocity).into();
    }
}

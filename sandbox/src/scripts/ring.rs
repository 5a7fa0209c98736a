use std::f32::consts::TAU;

use caique::prelude::*;

/// Scatters prefabs in a flat ring around its entity, as its children.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ring {
    /// Each piece is one of these, in turn.
    prefabs: Vec<Handle<Prefab>>,
    count: usize,
    /// The inner and outer radius.
    radii: [f32; 2],
    thickness: f32,
    /// The smallest and largest scale. Most pieces are small.
    sizes: [f32; 2],
    /// Tints, from the inner edge to the outer.
    colors: [Color; 2],
}

impl Script for Ring {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        if cx.is_restored() { Ok(()) } else { self.scatter(cx) }
    }

    fn on_edit(&mut self, cx: &mut Context) -> Result {
        let (ring, entities) = (cx.entity()?, cx.entities()?);
        for piece in entities.children(ring) {
            entities.despawn(piece);
        }
        self.scatter(cx)
    }
}

impl Ring {
    fn scatter(&self, cx: &mut Context) -> Result {
        let ring = cx.entity()?;
        for prefab in self.prefabs.iter().cycle().take(self.count) {
            let random = cx.random();
            // Two dice, so that the ring thins out toward its edges.
            let (outward, around) = ((random.unit() + random.unit()) / 2.0, random.range(0.0..TAU));
            let radius = self.radii[0] + (self.radii[1] - self.radii[0]) * outward;
            let height = (random.unit() - random.unit()) * self.thickness / 2.0;
            let size = self.sizes[0] + (self.sizes[1] - self.sizes[0]) * random.unit().powi(8);
            let turned = Quat::from_scaled_axis(Vec3::from_array([(); 3].map(|()| random.range(-3.0..3.0))));
            let position = Vec3::new(radius * around.cos(), height, radius * around.sin());

            let world = cx.world()?;
            let piece = world.spawn_prefab(prefab, Some(ring))?;
            world.insert(piece, Transform::at(position).with_rotation(turned).with_scale(Vec3::splat(size)));
            if let Some(object) = world.get_mut::<RenderObject>(piece) {
                object.color = self.colors[0].mix(self.colors[1], outward);
            }
        }
        Ok(())
    }
}

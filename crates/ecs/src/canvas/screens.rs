//! The entities that are on the screen, and where.

use caique_core::glam::Affine3A;
use caique_core::{Anchor, Entity, Screen, Transform};

use crate::World;

impl World {
    /// Calls `visit` for each active entity at or under a `screen`, from back to front, with its anchor and its
    /// placement from that. The transforms above a `screen` do not count. `spare` is only memory.
    pub(crate) fn visit_screens(
        &self,
        spare: &mut Vec<Entity>,
        visit: &mut impl FnMut(Entity, Anchor, Affine3A),
    ) {
        spare.clear();
        for (entity, _) in self.read::<(Entity, &Screen)>() {
            spare.push(entity);
        }
        spare.retain(|&entity| !self.lineage(entity).skip(1).any(|above| self.has::<Screen>(above)));
        spare.sort_unstable_by_key(|entity| self.storage.ids.birth(entity.index()));
        spare.iter().for_each(|&top| self.visit_under(top, Default::default(), visit));
    }

    /// The depth of the recursion is the hierarchy's, which has a limit.
    fn visit_under(
        &self,
        entity: Entity,
        above: (Anchor, Affine3A),
        visit: &mut impl FnMut(Entity, Anchor, Affine3A),
    ) {
        let (anchor, above) =
            self.get::<Screen>(entity).map_or(above, |screen| (screen.anchor, Affine3A::IDENTITY));
        let placement = self.get::<Transform>(entity).map_or(above, |own| above * own.to_affine());
        visit(entity, anchor, placement);
        for child in self.children(entity).filter(|&child| self.is_active(child)) {
            self.visit_under(child, (anchor, placement), visit);
        }
    }
}

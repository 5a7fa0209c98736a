//! Where the buttons are seen.

use caique_core::glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};
use caique_core::{
    Anchor, Camera, Context, Conventions, Entities, Entity, Letterbox, Ray, Rect, Screen, UiButton,
};

use crate::World;

/// The buttons among which a focus moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Menu {
    /// Those whose nearest `screen` above is this entity's; or those with none but their own.
    Screen(Option<Entity>),
    World,
}

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub entity: Entity,
    pub menu: Menu,
    pub is_disabled: bool,
    rect: Rect,
    /// To the world, or to the screen as measured from its top left.
    placement: Affine3A,
    /// As the canvas sorts: the screen, the layer, nearness, Y-sorting and lowness.
    depth: (bool, i32, f32, bool, f32),
}

/// It keeps its memory between uses.
#[derive(Default)]
pub(super) struct Layout {
    /// The active buttons, in the order in which they are drawn.
    pub buttons: Vec<Placed>,
    letterbox: Option<Letterbox>,
    camera: Option<(Camera, Affine3A)>,
    conventions: Conventions,
    spare: Vec<Entity>,
}

impl Layout {
    pub(super) fn refresh(&mut self, world: &mut World, cx: &mut Context<'_>) {
        let (letterbox, world) = (cx.for_script(world, None).letterbox(), &*world);
        let in_world = |entity| world.world_transform(entity).unwrap_or_default();
        self.camera = world.camera().map(|(entity, camera)| (camera, in_world(entity)));
        (self.letterbox, self.conventions) = (Some(letterbox), cx.conventions());
        let forward = Vec3A::from(self.conventions.forward());
        let forward = self.camera.as_ref().map_or(forward, |(_, eye)| eye.matrix3 * forward);

        let place = |entity, button: &UiButton, placement: Affine3A, menu| {
            let (is_on_screen, origin) = (menu != Menu::World, placement.translation);
            let (layer, y_sort) = world.order_of_button(entity, button);
            let nearness = if is_on_screen { origin.z } else { -origin.dot(forward) };
            let depth = (is_on_screen, layer, nearness, y_sort, if y_sort { -origin.y } else { 0.0 });
            Placed { entity, menu, is_disabled: button.disabled, rect: button.rect(), placement, depth }
        };
        let screens = |entity| world.lineage(entity).filter(|&above| world.has::<Screen>(above));
        self.buttons.clear();
        for (entity, button) in world.read::<(Entity, &UiButton)>() {
            if screens(entity).next().is_none() {
                self.buttons.push(place(entity, button, in_world(entity), Menu::World));
            }
        }
        self.buttons.sort_unstable_by_key(|placed| world.storage.ids.birth(placed.entity.index()));
        world.visit_screens(&mut self.spare, &mut |entity, anchor, mut placement| {
            let Some(button) = world.get(entity) else { return };
            let offset = letterbox.anchor(anchor) - letterbox.anchor(Anchor::TopLeft);
            placement.translation += Vec3A::from(offset.extend(0.0));
            let menu = Menu::Screen(screens(entity).find(|&screen| screen != entity));
            self.buttons.push(place(entity, button, placement, menu));
        });
    }

    pub(super) fn find(&self, entity: Entity) -> Option<&Placed> {
        self.buttons.iter().find(|placed| placed.entity == entity)
    }

    /// The button that is drawn on top at a point of the window. Nothing is drawn on the bars.
    pub(super) fn top_at(&self, pointer: Vec2) -> Option<&Placed> {
        let letterbox = self.letterbox?;
        let on_screen = letterbox.window_to_screen(pointer, Anchor::TopLeft);
        let in_view = on_screen * Y_DOWN;
        if !(in_view.cmpge(Vec2::ZERO).all() && in_view.cmplt(letterbox.size()).all()) {
            return None;
        }
        let into_screen = Ray::new(on_screen.extend(0.0), Vec3::NEG_Z);
        let into_world = self.camera.as_ref().and_then(|(camera, eye)| {
            camera.screen_to_world(in_view, *eye, letterbox.size(), self.conventions)
        });
        let is_hit = |placed: &&Placed| match placed.menu {
            Menu::World => into_world.and_then(|ray| placed.hit(ray)).is_some_and(|distance| distance >= 0.0),
            Menu::Screen(_) => into_screen.and_then(|ray| placed.hit(ray)).is_some(),
        };
        self.buttons
            .iter()
            .filter(is_hit)
            .reduce(|top, next| if next.depth >= top.depth { next } else { top })
    }

    /// The box around a button on the screen, with +Y up. `None` behind the camera.
    pub(super) fn bounds(&self, placed: &Placed) -> Option<Rect> {
        let Rect { min, max } = placed.rect;
        let mut bounds = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        for corner in [min, max, min.with_x(max.x), min.with_y(max.y)] {
            let point = placed.placement.transform_point3(corner.extend(0.0));
            let seen = if placed.menu == Menu::World {
                let (camera, eye) = self.camera.as_ref()?;
                camera.world_to_screen(point, *eye, self.letterbox?.size(), self.conventions)? * Y_DOWN
            } else {
                point.truncate()
            };
            bounds = Rect { min: bounds.min.min(seen), max: bounds.max.max(seen) };
        }
        Some(bounds)
    }
}

const Y_DOWN: Vec2 = Vec2::new(1.0, -1.0);

impl Placed {
    /// How far along the line of `ray` it is met. One with no area is never met.
    fn hit(&self, ray: Ray) -> Option<f32> {
        let Affine3A { matrix3, translation } = self.placement;
        let axes = Mat3A::from_cols(matrix3.x_axis, matrix3.y_axis, (-ray.direction).into());
        let has_area = axes.determinant().is_normal() && self.rect.size().min_element() > 0.0;
        let met = has_area.then(|| axes.inverse() * (Vec3A::from(ray.origin) - translation))?;
        self.rect.contains(met.truncate()).then_some(met.z)
    }
}

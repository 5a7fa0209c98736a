//! Drawing the flat components: in the world in the order in which their entities were made, and on the screen in
//! the order of the hierarchy.

mod animation;
mod crowds;
mod order;
mod screens;
mod tilemap;

use caique_core::{
    Canvas, Entities, Entity, Error, Frame, ModelInstance, RenderObject, Shape, Sprite, Text, UiButton,
};

use crate::storage::{Bits, page_of};
use crate::{World, WorldTransform};
use crowds::{Crowds, Marks};
use order::{DrawOrder, Entry};

/// What drawing remembers between frames.
#[derive(Default)]
pub(crate) struct CanvasState {
    order: DrawOrder,
    crowds: Crowds,
    /// By page, as are the entities to draw in the world.
    marks: Vec<Marks>,
    in_world: Vec<Bits>,
    has_warned_of_mesh: bool,
    /// Spare memory.
    screens: Vec<Entity>,
}

impl World {
    /// The entities of a page that have any flat component but a sprite.
    fn other_flat_components(&self, page: usize) -> Bits {
        self.storage
            .present::<Shape>(page)
            .or(self.storage.present::<Text>(page))
            .or(self.storage.present::<UiButton>(page))
            .or(self.storage.present::<caique_core::Tilemap>(page))
    }

    /// Draws all the flat components of one entity, from back to front.
    pub(crate) fn draw_flat(&self, entity: Entity, pen: &mut Canvas<'_>) {
        if let Some(tilemap) = self.get(entity) {
            self.draw_tilemap(tilemap, pen);
        }
        match self.get(entity) {
            Some(button) => self.draw_button(entity, button, pen),
            None => self.draw_picture(entity, pen),
        }
        if let Some(text) = self.get(entity) {
            pen.label(text);
        }
    }

    fn draw_picture(&self, entity: Entity, pen: &mut Canvas<'_>) {
        if let Some(shape) = self.get(entity) {
            pen.shape(shape);
        }
        if let Some(sprite) = self.get(entity) {
            pen.sprite(sprite);
        }
    }

    fn draw_button(&self, entity: Entity, button: &UiButton, pen: &mut Canvas<'_>) {
        let ((layer, y_sort), under) = (self.order_of_button(entity, button), pen.layer());
        let draw = |pen: &mut Canvas<'_>| {
            self.draw_picture(entity, &mut pen.reborrow().with_layer(under).with_y_sort(false));
        };
        let state = self.state_of_button(entity).unwrap_or_default();
        // The pen adds a layer that is the button's own.
        let inherited = if button.layer.is_some() { 0 } else { layer };
        let mut pen = pen.reborrow().with_layer(under.saturating_add(inherited)).with_y_sort(y_sort);
        if self.has::<Sprite>(entity) || self.has::<Shape>(entity) {
            pen.button_with_picture(button, state, draw);
        } else {
            pen.button(button, state);
        }
    }

    #[cold]
    fn warn_of_mesh(&self, entity: Entity) {
        let name = self.describe(entity);
        let warning = Error::warning(format!("{name} is under a `screen`, but its mesh stays in the world"))
            .with_note("a `screen` shows sprites, shapes, text, buttons and tile maps")
            .with_help("to keep a mesh in view, make it a child of the camera");
        self.decoder.reporter().report(warning);
    }

    /// Objects must have been refreshed, and cameras offered.
    pub(crate) fn draw_canvas(&mut self, frame: &mut Frame) {
        let mut state = std::mem::take(&mut self.canvas);
        let CanvasState { order, crowds, marks, in_world, has_warned_of_mesh, screens } = &mut state;
        marks.resize(self.storage.ids.active().len(), Marks::default());
        in_world.clear();
        in_world.extend(marks.iter_mut().enumerate().map(|(page, marks)| self.take_flat_marks(page, marks)));
        self.visit_screens(screens, &mut |entity, anchor, placement| {
            in_world[page_of(entity.index())].clear(entity.index());
            if !*has_warned_of_mesh && (self.has::<RenderObject>(entity) || self.has::<ModelInstance>(entity))
            {
                *has_warned_of_mesh = true;
                self.warn_of_mesh(entity);
            }
            self.draw_flat(entity, &mut frame.screen(anchor).with_placement(placement));
        });

        let is_reordered = order.update(in_world, &self.storage.ids);
        let (entries, mut drawn) = (order.entries(), 0);
        crowds.refresh(entries, is_reordered, marks, &self.storage);
        for (place, run) in crowds.runs() {
            self.draw_singly(&entries[drawn..place.start], marks, frame);
            frame.push_sprites(run);
            drawn = place.end;
        }
        self.draw_singly(&entries[drawn..], marks, frame);
        self.canvas = state;
    }

    /// Brings a page's marks up to date, and returns its active entities that have anything flat.
    fn take_flat_marks(&mut self, page: usize, marks: &mut Marks) -> Bits {
        let (others, storage) = (self.other_flat_components(page), &mut self.storage);
        let (sprites, before) = (storage.present::<Sprite>(page), marks.not_only_sprites);
        let unanimated = marks.unanimated.or(storage.stirred_sprites.take_page(page));
        let written = storage.stirred_sprites.take_again(page);
        *marks = Marks {
            not_only_sprites: others,
            unanimated,
            moved: storage.placed.take_again(page).and(sprites),
            restyled: written.or(others.xor(before)),
        };
        sprites.or(others).and(storage.ids.active()[page])
    }

    fn draw_singly(&self, entries: &[Entry], marks: &[Marks], frame: &mut Frame) {
        let (sprites, places) = (self.storage.reader::<Sprite>(), self.storage.reader::<WorldTransform>());
        for &(_, index) in entries {
            let mut pen = frame.world().with_placement(*WorldTransform::or_origin(places(index)));
            match sprites(index) {
                Some(sprite) if !marks[page_of(index)].not_only_sprites.has(index) => pen.sprite(sprite),
                _ => self
                    .storage
                    .ids
                    .entity_at(index)
                    .into_iter()
                    .for_each(|entity| self.draw_flat(entity, &mut pen)),
            }
        }
    }
}

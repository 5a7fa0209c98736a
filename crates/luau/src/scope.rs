//! What the Luau code that is running can reach.

use std::rc::Rc;

use caique_core::{Anchor, Assets, Context, Entities, Frame};

use crate::instance::Instance;
use crate::runtime::Runtime;

pub(crate) enum Reach<'a, 'c> {
    /// The top level of a file.
    Loading(&'a Assets),
    /// A func that Rust has called with no context.
    Entities(&'a mut dyn Entities),
    Game(&'a mut Context<'c>),
}

pub(crate) struct Scope<'a, 'c> {
    pub runtime: &'a Rc<Runtime>,
    pub reach: Reach<'a, 'c>,
    pub instance: Option<&'a Instance>,
    /// In `on_draw`: the frame, where on the screen it is drawn on unless that is in the world, and the layer.
    pub frame: Option<&'a mut Frame>,
    pub anchor: Option<Anchor>,
    pub layer: i32,
}

impl<'a, 'c> Scope<'a, 'c> {
    #[inline(always)]
    pub(crate) fn new(
        runtime: &'a Rc<Runtime>,
        reach: Reach<'a, 'c>,
        instance: Option<&'a Instance>,
    ) -> Self {
        Self { runtime, reach, instance, frame: None, anchor: None, layer: 0 }
    }

    #[inline(always)]
    pub(crate) fn entities_if_any(&mut self) -> Option<&mut dyn Entities> {
        match &mut self.reach {
            Reach::Game(cx) => cx.entities().ok(),
            Reach::Entities(entities) => Some(&mut **entities),
            Reach::Loading(_) => None,
        }
    }

    pub(crate) fn assets(&self) -> &Assets {
        match &self.reach {
            Reach::Game(cx) => cx.assets(),
            Reach::Entities(entities) => entities.decoder().assets(),
            Reach::Loading(assets) => assets,
        }
    }
}

//! What the engine adds to a call of `on_update`, beside the least that a call through a pointer costs.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;

use caique_core::{
    Allowance, Assets, Context, Entities, Result, Scene, Script, ScriptCall, ScriptRegistry, Services,
};
use caique_ecs::{EcsScene, World};

use super::DT;
use crate::sampling::nanoseconds;

const WARM_UP: usize = 2;
const FRAMES: usize = 20;

/// The whole of the work, for script and closure alike. When it is dropped, it says whether it missed none.
struct Stopwatch {
    seconds: f32,
    correct: Rc<Cell<usize>>,
}

impl Stopwatch {
    fn new(correct: &Rc<Cell<usize>>) -> Self {
        Self { seconds: 0.0, correct: correct.clone() }
    }

    fn advance(&mut self, dt: f32) {
        self.seconds += dt;
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        self.correct.set(self.correct.get() + usize::from(self.seconds == (WARM_UP + FRAMES) as f32 * DT));
    }
}

impl Script for Stopwatch {
    fn on_update(&mut self, _: &mut Context, dt: f32) -> Result {
        self.advance(dt);
        Ok(())
    }
}

/// Nanoseconds a call: whole updates of a scene, divided by its scripts.
pub fn script(count: usize, allowance: &Allowance) -> f64 {
    let correct = Rc::new(Cell::new(0));
    let (mut registry, shared) = (ScriptRegistry::default(), correct.clone());
    registry.add_factory("Stopwatch", move |_, _| Ok(Stopwatch::new(&shared)));
    let (mut world, call) = (World::new(), ScriptCall::new("Stopwatch"));
    for entity in world.spawn_batch((0..count).map(|_| ())) {
        world.add_script(entity, call.clone());
    }
    let (mut scene, mut services) = (EcsScene::new(world), Services::new(Assets::default(), registry));
    scene.start(&mut Context::new(&mut services)).unwrap();
    measure(scene, count, &correct, |scene| {
        services.begin_frame(DT);
        scene.update(&mut Context::new(&mut services), black_box(DT), allowance.clone()).unwrap();
    })
}

/// Nanoseconds a call: a loop over a `Vec` of boxed closures.
pub fn closure(count: usize) -> f64 {
    let correct = Rc::new(Cell::new(0));
    let boxed = |_| -> Box<dyn FnMut(f32)> {
        let mut stopwatch = Stopwatch::new(&correct);
        // Hidden, or the optimiser would see that there is one kind of closure, and call it directly.
        black_box(Box::new(move |dt| stopwatch.advance(dt)))
    };
    measure((0..count).map(boxed).collect::<Vec<_>>(), count, &correct, |closures| {
        let dt = black_box(DT);
        closures.iter_mut().for_each(|closure| closure(dt));
    })
}

fn measure<S>(mut state: S, count: usize, correct: &Cell<usize>, mut frame: impl FnMut(&mut S)) -> f64 {
    (0..WARM_UP).for_each(|_| frame(&mut state));
    let time = nanoseconds(&mut state, |state| (0..FRAMES).for_each(|_| frame(state)));
    drop(state);
    assert_eq!(correct.get(), count, "some were not called in every frame");
    time / (FRAMES * count) as f64
}

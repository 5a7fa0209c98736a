//! Other OpenGL contexts on the renderer's thread.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use caique::core::{Assets, LoadContext, Loader, OpenGlContext, Reporter, Result, UntypedLoader, Value};

use super::RED;
use super::studio::*;

thread_local!(static OTHER: RefCell<Option<Rc<dyn OpenGlContext>>> = const { RefCell::new(None) });

/// Leaves another context current, as a loader that bakes something on the GPU would.
struct Baker;

impl Loader for Baker {
    type Asset = Material;

    fn load(&self, _: &Value, _: &LoadContext<'_>) -> Result<Arc<Material>> {
        OTHER.take().ok_or("it was not loaded on the renderer's thread")?.make_current()?;
        Ok(Arc::new(flat(Color::hex(0xff0000))))
    }
}

#[test]
fn a_loader_that_makes_another_context_current_does_not_disturb_the_frame() {
    let (other, mut studio) = (Studio::new(), Studio::new());
    OTHER.set(other.surface.opengl.clone());
    let loaders = [UntypedLoader::new(Baker)];
    studio.assets = Assets::memory([("red.mat.json", "{}")], loaders, Reporter::collecting()).waiting(true);
    let (mesh, material) = (studio.keep(square()), studio.assets.handle::<Material>("red.mat.json"));
    assert!(OTHER.with_borrow(Option::is_some), "it was loaded before the frame");
    assert_eq!(studio.shoot(|frame| put(frame, (mesh, material.key()), STILL)).middle(), RED);
}

//! Unloading reaches the GPU.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use caique::core::{OpenGlContext, RenderContext, Renderer, RendererFactory};
use caique::graphics::OpenGl;
use caique::prelude::*;
use serde_json::json;

use super::{enter, with_app};
use crate::game::{Game, Setup};

/// The OpenGL renderer, with its context left where the test can reach it.
#[derive(Clone, Default)]
pub(crate) struct Spy(Rc<RefCell<Option<Rc<dyn OpenGlContext>>>>);

impl RendererFactory for Spy {
    fn needs_opengl(&self) -> bool {
        true
    }

    fn create(&mut self, cx: &RenderContext) -> Result<Box<dyn Renderer>> {
        self.0.replace(cx.surface.opengl.clone());
        OpenGl::new().create(cx)
    }
}

impl Spy {
    /// The live textures, buffers and vertex arrays, once the game has had frames in which to free them.
    pub(crate) fn count(&self, game: &mut Game) -> [usize; 3] {
        game.steps(3);
        ["glIsTexture", "glIsBuffer", "glIsVertexArray"].map(|question| self.count_of(question))
    }

    /// The objects for which one of the `glIs` functions says yes.
    #[allow(unsafe_code, reason = "only the driver knows what it still holds")]
    pub(crate) fn count_of(&self, question: &str) -> usize {
        let context = self.0.borrow().clone().unwrap();
        context.make_current().unwrap();
        let address = context.proc_address(question);
        assert!(!address.is_null());
        // SAFETY: the context is current, and each of these functions takes a name and returns a `GLboolean`.
        let is_live = unsafe { std::mem::transmute::<*const c_void, extern "system" fn(u32) -> u8>(address) };
        (1..2000).filter(|&name| is_live(name) != 0).count()
    }
}

/// A scene that shows one textured triangle.
fn shown(name: &str) -> serde_json::Value {
    let object = json!({ "mesh": format!("{name}.obj"), "material": { "texture": format!("{name}.png") } });
    json!({ "root": { "children": [
        { "components": { "camera": { "type": "orthographic", "scale": 1 } } },
        { "tag": "Shown", "components": { "render-object": object } },
    ] } })
}

#[test]
fn unloading_frees_textures_and_meshes_on_the_gpu() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(4, 4).write_to(&mut png, image::ImageFormat::Png).unwrap();
    for unloading in ["app", "scene", "unused"] {
        let spy = Spy::default();
        let app =
            json!({ "unloading-policy": unloading, "scenes": { "one": shown("one"), "two": shown("two") } });
        let setup = ["one", "two"].into_iter().fold(with_app(Setup::new("{}"), app), |setup, name| {
            let setup = setup.file(&format!("{name}.png"), png.get_ref().clone());
            setup.file(&format!("{name}.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        });
        let mut game = setup.wire(|engine| engine.renderer("spy", spy.clone())).drawn().start();
        // The renderer makes some objects of its own with the first thing that it draws.
        enter(&mut game, "one");
        let with_one = spy.count(&mut game);
        let entity = game.entity("Shown");
        game.entities().unwrap().despawn(entity);
        let despawned = spy.count(&mut game);
        enter(&mut game, "two");
        let with_two = spy.count(&mut game);
        enter(&mut game, "main.scn.json");
        let at_last = spy.count(&mut game);

        let compare = |counts: [usize; 3]| [0, 1, 2].map(|kind| counts[kind].cmp(&with_one[kind]) as i8);
        let wanted = match unloading {
            "app" => [0, 1, 1],
            "scene" => [0, 0, -1],
            _ => [-1, 0, -1],
        };
        assert_eq!(
            [despawned, with_two, at_last].map(compare),
            wanted.map(|change| [change; 3]),
            "{unloading}"
        );
    }
}

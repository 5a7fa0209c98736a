//! A renderer that is handed frames directly, and a look at what its driver holds.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::rc::Rc;

pub(super) use caique::core::{AlphaMode, Fog, Key, Sky, Vertex};
use caique::core::{
    Asset, Assets, Conventions, OpenGlContext, Projection, RenderContext, RenderStats, Renderer,
    RendererFactory, Shader, Source, Surface, ToneMapping, UntypedHandle,
};
pub(super) use caique::glam::Vec4;
use caique::graphics::OpenGl;
use caique::prelude::Result;
pub(super) use caique::prelude::{
    Affine3A, Angle, Camera, Color, Frame, Handle, Instance, Light, LightKind, Material, Mesh, Quat, Texture,
    Vec2, Vec3,
};

use super::*;

/// Lends out the context of a game's window, and leaves the game itself with nothing to draw.
#[derive(Clone, Default)]
struct Lender(Rc<RefCell<Option<Rc<dyn OpenGlContext>>>>);

impl RendererFactory for Lender {
    fn needs_opengl(&self) -> bool {
        true
    }

    fn create(&mut self, cx: &RenderContext) -> Result<Box<dyn Renderer>> {
        self.0.replace(cx.surface.opengl.clone());
        OpenGl::new().create(cx)
    }
}

pub(super) type Look = (Key<Mesh>, Key<Material>);

pub(super) struct Studio {
    renderer: Box<dyn Renderer>,
    pub surface: Surface,
    pub assets: Assets,
    /// Those of the last frame.
    pub stats: RenderStats,
    kept: Vec<UntypedHandle>,
    pub game: Game,
}

impl Studio {
    pub(super) fn new() -> Self {
        Self::with_samples(1)
    }

    pub(super) fn with_samples(samples: u32) -> Self {
        let lender = Lender::default();
        let game = Setup::new("{}").wire(|engine| engine.renderer("lender", lender.clone())).drawn().start();
        let mut surface = Surface::new(UVec2::splat(SIDE));
        (surface.offscreen, surface.samples, surface.opengl) = (true, Some(samples), lender.0.take());
        let assets = game.assets().waiting(true);
        let renderer = OpenGl::new().create(&RenderContext::new(&surface, &assets)).unwrap();
        Self { renderer, surface, assets, stats: RenderStats::default(), kept: Vec::new(), game }
    }

    pub(super) fn keep<T: Asset>(&mut self, asset: T) -> Key<T> {
        let handle = self.assets.add(asset);
        self.kept.push(handle.untyped().clone());
        handle.key()
    }

    pub(super) fn look(&mut self, mesh: Mesh, material: Material) -> Look {
        (self.keep(mesh), self.keep(material))
    }

    /// A [`square`] of a material.
    pub(super) fn wall(&mut self, material: Material) -> Look {
        self.look(square(), material)
    }

    /// Crisp pixels in rows of `width`.
    pub(super) fn texture(&self, width: u32, pixels: &[[u8; 4]]) -> Texture {
        let image = Image::from_rgba(width, pixels.len() as u32 / width, pixels.concat()).unwrap();
        Texture::new(self.assets.add(image)).with_filter(caique::core::Filter::Nearest).with_mipmaps(false)
    }

    /// A texture of one pixel.
    pub(super) fn texel(&self, [r, g, b]: Rgb) -> Handle<Texture> {
        self.assets.add(self.texture(1, &[[r, g, b, 255]]))
    }

    /// An instanced custom shader that has `declared`, and shows the `vec3` of `color`, worked out for each vertex.
    pub(super) fn shaded(&self, declared: &str, color: &str) -> Material {
        let vertex = format!(
            "#version 330 core\nin vec3 a_position; in mat4 a_model; uniform mat4 u_proj_view; out vec3 shown; {declared}
             void main() {{ shown = {color}; gl_Position = u_proj_view * a_model * vec4(a_position, 1); }}"
        );
        let fragment =
            "#version 330 core\nin vec3 shown; out vec4 pixel; void main() { pixel = vec4(shown, 1); }";
        let shader = Shader::from_glsl(Source::new("a.vert", vertex), Source::new("a.frag", fragment));
        Material::default().with_shader(self.assets.add(shader))
    }

    fn frame(fill: impl FnOnce(&mut Frame)) -> Frame {
        let mut frame = Frame::default();
        frame.begin(Conventions::Standard, 0.0);
        frame.set_background(Color::BLACK);
        fill(&mut frame);
        frame.push_camera(&flat_camera(), moved(0.0, 0.0, 5.0));
        frame
    }

    /// Draws one picture of several frames, each over the one before.
    pub(super) fn stack(&mut self, fills: &[&dyn Fn(&mut Frame)]) -> Result<Picture> {
        self.render(&Vec::from_iter(fills.iter().map(Self::frame)))
    }

    pub(super) fn try_shoot(&mut self, fill: impl FnOnce(&mut Frame)) -> Result<Picture> {
        self.render(&[Self::frame(fill)])
    }

    fn render(&mut self, frames: &[Frame]) -> Result<Picture> {
        self.renderer.request_pixels();
        self.stats = self
            .renderer
            .render(&Vec::from_iter(frames), &RenderContext::new(&self.surface, &self.assets))?;
        Ok(Picture(self.renderer.poll_pixels()?.unwrap()))
    }

    /// Draws a frame on black. Unless `fill` gives a camera, it is the [`flat_camera`], 5 along Z.
    #[track_caller]
    pub(super) fn shoot(&mut self, fill: impl FnOnce(&mut Frame)) -> Picture {
        self.try_shoot(fill).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Returns how much is still waiting.
    pub(super) fn warm(&mut self, fill: impl FnOnce(&mut Frame)) -> usize {
        self.renderer
            .warm(&Self::frame(fill), &RenderContext::new(&self.surface, &self.assets))
            .unwrap()
            .waiting
    }
}

#[allow(unsafe_code, reason = "only the driver knows what it holds")]
impl Studio {
    /// # Safety
    ///
    /// `F` must be the type of the function.
    pub(super) unsafe fn function<F>(&self, name: &str) -> F {
        let context = self.surface.opengl.as_ref().unwrap();
        context.make_current().unwrap();
        let address: *const c_void = context.proc_address(name);
        assert!(!address.is_null() && size_of::<F>() == size_of_val(&address));
        // SAFETY: the caller's promise.
        unsafe { std::mem::transmute_copy(&address) }
    }

    /// The names of the live objects of a kind, such as `"Texture"`.
    pub(super) fn live(&self, kind: &str) -> Vec<u32> {
        // SAFETY: every `glIs` function takes a name and returns a `GLboolean`.
        let is_live: extern "system" fn(u32) -> u8 = unsafe { self.function(&format!("glIs{kind}")) };
        (1..500).filter(|&name| is_live(name) != 0).collect()
    }

    /// The switches that are on in any shader that the driver holds, in order.
    pub(super) fn switches(&self) -> String {
        // SAFETY: this is the type of `glGetShaderSource`.
        let read: extern "system" fn(u32, i32, &mut i32, *mut u8) =
            unsafe { self.function("glGetShaderSource") };
        let mut on = BTreeSet::new();
        for shader in self.live("Shader") {
            let (mut text, mut length) = (vec![0; 1 << 16], 0);
            read(shader, text.len() as i32, &mut length, text.as_mut_ptr());
            let text = String::from_utf8_lossy(&text[..length as usize]);
            on.extend(
                text.lines()
                    .filter_map(|line| Some(line.strip_prefix("#define ")?.strip_suffix(" 1")?.to_owned())),
            );
        }
        Vec::from_iter(on).join(" ")
    }
}

/// It shows X and Y from -1 to 1, and has no tone curve.
pub(super) fn flat_camera() -> Camera {
    deep_camera().with_projection(Projection::Orthographic).with_scale(1.0)
}

/// It shows X and Y from -1 to 1 at a depth of 1, and has no tone curve.
pub(super) fn deep_camera() -> Camera {
    Camera::default().with_fov(Angle(std::f32::consts::FRAC_PI_2)).with_tone_mapping(ToneMapping::Clip)
}

/// The middle of a pixel, from -1 to 1 with Y up.
pub(super) fn place_of(pixel: UVec2) -> Vec2 {
    ((pixel.as_vec2() + 0.5) / SIDE as f32 * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
}

/// From -1 to 1 in X and Y, facing +Z, with an image upright on it. Its corners go from the bottom left, against
/// the clock.
pub(super) fn square() -> Mesh {
    let corner =
        |[x, y]: [f32; 2]| Vertex::new(Vec3::new(x, y, 0.0), Vec3::Z, Vec2::new(1.0 + x, 1.0 - y) / 2.0);
    Mesh::new([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner).into(), vec![0, 1, 2, 0, 2, 3])
        .unwrap()
}

pub(super) const STILL: Affine3A = Affine3A::IDENTITY;

pub(super) fn moved(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

pub(super) fn scaled(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::new(x, y, z))
}

pub(super) fn put(frame: &mut Frame, (mesh, material): Look, transform: Affine3A) {
    frame.push_instance(mesh, Some(material), Instance::new(&transform, Color::WHITE));
}

pub(super) fn chalk() -> Material {
    Material::default().with_roughness(1.0)
}

pub(super) fn flat(color: Color) -> Material {
    Material::default().with_color(color).with_unlit(true)
}

pub(super) fn ambient(intensity: f32) -> Light {
    Light::new(LightKind::Ambient).with_intensity(intensity)
}

/// A sun that lies toward `to_light`.
pub(super) fn sun_from(to_light: Vec3, intensity: f32) -> Light {
    Light::new(LightKind::Directional).with_direction(-to_light).with_intensity(intensity)
}

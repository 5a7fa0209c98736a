//! The fewest OpenGL calls that draw the cubes.
//!
//! Caique's renderer draws one frame first, and leaves its shader, uniforms and cube bound. So both are sure to ask
//! the same of the driver, and the two pictures are compared.

use std::ffi::c_void;

use caique::asset_manager::AssetStore;
use caique::core::*;
use caique::glam::{Affine3A, Vec3A};
use caique::graphics::OpenGl;
use caique::window::Glfw;
use game_common::*;
use glad_gl::gl;

use crate::Columns;

pub struct Drawing {
    gl: gl::Gl,
    index_count: i32,
    window: Box<dyn Window>,
    events: Vec<Event>,
    /// It owns what is bound.
    _engine: (Box<dyn Renderer>, Handle<Mesh>, Handle<Material>, Assets),
}

impl Drawing {
    pub fn open(camera: &Camera, eye: Affine3A, cubes: &[Columns]) -> Result<Self> {
        let mut settings = WindowSettings::default().with_size(WINDOW.into()).with_samples(1);
        settings.vsync = false;
        let window = Glfw::new().open(&WindowRequest::default().with_settings(settings).with_opengl(true))?;
        let assets =
            AssetStore::new().open_root(env!("CARGO_MANIFEST_DIR"), Reporter::default())?.waiting(true);
        let color = |[red, green, blue]: [f32; 3]| Color::rgb(red, green, blue);
        let mesh = assets.handle::<Mesh>("builtin:cube");
        let material = assets.add(Material::default().with_color(color(CUBE_COLOR)));

        let mut frame = Frame::default();
        frame.set_background(color(BACKGROUND));
        frame.push_camera(camera, eye);
        frame.push_light(&Light::new(LightKind::Directional).with_direction(SUN.into()), Affine3A::IDENTITY);
        for [x, y, z, origin] in cubes.iter().map(|columns| columns.map(Vec3A::from_vec4)) {
            let instance = Instance::new(&Affine3A::from_cols(x, y, z, origin), Color::WHITE);
            frame.push_instance(mesh.key(), Some(material.key()), instance);
        }
        let surface = window.surface();
        let cx = RenderContext::new(&surface, &assets);
        let mut renderer = OpenGl::new().create(&cx)?;
        renderer.render(&[&frame], &cx)?;

        let context = surface.opengl.clone().ok_or("the window has no OpenGL context")?;
        let drawing = Self {
            gl: gl::load(|name| context.proc_address(name)),
            index_count: assets.load(&mesh)?.indices().len() as i32,
            window,
            events: Vec::new(),
            _engine: (renderer, mesh, material, assets),
        };
        let wanted = drawing.pixels();
        if !cubes.is_empty() {
            drawing.bind_instances();
        }
        drawing.draw(cubes);
        assert!(drawing.pixels() == wanted, "the bare loop draws another picture than the engine");
        Ok(drawing)
    }

    fn bind_instances(&self) {
        let (gl, mut program, mut buffer) = (&self.gl, 0, 0);
        // SAFETY: the renderer has checked that the functions are loaded, and left the context current. Each
        // pointer is to the one value that is written, or is an offset into the bound buffer.
        unsafe {
            gl.GetIntegerv(gl::CURRENT_PROGRAM, &mut program);
            let first = gl.GetAttribLocation(program as u32, c"a_model".as_ptr()) as u32;
            gl.GenBuffers(1, &mut buffer);
            gl.BindBuffer(gl::ARRAY_BUFFER, buffer);
            for column in 0..4 {
                let (stride, offset) = (size_of::<Columns>() as i32, (column * 16) as *const c_void);
                gl.EnableVertexAttribArray(first + column);
                gl.VertexAttribPointer(first + column, 4, gl::FLOAT, gl::FALSE, stride, offset);
                gl.VertexAttribDivisor(first + column, 1);
            }
        }
    }

    fn draw(&self, cubes: &[Columns]) {
        let (gl, count) = (&self.gl, cubes.len() as i32);
        // SAFETY: as above. The driver copies the slice before it returns, and draws as many cubes as that holds.
        unsafe {
            if cubes.is_empty() {
                return gl.Clear(gl::COLOR_BUFFER_BIT);
            }
            gl.Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
            gl.BufferData(
                gl::ARRAY_BUFFER,
                size_of_val(cubes) as isize,
                cubes.as_ptr().cast(),
                gl::STREAM_DRAW,
            );
            gl.DrawElementsInstanced(
                gl::TRIANGLES,
                self.index_count,
                gl::UNSIGNED_INT,
                std::ptr::null(),
                count,
            );
        }
    }

    fn pixels(&self) -> Vec<u8> {
        let [width, height] = WINDOW.map(|side| side as i32);
        let mut pixels = vec![0; (width * height * 4) as usize];
        // SAFETY: as above, and there is room for the pixels.
        unsafe {
            self.gl.ReadPixels(0, 0, width, height, gl::RGBA, gl::UNSIGNED_BYTE, pixels.as_mut_ptr().cast())
        };
        pixels
    }

    pub fn show(&mut self, cubes: &[Columns]) {
        self.events.clear();
        self.window.poll(&mut self.events);
        self.draw(cubes);
        self.window.present();
    }
}

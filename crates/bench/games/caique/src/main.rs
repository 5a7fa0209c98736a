//! The benchmark games, on Caique. It is an ordinary game: the whole command line, and hot reload.

mod counting;

use caique::core::{Image, Projection, ToneMapping};
use caique::ecs::WorldTransform;
use caique::prelude::*;
use game_common::*;

const APP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

fn main() -> ExitCode {
    let engine = caique::engine().script::<Spawn>("Spawn");
    caique::run(engine.script_factory("Measure", |_, _| Ok(Measure::default())), APP)
}

struct Spin;
struct Speed(Vec2);

#[derive(Default, Serialize, Deserialize)]
struct Spawn {}

impl Script for Spawn {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let job = Job::from_environment();
        if job.work == Work::Sprites { spawn_sprites(&job, cx) } else { spawn_cubes(&job, cx) }
    }
}

fn spawn_cubes(job: &Job, cx: &mut Context) -> Result {
    let place = |(position, turn): ([f32; 3], f32)| {
        Transform::at(position.into()).with_rotation(Quat::from_rotation_y(turn))
    };
    let [red, green, blue] = CUBE_COLOR;
    let material = cx.assets().add(Material::default().with_color(Color::rgb(red, green, blue)));
    let cube = RenderObject::new(cx.assets().handle("builtin:cube")).with_material(material);
    let world = cx.world()?;
    world.spawn_batch(job.cubes().map(|at| (cube.clone(), place(at), Spin)));

    let camera = Camera::default().with_fov(Angle(FIELD_OF_VIEW)).with_z_range(Z_RANGE);
    world.spawn((camera.with_tone_mapping(ToneMapping::Clip), place(job.camera())));
    world.spawn((Light::new(LightKind::Directional).with_direction(SUN.into()),));
    if job.work == Work::CubesStill { Ok(()) } else { world.add_system("spin", Schedule::new(), spin) }
}

fn spin(world: &mut World, _: f32) -> Result {
    let turn = Quat::from_rotation_y(SPIN * STEP);
    world.query::<&mut Transform>().with::<Spin>().par_for_each(|transform| transform.rotate(turn));
    Ok(())
}

fn spawn_sprites(job: &Job, cx: &mut Context) -> Result {
    let image = cx.assets().add(Image::from_rgba(SPRITE_SIDE, SPRITE_SIDE, sprite_pixels())?);
    let sprite = Sprite::new(cx.assets().add(Texture::new(image)));
    let world = cx.world()?;
    world.spawn_batch(job.sprites().map(|(position, speed)| {
        (sprite.clone(), Transform::at(Vec2::from(position).extend(0.0)), Speed(speed.into()))
    }));
    world.spawn((Camera::default().with_projection(Projection::Orthographic),));
    world.add_system("fly", Schedule::new(), fly)
}

fn fly(world: &mut World, _: f32) -> Result {
    world.query::<(&mut Transform, &mut Speed)>().par_for_each(|(transform, Speed(speed))| {
        bounce(&mut transform.position.x, &mut speed.x, FIELD[0]);
        bounce(&mut transform.position.y, &mut speed.y, FIELD[1]);
    });
    Ok(())
}

#[derive(Default)]
struct Measure {
    stopwatch: Stopwatch,
    frames: u64,
}

impl Script for Measure {
    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.frames += 1;
        if self.frames == 2 {
            report("first_frame", 1.0);
        }
        let last = cx.last_frame();
        let [update, prepare] = [last.update_time, last.prepare_time].map(|time| time.as_secs_f64() * 1e3);
        let figures = [
            ("update_ms", update),
            ("prepare_ms", prepare),
            ("engine_ms", update + prepare),
            ("allocations", counting::take() as f64),
        ];
        if self.stopwatch.count_frame(&figures) {
            let job = Job::from_environment();
            job.check_visible(last.instances);
            if job.work != Work::Sprites {
                let cubes = cx.world()?.read::<&WorldTransform>().with::<Spin>().into_iter();
                job.check_turned(&Vec::from_iter(cubes.map(|placed| placed.matrix().x_axis.x)));
            }
            cx.close();
        }
        Ok(())
    }
}

//! The cubes, on Bevy.
//!
//! Like the others it draws with one sample a pixel and no tone mapping. Which of its other settings are quickest
//! depends on the work and the machine, so each is a switch of the job, and the benchmark tries them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::app::{TaskPoolOptions, TaskPoolPlugin};
use bevy::camera::visibility::NoCpuCulling;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::PipelineCache;
use bevy::render::view::NoIndirectDrawing;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::transform::systems::StaticTransformOptimizations;
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use game_common::*;

#[derive(Resource)]
struct Asked(Job);

/// Whether the renderer still lacks a shader, and so leaves things out.
#[derive(Clone, Default, Resource)]
struct Compiling(Arc<AtomicBool>);

#[derive(Component)]
struct Spin;

fn main() -> AppExit {
    let job = Job::from_environment();
    let window = Window {
        present_mode: PresentMode::AutoNoVsync,
        resolution: WindowResolution::new(WINDOW[0], WINDOW[1]).with_scale_factor_override(1.0),
        ..default()
    };
    let mut task_pool_options = TaskPoolOptions::default();
    if job.has("all-cores") {
        task_pool_options.compute.min_threads = bevy::tasks::available_parallelism();
    }
    let mut plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(TaskPoolPlugin { task_pool_options });
    if job.has("no-pipelining") {
        plugins = plugins.disable::<PipelinedRenderingPlugin>();
    }

    let (mut app, compiling) = (App::new(), Compiling::default());
    app.add_plugins(plugins)
        .insert_resource(WinitSettings::continuous())
        .insert_resource(ClearColor(Color::srgb_from_array(BACKGROUND)))
        .insert_resource(compiling.clone())
        .add_systems(Startup, spawn)
        .add_systems(Update, (spin, count_frame));
    if job.has("no-static-transforms") {
        app.insert_resource(StaticTransformOptimizations::Disabled);
    }
    app.sub_app_mut(RenderApp)
        .insert_resource(compiling)
        .add_systems(Render, note_rendered.in_set(RenderSystems::Cleanup));
    app.insert_resource(Asked(job)).run()
}

fn spawn(
    mut commands: Commands,
    asked: Res<Asked>,
    mut clusters: ResMut<GlobalClusterSettings>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let job = &asked.0;
    let place = |(position, turn): ([f32; 3], f32)| {
        Transform::from_translation(position.into()).with_rotation(Quat::from_rotation_y(turn))
    };
    let mesh = Mesh3d(meshes.add(Cuboid::from_length(1.0)));
    let material = MeshMaterial3d(materials.add(Color::srgb_from_array(CUBE_COLOR)));
    let cubes = job.cubes().map(move |cube| (mesh.clone(), material.clone(), place(cube), Spin));
    if job.has("no-cpu-culling") {
        commands.spawn_batch(cubes.map(|cube| (cube, NoCpuCulling)));
    } else {
        commands.spawn_batch(cubes);
    }

    if job.has("no-clusters") {
        clusters.gpu_clustering = None;
    }
    let [near, far] = Z_RANGE;
    let lens = Projection::from(PerspectiveProjection { fov: FIELD_OF_VIEW, near, far, ..default() });
    let look = (Msaa::Off, Tonemapping::None, DebandDither::Disabled);
    commands
        .spawn((Camera3d::default(), lens, look, place(job.camera())))
        .insert_if(NoCpuCulling, || job.has("no-cpu-culling"))
        .insert_if(NoIndirectDrawing, || job.has("no-indirect-drawing"))
        .insert_if(ClusterConfig::None, || job.has("no-clusters"));
    let sun = DirectionalLight { illuminance: 3000.0, ..default() };
    commands.spawn((sun, Transform::default().looking_to(Vec3::from(SUN), Vec3::Y)));
}

fn spin(mut cubes: Query<&mut Transform, With<Spin>>) {
    let turn = Quat::from_rotation_y(SPIN * STEP);
    cubes.par_iter_mut().for_each(|mut transform| transform.rotate(turn));
}

/// The first frame counts though Bevy may show it before it has the shaders for the cubes.
fn note_rendered(pipelines: Res<PipelineCache>, compiling: Res<Compiling>, mut has_begun: Local<bool>) {
    if !std::mem::replace(&mut *has_begun, true) {
        report("first_frame", 1.0);
    }
    compiling.0.store(pipelines.waiting_pipelines().next().is_some(), Ordering::Relaxed);
}

fn count_frame(
    mut commands: Commands,
    asked: Res<Asked>,
    compiling: Res<Compiling>,
    cubes: Query<(&GlobalTransform, &ViewVisibility), With<Spin>>,
    mut stopwatch: Local<Stopwatch>,
    mut is_done: Local<bool>,
) {
    if compiling.0.load(Ordering::Relaxed) {
        *stopwatch = Stopwatch::default();
    } else if !*is_done && stopwatch.count_frame(&[]) {
        *is_done = true;
        asked.0.check_turned(&Vec::from_iter(cubes.iter().map(|(placed, _)| placed.affine().x_axis.x)));
        // What is culled on the GPU is not known here.
        if !asked.0.has("no-cpu-culling") {
            asked.0.check_visible(cubes.iter().filter(|(_, visibility)| visibility.get()).count());
        }
        commands.spawn(Screenshot::primary_window()).observe(check_picture);
    }
}

fn check_picture(shot: On<ScreenshotCaptured>, asked: Res<Asked>, mut exit: MessageWriter<AppExit>) {
    asked.0.check_picture(shot.image.data.as_ref().expect("a screenshot has pixels"));
    exit.write(AppExit::Success);
}

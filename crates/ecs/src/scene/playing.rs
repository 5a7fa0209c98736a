//! A world and its scripts, as the app loop drives them.

use std::fmt;

use caique_core::{
    Allowance, Camera, Context, Entities, Entity, Event, Frame, Hook, Input, Light, Random, ReloadRequest,
    Result, SaveRequest, SavedScene, Scene, Transform, UpdateReport, spawn_in_background,
};

use super::builder::Origin;
use super::saving::State;
use super::scripts::Scripts;
use crate::schedule::{Guests, Share};
use crate::{World, WorldTransform};

/// A world of more entities than this takes long enough to free that another thread should do it.
const QUICK_TO_FREE: usize = 2000;

/// The [`Scene`] that is built on a [`World`]: it runs its entities' scripts, and draws its cameras, lights and
/// render objects.
///
/// [`Ecs`](crate::Ecs) makes one from a file. For a world that is made in code, give one to
/// [`Engine::scene`](caique_core::Engine::scene).
///
/// ```
/// # use caique_core::{BuildContext, BuiltScene, Transform};
/// # use caique_ecs::{EcsScene, World};
/// let build = |cx: &BuildContext| {
///     let mut world = World::from_assets(cx.assets().clone());
///     let ball = world.spawn((Transform::IDENTITY,));
///     world.set_tag(ball, "Ball");
///     BuiltScene::new(|| EcsScene::new(world))
/// };
/// assert!(build(&BuildContext::default()).finish().entities().unwrap().find("Ball").is_some());
/// ```
pub struct EcsScene {
    world: World,
    scripts: Scripts,
    /// `None` for a world that was made in code.
    origin: Option<Origin>,
    /// Until it has started, the save that it comes from.
    saved: Option<State>,
    is_trial: bool,
    has_begun: bool,
    /// The scene's game time at the start of this frame.
    frame_began: f64,
    /// What this frame's fixed steps have done.
    report: UpdateReport,
    /// Spare memory for the world's events.
    events: Vec<(Option<Entity>, Event)>,
}

impl EcsScene {
    /// A scene around `world`.
    pub fn new(mut world: World) -> Self {
        world.notices.are_read = true;
        world.plans.are_edited = world.decoder.assets().manager().is_watching();
        let (scripts, report) = Default::default();
        Self {
            world,
            scripts,
            origin: None,
            saved: None,
            is_trial: false,
            has_begun: false,
            frame_began: 0.0,
            report,
            events: Vec::new(),
        }
    }

    pub(super) fn built(world: World, origin: Origin, saved: Option<State>, is_trial: bool) -> Self {
        let mut scene = Self::new(world);
        (scene.origin, scene.saved, scene.is_trial) = (Some(origin), saved, is_trial);
        scene
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Leaves nothing waiting: scripts are attached, and the world's events are in the app's queue.
    fn flush(&mut self, cx: &mut Context<'_>) {
        self.scripts.settle(&mut self.world, cx);
        self.world.events.take_into(&mut self.events);
        for (target, event) in self.events.drain(..) {
            match target {
                Some(entity) => cx.raise_to(entity, event),
                None => cx.raise(event),
            }
        }
    }
}

impl Scene for EcsScene {
    fn prepare(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        let done = self.scripts.prepare(&mut self.world, cx, &allowance, self.is_trial);
        self.saved.iter().filter(|_| done == 1.0).for_each(|saved| self.scripts.restore_order(cx, saved));
        Ok(done)
    }

    fn attach(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.world.awaited.is_playing = true;
            if self.saved.is_some() {
                self.world.restore_focus();
            }
            self.world.scheduler.clock = cx.clock().clone();
            self.world.scheduler.journal = cx.journal().clone();
            self.world.scheduler.input.clone_from(cx.input_state());
            // So that spatial queries work in `on_attach`. The builder has done it already.
            if self.origin.is_none() {
                self.world.settle_models();
                self.world.refresh_colliders();
            }
        }
        Ok(self.scripts.attach_all(&mut self.world, cx, &allowance, self.saved.is_some()))
    }

    fn start(&mut self, cx: &mut Context<'_>) -> Result {
        self.attach(cx, Allowance::UNLIMITED)?;
        // Only now, since scripts may have added the systems.
        self.saved.take().into_iter().for_each(|saved| saved.restore_systems(&mut self.world));
        self.flush(cx);
        self.world.refresh_models();
        self.world.refresh_colliders();
        Ok(())
    }

    /// Whatever follows from the entities is brought in step with them here, as loading a save would bring it.
    fn begin_frame(&mut self, cx: &mut Context<'_>) -> Result {
        self.frame_began = cx.time().elapsed - f64::from(cx.time().dt);
        self.world.take_in_files();
        self.scripts.deliver_kept(&mut self.world, cx);
        self.world.settle_buttons(cx);
        self.flush(cx);
        self.world.take_in_models(0);
        self.world.propagate_transforms();
        self.world.catch_up_colliders();
        Ok(())
    }

    fn intercept_event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<bool> {
        let is_taken = self.world.offer_to_buttons(cx, event);
        self.flush(cx);
        Ok(is_taken)
    }

    fn resolve_event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<bool> {
        let is_resolved = self
            .scripts
            .run_all(Hook::Event, &mut self.world, cx, |script, cx| script.resolve_event(cx, event));
        self.flush(cx);
        Ok(is_resolved)
    }

    fn resolve_entity_event(&mut self, cx: &mut Context<'_>, entity: Entity, event: &Event) -> Result<bool> {
        let is_resolved = self.scripts.deliver(entity, event, &mut self.world, cx);
        self.flush(cx);
        Ok(is_resolved)
    }

    fn handle_input(&mut self, cx: &mut Context<'_>, _: Input<'_>) -> Result {
        self.world.scheduler.input.clone_from(cx.input_state());
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Context<'_>, step: f32) -> Result {
        self.world.scheduler.step_ends_in = cx.time().elapsed - self.frame_began;
        self.scripts.run_all(Hook::FixedUpdate, &mut self.world, cx, |script, cx| {
            script.on_fixed_update(cx, step).map(|()| false)
        });
        self.world.fixed_step(step, &mut self.report);
        self.flush(cx);
        self.world.scheduler.step_ends_in = 0.0;
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>, dt: f32, allowance: Allowance) -> Result<UpdateReport> {
        let (start, mut report) = (cx.clock().now(), std::mem::take(&mut self.report));
        self.scripts.settle_doubts(&mut self.world, cx);
        self.scripts.follow_files(&mut self.world, cx);
        let mut guests = Running { scripts: &mut self.scripts, events: &mut self.events, cx };
        self.world.update_with(dt, &allowance, &mut guests, &mut report);
        self.world.settle_buttons(cx);
        self.flush(cx);
        self.world.play_sources(cx);
        if self.world.plans.are_edited {
            self.world.plans.prune();
        }
        report.time = cx.clock().now().saturating_sub(start);
        Ok(report)
    }

    fn draw(&mut self, cx: &mut Context<'_>, frame: &mut Frame) -> Result {
        self.scripts.settle(&mut self.world, cx);
        self.world.draw(frame);
        self.scripts
            .run_all(Hook::Draw, &mut self.world, cx, |script, cx| script.on_draw(cx, frame).map(|()| false));
        self.flush(cx);
        Ok(())
    }

    fn draw_colliders(&self, frame: &mut Frame) -> Result {
        self.world.draw_colliders(frame);
        Ok(())
    }

    fn detach(&mut self, cx: &mut Context<'_>, allowance: Allowance) -> Result<f32> {
        Ok(self.scripts.detach_all(&mut self.world, cx, &allowance))
    }

    fn stop(&mut self, cx: &mut Context<'_>) -> Result {
        self.detach(cx, Allowance::UNLIMITED).map(drop)
    }

    fn entities(&mut self) -> Option<&mut dyn Entities> {
        Some(&mut self.world)
    }

    fn save(&mut self, cx: &mut Context<'_>, request: &SaveRequest<'_>) -> Result<SavedScene> {
        self.flush(cx);
        // A save holds all that is pending, and so waits for it.
        let was_playing = std::mem::replace(&mut self.world.awaited.is_playing, false);
        self.world.take_in_files();
        self.scripts.deliver_kept(&mut self.world, cx);
        self.flush(cx);
        self.world.awaited.is_playing = was_playing;
        // First in the order that the next frame would take, so that nodes get the same slots.
        self.world.take_in_models(0);
        self.world.refresh_models();
        super::saving::save(&self.world, &self.scripts, self.origin.as_ref(), request.referred)
    }

    /// Of the count of entities, and their transforms in any order.
    fn fingerprint(&self) -> u64 {
        let mut sum = self.world.len() as u64;
        self.world.read::<&Transform>().for_each(|Transform { position, rotation, scale }| {
            let parts = position.to_array().into_iter().chain(rotation.to_array()).chain(scale.to_array());
            let mixed = parts.fold(0, |hash: u64, part| hash.rotate_left(7) ^ u64::from(part.to_bits()));
            sum = sum.wrapping_add(Random::new(mixed).bits());
        });
        sum
    }

    fn reload(&mut self, cx: &mut Context<'_>, request: &ReloadRequest<'_>) -> Result {
        let ReloadRequest { file, changed, .. } = *request;
        self.flush(cx);
        self.world.reload_models(changed);
        for change in
            super::reload::reload(&mut self.world, self.origin.as_mut(), file, changed, cx.scripts())?
        {
            self.scripts.edit(&mut self.world, cx, change);
        }
        self.world.refresh_models();
        self.flush(cx);
        Ok(())
    }
}

impl fmt::Debug for EcsScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EcsScene").field("world", &self.world).finish_non_exhaustive()
    }
}

impl Drop for EcsScene {
    fn drop(&mut self) {
        // A repeatable run must let go of its assets in a known frame.
        if self.world.len() > QUICK_TO_FREE
            && !self.world.decoder.assets().waits()
            && !std::thread::panicking()
        {
            let remains = (std::mem::take(&mut self.world), self.origin.take());
            // Before that thread is busy in the allocator, where this one would have to wait for it.
            self.scripts = Scripts::default();
            // If there is no thread to be had, they are dropped here.
            _ = spawn_in_background("caique-free", move || drop(remains));
        }
    }
}

/// The scripts during one update.
struct Running<'a, 'c> {
    scripts: &'a mut Scripts,
    events: &'a mut Vec<(Option<Entity>, Event)>,
    cx: &'a mut Context<'c>,
}

impl Guests for Running<'_, '_> {
    fn settle(&mut self, world: &mut World) {
        self.scripts.settle(world, self.cx);
    }

    fn begin_update(&mut self, shares: &mut Vec<Share>) {
        self.scripts.rosters.begin_update(true, shares);
    }

    fn run(&mut self, world: &mut World, share: &mut Share, turns: usize) {
        self.scripts.take_turns(world, self.cx, share, turns);
    }

    fn end_update(&mut self, share: &Share) -> usize {
        self.scripts.rosters.end_update(share)
    }

    /// Entities hear of their collisions before their late update.
    fn finish(&mut self, world: &mut World, dt: f32) {
        self.scripts.settle(world, self.cx);
        world.events.take_into(self.events);
        let is_heard = self.scripts.listens() || world.awaited.has_any();
        for (target, event) in self.events.drain(..) {
            match target {
                Some(entity) => _ = is_heard && self.scripts.deliver(entity, &event, world, self.cx),
                None => self.cx.raise(event),
            }
        }
        world.departed.end_delivery();
        self.scripts.run_all(Hook::LateUpdate, world, self.cx, |script, cx| {
            script.on_late_update(cx, dt).map(|()| false)
        });
    }
}

impl World {
    /// Adds the active cameras, lights, render objects and flat components to `frame`.
    pub fn draw(&mut self, frame: &mut Frame) {
        self.settle_models();
        self.refresh_objects();
        let place = WorldTransform::or_origin;
        for (camera, at) in self.read::<(&Camera, Option<&WorldTransform>)>() {
            frame.push_camera(camera, *place(at));
        }
        for (light, at) in self.read::<(&Light, Option<&WorldTransform>)>() {
            frame.push_light(light, *place(at));
        }
        self.push_objects(frame);
        self.draw_skins(frame);
        self.draw_canvas(frame);
    }
}

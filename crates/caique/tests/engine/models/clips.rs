//! Playing and cross-fading.

use super::*;
use crate::probe::Log;

const AT_ONCE: ClipOptions = {
    let mut options = ClipOptions::LOOP;
    options.fade = 0.0;
    options
};

fn resting() -> Game {
    setup([hero(json!({}))]).start()
}

fn elbow(game: &mut Game) -> [f32; 2] {
    game.local("Elbow").position.truncate().into()
}

#[test]
fn the_clip_of_the_component_loops_at_its_speed_while_the_entity_is_active() {
    let mut game = setup([hero(json!({ "clip": "slide", "speed": 2 }))]).start();
    assert_eq!([4, 8, 6].map(|frames| elbow(game.steps(frames))[0]), [1.0, 3.0, 0.5]);
    let hero = game.entity("Hero");
    game.all().set_active(hero, false);
    assert_eq!(elbow(game.steps(5))[0], 0.5);
    game.all().set_active(hero, true);
    game.all().world().unwrap().get_mut::<ModelInstance>(hero).unwrap().speed = -1.0;
    assert_eq!(elbow(game.steps(8))[0], 3.5);
}

#[test]
fn a_clip_that_is_playing_is_not_started_again() {
    let mut game = resting();
    (0..8).for_each(|_| _ = game.play("slide", AT_ONCE).steps(1));
    let hero = game.entity("Hero");
    let playing = game.all().playing_clip(hero).unwrap();
    assert_eq!((&*playing.name, playing.time, playing.duration), ("slide", 0.25, 1.0));
    assert_eq!(game.all().clips(hero), ["slide", "lift", "turn"]);
}

#[test]
fn a_fade_mixes_two_moving_clips_and_what_a_clip_lacks_goes_to_rest() {
    let mut game = resting();
    game.play("slide", AT_ONCE).steps(8).play("lift", ClipOptions::LOOP.with_fade(0.5));
    // Halfway from (2, 0.5), where the slide has got to, to (0, 8).
    assert_eq!(elbow(game.steps(8)), [1.0, 4.25]);
    assert_eq!(elbow(game.steps(8)), [0.0, 8.0]);
    game.play("turn", ClipOptions::LOOP.with_fade(1.0)).steps(8);
    assert_eq!(elbow(&mut game), [0.0, 6.125]);
    assert!(game.local("Elbow").rotation.abs_diff_eq(Quat::from_rotation_z(22.5_f32.to_radians()), 1e-5));
    let hero = game.entity("Hero");
    game.all().stop_clip(hero, 0.25);
    assert_eq!((elbow(&mut game), game.all().playing_clip(hero).is_none()), ([0.0, 6.125], true));
    assert_eq!(game.steps(8).local("Elbow"), Transform::at(Vec3::Y * 0.5));
}

#[test]
fn fades_stay_continuous_however_they_are_interrupted() {
    let (mut game, mut random) = (resting(), caique::core::Random::new(3));
    let mut highest = 0.0_f32;
    for _ in 0..400 {
        let before = game.local("Elbow");
        if random.chance(0.15) {
            game.play(["lift", "turn"][random.below(2)], ClipOptions::LOOP.with_fade(0.5));
        }
        let after = game.steps(1).local("Elbow");
        // A frame is a sixteenth of a fade, which crosses at most 7.5 units and a quarter turn.
        assert!(before.position.distance(after.position) < 7.51 / 16.0);
        assert!(before.right().distance(after.right()) < 1.58 / 16.0);
        highest = highest.max(after.position.y);
    }
    assert_eq!(highest, 8.0);
}

struct Listener(Log);

impl Script for Listener {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let &Event::ClipEnded { entity, ref clip, .. } = event else { return Ok(false) };
        self.0.push(format!("{} {clip}", cx.entities()?.tag(entity).unwrap_or_default()));
        Ok(true)
    }
}

#[test]
fn a_clip_that_plays_once_holds_its_end_and_says_so_once() {
    let log = Log::default();
    let (parent, heard) = (json!({ "scripts": ["Listener"], "children": [hero(json!({}))] }), log.clone());
    let setup = setup([parent])
        .wire(|engine| engine.script_factory("Listener", move |_, _| Ok(Listener(heard.clone()))));
    let mut game = setup.start();
    for (speed, end) in [(1.0, 4.0), (1.0, 4.0), (-1.0, 0.0)] {
        game.play("slide", ClipOptions::ONCE.with_speed(speed)).steps((1.0 / STEP) as usize - 1);
        assert!(log.take().is_empty());
        game.steps(1);
        assert_eq!(log.take(), ["Hero slide"]);
        let hero = game.steps(40).entity("Hero");
        assert!(
            elbow(&mut game)[0] == end && log.take().is_empty() && game.all().playing_clip(hero).is_none()
        );
    }
}

#[test]
fn mistakes_are_errors_that_leave_the_clip_playing() {
    let mut game = resting();
    let (hero, root) = (game.play("slide", AT_ONCE).entity("Hero"), game.entity("Root"));
    for (entity, clip, options, says) in [
        (hero, "run", AT_ONCE, "known: `lift`, `slide`, `turn`"),
        (hero, "lift", AT_ONCE.with_speed(f32::NAN), "finite"),
        (root, "lift", AT_ONCE, "has no `model`"),
    ] {
        let error = game.all().play_clip(entity, clip, options).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
    assert_eq!(elbow(game.steps(8))[0], 1.0);
    let node = game.entity("Elbow");
    game.all().despawn(node);
    game.play("turn", ClipOptions::LOOP).steps(2).all().despawn(hero);
    game.all().play_clip(hero, "lift", AT_ONCE).unwrap();
}

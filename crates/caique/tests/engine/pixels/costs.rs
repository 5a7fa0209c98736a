//! What a frame costs the driver, and what the driver says of it.

use super::skins::{hinged, pose};
use super::studio::*;
use super::*;

/// The driver's textures, buffers, framebuffers and programs.
fn held(studio: &Studio) -> [usize; 4] {
    ["Texture", "Buffer", "Framebuffer", "Program"].map(|kind| studio.live(kind).len())
}

type Feature = fn(&mut Frame, [Look; 2]);

#[test]
fn each_feature_adds_its_own_objects_draws_and_switches_and_nothing_else() {
    fn lamps(frame: &mut Frame, count: usize) {
        (0..count).for_each(|_| frame.push_light(&Light::default(), STILL));
    }
    let cases: [(Feature, [usize; 4], usize, &str); 8] = [
        (|_, _| {}, [0, 0, 0, 0], 0, "LIT"),
        (|frame, _| lamps(frame, 1), [0, 1, 0, 1], 0, "LAMPS LIT"),
        (|frame, _| lamps(frame, 9), [0, 2, 0, 1], 0, "CLUSTERS LAMPS LIT"),
        (|frame, _| frame.set_fog(&Fog::default()), [0, 0, 0, 1], 0, "FOG LIT"),
        (|frame, _| frame.set_sky(&Sky::default()), [2, 0, 0, 2], 1, "GRADIENT LIT"),
        (
            |frame, _| frame.push_light(&sun_from(Vec3::Z, 1.0).with_shadows(true), STILL),
            [1, 1, 1, 2],
            1,
            "CASTER LIT SHADOWS",
        ),
        (|frame, [_, bent]| pose(frame, bent, &[STILL; 2]), [1, 4, 0, 1], 1, "LIT SKIN"),
        (|frame, _| frame.push_line(Vec3::ZERO, Vec3::X, Color::WHITE), [0, 2, 0, 1], 1, "LIT"),
    ];
    for (feature, objects, draws, switches) in cases {
        let mut studio = Studio::new();
        let looks = [studio.wall(chalk()), studio.look(hinged(1, 1.0), chalk())];
        let mut shoot = |feature: Feature| {
            let shown = studio.shoot(|frame| {
                frame.push_light(&sun_from(Vec3::Z, 0.5), STILL);
                put(frame, looks[0], STILL);
                feature(frame, looks);
            });
            (held(&studio), studio.stats.draw_calls, studio.switches(), shown.0)
        };
        let (plain, with, again, after) =
            (shoot(|_, _| {}), shoot(feature), shoot(feature), shoot(|_, _| {}));
        assert_eq!((plain.0[2], plain.0[3], plain.1, &*plain.2), (1, 1, 1, "LIT"));
        assert_eq!(
            ([0, 1, 2, 3].map(|kind| with.0[kind] - plain.0[kind]), with.1 - 1, &*with.2),
            (objects, draws, switches)
        );
        assert_eq!(again, with, "a steady frame makes nothing");
        assert_eq!((after.0[2], after.1, after.3), (1, 1, plain.3), "{switches} outlasts its use");
    }
}

#[test]
fn a_material_switches_on_only_what_it_has_and_an_unlit_one_takes_nothing_from_the_scene() {
    type Make = fn(Handle<Texture>) -> Material;
    let cases: [(Make, usize, &str); 4] = [
        (|map| chalk().with_normal_texture(map), 1, "FOG LIT MAPS NORMAL_MAP"),
        (
            |map| chalk().with_emissive_texture(map).with_alpha(AlphaMode::Mask),
            1,
            "EMISSIVE_MAP FOG LIT MAPS MASK",
        ),
        (|_| chalk().with_alpha(AlphaMode::Blend), 0, "FOG LINEAR LIT"),
        (|map| flat(Color::WHITE).with_normal_texture(map), 0, ""),
    ];
    for (make, textures, switches) in cases {
        let mut studio = Studio::new();
        let (wall, before) = (studio.wall(make(studio.texel(BLUE))), held(&studio)[0]);
        studio.shoot(|frame| {
            frame.set_fog(&Fog::default());
            put(frame, wall, STILL);
        });
        assert_eq!((held(&studio)[0] - before, &*studio.switches()), (textures, switches));
    }
}

#[test]
fn warming_uploads_skinned_objects_and_compiles_one_shader_a_frame() {
    let mut studio = Studio::new();
    studio.assets = studio.assets.waiting(false);
    let (bent, wall) = (
        studio.look(hinged(1, 1.0), chalk().with_texture(studio.texel(RED))),
        studio.wall(flat(Color::WHITE)),
    );
    let fill = |frame: &mut Frame| {
        pose(frame, bent, &[STILL; 2]);
        put(frame, wall, moved(0.0, 0.0, -1.0));
    };
    let before = held(&studio);
    assert_eq!([studio.warm(fill), studio.warm(fill)], [1, 0]);
    assert_eq!((held(&studio)[0] - before[0], held(&studio)[1] - before[1]), (1, 3 + 2));
    assert_eq!((held(&studio)[3], &*studio.switches()), (2, "COLOR_MAP LIT MAPS SKIN"));
    studio.shoot(fill);
    assert_eq!((held(&studio)[3], studio.stats.instances), (2, 2));
}

#[test]
#[cfg(debug_assertions)]
#[allow(unsafe_code, reason = "the renderer makes no wrong call of its own")]
fn a_wrong_call_fails_the_frame_in_the_drivers_own_words() {
    let mut studio = Studio::new();
    // SAFETY: these are the types of the two functions.
    let (enable, take_error): (extern "system" fn(u32), extern "system" fn() -> u32) =
        unsafe { (studio.function("glEnable"), studio.function("glGetError")) };
    let mut complaint = || studio.try_shoot(|_| {}).err().map(|error| error.to_string());
    assert_eq!(complaint(), None);
    enable(0xBAD);
    // With the flag taken, only the debug output can tell.
    assert_ne!(take_error(), 0);
    assert!(complaint().unwrap().contains("glEnable"));
    assert_eq!(complaint(), None);

    const DEBUG_OUTPUT: u32 = 0x92E0;
    // SAFETY: this is the type of `glDisable`.
    unsafe { studio.function::<extern "system" fn(u32)>("glDisable")(DEBUG_OUTPUT) };
    enable(0xBAD);
    assert!(studio.try_shoot(|_| {}).is_err_and(|error| error.to_string().contains("error 0x0500")));

    // The game shares the context, and its error is a problem that fails whichever test leaves it.
    enable(0xBAD);
    studio.game.steps(1).expect_problem(&["the graphics driver reported"]);
}

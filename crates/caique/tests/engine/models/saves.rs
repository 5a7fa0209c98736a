//! Saving a scene with models.

use tempfile::TempDir;

use super::*;

/// Keeps a node from before the save, and changes clips by the clock.
#[derive(Default, Serialize, Deserialize)]
struct Dancer {
    frames: usize,
    elbow: Option<Entity>,
    travelled: f32,
}

impl Script for Dancer {
    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let (me, all) = (cx.entity()?, cx.entities()?);
        self.elbow = self.elbow.or(all.find_under(me, "Elbow"));
        self.travelled +=
            all.transform(self.elbow.ok_or("no elbow")?).ok_or("a stale elbow")?.position.length();
        self.frames += 1;
        match self.frames % 50 {
            5 => all.play_clip(me, "turn", ClipOptions::LOOP.with_fade(0.7)),
            12 => all.play_clip(me, "slide", ClipOptions::ONCE.with_fade(0.3).with_speed(1.3)),
            _ => Ok(()),
        }
    }
}

fn dancers() -> Setup {
    let dancer = json!({ "extends": hero(json!({ "clip": "slide" })), "scripts": ["Dancer"] });
    setup([dancer.clone(), dancer]).wire(|engine| engine.script::<Dancer>("Dancer"))
}

fn saved(game: &mut Game) -> String {
    let folder = TempDir::new().unwrap();
    game.save_scene(folder.path().join("a.scn.json")).unwrap();
    std::fs::read_to_string(folder.path().join("a.scn.json")).unwrap()
}

fn loaded(setup: Setup, text: &str) -> Game {
    setup.file("main.scn.json", text).start()
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    // Before any fade, in one, in one that interrupted it, and holding the end of a clip.
    for frames in [2, 8, 15, 45] {
        let mut game = dancers().start();
        game.steps(frames).arm_with_sword("Elbow");
        let [badge, sleeve, base] = ["Badge", "Sleeve", "Base"].map(|tag| game.entity(tag));
        game.all().despawn(badge);
        game.all().set_active(sleeve, false);
        game.all().transform_mut(base).unwrap().position.z = 7.0;
        let text = saved(&mut game);
        assert!(!text.contains("\"tag\": \"Elbow\"") && text.contains("\"tag\": \"Sword\""), "{text}");
        let mut resumed = loaded(dancers(), &text);
        assert_eq!(resumed.ancestry("Sword"), "Elbow Base Hero Root");
        assert_eq!(saved(resumed.steps(100)), saved(game.steps(100)));
        assert_eq!((resumed.local("Elbow"), resumed.local("Base").position.z), (game.local("Elbow"), 7.0));
        assert_eq!(resumed.all().find_all("Badge").len(), 1);
    }
}

#[test]
fn a_save_outlasts_a_change_to_its_model() {
    let mut game = setup([hero(json!({}))]).start();
    game.play("lift", ClipOptions::LOOP).steps(20).arm_with_sword("Base");
    let text = saved(&mut game);
    let mut resumed = loaded(setup([]).file("arm.gltf", leg()), &text);
    assert_eq!(resumed.ancestry("Sword"), "Base Hero Root");
    assert_eq!((resumed.steps(1).local("Knee").position.y, resumed.all().world().unwrap().len()), (8.0, 7));

    let mut broken = loaded(setup([]).file("arm.gltf", ""), &text);
    broken.expect_problem(&["empty"]);
    assert_eq!(loaded(setup([]), &saved(&mut broken)).ancestry("Sword"), "Base Hero Root");
}

#[test]
fn an_edited_save_keeps_what_hung_on_a_node_and_says_where() {
    let mut game = setup([hero(json!({}))]).start();
    game.arm_with_sword("Elbow");
    let mut save: Json = serde_json::from_str(&saved(&mut game)).unwrap();
    save["root"]["children"].as_array_mut().unwrap().insert(0, json!({ "tag": "New" }));
    let mut resumed = loaded(setup([]), &save.to_string());
    resumed.expect_problem(&["warning", "what hung on `Elbow`"]);
    assert_eq!([resumed.ancestry("Sword"), resumed.ancestry("Elbow")], ["Hero Root", "Base Hero Root"]);
}

#[test]
fn a_clip_that_is_changed_in_the_save_is_the_one_that_plays() {
    let text = saved(setup([hero(json!({ "clip": "slide" }))]).start().steps(3));
    for (written, wanted) in [("\"lift\"", Some("lift")), ("null", None)] {
        let mut game = loaded(setup([]), &text.replacen("\"slide\"", written, 1));
        let hero = game.steps(1).entity("Hero");
        assert_eq!(game.all().playing_clip(hero).map(|clip| clip.name).as_deref(), wanted);
    }
}

//! Contacts with entities that are despawned.

use super::saving::{load, save};
use super::*;

const SHOT: &str = "function S:resolve_event(event)
        if event.kind == 'collision_entered' then event.other:call('hurt') self.entity:despawn() end
    end";

const TARGET: &str =
    "function S:resolve_event(event) self.last = event.other log(event.kind, event.other.tag) end
    function S:on_update() if self.last then log('remembers', self.last.tag or 'nothing') end end
    function S:hurt() self.life -= 1 if self.life == 0 then self.entity:despawn() end end";

/// They all touch.
fn game(tags: &[&str], life: u32, log: &Log) -> Setup {
    let entity = |tag: &&str| json!({ "tag": tag, "scripts": [format!("{tag}.luau")], "components": { "collider": {}, "velocity": {} } });
    setup(tags.iter().map(entity).collect(), log)
        .file("shot.luau", script("funcs = { 'hurt' }", &format!("{SHOT} function S:hurt() end")))
        .file("target.luau", script(&format!("life = {life}, funcs = {{ 'hurt' }}"), TARGET))
}

#[test]
fn the_other_side_has_its_tag_at_entry_and_exit_in_either_order_and_across_a_save() {
    let rest = ["remembers shot", "collision_exited shot", "remembers nothing"];
    for tags in [["shot", "target"], ["target", "shot"]] {
        let log = Log::default();
        let mut running = game(&tags, 9, &log).start();
        running.steps(1);
        assert_eq!(log.take(), ["collision_entered shot"]);
        let text = save(&mut running).unwrap();
        for mut game in [running, load(game(&tags, 9, &log), &text)] {
            assert_eq!(game.steps(2).problems(), [""; 0]);
            assert_eq!(log.take(), rest);
        }
    }
}

#[test]
fn a_second_shot_at_what_the_first_has_killed_is_no_error() {
    let mut setup = game(&["shot", "shot", "target"], 1, &Log::default());
    let spares_shots =
        SHOT.replace("== 'collision_entered'", "== 'collision_entered' and event.other.tag == 'target'");
    setup = setup.file("shot.luau", script("", &spares_shots));
    let mut game = setup.start();
    assert_eq!(game.steps(2).problems(), [""; 0]);
    let entities = game.entities().unwrap();
    assert_eq!((entities.find("shot"), entities.find("target")), (None, None));
}

//! A large file is read again only around an edit, which must make no difference.

use super::*;

#[test]
fn edits_anywhere_in_a_large_scene_reach_just_their_entities_and_a_mistake_has_its_line() {
    let entry = |number: usize, most: &str| {
        format!(
            r#"{{ "tag": "Foe{number}", "components": {{ "health": {{ "now": 9, "most": {most} }} }} }},"#
        )
    };
    let file = |entries: &[String]| {
        format!("{{ \"root\": {{ \"children\": [\r\n{}\r\n] }} }}", entries.join("\r\n"))
    };
    let mut entries: Vec<_> = (0..5000).map(|number| entry(number, "1")).collect();
    let mut game = start(file(&entries), &[]);
    let foes: Vec<_> =
        (0..5000).map(|number| world(&mut game).tagged(&format!("Foe{number}")).next().unwrap()).collect();
    foes.iter().for_each(|&foe| hurt(&mut game, foe, 3));

    entries[4000] = entry(4000, "200");
    game.edit_file(SCENE, file(&entries));
    entries.insert(10, entry(5000, "7"));
    game.edit_file(SCENE, file(&entries));
    entries.remove(2001);
    game.edit_file(SCENE, file(&entries));
    for (mistake, said) in [("1 1", "invalid JSON"), ("\"lots\"", "expected a whole number")] {
        let mut broken = entries.clone();
        broken[3000] = entry(3000, mistake);
        game.edit_file(SCENE, file(&broken)).play_until(|game| game.overlaid() == 1);
        let shown = caique::core::App::problems(&game).remove(0);
        assert!(shown.message().contains(said) && shown.location().unwrap().line() == 3002, "{shown}");
        game.edit_file(SCENE, file(&entries)).play_until(|game| game.overlaid() == 0);
        assert_eq!(game.problems().len(), 1);
    }

    for (number, &foe) in foes.iter().enumerate() {
        let wanted = (number != 2000).then_some([3, if number == 4000 { 200 } else { 1 }]);
        assert_eq!(health(&mut game, foe), wanted, "{number}");
    }
    let new = world(&mut game).tagged("Foe5000").next().unwrap();
    assert_eq!(health(&mut game, new), Some([9, 7]));
}

//! Sound, tile maps and buttons.

use super::*;

/// A quarter of a second of half the full level, as a WAV file.
pub(super) fn hum() -> Vec<u8> {
    let (rate, bytes) = (8000u32, 4000u32);
    let format = [1u32 | 1 << 16, rate, rate * 2, 2 | 16 << 16].map(u32::to_le_bytes).concat();
    let [whole, of_format, of_data] = [bytes + 36, 16, bytes].map(u32::to_le_bytes);
    [&b"RIFF"[..], &whole, b"WAVEfmt ", &of_format, &format, b"data", &of_data, &[0, 64].repeat(2000)]
        .concat()
}

#[test]
fn sounds_play_and_are_steered() {
    let log = Log::default();
    let body = "function S:on_attach()
            self.once, self.looped = sound.play('hum.wav'), sound.play('hum.wav', { loop = true, volume = 0.5 })
            assert(sound.play_music('hum.wav', { fade = 0.1 }) == sound.music() and typeof(self.once) == 'Sound')
            sound.set_volume(0.5, { group = 'music' })
            self.entity:set('audio-source', { sound = 'hum.wav', autoplay = false })
            self.entity:play_source()
        end
        function S:resolve_event(event) log(event.kind, event.entity.tag) end
        function S:on_update()
            if time.frame() == 20 then self.looped:stop() end
            if time.frame() % 15 == 1 then log(self.once.playing, self.looped.playing, sound.volume('music'), sound.volume()) end
        end";
    hero("", body, &log).file("hum.wav", hum()).start().steps(31);
    assert_eq!(log.take(), ["true true 0.5 1", "sound_ended Hero", "false true 0.5 1", "false false 0.5 1"]);
}

/// Adds `level.tmx`, and its picture `set.png`.
pub(super) fn with_map(setup: Setup) -> Setup {
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="2" columns="2">
            <image source="set.png" width="32" height="16"/>
            <tile id="1" class="lava"><properties><property name="deadly" type="bool" value="true"/></properties></tile>
        </tileset>
        <layer name="ground" width="2" height="1"><data encoding="csv">1,0</data></layer>
        <objectgroup name="things"><object id="1" name="start" x="4" y="6"><point/></object></objectgroup>
    </map>"#;
    let mut set = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(32, 16).write_to(&mut set, image::ImageFormat::Png).unwrap();
    setup.file("level.tmx", map).file("set.png", set.into_inner())
}

#[test]
fn a_map_is_read_and_changed() {
    let code = "me:set('tilemap', { resource = 'level.tmx' })
        local left, right = vector.create(8, -8), vector.create(24, -8)
        assert(me:tile_at(left).id == 1 and not me:tile_at(left).properties.deadly and me:tile_at(right) == nil)
        me:set_tile('ground', me:cell_at(right, 'ground'), 'lava')
        me:set_tile('ground', vector.zero, nil)
        local lava = me:tile_at(right, 'ground')
        assert(lava.class == 'lava' and lava.properties.deadly and lava.position == right and lava.cell.x == 1)
        assert(me:tile_at(left) == nil and me:map_bounds().max.x == 32)
        assert(me:map_objects()[1].name == 'start' and me:map_objects()[1].position == vector.create(4, -6))";
    let log = Log::default();
    run_in(with_map(hero("", "", &log)), code, &log);
}

#[test]
fn a_button_is_focused_and_clicked() {
    let log = Log::default();
    let body = "function S:on_attach() world.set_focus(self.entity) assert(world.focus() == self.entity) end
        function S:resolve_event(event)
            if event.kind == 'button_clicked' then log(event.entity.tag, event.entity.button_state) end
        end";
    let components = json!({ "screen": {}, "button": { "size": [20, 20] } });
    let children = json!([{ "tag": "Play", "components": components, "scripts": ["a.luau"] }]);
    let mut game = setup(children, &log).file("a.luau", script("", body)).start();
    game.steps(1)
        .step_with([Event::KeyPressed(KeyCode::Enter)])
        .step_with([Event::KeyReleased(KeyCode::Enter)])
        .steps(1);
    assert_eq!(log.take(), ["Play focused"]);
}

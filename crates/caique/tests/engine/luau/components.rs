//! `get`, `set` and `reset`, on every built-in component.

use super::*;

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="set.png" width="32" height="16"/>
    </tileset>
    <layer name="ground" width="2" height="1"><data encoding="csv">1,0</data></layer>
</map>"#;

/// Each component, with as few keys as it takes and then with those that may be left out.
fn samples() -> Vec<(&'static str, Json)> {
    let animations =
        json!({ "run-fast": { "frames": [0, 1] }, "Rest": { "frames": [[0, 0, 8, 8]], "loop": false } });
    let ends = json!([[0, 0], [4, 0], [0, 4]]);
    vec![
        ("transform", json!({})),
        ("transform", json!({ "position": [1, 2, 3], "rotation": [0, "180deg", 0], "scale": [2, 2, 2] })),
        ("camera", json!({})),
        ("camera", json!({ "type": "orthographic", "resolution": [80, 60], "z-range": [1, 9] })),
        ("camera", json!({ "type": "perspective", "fov": 1 })),
        ("light-source", json!({})),
        ("light-source", json!({ "type": "spot", "range": 4, "angle": 0.5, "color": "#102030" })),
        ("render-object", json!({ "mesh": "builtin:cube" })),
        ("render-object", json!({ "mesh": "builtin:cube", "material": { "color": "#ff0000" } })),
        ("model", json!({ "resource": "one.gltf" })),
        ("sprite", json!({ "texture": "set.png" })),
        (
            "sprite",
            json!({ "texture": "set.png", "size": [3, 4], "region": [0, 0, 4, 4], "flip": [true, false] }),
        ),
        (
            "sprite",
            json!({ "texture": "set.png", "grid": [16, 16], "animations": animations, "animation": "run-fast" }),
        ),
        ("shape", json!({})),
        ("shape", json!({ "type": "polygon", "points": ends, "outline-color": "#ffffff" })),
        ("shape", json!({ "type": "circle", "radius": 2 })),
        ("screen", json!({ "anchor": "top-left" })),
        ("text", json!({})),
        ("text", json!({ "text": "Hi", "font": "builtin:mono", "wrap": 50, "shadow": [1, 1] })),
        ("button", json!({})),
        ("button", json!({ "label": "Go", "size": [9, 9], "label-size": 4, "color": "#102030", "layer": 2 })),
        ("tilemap", json!({ "resource": "level.tmx" })),
        (
            "tilemap",
            json!({ "resource": "level.tmx", "changes": [["ground", 1, 0, 2]], "collision-mask": ["a"] }),
        ),
        ("audio-source", json!({ "sound": "hum.wav" })),
        ("audio-source", json!({ "sound": "hum.wav", "spatial": true, "range": 5, "loop": true })),
        ("collider", json!({})),
        ("collider", json!({ "shape": "rect", "size": [2, 3], "layer": "a", "mask": [] })),
        ("velocity", json!({ "linear": [0, 0] })),
    ]
}

/// The assets are in another folder than the script.
fn with_art(setup: Setup) -> Setup {
    let mut set = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(32, 16).write_to(&mut set, image::ImageFormat::Png).unwrap();
    let model =
        json!({ "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": [{}] });
    setup
        .file("art/set.png", set.into_inner())
        .file("art/level.tmx", MAP)
        .file("art/hum.wav", super::media::hum())
        .file("art/one.gltf", model.to_string())
}

#[test]
fn set_takes_whatever_get_gives() {
    let body = "function S:on_update() if time.frame() == 2 then
            local from, to = world.find('From'), world.find('To')
            to:set(self.name, from:get(self.name))
            from:set(self.name, from:get(self.name))
            log('done')
        end end";
    let mut faults = Vec::new();
    for (name, keys) in samples() {
        let log = Log::default();
        let scripts = json!([{ "hero.luau": { "name": name } }]);
        let children =
            json!(["art/from.entt.json", "art/kept.entt.json", { "tag": "To", "scripts": scripts }]);
        let entity = |tag| json!({ "tag": tag, "components": { name: keys } }).to_string();
        let game = with_art(setup(children, &log))
            .file("art/from.entt.json", entity("From"))
            .file("art/kept.entt.json", entity("Kept"))
            .file("hero.luau", script("name = ''", body))
            .try_start();
        let Ok(mut game) = game.map_err(|error| faults.push(format!("{name} {keys}: {error}"))) else {
            continue;
        };
        game.steps(2);
        faults.extend(game.problems().iter().map(|problem| format!("{name} {keys}: {problem}")));
        if log.take() == ["done"] {
            let [kept, from, to] = ["Kept", "From", "To"].map(|tag| {
                let entity = game.entity(tag);
                let entities = game.entities().unwrap();
                let component = entities.component(entity, name).unwrap().unwrap();
                entities.decoder().assets().portable(&component).to_string()
            });
            faults
                .extend([from, to].iter().filter(|it| **it != kept).map(|it| format!("{it} is not {kept}")));
        } else {
            faults.push(format!("{name} {keys} was not copied"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_key_is_reset() {
    let code = "local size = vector.create(8, 4)
        me:set('sprite', { texture = 'art/set.png', size = size, region = { 0, 0, 2, 2 }, grid = size, layer = 3 })
        me:set('text', { wrap = 9, y_sort = true, size = 40 })
        me:set('camera', { resolution = size })
        assert(me:get('camera').resolution == size and me:get('sprite').grid == size)
        for component, keys in { sprite = { 'size', 'region', 'grid' }, text = { 'wrap' }, camera = { 'resolution' } } do
            for _, key in keys do
                me:reset(component, key)
                assert(me:get(component)[key] == nil, key)
            end
        end
        me:reset('text', 'y_sort')
        assert(me:get('text').y_sort == false and me:get('text').size == 40)
        assert(not pcall(me.reset, me, 'sprite', 'texture') and me:get('sprite').layer == 3)
        me:reset('shape', 'size')
        assert(not me:has('shape'))";
    let log = Log::default();
    run_in(with_art(hero("", "", &log)), code, &log);
}

#[test]
fn a_wrong_value_names_its_key() {
    let body = "function S:on_attach() self.entity:set('text', { size = 9, wrap = true }) end";
    hero("", body, &Log::default()).start().expect_problem(&["expected a number", "`wrap`", "hero.luau:2"]);
}

#[test]
fn a_size_that_the_form_does_not_use_is_a_warning_at_its_key() {
    let check = |components: Json| {
        Setup::new(scene_of(json!([{ "components": components }]))).problems_of(caique::core::Engine::check)
    };
    for (components, key) in [
        (json!({ "collider": { "radius": 8 } }), "radius"),
        (json!({ "collider": { "shape": "rect", "radius": 8 } }), "radius"),
        (json!({ "collider": { "shape": "circle", "size": [16, 16] } }), "size"),
        (json!({ "shape": { "type": "circle", "size": [16, 16] } }), "size"),
        (json!({ "shape": { "type": "line", "radius": 3 } }), "radius"),
    ] {
        let problems = check(components);
        let [warning] = &problems[..] else { panic!("{problems:?}") };
        let place = warning.location().unwrap();
        assert!(warning.message().ends_with(&format!("does not use `{key}`")), "{warning}");
        assert!(place.source().text()[place.bytes()].contains(key), "{warning}");
    }
    assert!(
        check(json!({ "shape": { "radius": 8 }, "collider": { "shape": "sphere", "radius": 8 } })).is_empty()
    );
    run("me:set('collider', { size = vector.one * 3 }) me:set('collider', { shape = 'sphere' })
        me:set('collider', me:get('collider'))
        me:set('shape', { type = 'circle' }) me:set('shape', me:get('shape'))");
}

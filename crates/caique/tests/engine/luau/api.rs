//! What scripts can reach.

use caique::core::{GamepadButton, GamepadId};

use super::*;

#[test]
fn entities_have_transforms_tags_and_a_hierarchy() {
    let mut game = run("local function near(a, b) return vector.magnitude(a - b) < 1e-5 end
        me.position, me.scale, me.rotation = vector.create(1, 2, 3), vector.one * 2, vector.create(0, math.pi / 2, 0)
        assert(near(me.forward, vector.create(-1, 0, 0)) and near(me.rotation, vector.create(0, math.pi / 2, 0)))
        local pet = world.spawn(nil, vector.create(0, 0, -1), me)
        pet.tag = 'Pet'
        assert(near(pet.world_position, vector.create(-1, 2, 3)) and pet.parent == me and me:children()[1] == pet)
        assert(world.find('Pet') == pet and me:find('Pet') == pet and #world.find_all('Pet') == 1 and not world.find('Ghost'))
        pet:look_at(vector.create(5, 0, -1))
        pet:rotate(vector.create(0, 2, 0), math.pi)
        assert(near(pet.forward, vector.create(-1, 0, 0)) and near(pet.up, vector.create(0, 1, 0)))
        assert(typeof(pet) == 'Entity' and tostring(pet):match('^Pet %(') and ({ [pet] = 1 })[me:children()[1]] == 1)
        pet.active = false
        assert(not pet.active and not pcall(function() me.parent = pet end))
        pet:despawn()
        pet.position = vector.one
        assert(not pet.alive and pet.tag == nil and not world.none.alive)");
    assert_eq!(game.position_of("Hero"), Vec3::new(1.0, 2.0, 3.0));
}

#[test]
fn components_are_tables_of_vectors_colours_and_paths() {
    let mut game = run("assert(not me:has('velocity') and me:get('velocity') == nil)
        me:set('velocity', { linear = vector.create(32, 0, 0) })
        me:set('velocity', { angular = vector.zero })
        assert(me:get('velocity').linear == vector.create(32, 0, 0))
        me:set('shape', { size = vector.create(3, 4), color = color.hex('#102030'), y_sort = true })
        local shape = me:get('shape')
        assert(shape.size == vector.create(3, 4) and shape.color == color.hex('#102030') and shape.y_sort)
        me:set('shape', shape)
        me:remove('shape')
        me:set('render-object', { mesh = 'builtin:cube', color = '#ff0000' })
        assert(not me:has('shape') and me:get('render_object').mesh == 'builtin:cube')");
    assert_eq!(game.steps(2).position_of("Hero"), Vec3::X * 2.0);
}

#[test]
fn a_prefab_and_a_script_are_looked_up_beside_the_file_that_names_them() {
    let log = Log::default();
    let code = "local shot = require('arms/gun').fire()
        assert(shot.tag == 'Shot' and shot.position.y == 5 and world.spawn({ tag = 'Inlined' }).tag == 'Inlined')";
    let gun = "return { fire = function()
        local shot = world.spawn('shot.entt.json', vector.create(0, 5, 0))
        shot:add_script('fly.luau', { way = vector.create(32, 0, 0) })
        return shot
    end }";
    let setup = hero("", "", &log)
        .file("arms/gun.luau", gun)
        .file("arms/shot.entt.json", r#"{ "tag": "Shot" }"#)
        .file(
            "arms/fly.luau",
            script("way = vector.zero", "function S:on_update(dt) self.entity.position += self.way * dt end"),
        );
    assert_eq!(run_in(setup, code, &log).steps(3).position_of("Shot"), Vec3::new(3.0, 5.0, 0.0));
}

#[test]
fn events_carry_values_to_everyone_or_up_from_one_entity() {
    let log = Log::default();
    let body = "function S:on_attach()
            if self.entity.tag ~= 'Child' then return end
            world.raise('all', { entity = self.entity, at = vector.one, tint = color.rgb(0.5, 0, 0), [7] = 'x' })
            self.entity:raise('up', 3)
        end
        function S:resolve_event(event)
            local v = event.value
            log(self.entity.tag, event.name, if v == 3 then v else `{v.entity.tag} {v.at.z} {v.tint.r} {v[7]}`)
        end";
    let one = |tag: &str, children: Json| json!({ "tag": tag, "scripts": ["a.luau"], "children": children });
    let children = json!([one("Parent", json!([one("Child", json!([]))])), one("Stranger", json!([]))]);
    setup(children, &log).file("a.luau", script("", body)).start().steps(1);
    let all = ["Parent", "Child", "Stranger"].map(|tag| format!("{tag} all Child 1 0.5 x"));
    assert_eq!(log.take(), [&all[..], &["Child up 3".into(), "Parent up 3".into()]].concat());
}

#[test]
fn collisions_are_heard_and_colliders_are_found() {
    let log = Log::default();
    let body = "function S:resolve_event(event)
            local me = self.entity
            log(event.kind, event.other.tag, event.normal.y, event.solid, me.grounded, me:contacts()[1].other.tag)
            local hit = world.raycast(vector.create(3, 5, 0), vector.create(0, -1, 0), math.huge)
            log(hit.entity.tag, hit.distance, hit.point.y, world.nearest(me.position, { except = me }).entity.tag)
            log(#world.within(me.position, 2), #world.within(me.position, 2, { layers = { 'ground' }, solid_only = true }))
        end";
    let children = json!([
        { "tag": "Floor", "components": { "collider": { "size": [10, 1, 10], "solid": true, "layer": "ground" } } },
        { "scripts": ["a.luau"], "transform": { "position": [0, 1.5, 0] },
          "components": { "collider": { "solid": true }, "velocity": { "linear": [0, -8, 0] } } },
    ]);
    setup(children, &log).file("a.luau", script("", body)).start().steps(4);
    assert_eq!(log.take(), ["collision_entered Floor 1 true true Floor", "Floor 4.5 0.5 Floor", "2 1"]);
}

#[test]
fn input_knows_buttons_actions_and_gamepads() {
    let log = Log::default();
    let body = "function S:on_attach() input.add_action('duck', 'C') assert(not input.is_down('duck')) end
        function S:on_update()
            log(input.just_pressed('jump'), input.is_down('Space'), input.axis('A', 'D'), input.is_down('duck'),
                input.is_down('GamepadA', 1), input.is_down('GamepadA', 2), input.mouse_position().x, input.gamepads()[1])
            input.set_bindings('jump', { 'D' })
        end";
    let mut game =
        hero("", body, &log).file("game.app.json", app(json!({ "actions": { "jump": ["Space"] } }))).start();
    let pad = GamepadId(0);
    game.step_with([
        Event::KeyPressed(KeyCode::Space),
        Event::GamepadConnected(pad),
        Event::GamepadPressed(pad, GamepadButton::A),
    ]);
    let moved = Event::mouse_moved(Vec2::new(7.0, 0.0), Vec2::ZERO);
    game.step_with([Event::KeyPressed(KeyCode::D), Event::KeyPressed(KeyCode::C), moved]);
    assert_eq!(log.take(), ["true true 0 false true false 0 1", "true true 1 true true false 7 1"]);
}

#[test]
fn time_can_be_scaled_and_paused() {
    let log = Log::default();
    let body = "function S:on_update(dt)
            assert(time.dt() == dt)
            log(time.frame(), dt * 32, time.elapsed() * 32, time.unscaled_elapsed() * 32, time.scale(), time.is_paused())
            time.set_scale(2)
            time.set_paused(time.frame() == 2)
        end";
    hero("", body, &log).start().steps(3);
    assert_eq!(log.take(), ["1 1 1 1 1 false", "2 2 3 2 2 false", "3 0 3 3 2 true"]);
}

#[test]
fn scenes_are_pushed_popped_and_entered_with_data() {
    let log = Log::default();
    let body = "function S:on_attach() scene.push('menus/pause.scn.json', { at = vector.one }) end
        function S:resolve_event(event) log(event.kind, event.value) scene.enter('end') end";
    let pause = "function S:on_attach() scene.pop(`{scene.name()} {scene.data().at.y}`) end";
    let mut game = hero("", body, &log)
        .file("game.app.json", app(json!({ "scenes": { "end": { "name": "The End" } } })))
        .file("menus/pause.scn.json", r#"{ "name": "Pause", "scripts": ["pause.luau"] }"#)
        .file("menus/pause.luau", script("", pause))
        .start();
    assert_eq!(&*game.steps(4).last_frame().scene, "The End");
    assert_eq!(log.take(), ["scene_resumed Pause 1"]);
}

#[test]
fn stored_values_and_saves_outlast_a_run() {
    let (folder, log) = (tempfile::tempdir().unwrap(), Log::default());
    let body = "function S:on_attach(restored)
            local best = store.get('best')
            log(restored, self.mark, best and best.at.x, best and best[3], saves.list()[1])
            if best and not restored then return saves.load('one') end
            store.set('best', { at = vector.one, [3] = math.huge > 1 })
            self.mark = 9
            if not restored then saves.save('one') end
        end";
    for _ in 0..2 {
        let mut setup = hero("mark = 0", body, &log);
        setup.options.data_folder = Some(folder.path().into());
        let scene = json!({ "scripts": ["Log"], "root": { "scripts": ["hero.luau"] } });
        setup.file("main.scn.json", scene.to_string()).start().steps(3);
    }
    assert_eq!(log.take(), ["false 0 null null null", "false 0 1 true one", "true 9 1 true one"]);
}

#[test]
fn the_window_leads_to_the_world_and_can_be_closed() {
    let log = Log::default();
    let camera = json!({ "tag": "Eye", "transform": { "position": [100, 0, 5] }, "components": { "camera": { "type": "orthographic" } } });
    let code = "assert(window.size() == vector.create(64, 64) and window.screen_size() == window.size())
        local corner = window.to_world(vector.zero)
        assert(vector.magnitude(corner - vector.create(68, 32)) < 0.01 and vector.magnitude(window.from_world(corner)) < 0.01)
        assert(window.ray(vector.zero).direction.z == -1 and world.camera().tag == 'Eye')
        assert(window.to_screen(vector.create(10, 20), 'top-left') == vector.create(10, -20))
        window.set_title('Hello')
        window.set_cursor('hidden')
        assert(window.cursor() == 'hidden')
        window.close()";
    assert!(!run_in(setup(json!([camera, { "scripts": ["hero.luau"] }]), &log), code, &log).is_running());
}

#[test]
fn drawing_reaches_the_picture() {
    let log = Log::default();
    let body = "function S:on_draw()
            draw.on_screen('bottom-left')
            draw.set_layer(1)
            draw.rect(vector.create(8, 8), vector.create(8, 8), '#ff0000')
            draw.set_layer(0)
            draw.circle(vector.create(8, 8), 12, color.rgb(0, 1, 0))
            draw.sprite('dot.png', vector.create(56, 8), { size = vector.create(8, 8) })
            draw.line(vector.create(24, 8), vector.create(40, 8), '#00ffff', 4)
            draw.shape({ size = vector.create(6, 6), color = '#ffff00' }, vector.create(32, 20))
            draw.on_screen('top-left')
            draw.text('M', vector.zero, { size = 28, color = '#ff00ff' })
            assert(draw.measure('MM', { size = 28 }).x == 2 * draw.measure('M', { size = 28 }).x)
        end";
    let mut dot = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(1, 1, [0, 0, 255].into())
        .write_to(&mut dot, image::ImageFormat::Png)
        .unwrap();
    let picture =
        hero("", body, &log).file("dot.png", dot.into_inner()).drawn().start().steps(1).screenshot().unwrap();
    let at = |x, y| picture.pixel(x, y).unwrap()[..3].to_vec();
    let found = [at(8, 56), at(16, 56), at(56, 56), at(32, 56), at(32, 44)];
    assert_eq!(found, [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 255, 255], [255, 255, 0]]);
    assert!((0..32).any(|x| at(x, 20) == [255, 0, 255]));
}

#[test]
fn nothing_that_a_script_sees_differs_between_two_runs() {
    let body = "function S:on_attach()
            local marks = {}
            for at = 1, 50 do marks[world.spawn()] = at marks[color.rgb(at / 50, 0, 0)] = -at end
            for _, at in marks do log(at) end
            log(tostring({}), `{print} {coroutine.create(print)}`, math.random(), math.random(1000), math.random(-5, 5))
        end";
    let runs = [0, 1].map(|_| {
        let log = Log::default();
        (hero("", body, &log).start(), log.take())
    });
    assert_eq!(runs[0].1, runs[1].1);
    assert!(runs[0].1[100].starts_with("table function thread 0."), "{:?}", runs[0].1);
    run(
        "math.randomseed(3) local first = math.random() math.randomseed(3) assert(math.random() == first)
        local seen = {} for _ = 1, 200 do seen[math.random(3)] = true end assert(#seen == 3 and not seen[0])",
    );
}

#[test]
fn a_script_can_alter_neither_the_api_nor_anothers_globals() {
    let log = Log::default();
    let code = "for _, attempt in {
            function() world.spawn = nil end, function() math.pi = 3 end, function() _G.x = 1 end,
            function() rawset(input, 'x', 1) end, function() getmetatable('').__index = nil end,
            function() getmetatable(vector.one).__index = nil end, function() getmetatable(me).Entity = nil end,
            function() getmetatable(self).__index = nil end, function() setmetatable(world, nil) end,
            function() return setmetatable({}, { __mode = 'k' }) end, function() return secret end,
        } do assert(not pcall(attempt)) end
        for _, name in { 'os', 'io', 'debug', 'loadstring', 'getfenv', 'setfenv', 'gcinfo', 'collectgarbage' } do
            assert(rawget(_G, name) == nil, name)
        end
        assert(math.floor(1.5) == 1 and require('other') == 1)";
    let children = json!([{ "scripts": ["first.luau"] }, { "scripts": ["hero.luau"] }]);
    let setup = setup(children, &log)
        .file("first.luau", "secret = 1 math = nil return {}")
        .file("other.luau", "secret = 1 return secret");
    run_in(setup, code, &log);
}

#[test]
fn a_button_is_known_as_part_of_an_action() {
    run("input.add_action('walk', { 'Dpad', { negative = 'a', positive = 'd' } })
        assert(input.is_bound('walk', 'A') and input.is_bound('walk', 'GamepadDpadUp'))
        assert(not input.is_bound('walk', 'Space') and not pcall(input.is_bound, 'wlak', 'A'))");
}

#[test]
fn a_prefab_is_spawned_with_parameters_by_extending_it() {
    let log = Log::default();
    let body = "function S:on_attach()
        world.spawn({ extends = 'bat.entt.json', scripts = { { ['bat.luau'] = { speed = 2 } } } }) end";
    let bat = script("speed = 1, life = 1", "function S:on_attach() log(self.speed, self.life) end");
    let prefab = json!({ "scripts": [{ "bat.luau": { "life": 3 } }] }).to_string();
    hero("", body, &log).file("bat.luau", bat).file("bat.entt.json", prefab).start().steps(2);
    assert_eq!(log.take(), ["2 3"]);
}

#[test]
fn units_are_opened_told_and_closed() {
    let log = Log::default();
    let body = "function S:on_attach()
            self.map = units.open({ title = 'Map', size = { 32, 32 } }, 'map.scn.json', 'north')
            assert(self.map == 2 and units.current() == 1 and #units.list() == 2)
            for _, wrong in { 0, 1.5, 3 } do assert(not pcall(units.close, wrong)) end
        end
        function S:resolve_event(event)
            if event.name == 'hello' then log(event.value) units.close(self.map) end
        end
        function S:on_update() if time.frame() == 8 then log(units.list()) end end";
    let map =
        script("", "function S:on_attach() units.raise(1, 'hello', `{scene.data()} {units.current()}`) end");
    let setup = hero("", body, &log).file("map.scn.json", r#"{ "scripts": ["map.luau"] }"#);
    setup.file("map.luau", map).start().steps(8);
    assert_eq!(log.take(), ["north 2", "[1]"]);

    run("for _ = 2, 64 do units.open({}, 'main.scn.json') end
        local _, error = pcall(units.open, {}, 'main.scn.json')
        assert(tostring(error):find('limit of 64'))");
}

#[test]
fn a_unit_is_given_scripts_that_outlast_its_scenes() {
    let log = Log::default();
    let open = "return function()
        units.open({}, 'res://a.scn.json', nil, { scripts = { { ['guide.luau'] = { goal = 'b.scn.json' } } } }) end";
    let guide = "function S:on_update()
            if scene.name() ~= self.last then self.last = scene.name() log(units.current(), self.last) end
            if self.last == 'A' then scene.enter(self.goal) end
        end";
    let mut game = hero("", "function S:on_attach() require('tools/open')() end", &log)
        .file("tools/open.luau", open)
        .file("tools/guide.luau", script("goal = '', last = ''", guide))
        .file("a.scn.json", r#"{ "name": "A", "scripts": ["Log"] }"#)
        .file("b.scn.json", r#"{ "name": "B", "scripts": ["Log"] }"#)
        .start();
    assert_eq!(game.steps(8).problems(), [""; 0]);
    assert_eq!(log.take(), ["2 A", "2 B"]);
}

#[test]
fn an_entity_that_is_needed_and_missing_is_named_with_the_nearest_tag() {
    run("local pet = world.spawn(nil, nil, world.spawn(nil, nil, me))
        pet.tag = 'Pet'
        assert(world.need('Pet') == pet and me:need('Pet') == pet)");
    for (call, parts) in [
        ("world.need('Hreo')", ["no entity is tagged `Hreo`", "did you mean `Hero`?"]),
        ("world.need('Root'):need('hero')", ["no entity under `Root`", "did you mean `Hero`?"]),
        ("self.entity:need('Root')", ["is tagged `Root`", "hero.luau:2"]),
    ] {
        hero("", &format!("function S:on_attach() {call} end"), &Log::default())
            .start()
            .expect_problem(&parts);
    }
}

#[test]
fn a_script_can_ask_whether_a_scene_exists_and_nothing_is_reported() {
    let log = Log::default();
    let setup = hero("", "", &log)
        .file("game.app.json", app(json!({ "scenes": { "cave": "levels/cave.scn.json" } })))
        .file("levels/cave.scn.json", "broken, and never read")
        .file("levels/ask.luau", "return function(name) local is = scene.exists(name) return is end")
        .file("a.entt.json", "{}");
    let code = "for _, name in { 'cave', 'levels/cave.scn.json', 'res://main.scn.json' } do assert(scene.exists(name), name) end
        for _, name in { '', 'Cave', 'cave.scn.json', 'a.entt.json', '../main.scn.json', '7', 'builtin:cube' } do
            assert(not scene.exists(name), name)
        end
        assert(require('levels/ask')('cave.scn.json'))";
    run_in(setup, code, &log);
}

#[test]
fn adding_to_the_rotation_keeps_turning_about_any_one_axis() {
    run("local x, y, z = vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1)
        local twin = world.spawn()
        for _, case in { { x, x * 0 }, { y, x * 0 }, { z, x * 0 }, { x, y }, { x, y * 2.5 }, { y, x * 2 }, { z, x + y } } do
            for _, step in { 0.5, -0.013, math.pi / 30, math.pi / 2 } do
                me.rotation = case[2]
                for count = 1, 500 do
                    me.rotation += case[1] * step
                    twin.rotation = case[2] + case[1] * (step * count)
                    local apart = vector.magnitude(me.up - twin.up) + vector.magnitude(me.right - twin.right)
                    assert(apart < 0.01, `{case[1]} from {case[2]} by {step}: {me.rotation} after {count}`)
                end
            end
        end
        for _, set in { x * 2, x * -3 + y * 2, y * 3, z * 3, x + y + z * 2 } do
            me.rotation = set
            assert(vector.magnitude(me.rotation - set) < 1e-4, `{set} reads {me.rotation}`)
        end");
}

#[test]
fn a_modifier_that_tells_no_side_is_either_key() {
    let log = Log::default();
    let body = "function S:on_update()
        log(input.is_down('Shift'), input.just_pressed('shift'), input.just_released('Shift'), input.axis('Ctrl', 'Shift'),
            input.is_down('LeftShift') or input.is_down('LShift') or input.is_down('ShiftLeft'))
    end";
    let mut game = hero("", body, &log).start();
    for (event, heard) in [
        (Event::KeyPressed(KeyCode::RightShift), "true true false 1 false"),
        (Event::KeyPressed(KeyCode::LeftShift), "true false false 1 true"),
        (Event::KeyReleased(KeyCode::LeftShift), "true false false 1 false"),
        (Event::KeyReleased(KeyCode::RightShift), "false false true 0 false"),
        (Event::KeyPressed(KeyCode::RightControl), "false false false -1 false"),
    ] {
        game.step_with([event]);
        assert_eq!(log.take(), [heard]);
    }
}

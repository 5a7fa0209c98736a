//! The keys of each kind of file, and their defaults.

use caique_core::glam::UVec2;
use caique_core::{
    AlphaMode, AppFile, Asset, Color, Conventions, Cursor, Decoder, EntityDescription, Filter, Image,
    LoadingPolicy, Material, Mesh, Prefab, RenderObject, SceneFile, ScriptCalls, Shader, Texture, Transform,
    UniformValue, UnloadingPolicy, Value, WindowSettings, Wrap,
};

use crate::pictures::flag_png;
use crate::project::{Project, TRIANGLE};

fn project() -> Project {
    let texts = [("a.obj", TRIANGLE), ("v.glsl", "\u{feff}// v\r\n"), ("f.glsl", "// f")];
    Project::new(texts.map(|(path, text)| (path, text.into())).into_iter().chain([("a.png", flag_png())]))
}

fn names(scripts: &ScriptCalls) -> Vec<&str> {
    scripts.iter().map(|call| call.name()).collect()
}

#[test]
fn an_app_needs_only_its_main_unit() {
    let project = Project::new([(".app.json", r#"{ "main": [{}, {}] }"#)]);
    let app = project.load::<AppFile>(".app.json");
    assert_eq!(app.name, "Unnamed App");
    assert_eq!((app.loading_policy, app.unloading_policy), (LoadingPolicy::Lazy, UnloadingPolicy::App));
    assert_eq!((app.scripts.iter().count(), app.scenes.iter().count()), (0, 0));
    assert_eq!((app.target_fps, app.fixed_rate, app.allowance_ms), (60.0, 60.0, None));
    assert_eq!((app.conventions, app.texture_filter), (Conventions::Standard, Filter::Linear));
}

#[test]
fn every_key_of_an_app_is_read() {
    let project = project();
    let app = project.data::<AppFile>(&project.named(
        r#"{ "name": "N", "main": [{}, "one", ["U"]], "loading-policy": "scene", "unloading_policy": "UNUSED",
        "scripts": ["S"], "scenes": { "one": {} }, "target-fps": 30, "fixed-rate": 50, "allowance-ms": 2.5,
        "conventions": "parrot", "texture-filter": "nearest" }"#,
    ));
    assert_eq!((&*app.name, names(&app.scripts)), ("N", vec!["S"]));
    assert_eq!((app.loading_policy, app.unloading_policy), (LoadingPolicy::Scene, UnloadingPolicy::Unused));
    assert_eq!(app.scenes.iter().next().unwrap().0, "one");
    assert_eq!((app.target_fps, app.fixed_rate, app.allowance_ms), (30.0, 50.0, Some(2.5)));
    assert_eq!((app.conventions, app.texture_filter), (Conventions::Parrot, Filter::Nearest));
}

#[test]
fn a_window_has_its_defaults_for_keys_that_are_absent_or_blank() {
    let blank =
        r#"{ "title": null, "size": {}, "cursor": null, "scripts": {}, "icon": [], "samples": null }"#;
    for json in ["{}", "[]", "null", blank] {
        let window = Project::new([("a.wndw.json", json)]).load::<WindowSettings>("a.wndw.json");
        assert_eq!((&*window.title, window.size), ("Untitled Window", UVec2::new(1080, 720)));
        assert_eq!((window.cursor, window.samples), (Cursor::Normal, None));
        assert_eq!((window.vsync, window.resizable, window.fullscreen), (true, true, false));
        assert!(window.icon.is_none() && names(&window.scripts).is_empty());
    }
}

#[test]
fn every_key_of_a_window_is_read() {
    let project = project();
    let window = project.data::<WindowSettings>(&project.named(
        r#"{ "title": "T", "size": [16384, 1], "cursor": "captured", "scripts": ["S"], "vsync": false,
        "resizable": false, "fullscreen": true, "icon": "a.png", "samples": 2 }"#,
    ));
    assert_eq!((&*window.title, window.size, names(&window.scripts)), ("T", UVec2::new(16384, 1), vec!["S"]));
    assert_eq!((window.cursor, window.samples), (Cursor::Captured, Some(2)));
    assert_eq!((window.vsync, window.resizable, window.fullscreen), (false, false, true));
    assert_eq!(window.icon, Some(project.assets.handle("a.png")));
}

#[test]
fn a_scene_has_its_keys_and_defaults() {
    let project = project();
    let scene = project.data::<SceneFile>(&project.named("{}"));
    assert_eq!((&*scene.name, scene.background), ("Unnamed Scene", None));
    assert!(scene.root.is_null() && scene.systems.is_empty() && names(&scene.scripts).is_empty());
    assert_eq!(Conventions::Standard.background(), Color::rgb(0.125, 0.125, 0.125));
    assert_eq!(Conventions::Parrot.background(), Color::rgb(0.7, 0.7, 0.9));

    let json =
        r#"{ "name": "N", "root": {}, "scripts": ["S"], "systems": ["wind"], "background": [0, 0, 0] }"#;
    let scene = project.data::<SceneFile>(&project.named(json));
    assert_eq!((&*scene.name, scene.background, names(&scene.scripts)), ("N", Some(Color::BLACK), vec!["S"]));
    assert_eq!((scene.root.to_string(), &scene.systems[..]), ("{}".into(), &[Value::from("wind")][..]));
}

#[test]
fn an_entity_has_its_keys_and_defaults() {
    let project = project();
    let read = |json: &str| {
        let prefab = project.data::<Prefab>(&project.named(json));
        EntityDescription::read(prefab.description(), &Decoder::new(project.assets.clone())).unwrap()
    };
    for json in ["{}", r#"{ "tag": null, "transform": [], "children": {}, "components": [], "scripts": {} }"#]
    {
        let entity = read(json);
        assert_eq!(entity.tag.as_deref().unwrap_or(EntityDescription::DEFAULT_TAG), "Entity");
        assert_eq!((entity.id, entity.active, entity.transform), (None, true, Transform::IDENTITY));
        assert!(entity.children.is_empty() && names(&entity.scripts).is_empty());
        assert_eq!(entity.components.iter().count(), 0);
    }
    let entity = read(
        r#"{ "tag": "T", "id": "i", "active": false, "transform": { "position": [1, 0, 0] },
        "children": [{}, {}], "components": { "camera": {} }, "scripts": ["S"] }"#,
    );
    assert_eq!((entity.tag.as_deref(), entity.id.as_deref(), entity.active), (Some("T"), Some("i"), false));
    assert_eq!(
        (entity.transform.position.x, entity.children.len(), names(&entity.scripts)),
        (1.0, 2, vec!["S"])
    );
    assert_eq!(entity.components.iter().next().unwrap().0, "camera");
    project.assert_silent();
}

#[test]
fn a_render_object_takes_parrots_key_names_too() {
    let project = project();
    let read = |json: &str| {
        Decoder::new(project.assets.clone()).decode::<RenderObject>(&Value::from_json(json).unwrap()).unwrap()
    };
    let plain = RenderObject::new(project.assets.handle("a.obj"));
    assert_eq!((&plain.material, plain.color), (&None, Color::WHITE));
    assert_eq!(read(r#"{ "mesh": "a.obj" }"#), plain);
    assert_eq!(read(r#"{ "mesh": "a.obj", "material": [], "color": {} }"#), plain);
    let dressed = plain.with_material(project.named("{}"));
    assert_eq!(read(r#"{ "mesh_uuid": "a.obj", "Material-UUID": {} }"#), dressed);
    project.assert_silent();
}

#[test]
fn a_texture_has_its_keys_and_defaults() {
    for (conventions, mipmaps) in [(Conventions::Standard, true), (Conventions::Parrot, false)] {
        let project = project().under(conventions);
        let sampling = |json: &str| {
            let texture = project.data::<Texture>(&project.named(json));
            assert_eq!(project.data(&texture.image).width(), 17);
            (texture.filter, texture.wrap, texture.mipmaps)
        };
        for json in [r#""a.png""#, r#"{ "image": "a.png" }"#, r#"{ "image": { "resource": "a.png" } }"#] {
            assert_eq!(sampling(json), (Filter::Linear, Wrap::Repeat, mipmaps));
        }
        let json = format!(
            r#"{{ "image": "a.png", "filter": "nearest", "wrap": "mirror", "mipmaps": {} }}"#,
            !mipmaps
        );
        assert_eq!(sampling(&json), (Filter::Nearest, Wrap::Mirror, !mipmaps));
    }
}

#[test]
fn the_apps_texture_filter_applies_to_raw_images_alone() {
    let project = project();
    let mut settings = project.assets.manager().settings();
    settings.texture_filter = Filter::Nearest;
    project.assets.manager().set_settings(settings);
    assert_eq!(project.load::<Texture>("a.png").filter, Filter::Nearest);
    assert_eq!(project.data::<Texture>(&project.named(r#"{ "image": "a.png" }"#)).filter, Filter::Linear);
}

#[test]
fn a_material_is_plain_white_by_default() {
    let project = project();
    for json in ["{}", r#"{ "color": {}, "texture": [], "shader": [], "uniforms": [], "metallic": null }"#] {
        let material = project.data::<Material>(&project.named(json));
        assert_eq!((material.color, material.emissive), (Color::WHITE, Color::BLACK));
        assert_eq!((material.metallic, material.roughness, material.alpha), (0.0, 0.5, AlphaMode::Opaque));
        assert!(!material.unlit && !material.double_sided && material.uniforms.iter().count() == 0);
        assert!(material.texture.is_none() && material.shader.is_none());
    }
}

#[test]
fn every_key_of_a_material_and_its_shader_is_read() {
    let project = project();
    let material = project.data::<Material>(&project.named(
        r#"{ "color": [0, 0, 0], "texture": "a.png", "metallic": 1, "roughness": 0, "emissive": [1, 1, 1],
        "unlit": true, "double-sided": true, "alpha": "mask", "uniforms": { "skin": ["texture", "a.png"] },
        "shader": { "vertex": { "resource": "v.glsl" }, "fragment": "f.glsl" } }"#,
    ));
    assert_eq!((material.color, material.emissive), (Color::BLACK, Color::WHITE));
    assert_eq!((material.metallic, material.roughness, material.alpha), (1.0, 0.0, AlphaMode::Mask));
    assert!(material.unlit && material.double_sided);
    let skin = material.uniforms.iter().next().unwrap();
    assert_eq!(
        (&*skin.name, &skin.value),
        ("u_skin", &UniformValue::Texture(material.texture.clone().unwrap()))
    );
    let shader = project.data(material.shader.as_ref().unwrap());
    assert_eq!(
        (shader.glsl_vertex().unwrap().text(), shader.glsl_fragment().unwrap().text()),
        ("// v\n", "// f")
    );
}

#[track_caller]
fn refuses<T: Asset>(json: &str, says: &str) {
    let project = project();
    project.refuses::<T>(&project.named(json), &[says, "here.json:1:"]);
}

#[test]
fn a_missing_key_or_a_value_out_of_range_is_an_error() {
    refuses::<AppFile>("{}", "the key `main` is missing");
    refuses::<AppFile>(r#"{ "main": [{}] }"#, "[window, scene]");
    refuses::<AppFile>(r#"{ "main": [{}, {}, [], []] }"#, "[window, scene]");
    refuses::<AppFile>(r#"{ "main": [{}, {}], "target-fps": 0 }"#, "from 1 to 10000");
    refuses::<Mesh>("{}", "the key `resource` is missing");
    refuses::<Mesh>(r#"{ "resource": 5 }"#, "the path of a raw mesh file");
    refuses::<Mesh>(r#"{ "resource": "a.png" }"#, "an `.obj` file");
    refuses::<Image>(r#"{ "resource": null }"#, "the key `resource` is missing");
    refuses::<Texture>("{}", "the key `image` is missing");
    refuses::<Shader>(r#"{ "vertex": "v.glsl" }"#, "the key `fragment` is missing");
    refuses::<Shader>(r#"{ "vertex": "v.glsl", "fragment": "g.glsl" }"#, "cannot find `g.glsl`");
    refuses::<Material>(r#"{ "metallic": 2 }"#, "from 0 to 1");
    refuses::<Material>(r#"{ "texture": true }"#, "a path, a uuid or an inlined texture");
    refuses::<Material>(r#""a.png""#, "a `.mat.json` file");
}

#[test]
fn every_kind_refuses_a_newer_version() {
    let checks = [
        refuses::<AppFile>,
        refuses::<WindowSettings>,
        refuses::<SceneFile>,
        refuses::<Prefab>,
        refuses::<Mesh>,
        refuses::<Shader>,
        refuses::<Image>,
        refuses::<Texture>,
        refuses::<Material>,
    ];
    checks.iter().for_each(|refuses| refuses(r#"{ "Version": 2 }"#, "format version 2"));
}

#[test]
fn a_file_must_hold_an_object() {
    let project = Project::new([("a.mat.json", r#""b.mat.json""#)]);
    project
        .refuses::<Material>(&project.assets.handle("a.mat.json"), &["expected an object", "a.mat.json:1:1"]);
}

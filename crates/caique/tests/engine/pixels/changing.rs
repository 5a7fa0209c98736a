//! Assets that code changes, and uploads that compete for one frame.

use caique::prelude::{
    Anchor, Color, FontKey, Frame, Handle, Material, Mesh, TextStyle, UnitId, UnitRequest, Vec2, Vec3,
};

use super::film::{Film, push};
use super::*;

/// Over half of what one frame uploads.
const LARGE: [u32; 2] = [2048, 1100];

fn plain([width, height]: [u32; 2], [r, g, b]: Rgb) -> Image {
    Image::filled(width, height, [r, g, b, 255]).unwrap()
}

/// A strip that fills the first four columns of pixels, from the top to the bottom.
fn strip(film: &Film) -> Mesh {
    let place = |position: Vec3| position * Vec3::new(0.125, 2.0, 1.0) - Vec3::X * 0.9375;
    film.square().map_vertices(|vertex| vertex.position = place(vertex.position)).unwrap()
}

#[test]
fn a_mesh_and_a_texture_that_change_in_every_frame_show_in_that_frame_and_do_not_pile_up() {
    let mut film = Film::of(scene([]));
    let (square, (material, image)) = (film.square(), film.material(plain([1, 1], RED)));
    let (mesh, mut number) = (film.game.assets().add(square.clone()), 0);
    // Every fifth frame it is far out of view, and the image has another size in each.
    let left = |number: u8| if number % 5 == 4 { 900 } else { u32::from(number % 32) };
    film.direct(move |cx, frame| {
        let shift = Vec3::X * (left(number) as f32 - 16.0) / 32.0;
        cx.assets().replace(&mesh, square.map_vertices(|vertex| vertex.position += shift)?)?;
        cx.assets().replace(&image, plain([1 + u32::from(number), 3], [number, 255, 0]))?;
        push(frame, &mesh, &material, 0.0);
        number += 1;
        Ok(())
    });
    for number in 0..60 {
        let (shown, is_in_view) = (film.shoot(), left(number) < SIDE);
        assert_eq!(shown.extent(), is_in_view.then_some([left(number), 16, 32, 32]), "frame {number}");
        assert_eq!(shown.count([number, 255, 0]), if is_in_view { 32 * 32 } else { 0 }, "frame {number}");
        assert_eq!(film.game.last_frame().instances, usize::from(is_in_view), "the bounds follow");
    }
    let held = |film: &mut Film| (film.gpu.count(&mut film.game), film.game.last_frame().assets);
    let before = held(&mut film);
    film.game.steps(57);
    assert_eq!(held(&mut film), before);
}

#[test]
fn changes_that_are_larger_than_the_upload_budget_do_not_blink() {
    let mut film = Film::of(scene([]));
    let mesh = film.game.assets().add(strip(&film));
    let (looks, mut number) = ([(); 3].map(|()| film.material(plain(LARGE, RED))), 0);
    film.direct(move |cx, frame| {
        for (place, (material, image)) in looks.iter().enumerate() {
            cx.assets().replace(image, plain(LARGE, [number, 0, 255]))?;
            push(frame, &mesh, material, place as f32 / 8.0);
        }
        number += 1;
        Ok(())
    });
    for number in 0..4 {
        assert_eq!(film.shoot().count([number, 0, 255]), 3 * 4 * 64, "frame {number}");
    }
}

#[test]
fn every_window_shows_the_new_version_of_an_asset_from_a_file() {
    let material = json!({ "texture": "a.png", "unlit": true });
    let mut game = scene([quad(material, json!({}))]).file("a.png", png(1, &[[255, 0, 0, 255]])).start();
    let (assets, mut cx) = (game.assets().clone(), game.context(UnitId::MAIN).unwrap());
    let units =
        [UnitId::MAIN, cx.open_unit(UnitRequest::new(assets.handle("main.wndw.json"), "main.scn.json"))];
    let shown = |game: &mut Game| units.map(|unit| Picture(game.screenshot_of(unit).unwrap()).middle());
    assert_eq!(shown(game.steps(3)), [RED; 2]);
    assets.edit(&assets.handle::<Image>("a.png"), |image| image.set_pixel(0, 0, [0, 0, 255, 255])).unwrap();
    assert_eq!(shown(game.steps(1)), [BLUE; 2]);
}

/// Four green strips, from the second on, of which no two fit in one frame's budget and one does not fit alone.
fn heavy_strips(film: &Film) -> impl Fn(&mut Frame) + use<> {
    let (assets, light) = (film.game.assets(), strip(film));
    let mut vertices = light.vertices().to_vec();
    vertices.resize(300_000, vertices[0]);
    let heavy = Mesh::new(vertices, light.indices().to_vec()).unwrap();
    let looks: [(Handle<Mesh>, Handle<Material>); 4] =
        [(&light, LARGE), (&heavy, [1, 1]), (&light, [2048, 2100]), (&heavy, LARGE)]
            .map(|(mesh, size)| (assets.add(mesh.clone()), film.material(plain(size, GREEN)).0));
    move |frame| {
        (1..)
            .zip(&looks)
            .for_each(|(place, (mesh, material))| push(frame, mesh, material, place as f32 / 8.0));
    }
}

#[test]
fn the_upload_budget_starves_nothing_even_behind_an_asset_that_is_new_in_every_frame() {
    for rival in ["none", "replaced", "added"] {
        let mut film = Film::of(scene([]));
        let (mesh, push_strips) = (film.game.assets().add(strip(&film)), heavy_strips(&film));
        let (mut material, image) = film.material(plain(LARGE, RED));
        let mut frames = 0;
        film.direct(move |cx, frame| {
            let assets = cx.assets();
            if rival == "replaced" {
                assets.replace(&image, plain(LARGE, RED))?;
            } else if rival == "added" {
                material =
                    assets.add(assets.copy(&material)?.with_texture(assets.add_texture(plain(LARGE, RED))));
            }
            push(frame, &mesh, &material, 0.0);
            frames += 1;
            if frames > 3 {
                push_strips(frame);
            }
            Ok(())
        });
        // The first edit of an asset lifts the budget for a moment.
        (0..3).for_each(|_| _ = film.shoot());
        // There are six large uploads, and each frame must make at least one.
        let strips: Vec<_> = (0..8).map(|_| film.shoot().count(GREEN) / (4 * 64)).collect();
        assert!(strips.is_sorted() && strips[5] == 4, "{rival}: {strips:?}");
        assert!(strips[1] < 4, "{rival}: there is no budget: {strips:?}");
    }
}

#[test]
fn text_is_whole_in_every_frame_while_glyphs_are_added_and_the_upload_budget_is_spent() {
    let mut film = Film::of(scene([]));
    let (push_strips, mut number) = (heavy_strips(&film), 0);
    // Sixteen new glyphs a frame, of which the last eight are in view.
    let letters: Vec<_> = ('À'..='ÿ').chain('А'..='я').collect();
    let lines: Vec<_> = letters.chunks(16).map(String::from_iter).collect();
    let count = lines.len();
    film.direct(move |_, frame| {
        push_strips(frame);
        // At this size a character is 8 pixels wide.
        let (mut pen, style) =
            (frame.screen(Anchor::TopLeft), TextStyle::new(13.288).with_font(FontKey::Mono));
        pen.rect(pen.visible(), Color::BLACK);
        pen.text("Score 10", Vec2::ZERO, &style);
        pen.text(&lines[number % count], Vec2::new(-64.0, -32.0), &style);
        number += 1;
        Ok(())
    });
    let [fresh, known] = [(); 2].map(|()| (0..count).map(|_| film.shoot()).collect::<Vec<_>>());
    for (fresh, known) in fresh.iter().zip(&known) {
        assert!(fresh.0 == known.0, "a glyph was missing when it was first used");
        let has_ink = |cell: UVec2| {
            fresh.places().any(|at| at / UVec2::new(8, 16) == cell && fresh.at(at.x, at.y) != BLACK)
        };
        assert!(has_ink(UVec2::ZERO) && (0..8).all(|column| has_ink(UVec2::new(column, 2))));
    }
    let score = |picture: &Picture| picture.0.rgba()[..64 * 16 * 4].to_vec();
    assert!(fresh.iter().all(|picture| score(picture) == score(&fresh[0])));
}

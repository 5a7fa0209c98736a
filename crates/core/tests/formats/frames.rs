//! What a frame promises to scenes and to renderers.

use std::sync::Arc;

use caique_core::glam::{Affine3A, Vec2, Vec3, Vec4};
use caique_core::*;

#[test]
fn what_is_drawn_can_go_to_other_threads() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Frame, InstanceRun, SpriteRun, CanvasItem<'_>, RenderStats, WindowRequest)>();
    is_shared::<(Image, Texture, Mesh, Material, Shader, Font, Sky, Fog, TextStyle)>();
    is_shared::<(Camera, Light, RenderObject, Sprite, Shape, Text, UiButton, Screen)>();
}

#[test]
fn the_packed_numbers_of_a_run_are_those_of_its_objects() {
    let instance = |x: f32| Instance::new(&Affine3A::from_translation(Vec3::X * x), Color::rgb(x, 0.5, 0.25));
    let mut run = InstanceRun::default();
    assert_eq!(run.packed(), Some(&[][..]));
    run.fill([0.0, 0.5, 1.0].map(instance));
    assert_eq!(run.packed().unwrap(), Vec::from_iter(run.instances().map(|instance| instance.packed())));
    let last = [Vec4::X.with_w(1.0), Vec4::Y.with_w(0.5), Vec4::Z.with_w(0.25), Vec4::X.with_w(1.0)];
    assert_eq!((run.packed().unwrap()[2], run.get(3)), (last, None));
}

#[test]
fn a_list_and_its_stretches_give_the_same_items_in_order() {
    let sprite = Sprite::new(Assets::default().add_texture(Image::filled(1, 1, [255; 4]).unwrap()));
    let places = [1.0, 2.0].map(|x| Affine3A::from_translation(Vec3::X * x));
    let (mut run, mut frame) = (SpriteRun::default(), Frame::default());
    run.fill(places.iter().map(|place| (&sprite, place)));
    frame.world().text("first", Vec2::ZERO, &TextStyle::default());
    frame.push_sprites(&Arc::new(run));
    frame.push_sprites(&Arc::default());
    frame.world().at(Vec2::X * 3.0).circle(Vec2::ZERO, 1.0, Color::WHITE);

    let list = frame.world_list();
    assert_eq!(Vec::from_iter(list.items().map(|item| item.origin().x)), [0.0, 1.0, 2.0, 3.0]);
    let counts = list.stretches().map(|part| (part.singles().count(), part.sprites().map(SpriteRun::len)));
    assert_eq!(Vec::from_iter(counts), [(1, Some(2)), (1, None)]);
}

#[test]
fn a_buttons_layer_is_added_to_the_pens_as_any_components_is() {
    let (button, mut frame) = (UiButton::default().with_label("Play").with_layer(3), Frame::default());
    let mut pen = frame.world().with_layer(10);
    pen.button(&button, ButtonState::Idle);
    pen.button_with_picture(&button, ButtonState::Idle, |pen| pen.circle(Vec2::ZERO, 1.0, Color::WHITE));
    assert_eq!(Vec::from_iter(frame.world_list().items().map(|item| item.layer())), [13; 4]);
}

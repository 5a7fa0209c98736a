//! The Rust examples in the manual, as doctests. They are here because a published package cannot reach files outside
//! itself.

#[doc = include_str!("../../docs/scenes.md")]
struct Scenes;

#[doc = include_str!("../../docs/saving.md")]
struct Saving;

#[doc = include_str!("../../docs/shipping.md")]
struct Shipping;

#[doc = include_str!("../../docs/assets.md")]
struct Assets;

#[doc = include_str!("../../docs/architecture.md")]
struct Architecture;

#[doc = include_str!("../../docs/scripting.md")]
struct Scripting;

#[doc = include_str!("../../docs/input.md")]
struct Input;

#[doc = include_str!("../../docs/worlds.md")]
struct Worlds;

#[doc = include_str!("../../docs/collision.md")]
struct Collision;

#[doc = include_str!("../../docs/tilemaps.md")]
struct Tilemaps;

#[doc = include_str!("../../docs/models.md")]
struct Models;

#[doc = include_str!("../../docs/text.md")]
struct Text;

#[doc = include_str!("../../docs/ui.md")]
struct Buttons;

#[doc = include_str!("../../docs/2d.md")]
struct Flat;

#[doc = include_str!("../../docs/sound.md")]
struct Sound;

#[doc = include_str!("../../docs/testing.md")]
struct Testing;

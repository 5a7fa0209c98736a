//! The Rust examples in the manual, as doctests. They are here because a published package cannot reach files outside
//! itself. The tests in `tests/sandbox/manual` hold this list to the folder, and try every other kind of block.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/2d.md")]
struct Flat;

#[doc = include_str!("../../docs/architecture.md")]
struct Architecture;

#[doc = include_str!("../../docs/assets.md")]
struct Assets;

#[doc = include_str!("../../docs/collision.md")]
struct Collision;

#[doc = include_str!("../../docs/command-line.md")]
struct CommandLine;

#[doc = include_str!("../../docs/depending.md")]
struct Depending;

#[doc = include_str!("../../docs/drawing-costs.md")]
struct DrawingCosts;

#[doc = include_str!("../../docs/formats.md")]
struct Formats;

#[doc = include_str!("../../docs/games.md")]
struct Games;

#[doc = include_str!("../../docs/graphics.md")]
struct Graphics;

#[doc = include_str!("../../docs/input.md")]
struct Input;

#[doc = include_str!("../../docs/lighting.md")]
struct Lighting;

#[doc = include_str!("../../docs/limits.md")]
struct Limits;

#[doc = include_str!("../../docs/luau.md")]
struct Luau;

#[doc = include_str!("../../docs/models.md")]
struct Models;

#[doc = include_str!("../../docs/modules.md")]
struct Modules;

#[doc = include_str!("../../docs/performance.md")]
struct Performance;

#[doc = include_str!("../../docs/saving.md")]
struct Saving;

#[doc = include_str!("../../docs/scenes.md")]
struct Scenes;

#[doc = include_str!("../../docs/scripting.md")]
struct Scripting;

#[doc = include_str!("../../docs/setup.md")]
struct Setup;

#[doc = include_str!("../../docs/shaders.md")]
struct Shaders;

#[doc = include_str!("../../docs/shipping.md")]
struct Shipping;

#[doc = include_str!("../../docs/sound.md")]
struct Sound;

#[doc = include_str!("../../docs/testing.md")]
struct Testing;

#[doc = include_str!("../../docs/text.md")]
struct Text;

#[doc = include_str!("../../docs/tilemaps.md")]
struct Tilemaps;

#[doc = include_str!("../../docs/tutorial.md")]
struct Tutorial;

#[doc = include_str!("../../docs/ui.md")]
struct Ui;

#[doc = include_str!("../../docs/windows.md")]
struct Windows;

#[doc = include_str!("../../docs/worlds.md")]
struct Worlds;

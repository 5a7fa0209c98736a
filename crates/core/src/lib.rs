//! The vocabulary, the contracts and the app loop of the Caique game engine.
//!
//! Core says what things are, and modules say how. Every module depends on this crate and on no other module,
//! so any of them can be used alone or replaced. Core itself needs no native library.
//!
//! | Contract | Job |
//! |---|---|
//! | [`WindowSystem`], [`Window`] | open windows, poll their events, hand out a [`Surface`] |
//! | [`RendererFactory`], [`Renderer`] | draw a [`Frame`] to a surface, and read pixels back |
//! | [`AssetManagerFactory`], [`AssetManager`], [`Loader`] | resolve [`Handle`]s, load and free assets |
//! | [`SceneBuilder`], [`Scene`] | make a scene from its file; update and draw it |
//! | [`Entities`] | reach a scene's entities by id and by name |
//! | [`Audio`], [`Mixer`] | decode [`Sound`]s, and mix [`Voice`]s |
//! | [`Script`] | a game's own behaviour |
//! | [`ScriptLanguage`], [`ScriptFile`] | make scripts from files |
//!
//! An [`Engine`] wires implementations together, and starts an [`App`].
//!
//! # With no module
//!
//! [`Services`] stand in for an app, so scripts and scenes run in a loop of your own. [`Assets::default`] holds the
//! assets that code makes, and [`Assets::memory`] reads them from bytes.
//!
//! ```
//! use caique_core::{Assets, Context, Event, KeyCode, Result, Script, ScriptCall, ScriptList, ScriptRegistry};
//! use caique_core::{Services, Value};
//!
//! #[derive(Default, serde::Serialize, serde::Deserialize)]
//! struct Bell {
//!     note: String,
//! }
//!
//! impl Script for Bell {
//!     fn on_update(&mut self, cx: &mut Context, _dt: f32) -> Result {
//!         if cx.input().just_pressed(KeyCode::Space) {
//!             cx.raise(Event::custom("rung", self.note.as_str()));
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut registry = ScriptRegistry::default();
//! registry.add::<Bell>("Bell");
//! let (mut services, mut scripts) = (Services::new(Assets::default(), registry), ScriptList::default());
//! let call = ScriptCall::new("Bell").with_parameters(Value::from_json(r#"{ "note": "A" }"#)?);
//! scripts.prepare(&Context::new(&mut services), [&call]);
//! scripts.attach(&mut Context::new(&mut services));
//!
//! services.begin_frame(0.02);
//! services.apply(&Event::press(KeyCode::Space));
//! scripts.update(&mut Context::new(&mut services), 0.02);
//! let (_, event) = services.next_raised().ok_or("it did not ring")?;
//! assert_eq!(event.named("rung").and_then(Value::as_str), Some("A"));
//! # Ok::<(), caique_core::Error>(())
//! ```
//!
//! # Units
//!
//! Space is right-handed with +Y up, angles are in radians, time is in seconds, and colours are sRGB.

/// Implements `Debug` for types whose contents are closures, trait objects, or too many to show.
macro_rules! opaque_debug {
    ($($type:ident),*) => {$(
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($type)).finish_non_exhaustive()
            }
        }
    )*};
}

mod app;
mod asset;
mod background;
mod canvas;
mod diagnostic;
mod draw;
mod input;
pub mod limits;
mod map;
mod model;
mod random;
mod replay;
mod save;
mod scene;
#[cfg(feature = "_schemas")]
mod schema;
mod script;
mod sorting;
mod sound;
mod space;
mod text;
mod time;
mod value;
mod window;

pub use app::{
    App, AppFile, CheckReport, Engine, FrameStats, LoadingPolicy, PackReport, RunOptions, Services, UnitId,
    UnitRequest, UnloadingPolicy,
};
pub use asset::{
    AnyAsset, Asset, AssetFile, AssetFiles, AssetId, AssetKind, AssetManager, AssetManagerFactory,
    AssetRequest, AssetSettings, AssetState, Assets, Handle, Key, LoadContext, Loader, Naming, OpenedApp,
    PackRequest, UntypedHandle, UntypedLoader, WeakHandle, normalize_path,
};
pub use background::spawn_in_background;
pub use canvas::{
    Anchor, ButtonState, Canvas, CanvasContent, CanvasImage, CanvasItem, CanvasList, CanvasStretch,
    CanvasView, Figure, Flip, ImageStyle, Letterbox, Paint, Rect, Region, Scaling, Screen, Shape, ShapeKind,
    Sprite, SpriteAnimation, SpriteFrame, SpriteRun, UiButton,
};
pub use diagnostic::{
    Error, Location, Reporter, Result, Severity, Source, catch_panic, nearest_name, same_name,
};
pub use draw::{
    AlphaMode, Batch, Camera, Color, DebugLine, Filter, Fog, Frame, Image, Instance, InstanceRun,
    JointWeights, Light, LightKind, Material, Mesh, Projection, RenderContext, RenderObject, RenderStats,
    Renderer, RendererFactory, Shader, SkinnedInstance, Sky, Submesh, Texture, ToneMapping, Topology,
    Uniform, UniformType, UniformValue, Uniforms, Vertex, Wrap,
};
pub use glam;
pub use input::{
    Button, Control, Event, GamepadButton, GamepadId, GamepadReading, Input, InputMark, InputState,
    InputTracker, KeyCode, MouseButton, Stick, Trigger,
};
pub use map::{
    Map, MapLayer, MapObject, MapOrientation, MapSettings, PlacedTile, Tile, TileChanges, TileFrame,
    TileGrid, TileKind, Tilemap,
};
pub use model::{
    Channel, ChannelTarget, Clip, ClipOptions, Interpolation, Model, ModelInstance, ModelNode, PlayingClip,
    Skin,
};
pub use random::Random;
pub use replay::Journal;
#[cfg(feature = "_schemas")]
pub use replay::ReplayFile;
pub use scene::{
    BuildContext, BuiltScene, Contact, Entities, Entity, EntityDescription, Func, GroupReport, Hit, Prefab,
    ReloadRequest, SaveRequest, SavedScene, Scene, SceneBuilder, SceneFile, SceneRequest, ScriptQueue,
    ScriptedScene, SpatialFilter, TimerId, UpdateReport,
};
pub use script::{
    Context, Hook, Script, ScriptCall, ScriptCalls, ScriptEdit, ScriptFile, ScriptKind, ScriptLanguage,
    ScriptList, ScriptRegistry,
};
#[doc(hidden)]
pub use sorting::{CompactCollect, CompactSort};
pub use sound::{
    Audio, AudioOutput, AudioRequest, AudioSource, Mixer, Sound, SoundData, SoundFile, SoundId, SoundRequest,
    Voice,
};
pub use space::{Angle, Bounds, Conventions, Ray, Transform};
pub use text::{Align, Font, FontKey, Glyph, Text, TextLine, TextStyle, VerticalAlign};
pub use time::{Allowance, Clock, FixedSteps, ManualClock, SystemClock, Time};
pub use value::{Decoder, NamedValues, Required, Value, ValueKind};
pub use window::{Cursor, OpenGlContext, Surface, Window, WindowRequest, WindowSettings, WindowSystem};

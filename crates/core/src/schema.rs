//! The JSON Schemas of the types that read themselves by hand. Those of the other types are derived.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::input::{ActionList, BindingKeys, Bindings, source_names};
use crate::{
    Angle, Asset, Button, Color, EntityDescription, Filter, Font, Handle, Image, Map, Mesh, Model, Prefab,
    Region, SceneFile, ScriptCalls, Texture, Uniforms, Value, WindowSettings, Wrap,
};

pub(crate) struct Components;
/// A handle, or any of the ways to write "the default".
pub(crate) struct OrDefault<T>(PhantomData<T>);
pub(crate) struct Reference;
pub(crate) struct Rotation;
pub(crate) struct Stage;
pub(crate) struct Unit;
struct Binding;
struct ScriptName;
struct ScriptParameters;
struct Wraps;

macro_rules! schemas {
    ($($type:ident => |$generator:pat_param| $schema:tt)*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    Value => |_| {}
    Angle => |_| {
        "description": "Radians, or a string such as \"90deg\".",
        "type": ["number", "string"],
        "pattern": r"^\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([Ee][-+]?[0-9]+)?\s*([Dd][Ee][Gg]|°|[Rr][Aa][Dd])\s*$",
    }
    Color => |_| {
        "description": "sRGB: \"#rrggbb\", \"#rrggbbaa\", or 3 or 4 numbers from 0 to 1 or out of 255.",
        "type": ["string", "array"],
        "pattern": r"^\s*#[0-9A-Fa-f]{6}([0-9A-Fa-f]{2})?\s*$",
        "items": { "type": "number", "minimum": 0, "maximum": 255 },
        "minItems": 3,
        "maxItems": 4,
    }
    Region => |_| {
        "description": "[x, y, width, height], in pixels from the image's top left.",
        "type": "array",
        "items": { "type": "integer", "minimum": 0, "maximum": 16384 },
        "minItems": 4,
        "maxItems": 4,
    }
    Rotation => |generator| {
        "description": "Three angles [x, y, z], turning about Z, then X, then Y; or a quaternion [x, y, z, w].",
        "anyOf": [generator.subschema_for::<[Angle; 3]>(), generator.subschema_for::<[f32; 4]>()],
    }
    Reference => |_| { "description": "A path or a uuid.", "type": ["string", "integer"], "minimum": 0 }
    Mesh => |_| {
        "description": "A `.mesh.json` file.",
        "type": "object",
        "properties": { "resource": { "description": "The path of an `.obj` file.", "type": "string" } },
        "required": ["resource"],
    }
    Model => |_| {
        "description": "A `.model.json` file.",
        "type": "object",
        "properties": { "resource": { "description": "The path of a `.gltf` or `.glb` file.", "type": "string" } },
        "required": ["resource"],
    }
    Font => |_| {
        "description": "A `.font.json` file.",
        "type": "object",
        "properties": { "resource": { "description": "The path of a `.ttf` or `.otf` file.", "type": "string" } },
        "required": ["resource"],
    }
    Map => |_| {
        "description": "A `.map.json` file.",
        "type": "object",
        "properties": { "resource": { "description": "The path of a `.tmx` file.", "type": "string" } },
        "required": ["resource"],
    }
    Image => |_| {
        "description": "An `.img.json` file.",
        "type": "object",
        "properties": {
            "resource": {
                "description": "The path of a PNG, JPEG, BMP, TGA, GIF, WebP or HDR file.",
                "type": "string",
            },
        },
        "required": ["resource"],
    }
    Wraps => |generator| { "anyOf": [generator.subschema_for::<Wrap>(), generator.subschema_for::<[Wrap; 2]>()] }
    Stage => |_| {
        "type": ["object", "string"],
        "properties": { "resource": { "description": "The path of a GLSL file.", "type": "string" } },
        "required": ["resource"],
    }
    Uniforms => |_| {
        "description": "Each sets `u_` and its name: a number, a vector, [type, value], or an object or a list of these.",
        "type": "object",
    }
    Button => |_| {
        "description": "A key, a mouse button or a gamepad button; or, as a whole binding, a stick or a set of keys.",
        "type": "string",
        "examples": source_names(),
    }
    Bindings => |generator| {
        "description": "One binding, or a list of them.",
        "anyOf": [
            generator.subschema_for::<Vec<Option<Binding>>>(),
            generator.subschema_for::<Option<Binding>>(),
        ],
    }
    Binding => |generator| { "anyOf": [generator.subschema_for::<Button>(), generator.subschema_for::<BindingKeys>()] }
    ActionList => |generator| { "type": "object", "additionalProperties": generator.subschema_for::<Bindings>() }
    ScriptName => |_| { "description": "The name of a registered script.", "type": "string" }
    ScriptParameters => |_| { "description": "Scripts by name, each with its parameters.", "type": "object" }
    ScriptCalls => |generator| {
        "anyOf": [
            {
                "type": "array",
                "items": {
                    "anyOf": [
                        generator.subschema_for::<ScriptName>(),
                        generator.subschema_for::<ScriptParameters>(),
                        { "type": "null" },
                    ],
                },
            },
            generator.subschema_for::<ScriptParameters>(),
        ],
    }
    Unit => |generator| {
        "description": "[window, scene] or [window, scene, scripts]. The scene may be a name from `scenes`.",
        "type": "array",
        "items": [
            generator.subschema_for::<OrDefault<WindowSettings>>(),
            generator.subschema_for::<OrDefault<SceneFile>>(),
            generator.subschema_for::<Option<ScriptCalls>>(),
        ],
        "minItems": 2,
        "maxItems": 3,
    }
}

/// An image and the way to sample it. Texture coordinate (0, 0) is the image's top left.
#[derive(JsonSchema)]
#[schemars(rename = "Texture", extend("anyOf" = [{ "required": ["image"] }, { "required": ["channels"] }]))]
#[allow(dead_code, reason = "only its shape is wanted")]
struct TextureKeys {
    /// The pixels.
    image: Option<Handle<Image>>,
    /// Images that each take the place of one channel.
    channels: Option<TextureChannels>,
    /// How it is read between pixels.
    #[schemars(default)]
    filter: Filter,
    /// How it is read beyond its edges: one word, or one for the sides and one for above and below.
    #[schemars(with = "Option<Wraps>", extend("default" = "repeat"))]
    wrap: (),
    /// Whether smaller copies are used at a distance, which stops shimmer.
    #[schemars(default, extend("default" = true))]
    mipmaps: bool,
    /// Multiplies the texture coordinates: 2 shows the image twice.
    #[schemars(default, extend("default" = [1, 1]))]
    scale: [f32; 2],
    /// Turns the texture coordinates counter-clockwise, after `scale`.
    #[schemars(default)]
    rotation: Angle,
    /// Is added to the texture coordinates, last.
    #[schemars(default)]
    offset: [f32; 2],
}

#[derive(JsonSchema)]
#[allow(dead_code, reason = "only its shape is wanted")]
struct TextureChannels {
    /// The image whose red is used.
    red: Option<Handle<Image>>,
    /// The image whose green is used.
    green: Option<Handle<Image>>,
    /// The image whose blue is used.
    blue: Option<Handle<Image>>,
    /// The image whose alpha is used, or its green if it is opaque.
    alpha: Option<Handle<Image>>,
}

/// Implements `JsonSchema` for a type that is written out where it is used.
macro_rules! inlined {
    ($([$($bounds:tt)*] $type:ty => |$generator:pat_param| $schema:expr;)*) => {$(
        impl<$($bounds)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

inlined! {
    [] Texture => |generator| generator.subschema_for::<TextureKeys>();
    [] crate::Sound => |generator| generator.subschema_for::<crate::sound::SoundKeys>();
    [] Prefab => |generator| generator.subschema_for::<EntityDescription>();
    // Only the scene builder knows the components, so it gives this definition.
    [] Components => |_| Schema::new_ref("#/definitions/Components".into());
    [T: Asset + JsonSchema] OrDefault<T> => |generator| json_schema!({
        "anyOf": [generator.subschema_for::<Handle<T>>(), { "$ref": "#/definitions/Default" }],
    });
    [T: Asset + JsonSchema] Handle<T> => |generator| json_schema!({
        "anyOf": [generator.subschema_for::<Reference>(), generator.subschema_for::<T>()],
    });
}

//! The built-in kinds of asset.

mod font;
mod gltf;
mod image;
mod mesh;
mod obj;
mod shapes;
mod texture;
mod tmx;

use std::marker::PhantomData;
use std::sync::Arc;

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use caique_core::{
    AppFile, Asset, AssetKind, Font, Image, LoadContext, Loader, Material, Mesh, Prefab, Result, SceneFile,
    Shader, Texture, UntypedLoader, Value, WindowSettings,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Not every exporter pads.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(crate) fn built_in() -> Vec<UntypedLoader> {
    vec![
        UntypedLoader::new(Json::<AppFile>(PhantomData)),
        UntypedLoader::new(Json::<WindowSettings>(PhantomData)),
        UntypedLoader::new(Json::<SceneFile>(PhantomData)),
        UntypedLoader::new(Json::<Material>(PhantomData)),
        UntypedLoader::new(PrefabLoader),
        UntypedLoader::new(ShaderLoader),
        UntypedLoader::new(mesh::MeshLoader),
        UntypedLoader::new(gltf::ModelLoader),
        UntypedLoader::new(font::FontLoader),
        UntypedLoader::new(tmx::MapLoader),
        UntypedLoader::new(image::ImageLoader),
        UntypedLoader::new(texture::TextureLoader),
    ]
}

/// The kind of the asset that is called `builtin:` and this name.
pub(crate) fn kind_of_built_in(name: &str) -> Option<AssetKind> {
    let kinds = [(&shapes::NAMES[..], AssetKind::of::<Mesh>()), (&font::NAMES, AssetKind::of::<Font>())];
    let found =
        kinds.into_iter().find(|(names, _)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
    found.map(|(_, kind)| kind)
}

/// What follows `builtin:`, if `reference` begins so.
pub(crate) fn built_in_name(reference: &str) -> Option<&str> {
    reference
        .split_once(':')
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("builtin"))
        .map(|(_, name)| name)
}

/// Whether a JSON file of the kind `given` will do where `wanted` is expected.
pub(crate) fn stands_in_for(given: AssetKind, wanted: AssetKind) -> bool {
    given == AssetKind::of::<Image>() && wanted == AssetKind::of::<Texture>()
}

/// A kind that is nothing but its keys.
struct Json<T>(PhantomData<fn() -> T>);

impl<T: Asset + DeserializeOwned> Loader for Json<T> {
    type Asset = T;

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<T>> {
        cx.decode(description).map(Arc::new)
    }
}

struct PrefabLoader;

impl Loader for PrefabLoader {
    type Asset = Prefab;

    fn load(&self, description: &Value, _: &LoadContext<'_>) -> Result<Arc<Prefab>> {
        Ok(Arc::new(Prefab::new(description.clone())))
    }
}

/// A description that only points to a raw file.
#[derive(Deserialize)]
struct Wrapper {
    resource: Value,
}

impl Wrapper {
    /// The asset of the raw file, shared with whatever names that file directly.
    fn load<T: Asset>(description: &Value, cx: &LoadContext<'_>) -> Result<Arc<T>> {
        let Self { resource } = cx.decode(description)?;
        if resource.as_str().is_none_or(|path| AssetKind::of::<T>().matches(path)) {
            return Err(resource.expected(format_args!("the path of a raw {} file", T::NAME)));
        }
        cx.assets().load(&cx.assets().resolve::<T>(&resource)?)
    }
}

struct ShaderLoader;

impl Loader for ShaderLoader {
    type Asset = Shader;

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Shader>> {
        #[derive(Deserialize)]
        struct Stages {
            vertex: Value,
            fragment: Value,
        }
        let read = |stage: Value| match stage.as_str() {
            Some(_) => cx.read_text(&stage),
            None => cx.read_text(&cx.decode::<Wrapper>(&stage)?.resource),
        };
        let Stages { vertex, fragment } = cx.decode(description)?;
        let (vertex, fragment) = (read(vertex), read(fragment));
        if let (Err(_), Err(second), true) = (&vertex, &fragment, cx.settings().is_checking) {
            cx.assets().reporter().report(second.clone());
        }
        Ok(Arc::new(Shader::from_glsl(vertex?, fragment?)))
    }
}

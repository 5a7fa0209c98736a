//! Materials, with their textures and images. Only those that a mesh uses are made.

use caique_core::glam::Affine2;
use caique_core::{
    AlphaMode, AssetFile, Filter, Handle, Image, Material, Result, Severity, Texture, Value, Wrap, limits,
};
use foldhash::HashMap;
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::texture::{Info, MagFilter, MinFilter, WrappingMode};
use gltf::json::{self, Index};

use super::container::{Target, follow};
use super::document::{Document, Part};
use super::primitive::color;
use crate::loaders::image::from_file;

/// The most that a model's embedded images may decode to: two of the largest size.
const IMAGE_BYTES: u64 = 2 * 4 * (limits::IMAGE_SIDE as u64).pow(2);

pub(super) struct Materials<'a> {
    document: &'a Document<'a>,
    /// Each with the set of texture coordinates that it reads.
    made: HashMap<Option<usize>, (Handle<Material>, u32)>,
    /// By their places and the bits of their transforms.
    textures: HashMap<(usize, [u32; 6]), Handle<Texture>>,
    images: HashMap<usize, Handle<Image>>,
    image_bytes: u64,
}

impl<'a> Materials<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        let (made, textures, images) = Default::default();
        Self { document, made, textures, images, image_bytes: 0 }
    }

    pub(super) fn get(
        &mut self,
        index: Option<Index<json::Material>>,
        from: &Value,
    ) -> Result<(Handle<Material>, u32)> {
        let key = index.map(|index| index.value());
        if let Some(made) = self.made.get(&key) {
            return Ok(made.clone());
        }
        let (material, uv_set) = match index {
            Some(index) => self.make(self.document.materials.get(index, from)?)?,
            None => (Material::default().with_metallic(1.0).with_roughness(1.0), 0),
        };
        Ok(self.made.entry(key).or_insert((self.document.cx.assets().add(material), uv_set)).clone())
    }

    fn make(&mut self, given: &Part<json::Material>) -> Result<(Material, u32)> {
        let (pbr, extensions) = (&given.pbr_metallic_roughness, given.extensions.as_ref());
        let [r, g, b] = given.emissive_factor.0;
        // Older exporters put the strength in the colour.
        let excess = r.max(g).max(b).max(1.0);
        let strength =
            extensions.and_then(|all| all.emissive_strength.as_ref()).map(|own| own.emissive_strength.0);
        let mut material = Material::default()
            .with_color(color(pbr.base_color_factor.0))
            .with_metallic(pbr.metallic_factor.0.clamp(0.0, 1.0))
            .with_roughness(pbr.roughness_factor.0.clamp(0.0, 1.0))
            .with_normal_scale(given.normal_texture.as_ref().map_or(1.0, |normal| normal.scale))
            .with_occlusion_strength(
                given.occlusion_texture.as_ref().map_or(1.0, |own| own.strength.0.clamp(0.0, 1.0)),
            )
            .with_emissive(color([r / excess, g / excess, b / excess, 1.0]))
            .with_emissive_intensity((strength.unwrap_or(1.0) * excess).clamp(0.0, f32::MAX))
            .with_unlit(extensions.is_some_and(|all| all.unlit.is_some()))
            .with_double_sided(given.double_sided)
            .with_alpha_cutoff(given.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0.max(0.0)))
            .with_alpha(match given.valid(given.alpha_mode, "alphaMode")? {
                json::material::AlphaMode::Opaque => AlphaMode::Opaque,
                json::material::AlphaMode::Mask => AlphaMode::Mask,
                json::material::AlphaMode::Blend => AlphaMode::Blend,
            });
        let (own, pbr, mut uv_set) = (&given.written, &given.key("pbrMetallicRoughness"), None);
        material.texture = self.slot(pbr.field("baseColorTexture"), &mut uv_set)?;
        material.normal_texture = self.slot(own.field("normalTexture"), &mut uv_set)?;
        material.metallic_roughness_texture =
            self.slot(pbr.field("metallicRoughnessTexture"), &mut uv_set)?;
        material.emissive_texture = self.slot(own.field("emissiveTexture"), &mut uv_set)?;
        material.occlusion_texture = self.slot(own.field("occlusionTexture"), &mut uv_set)?;
        Ok((material, uv_set.unwrap_or(0)))
    }

    /// One texture of a material. A mesh has one set of coordinates, and the first texture chooses it.
    fn slot(&mut self, written: Option<Value>, uv_set: &mut Option<u32>) -> Result<Option<Handle<Texture>>> {
        let Some(written) = written.filter(|written| !written.is_null()) else { return Ok(None) };
        let (info, document) = (Part::<Info>::read(written)?, self.document);
        let moved = info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref());
        let set = moved.and_then(|moved| moved.tex_coord).unwrap_or(info.tex_coord);
        if *uv_set.get_or_insert(set) != set {
            let warning =
                info.written.error("this texture is left out: it needs a second set of texture coordinates");
            let warning = warning.with_help("give all the textures of a material the same UV map");
            document.cx.assets().reporter().report(warning.with_severity(Severity::Warning));
            return Ok(None);
        }
        let transform = moved.map_or(Affine2::IDENTITY, transform);
        let key = (info.index.value(), transform.to_cols_array().map(f32::to_bits));
        if let Some(made) = self.textures.get(&key) {
            return Ok(Some(made.clone()));
        }
        let given = document.textures.get(info.index, &info.key("index"))?;
        let webp = || given.key("extensions").field("EXT_texture_webp")?.field("source");
        // With neither, its image is in an extension that has been named as unsupported.
        let Some(source) = given.written.field("source").or_else(webp) else { return Ok(None) };
        let mut texture = Texture::new(self.image(source.decode()?, &source)?)
            .with_filter(document.cx.settings().texture_filter)
            .with_transform(transform);
        if let Some(sampler) = given.sampler {
            texture = sampled(texture, document.samplers.get(sampler, &given.key("sampler"))?)?;
        }
        Ok(Some(self.textures.entry(key).or_insert(document.cx.assets().add(texture)).clone()))
    }

    fn image(&mut self, index: Index<json::Image>, from: &Value) -> Result<Handle<Image>> {
        if let Some(made) = self.images.get(&index.value()) {
            return Ok(made.clone());
        }
        let (given, cx) = (self.document.images.get(index, from)?, self.document.cx);
        let target = match given.buffer_view {
            Some(view) => Target::Data(self.document.view(view, &given.key("bufferView"))?.0.to_vec()),
            None if given.uri.is_some() => follow(&given.key("uri"), cx)?,
            None => return Err(given.written.error("this image has neither a `uri` nor a `bufferView`")),
        };
        let handle = match target {
            Target::File(path) => cx.assets().resolve(&path)?,
            Target::Data(bytes) => {
                let file = AssetFile::new(format!("`images[{index}]`"), String::new(), bytes);
                let image = from_file(file).map_err(|error| error.at(given.written.location()))?;
                self.image_bytes += image.rgba().len() as u64;
                if self.image_bytes > IMAGE_BYTES {
                    return Err(limits::file_too_large("the sum of its images", IMAGE_BYTES));
                }
                cx.assets().add(image)
            }
        };
        Ok(self.images.entry(index.value()).or_insert(handle).clone())
    }
}

fn transform(moved: &TextureTransform) -> Affine2 {
    // The angle is counter-clockwise in an image whose V points down.
    Affine2::from_scale_angle_translation(moved.scale.0.into(), -moved.rotation.0, moved.offset.0.into())
}

fn sampled(mut texture: Texture, sampler: &Part<json::texture::Sampler>) -> Result<Texture> {
    let wrap = |mode, key| {
        sampler.valid(mode, key).map(|mode| match mode {
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::Repeat => Wrap::Repeat,
        })
    };
    texture.wrap = wrap(sampler.wrap_s, "wrapS")?;
    texture.vertical_wrap = Some(wrap(sampler.wrap_t, "wrapT")?).filter(|&wrap| wrap != texture.wrap);
    if let Some(filter) = sampler.mag_filter {
        let is_nearest = sampler.valid(filter, "magFilter")? == MagFilter::Nearest;
        texture.filter = if is_nearest { Filter::Nearest } else { Filter::Linear };
    }
    if let Some(filter) = sampler.min_filter {
        texture.mipmaps =
            !matches!(sampler.valid(filter, "minFilter")?, MinFilter::Nearest | MinFilter::Linear);
    }
    Ok(texture)
}

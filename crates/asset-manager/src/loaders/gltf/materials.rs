//! Materials, with their textures and images. Only those that a mesh uses are made.

use caique_core::glam::Affine2;
use caique_core::{
    AlphaMode, AssetFile, Filter, Handle, Image, Material, Result, Severity, Texture, Value, Wrap, limits,
};
use foldhash::HashMap;

use super::container::{Target, follow};
use super::document::{Document, Part};
use super::json::{self, Index, Slot, TextureTransform};
use super::primitive::color;
use crate::loaders::image::from_file;

/// The most that a model's embedded images may decode to: two of the largest size.
const IMAGE_BYTES: u64 = 2 * 4 * (limits::IMAGE_SIDE as u64).pow(2);

pub(super) struct Materials<'a> {
    document: &'a Document<'a>,
    /// Each with the set of texture coordinates that it reads.
    made: HashMap<Option<Index>, (Handle<Material>, u32)>,
    /// By their places and the bits of their transforms.
    textures: HashMap<(Index, [u32; 6]), Handle<Texture>>,
    images: HashMap<Index, Handle<Image>>,
    image_bytes: u64,
}

impl<'a> Materials<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        let (made, textures, images) = Default::default();
        Self { document, made, textures, images, image_bytes: 0 }
    }

    pub(super) fn get(&mut self, index: Option<Index>, from: &Value) -> Result<(Handle<Material>, u32)> {
        if let Some(made) = self.made.get(&index) {
            return Ok(made.clone());
        }
        let (material, uv_set) = match index {
            Some(index) => self.make(self.document.materials.get(index, from)?)?,
            None => (Material::default().with_metallic(1.0).with_roughness(1.0), 0),
        };
        Ok(self.made.entry(index).or_insert((self.document.cx.assets().add(material), uv_set)).clone())
    }

    fn make(&mut self, given: &Part<json::Material>) -> Result<(Material, u32)> {
        let (pbr, extensions) = (&given.pbr_metallic_roughness, &given.extensions);
        let [r, g, b] = given.emissive_factor.unwrap_or_default();
        // Older exporters put the strength in the colour.
        let excess = r.max(g).max(b).max(1.0);
        let strength = extensions.emission.emissive_strength;
        let mut material = Material::default()
            .with_color(color(pbr.base_color_factor.unwrap_or([1.0; 4])))
            .with_metallic(pbr.metallic_factor.unwrap_or(1.0).clamp(0.0, 1.0))
            .with_roughness(pbr.roughness_factor.unwrap_or(1.0).clamp(0.0, 1.0))
            .with_normal_scale(given.normal_texture.as_ref().and_then(|normal| normal.scale).unwrap_or(1.0))
            .with_occlusion_strength(
                given.occlusion_texture.as_ref().and_then(|own| own.strength).unwrap_or(1.0).clamp(0.0, 1.0),
            )
            .with_emissive(color([r / excess, g / excess, b / excess, 1.0]))
            .with_emissive_intensity((strength.unwrap_or(1.0) * excess).clamp(0.0, f32::MAX))
            .with_unlit(extensions.unlit.is_some())
            .with_double_sided(given.double_sided.unwrap_or(false))
            .with_alpha_cutoff(given.alpha_cutoff.map_or(0.5, |cutoff| cutoff.max(0.0)))
            .with_alpha(match given.alpha_mode.as_deref() {
                Some("OPAQUE") | None => AlphaMode::Opaque,
                Some("MASK") => AlphaMode::Mask,
                Some("BLEND") => AlphaMode::Blend,
                _ => return Err(given.no_such("alphaMode")),
            });
        let (own, metal, mut uv_set) = (&given.written, &given.key("pbrMetallicRoughness"), None);
        let mut slot = |slot: &Option<Slot>, owner: &Value, key| match slot {
            Some(slot) => self.slot(&Part::of(slot, owner.field(key).unwrap_or_default()), &mut uv_set),
            None => Ok(None),
        };
        material.texture = slot(&pbr.base_color_texture, metal, "baseColorTexture")?;
        material.normal_texture = slot(&given.normal_texture, own, "normalTexture")?;
        material.metallic_roughness_texture =
            slot(&pbr.metallic_roughness_texture, metal, "metallicRoughnessTexture")?;
        material.emissive_texture = slot(&given.emissive_texture, own, "emissiveTexture")?;
        material.occlusion_texture = slot(&given.occlusion_texture, own, "occlusionTexture")?;
        Ok((material, uv_set.unwrap_or(0)))
    }

    /// One texture of a material. A mesh has one set of coordinates, and the first texture chooses it.
    fn slot(&mut self, info: &Part<&Slot>, uv_set: &mut Option<u32>) -> Result<Option<Handle<Texture>>> {
        let (moved, document) = (&info.extensions.transform, self.document);
        let set = moved.tex_coord.or(info.tex_coord).unwrap_or(0);
        if *uv_set.get_or_insert(set) != set {
            let warning =
                info.written.error("this texture is left out: it needs a second set of texture coordinates");
            let warning = warning.with_help("give all the textures of a material the same UV map");
            document.cx.assets().reporter().report(warning.with_severity(Severity::Warning));
            return Ok(None);
        }
        let transform = transform(moved);
        let key = (info.index, transform.to_cols_array().map(f32::to_bits));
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

    fn image(&mut self, index: Index, from: &Value) -> Result<Handle<Image>> {
        if let Some(made) = self.images.get(&index) {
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
        Ok(self.images.entry(index).or_insert(handle).clone())
    }
}

fn transform(moved: &TextureTransform) -> Affine2 {
    if let TextureTransform { offset: None, rotation: None, scale: None, .. } = moved {
        return Affine2::IDENTITY;
    }
    let (scale, offset) = (moved.scale.unwrap_or([1.0; 2]), moved.offset.unwrap_or_default());
    // The angle is counter-clockwise in an image whose V points down.
    Affine2::from_scale_angle_translation(scale.into(), -moved.rotation.unwrap_or(0.0), offset.into())
}

/// The numbers are OpenGL's.
fn sampled(mut texture: Texture, sampler: &Part<json::Sampler>) -> Result<Texture> {
    const NEAREST: u32 = 9728;
    const LINEAR: u32 = 9729;
    let wrap = |mode, key| match mode {
        Some(33_071) => Ok(Wrap::Clamp),
        Some(33_648) => Ok(Wrap::Mirror),
        Some(10_497) | None => Ok(Wrap::Repeat),
        _ => Err(sampler.no_such(key)),
    };
    texture.wrap = wrap(sampler.wrap_s, "wrapS")?;
    texture.vertical_wrap = Some(wrap(sampler.wrap_t, "wrapT")?).filter(|&wrap| wrap != texture.wrap);
    texture.filter = match sampler.mag_filter {
        None => texture.filter,
        Some(NEAREST) => Filter::Nearest,
        Some(LINEAR) => Filter::Linear,
        _ => return Err(sampler.no_such("magFilter")),
    };
    texture.mipmaps = match sampler.min_filter {
        None => texture.mipmaps,
        Some(NEAREST | LINEAR) => false,
        Some(9984..=9987) => true,
        _ => return Err(sampler.no_such("minFilter")),
    };
    Ok(texture)
}

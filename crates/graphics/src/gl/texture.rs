//! Textures and samplers.

use std::cell::Cell;
use std::rc::Rc;

use caique_core::glam::{UVec2, Vec4};
use caique_core::{Error, Filter, Image, Result, Wrap};
use glad_gl::gl;

use super::{Device, Object};

/// Of `GL_EXT_texture_filter_anisotropic`, which the bindings leave out.
const TEXTURE_MAX_ANISOTROPY: gl::GLenum = 0x84FE;

pub(crate) struct Texture {
    pub(super) object: Object,
    pub(super) target: gl::GLenum,
    has_mipmaps: Cell<bool>,
}

impl Texture {
    /// A texture with no storage, left bound.
    pub(super) fn named(device: &Rc<Device>, target: gl::GLenum) -> Self {
        let object = Object::new(device, gl::Gl::GenTextures, gl::Gl::DeleteTextures);
        // SAFETY: the device's invariant.
        unsafe { device.gl.BindTexture(target, object.name) };
        Self { object, target, has_mipmaps: Cell::new(false) }
    }

    /// The same, set to be read smoothly through `levels` mipmaps when it is bound without a sampler.
    pub(super) fn blank(device: &Rc<Device>, target: gl::GLenum, levels: u32) -> Self {
        let texture = Self::named(device, target);
        for (parameter, value) in [
            (gl::TEXTURE_MIN_FILTER, if levels > 1 { gl::LINEAR_MIPMAP_LINEAR } else { gl::LINEAR }),
            (gl::TEXTURE_MAX_LEVEL, levels - 1),
            (gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE),
            (gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE),
        ] {
            // SAFETY: the device's invariant.
            unsafe { device.gl.TexParameteri(target, parameter, value as i32) }
        }
        texture
    }

    /// With `decode_srgb`, shaders read amounts of light; without, the bytes as they are.
    pub(crate) fn new(device: &Rc<Device>, image: &Image, decode_srgb: bool) -> Result<Self> {
        let format = if decode_srgb { gl::SRGB8_ALPHA8 } else { gl::RGBA8 };
        let pixels = image.rgba().as_chunks::<4>().0;
        // SAFETY: four bytes are one RGBA pixel.
        unsafe {
            Self::named(device, gl::TEXTURE_2D).fill(
                image.width(),
                pixels,
                [format, gl::RGBA, gl::UNSIGNED_BYTE],
            )
        }
    }

    /// Rows of `width` pixels as they are, which need no sampler: they are read smoothly, and do not tile.
    pub(crate) fn clamped(
        device: &Rc<Device>,
        width: u32,
        pixels: &[[u8; 4]],
        mipmaps: bool,
    ) -> Result<Self> {
        let levels = if mipmaps { width.max(pixels.len() as u32 / width).ilog2() + 1 } else { 1 };
        let format = [gl::RGBA8, gl::RGBA, gl::UNSIGNED_BYTE];
        // SAFETY: four bytes are one RGBA pixel.
        let texture = unsafe { Self::blank(device, gl::TEXTURE_2D, levels).fill(width, pixels, format)? };
        if mipmaps {
            texture.ensure_mipmaps();
        }
        Ok(texture)
    }

    /// A square of one byte a pixel, which reads as premultiplied white. It is undefined until it is written.
    pub(crate) fn coverage(device: &Rc<Device>, side: u32) -> Self {
        let (texture, gl, side) = (Self::blank(device, gl::TEXTURE_2D, 1), &device.gl, side as i32);
        // SAFETY: the device's invariant. A null pointer asks for storage alone.
        unsafe {
            gl.TexImage2D(
                gl::TEXTURE_2D,
                0,
                gl::R8 as i32,
                side,
                side,
                0,
                gl::RED,
                gl::UNSIGNED_BYTE,
                std::ptr::null(),
            );
            for part in [gl::TEXTURE_SWIZZLE_G, gl::TEXTURE_SWIZZLE_B, gl::TEXTURE_SWIZZLE_A] {
                gl.TexParameteri(gl::TEXTURE_2D, part, gl::RED as i32);
            }
        }
        texture
    }

    /// Writes rows of `width` bytes into a [coverage](Self::coverage) texture.
    pub(crate) fn write_coverage(&self, corner: UVec2, width: u32, bytes: &[u8]) {
        let (gl, [x, y]) = (self.object.gl(), corner.as_ivec2().to_array());
        let (width, height) = (width as i32, (bytes.len() / width as usize) as i32);
        self.pack_rows(1);
        // SAFETY: the device's invariant. With rows packed, the driver reads no more than the slice.
        unsafe {
            gl.BindTexture(self.target, self.object.name);
            gl.TexSubImage2D(
                self.target,
                0,
                x,
                y,
                width,
                height,
                gl::RED,
                gl::UNSIGNED_BYTE,
                bytes.as_ptr().cast(),
            );
        }
    }

    /// Has the driver read rows that follow one another, each padded to `alignment` bytes.
    fn pack_rows(&self, alignment: i32) {
        let gl = self.object.gl();
        // SAFETY: the device's invariant.
        unsafe {
            gl.PixelStorei(gl::UNPACK_ALIGNMENT, alignment);
            for parameter in [gl::UNPACK_ROW_LENGTH, gl::UNPACK_SKIP_ROWS, gl::UNPACK_SKIP_PIXELS] {
                gl.PixelStorei(parameter, 0);
            }
        }
    }

    /// An image as amounts of light, with those above 1 if it has them. It can have no mipmaps.
    pub(crate) fn of_light(device: &Rc<Device>, image: &Image) -> Result<Self> {
        let Some(light) = image.rgb9e5() else { return Self::new(device, image, true) };
        let format = [gl::RGB9_E5, gl::RGB, gl::UNSIGNED_INT_5_9_9_9_REV];
        // SAFETY: a `u32` is one pixel of this format.
        unsafe { Self::named(device, gl::TEXTURE_2D).fill(image.width(), light, format) }
    }

    /// Numbers for a shader to look up, in rows of `width`.
    pub(crate) fn table(device: &Rc<Device>, width: u32, numbers: &[Vec4]) -> Result<Self> {
        // SAFETY: four floats are one RGBA pixel.
        unsafe {
            Self::blank(device, gl::TEXTURE_2D, 1).fill(width, numbers, [gl::RGBA16F, gl::RGBA, gl::FLOAT])
        }
    }

    /// Gives the texture, which must be bound, whole rows of `pixels`.
    ///
    /// # Safety
    ///
    /// A `T` must be one pixel of `parts` and `kind`, and its size a multiple of four bytes.
    unsafe fn fill<T>(
        self,
        width: u32,
        pixels: &[T],
        [format, parts, kind]: [gl::GLenum; 3],
    ) -> Result<Self> {
        let (width, height) = (width as i32, (pixels.len() / width as usize) as i32);
        let (gl, largest) = (self.object.gl(), self.object.device.integer(gl::MAX_TEXTURE_SIZE));
        if width.max(height) > largest {
            return Err(Error::new(format!(
                "{width}x{height} is more than the {largest} pixels a side that this GPU takes"
            )));
        }
        self.pack_rows(4);
        // SAFETY: the device's invariant. With the caller's promise and rows packed, the driver reads no more than
        // the slice.
        unsafe {
            gl.TexImage2D(
                gl::TEXTURE_2D,
                0,
                format as i32,
                width,
                height,
                0,
                parts,
                kind,
                pixels.as_ptr().cast(),
            );
        }
        Ok(self)
    }

    pub(crate) fn ensure_mipmaps(&self) {
        if !self.has_mipmaps.replace(true) {
            // SAFETY: the device's invariant.
            unsafe {
                self.object.gl().BindTexture(self.target, self.object.name);
                self.object.gl().GenerateMipmap(self.target);
            }
        }
    }

    /// Without a sampler, it is read as its own settings say.
    pub(crate) fn bind(&self, unit: u32, sampler: Option<&Sampler>) {
        let gl = self.object.gl();
        // SAFETY: the device's invariant.
        unsafe {
            gl.ActiveTexture(gl::TEXTURE0 + unit);
            gl.BindTexture(self.target, self.object.name);
            gl.BindSampler(unit, sampler.map_or(0, |sampler| sampler.0.name));
        }
    }
}

pub(crate) struct Sampler(Object);

impl Sampler {
    /// `wraps` are for across and for down.
    pub(crate) fn new(device: &Rc<Device>, filter: Filter, wraps: [Wrap; 2], mipmaps: bool) -> Self {
        let object = Object::new(device, gl::Gl::GenSamplers, gl::Gl::DeleteSamplers);
        let (near, far) = match filter {
            Filter::Nearest => (gl::NEAREST, gl::NEAREST_MIPMAP_LINEAR),
            _ => (gl::LINEAR, gl::LINEAR_MIPMAP_LINEAR),
        };
        let [across, down] = wraps.map(|wrap| match wrap {
            Wrap::Clamp => gl::CLAMP_TO_EDGE,
            Wrap::Mirror => gl::MIRRORED_REPEAT,
            _ => gl::REPEAT,
        });
        for (parameter, value) in [
            (gl::TEXTURE_MAG_FILTER, near),
            (gl::TEXTURE_MIN_FILTER, if mipmaps { far } else { near }),
            (gl::TEXTURE_WRAP_S, across),
            (gl::TEXTURE_WRAP_T, down),
        ] {
            // SAFETY: the device's invariant.
            unsafe { device.gl.SamplerParameteri(object.name, parameter, value as i32) }
        }
        // Some drivers would smooth the squares of pixel art with it.
        if let Some(most) = device.anisotropy.filter(|_| mipmaps && filter != Filter::Nearest) {
            // SAFETY: the device's invariant.
            unsafe { device.gl.SamplerParameteri(object.name, TEXTURE_MAX_ANISOTROPY, most) }
        }
        Self(object)
    }
}

//! Textures and samplers.

use std::cell::Cell;
use std::rc::Rc;

use caique_core::{Error, Filter, Image, Result, Wrap};
use glad_gl::gl;

use super::{Device, Object};

pub(crate) struct Texture {
    object: Object,
    has_mipmaps: Cell<bool>,
}

impl Texture {
    /// With `decode_srgb`, shaders read amounts of light; without, the bytes as they are.
    pub(crate) fn new(device: &Rc<Device>, image: &Image, decode_srgb: bool) -> Result<Self> {
        let (width, height) = (image.width() as i32, image.height() as i32);
        let largest = device.integer(gl::MAX_TEXTURE_SIZE);
        if width.max(height) > largest {
            return Err(Error::new(format!(
                "{width}x{height} is more than the {largest} pixels a side that this GPU takes"
            )));
        }
        let object = Object::new(device, gl::Gl::GenTextures, gl::Gl::DeleteTextures);
        let format = if decode_srgb { gl::SRGB8_ALPHA8 } else { gl::RGBA8 } as i32;
        let gl = &device.gl;
        // SAFETY: the device's invariant. `Image` guarantees four bytes for each pixel, and the unpack state
        // that is set here makes the driver read exactly those.
        unsafe {
            gl.BindTexture(gl::TEXTURE_2D, object.name);
            gl.PixelStorei(gl::UNPACK_ALIGNMENT, 4);
            for parameter in [gl::UNPACK_ROW_LENGTH, gl::UNPACK_SKIP_ROWS, gl::UNPACK_SKIP_PIXELS] {
                gl.PixelStorei(parameter, 0);
            }
            gl.TexImage2D(
                gl::TEXTURE_2D,
                0,
                format,
                width,
                height,
                0,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                image.rgba().as_ptr().cast(),
            );
        }
        Ok(Self { object, has_mipmaps: Cell::new(false) })
    }

    pub(crate) fn ensure_mipmaps(&self) {
        if !self.has_mipmaps.replace(true) {
            // SAFETY: the device's invariant.
            unsafe {
                self.object.gl().BindTexture(gl::TEXTURE_2D, self.object.name);
                self.object.gl().GenerateMipmap(gl::TEXTURE_2D);
            }
        }
    }

    pub(crate) fn bind(&self, unit: u32, sampler: &Sampler) {
        let gl = self.object.gl();
        // SAFETY: the device's invariant.
        unsafe {
            gl.ActiveTexture(gl::TEXTURE0 + unit);
            gl.BindTexture(gl::TEXTURE_2D, self.object.name);
            gl.BindSampler(unit, sampler.0.name);
        }
    }
}

pub(crate) struct Sampler(Object);

impl Sampler {
    pub(crate) fn new(device: &Rc<Device>, filter: Filter, wrap: Wrap, mipmaps: bool) -> Self {
        let object = Object::new(device, gl::Gl::GenSamplers, gl::Gl::DeleteSamplers);
        let (near, far) = match filter {
            Filter::Nearest => (gl::NEAREST, gl::NEAREST_MIPMAP_LINEAR),
            _ => (gl::LINEAR, gl::LINEAR_MIPMAP_LINEAR),
        };
        let wrap = match wrap {
            Wrap::Clamp => gl::CLAMP_TO_EDGE,
            Wrap::Mirror => gl::MIRRORED_REPEAT,
            _ => gl::REPEAT,
        };
        for (parameter, value) in [
            (gl::TEXTURE_MAG_FILTER, near),
            (gl::TEXTURE_MIN_FILTER, if mipmaps { far } else { near }),
            (gl::TEXTURE_WRAP_S, wrap),
            (gl::TEXTURE_WRAP_T, wrap),
        ] {
            // SAFETY: the device's invariant.
            unsafe { device.gl.SamplerParameteri(object.name, parameter, value as i32) }
        }
        Self(object)
    }
}

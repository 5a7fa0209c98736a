//! Where a frame is drawn on its way to the window.

use std::rc::Rc;

use caique_core::Result;
use caique_core::glam::UVec2;

use crate::gl::{Device, Framebuffer};

/// Off-screen buffers, for a frame that cannot go straight to the window.
pub(crate) struct Target {
    pub size: UVec2,
    pub samples: u32,
    /// Whether it can blend in linear light.
    pub is_srgb: bool,
    multisampled: Option<Framebuffer>,
    plain: Framebuffer,
}

impl Target {
    pub(crate) fn new(device: &Rc<Device>, size: UVec2, samples: u32, is_srgb: bool) -> Result<Self> {
        let multisampled =
            (samples > 1).then(|| Framebuffer::new(device, size, samples, true, is_srgb)).transpose()?;
        Ok(Self {
            size,
            samples,
            is_srgb,
            plain: Framebuffer::new(device, size, 1, multisampled.is_none(), is_srgb)?,
            multisampled,
        })
    }

    /// What to draw to.
    pub(crate) fn canvas(&self) -> &Framebuffer {
        self.multisampled.as_ref().unwrap_or(&self.plain)
    }

    /// The finished picture, with one sample a pixel.
    pub(crate) fn resolve(&self) -> &Framebuffer {
        if let Some(multisampled) = &self.multisampled {
            multisampled.copy_to(Some(&self.plain));
        }
        &self.plain
    }
}

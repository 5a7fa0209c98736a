//! What the camera sees.

use caique_core::glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4};
use caique_core::{Frame, Letterbox, Projection, Surface, ToneMapping};

use crate::cull::Frustum;

pub(crate) struct View {
    pub clip: Mat4,
    pub frustum: Frustum,
    pub position: Vec3,
    pub forward: Vec3,
    pub is_orthographic: bool,
    /// From the middle of the picture to a corner, in the world: at a depth of 1, if in perspective. It does not
    /// change by a bit as the camera moves.
    pub half_diagonal: f32,
    /// The nearest and farthest depth that is drawn.
    pub depths: [f32; 2],
    /// The bottom left corner of what is drawn in, and its size, in real pixels.
    pub corner: UVec2,
    pub size: UVec2,
    /// What light is multiplied by.
    pub exposure: f32,
    pub tone_mapping: ToneMapping,
}

pub(crate) fn letterbox(frame: &Frame, surface: &Surface) -> Letterbox {
    Letterbox::new(surface.size, surface.scale, frame.camera().map(|(camera, _)| camera))
}

/// The bottom left corner and the size of a letterbox.
pub(crate) fn area(letterbox: &Letterbox, surface: &Surface) -> [UVec2; 2] {
    let (offset, size) = (letterbox.offset(), letterbox.pixels());
    [offset.with_y(surface.size.y - size.y - offset.y), size]
}

impl View {
    pub(crate) fn of(frame: &Frame, surface: &Surface) -> Option<Self> {
        let (camera, placement) = frame.camera()?;
        let letterbox = letterbox(frame, surface);
        let [corner, size] = area(&letterbox, surface);
        let clip_from = |placement| camera.clip_from_world(placement, letterbox.size(), frame.conventions());
        let (clip, lens) = (clip_from(placement), clip_from(Affine3A::IDENTITY));
        let depth = |plane: Vec4| plane.w / plane.z.abs();
        let near_plane = clip.row(3) + clip.row(2);
        Some(Self {
            clip,
            frustum: Frustum::new(clip),
            position: placement.translation.into(),
            forward: near_plane.truncate().normalize_or_zero(),
            is_orthographic: camera.projection == Projection::Orthographic,
            half_diagonal: Vec2::new(lens.x_axis.x, lens.y_axis.y).recip().length(),
            depths: [-depth(lens.row(3) + lens.row(2)), depth(lens.row(3) - lens.row(2))],
            corner,
            size,
            exposure: camera.exposure.clamp(-64.0, 64.0).exp2(),
            tone_mapping: camera.tone_mapping,
        })
    }

    /// Its dot with a point is how far ahead of the camera that is.
    pub(crate) fn depth_plane(&self) -> Vec4 {
        self.forward.extend(-self.forward.dot(self.position))
    }
}

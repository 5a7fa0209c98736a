//! The `camera` component.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, PI};

use glam::camera::rh::proj::opengl;
use glam::{Affine3A, Mat3A, Mat4, UVec2, Vec2, Vec3, Vec3A};
use serde::{Deserialize, Deserializer, Serialize};

use super::builders;
use crate::value::checks;
use crate::{Angle, Conventions, Error, Ray, Result, Scaling};

/// How a camera flattens the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Projection {
    /// Far things are small.
    #[default]
    Perspective,
    /// Distance changes nothing.
    Orthographic,
}

/// How amounts of light, which have no upper bound, become the colours of a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ToneMapping {
    /// Colours stay true, and only highlights are pressed together: Blender's "Khronos PBR Neutral".
    #[default]
    Neutral,
    /// Softer, with bright colours fading to white: close to Blender's "AgX".
    Agx,
    /// Light above 1 is cut off: Blender's "Standard".
    Clip,
}

/// A point of view. It looks down its entity's -Z axis.
///
/// A field left at `None` takes the default of the app's [`Conventions`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "_schemas", schemars(default))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Camera {
    /// Perspective or orthographic.
    #[serde(rename = "type")]
    pub projection: Projection,
    /// The vertical field of view of a perspective camera. The default is 60°.
    pub fov: Option<Angle>,
    /// Half the height that an orthographic camera sees. The default is one unit a logical pixel, or a virtual one.
    #[cfg_attr(feature = "_schemas", schemars(extend("exclusiveMinimum" = 0)))]
    pub scale: Option<f32>,
    /// The nearest and farthest distance that is drawn.
    pub z_range: Option<[f32; 2]>,
    /// A fixed size in virtual pixels, which is scaled to the window and has black bars around it.
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<[std::num::NonZeroU16; 2]>"))]
    pub resolution: Option<UVec2>,
    /// How the `resolution` is fitted to the window.
    pub scaling: Scaling,
    /// Of the active cameras, the one with the highest priority draws.
    pub priority: i32,
    /// Brightens lit surfaces by so many stops: each doubles the light.
    pub exposure: f32,
    /// How the light on lit surfaces is fitted to the screen.
    pub tone_mapping: ToneMapping,
}

impl Camera {
    builders! {
        with_projection(projection: Projection);
        with_fov(fov: Angle);
        with_scale(scale: f32);
        with_z_range(z_range: [f32; 2]);
        with_resolution(resolution: UVec2);
        with_scaling(scaling: Scaling);
        with_priority(priority: i32);
        with_exposure(exposure: f32);
        with_tone_mapping(tone_mapping: ToneMapping);
    }

    /// The matrix from the world to OpenGL's clip space, for the camera at `placement` and a view of `size`
    /// logical pixels; with a `resolution`, that is the [letterbox's size](crate::Letterbox::size). The scale of
    /// `placement` is ignored.
    ///
    /// In that space +Y is up, and depth runs from -1 at the near end to 1. For a depth from 0 to 1, as in Vulkan and
    /// WebGPU, take `(z + w) / 2` for `z`.
    pub fn clip_from_world(&self, placement: Affine3A, size: Vec2, conventions: Conventions) -> Mat4 {
        let Lens { half, near, far } = self.lens(size, conventions);
        let clip_from_view = match self.projection {
            Projection::Perspective => opengl::perspective(2.0 * half.y.atan(), size.x / size.y, near, far),
            Projection::Orthographic => opengl::orthographic(-half.x, half.x, -half.y, half.y, near, far),
        };
        let looking_forward = Mat4::from_scale(Vec3::new(1.0, 1.0, -conventions.forward().z));
        clip_from_view * looking_forward * Mat4::from(without_scale(placement).inverse())
    }

    /// The ray through all that is drawn at `point`, in logical pixels from the top left of the view. It starts at
    /// the near end of the `z_range`. `None` if the view has no size, or a number is not finite.
    ///
    /// The other arguments are those of [`clip_from_world`](Self::clip_from_world).
    pub fn screen_to_world(
        &self,
        point: Vec2,
        placement: Affine3A,
        size: Vec2,
        conventions: Conventions,
    ) -> Option<Ray> {
        // Inverting the matrix instead would lose the direction to rounding when the far end is distant.
        let Lens { half, near, .. } = self.lens(size, conventions);
        let aside = ((point / size * 2.0 - 1.0) * half * Y_DOWN).extend(0.0);
        let (start, direction) = match self.projection {
            Projection::Perspective => (Vec3::ZERO, aside + conventions.forward()),
            Projection::Orthographic => (aside, conventions.forward()),
        };
        let eye = without_scale(placement);
        Ray::new(eye.transform_point3(start + direction * near), eye.transform_vector3(direction))
    }

    /// Where `point` is drawn, in logical pixels from the top left of the view. That may be outside the view.
    ///
    /// It is `None` behind the camera, unless an orthographic one's `z_range` reaches back so far.
    ///
    /// ```
    /// use caique_core::glam::{Affine3A, Vec2, Vec3};
    /// use caique_core::{Angle, Camera, Conventions};
    ///
    /// let camera = Camera::default().with_fov(Angle::degrees(90.0));
    /// let (eye, view) = (Affine3A::from_translation(Vec3::Z * 2.0), Vec2::new(800.0, 600.0));
    /// let seen = camera.world_to_screen(Vec3::Y, eye, view, Conventions::Standard);
    /// assert_eq!(seen.map(Vec2::round), Some(Vec2::new(400.0, 150.0)));
    /// ```
    pub fn world_to_screen(
        &self,
        point: Vec3,
        placement: Affine3A,
        size: Vec2,
        conventions: Conventions,
    ) -> Option<Vec2> {
        let (Lens { half, near, .. }, eye) = (self.lens(size, conventions), without_scale(placement));
        let seen = eye.matrix3.transpose() * (point - Vec3::from(eye.translation));
        let depth = seen.dot(conventions.forward());
        let (is_ahead, half) = match self.projection {
            Projection::Perspective => (depth > 0.0, half * depth),
            Projection::Orthographic => (depth >= near.min(0.0), half),
        };
        let place = (seen.truncate() / half * Y_DOWN + 1.0) * size / 2.0;
        (is_ahead && place.is_finite() && size.min_element() > 0.0).then_some(place)
    }

    fn lens(&self, size: Vec2, conventions: Conventions) -> Lens {
        let is_parrot = conventions == Conventions::Parrot;
        let [near, far] = self.z_range.unwrap_or(match self.projection {
            _ if is_parrot => [0.01, 10_000.0],
            Projection::Perspective => [0.1, 1000.0],
            Projection::Orthographic => [-1000.0, 1000.0],
        });
        let (fov, scale) = if is_parrot { (FRAC_PI_2, 1.0) } else { (FRAC_PI_3, size.y / 2.0) };
        let given = match self.projection {
            Projection::Perspective => (self.fov.map_or(fov, |own| own.0) / 2.0).tan(),
            Projection::Orthographic => self.scale.unwrap_or(scale),
        };
        // Parrot measures the width.
        let aspect = size.x / size.y;
        let y = if is_parrot { given / aspect } else { given };
        Lens { half: Vec2::new(y * aspect, y), near, far }
    }
}

/// Between the camera's axes and the window's.
const Y_DOWN: Vec2 = Vec2::new(1.0, -1.0);

/// What a camera sees, with every default filled in.
struct Lens {
    /// Half the width and height: at a distance of 1, if it is a perspective camera.
    half: Vec2,
    near: f32,
    far: f32,
}

fn without_scale(placement: Affine3A) -> Affine3A {
    // An axis that is scaled to nothing is found from the other two.
    let Mat3A { x_axis, y_axis, z_axis } = placement.matrix3;
    let z = z_axis.try_normalize().unwrap_or_else(|| x_axis.cross(y_axis).normalize_or(Vec3A::Z));
    let x = [y_axis.cross(z), x_axis.reject_from_normalized(z)].into_iter().find_map(Vec3A::try_normalize);
    let x = x.unwrap_or_else(|| Vec3A::Y.cross(z).normalize_or(Vec3A::X));
    Affine3A { matrix3: Mat3A::from_cols(x, z.cross(x), z), ..placement }
}

/// Reads the keys one by one, before they are checked against each other.
#[derive(Deserialize)]
#[serde(remote = "Camera", default = "Camera::default", rename_all = "kebab-case")]
struct Unchecked {
    #[serde(rename = "type")]
    projection: Projection,
    #[serde(deserialize_with = "field_of_view")]
    fov: Option<Angle>,
    #[serde(deserialize_with = "checks::positive")]
    scale: Option<f32>,
    #[serde(deserialize_with = "z_range")]
    z_range: Option<[f32; 2]>,
    #[serde(deserialize_with = "crate::canvas::pixel_size")]
    resolution: Option<UVec2>,
    scaling: Scaling,
    priority: i32,
    exposure: f32,
    tone_mapping: ToneMapping,
}

impl<'de> Deserialize<'de> for Camera {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let camera = Unchecked::deserialize(deserializer)?;
        if camera.projection == Projection::Perspective && camera.z_range.is_some_and(|[near, _]| near <= 0.0)
        {
            let error = Error::new("the `z-range` of a perspective camera must start above 0");
            return Err(error.with_help("the default is [0.1, 1000]").into_serde());
        }
        Ok(camera)
    }
}

fn z_range<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f32; 2]>, D::Error> {
    checks::optional(deserializer, |value| match <[f32; 2]>::deserialize(value)? {
        [near, far] if near < far => Ok(Some([near, far])),
        _ => Err(value.error("the near distance must be less than the far one")),
    })
}

fn field_of_view<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Angle>, D::Error> {
    checks::optional(deserializer, |value| {
        let fov = Angle::read_any(value)?.0;
        if fov > 0.0 && fov < PI {
            return Ok(Some(Angle(fov)));
        }
        let error = value.error("a field of view must be above 0 and below 180° (π radians)");
        let meant_degrees = value.as_str().is_none() && fov > 0.0;
        Err(if meant_degrees { error.with_help(format!("for degrees, write \"{value}deg\"")) } else { error })
    })
}

//! The switches of the built-in shaders.

use std::ops::{BitAnd, BitOr, BitOrAssign};

/// A set of switches. Each is a `#define` of the same name, which is 0 or 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(u32);

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident = $bit:literal;)*) => {
        impl Features {
            $($(#[$doc])* pub(crate) const $name: Self = Self(1 << $bit);)*
            const NAMES: &[(&str, Self)] = &[$((stringify!($name), Self::$name)),*];
        }
    };
}

features! {
    LIT = 0;
    MASK = 1;
    /// It has some texture.
    MAPS = 2;
    /// Some texture has a transform.
    MOVED_MAPS = 3;
    COLOR_MAP = 4;
    SURFACE_MAP = 5;
    NORMAL_MAP = 6;
    OCCLUSION_MAP = 7;
    EMISSIVE_MAP = 8;
    TANGENTS = 9;
    SKIN = 10;
    /// It is drawn into a shadow map.
    CASTER = 11;
    /// It writes amounts of light, which the framebuffer blends and encodes.
    LINEAR = 12;
    TONE_NEUTRAL = 13;
    TONE_AGX = 14;
    /// Point or spot lights.
    LAMPS = 15;
    CLUSTERS = 16;
    SHADOWS = 17;
    GRADIENT = 18;
    PANORAMA = 19;
    HDR = 20;
    FOG = 21;
    FOG_TO_SKY = 22;
    VERTEX_COLORS = 23;
}

impl Features {
    pub(crate) const NONE: Self = Self(0);

    /// Whether any of `others` is on.
    pub(crate) fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub(crate) fn when(self, is_wanted: bool) -> Self {
        if is_wanted { self } else { Self::NONE }
    }

    pub(super) fn defines(self) -> String {
        Self::NAMES
            .iter()
            .map(|&(name, bit)| format!("#define {name} {}\n", u8::from(self.has(bit))))
            .collect()
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Features {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

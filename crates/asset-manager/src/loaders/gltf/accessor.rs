//! Typed views of a model's buffers. One that has been opened can be read anywhere below its count.

use caique_core::{Result, Value};

use super::document::{Document, Part};
use super::json::{self, Index};

/// What each number is.
#[derive(Clone, Copy)]
enum ComponentType {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl ComponentType {
    fn of(code: Option<u32>, part: &Part<json::Accessor>) -> Result<Self> {
        Ok(match code {
            Some(5120) => Self::I8,
            Some(5121) => Self::U8,
            Some(5122) => Self::I16,
            Some(5123) => Self::U16,
            Some(5125) => Self::U32,
            Some(5126) => Self::F32,
            _ => return Err(part.no_such("componentType")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

/// The shapes of element that are read, by how many numbers they have.
#[derive(Clone, Copy)]
pub(super) enum Type {
    Scalar = 1,
    Vec2 = 2,
    Vec3 = 3,
    Vec4 = 4,
    Mat4 = 16,
}

impl Type {
    fn name(self) -> &'static str {
        match self {
            Self::Scalar => "SCALAR",
            Self::Vec2 => "VEC2",
            Self::Vec3 => "VEC3",
            Self::Vec4 => "VEC4",
            Self::Mat4 => "MAT4",
        }
    }
}

/// Elements at even steps in some bytes.
#[derive(Clone, Copy)]
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Run<'a> {
    /// `count` elements of `size` bytes, from `offset` in a view.
    fn new(
        view: (&'a [u8], Option<usize>),
        offset: u64,
        count: u64,
        size: usize,
        at: &Value,
    ) -> Result<Self> {
        let (bytes, stride) = (view.0, view.1.unwrap_or(size));
        if stride < size {
            return Err(at.error(format!("elements of {size} bytes do not fit a `byteStride` of {stride}")));
        }
        let last = u128::from(count.saturating_sub(1)) * stride as u128;
        let end = u128::from(offset) + if count == 0 { 0 } else { last + size as u128 };
        if end > bytes.len() as u128 {
            return Err(
                at.error(format!("these {count} elements end at byte {end} of a view of {}", bytes.len()))
            );
        }
        Ok(Self { bytes: &bytes[offset as usize..], stride })
    }

    fn element(self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..]
    }
}

fn number(kind: ComponentType, bytes: &[u8]) -> f64 {
    match kind {
        ComponentType::I8 => (bytes[0] as i8).into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}

pub(super) struct Accessor<'a> {
    pub count: usize,
    pub written: &'a Value,
    kind: ComponentType,
    /// The numbers in one element.
    width: usize,
    is_normalized: bool,
    /// Without it, every element is zero.
    dense: Option<Run<'a>>,
    /// The rising places of the elements that are replaced, and their values.
    sparse: Option<(Vec<usize>, Run<'a>)>,
}

impl<'a> Accessor<'a> {
    /// The accessor that was referred to at `from`, where one of `shapes` is needed.
    pub(super) fn open(
        document: &'a Document<'_>,
        index: Index,
        shapes: &[Type],
        from: &Value,
    ) -> Result<Self> {
        let part = document.accessors.get(index, from)?;
        let (kind, found) = (ComponentType::of(Some(part.component_type), part)?, part.shape.as_str());
        let Some(&shape) = shapes.iter().find(|shape| shape.name() == found) else {
            let wanted = shapes[0].name();
            return Err(match found {
                "SCALAR" | "VEC2" | "VEC3" | "VEC4" | "MAT2" | "MAT3" | "MAT4" => from
                    .error(format!("expected an accessor of {wanted}, but `accessors[{index}]` is {found}")),
                _ => part.no_such("type"),
            });
        };
        let count =
            u32::try_from(part.count).map_err(|_| part.key("count").error("this count is too large"))?;
        let (width, offset) = (shape as usize, part.byte_offset.unwrap_or(0));
        let dense = part.buffer_view.map(|view| {
            let view = document.view(view, &part.key("bufferView"))?;
            Run::new(view, offset, count.into(), width * kind.size(), &part.written)
        });
        Ok(Self {
            count: count as usize,
            written: &part.written,
            kind,
            width,
            is_normalized: part.normalized.unwrap_or(false),
            dense: dense.transpose()?,
            sparse: sparse(document, part, width * kind.size())?,
        })
    }

    /// Refuses an accessor that cannot hold places in a list.
    pub(super) fn of_indices(self) -> Result<Self> {
        match self.kind {
            ComponentType::U8 | ComponentType::U16 | ComponentType::U32 if !self.is_normalized => Ok(self),
            _ => Err(self.written.error("indices and joints must be unsigned whole numbers")),
        }
    }

    fn element(&self, index: usize) -> Option<&[u8]> {
        let replaced = self.sparse.as_ref().and_then(|(places, values)| {
            places.binary_search(&index).ok().map(|place| values.element(place))
        });
        replaced.or_else(|| self.dense.map(|dense| dense.element(index)))
    }

    /// A scalar, exactly.
    pub(super) fn whole(&self, index: usize) -> u32 {
        self.element(index).map_or(0, |bytes| number(self.kind, bytes) as u32)
    }

    /// An element. Parts that its type lacks are 1, as the alpha of a colour is.
    pub(super) fn get<const N: usize>(&self, index: usize) -> [f32; N] {
        let (bytes, size) = (self.element(index), self.kind.size());
        let full = match self.kind {
            ComponentType::I8 => 127.0,
            ComponentType::U8 => 255.0,
            ComponentType::I16 => 32_767.0,
            ComponentType::U16 => 65_535.0,
            ComponentType::U32 | ComponentType::F32 => 1.0,
        };
        std::array::from_fn(|part| {
            if part >= self.width {
                return 1.0;
            }
            let raw = bytes.map_or(0.0, |bytes| number(self.kind, &bytes[part * size..])) as f32;
            if self.is_normalized && full > 1.0 { (raw / full).max(-1.0) } else { raw }
        })
    }

    /// Every element.
    pub(super) fn all<const N: usize>(
        &self,
        document: &Document<'_>,
    ) -> Result<impl Iterator<Item = [f32; N]>> {
        document.spend(self.count, self.written)?;
        Ok((0..self.count).map(|index| self.get(index)))
    }
}

fn sparse<'a>(
    document: &'a Document<'_>,
    part: &Part<json::Accessor>,
    size: usize,
) -> Result<Option<(Vec<usize>, Run<'a>)>> {
    let Some(&json::Sparse { count, ref indices, ref values }) = part.sparse.as_ref() else {
        return Ok(None);
    };
    let (at, kind) = (part.key("sparse"), ComponentType::of(indices.component_type, part)?);
    if !matches!(kind, ComponentType::U8 | ComponentType::U16 | ComponentType::U32) {
        return Err(at.error("sparse indices must be unsigned whole numbers"));
    }
    let run = |given: &json::SparseRun, size| {
        Run::new(document.view(given.buffer_view, &at)?, given.byte_offset.unwrap_or(0), count, size, &at)
    };
    let (places, values) = (run(indices, kind.size())?, run(values, size)?);
    document.spend(count as usize, &at)?;
    let places: Vec<_> =
        (0..count as usize).map(|index| number(kind, places.element(index)) as usize).collect();
    if !places.is_sorted_by(|a, b| a < b) || places.last().is_some_and(|&last| last as u64 >= part.count) {
        return Err(at.error("sparse indices must rise, and stay below the accessor's count"));
    }
    Ok(Some((places, values)))
}

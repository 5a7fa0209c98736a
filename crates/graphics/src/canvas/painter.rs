//! Hands quads to the driver, in as few calls as the texture units allow.

use std::ops::Range;
use std::rc::Rc;

use caique_core::glam::{UVec2, Vec4Swizzles};
use caique_core::{CanvasList, Result};

use super::crowds::{Crowd, CrowdLook, Crowds};
use super::quads::{CROWD, KIND_BITS, Kind, Quads, SHEET_SHIFT, is_squares};
use crate::gl::{CrowdBuffer, Device, Program, Quad, QuadBuffer, Raster};
use crate::shaders::compile_built_in;

/// The sheets that one call can read. The next unit has the details of shapes, and the one after the sprites of runs.
const UNITS: usize = 8;

const SHEETS: [&str; UNITS] =
    ["u_sheet0", "u_sheet1", "u_sheet2", "u_sheet3", "u_sheet4", "u_sheet5", "u_sheet6", "u_sheet7"];
const SIZES: [&str; UNITS] = [
    "u_sizes[0]",
    "u_sizes[1]",
    "u_sizes[2]",
    "u_sizes[3]",
    "u_sizes[4]",
    "u_sizes[5]",
    "u_sizes[6]",
    "u_sizes[7]",
];

/// So many images of one sheet are worth a call of their own, with the shader that knows nothing else.
const MANY: usize = 1024;

/// On a software driver, so are like quads that cover this many pixels. It runs every branch of a shader for every
/// pixel, where a GPU skips those that are not taken.
const WIDE: f32 = 16_384.0;
/// More quads than this are small ones, and not worth looking through for wide runs.
const MOST_MEASURED: usize = 16_384;

/// What a call's shader can draw. All but the first need a view without perspective.
#[derive(Clone, Copy, Default, PartialEq)]
enum Shader {
    #[default]
    Anything,
    /// Images of one sheet.
    Images,
    /// Likewise, if they are crisp and not shrunk, and so need no filter.
    Squares,
    Boxes,
    /// As `Images` and `Squares`, for the sprites of runs.
    Crowd,
    CrowdOfSquares,
}

impl Shader {
    /// The simplest for a quad, and the sheet that it reads.
    fn of(quad: &Quad) -> (Self, Option<usize>) {
        match quad.flags & KIND_BITS {
            kind if kind == Kind::Image as u32 => {
                let pixels = UVec2::new(quad.data[1] & 0xFFFF, quad.data[1] >> 16);
                let is_squares = is_squares(quad.points, pixels, quad.flags);
                (
                    if is_squares { Self::Squares } else { Self::Images },
                    Some((quad.flags >> SHEET_SHIFT) as usize),
                )
            }
            kind if kind == Kind::Box as u32 => (Self::Boxes, None),
            _ => (Self::Anything, None),
        }
    }
}

#[derive(Default)]
struct Call {
    /// The sprites of runs instead, if it has a `crowd`.
    quads: Range<usize>,
    crowd: Option<CrowdLook>,
    /// By unit.
    sheets: [Option<usize>; UNITS],
    shader: Shader,
}

impl Call {
    fn of_sheet(quads: Range<usize>, shader: Shader, sheet: Option<usize>) -> Self {
        Self { quads, crowd: None, sheets: std::array::from_fn(|unit| sheet.filter(|_| unit == 0)), shader }
    }
}

pub(super) struct Painter {
    device: Rc<Device>,
    is_software: bool,
    /// Like the programs, they are made when they are first needed.
    buffer: Option<QuadBuffer>,
    crowd_buffer: Option<CrowdBuffer>,
    /// By [`Shader`].
    programs: [Option<Program>; 6],
    calls: Vec<Call>,
}

impl Painter {
    pub(super) fn new(device: &Rc<Device>) -> Self {
        let (buffer, crowd_buffer, programs, calls) = Default::default();
        Self {
            device: device.clone(),
            is_software: device.is_software(),
            buffer,
            crowd_buffer,
            programs,
            calls,
        }
    }

    /// Divides the quads into calls, and gives each image its texture unit.
    pub(super) fn plan(&mut self, quads: &mut Quads, crowds: &Crowds, is_flat: bool) {
        self.calls.clear();
        for at in 0..quads.sections.len() {
            let (mut range, only_sheet) = (quads.sections[at].quads.clone(), quads.sections[at].only_sheet);
            while !crowds.list.is_empty()
                && let Some(mark) = range.clone().find(|&at| quads.list[at].flags & CROWD != 0)
            {
                self.plan_quads(quads, range.start..mark, None, is_flat);
                self.plan_crowd(&crowds.list[quads.list[mark].data[0] as usize]);
                range.start = mark + 1;
            }
            self.plan_quads(quads, range, only_sheet, is_flat);
        }
    }

    fn plan_crowd(&mut self, Crowd { sprites, look }: &Crowd) {
        let look = CrowdLook { are_squares: look.are_squares && self.is_software, ..*look };
        let before = self.calls.pop_if(|last| last.crowd == Some(look) && last.quads.end == sprites.start);
        let sprites = before.map_or(sprites.start, |before| before.quads.start)..sprites.end;
        let shader = if look.are_squares { Shader::CrowdOfSquares } else { Shader::Crowd };
        let call = Call::of_sheet(sprites, shader, Some((look.flags >> SHEET_SHIFT) as usize));
        self.calls.push(Call { crowd: Some(look), ..call });
    }

    fn plan_quads(
        &mut self,
        quads: &mut Quads,
        range: Range<usize>,
        only_sheet: Option<usize>,
        is_flat: bool,
    ) {
        if range.is_empty() {
            return;
        }
        let is_apart = quads.sections.len() == 1 || range.len() >= MANY;
        // The screen has no perspective, whatever the camera.
        let is_level = |quad: &Quad| quad.points.map(|point| point.w) == [1.0, 0.0, 0.0];
        let is_measured = self.is_software && range.len() <= MOST_MEASURED;
        if is_flat && is_apart && only_sheet.is_some() {
            let is_squares = |quad: &Quad| Shader::of(quad).0 == Shader::Squares;
            let are_squares = is_measured && quads.list[range.clone()].iter().all(is_squares);
            let shader = if are_squares { Shader::Squares } else { Shader::Images };
            self.calls.push(Call::of_sheet(range, shader, only_sheet));
        } else if is_measured && (is_flat || quads.list[range.clone()].iter().all(is_level)) {
            self.set_wide_runs_apart(quads, range);
        } else {
            self.mix(quads, range);
        }
    }

    fn set_wide_runs_apart(&mut self, quads: &mut Quads, range: Range<usize>) {
        let mut start = range.start;
        while start < range.end {
            let (rest, like) = (&quads.list[start..range.end], Shader::of(&quads.list[start]));
            let run = &rest[..rest.iter().take_while(|quad| Shader::of(quad) == like).count()];
            let area = |quad: &Quad| quad.points[1].xy().perp_dot(quad.points[2].xy()).abs();
            let end = start + run.len();
            if like.0 != Shader::Anything && run.iter().map(area).sum::<f32>() >= WIDE {
                self.calls.push(Call::of_sheet(start..end, like.0, like.1));
            } else {
                self.mix(quads, start..end);
            }
            start = end;
        }
    }

    /// Adds quads to the last call, if that can draw anything, and for as long as it has units left.
    fn mix(&mut self, quads: &mut Quads, range: Range<usize>) {
        let last = self.calls.pop_if(|last| last.shader == Shader::Anything);
        let mut call = last.unwrap_or(Call { quads: range.start..range.start, ..Call::default() });
        if quads.sheets.len() <= UNITS {
            // Each sheet's number is its unit already.
            call.sheets = std::array::from_fn(|unit| (unit < quads.sheets.len()).then_some(unit));
        } else {
            for (at, quad) in range.clone().zip(&mut quads.list[range.clone()]) {
                if quad.flags & KIND_BITS != Kind::Image as u32 {
                    continue;
                }
                let sheet = (quad.flags >> SHEET_SHIFT) as usize;
                let unit = call.sheets.iter().position(|bound| bound.is_none_or(|bound| bound == sheet));
                if unit.is_none() {
                    let full = std::mem::replace(&mut call, Call { quads: at..at, ..Call::default() });
                    self.calls.push(Call { quads: full.quads.start..at, ..full });
                }
                let unit = unit.unwrap_or(0);
                call.sheets[unit] = Some(sheet);
                quad.flags = (quad.flags % (1 << SHEET_SHIFT)) | (unit as u32) << SHEET_SHIFT;
            }
        }
        call.quads.end = range.end;
        self.calls.push(call);
    }

    /// Compiles what the planned calls need.
    pub(super) fn warm(&mut self) -> Result {
        for call in &self.calls {
            if let unmade @ None = &mut self.programs[call.shader as usize] {
                *unmade = Some(compile(&self.device, call.shader)?);
            }
        }
        Ok(())
    }

    /// `list` is the one that the crowds are from.
    pub(super) fn upload_crowds(&mut self, crowds: &Crowds, list: &CanvasList) {
        if !crowds.list.is_empty() {
            let buffer = self.crowd_buffer.get_or_insert_with(|| CrowdBuffer::new(&self.device));
            let runs = list.stretches().filter_map(|stretch| stretch.sprites()?.packed());
            crowds.sprites.upload(runs, &mut buffer.sprites);
        }
    }

    /// Draws into a viewport of `size`, and returns the number of draw calls.
    pub(super) fn draw(&mut self, quads: &Quads, crowds: &Crowds, size: UVec2) -> Result<usize> {
        if self.calls.is_empty() {
            return Ok(0);
        }
        self.warm()?;
        let buffer = self.buffer.get_or_insert_with(|| QuadBuffer::new(&self.device));
        buffer.fill(&quads.list, &quads.details, UNITS as u32);
        self.device.set_raster(Raster { double_sided: true, blend: true, ..Raster::default() });
        for call in &self.calls {
            let Some(program) = &self.programs[call.shader as usize] else { continue };
            program.use_it();
            program.set_named("u_to_clip", &(2.0 / size.as_vec2()).to_array());
            for (unit, sheet) in call.sheets.iter().flatten().map(|&sheet| &quads.sheets[sheet]).enumerate() {
                sheet.texture.bind(unit as u32, None);
                program.set_named(SIZES[unit], &sheet.size.to_array());
            }
            match (call.crowd, &crowds.space, &mut self.crowd_buffer) {
                (Some(look), Some(space), Some(crowd_buffer)) => {
                    space.tell(program);
                    program.set_named("u_natural", &look.natural.to_array());
                    program.set_named("u_flags", &[look.flags % (1 << SHEET_SHIFT)]);
                    crowd_buffer.draw(call.quads.clone(), UNITS as u32 + 1);
                }
                _ => buffer.draw(call.quads.clone()),
            }
        }
        Ok(self.calls.len())
    }
}

fn compile(device: &Rc<Device>, shader: Shader) -> Result<Program> {
    let is_crowd = matches!(shader, Shader::Crowd | Shader::CrowdOfSquares);
    let head = format!(
        "#version 330 core\n#define PLAIN {}\n#define SQUARES {}\n#define BOXES {}\n#define CROWD {}\n\
         #define UNITS {UNITS}\n{}",
        u8::from(!matches!(shader, Shader::Anything | Shader::Boxes)),
        u8::from(matches!(shader, Shader::Squares | Shader::CrowdOfSquares)),
        u8::from(shader == Shader::Boxes),
        u8::from(is_crowd),
        include_str!("quad.glsl")
    );
    let placing = if is_crowd { include_str!("crowd.vert.glsl") } else { "" };
    let vertex = head.replace("PASSED", "out") + placing + include_str!("quad.vert.glsl");
    let fragment = head.replace("PASSED", "in") + include_str!("quad.frag.glsl");
    let program = compile_built_in(device, &vertex, &fragment)?;
    program.use_it();
    SHEETS
        .iter()
        .chain(&["u_details", "u_sprites"])
        .zip(0..)
        .for_each(|(name, unit)| program.set_named(name, &[unit]));
    Ok(program)
}

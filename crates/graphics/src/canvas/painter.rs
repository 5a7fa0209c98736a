//! Hands quads to the driver, in as few calls as the texture units allow.

use std::ops::Range;
use std::rc::Rc;

use caique_core::Result;
use caique_core::glam::UVec2;

use super::quads::{KIND_BITS, Kind, Quads, SHEET_SHIFT};
use crate::gl::{Device, Program, QuadBuffer, Raster};
use crate::shaders::compile_built_in;

/// The sheets that one call can read. The next unit has the details of shapes.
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
const CROWD: usize = 1024;

#[derive(Default)]
struct Call {
    quads: Range<usize>,
    /// By unit.
    sheets: [Option<usize>; UNITS],
    /// Whether it is only images of one sheet, seen without perspective.
    is_plain: bool,
}

pub(super) struct Painter {
    device: Rc<Device>,
    /// Like the programs, it is made when it is first needed.
    buffer: Option<QuadBuffer>,
    /// By `is_plain`.
    programs: [Option<Program>; 2],
    calls: Vec<Call>,
}

impl Painter {
    pub(super) fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), buffer: None, programs: [None, None], calls: Vec::new() }
    }

    /// Divides the quads into calls, and gives each image its texture unit.
    pub(super) fn plan(&mut self, quads: &mut Quads, is_flat: bool) {
        self.calls.clear();
        for section in &quads.sections {
            let is_apart = quads.sections.len() == 1 || section.quads.len() >= CROWD;
            if let Some(sheet) = section.only_sheet.filter(|_| is_flat && is_apart) {
                let sheets = std::array::from_fn(|unit| (unit == 0).then_some(sheet));
                self.calls.push(Call { quads: section.quads.clone(), sheets, is_plain: true });
                continue;
            }
            let start = section.quads.start;
            let last = self.calls.pop_if(|last| !last.is_plain);
            let mut call = last.unwrap_or(Call { quads: start..start, ..Call::default() });
            if quads.sheets.len() <= UNITS {
                // Each sheet's number is its unit already.
                call.sheets = std::array::from_fn(|unit| (unit < quads.sheets.len()).then_some(unit));
            } else {
                for (at, quad) in section.quads.clone().zip(&mut quads.list[section.quads.clone()]) {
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
            call.quads.end = section.quads.end;
            self.calls.push(call);
        }
    }

    /// Compiles what the planned calls need.
    pub(super) fn warm(&mut self) -> Result {
        for call in &self.calls {
            if let unmade @ None = &mut self.programs[usize::from(call.is_plain)] {
                *unmade = Some(compile(&self.device, call.is_plain)?);
            }
        }
        Ok(())
    }

    /// Draws into a viewport of `size`, and returns the number of draw calls.
    pub(super) fn draw(&mut self, quads: &Quads, size: UVec2) -> Result<usize> {
        if self.calls.is_empty() {
            return Ok(0);
        }
        self.warm()?;
        let buffer = self.buffer.get_or_insert_with(|| QuadBuffer::new(&self.device));
        buffer.fill(&quads.list, &quads.details, UNITS as u32);
        self.device.set_raster(Raster { double_sided: true, blend: true, ..Raster::default() });
        for call in &self.calls {
            let Some(program) = &self.programs[usize::from(call.is_plain)] else { continue };
            program.use_it();
            program.set_named("u_to_clip", &(2.0 / size.as_vec2()).to_array());
            for (unit, sheet) in call.sheets.iter().flatten().map(|&sheet| &quads.sheets[sheet]).enumerate() {
                sheet.texture.bind(unit as u32, None);
                program.set_named(SIZES[unit], &sheet.size.to_array());
            }
            buffer.draw(call.quads.clone());
        }
        Ok(self.calls.len())
    }
}

fn compile(device: &Rc<Device>, is_plain: bool) -> Result<Program> {
    let head = format!(
        "#version 330 core\n#define PLAIN {}\n#define UNITS {UNITS}\n{}",
        u8::from(is_plain),
        include_str!("quad.glsl")
    );
    let [vertex, fragment] =
        [("out", include_str!("quad.vert.glsl")), ("in", include_str!("quad.frag.glsl"))]
            .map(|(direction, stage)| head.replace("PASSED", direction) + stage);
    let program = compile_built_in(device, &vertex, &fragment)?;
    program.use_it();
    SHEETS.iter().chain(&["u_details"]).zip(0..).for_each(|(name, unit)| program.set_named(name, &[unit]));
    Ok(program)
}

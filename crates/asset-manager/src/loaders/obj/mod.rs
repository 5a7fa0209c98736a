//! Wavefront OBJ, as exporters really write it.
//!
//! `tobj` reads the numbers. It refuses or misreads much that real files hold, so the text is first rewritten
//! into the plainest form of the format, and the triangles and missing normals are made here afterwards.

mod assemble;
mod maps;
mod materials;
mod normalize;
mod statements;

use std::sync::Arc;

use caique_core::{Error, LoadContext, Mesh, Result, Source};

pub(super) fn load(source: &Arc<Source>, cx: &LoadContext<'_>) -> Result<Mesh> {
    let plain = normalize::normalize(source)?;
    plain.warnings.iter().for_each(|warning| cx.assets().reporter().report(warning.clone()));
    if plain.faces.is_empty() {
        let warning = Error::warning(format!("{} has no faces", source.name()));
        let warning = warning.with_note("points and lines are not drawn");
        let warning = warning.at(source.referrer().cloned());
        // Faces come last, so this is how a file looks while it is being written.
        if cx.is_reload() {
            return Err(warning.with_severity(caique_core::Severity::Error));
        }
        cx.assets().reporter().report(warning);
        return Mesh::new(Vec::new(), Vec::new());
    }
    let mut rest = plain.text.as_bytes();
    let parsed = tobj::load_obj_buf(&mut rest, &tobj::LoadOptions::default(), |_| Ok(Default::default()));
    let (models, _) = parsed.map_err(|cause| {
        // Its errors have no line, but it stops reading at the line that it cannot take.
        let read = &plain.text.as_bytes()[..plain.text.len() - rest.len()];
        let line =
            read.iter().filter(|&&byte| byte == b'\n').count().saturating_sub(normalize::PREAMBLE_LINES);
        let words =
            plain.text.lines().nth(line + normalize::PREAMBLE_LINES - 1).unwrap_or_default().split(' ');
        let error = words.skip(1).find_map(|word| statements::number(word).err());
        error.unwrap_or_else(|| Error::new(cause)).at(source.line(line))
    })?;
    let parsed = &models.first().ok_or("the file has no faces")?.mesh;
    let materials = materials::load(source, &plain, cx);
    let mesh = assemble::assemble(parsed, &plain, materials, cx.settings().conventions);
    mesh.map_err(|error| error.with_context(format_args!("cannot read {}", source.name())))
}

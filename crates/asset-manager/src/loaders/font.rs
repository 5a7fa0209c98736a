//! Fonts, from files and from built-in names.

use std::sync::Arc;

use caique_core::{Error, Font, LoadContext, Loader, Result, Value};

use super::{Wrapper, built_in_name};

pub(super) const NAMES: [&str; 2] = ["sans", "mono"];

pub(super) struct FontLoader;

impl Loader for FontLoader {
    type Asset = Font;
    const EXTENSIONS: &[&str] = &["ttf", "otf", "ttc"];

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Font>> {
        Wrapper::load(description, cx)
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Font>> {
        match path.as_str().and_then(built_in_name) {
            Some(name) if name.eq_ignore_ascii_case("sans") => Ok(Font::sans()),
            Some(name) if name.eq_ignore_ascii_case("mono") => Ok(Font::mono()),
            Some(name) => Err(Error::unknown("built-in font", name, NAMES)),
            None => {
                let file = cx.read(path)?;
                let font = Font::from_bytes(file.bytes).map(Arc::new);
                font.map_err(|error| error.with_context(format_args!("cannot read the font {}", file.name)))
            }
        }
    }
}

//! From files to sounds, through whichever audio module is wired in.

use std::sync::Arc;

use serde::Deserialize;

use super::{Audio, Sound, SoundFile};
use crate::value::checks;
use crate::{Asset, AssetKind, LoadContext, Loader, Result, Value, catch_panic};

/// A `.sound.json` file.
#[derive(Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema), schemars(rename = "Sound"))]
pub(crate) struct SoundKeys {
    /// The path of a WAV, Ogg Vorbis or MP3 file.
    #[cfg_attr(feature = "_schemas", schemars(with = "String"))]
    resource: Value,
    /// Multiplies the amplitude wherever it is played.
    #[serde(default = "super::source::one", deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(extend("minimum" = 0)))]
    volume: f32,
    /// Whether it is decoded as it plays. By default, a sound of more than 10 seconds is.
    #[serde(default)]
    stream: Option<bool>,
}

/// Without a module, a sound's file must be there all the same, and the sound has no length.
pub(crate) struct SoundLoader(pub Option<Arc<dyn Audio>>);

impl SoundLoader {
    fn read(&self, path: &Value, stream: Option<bool>, cx: &LoadContext<'_>) -> Result<Sound> {
        let file = cx.read(path)?;
        let Some(audio) = &self.0 else { return Ok(Sound::silence()) };
        let request = SoundFile { bytes: file.bytes, stream, is_checking: cx.settings().is_checking };
        let mut sound = catch_panic(|| audio.decode(request))
            .map_err(|error| error.with_context(format_args!("cannot decode {}", file.name)))?;
        sound.name = file.name.into();
        Ok(sound)
    }
}

impl Loader for SoundLoader {
    type Asset = Sound;
    const EXTENSIONS: &[&str] = &["wav", "ogg", "mp3"];

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Sound>> {
        let SoundKeys { resource, volume, stream } = cx.decode(description)?;
        if resource.as_str().is_none_or(|path| AssetKind::of::<Sound>().matches(path)) {
            return Err(resource.expected(format_args!("the path of a raw {} file", Sound::NAME)));
        }
        let mut sound = match stream {
            Some(_) => self.read(&resource, stream, cx).map_err(|error| error.at(resource.location()))?,
            // The samples are shared with whatever names the file directly.
            None => Sound::clone(&*cx.assets().load(&cx.assets().resolve(&resource)?)?),
        };
        sound.volume = volume;
        Ok(Arc::new(sound))
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Sound>> {
        self.read(path, None, cx).map(Arc::new)
    }
}

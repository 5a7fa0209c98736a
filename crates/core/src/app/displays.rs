//! Choosing among the window systems and renderers that were wired in, and opening windows with them.

use super::engine::unwired;
use crate::{
    Assets, Conventions, Error, RenderContext, Renderer, RendererFactory, Result, RunOptions, Window,
    WindowRequest, WindowSettings, WindowSystem,
};

/// The name that asks for no renderer at all.
const NO_RENDERER: &str = "none";

#[derive(Default)]
pub(super) struct Displays {
    pub windows: Option<Box<dyn WindowSystem>>,
    pub headless_windows: Option<Box<dyn WindowSystem>>,
    pub renderers: Vec<(String, Box<dyn RendererFactory>)>,
}

/// The window system and the renderer of one run.
pub(super) struct Opener {
    windows: Box<dyn WindowSystem>,
    renderer: Option<Box<dyn RendererFactory>>,
    /// Why windows are headless, if real ones were wanted.
    pub no_display: Option<Error>,
    pub is_headless: bool,
}

pub(super) struct Display {
    // Declared before the window, so that it frees its objects while the window is still open.
    pub renderer: Option<Box<dyn Renderer>>,
    pub window: Box<dyn Window>,
}

impl Displays {
    pub(super) fn renderer_names(&self) -> impl Iterator<Item = &str> {
        self.renderers.iter().map(|(name, _)| name.as_str()).chain([NO_RENDERER])
    }

    pub(super) fn choose(mut self, options: &RunOptions) -> Result<Opener> {
        let chosen = match options.renderer.as_deref() {
            None => self.renderers.len().checked_sub(1),
            Some(NO_RENDERER) => None,
            Some(name) => {
                let unknown = || Error::unknown("renderer", name, self.renderer_names());
                Some(self.renderers.iter().position(|(known, _)| known == name).ok_or_else(unknown)?)
            }
        };
        let renderer = chosen.map(|index| self.renderers.swap_remove(index).1);
        let mut real = self.windows.filter(|_| !options.headless && renderer.is_some());
        let no_display = real.as_mut().and_then(|windows| windows.connect().err());
        let missing =
            || no_display.clone().unwrap_or_else(|| unwired("headless window system", "headless_windows"));
        let is_headless = real.is_none() || no_display.is_some();
        let windows = real.filter(|_| no_display.is_none()).or(self.headless_windows).ok_or_else(missing)?;
        Ok(Opener { windows, renderer, no_display, is_headless })
    }
}

impl Opener {
    pub(super) fn open(&mut self, settings: WindowSettings, assets: &Assets) -> Result<Display> {
        let mut request = WindowRequest::default().with_settings(settings);
        request.opengl = self.renderer.as_ref().is_some_and(|factory| factory.needs_opengl());
        request.icon = request.settings.icon.as_ref().and_then(|icon| assets.load(icon).ok());
        if assets.conventions() == Conventions::Parrot {
            request.settings.samples.get_or_insert(1);
        }
        let window = self.windows.open(&request)?;
        let renderer = self
            .renderer
            .as_mut()
            .map(|factory| factory.create(&RenderContext::new(&window.surface(), assets)));
        Ok(Display { renderer: renderer.transpose()?, window })
    }
}

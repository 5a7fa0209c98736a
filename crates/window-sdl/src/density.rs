//! How dense the display is under X11.
//!
//! Elsewhere SDL measures windows in logical pixels. Under X11 it measures them in real ones, and its DPI comes from
//! the monitor's size in millimetres. The scale that the player chose is in the resource `Xft.dpi`.

use std::ffi::{CStr, c_char, c_int, c_void};

/// Real pixels to a logical pixel.
pub(crate) fn of_x11() -> f64 {
    resources().as_deref().and_then(scale_in).unwrap_or(1.0)
}

fn scale_in(resources: &str) -> Option<f64> {
    let dpi = resources.lines().find_map(|line| line.strip_prefix("Xft.dpi:"))?;
    Some(dpi.trim().parse::<f64>().ok()? / 96.0).filter(|scale| (0.1..=16.0).contains(scale))
}

#[allow(unsafe_code)]
fn resources() -> Option<String> {
    type Open = unsafe extern "C" fn(*const c_char) -> *mut c_void;
    type Read = unsafe extern "C" fn(*mut c_void) -> *const c_char;
    type Close = unsafe extern "C" fn(*mut c_void) -> c_int;

    // SAFETY: this is the Xlib that SDL has loaded, and these are its functions' types. The text belongs to the
    // connection, and is copied before that is closed.
    unsafe {
        let xlib = libloading::Library::new("libX11.so.6").ok()?;
        let open = xlib.get::<Open>(b"XOpenDisplay\0").ok()?;
        let read = xlib.get::<Read>(b"XResourceManagerString\0").ok()?;
        let close = xlib.get::<Close>(b"XCloseDisplay\0").ok()?;
        let display = Some(open(std::ptr::null())).filter(|display| !display.is_null())?;
        let text = read(display);
        let text = (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned());
        close(display);
        text
    }
}

#[cfg(test)]
mod tests {
    use super::scale_in;

    #[test]
    fn the_density_is_found_among_other_resources_and_nonsense_is_none() {
        assert_eq!(scale_in("Xcursor.size:\t48\nXft.dpi:\t144\nXft.hinting:\t1\n"), Some(1.5));
        assert_eq!(scale_in("Xft.dpi: 115.2"), Some(1.2));
        for text in
            ["", "Xft.dpi:", "Xft.dpi: 0", "Xft.dpi: -96", "Xft.dpi: NaN", "Xft.dpi: 1e9", "Xft.dpi: big"]
        {
            assert_eq!(scale_in(text), None, "{text}");
        }
    }
}

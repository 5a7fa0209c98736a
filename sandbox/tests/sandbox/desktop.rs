//! An X server of the test's own, with a keyboard, a mouse and a screen that can be read.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use image::{Rgb, RgbImage};

use crate::process::{Folder, Running};
use crate::x11::X11;

const SCREEN: &str = "CAIQUE_TEST_SCREEN";

pub(crate) struct Desktop {
    /// With the folder that it writes to. `None` in a child.
    server: Option<(Running, Folder)>,
    /// The value for `DISPLAY`.
    pub display: String,
    screen: PathBuf,
}

impl Desktop {
    /// A black screen of 1280x720 with no window manager. `options` go to the server.
    pub(crate) fn new(options: &[&str]) -> Self {
        let folder = Folder::empty();
        let mut command = Command::new("Xvfb");
        // The server picks a free display, and prints its number once it is ready.
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
        ]);
        command.arg("-fbdir").arg(folder.path("")).args(options).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Running(command.spawn().expect("Xvfb is missing: run `make deps`"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        let screen = folder.path("Xvfb_screen0");
        Self { server: Some((server, folder)), display: format!(":{}", number.trim()), screen }
    }

    /// Puts a child on this desktop, and lets it call [`lent`](Self::lent).
    pub(crate) fn lend(&self, command: &mut Command) {
        command.env("DISPLAY", &self.display).env(SCREEN, &self.screen);
    }

    /// The desktop that this process was lent.
    pub(crate) fn lent() -> Self {
        let screen = std::env::var_os(SCREEN).unwrap().into();
        Self { server: None, display: std::env::var("DISPLAY").unwrap(), screen }
    }

    /// The window that is the desktop itself.
    pub(crate) fn root(&self) -> u32 {
        self.xdotool("search --maxdepth 0 --name .*").parse().unwrap()
    }

    /// The id of a window on the screen whose title matches `pattern`, if there is one yet.
    pub(crate) fn visible_window(&self, pattern: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        command.args(["search", "--onlyvisible", "--name", pattern]).env("DISPLAY", &self.display);
        let output = command.output().expect("xdotool is missing: run `make deps`");
        String::from_utf8_lossy(&output.stdout).lines().next().map(str::to_owned)
    }

    pub(crate) fn set_dpi(&self, dpi: u16) {
        X11::connect(&self.display).set_dpi(self.root(), dpi);
    }

    /// Runs xdotool, and returns what it prints.
    #[track_caller]
    pub(crate) fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is missing: run `make deps`");
        assert!(output.status.success(), "xdotool {words}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// What is on the screen. The server keeps it in a file, as an XWD image.
    pub(crate) fn screen(&self) -> RgbImage {
        let file = std::fs::read(&self.screen).unwrap();
        let header = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (header_size, width, height, row_size, colors) =
            (header(0), header(4), header(5), header(12), header(19));
        RgbImage::from_fn(width, height, |x, y| {
            let at = (header_size + colors * 12 + y * row_size + x * 4) as usize;
            Rgb([file[at + 2], file[at + 1], file[at]])
        })
    }
}

impl Drop for Desktop {
    /// Asked to end, and not killed, the server removes its socket.
    fn drop(&mut self) {
        let Some((server, _)) = &mut self.server else { return };
        let asked = Command::new("sh").args(["-c", &format!("kill {}", server.0.id())]).status();
        if asked.is_ok_and(|status| status.success()) {
            let _ = server.0.wait();
        }
    }
}

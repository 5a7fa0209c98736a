//! An X server of the test's own, with a keyboard, a mouse and a screen that can be read.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};

use image::{Rgb, RgbImage};

use crate::process::{Folder, Running};

pub(crate) struct Desktop {
    server: Running,
    /// The value for `DISPLAY`.
    pub display: String,
    folder: Folder,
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
        Self { server, display: format!(":{}", number.trim()), folder }
    }

    /// Sets `Xft.dpi`, as a desktop does for a dense display. It speaks X11 itself, to spare a dependency on `xrdb`.
    pub(crate) fn set_dpi(&self, dpi: u16) {
        const CHANGE_PROPERTY: u32 = 18;
        const GET_INPUT_FOCUS: u32 = 43;
        const RESOURCE_MANAGER: u32 = 23;
        const STRING: u32 = 31;

        let root = self.xdotool("search --maxdepth 0 --name .*").parse().unwrap();
        let mut socket = UnixStream::connect(format!("/tmp/.X11-unix/X{}", &self.display[1..])).unwrap();
        // Little-endian, version 11, no authorisation.
        socket.write_all(b"l\0\x0b\0\0\0\0\0\0\0\0\0").unwrap();
        let mut head = [0; 8];
        socket.read_exact(&mut head).unwrap();
        socket.read_exact(&mut vec![0; usize::from(u16::from_le_bytes([head[6], head[7]])) * 4]).unwrap();

        // A request begins with its code and its length in words. The second is only there to be answered.
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let change = words(&[CHANGE_PROPERTY | 10 << 16, root, RESOURCE_MANAGER, STRING, 8, 16]);
        let text = format!("Xft.dpi:{dpi:>7}\n").into_bytes();
        socket.write_all(&[change, text, words(&[GET_INPUT_FOCUS | 1 << 16])].concat()).unwrap();
        socket.read_exact(&mut head).unwrap();
        assert_eq!(head[0], 1, "the server answered with an error");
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
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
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
        let asked = Command::new("sh").args(["-c", &format!("kill {}", self.server.0.id())]).status();
        if asked.is_ok_and(|status| status.success()) {
            let _ = self.server.0.wait();
        }
    }
}

//! Just enough of the X11 protocol to stand in for a window manager, where xdotool cannot.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;

/// A connection to a test's own server.
pub(crate) struct X11(UnixStream);

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

impl X11 {
    pub(crate) fn connect(display: &str) -> Self {
        let mut socket = UnixStream::connect(format!("/tmp/.X11-unix/X{}", &display[1..])).unwrap();
        // Little-endian, version 11, no authorisation.
        socket.write_all(b"l\0\x0b\0\0\0\0\0\0\0\0\0").unwrap();
        let mut head = [0; 8];
        socket.read_exact(&mut head).unwrap();
        socket.read_exact(&mut vec![0; usize::from(u16::from_le_bytes([head[6], head[7]])) * 4]).unwrap();
        Self(socket)
    }

    /// A request begins with its code, a byte of its own, and its length in words.
    fn send(&self, code: u8, detail: u8, body: &[u8]) {
        let length = 1 + body.len().div_ceil(4);
        let mut request = [&[code, detail], &(length as u16).to_le_bytes(), body].concat();
        request.resize(length * 4, 0);
        (&self.0).write_all(&request).unwrap();
    }

    fn ask(&self, code: u8, detail: u8, body: &[u8]) -> Vec<u8> {
        self.send(code, detail, body);
        let mut reply = vec![0; 32];
        // Every client is told when the keyboard's layout changes.
        while reply[0] != 1 {
            (&self.0).read_exact(&mut reply).unwrap();
            assert_ne!(reply[0], 0, "the server answered with an error: {reply:?}");
        }
        reply.resize(32 + 4 * word(&reply, 1) as usize, 0);
        (&self.0).read_exact(&mut reply[32..]).unwrap();
        reply
    }

    fn ask_about(&self, code: u8, name: &str) -> Vec<u8> {
        self.ask(code, 0, &[&words(&[name.len() as u32]), name.as_bytes()].concat())
    }

    fn atom(&self, name: &str) -> u32 {
        const INTERN_ATOM: u8 = 16;
        word(&self.ask_about(INTERN_ATOM, name), 2)
    }

    /// Returns once the server has done all that was asked before.
    pub(crate) fn sync(&self) {
        const GET_INPUT_FOCUS: u8 = 43;
        self.ask(GET_INPUT_FOCUS, 0, &[]);
    }

    fn set_property(&self, window: u32, name: &str, kind: &str, bits: u32, data: &[u8]) {
        const CHANGE_PROPERTY: u8 = 18;
        let head = words(&[window, self.atom(name), self.atom(kind), bits, data.len() as u32 * 8 / bits]);
        self.send(CHANGE_PROPERTY, 0, &[&head, data].concat());
        self.sync();
    }

    /// A property that is a list of 32-bit numbers. It is empty if the window lacks it.
    pub(crate) fn property(&self, window: u32, name: &str) -> Vec<u32> {
        const GET_PROPERTY: u8 = 20;
        let reply = self.ask(GET_PROPERTY, 0, &words(&[window, self.atom(name), 0, 0, 1 << 16]));
        (8..reply.len() / 4).map(|index| word(&reply, index)).collect()
    }

    /// Sets `Xft.dpi`, as a desktop does for a dense display.
    pub(crate) fn set_dpi(&self, root: u32, dpi: u16) {
        self.set_property(root, "RESOURCE_MANAGER", "STRING", 8, format!("Xft.dpi:\t{dpi}\n").as_bytes());
    }

    /// Minimises a window, or brings it back.
    pub(crate) fn set_minimised(&self, window: u32, is_minimised: bool) {
        const MAP_WINDOW: u8 = 8;
        const UNMAP_WINDOW: u8 = 10;
        let (request, state) = if is_minimised { (UNMAP_WINDOW, 3) } else { (MAP_WINDOW, 1) };
        self.send(request, 0, &words(&[window]));
        self.set_property(window, "WM_STATE", "WM_STATE", 32, &words(&[state, 0]));
    }

    /// Clicks the window's close box.
    pub(crate) fn ask_to_close(&self, window: u32) {
        const SEND_EVENT: u8 = 25;
        const CLIENT_MESSAGE: u32 = 33 | 32 << 8;
        let (protocols, delete) = (self.atom("WM_PROTOCOLS"), self.atom("WM_DELETE_WINDOW"));
        self.send(SEND_EVENT, 0, &words(&[window, 0, CLIENT_MESSAGE, window, protocols, delete, 0, 0, 0, 0]));
        self.sync();
    }

    pub(crate) fn set_key_repeat(&self, is_on: bool) {
        const CHANGE_KEYBOARD_CONTROL: u8 = 102;
        const AUTO_REPEAT_MODE: u32 = 0x80;
        self.send(CHANGE_KEYBOARD_CONTROL, 0, &words(&[AUTO_REPEAT_MODE, is_on.into()]));
        self.sync();
    }

    /// Whether any pixel of the pointer's picture is not transparent.
    pub(crate) fn is_pointer_shown(&self) -> bool {
        const QUERY_EXTENSION: u8 = 98;
        const QUERY_VERSION: u8 = 0;
        const GET_CURSOR_IMAGE: u8 = 4;
        let fixes = self.ask_about(QUERY_EXTENSION, "XFIXES")[9];
        self.ask(fixes, QUERY_VERSION, &words(&[2, 0]));
        self.ask(fixes, GET_CURSOR_IMAGE, &[])[32..].as_chunks::<4>().0.iter().any(|pixel| pixel[3] > 0)
    }
}

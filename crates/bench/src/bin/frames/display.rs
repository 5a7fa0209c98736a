//! Somewhere for the games' windows to open.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// The user's display, or else a virtual one that lasts as long as this value.
pub struct Display(Option<(Child, String)>);

impl Display {
    pub fn open() -> Self {
        if !cfg!(target_os = "linux") || std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty()) {
            return Self(None);
        }
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("with no display, Xvfb must be installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self(Some((server, format!(":{}", number.trim()))))
    }

    pub fn lend_to(&self, command: &mut Command) {
        self.0.iter().for_each(|(_, name)| _ = command.env("DISPLAY", name));
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Some((server, _)) = &mut self.0 {
            _ = server.kill();
            _ = server.wait();
        }
    }
}

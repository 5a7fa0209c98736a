//! Runs the sandbox in a folder of its own, with no display.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Polls until `check` gives something. The limit only turns a hang into a failure.
#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(120) {
        if let Some(found) = check() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("gave up waiting for {what}");
}

const IS_CHILD: &str = "CAIQUE_TEST_IS_CHILD";

/// Whether this process was started by [`Folder::this_test`].
pub(crate) fn is_child() -> bool {
    std::env::var_os(IS_CHILD).is_some()
}

/// A child process that does not outlive its test.
pub(crate) struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It has most likely ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Debug)]
pub(crate) struct Outcome {
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub(crate) fn expect_silent_success(&self) {
        assert_eq!((self.status, &*self.stdout, &*self.stderr), (Some(0), "", ""));
    }

    /// For a run of [`Folder::this_test`].
    #[track_caller]
    pub(crate) fn expect_passed(&self) {
        let Self { status, stdout, stderr } = self;
        assert!(*status == Some(0) && stdout.contains(" 1 passed"), "{status:?}\n{stdout}{stderr}");
        assert_eq!(stderr, "");
    }

    /// Expects one error that says all of `parts`, and nothing else that is alarming.
    #[track_caller]
    pub(crate) fn expect_one_error(&self, status: i32, parts: &[&str]) {
        let Self { stderr, .. } = self;
        let headings = stderr.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
        assert_eq!((self.status, headings.count(), &*self.stdout), (Some(status), 1, ""), "{stderr}");
        assert!(!stderr.contains("panicked"), "{stderr}");
        parts.iter().for_each(|part| assert!(stderr.contains(part), "`{part}` is not in:\n{stderr}"));
    }
}

/// The working folder of a run.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder in which the app `.` plays `scene` in a small window that has the script `FPS`.
    pub(crate) fn with_scene(scene: impl ToString) -> Self {
        let folder = Self::empty();
        folder.write("game.app.json", json!({ "main": ["main.wndw.json", "main.scn.json"] }));
        folder.write(
            "main.wndw.json",
            json!({ "title": "Under test", "size": [320, 240], "scripts": ["FPS"] }),
        );
        folder.write("main.scn.json", scene);
        folder
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, text: impl ToString) {
        self.write_bytes(file, text.to_string().as_bytes());
    }

    pub(crate) fn write_bytes(&self, file: &str, bytes: &[u8]) {
        let path = self.path(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub(crate) fn picture(&self, file: &str) -> RgbImage {
        image::open(self.path(file)).unwrap().to_rgb8()
    }

    /// The whole lines of `stats.jsonl` so far, without those of loading frames.
    pub(crate) fn stats(&self) -> Vec<Value> {
        let text = std::fs::read_to_string(self.path("stats.jsonl")).unwrap_or_default();
        let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        lines
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .filter(|line| line["loading"] == false)
            .collect()
    }

    /// The sandbox with these words, on Mesa's software driver held to OpenGL 3.3.
    pub(crate) fn command(&self, words: &str) -> Command {
        self.command_of(Command::new(env!("CARGO_BIN_EXE_sandbox")), words)
    }

    /// This binary again, with only the calling test selected: for what a process can do only one of at a time.
    pub(crate) fn this_test(&self) -> Command {
        let words = format!("--exact {}", std::thread::current().name().unwrap());
        let mut command = self.command_of(Command::new(std::env::current_exe().unwrap()), &words);
        // SDL would reach for the user's screen saver and input method, and would see their gamepads.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        command.env("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
        command.env_remove("SDL_VIDEODRIVER").env_remove("XMODIFIERS").env("LC_ALL", "C.UTF-8");
        command.env(IS_CHILD, "1");
        command
    }

    /// Copies a program here. A child does it: a file that this process had open could be inherited by another
    /// test's fork, and would be too busy to run.
    pub(crate) fn copy_program(&self, program: &str, name: &str) -> PathBuf {
        let copy = self.path(&format!("{name}{}", std::env::consts::EXE_SUFFIX));
        match cfg!(unix) {
            true => assert!(Command::new("cp").arg(program).arg(&copy).status().unwrap().success()),
            false => _ = std::fs::copy(program, &copy).unwrap(),
        }
        copy
    }

    /// As [`command`](Self::command), for any program.
    pub(crate) fn command_of(&self, mut command: Command, words: &str) -> Command {
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("LIBGL_ALWAYS_SOFTWARE", "1");
        command.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
        command
    }

    pub(crate) fn spawn(&self, command: &mut Command) -> Running {
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| File::create(self.path(name)).unwrap());
        Running(command.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn().unwrap())
    }

    #[track_caller]
    pub(crate) fn finish(&self, running: &mut Running) -> Outcome {
        let status = wait_for("the sandbox to end", || running.0.try_wait().unwrap()).code();
        let [stdout, stderr] =
            ["stdout", "stderr"].map(|name| std::fs::read_to_string(self.path(name)).unwrap());
        Outcome { status, stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn run_command(&self, command: &mut Command) -> Outcome {
        self.finish(&mut self.spawn(command))
    }

    #[track_caller]
    pub(crate) fn run(&self, words: &str) -> Outcome {
        self.run_command(&mut self.command(words))
    }
}

/// A white square on black, 100 units ahead of a fly camera. In a window 240 pixels high it is 48 wide.
pub(crate) fn marker_scene() -> Value {
    let camera = json!({ "components": { "camera": { "fov": "90deg" } }, "scripts": ["PlayerController"] });
    let marker = json!({
        "transform": { "position": [0, 0, -100], "scale": [40, 40, 1] },
        "components": { "render-object": { "mesh": "builtin:quad", "material": { "unlit": true } } }
    });
    json!({ "name": "Marker", "background": "#000000", "root": { "children": [camera, marker] } })
}

/// The left, top, width and height of the box around the white pixels.
pub(crate) fn marker_in(picture: &RgbImage) -> Option<[i32; 4]> {
    let white = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255; 3]);
    let boxes = white.map(|(x, y, _)| [x, y, x, y].map(|side| side as i32));
    let [left, top, right, bottom] =
        boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some([left, top, right - left + 1, bottom - top + 1])
}

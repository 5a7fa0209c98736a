//! Whether switching scenes leaves anything behind.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

use caique::core::App;
use caique_bench::table::Table;

use crate::project::{CAMERA, Project, count_props, enter, props, scene};

const SWITCHES: usize = 1000;
const SETTLING: usize = 100;
const ENTITIES: usize = 3000;
const TEXTURES: usize = 8;

/// Counts the engine's bytes exactly. `malloc`'s own figure includes its caches, which take long to fill.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
/// Off for the rows that are timed.
static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static BYTES: AtomicIsize = AtomicIsize::new(0);

fn count(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        BYTES.fetch_add(bytes, Relaxed);
    }
}

// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(memory, layout, size) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}

fn resident_kibibytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"))?.parse().ok()
}

/// The heap and the resident memory, in the lobby, after so many switches.
fn after(app: &mut App, switches: usize) -> [Option<f64>; 2] {
    for (scene, count) in
        [("level.scn.json", ENTITIES), ("lobby.scn.json", 0)].into_iter().cycle().take(switches)
    {
        enter(app, scene);
        // Enough frames of the lobby for all of the level to be freed, so that it is loaded anew each time.
        while app.step() && (app.is_loading() || (count == 0 && app.last_frame().assets > 3)) {
            app.pace();
        }
        assert_eq!(count_props(app), count);
    }
    for _ in 0..200 {
        app.pace();
        app.step();
    }
    [Some(BYTES.load(Relaxed) as f64 / 1024.0), resident_kibibytes()]
}

pub fn add_rows(table: &mut Table) {
    let project = Project::new();
    let policies = r#""loading-policy": "scene", "unloading-policy": "scene", "target-fps": 1000"#;
    project.write(
        "game.app.json",
        format!(r#"{{ "main": [{{ "size": [320, 180] }}, "lobby.scn.json"], {policies} }}"#),
    );
    project.write_materials(TEXTURES, Some(256));
    project.write("level.scn.json", scene(props(ENTITIES, TEXTURES).chain([CAMERA.into()])));
    IS_COUNTING.store(true, Relaxed);
    let mut app = project.start(&project.as_played());
    let pairs = after(&mut app, SETTLING).into_iter().zip(after(&mut app, SWITCHES));
    IS_COUNTING.store(false, Relaxed);
    for (name, (before, later)) in
        ["switches: the engine's heap", "switches: resident memory"].into_iter().zip(pairs)
    {
        if let Some((before, later)) = before.zip(later) {
            table.push(name, "KiB", Some(1.05), vec![later, before]);
        }
    }
    table.note(format!(
        "Switches: memory after {SWITCHES} more switches, beside that after the first {SETTLING}, between an empty scene and \
         one of {ENTITIES} entities and {TEXTURES} textures. Resident memory includes the driver's."
    ));
}

//! The example does what it says.

use crate::project::{Project, TRIANGLE};

#[allow(dead_code, reason = "its `main` is only compiled")]
#[path = "../../examples/inventory.rs"]
mod inventory;

#[test]
fn the_inventory_describes_each_asset_and_reports_the_broken() {
    let mut picture = Vec::new();
    png::Encoder::new(&mut picture, 3, 2).write_header().unwrap().write_image_data(&[0; 6]).unwrap();
    let project = Project::new([
        ("boat/sail.obj", TRIANGLE.as_bytes()),
        ("flag.png", &picture[..]),
        ("notes.txt", &b"not an asset"[..]),
        ("torn.obj", &b"f 1 2 3"[..]),
        ("wood.mat.json", &b"{}"[..]),
    ]);
    let wanted = [
        "boat/sail.obj: mesh of 1 triangles",
        "flag.png: image of 3 by 2 pixels",
        "torn.obj: broken",
        "wood.mat.json: material",
    ];
    assert_eq!(inventory::inventory(&project.assets), wanted);
    let problems = project.assets.reporter().take();
    assert!(problems.len() == 1 && problems[0].to_string().contains("torn.obj:1"), "{problems:?}");
}

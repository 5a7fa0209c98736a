//! Packs that are unsafe or damaged.

use caique_core::{Random, Reporter, Severity, limits};

use super::{Blob, Item, deflated, store, stored, zip};
use crate::allocations::bytes_asked;
use crate::mutations::damage_bytes;
use crate::project::Project;

#[track_caller]
fn refused(bytes: Vec<u8>, cause: &str) {
    let (length, mut error) = (bytes.len(), String::new());
    let asked =
        bytes_asked(|| error = store(bytes).open_root("", Reporter::default()).err().unwrap().to_string());
    assert!(error.contains("cannot open the pack") && error.contains(cause), "`{cause}` is not in: {error}");
    assert!(asked < (1 << 20) + 16 * length, "{asked} bytes were taken for a pack of {length}");
}

#[test]
fn an_entry_that_leaves_the_root_refuses_the_pack() {
    let names = [
        "../a",
        "a/../../b",
        "..\\a",
        "a\\..\\..\\b",
        "/a",
        "\\a",
        "\\\\host\\a",
        "C:\\a",
        "c:a",
        "../",
        "__MACOSX/../../a",
    ];
    for name in names {
        refused(
            zip(&[stored("fine.bin", ""), stored(name, "")]),
            &format!("`{name}` leads outside the pack"),
        );
    }
    let hidden = [&b"\x75\x70\x09\0\x01"[..], &rawzip::crc32(b"a").to_le_bytes(), b"../a"].concat();
    refused(zip(&[Item { extra: hidden, ..stored("a", "") }]), "`../a` leads outside");
    refused(zip(&[stored("a\0b", "")]), "zero byte");
}

#[test]
fn links_passwords_and_other_methods_are_refused() {
    refused(zip(&[Item { mode: 0o120_777, ..stored("art", "../art") }]), "`art` is a link");
    refused(zip(&[Item { flags: 1, ..stored("a", "b") }]), "`a` needs a password");
    refused(zip(&[Item { method: 12, ..stored("a", "b") }]), "`a` is compressed with BZIP2");
}

#[test]
fn entries_that_collide_are_refused() {
    for (names, cause) in [
        (["a/b", "c", "a/b"], "`a/b` is in it twice"),
        (["a/b", "c", ".\\a\\b"], "`a/b` is in it twice"),
        (["a/b", "c", "A/B"], "`A/B` and `a/b` are one name"),
        (["é", "c", "e\u{301}"], "are one name"),
        (["a/b/c", "a.png", "A"], "`A` is both a file and the folder of `a/b/c`"),
    ] {
        refused(zip(&names.map(|name| stored(name, ""))), cause);
    }
}

#[test]
fn sizes_past_the_limits_are_refused_before_anything_is_expanded() {
    let claiming = |name: usize, size: u64| Item {
        method: 8,
        size: size as u32,
        ..stored(name.to_string(), vec![0; 1 << 20])
    };
    refused(zip(&[claiming(0, limits::FILE_BYTES + 1)]), "`0` is larger than the limit of 1024 MiB");
    let many: Vec<_> = (0..17).map(|name| claiming(name, limits::FILE_BYTES)).collect();
    refused(zip(&many), "expands past the limit of 16 GiB");
    refused(zip(&[Item { size: 1 << 29, ..deflated("a", "b") }]), "`a` claims to make 536870912 bytes of 3");
    refused(zip(&[stored("a".repeat(60_000), "")]), "longer than the limit of 1024 bytes");

    let deep: Vec<_> = (0..600).map(|name| stored(format!("{name}{}", "/a".repeat(500)), "")).collect();
    refused(zip(&deep), "limit of 250000 files and folders");
    refused(zip(&vec![stored("a/", ""); 250_001]), "limit of 250000 files and folders");
}

#[test]
fn entries_that_share_their_bytes_are_refused() {
    let first = deflated("a", vec![0; 1 << 20]);
    let again = Item { name: b"b".into(), start: Some(0), ..first.clone() };
    refused(zip(&[first.clone(), again]), "`a` and `b` overlap");
    refused(zip(&[Item { start: Some(1 << 30), ..first }]), "`a` reaches past its end");
}

#[test]
fn an_entry_that_lies_about_its_size_is_stopped_and_takes_no_memory() {
    let bomb = Item { size: 100_000, ..deflated("a.bin", vec![0; 16 << 20]) };
    let mut hollow = Item { size: 1 << 30, ..deflated("a.bin", "little") };
    hollow.body.resize(1 << 20, 0);
    for (item, cause) in [(bomb, "expands past the 100000 bytes that it claims"), (hollow, "is cut short")] {
        let project = Project::open(&store(zip(&[item])), "");
        let asked =
            bytes_asked(|| project.refuses(&project.assets.handle::<Blob>("a.bin"), &["a.bin", cause]));
        // The lower bound shows that this thread did the reading.
        assert!((32 << 10..2 << 20).contains(&asked), "{asked}");
    }
}

#[test]
fn a_bomb_that_claims_less_than_the_room_that_it_takes_refuses_the_pack() {
    for size in [0, 100, 10_000] {
        let bomb = Item { size, ..deflated("unread.txt", vec![0; 16 << 20]) };
        refused(zip(&[bomb]), &format!("`unread.txt` does not expand to the {size} bytes that it claims"));
    }
    // Empty blocks are wasteful, and no lie.
    let padded = Item {
        body: [b"\0\0\0\xff\xff".repeat(20), deflated("", "abc").body].concat(),
        ..deflated("a.bin", "abc")
    };
    assert_eq!(Project::open(&store(zip(&[padded])), "").load::<Blob>("a.bin").0, b"abc");
}

#[test]
fn a_check_finds_a_lie_in_a_file_that_is_hidden_ignored_or_beside_the_game() {
    let app = stored("game/.app.json", r#"{ "main": [{}, {}], "ignore": ["old"] }"#);
    for name in ["game/a.txt", "game/.git/a.bin", "game/old/a.bin", "a.bin"] {
        let bomb = Item { size: 100_000, ..deflated(name, vec![0; 1 << 20]) };
        let project = super::open_app(&store(zip(&[app.clone(), bomb])), ".").unwrap();
        project.assets.manager().clone().all();
        project.assert_said(Severity::Error, &[name, "expands past the 100000 bytes"]);
    }
}

#[test]
fn damage_is_named_and_spares_the_other_files() {
    let items = [
        Item { checksum: 1, ..stored("a.bin", "abc") },
        Item { body: vec![0xFF; 9], ..deflated("b.bin", "abc") },
        stored("c.bin", "abc"),
        Item { checksum: 1, ..stored("unread.txt", "abc") },
    ];
    let project = Project::open(&store(zip(&items)), "");
    project.refuses(&project.assets.handle::<Blob>("a.bin"), &["a.bin: the pack is damaged", "checksum"]);
    project.refuses(&project.assets.handle::<Blob>("b.bin"), &["b.bin: the pack is damaged", "decompress"]);
    assert_eq!(project.load::<Blob>("c.bin").0, b"abc");
    project.assets.manager().clone().all();
    project.assert_said(Severity::Error, &["unread.txt: the pack is damaged"]);

    let whole = zip(&items);
    (0..whole.len()).for_each(|length| refused(whole[..length].to_vec(), "cut short, or is not a zip file"));
}

#[test]
fn a_mutated_pack_gives_an_error_or_the_true_bytes() {
    let files =
        [("a.bin", "one ".repeat(50)), ("art/b.bin", "two".into()), ("art/deep/c.bin", "three ".repeat(9))];
    let [a, b, c] = &files;
    let whole = zip(&[deflated(a.0, &a.1), stored("art/", ""), stored(b.0, &b.1), deflated(c.0, &c.1)]);
    let (mut random, mut refusals, mut failures, mut reads) = (Random::new(7), 0, 0, 0);
    for round in 0..3000 {
        let mut bytes = whole.clone();
        for _ in 0..random.below(3) {
            let at = random.below(bytes.len() - 4);
            let word = [0, 1, 0xFFFF, 0x7FFF_FFFF, u32::MAX, random.bits() as u32][random.below(6)];
            bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
        }
        let bytes = damage_bytes(&bytes, &mut random);
        let asked = bytes_asked(|| {
            let Ok(assets) = store(bytes).open_root("", Reporter::collecting()) else { return refusals += 1 };
            for (path, text) in &files {
                match assets.load(&assets.handle::<Blob>(path)) {
                    Ok(blob) => {
                        assert_eq!(blob.0, text.as_bytes(), "round {round}");
                        reads += 1;
                    }
                    Err(error) => {
                        assert!(!error.message().contains("panic"), "round {round}: {error}");
                        failures += 1;
                    }
                }
            }
        });
        assert!(asked < 4 << 20, "round {round} took {asked} bytes");
    }
    assert!(refusals > 300 && failures > 300 && reads > 300, "{refusals} {failures} {reads}");
}

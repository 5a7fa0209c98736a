//! `scripts/deps.sh`, on make-believe machines whose only programs are stand-ins.

use std::process::Command;

use crate::process::{Folder, Outcome};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/deps.sh");

/// Runs the script as the user `id` on a machine that has `manager` and everything else but `lacking`, which
/// are programs or packages. Package managers and sudo only print how they were called.
fn deps(manager: &str, id: u32, lacking: &str, purposes: &str) -> Outcome {
    let (folder, echo) = (Folder::empty(), r#"echo "${0##*/} $*""#);
    let query = format!(r#"for last; do :; done; case " {lacking} " in *" $last "*) exit 1;; esac"#);
    let programs = [
        ("id", format!("echo {id}")),
        ("uname", format!("echo {}", if manager == "brew" { "Darwin" } else { "Linux" })),
        ("dpkg-query", format!("{query}; echo install ok installed")),
        ("rpm", query.clone()),
        (manager, format!(r#"if [ "$1" = -T ]; then {query}; else {echo}; fi"#)),
        ("sudo", echo.into()),
        ("env", r#"shift; exec "$@""#.into()),
    ];
    let plain =
        ["cargo", "cc", "c++", "cmake", "pkg-config", "Xvfb", "xdotool", "sdl2-config", "xcode-select"]
            .map(|name| (name, String::new()));
    for (name, body) in programs.into_iter().chain(plain) {
        if !lacking.split(' ').any(|word| word == name) {
            // Written by a child: a file that this process had open could be inherited by another test's fork,
            // and would be too busy to run.
            let write = ["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#];
            assert!(
                Command::new("sh").args(write).arg(folder.path(name)).arg(body).status().unwrap().success()
            );
        }
    }
    folder.run_command(
        Command::new("/bin/sh").arg(SCRIPT).args(purposes.split(' ')).env("PATH", folder.path("")),
    )
}

#[test]
fn when_all_is_there_it_says_and_asks_nothing() {
    for manager in ["apt-get", "pacman", "dnf", "brew", "another"] {
        deps(manager, 1000, "", "run test").expect_silent_success();
    }
    deps("apt-get", 1000, "Xvfb xdotool libsdl2-dev", "run").expect_silent_success();
}

#[test]
fn it_installs_just_what_is_missing_and_says_what() {
    for (manager, lacking, command, packages) in [
        ("apt-get", "cc libxi-dev Xvfb", "--no-install-recommends", "build-essential libxi-dev xvfb"),
        ("apt-get", "libsdl2-dev", "--no-install-recommends", "libsdl2-dev"),
        ("pacman", "cmake libxi", "pacman -S --needed --noconfirm", "cmake libxi"),
        ("dnf", "libXi-devel xdotool", "dnf install -y", "libXi-devel xdotool"),
        ("brew", "cmake Xvfb", "brew install", "cmake"),
    ] {
        for id in [0, 1000] {
            let outcome = deps(manager, id, lacking, "run test");
            assert!(
                outcome.status == Some(0) && outcome.stderr.ends_with(&format!(": {packages}\n")),
                "{outcome:?}"
            );
            assert!(outcome.stdout.ends_with(&format!("{command} {packages}\n")), "{outcome:?}");
            assert_eq!(outcome.stdout.contains("sudo"), id != 0 && manager != "brew", "{outcome:?}");
        }
    }
}

#[test]
fn what_it_cannot_install_it_names() {
    deps("apt-get", 1000, "cargo", "run").expect_one_error(1, &["rustup"]);
    deps("apt-get", 1000, "sudo cmake", "run").expect_one_error(1, &["As root", "cmake"]);
    deps("another", 0, "cmake", "run").expect_one_error(1, &["yourself", "cmake"]);
    deps("brew", 501, "xcode-select", "run").expect_one_error(1, &["xcode-select --install"]);
}

#!/usr/bin/env bash
# Uses Caique as a stranger would, in a temporary folder, and checks the results. Name the steps to run, or none for all:
#
#   bare      the ECS and the asset manager build and run, each with core alone, where there is no C compiler
#   archives  the player installs from `cargo package` archives, and a new project builds on them
#   git       the same from a git URL
#
# It works on a snapshot of the working tree, with its uncommitted changes, and publishes nothing.
set -euo pipefail
cd "$(dirname "$0")/.."

say() { echo "[$SECONDS s] $*" >&2; }
fail() { echo "error: $*" >&2; exit 1; }

steps=${*:-bare archives git}
for step in $steps; do
    case $step in bare | archives | git) ;; *) fail "unknown step '$step': the steps are bare, archives and git" ;; esac
done

built=$(cargo metadata --format-version 1 --no-deps | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')/debug
scratch=$(cd "$(mktemp -d "${TMPDIR:-/tmp}/caique-outside-XXXXXX")" && pwd -P)
# Cargo names its own copies of a repository after it, so this name must be nobody else's.
repository=$scratch/$(basename "$scratch")
clean_up() { rm -rf "$scratch" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$(basename "$repository")"-*; }
trap clean_up EXIT

export CARGO_TARGET_DIR=$scratch/target CARGO_INCREMENTAL=0
unset DISPLAY WAYLAND_DISPLAY GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE

# Neither the user's hooks nor their signing key have a part in this repository.
own_git() { GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 git "$@"; }
# `cargo install --git` reads no configuration from the current folder, so every command is handed it.
configs=()
run_cargo() { cargo "${configs[@]}" "$@"; }
# expect TEXT COMMAND...: the command succeeds, warns of nothing, and says this.
expect() {
    local wanted=$1 said
    shift
    said=$("$@" 2>&1) || fail "\`$*\` failed: $said"
    [[ $said == *"$wanted"* && $said != *warning:* ]] || fail "\`$*\` should say \"$wanted\" and not warn: $said"
}

snapshot() {
    own_git init --quiet --bare "$repository"
    own_git --git-dir "$repository" --work-tree . add --all
    own_git --git-dir "$repository" --work-tree . -c user.name=outside -c user.email= commit --quiet -m Snapshot
    own_git clone --quiet "$repository" "$scratch/source"
    cd "$scratch/source"
    crates=()
    # Each line is: NAME vVERSION (FOLDER)
    while read -r name version folder; do
        folder=${folder#(}
        grep -q '^publish = false' "${folder%)}/Cargo.toml" || crates+=("$name")
        [ "$name" != caique ] || engine_version=${version#v}
    done < <(cargo tree --locked --workspace --depth 0 --prefix none | grep .)
    [ -n "${engine_version-}" ] || fail "cargo did not list the workspace's crates"
}

# Unpacks each crate to crates/NAME, where no path leads to another's files, and has them stand in for the registry's.
package() {
    [ ! -d "$scratch/crates" ] || return 0
    say "packaging ${crates[*]}"
    cd "$scratch/source"
    cargo package --quiet --locked --no-verify "${crates[@]/#/--package=}"
    echo '[patch.crates-io]' >"$scratch/archives.toml"
    for name in "${crates[@]}"; do
        mkdir -p "$scratch/crates/$name"
        tar -xzf "$CARGO_TARGET_DIR/package/$name"-[0-9]*.crate -C "$scratch/crates/$name" --strip-components 1
        [ -s "$scratch/crates/$name/LICENSE" ] || fail "the archive of $name has no LICENSE"
        echo "$name = { path = '$scratch/crates/$name' }" >>"$scratch/archives.toml"
    done
}

# project NAME CRATE...: enters a new project that depends on these archives, and has the workspace's lock file.
project() {
    mkdir -p "$scratch/$1/src"
    cd "$scratch/$1"
    printf '[package]\nname = "%s"\nedition = "2024"\n\n[workspace]\n\n[dependencies]\n' "$1" >Cargo.toml
    shift
    printf '%s = "'"$engine_version"'"\n' "$@" >>Cargo.toml
    echo 'fn main() {}' >src/main.rs
    cp "$scratch/source/Cargo.lock" .
}

# Cargo with no program on its PATH but rustc, and with a linker that neither compiles nor takes a system package's
# library. Its build folder starts empty.
bare_cargo() {
    local toolchain host
    toolchain=$(rustc --print sysroot)/bin host=$(rustc --print host-tuple)
    env -u RUSTC_WRAPPER PATH="$scratch/bare" RUSTC="$toolchain/rustc" CARGO_TARGET_DIR="$scratch/bare/target" \
        CC=no-compiler CXX=no-compiler CMAKE=no-cmake PKG_CONFIG=no-pkg-config \
        "$toolchain/cargo" --config "target.$host.linker = '$scratch/bare/only-link'" \
        --config profile.dev.debug=false --config "$scratch/archives.toml" "$@"
}

step_bare() {
    package
    mkdir "$scratch/bare"
    cat >"$scratch/bare/only-link" <<END
#!/bin/sh
for word; do
    case \$word in
        -lc | -lm | -ldl | -lrt | -lutil | -lpthread | -lgcc_s) ;;
        -l* | *.c | *.cc | *.cpp | *.[sS]) echo "this machine has no \$word" >&2; exit 1 ;;
    esac
done
PATH=$(printf %q "$PATH") exec cc "\$@"
END
    chmod +x "$scratch/bare/only-link"

    say "building the ECS's example with no C compiler"
    project server caique-core caique-ecs
    cp ../crates/caique-ecs/examples/server.rs src/main.rs
    bare_cargo build --quiet
    expect 'Ana took a coin, and left 1' ../bare/target/debug/server

    say "building the asset manager's example with no C compiler"
    project inventory caique-core caique-asset-manager
    cp ../crates/caique-asset-manager/examples/inventory.rs src/main.rs
    bare_cargo build --quiet
    mkdir assets
    printf 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n' >assets/square.obj
    expect 'square.obj: mesh of 2 triangles' ../bare/target/debug/inventory assets

    say "checking that Luau, which is C++, does not build there"
    project control caique-luau
    ! bare_cargo build --quiet --package mlua-sys 2>said || fail "Luau was built, so a C++ compiler was within reach"
    grep -q 'failed to find tool "no-compiler"' said || fail "Luau failed for another reason: $(cat said)"
}

# Saves compiling what `make test` has compiled: the build folder starts with a copy of that, and the profile is the same.
share_dependencies() {
    [ ! -f "$scratch/profile.toml" ] || return 0
    mkdir -p "$CARGO_TARGET_DIR"/debug/{.fingerprint,build,deps}
    for part in .fingerprint/ build/ deps/lib; do
        for file in "$built/$part"*; do
            case ${file##*/} in *caique* | *sandbox* | '*' | 'lib*') ;; *) printf '%s\0' "$file" ;; esac
        done | xargs -0 -r cp -pR -t "$CARGO_TARGET_DIR/debug/${part%/*}"
    done
    # The rest needs no optimisation. The workspace's tests give syn other features, so it and its users are among that.
    {
        printf '[profile.dev]\nopt-level = 0\ndebug = false\n'
        printf '[profile.dev.package."*"]\nopt-level = 2\ndebug = false\ndebug-assertions = true\noverflow-checks = true\n'
        printf '[profile.dev.package.ttf-parser]\ndebug-assertions = false\noverflow-checks = false\n'
        printf '[profile.dev.package.%s]\nopt-level = 0\n' "${crates[@]}" syn serde serde_derive gltf gltf-json
    } >"$scratch/profile.toml"
}

# play NAME COMMAND...: plays a new game, to NAME.png and NAME.scn.json. Holding W rolls the player into the first gem.
play() {
    local name=$1 gems
    shift
    echo '{ "fixed-step": 0.1, "events": [{ "frame": 1, "press": "W" }], "frames": 12 }' >"$scratch/forward.json"
    expect '' "$@" --headless --data "$name.data" --replay "$scratch/forward.json" \
        --screenshot "$name.png" --save "$name.scn.json"
    gems=$(grep -c '"tag": "Gem"' "$name.scn.json" || true)
    [ "$gems" = 5 ] || fail "$name.scn.json has $gems gems, and should have 5 of the 6"
    grep -q 'Gems 1 of 6' "$name.scn.json" || fail "$name.scn.json does not have the score"
}

# A program for the Rust project. It tells the strongest colour at three places of a picture.
write_look() {
    mkdir examples
    cat >examples/look.rs <<'END'
fn main() -> caique::core::Result {
    let assets = caique::asset_manager::AssetStore::new().open_root("..", Default::default())?;
    let name = std::env::args().nth(1).ok_or("which picture?")?;
    let picture = assets.load(&assets.handle::<caique::core::Image>(&name))?;
    for (thing, x, y) in [("ball", 652, 452), ("grass", 640, 600), ("sea", 1200, 300)] {
        let [red, green, blue, _] = picture.pixel(x, y).ok_or("the picture is too small")?;
        let (_, color) = (red, "red").max((green, "green")).max((blue, "blue"));
        print!("{color} {thing}; ");
    }
    Ok(())
}
END
}

same_picture() { cmp -s "$1.png" "$2.png" || fail "$1.png and $2.png should be the same picture"; }

# try_out ROUTE DEPENDENCY SOURCE: uses the player that is installed in ROUTE. Its Rust project must name the engine as
# DEPENDENCY, and Cargo must then find every crate of ours in SOURCE.
try_out() {
    local here=$scratch/$1 dependency=$2 source=$3 strays
    local caique=$here/bin/caique
    cd "$here"

    say "$1: making, checking, packing and playing a game with the installed player"
    expect 'made a game' "$caique" new islands
    for file in .schemas/scn.schema.json .schemas/caique.d.luau; do
        [ -s "islands/$file" ] || fail "the new game has no $file"
    done
    expect 'no errors' "$caique" check islands
    play "$here/folder" "$caique" islands
    mkdir shipped
    expect 'islands.zip' "$caique" pack islands -o shipped/islands.zip
    cp "$caique" shipped/islands
    rm -r islands
    play "$here/pack" shipped/islands
    same_picture folder pack

    say "$1: building a new Rust project"
    expect 'made a game' "$caique" new rust-islands --rust
    cd rust-islands
    grep -qxF "caique = $dependency" Cargo.toml || fail "it should have caique = $dependency: $(cat Cargo.toml)"
    cp "$scratch/source/Cargo.lock" .
    run_cargo tree --quiet --prefix none >../tree
    strays=$(grep '^caique' ../tree | grep -vF "($source" || true)
    grep -q '^caique-core ' ../tree && [ -z "$strays" ] || fail "the engine should come from $source: $strays"
    run_cargo build --quiet

    say "$1: testing and playing it"
    expect '2 passed' run_cargo test --quiet
    expect 'no errors' run_cargo run --quiet -- check
    play "$here/rust" run_cargo run --quiet --
    grep -q '"Spin"' "$here/rust.scn.json" || fail "$here/rust.scn.json does not have the Rust script"
    write_look
    for picture in folder.png rust.png; do
        expect 'red ball; green grass; blue sea' run_cargo run --quiet --example look -- "$picture"
    done
}

step_archives() {
    package
    share_dependencies
    configs=(--config "$scratch/profile.toml" --config "$scratch/archives.toml")
    say "archives: installing the player"
    cd "$scratch"
    # The archive's lock file expects our crates on the registry. This changes that, and keeps every other version.
    run_cargo fetch --quiet --target host-tuple --manifest-path crates/caique/Cargo.toml
    run_cargo install --quiet --locked --debug --path crates/caique --root archives
    try_out archives "\"$engine_version\"" "$scratch/crates/"

    for name in "${crates[@]}"; do
        ! grep -q "^$name " "$scratch/archives/tree" || continue
        say "archives: building $name, which the game does not use"
        project "with-$name" caique "$name"
        run_cargo build --quiet --package "$name"
    done
}

step_git() {
    share_dependencies
    configs=(--config "$scratch/profile.toml")
    say "git: installing the player"
    cd "$scratch"
    local url=file://${repository// /%20} commit
    commit=$(own_git --git-dir "$repository" rev-parse HEAD)
    run_cargo install --quiet --locked --debug --git "$url" caique --root git
    try_out git "{ git = \"$url\", rev = \"$commit\" }" "$url?rev=$commit"
}

snapshot
for step in $steps; do "step_$step"; done
if [ -d "$scratch/archives" ] && [ -d "$scratch/git" ]; then
    for run in folder rust; do same_picture "$scratch/archives/$run" "$scratch/git/$run"; done
fi
say "passed: $steps"

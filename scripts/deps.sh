#!/bin/sh
# Installs the system packages that are missing for some purposes: `compile`, `run` (which includes it), `test`,
# `outside`, `bench` and `valgrind`.
# When nothing is missing it prints nothing, and asks for nothing.
set -eu

# A program on the PATH counts however it was installed. A library (-) is looked up in the package database.
#  purpose  program     apt                 pacman            dnf                   brew
NEEDS='
   compile  cc          build-essential     gcc               gcc                   -
   run      c++         build-essential     gcc               gcc-c++               -
   run      cmake       cmake               cmake             cmake                 cmake
   run      pkg-config  pkg-config          pkgconf           pkgconf-pkg-config    -
   run      -           libx11-dev          libx11            libX11-devel          -
   run      -           libxext-dev         libxext           libXext-devel         -
   run      -           libxrandr-dev       libxrandr         libXrandr-devel       -
   run      -           libxinerama-dev     libxinerama       libXinerama-devel     -
   run      -           libxcursor-dev      libxcursor        libXcursor-devel      -
   run      -           libxi-dev           libxi             libXi-devel           -
   run      -           libgl1              libglvnd          libglvnd-glx          -
   run      -           libglx-mesa0        -                 mesa-libGL            -
   run      -           libegl1             -                 libglvnd-egl          -
   run      -           libegl-mesa0        -                 mesa-libEGL           -
   run      -           libgl1-mesa-dri     mesa              mesa-dri-drivers      -
   run      -           libasound2-dev      alsa-lib          alsa-lib-devel        -
   test     Xvfb        xvfb                xorg-server-xvfb  xorg-x11-server-Xvfb  -
   test     xdotool     xdotool             xdotool           xdotool               -
   test     -           libsdl2-dev         sdl2              SDL2-devel            -
   test     sdl2-config -                   -                 -                     sdl2
   outside  git         git                 git               git                   -
   bench    Xvfb        xvfb                xorg-server-xvfb  xorg-x11-server-Xvfb  -
   bench    -           libvulkan1          vulkan-icd-loader vulkan-loader         -
   bench    -           mesa-vulkan-drivers vulkan-swrast     mesa-vulkan-drivers   -
   bench    -           libxkbcommon-x11-0  libxkbcommon-x11  libxkbcommon-x11      -
   bench    -           libx11-xcb1         -                 libX11-xcb            -
   valgrind valgrind    valgrind            valgrind          valgrind              -
'

has() { command -v "$1" >/dev/null 2>&1; }
say() { echo "$*" >&2; }
fail() { say "error: $*"; exit 1; }

is_installed() {
    case $manager in
        apt-get)
            case $(dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null) in *' ok installed'*) ;; *) false ;; esac
            ;;
        pacman) pacman -T "$1" >/dev/null ;;
        dnf) rpm -q --whatprovides "$1" >/dev/null 2>&1 ;;
        # With no database to ask, the build will name what it lacks.
        *) true ;;
    esac
}

has cargo || fail "Rust is not installed, or cargo is not on the PATH. Get it from https://rustup.rs"

manager=none
for candidate in apt-get pacman dnf; do
    if [ $manager = none ] && has $candidate; then manager=$candidate; fi
done
if [ "$(uname -s)" = Darwin ]; then
    xcode-select -p >/dev/null 2>&1 || fail "there is no C compiler. Run: xcode-select --install"
    manager=brew
fi

purposes=" $* "
case $purposes in *" run "*) purposes="$purposes compile " ;; esac

missing=
while read -r purpose program apt pacman dnf brew; do
    [ -n "$purpose" ] || continue
    case $purposes in *" $purpose "*) ;; *) continue ;; esac
    case $manager in
        apt-get) package=$apt ;;
        pacman) package=$pacman ;;
        dnf) package=$dnf ;;
        brew) package=$brew ;;
        *) package=$program ;;
    esac
    [ "$package" != - ] || continue
    if [ "$program" = - ]; then is_installed "$package" && continue; else has "$program" && continue; fi
    case "$missing " in *" $package "*) ;; *) missing="$missing $package" ;; esac
done <<END
$NEEDS
END
[ -n "$missing" ] || exit 0

has $manager || fail "no apt, pacman, dnf or brew was found. Install these yourself (see docs/setup.md):$missing"
as_root=
if [ $manager != brew ] && [ "$(id -u)" != 0 ]; then
    has sudo || fail "there is no sudo. As root, install these with $manager:$missing"
    as_root=sudo
fi

say "Installing with ${as_root:+sudo }$manager:$missing"
# $missing is split into words on purpose.
case $manager in
    apt-get)
        # One unreachable source fails the update, though the others may hold all that is wanted.
        $as_root apt-get update -qq || say "warning: some package lists could not be updated"
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
        ;;
    pacman) $as_root pacman -S --needed --noconfirm $missing ;;
    dnf) $as_root dnf install -y $missing ;;
    brew) brew install $missing ;;
esac

#!/bin/sh
# Takes the pictures of the sandbox's menu and of the manual. It needs ImageMagick, and a folder that holds both programs:
# scripts/pictures.sh target/release
set -eu
programs="$1"
root="$(dirname "$0")/.."
folder="$(mktemp -d)"
trap 'rm -r "$folder"' EXIT

# take PROGRAM WORDS... plays a game; keep FILE OPTIONS... converts its last frame.
take() {
    program="$programs/$1"
    shift
    "$program" "$@" --headless --data "$folder/data" --screenshot "$folder/last.png"
}
keep() {
    file="$root/$1"
    shift
    convert "$folder/last.png" -strip "$@" "$file"
}

# Each scene, and the part of its picture that the menu shows.
while read -r scene part; do
    take sandbox "$root/assets" --scene "$scene" --fixed-step 0.05 --frames 3
    keep "assets/menu/$scene.jpg" -crop "$part" -resize '208x116!' -quality 88
done <<LIST
homeward 960x536+120+0
jungle 624x348+64+372
gorge 700x390+550+190
showcase 1040x580+120+60
ring 1040x580+120+60
agents 624x348+328+186
LIST

take sandbox "$root/assets" --scene gorge --fixed-step 0.05 --replay "$root/sandbox/tests/gorge-win.json" --frames 330
keep docs/images/gorge.jpg -resize 640x360 -quality 85
take sandbox "$root/assets" --replay "$root/sandbox/tests/homeward-win.json" --frames 1030
keep docs/images/homeward.png -sample 640x360
take sandbox "$root/assets" --scene showcase --fixed-step 0.05 --frames 3
keep docs/images/showcase.jpg -resize 960x540 -quality 80
"$programs/caique" new "$folder/islands"
take caique "$folder/islands" --fixed-step 0.05 --frames 6
keep docs/images/new-game.jpg -resize 640x360 -quality 85

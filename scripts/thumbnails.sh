#!/bin/sh
# Takes the pictures of the sandbox's menu. It needs ImageMagick. Run it as: scripts/thumbnails.sh target/release/sandbox
set -eu
menu="$(dirname "$0")/../assets/menu"
folder="$(mktemp -d)"
trap 'rm -r "$folder"' EXIT

# Each scene, and the part of its picture that is kept.
while read -r scene part; do
    "$1" --headless --scene "$scene" --fixed-step 0.05 --frames 3 --screenshot "$folder/$scene.png"
    convert "$folder/$scene.png" -crop "$part" -resize '208x116!' -strip -quality 88 "$menu/$scene.jpg"
done <<LIST
homeward 960x536+120+0
jungle 624x348+64+372
gorge 700x390+500+190
showcase 1040x580+120+60
ring 1040x580+120+60
agents 624x348+328+186
LIST

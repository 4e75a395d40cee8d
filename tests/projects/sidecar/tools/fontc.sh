#!/bin/sh
# fontc.sh <name>.font <folder>
#
# A stand-in for a font compiler. Each line of the font is a glyph, and the sidecar <name>.options says how many fit on a
# page. It writes <name>.metrics, the pages <name>-00.page and so on, and the depfile <name>.deps.
set -eu
name=${1%.font}
split -l "$(cat "$name.options")" -d --additional-suffix=.page "$1" "$2/$name-"
wc -l <"$1" >"$2/$name.metrics"
echo "$name.metrics: $1 $name.options" >"$2/$name.deps"

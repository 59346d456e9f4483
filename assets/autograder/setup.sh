#!/usr/bin/env bash
# Gradescope runs this once, to build its image.
set -euo pipefail
root=$(realpath "${AUTOGRADER:-/autograder}")
cd "$root/source"
chmod +x micromamba
./micromamba create --yes --prefix "$root/smemlab" --override-channels --channel "$PWD/channel" \
  --channel conda-forge smemlab
"$root/smemlab/bin/smemlab" verify pack

#!/usr/bin/env bash
# Has COLMAP project points through Orbital's models.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tests/pipelines/common.sh
source tests/pipelines/common.sh
need colmap

prepare colmap
for name in plain physical; do
    bake tests/pipelines/$name.json $name --format colmap -o "$files/$name"
done
python3 tests/pipelines/in_colmap.py "$files"

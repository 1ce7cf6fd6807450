#!/usr/bin/env bash
# Has the machine's Blender read Orbital's script, GLB and .chan, and the models that Orbital reads.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tests/pipelines/common.sh
source tests/pipelines/common.sh
need blender python3-numpy

prepare blender
try_blender blender

#!/usr/bin/env bash
# Large: the same as the blender check, with the Blender of Debian 13.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tests/pipelines/common.sh
source tests/pipelines/common.sh
need blender # for its add-on that reads .chan

prepare blender-current
blender=$(tools/debian-suite.sh trixie usr/bin/blender blender python3-numpy)
root=$(dirname "$blender")/root
export PYTHONHOME=$root/usr BLENDER_SYSTEM_PYTHON=$root/usr
export BLENDER_SYSTEM_RESOURCES=$root/usr/share/blender
try_blender "$blender"

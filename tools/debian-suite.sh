#!/usr/bin/env bash
# usage: tools/debian-suite.sh SUITE PROGRAM PACKAGE...
# Prints the path of a script that starts PROGRAM from another Debian suite than the machine's:
#   godot=$(tools/debian-suite.sh forky usr/bin/godot godot)
# The packages, with all that they need, are unpacked once into `root`, beside that script, under
# build/debian/ or $DEBIAN_SUITES. It needs no root, and leaves apt's own state alone.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

(($# >= 3)) || fail "usage: tools/debian-suite.sh SUITE PROGRAM PACKAGE..."
suite=$1 program=$2
shift 2
folder=$(realpath -m "${DEBIAN_SUITES:-build/debian}/$suite-$1")

unpack() {
    say "Fetching with apt-get, from Debian $suite into $folder: $*"
    local work=$folder/apt apt archive
    mkdir -p "$folder/root"
    open_suite deb "$suite" "$work"
    "${apt[@]}" install -y --download-only --no-install-recommends "$@" >&2
    for archive in "$work"/cache/archives/*.deb; do dpkg-deb -x "$archive" "$folder/root"; done
    rm -rf "$work"
    echo "$*" >"$folder/packages"
}

[[ -f $folder/packages && $(<"$folder/packages") == "$*" ]] || unpack "$@"
[[ -x $folder/root/$program ]] || fail "No $program in the packages: $*"

# The suite's programs need its own C library, so they start through its own loader. Some libraries
# are in subfolders, which a program finds through links that only a real installation makes.
loader=$(echo "$folder"/root/usr/lib/*-linux-gnu*/ld-linux*.so.?)
libraries=${loader%/*}
cat >"$folder/run" <<TEXT
#!/bin/sh
exec "$loader" --library-path "$libraries:$libraries/pulseaudio:$libraries/blas:$libraries/lapack:$folder/root/usr/lib" \\
    "$folder/root/$program" "\$@"
TEXT
chmod +x "$folder/run"
echo "$folder/run"

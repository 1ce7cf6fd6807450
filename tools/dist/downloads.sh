# shellcheck shell=bash disable=SC2034
# Sourced by tools/dist.sh and by its check: what a release consists of.

version=$(awk '/^#define ORB_VERSION_/ { print $3 }' include/orbital/base.h | paste -sd.)
downloads=(c source godot npm playground linux windows)
dist=$PWD/out/dist
# The libraries that the command links, but for Jansson.
sources=$(realpath -m "${DEBIAN_SUITES:-build/debian}/trixie-sources")

# The files of one download.
files_of() {
    case $1 in
    c) echo orbital.h orbital.c ;;
    source) echo "orbital-$version-source.tar.gz" ;;
    godot | playground) echo "orbital-$version-$1.zip" ;;
    npm) echo "orbital-camera-$version.tgz" ;;
    linux) echo "orbital-$version-linux-$(uname -m).tar.gz" ;;
    windows) echo "orbital-$version-windows-x86_64.zip" ;;
    *) fail "./dev dist: no \"$1\"; choose from: ${downloads[*]}" ;;
    esac
}

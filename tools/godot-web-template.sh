#!/usr/bin/env bash
# Prints the path of Godot's export template for the web, without threads. Debian ships none, so it is
# built once from Debian's source, under build/debian/ or $DEBIAN_SUITES. That takes about an hour of
# processor time. It has only what the add-on's demo needs, and draws no text.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

folder=$(realpath -m "${DEBIAN_SUITES:-build/debian}/forky-godot-web")
template=$folder/godot/bin/godot.web.template_release.wasm32.nothreads.dlink.zip

# Debian takes Godot's own copies of these out.
build_libraries() {
    cd "$folder"
    cp libpng1.6/scripts/pnglibconf.h.prebuilt libpng1.6/pnglibconf.h
    rm -f libpng1.6/{example,pngtest}.c zlib/gz*.c
    mkdir -p objects
    cd objects
    printf '%s\0' ../zlib/*.c ../libpng1.6/*.c ../libzstd/lib/{common,compress,decompress}/*.c \
        ../mbedtls/library/*.c | xargs -0 -n 20 -P "$jobs" emcc -c -w -fPIC -sSUPPORT_LONGJMP=wasm "${includes[@]}"
    emar rcs ../libraries.a ./*.o
}

if [[ ! -f $template ]]; then
    need_emscripten
    say "Building Godot's web template in $folder"
    includes=("-I$folder"/{zlib,libpng1.6,libzstd/lib,mbedtls/include})
    need_sources "$folder" trixie zlib libzstd mbedtls
    need_sources "$folder" bookworm libpng1.6
    need_sources "$folder" forky godot
    [[ -f $folder/libraries.a ]] || (build_libraries)
    mkdir -p "$folder/godot/thirdparty/certs"
    touch "$folder/godot/thirdparty/certs/ca-bundle.crt"
    scons -s -C "$folder/godot" -j "$jobs" platform=web target=template_release threads=no dlink_enabled=yes \
        optimize=none lto=none scu_build=yes warnings=no progress=no brotli=no \
        builtin_{certs,zlib,libpng,zstd,mbedtls}=no disable_{advanced_gui,xr,navigation_2d,navigation_3d}=yes \
        modules_enabled_by_default=no module_{gdscript,mbedtls,text_server_fb,godot_physics_2d,godot_physics_3d}_enabled=yes \
        ccflags="${includes[*]}" linkflags="$folder/libraries.a" >&2
fi
echo "$template"

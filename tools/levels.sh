# shellcheck shell=bash
# Sourced by the benchmarks that run on real levels. They come from Debian's openarena-081-maps, which
# is under the GPL, so they stay in build/ and are never committed.

# need_levels: sets `levels` to the files of the levels that LEVELS names, or of the usual eight.
need_levels() {
    local folder=build/levels name
    local pack=$folder/usr/share/games/openarena/baseoa/pak1-maps.pk3
    need unzip
    if [[ ! -f $pack ]]; then
        command -v apt-get >/dev/null || fail "Unpack Debian's openarena-081-maps into $folder, then try again."
        say "Downloading with apt-get, into $folder: openarena-081-maps"
        mkdir -p "$folder"
        (cd "$folder" && apt-get download -qq openarena-081-maps && dpkg -x ./*.deb . && rm ./*.deb)
    fi
    levels=()
    for name in ${LEVELS:-oa_dm3 oa_shouse kaos2 aggressor dm4ish sleekgrinder slimefac oa_minia}; do
        unzip -qq -n "$pack" "maps/$name.bsp" -d "$folder" || fail "openarena-081-maps has no level \"$name\"."
        levels+=("$folder/maps/$name.bsp")
    done
}

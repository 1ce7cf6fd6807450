#!/usr/bin/env bash
# Prints the path of a folder that holds Jansson's source, for targets that have no binary package
# of it: WebAssembly and Windows. That is $JANSSON_SOURCE if it is set, or else the distribution's
# source package, fetched once into build/ without root and without changing apt's own state.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

if [[ -n ${JANSSON_SOURCE:-} ]]; then
    [[ -f $JANSSON_SOURCE/src/jansson.h ]] || fail "JANSSON_SOURCE: no src/jansson.h in $JANSSON_SOURCE"
    echo "$JANSSON_SOURCE"
    exit
fi

folder=$PWD/build/jansson-source
if [[ ! -f $folder/src/jansson.h ]]; then
    command -v apt-get >/dev/null ||
        fail "Set JANSSON_SOURCE to an unpacked release of https://github.com/akheron/jansson"
    say "Fetching with apt-get: the source of jansson"
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work/lists/partial" "$work/sources" "$work/jansson" build
    # The machine's own sources, each turned into its source-package twin.
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $list ]] || sed -E '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' \
            "$list" >"$work/sources/${list##*/}"
    done
    apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/sources"
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
    # A third party's repository may have no sources, which matters only if the next step fails.
    "${apt[@]}" update >"$work/update.log" 2>&1 || true
    (cd "$work" && "${apt[@]}" source --download-only jansson >&2) || fail "$(cat "$work/update.log")"
    tar -xf "$work"/jansson_*.orig.tar.?z -C "$work/jansson" --strip-components=1 --no-same-owner
    rm -rf "$folder"
    mv "$work/jansson" "$folder"
fi
echo "$folder"

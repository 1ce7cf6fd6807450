# shellcheck shell=bash
# Sourced by ./dev and by each script in tools/. Leaves the shell in the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

# Several checks compile the core with the same flags. In its depend mode, a miss costs ccache no
# extra run of the preprocessor.
if command -v ccache >/dev/null; then
    export CMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER-ccache}
    export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
    export CCACHE_DEPEND=1
fi

say() { printf '%s\n' "$*" >&2; }
fail() {
    say "$*"
    exit 1
}

# Whether a Debian package, or the tool or library that it stands for, is here.
have() {
    case $1 in
    gcc) command -v "${CC:-cc}" ;;
    g++) command -v "${CXX:-c++}" ;;
    nodejs) command -v node ;;
    cmake | make | git | npm | pkg-config | clang | clang-format | clang-tidy | shellcheck | mypy | blender | chromium)
        command -v "$1"
        ;;
    *)
        if command -v dpkg-query; then
            dpkg-query -W -f '${Status}' "$1" | grep 'ok installed'
        else
            local library=${1#lib}
            library=${library%-dev}
            [[ $1 == libc6-dev ]] || pkg-config --exists "$library"
        fi
        ;;
    esac >/dev/null 2>&1
}

# Installs whichever of these Debian packages are missing. Without apt, names them and stops.
need() {
    local package missing=() as_root=()
    for package in "$@"; do
        have "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    command -v apt-get >/dev/null ||
        fail "Install these, then try again (the names are Debian's): ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# open_suite deb|deb-src SUITE FOLDER
# Sets the array `apt` to an apt-get that knows only that Debian suite, and keeps its state in FOLDER.
open_suite() {
    command -v apt-get >/dev/null || fail "This needs apt, to fetch packages of Debian $2."
    need debian-archive-keyring
    local work=$3 mirror
    mkdir -p "$work"/{lists/partial,cache/archives/partial,none}
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | awk '/\/debian\/$/ && !seen++')
    echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
        "${mirror:-http://deb.debian.org/debian/} $2 main" >"$work/sources.list"
    : >"$work/status"
    apt=(apt-get -qq -o Debug::NoLocking=1 -o Dir::Etc::SourceList="$work/sources.list"
        -o Dir::Etc::SourceParts="$work/none" -o Dir::State::Lists="$work/lists"
        -o Dir::State::Status="$work/status" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update >&2
}

# need_sources FOLDER SUITE PACKAGE...
# Unpacks each of Debian's source packages once, without Debian's patches, as FOLDER/PACKAGE.
need_sources() {
    local folder=$1 suite=$2 package apt=()
    for package in "${@:3}"; do
        [[ ! -d $folder/$package ]] || continue
        say "Fetching with apt-get, from Debian $suite into $folder: the source of $package"
        ((${#apt[@]})) || open_suite deb-src "$suite" "$folder/apt-$suite"
        (cd "$folder" && "${apt[@]}" source --download-only "$package" >&2)
        mkdir -p "$folder/$package.new"
        tar -xf "$folder/$package"_*.orig.tar.*[z2] -C "$folder/$package.new" --strip-components=1 --no-same-owner
        mv "$folder/$package.new" "$folder/$package"
    done
}

# use_conda_forge NAME PACKAGE...
# Puts those packages first on PATH. They are installed once, under build/conda/ or $CONDA_FOLDERS.
use_conda_forge() {
    local folder
    folder=$(realpath -m "${CONDA_FOLDERS:-build/conda}/$1")
    if [[ ! -d $folder/conda-meta ]]; then
        command -v micromamba >/dev/null ||
            fail "Install $1, or else micromamba (https://mamba.readthedocs.io), and try again."
        say "Installing with micromamba, from conda-forge into $folder: ${*:2}"
        micromamba create -q -y -p "$folder" -c conda-forge --override-channels "${@:2}" >&2
    fi
    PATH=$folder/bin:$PATH
}

# use_wine FOLDER: makes a Windows in that folder for `wine`. The caller stops it with stop_wine.
use_wine() {
    need wine wine64
    export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
    wine_is_ours=1
    mkdir -p "$1"
    wine wineboot --init >/dev/null 2>&1
}
stop_wine() { [[ -z ${wine_is_ours:-} ]] || wineserver -k 2>/dev/null || true; }

need_emscripten() { command -v emcc >/dev/null || use_conda_forge emscripten emscripten=4 scons; }

need_to_build() { need gcc libc6-dev make cmake pkg-config libjansson-dev "$@"; }
need_to_test() { need_to_build g++ libcmocka-dev libglm-dev "$@"; }
need_to_bench() { need_to_test libsleef-dev libbullet-dev "$@"; }

# The runtime of clang's sanitizers and fuzzer, or with "-wasm32", its WebAssembly builtins.
need_clang_runtime() {
    need clang
    need "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev${1:-}"
}

# Debian 12 has Node 18, so the npm packages in use must all run on it. Playwright 1.56 does.
need_node() {
    need nodejs npm
    (($(node --print 'parseInt(process.versions.node)') >= 18)) ||
        fail "This needs Node 18 or later, and found $(node --version). Install one from" \
            "https://nodejs.org/en/download, put it first on PATH, and try again."
}

# Installs the npm packages of a folder, if its lock file is newer than they are.
need_npm_packages() {
    need_node
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return 0
    say "Installing with npm: the packages in $1/package.json"
    (cd "$1" && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error >&2)
}

# configure FOLDER [CMAKE_OPTION]...
configure() { cmake -S . -B "$@" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF >/dev/null; }

# build FOLDER [CMAKE_OPTION]...
build() {
    say "Building in $1"
    configure "$@"
    cmake --build "$1" --parallel "$jobs" >&2
}

# Tracked and new files that match the patterns given, but for the copies of a release's files.
project_files() {
    local file
    git ls-files --cached --others --exclude-standard -- "$@" ':!tests/release/[0-9]*' | while IFS= read -r file; do
        [[ ! -f $file ]] || printf '%s\n' "$file"
    done
}

# shellcheck shell=bash
# Sourced by each test, which defines functions named test_* and ends with run_tests.
set -euo pipefail
export LC_ALL=C
orbital=$1

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

same() { [[ $1 == "$2" ]] || fail "got \"$1\", expected \"$2\""; }

# refused STATUS PATTERN ARGUMENT...: the command fails with one line that matches.
refused() {
    local status=0 message
    message=$("$orbital" "${@:3}" 2>&1 >/dev/null) || status=$?
    [[ $status == "$1" && $message =~ $2 && $message != *$'\n'* ]] ||
        fail "orbital ${*:3}: status $status, \"$message\""
}

# row_near LINE VALUE...: that line of the CSV on standard input starts with these numbers.
row_near() {
    awk -F, -v line="$1" -v wanted="${*:2}" '
        NR == line {
            row = $0
            found = 1
            for (i = split(wanted, values, " "); i > 0; i--)
                if (!(($i - values[i]) ^ 2 < 1e-10)) found = 0
        }
        END { if (!found) { print "row " line " is \"" row "\", expected " wanted; exit 1 } }'
}

files_here() { find . -mindepth 1 | sort | xargs; }

run_tests() {
    local name
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    for name in $(compgen -A function test_); do
        echo "$name"
        mkdir "$scratch/$name"
        (
            cd "$scratch/$name"
            "$name"
        )
    done
}

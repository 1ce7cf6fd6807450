#!/usr/bin/env bash
# Holds what is public to the lists in surface/, or appends what they lack.
#   surface.sh check|append c LIST_TABLES_PROGRAM
#   surface.sh check|append web
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")"
action=$1 part=$2
unreleased=surface/$part-unreleased.txt

if [[ $part == c ]]; then
    present=$({ awk -f list_headers.awk ../../include/orbital/*.h && "$3"; } | sort -u)
else
    present=$(node ../../bindings/js/list-exports.js | sort -u)
fi
listed=$(sort -u surface/"$part"-*.txt)
lost=$(comm -13 <(echo "$present") <(echo "$listed"))
new=$(comm -23 <(echo "$present") <(echo "$listed"))

status=0
if [[ $new && $action == append ]]; then
    echo "$new" | tee -a "$unreleased"
elif [[ $new ]]; then
    printf '%s\n\n' "$new"
    echo "These are public and not listed. If they are meant to be public, run: ./dev surface $part"
    status=1
fi
if [[ $lost ]]; then
    grep -Fx -f <(echo "$lost") surface/"$part"-*.txt
    echo
    echo "These are listed, and are gone or changed. Put them back; a row of state may be retired"
    echo "instead. Only a line of tests/release/$unreleased may be deleted."
    status=1
fi
exit $status

# Prints the files given, with the project's own #includes replaced by what they name.
# With -v public=1 that includes the public headers; otherwise "orbital.h" stands for them.

function exists(path,    line, status) {
    status = (getline line < path)
    close(path)
    return status >= 0
}

# `conditional` is how many #if blocks are open around this file, include guards aside. A header met
# inside one may be left out by the compiler, so it has to be printed again the next time.
function print_file(path, conditional,    lines, count, line, i, guarded, depth, name, folder) {
    if (path in printed) return
    while ((getline line < path) > 0) lines[++count] = line
    close(path)
    for (i = 1; i < count && lines[i] !~ /^#/; ++i) continue
    guarded = lines[i] ~ /^#ifndef .*_H$/ && lines[i + 1] ~ /^#define .*_H$/
    if (guarded && !conditional) printed[path] = 1
    folder = path
    sub(/[^\/]*$/, "", folder)
    printf "\n// ---- %s ----\n", path
    depth = conditional - guarded
    for (i = 1; i <= count; ++i) {
        line = lines[i]
        if (line ~ /^#if/) ++depth
        if (line ~ /^#endif/) --depth
        if (line ~ /^#include <orbital\//) continue
        if (line !~ /^#include "/) {
            print line
            continue
        }
        name = line
        sub(/^#include "/, "", name)
        sub(/".*/, "", name)
        name = (public ? folder : "src/") name
        if (!(name in printed) && !exists(name)) {
            print path ": cannot find " name > "/dev/stderr"
            exit 1
        }
        print_file(name, depth)
    }
}

BEGIN {
    for (argument = 1; argument < ARGC; ++argument) print_file(ARGV[argument], 0)
    exit
}

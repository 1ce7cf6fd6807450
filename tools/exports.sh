# shellcheck shell=bash
# Sourced by the checks of shared libraries.

# declared_by core|shot: the functions in that library's headers, sorted.
declared_by() {
    local headers=(include/orbital/{shot,bake}.h)
    [[ $1 == shot ]] || mapfile -t headers < <(printf '%s\n' include/orbital/*.h | grep -Ev '/(shot|bake)\.h$')
    grep -hv '^#' "${headers[@]}" | tr '\n' ' ' | grep -oE 'ORB_API [^(]+' | grep -oE '\w+$' | sort
}

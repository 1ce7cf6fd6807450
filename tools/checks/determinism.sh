#!/usr/bin/env bash
# Builds the determinism hash with each compiler, optimisation and processor, and checks that all
# print the same one. No build passes a floating-point flag: the source has to protect itself.
# With --quick, it makes only the first four builds.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tools/hash.sh
source tools/hash.sh
[[ $(uname -m) == x86_64 ]] || fail "This check runs on x86-64, and emulates the other processors."
need gcc libc6-dev lld wasi-libc nodejs libsimde-dev gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
    qemu-user
need_clang_runtime -wasm32

out=build/determinism
rm -rf "$out"
mkdir -p "$out"

prepare_hash "$out"
mapfile -t core < <(find src/{math,reflect,motion,blend,view,rigs,mesh,viewer,director,world,review} -name '*.c')

names=()
lanes=()

# variant NAME LANES RUNNER COMPILER [FLAG]...: builds and runs one in the background. LANES is a
# set of lanes that it must have tried.
variant() {
    local name=$1 runner=$3 program=$out/${#names[@]} sources=("${core[@]}")
    names+=("$name")
    lanes+=("$2")
    shift 3
    [[ $name != *drop-in* ]] || sources=("$out/orbital.c")
    while (($(jobs -rp | wc -l) >= jobs)); do wait -n || true; done
    # shellcheck disable=SC2086 # the runner is a command and its options
    {
        "$@" "${sources[@]}" "${hash_program[@]}" -o "$program" &&
            $runner "$program" && touch "$program.passed"
    } >"$program.log" 2>&1 &
}

widest=sse2
! grep -qw avx2 /proc/cpuinfo || widest=avx2
! grep -qw avx512f /proc/cpuinfo || widest=avx512
node="node --no-warnings --experimental-wasi-unstable-preview1 tests/determinism/wasi.mjs"
wasm=(clang --target=wasm32-wasi --sysroot=/usr -O2 "-Wl,-z,stack-size=1048576")

# Between them these four have both compilers, all three processors, and fused multiply-add on offer
# to the drop-in pair and to each file alone.
variant "aarch64 gcc -O3, emulated by qemu" neon qemu-aarch64 aarch64-linux-gnu-gcc -O3 -static
variant "clang -O3 -march=native, drop-in" $widest env clang -O3 -march=native
variant "wasm with SIMD under Node" wasm-simd "$node" "${wasm[@]}" -msimd128
variant "gcc -O0" $widest env gcc -O0
if [[ ${1:-} != --quick ]]; then
    variant "clang -O0, with no SIMD" scalar env clang -O0 -DORB_NO_SIMD
    for compiler in gcc clang; do
        variant "$compiler -O3 -march=native" $widest env $compiler -O3 -march=native
    done
    variant "gcc -O3 -march=native, drop-in" $widest env gcc -O3 -march=native
    variant "gcc -O3 -march=native -flto" $widest env gcc -O3 -march=native -flto
    variant "clang -O3 -march=native -flto" $widest env clang -O3 -march=native -flto -fuse-ld=lld
    variant "gcc -O1, AVX-512 emulated by SIMDe" avx512 env gcc -O1 -Itests/determinism/emulated
    variant "aarch64 gcc -O2, drop-in, by qemu" neon qemu-aarch64 aarch64-linux-gnu-gcc -O2 -static
    variant "aarch64 clang -O3, emulated by qemu" neon qemu-aarch64 \
        clang --target=aarch64-linux-gnu -O3 -static
    variant "wasm under Node" scalar "$node" "${wasm[@]}"
fi
wait

# line LABEL VARIANT: what the program printed after that label.
line() { sed -n "s/^$1  *//p" "$out/$2.log"; }

failed=0
for i in "${!names[@]}"; do
    printf '%-42s %-16s  %s\n' "${names[i]}" "$(line all "$i")" "$(line lanes "$i")"
    if [[ ! -f $out/$i.passed || $(line all "$i") != "$(line all 0)" ||
        $(line lanes "$i") != *"${lanes[i]}"* ]]; then
        sed 's/^/    /' "$out/$i.log" >&2
        failed=$((failed + 1))
    fi
done
((failed == 0)) || fail "$failed of ${#names[@]} builds failed, differed, or missed their lanes."
say "All ${#names[@]} builds give the same bits."

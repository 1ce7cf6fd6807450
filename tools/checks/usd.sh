#!/usr/bin/env bash
# Large: has OpenUSD project points through Orbital's .usda files. It uses $USD_PYTHON, a Python
# that has the pxr module, or else gets one from conda-forge.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tests/pipelines/common.sh
source tests/pipelines/common.sh

python=${USD_PYTHON:-build/usd/bin/python}
if [[ ! -x $python ]]; then
    command -v micromamba >/dev/null || fail "Set USD_PYTHON, or install micromamba, and try again."
    say "Installing with micromamba, from conda-forge into build/usd: openusd"
    micromamba create --yes --quiet --prefix "$PWD/build/usd" --channel conda-forge openusd >&2
fi
prepare usd
for name in plain physical; do
    bake tests/pipelines/$name.json $name -o "$files/$name.usda"
done
"$python" tests/pipelines/in_usd.py "$files"

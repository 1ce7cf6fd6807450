#!/usr/bin/env bash
# Tests the npm package under Node, compares it with the native command, and then uses it as a
# stranger would: packed, installed in an empty folder, by the lines of its README and manual.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_npm_packages bindings/js
need_to_build
build build

root=$PWD
package=$root/bindings/js
cd "$package"
npm run --silent compile
ORBITAL_COMMAND=$root/build/orbital node --expose-gc --test --test-reporter=spec \
    build/js/test/*.test.js build/js/test/native/*.test.js

oldest=$(node --print 'require("./node_modules/three-oldest/package.json").version')
grep -qF "\"three\": \">=$oldest\"" package.json ||
    fail "bindings/js/package.json: three-oldest is not the oldest three.js that it allows."
say "With three.js $oldest:"
SEQUENCES=500 node --no-warnings --loader ./build/js/test/oldest-three.js --test --test-reporter=dot \
    build/js/test/{three,controls-*,habits,differential,world,system,obstacles}.test.js

version=$(node --print 'require("./package.json").version')
[[ $("$root/build/orbital" --version) == *"$version" ]] ||
    fail "bindings/js/package.json: version $version is not the library's."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
npm pack --silent --pack-destination "$work" >/dev/null
cd "$work"
echo '{"type": "module"}' >package.json
npm install --silent --offline --no-audit --no-fund ./orbital-camera-*.tgz
grep -q Jansson node_modules/orbital-camera/LICENSE-third-party || fail "Jansson's notice is missing."
[[ ! -e node_modules/three ]] || fail "three was installed, though it is optional."
cp "$root/examples/shots/face-off.json" .

# Each js block becomes a program. A line "// prints X" says what it must print next.
awk '/^```js$/ { file = "example" ++count ".js"; next } /^```/ { file = "" } file { print >file }' \
    node_modules/orbital-camera/README.md "$root/docs/web.md"
# One that needs a page is run by the browser check.
run_examples() {
    (($#)) || fail "No example was found."
    for example in "$@"; do
        node "$example" >printed.txt
        sed -n 's|.*// prints ||p' "$example" | diff - printed.txt || fail "$(cat "$example")"
    done
}
mapfile -t for_node < <(grep -L 'from "three"' example*.js)
mapfile -t for_three < <(grep -l 'from "three"' example*.js | xargs grep -L 'document\.')
run_examples "${for_node[@]}"

# Strictly, and with the package's own declarations checked: first with no DOM and no three.js.
check_types() {
    "$package/node_modules/.bin/tsc" --noEmit --strict --exactOptionalPropertyTypes --allowJs \
        --checkJs --target es2022 --types node "$@"
}
ln -s "$package/node_modules/@types" node_modules/@types
check_types --module nodenext --lib es2022 "${for_node[@]}"
ln -s "$package/node_modules/three" node_modules/three
run_examples "${for_three[@]}"
check_types --module esnext --moduleResolution bundler --skipLibCheck example*.js
say "The packed package runs $((${#for_node[@]} + ${#for_three[@]})) examples, and all pass a strict tsc."

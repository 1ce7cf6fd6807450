#!/usr/bin/env bash
# Plays the SDL game under Xvfb with scripted keys and mouse, and keeps a screenshot of each scene.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

if [[ ${1:-} != --on-own-display ]]; then
    need xvfb xauth xdotool imagemagick
    tools/demo.sh --build-only
    exec xvfb-run --auto-servernum --server-args='-screen 0 960x540x24' \
        tools/checks/demo.sh --on-own-display
fi

shots=build/game/screenshots
log=$shots/events.txt
rm -rf $shots
mkdir -p $shots
: >$log
SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 build/game/game >$log &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT

# expect LINE...: waits for the game to print these next, so that a slow machine only takes longer.
lines_read=0
expect() {
    local wanted line deadline=$((SECONDS + 90))
    for wanted in "$@"; do
        lines_read=$((lines_read + 1))
        until line=$(sed -n "${lines_read}p" $log) && [[ -n $line ]]; do
            kill -0 $game 2>/dev/null || fail "The game stopped before \"$wanted\"."
            ((SECONDS < deadline)) || fail "The game never reported \"$wanted\"."
            sleep 0.05
        done
        [[ $line == "$wanted" ]] || fail "The game reported \"$line\", not \"$wanted\"."
    done
}

# shoot NAME: judges the middle of the picture, where no text or map could hide a blank scene.
seen=
shoot() {
    local file=$shots/$1.png colors signature
    import -silent -window root "$file"
    read -r colors signature < <(convert "$file" -crop 600x340+180+100 -format '%k %#\n' info:)
    ((colors >= 100)) || fail "$file is blank: it has $colors colours."
    [[ $seen != *$signature* ]] || fail "$file repeats an earlier picture."
    seen+=" $signature"
}

expect respawn "camera orbit"
xdotool search --name '^Orbital$' windowfocus --sync
xdotool keydown w sleep 0.6 keyup w mousemove_relative -- 60 -20 sleep 0.3
shoot 1-orbit

xdotool mousedown 3
expect "camera shoulder"
shoot 2-shoulder
xdotool mouseup 3
expect "camera orbit"

xdotool key v
expect "camera first-person"
shoot 2-first-person
xdotool key v
expect "camera orbit"

xdotool key f
expect "camera lock-on"
shoot 3-lock-on

xdotool key e
expect explosion
xdotool sleep 0.1 key p
shoot 4-explosion

xdotool key r # while still paused
expect respawn "camera orbit"
shoot 5-respawn

xdotool key p key c
expect "camera cut-scene"
sleep 3
shoot 6-cut-scene
expect "camera orbit"

xdotool key Escape
timeout 30 tail --pid=$game -f /dev/null || fail "Escape did not end the game."
wait $game || fail "The game ended with status $?."
say "The game showed every camera. Screenshots: $PWD/$shots"

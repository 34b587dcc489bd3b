#!/usr/bin/env bash
# Colour appears only on a terminal, and never under NO_COLOR; plots come in each format.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs script
needs gnuplot
on_terminal() {
    expect 0 env TERM=xterm "$@" script -qec "warplab run 11 --replay" /dev/null </dev/null
    has "$OUT" Claims
}
on_terminal
has "$OUT" $'\e[1m'
on_terminal NO_COLOR=1
lacks "$OUT" $'\e'
on_terminal TERM=dumb
lacks "$OUT" $'\e'
expect 0 env TERM=xterm warplab run 11 --replay --show
lacks "$OUT" $'\e'
lacks "$ERR" $'\e'
has "$ERR" "--show needs a display"

# gnuplot draws bars for named cases, and each curve in a panel of its own.
grep -qE '^ +down columns +plain loads [ 0-9.]+ #{40,}\|' "$OUT" || die "no long bar in $(cat "$OUT")"
grep -qE '^ +along rows +plain loads [ 0-9.]+ #{1,5}\|#{0,3}$' "$OUT" || die "no short bar"
expect 0 warplab run 8 --replay
grep -qE ' Nx3 down columns +3xN down columns$' "$OUT" || die "no panels in $(cat "$OUT")"
has "$OUT" "time (ms) against N:  o measured"
expect 0 warplab run 15 17 --replay
has "$OUT" "bandwidth (GB/s), on a log scale, against bins"
grep -qE '^( +2 +32768){4}$' "$OUT" || die "the numbers under narrow panels run together: $(cat "$OUT")"
expect 0 unplotted warplab run 8 --replay --out=bare
lacks "$OUT" "o measured"

expect 0 warplab run 11 --replay --plot png
has results/11_textures.png IHDR
expect 0 warplab run 11 --replay --plot pdf
has results/11_textures.pdf %PDF
has results/11_textures.svg RECORDED

# The usual output is brief and in plain words, and --full has the rest.
expect 0 warplab run 4 --replay
has "$OUT" "sectors per"
has "$OUT" "(7 of 22 rows; --full prints the rest)"
lacks "$OUT" "spread"
! grep -E '[a-z]_[a-z]' "$OUT" || die "a column's name shows"
expect 0 warplab run 4 --replay --full
has "$OUT" "spread"
has "$OUT" "19173376" # The loads at stride 7.
has "$OUT" "sectors per request"
has "$OUT" "; the test is at least 85"
! grep -E '[a-z]_[a-z]| a request' "$OUT" || die "a file's spelling shows"

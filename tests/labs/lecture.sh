#!/usr/bin/env bash
# A lecture may begin at any experiment and go back. That changes what is shown, and no file.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs script
export CUDA_VISIBLE_DEVICES=""

# The screens in a file, in short: L4 opens lab 4; 4.2? is a question, 4.2~ a prediction and 4.2 a
# result; C has claims.
screens() {
    tr -d '\r' <"$1" | awk '/^==== Lab/ { print "L" ($3 + 0) } /^Claims/ { print "C" }
        /^[0-9]+\.[0-9]+ [A-Z]/ { number = $1; getline
            print number (/^\[Prediction/ ? "~" : /^\[/ ? "" : "?") }' | xargs
}

# shows KEYS SCREENS ARGUMENT...: each character of KEYS is a line of input, and a dot an empty one.
shows() {
    fold -w 1 <<<"$1" | tr -d . >keys
    expect 0 unplotted warplab run "${@:3}" <keys
    [ "$(screens "$OUT")" = "$2" ] || die "${*:3} with $1 shows $(screens "$OUT")"
}

shows . "L11 11.1 11.2 11.3 C" 11 --out whole
shows . "L11 11.2 11.3 C" 11.2 --out partly
diff -r whole partly || die "beginning at 11.2 changed the files"
shows . "11.3? 11.3~ 11.3 C" textures.3 --step --out whole
diff -r whole partly || die "beginning at 11.3 changed what a folder held"
shows . "L3 3.2 C L11 11.1 11.2 11.3 C L2 2.2 C" 03.2 11 lab02_registers.2 3.2
has "$OUT" Overview

shows . "L3 3.1? 3.1~ 3.1 3.2? 3.2~ 3.2 C" 3 --step
shows b.bb "L3 L3 3.1? L3 L3 3.1? 3.1~ 3.1 3.2? 3.2~ 3.2 C" 3 --step
shows ..bb "3.2? 3.2~ 3.2 3.2~ 3.2? 3.2~ 3.2 C" 3.2 --step
shows b "3.2? 3.1 3.2? 3.2~ 3.2 C" 3.2 --step
shows ...B.1 "3.2? 3.2~ 3.2 C 3.2 C 3.1? 3.1~ 3.1 3.2? 3.2~ 3.2 C" 3.2 --step --out back
[ "$(grep -c 'wrote back' "$ERR")" = 1 ] || die "going back stored the lab again"
shows 2y "L3 3.2? 3.2~ 3.2 C" 3 --step
# Each lab takes only its own lines of the input.
shows .....b "3.2? 3.2~ 3.2 C 2.2? 2.2~ 2.2? 2.2~ 2.2 C" 3.2 2.2 --step
# 8.4 has no prediction, and the counters are an experiment only if they were asked for.
shows .b "8.4? 8.4 8.4? 8.4 8.5? 8.5~ 8.5 C" 8.4 --step
shows . "3.3? 3.3~ 3.3 C" 3.3 --step --counters

# Going back after the result does not bring the measurement into the prediction.
shows ..b "3.2? 3.2~ 3.2 3.2~ 3.2 C" 3.2 --step
awk '/^\[/ { n++ } n == 1 { print >"first" } n == 3 { print >"second" }' "$OUT"
cmp first second

# A what-if has only predictions, and stores nothing.
shows .b "11.3? 11.3 11.3? 11.3" 11.3 --step --width 8 --out nothing
[ -z "$(ls -A nothing)" ] || die "a what-if stored something"
shows . "L8 8.5" 8.4 --side 1024
has "$ERR" "8.4 has nothing to show"

# On a terminal, a slip of the finger shows nothing, and the experiment's full number works too.
printf '%s\n' n 9 4.1 3.1 "" "" "" "" "" "" "" >keys
expect 0 env TERM=dumb script -qec "PATH='$BUILD/bin' warplab run 3.2 --step" /dev/null <keys
[ "$(screens "$OUT")" = "3.2? 3.1? 3.1~ 3.1 3.2? 3.2~ 3.2 C" ] || die "a slip showed $(screens "$OUT")"

# refuses TEXT ARGUMENT...: before any lab has run, or any folder is made.
refuses() {
    expect 2 unplotted warplab run "${@:2}" --out refused
    has "$ERR" "$1"
    lacks "$OUT" Lab
    [ ! -e refused ] || die "${*:2} made its folder"
}
for word in 4.9 4.7 4.0 4.x 4. 4.2.1 4.-1 4.+2 4.99999999999999999999; do
    refuses "there is no experiment '$word'" 3 "$word"
    has "$ERR" "  4.6  With DRAM out of the way"
done
refuses "there is no lab '99'" 99.1
refuses "there is no lab '.2'" .2
refuses "named twice" 4.2 4.5
refuses "named twice" 4 4.2
refuses "hold whole labs" 4.2 --format json
expect 0 warplab run 4.9 --help
has "$OUT" "  4.2  What happens"

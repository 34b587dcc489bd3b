#!/usr/bin/env bash
# The command line of warplab run and of the labs.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs jq
export CUDA_VISIBLE_DEVICES=""
run() {
    expect "$1" unplotted warplab run "${@:2}"
}

for spelling in 3 03 local_memory lab03_local_memory 03_local_memory; do
    run 0 $spelling --format json
    holds "$OUT" '[.labs[].lab] == ["03_local_memory"]'
done
run 0 11 3 textures
[ "$(grep -c 'replaying a recording' "$ERR")" = 1 ] || die "not said once: $(cat "$ERR")"
[ "$(grep -c 'gnuplot is missing' "$ERR")" = 1 ] || die "not said once: $(cat "$ERR")"
order=$(grep -oE '^==== [A-Za-z]+ ?[0-9]*' "$OUT" | xargs)
[ "$order" = "==== Lab 11 ==== Lab 03 ==== Overview" ] || die "the order is: $order"
lacks "$OUT" "warplab:"

# Several labs make one document.
run 0 3 11 --format json
holds "$OUT" '(.labs | length) == 2 and (.labs[1].tables.main | length) > 0'
run 0 3 11 --format=csv
has "$OUT" "# source: recorded"
[ "$(grep -c '^lab,table,' "$OUT")" = 1 ] || die "not one header"
has "$OUT" "03_local_memory,main,"
has "$OUT" "11_textures,main,"

# refuses TEXT ARGUMENT...
refuses() {
    run 2 "${@:2}"
    has "$ERR" "$1"
}
mkdir empty
refuses "03_local_memory" 99
refuses "there is no lab 'coalesce'" coalesce
refuses "table, csv or json" 3 --format xml
refuses "svg, png or pdf" 3 --plot gif
refuses "--out needs a value" 3 --out
refuses "whole number" 3 --device -1
refuses "h100" 3 --replay=h1000
refuses "holds no lab's results" --replay=empty
refuses "has no 03_local_memory.csv" 3 --replay=empty
refuses "--replay=empty" --replay empty
refuses "'--quik' is not understood" 3 --quik
refuses "'--colour' is not understood" 3 --colour red
refuses "in steps of 32, not '100'" 4 --threads 100

for lab in "${LABS[@]}"; do
    run 0 "$lab" --help
    mapfile -t flags < <(sed -n '/^What if/,/^$/s/^  \(--[a-z-]*\).*/\1/p' "$OUT")
    [ "${#flags[@]}" -ge 2 ] || die "$lab has fewer than two knobs"
    for flag in "${flags[@]}"; do
        for value in -1 8x 1.5 999999999 99999999999999999999; do
            expect 2 "lab$lab" "$flag=$value"
            has "$ERR" "$flag takes "
        done
    done
done

# Each stop of --step comes before what it announces.
mkfifo keys
exec 3<>keys
unplotted lab11_textures --step <keys >shown 2>&1 3>&- &
for prompt in "for the first question" "for the prediction" "to see the recording" "for the next question"; do
    for ((tries = 0; tries < 600; tries++)); do
        ! grep -qF "Press Enter $prompt" shown || break
        sleep 0.05
    done
    cp shown "before ${prompt#* * }"
    echo >&3
done
printf '\n%.0s' {1..20} >&3
wait $!
has "before first question" "Should I read through textures"
lacks "before first question" "Guess first"
lacks "before prediction" "predicted"
has "before the recording" "Prediction for a RECORDED card"
lacks "before the recording" "measured"
lacks "before the recording" "=>"
has "before next question" "measured"
has "before next question" "=> A texture takes"
lacks "before next question" Claims
has shown Claims

# A mistyped flag must not swallow the lab's number and run them all.
expect 2 warplab run --quik 3
has "$ERR" "name the lab"
lacks "$OUT" "Lab 01"

#!/usr/bin/env bash
# A live run on a card unlike the recorded ones draws its plots, and replays to the same numbers.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"
needs jq
needs gnuplot
use_card T4 75

for lab in "${LABS[@]}"; do
    expect 0 "$BUILD/test-bin/stand_in_$lab" --format json --out="$lab"
    holds "$OUT" '.source == "measured"'
    has "$lab/$lab.svg" "Measured on STAND-IN T4"
    jq '.labs[] | .claims, .tables, .ceilings' "$OUT" >live.json
    expect 0 unplotted "lab$lab" --replay="$lab" --format json --out=again
    jq '.labs[] | .claims, .tables, .ceilings' "$OUT" | diff live.json -
done

# A measurement may replace a replay, and the summary then says what it holds.
expect 0 pretend 04_coalescing --out=again
holds again/summary.json '.source == "recorded"'
holds again/summary.json '([.labs[] | select(.source == "measured")] | length == 1)'

# With --step, the prediction is on the screen before anything is measured.
pretend 04_coalescing --step </dev/null >both 2>&1
steps='for the prediction|\[Prediction|to measure|timing strides|\[Measured'
order=$(grep -oE "$steps" both | uniq | sed -n 1,5p | xargs)
[ "$order" = "for the prediction [Prediction to measure timing strides [Measured" ] ||
    die "the order is: $order"

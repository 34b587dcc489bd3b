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

# A run that begins at an experiment, and goes back and forth, measures the whole lab, and once.
printf '%s\n' "" "" b "" 1 "" "" >keys
pretend 04_coalescing 4.2 --step --out=partly <keys >both 2>&1
grep -m 1 '^4\.' both >first
has first "4.2 What happens"
[ "$(grep -c 'to measure' both)" = 1 ] || die "it did not offer to measure once"
[ "$(grep -c 'wrote partly' both)" = 1 ] || die "it did not store its results once"
for file in results/04_*.csv; do
    diff <(grep -vE '^# (date|checksum|caption):' "$file") \
        <(grep -vE '^# (date|checksum|caption):' "partly/${file#results/}")
done

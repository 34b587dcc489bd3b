#!/usr/bin/env bash
# Runs every lab five times on the GPU and holds the results against the H100's targets: the
# figures in h100_targets.csv in every run, ratios that repeat within 3%, 3 s a lab and 30 s for all.
# usage: tests/bench/labs.sh [BUILD_FOLDER]
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
bin=${1:-$here/../../build}/bin
first_release=$here/../released/format1/results
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# timed NAME LIMIT COMMAND...: appends a figure, as "name,test,target,must_repeat,value".
timed() {
    local start=$EPOCHREALTIME
    "${@:3}" >/dev/null 2>"$scratch/errors" || { cat "$scratch/errors" >&2 && exit 1; }
    awk -v name="$1" -v limit="$2" -v start="$start" -v end="$EPOCHREALTIME" \
        'BEGIN { print name " seconds,at most," limit ",no," end - start }' >>"$scratch/figures"
}

times_by_size() {
    awk -F, '/^#/ { next } column { print $1, $column } !column { while ($++column != "measured_ms"); }' "$1"
}

# A claim's text may hold commas, so its measured value is counted from the end of the line.
figure_of() {
    case $2 in
    dense_gb_s) awk -F, '$1 == "1" { print $(NF - 2) }' "$scratch/run/$1.csv" ;;
    fft_ms_at_*) times_by_size "$scratch/run/$1_crossing.csv" | awk -v size="${2##*_}" '$1 == size { print $2 }' ;;
    worst_share_of_first_release)
        paste <(times_by_size "$scratch/run/$1_roofline.csv") <(times_by_size "$first_release/$1_roofline.csv") |
            awk '$2 / $4 > worst { worst = $2 / $4 } END { print worst }'
        ;;
    *) awk -F, -v id="$2" '$1 == id { print $(NF - 5) }' "$scratch/run/$1_claims.csv" ;;
    esac
}

for run in 1 2 3 4 5; do
    echo "run $run of 5" >&2
    for lab in "$bin"/lab[0-9][0-9]_*; do
        timed "${lab##*/lab}" 3 "$lab" --out "$scratch/run"
        if ! grep -q '"source": "measured"' "$scratch/run/summary.json"; then
            echo "this benchmark needs a GPU" >&2
            exit 1
        fi
    done
    tail -n +2 "$here/h100_targets.csv" | while IFS=, read -r lab claim test target must_repeat; do
        echo "$lab $claim,$test,$target,$must_repeat,$(figure_of "$lab" "$claim")"
    done >>"$scratch/figures"
done
timed "all labs" 30 "$bin/warplab" run --out "$scratch/run"

WARPLAB_BUILD=$bin/.. "$here/predictions.sh" "$scratch/run" | tail -n 1 || missed=1
grep -m 1 '"gpu"' "$scratch/run/summary.json"
awk -F, '
    !($1 in low) { order[++count] = $1; low[$1] = high[$1] = $5 + 0 }
    $5 == "" { absent[$1] = 1 }
    $5 + 0 < low[$1] { low[$1] = $5 + 0 }
    $5 + 0 > high[$1] { high[$1] = $5 + 0 }
    { test[$1] = $2; target[$1] = $3; repeats[$1] = $4 }
    END {
        for (i = 1; i <= count; i++) {
            name = order[i]
            spread = low[name] > 0 ? 100 * (high[name] / low[name] - 1) : 0
            met = test[name] == "at least" ? low[name] >= target[name] : high[name] <= target[name]
            verdict = name in absent ? "ABSENT" : !met ? "MISSED" : repeats[name] == "yes" && spread > 3 ? "UNSTEADY" : "met"
            failed += verdict != "met"
            printf "%-8s %-42s %8.4g to %-8.4g %s %s\n", verdict, name, low[name], high[name], test[name], target[name]
        }
        exit failed > 0
    }' "$scratch/figures"
exit "${missed:-0}"

#!/usr/bin/env bash
# Holds every predicted time and rate of a run against its measurement, and prints a row for each
# lab, as docs/measurements.md has them. The target is 90% of the times and bandwidths within 10%,
# and none off by more than 30%; the status is 2 if a run misses it. It needs no GPU.
# usage: tests/bench/predictions.sh [RECORDING_OR_FOLDER...]     the shipped recordings by default
set -euo pipefail
export LC_ALL=C

bin=$(readlink -f "${WARPLAB_BUILD:-$(dirname "$0")/../../build}/bin")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ $# -gt 0 ] || set -- h100 h200

# Prints a line per point: the size of its error in percent, the error, its lab, unit and place.
errors() {
    awk -F, '
        BEGIN { split("gb_s ms clocks pct", units, " ") }
        FNR == 1 { split("", place); row = 0; table = FILENAME; gsub(/.*\/|\.csv$/, "", table) }
        /^#/ { next }
        !row++ {
            for (i = 1; i <= NF; i++) place[$i] = i
            unit = ""
            for (i = 4; i > 0; i--)
                if (("predicted_" units[i]) in place && ("measured_" units[i]) in place) unit = units[i]
            next
        }
        unit && $place["measured_" unit] > 0 {
            error = 100 * ($place["predicted_" unit] / $place["measured_" unit] - 1)
            printf "%f %+.0f%% %s %s %s, row %d (%s, %s)\n", error < 0 ? -error : error, error,
                substr(table, 1, 2), unit, table, row - 1, $1, $2
        }' "$@"
}

status=0
for run in "$@"; do
    # With nothing else on the PATH, no time goes to plots.
    PATH=$bin warplab run --replay="$run" --out "$scratch/run" >/dev/null 2>"$scratch/log" ||
        { cat "$scratch/log" >&2 && exit 1; }
    errors "$scratch"/run/*.csv | sort -n | awk -v run="$run" '
        function add(set) { size[set, ++points[set]] = $1; near[set] += $1 <= 10; worst[set] = $1 }
        function median(set, n) { return (size[set, int((n + 1) / 2)] + size[set, int(n / 2) + 1]) / 2 }
        { add($3) }
        $4 == "ms" || $4 == "gb_s" { add("all") }
        $1 > 10 { error = $2; sub(/^[^ ]+ [^ ]+ [^ ]+ [^ ]+ /, ""); printf "%6s  %s\n", error, $0 }
        END {
            print "| lab | within 10% | median | worst |"
            for (number = 0; number < 100; number++)
                if ((lab = sprintf("%02d", number)) in points)
                    printf "| %s | %d of %d | %.1f%% | %.0f%% |\n", lab, near[lab], points[lab],
                        median(lab, points[lab]), worst[lab]
            printf "%s: %d of %d times and bandwidths (%.1f%%) within 10%%; the worst is off by %.1f%%\n",
                run, near["all"], points["all"], 100 * near["all"] / points["all"], worst["all"]
            exit 2 * (near["all"] < 0.9 * points["all"] || worst["all"] > 30)
        }' || status=$?
    rm -r "$scratch/run"
done
exit "$status"

#!/usr/bin/env bash
# What a recording lacks is "not recorded": nothing crashes, and no claim rests on it.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs gnuplot

failures=0
flaw() {
    echo "FAILED: $*"
    failures=$((failures + 1))
}

# Prints each stray NaN in the text or the plots of a replay. Lab 12 speaks of a NaN on purpose.
finds_nan() {
    { grep -shiE 'nan|inf' "$OUT" "$1"/*.svg || true; } | sed -E 's/(image is|one|A|that are) NaN//g; s/_nan\b//g' |
        grep -iE '(^|>)[^<]*\b(nan|inf)\b'
}

# replays LAB WHAT: with its plots, and with no stray NaN in the text. It returns 2 for a refusal.
replays() {
    local status=0
    plotted "lab$1" --replay=mine --out="$1" >"$OUT" 2>"$ERR" || status=$?
    if [ $status = 2 ] && grep -q "csv:[0-9]*: the column .* is missing" "$ERR"; then
        return 2
    elif [ $status != 0 ]; then
        flaw "$1 without $2: $(grep -m 1 -E '" line|rror' "$ERR" || cat "$ERR")"
    elif finds_nan "$1"; then
        flaw "$1 without $2 shows a NaN"
    fi
}

# without_column FILE NAME
without_column() {
    awk -v unwanted="$2" '/^# checksum:/ { next } /^#/ { print; next }
        { n = 0; rest = $0 ","; line = ""
          while (match(rest, /^("[^"]*"|[^,]*),/)) {
              cell[++n] = substr(rest, 1, RLENGTH - 1); rest = substr(rest, RLENGTH + 1) }
          if (!seen++) for (i = 1; i <= n; i++) kept[i] = cell[i] != unwanted
          for (i = 1; i <= n; i++) if (kept[i]) line = line "," cell[i]
          print substr(line, 2) }' "$1"
}

drop_column() {
    without_column "$@" >"$1.new"
    mv "$1.new" "$1"
}

for lab in "${LABS[@]}"; do
    copy_recording "$lab" mine
    rm mine/*_claims.csv
    for table in mine/*.csv; do # Only a table of hundreds of rows loses any.
        sampled "$RECORDED/h100/${table#mine/}" 200 >"$table"
    done
    rm -rf whole
    cp -r mine whole
    tables=(mine/*.csv)
    for table in "${tables[@]}"; do
        [ "${#tables[@]}" -gt 1 ] || break
        mv "$table" aside
        replays "$lab" "$table"
        [[ $table == *_counters.csv ]] || has "$OUT" "  not recorded"
        [ ! -e "$lab/$(basename "$table" .csv).svg" ] || die "a stale plot of $table"
        mv aside "$table"
    done

    for table in "${tables[@]}"; do
        edit "$table" '/^# [a-z0-9_]*(_gb_s|_gflop_s|_ns|_clocks|_ghz|fetch_bytes):/d'
    done
    replays "$lab" "its ceilings"
    has "$OUT" "read not recorded"

    # A row means nothing without its settings, so the loss of one of those is refused.
    mkdir bare
    for table in "${tables[@]}"; do
        name=${table#mine/}
        cp "whole/$name" bare
        rm mine/*
        for column in $(grep -v -m 1 '^#' "bare/$name" | tr , ' '); do
            case $column in *predicted* | spread_pct) continue ;; esac
            without_column "whole/$name" "$column" >"$table"
            if replays "$lab" "$column in $name"; then
                drop_column "bare/$name" "$column"
            fi
        done
    done
    rm -r mine
    mv bare mine
    replays "$lab" "anything but its settings"
    has "$OUT" "not shown"
    tr -s ' \n' ' ' <"$OUT" >unwrapped
    has unwrapped "not recorded; the test is"
    lacks "$OUT" "  shown  "
done
# One timing of NPP is no proof about every size, and a size that is unknown is not -1 bytes.
copy_recording 12_convolution mine
edit mine/12_convolution_roofline.csv '/^([5-9]|[0-9]{2}),/ s/,[^,]*(,[^,]*)$/,\1/'
expect 0 lab12_convolution --replay=mine --out=npp
grep -q '^npp_lead,.*,,.*,not shown,$' npp/12_convolution_claims.csv || die "one size stood for all"
copy_recording 03_local_memory mine
drop_column mine/03_local_memory_sizes.csv local_bytes
expect 0 lab03_local_memory --replay=mine --out=lists
lacks "$OUT" "A list of"

[ $failures = 0 ] || die "$failures gaps broke a lab"

#!/usr/bin/env bash
# Absurd numbers in an edited file give an answer or a refusal, and never a crash or a hang.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
failures=0

# survives LAB WHAT. The limit is only there to end a hang.
survives() {
    local status=0
    PATH=$BUILD/bin "$timeout" 120 "lab$1" --replay=mine >"$OUT" 2>"$ERR" || status=$?
    if [ $status != 0 ] && ! { [ $status = 2 ] && grep -q "^warplab: mine/$1.*csv:" "$ERR"; }; then
        echo "FAILED: $1 with $2 gave status $status: $(grep -m 1 -E 'error|ERROR' "$ERR")"
        failures=$((failures + 1))
    fi
}
timeout=$(command -v timeout)

# The model takes the sizes of a card that it does not know from the file.
new_card='s/^(# compute_capability): .*/\1: 99.0/; s/^(# (max_|regi|smem_|rese)[a-z_]*): .*/\1:'

for lab in "${LABS[@]}"; do
    copy_recording "$lab" whole
    rm -rf whole/*_claims.csv mine results
    mkdir mine
    for table in whole/*.csv; do # A few rows of each are enough, and quicker.
        sampled "$table" 12 | sed -E 's/"([^",]*),([^"]*)"/"\1\x01\2"/g' >short
        file=mine/${table#whole/}
        number=0
        for column in $(grep -v -m 1 '^#' short | tr , ' '); do
            number=$((number + 1))
            # Nothing reads these columns back, or computes with them.
            case $column in *predicted* | spread_pct) continue ;; esac
            for value in 0 1073741824; do
                awk -F, -v OFS=, -v column=$number -v value=$value \
                    '!/^#/ && seen++ { $column = value; gsub(/\001/, ",") } { print }' short >"$file"
                survives "$lab" "${table#whole/} $column=$value"
            done
        done
        rm "$file"
    done

    for table in whole/*.csv; do
        sampled "$table" 12 >"mine/${table#whole/}"
    done
    cp "mine/$lab.csv" short
    for change in 's/^(# sm_count): .*/\1: 1/' 's/^(# sm_count): .*/\1: 65536/' \
        's/^(# sm_count): .*/\1: 1073741824/' 's/^(# (l2_bytes|free_mib)): .*/\1: 0/' \
        's/^(# compute_capability): .*/\1: 0.0/' 's/^(# compute_capability): .*/\1: 1.0/' \
        "$new_card 32/" "$new_card 65536/" "$new_card 1073741824/" \
        's/^(# [a-z0-9_]*(_s|_ns|_clocks|_ghz|fetch_bytes)): .*/\1: 1e308/' \
        's/^(# [a-z0-9_]*(_s|_ns|_clocks|_ghz|fetch_bytes)): .*/\1: 1e-308/' \
        '/^#/!s/,[0-9]+\.[0-9]+/,-1e308/g'; do
        sed -E "$change" short >"mine/$lab.csv"
        survives "$lab" "$change"
    done
done
[ $failures = 0 ] || die "$failures edits broke a lab"

#!/usr/bin/env bash
# The results of each release replay whole.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs jq

# is_whole RELEASE: the last replay has every row of every table, and every claim is still shown.
is_whole() {
    local file
    key() { sed -n "s/^# $1: //p" "$file"; }
    holds "$OUT" 'all(.labs[].claims[]; .verdict == "shown")'
    for file in "$SOURCE/tests/released/$1"/results/*.csv; do
        [ "$(key table)" = claims ] ||
            holds "$OUT" ".labs[] | select(.lab == \"$(key lab)\") | .tables.$(key table) | length == $(key rows)"
    done
}

expect 0 unplotted warplab run --replay="$SOURCE/tests/released/judge1/results" --format json --out second
lacks "$OUT" EDITED
is_whole judge1

expect 0 unplotted warplab run --replay="$SOURCE/tests/released/format1/results" --format json
lacks "$OUT" EDITED
holds "$OUT" '.gpu == "NVIDIA H100 80GB HBM3" and (.labs | length) == 12'
holds "$OUT" '.labs[10].tables.main[0].measured_ms == 0.272832'
holds "$OUT" '.labs[10].claims[] | select(.id == "texture_wins") | .measured == 3.52862'
holds "$OUT" '.labs[3].tables.counters[0].counted == 4'
holds "$OUT" '.labs[11].tables.main[8] | .step == "paired outputs (lab 02)" and .measured_ms == 0.481248'
holds "$OUT" '.labs[11].tables.main[8].predicted_ms == 0.397197' # As saved: that step is gone.
holds "$OUT" '.labs[11].claims | length == 6'

is_whole format1

# The ceilings that it did not measure are assumed for its predictions, and never saved as measured.
holds "$OUT" 'all(.labs[].tables[][] | to_entries[] | select(.key | test("^predicted_(ms|gb_s)")); .value > 0)'
lacks results/04_coalescing.csv shared_gb_s

# A run of one lab into such a folder rewrites its pages, which still find the other labs' code.
cp -R "$SOURCE/tests/released/format1/results" old
sed -i -e '/^# checksum:/d' -e 's/^# source: measured/# source: recorded/' old/*.csv
expect 0 unplotted warplab run 1 --replay --out=old
has old/03_local_memory.html "list_indexed"
cat old/*.html >pages
lacks pages "has no source for"

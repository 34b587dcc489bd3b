#!/usr/bin/env bash
# On a GPU: every lab runs at small sizes, checks its kernels' output, and replays the same.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs jq
expect 0 unplotted "lab${LABS[0]}" --quick --out=probe
! grep -q "replaying a recording" "$ERR" || skip "needs a GPU"

expect 0 warplab run "${LABS[@]}" --quick --format json
holds "$OUT" ".source == \"measured\" and (.labs | length) == ${#LABS[@]}"
jq '.labs[] | .claims, .tables' "$OUT" >live.json
expect 0 warplab run --replay=results --format json
jq '.labs[] | .claims, .tables' "$OUT" | diff live.json -

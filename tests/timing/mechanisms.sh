#!/usr/bin/env bash
# Lanes meet again in each pass of a loop that has a break, no machine code goes uncounted, and
# the stores to a local array reach L2.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs jq
needs_toolkit
expect 0 warplab explain "$SOURCE/tests/timing/mechanisms.cu" --gpu H100 --format json
same "$(jq '.launches[0].global_load.requests' "$OUT")" 100
[ "$(jq .predicted_us "$OUT")" != null ] || skip "needs nvdisasm"

# An SM takes half a clock for a warp's double, and each SM has one block.
jq -e '.launches[1] | .alone_us.fp64 * 1980 > 0.7 * .double_instructions / 132 / 2' "$OUT" ||
    die "the machine code has far fewer doubles than the PTX"

# They are 35 MB, and L2 takes about 4 TB/s.
jq -e '.launches[2].alone_us.l2 | . > 6 and . < 12' "$OUT" || die "a local array's stores stay in L1"

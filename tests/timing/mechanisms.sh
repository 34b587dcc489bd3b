#!/usr/bin/env bash
# Each of the model's less usual mechanisms, on a kernel that is simple enough to work out by hand.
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

# clocks KERNEL UNIT LEAST MOST: what that unit takes alone, at an H100's 1.98 GHz.
clocks() {
    jq -e ".launches[] | select(.kernel | startswith(\"$1\")) | .alone_us.$2 * 1980 | debug | . > $3 and . < $4" \
        "$OUT" || die "$1 has the wrong time for $2"
}
finds() {
    jq -e ".launches[] | select(.kernel | startswith(\"$1\")) | any(.findings[]; .kind == \"$2\")" "$OUT" ||
        die "$1 has no $2"
}

# An SM has 8 warps of these. An H200 took 28 clocks per lane in a table of 16 KB, 27 per pair of
# words in a loop over 1 KB, and 2 per value of a match.
clocks scattered_constants constant $((256 * 25)) $((256 * 35))
clocks long_table constant $((16 * 128 * 24)) $((16 * 128 * 30))
finds long_table constant_table
clocks matches special $((256 * 2)) $((256 * 5 / 2))

# The routine alone has 70 instructions, and a warp issues four per clock.
clocks small_remainders issue $((2 * 25)) $((2 * 60))

# Each of 31 calls has three doubles.
clocks recursion fp64 40 60

# A link moves 1 MiB in about 20 us, and L2 serves about 100 scattered sectors per ns.
clocks fills_host link 30000 50000
clocks fetches l2 300 1000
finds one_block_over last_wave

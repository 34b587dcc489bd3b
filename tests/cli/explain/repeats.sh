#!/usr/bin/env bash
# A launch that repeats an earlier one is not run, and nothing else shows that. No other is skipped.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs addr2line
needs_toolkit
cp "$SOURCE/tests/cli/explain/repeats.cu" .
holds() { jq -e "$1" "$OUT" >/dev/null || die "not true: $1: $(jq -c '.program_output, .faults[].text' "$OUT")"; }

expect 1 warplab explain repeats.cu --gpu H100 --format json
holds '.program_output == "a a b b " and .exit_status == 0'
sed -nE 's|^__global__ void (\w+).* // repeats ([0-9]+)$|\1 \2|p' repeats.cu | sort >wanted
jq -r '.launches[] | "\(.kernel | sub("\\(.*"; "")) \(.repeats)"' "$OUT" | sort >found
diff wanted found || die "other launches (>) were taken for repeats"

# A repeat has the counts and the time of the launch that it stands for.
holds '.launches[] | select(.kernel | startswith("plain")) | .count == 10 and .blocks_run == 10 and
    .global_store == {requests: 80, sectors: 320, ideal: 320} and .variants[0].count == 10'

# It has its footprints too, and hides no fault.
grep -nE '// (stream_race|missing_wait)$' repeats.cu | sed 's|:.* | |' >wanted
jq -r '.faults[] | select(.by) | "\(.other_line) \(.kind)", "\(.line) \(.kind)"' "$OUT" >found
diff wanted found || die "faults were missed (<) or made up (>)"
holds '[.faults[] | select(.by | not) | .kind + " " + (.kernel | sub("\\(.*"; ""))] | sort ==
    ["out_of_bounds before_free", "uninitialised once_written"]'

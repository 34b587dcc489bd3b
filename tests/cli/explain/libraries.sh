#!/usr/bin/env bash
# cuBLAS and cuRAND answer as they did on an H200, and their work is checked like any other.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs addr2line
needs_toolkit
here=$SOURCE/tests/cli/explain
holds() { jq -e "$1" "$OUT" >/dev/null || die "not true: $1: $(jq -c '.program_output, .libraries' "$OUT")"; }

# Some parts end in a crash, which the sanitizer must leave to them.
ASAN_OPTIONS=$ASAN_OPTIONS:handle_segv=0 expect 1 warplab explain "$here/libraries.cu" --gpu H200 --format json -- -std=c++17
jq -j .program_output "$OUT" | diff "$here/libraries_h200.txt" - || die "unlike the H200 (<)"

cp "$here/library_work.cu" .
expect 1 warplab explain library_work.cu --gpu H100 --format json -- -lcublas -lcurand
says 'this toolkit lacks cuBLAS'
holds '.program_output == " ** On entry to SGEMM  parameter number 8 had an illegal value\n" and .exit_status == 0'
grep -nE '// [a-z_]+$' library_work.cu | sed 's|:.* | |' >wanted
jq -r '(.faults[] | "\(.line) \(.kind)", (select(.other_by) | "\(.other_line) \(.kind)")), "\(.doubtful_faults[].line) doubtful"' \
    "$OUT" | sort -n >found
diff wanted found || die "faults were missed (<) or made up (>)"
says 'reads A as far as element 18 of buffer'
says 'or make beta 0'
holds '[.libraries.calls[] | select(.call | test("gemv|dot|axpy")) | [.count, .repeats]] == [[5, 3], [5, 3], [5, 0]]'
holds '.launches[] | select(.kernel | startswith("too_large")) | .sampled and .repeats == 2'
holds '.libraries | .nan_event_times and (.text | test("worked out on the CPU.*NOT NVIDIA.s.*NaN"))'

#!/usr/bin/env bash
# The runtime gives CUDA's errors, and gives a kernel's when CUDA would.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs_toolkit
here=$SOURCE/tests/cli/explain

# What fresh memory holds is not defined, so there the program gets a fault instead.
defined() { grep -v '^fresh cudaMalloc holds' | tr -d ' '; }
expect 1 warplab explain "$here/slips.cu" --gpu H100 --format json
diff <(defined <"$here/slips_h100.txt") <(jq -j .program_output "$OUT" | defined) || die "unlike the H100 (<)"
[ "$(jq -c '[.faults[].kind] | unique' "$OUT")" = '["call","uninitialised"]' ] || die "wrong faults: $(cat "$OUT")"

expect 1 warplab explain "$here/errors.cu" --gpu H100 --format json -- -std=c++17
jq -e '.program_output == "7" and [.faults[] | .error // .kind] == ["cudaErrorCooperativeLaunchTooLarge",
    "cudaErrorNotReady", "cudaErrorNotPermitted", "cudaErrorInvalidValue", "cudaErrorDevicesUnavailable",
    "out_of_bounds", "misaligned"]' \
    "$OUT" >/dev/null || die "wrong errors: $(jq '.program_output, .cannot_run, .faults[].text' "$OUT")"

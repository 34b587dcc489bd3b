#!/usr/bin/env bash
# Each fault of the host's in host_side.cu is found, at the lines that it marks and at no others.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs addr2line
needs_toolkit
cp "$SOURCE/tests/cli/explain/host_side.cu" .
holds() { jq -e "$1" "$OUT" >/dev/null || die "not true: $1: $(jq -c '.faults[0], .program_output' "$OUT")"; }

# finds MARK NVCC_FLAG...
finds() {
    expect 1 warplab explain host_side.cu --gpu H100 --format json -- "${@:2}"
    grep -nE "// $1[a-z_]+\$" host_side.cu | sed 's|:.* | |' | sort -n >wanted
    jq -r '(.faults + .doubtful_faults + .notes)[] | "\(.line) \(.kind)", (select(.other_line > 0) | "\(.other_line) \(.kind)")' \
        "$OUT" | sort -nu >found
    diff wanted found || die "with ${*:2}, faults were missed (<) or made up (>)"
}
finds '(per-thread: )?' -O3 --default-stream per-thread
finds '' -O0

store=$(grep -n 'The store that reports name' host_side.cu | cut -d: -f1)
holds '.exit_status == 0 and .doubtful_faults == [] and [.notes[].kind] == ["partly_unwritten", "staged_copy"]'
holds '.program_output == "host 1\nkernel 1\nkernel 2\nhost 2\n"'
holds ".faults[0] | .file == \"host_side.cu\" and .buffer == \"buffer 4 (cudaMallocManaged)\" and .by.stream == null and
    (.other_by | .kernel == \"fill(int*, int, int)\" and .line == $store and .stream == \"the default stream\")"
says "writes byte 380 of buffer 4 (cudaMallocManaged)"
says 'cudaStreamWaitEvent() before the second'

# Without addr2line, only the host's lines are missing. Only a header shows that this needs watching.
mkdir tools
printf '#!/bin/sh\nexit 127\n' >tools/addr2line
chmod +x tools/addr2line
echo '__managed__ int x;' >x.cuh
printf '%s\n' '#include "x.cuh"' '__global__ void set() { x = 1; }' 'int main() { set<<<1, 1>>>(); return x - 1; }' >short.cu
PATH=$PWD/tools:$PATH expect 1 warplab explain short.cu --format json
holds '.faults | length == 1 and (.[0] | .kind == "missing_wait" and .line == 0 and .other_by.line == 2)'

# Void data makes doubtful only what it reaches, and the run says that it was sampled before all else.
cp "$SOURCE/tests/cli/explain/sampled.cu" .
expect 1 warplab explain sampled.cu --format json
grep -nE '// (sure|doubtful)$' sampled.cu | sed 's|:.* | |' >wanted
jq -r '"\(.faults[].line) sure", "\(.doubtful_faults[].line) doubtful"' "$OUT" | sort -n >found
diff wanted found || die "after sampling, faults were missed (<) or made up (>)"
expect 1 warplab explain sampled.cu --args alone
says '==== Faults ==== - The program failed: it exited with status 3. ===='
[ "$(grep -oE '^(warplab: )?SAMPLED|^FAILED|^==== Faults' "$OUT" | xargs)" = 'warplab: SAMPLED FAILED SAMPLED ==== Faults' ] ||
    die "a verdict came before the notice: $(head "$OUT")"

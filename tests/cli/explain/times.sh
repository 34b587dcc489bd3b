#!/usr/bin/env bash
# The table of times, CUDA events, the findings of a whole program, and where the rates come from.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs nvdisasm
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
file=$SOURCE/tests/cli/explain/timed.cu
holds() {
    jq -e "def near(b): (. / b - 1 | fabs) < 0.001; $1" "$OUT" >/dev/null ||
        die "not true: $1: $(jq -c 'del(.launches[].lines)' "$OUT")"
}
program_named() {
    mkdir -p "$1"
    printf '#!%s\n%s\n' "$BASH" "$2" >"$1/$1"
    chmod +x "$1/$1"
}

# Pointers make no new variant. Copies overlap only in different streams.
expect 0 warplab explain "$file" --args events --format json
holds '.rates == "measured" and .event_times == "predicted"'
holds '.launches[0].variants | map([.count, .arguments, .global_store.requests]) ==
    [[1, "factor = 0.5, count = 262144", 8192], [3, "factor = 0.5, count = 100", 12]]'
# shellcheck disable=SC2016
holds '(.program_output | [splits(" ") | tonumber?]) as [$one, $three, $serial, $together]
    | (.launches[0].variants | map(.predicted_us)) as $kernel | (.copies[:2] | map(.predicted_us)) as $copy
    | ($one | near($kernel[0])) and ($three | near(3 * $kernel[1]))
    and ($serial | near($copy | add)) and ($together | near($copy | max))'

# A card from a folder has that run's rates.
mkdir slow
sed -E '/^# checksum:/d; s/^# launch_ns: .*/# launch_ns: 50000/' \
    "$SOURCE/plots/recorded/h200/04_coalescing_claims.csv" >slow/04_coalescing_claims.csv
cp -n "$SOURCE"/plots/recorded/h200/04_coalescing*.csv slow || true
expect 0 warplab explain "$file" --args copies --gpu slow --format json
holds '(.gpu | test("H200")) and .rates == "measured" and (.launches[0] | .alone_us.launch == 50 and .predicted_us > 50)'
holds '.copies | map([.kind, .count, .bytes]) == [["pageable_upload", 3, 1048576], ["pageable_download", 3, 1048576], ["memset", 2, 1048576]]'
holds '.findings | map(.kind) == ["copies"] and (.[0] | .lab == "17_transfers" and (.cure | test("Keep the data on the GPU")))'
holds '.launches[0].verdict | test("Nothing to fix") | not'
mkdir empty
expect 2 warplab explain "$file" --gpu empty/
says 'has no results'

# A kernel that reads in another order cannot be fused.
expect 0 warplab explain "$file" --args chain --gpu T4
says 'predicted from the data sheet of the T4'
says '1. Passes that could be fused. scale and add hand values on'
says 'Lab: 19_softmax'

# A finding in another file than its kernel's names that file.
echo '__device__ inline void put(int *at) { at[32 * threadIdx.x] = 1; }' >put.cuh
printf '%s\n' '#include "put.cuh"' '__global__ void wide(int *out) { put(out + 8192 * blockIdx.x); }' \
    'int main() { int *out; cudaMalloc(&out, 1 << 24); wide<<<512, 256>>>(out); }' >wide.cu
# This ncu gives two launches, in the form of ../../gpu/ncu_lab11.txt.
# shellcheck disable=SC2016
program_named ncu 'echo "$*" >asked; for ns in 11,000 14,000; do
    echo "\"0\",\"1\",\"program\",\"host\",\"_Z4widePi\",\"gpu__time_duration.sum\",\"ns\",\"$ns\""; done'
PATH=$PWD/ncu:$PATH expect 0 "$BUILD/test-bin/warplab_with_card" explain wide.cu --counters
says 'Uncoalesced access, line 1 of put.cuh. Its stores to out take 32 sectors'
says 'predicted measured floor'
grep -qE '^wide +1 +[0-9.]+ us +12.5 us ' "$OUT" || die "no measured time: $(cat "$OUT")"
has asked 'gpu__time_duration.sum'
has asked '--cache-control none'

# With no nvdisasm that works there are still counts.
program_named nvdisasm 'exit 1'
PATH=$PWD/nvdisasm:$PATH expect 0 warplab explain wide.cu
says 'global store: 4,096 requests'
same "$(grep -c nvidia-cuda-nvdisasm "$OUT")" 1
says 'No time can be predicted'
lacks "$OUT" 'Predicted'
lacks "$OUT" 'Nothing to fix'

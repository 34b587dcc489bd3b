#!/usr/bin/env bash
# Each slow kernel of kernels.cu is told its trouble first, and a good one is told nothing.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs nvdisasm
needs_toolkit
file=$SOURCE/tests/cli/explain/kernels.cu

grep -nE '// [a-z_]+$' "$file" | sed 's|:.*// | |' | sort -n >wanted
expect 0 warplab explain "$file" --gpu H100 --format json
jq -r '.launches[].findings[0] // empty | "\(.line) \(.kind)"' "$OUT" | sort -n >found
diff wanted found || die "findings were missed (<) or made up (>)"
for lab in $(jq -r '.launches[].findings[].lab' "$OUT"); do
    [ -d "$SOURCE/labs/$lab" ] || die "there is no lab $lab"
done
of() { jq -e ".launches[] | select(.kernel | startswith(\"$1\")) | $2" "$OUT" >/dev/null || die "not true of $1: $2"; }
jq -e '.launches | all(.floor_us <= .predicted_us and ([.findings[].predicted_gain] | . == (sort | reverse) and all(. > 1))
    and ((.verdict // "" | startswith("Nothing to fix")) == (.findings == [] and .predicted_us <= 1.35 * .floor_us)))' \
    "$OUT" >/dev/null || die "a floor, a ranking or a verdict is wrong"
of multiply_down_columns '.findings[0].text | test("loads from a take 16 sectors")'
of multiply_in_tiles '(.findings[0].text | test("(left|right) is loaded 16 times from shared")) and all(.findings[]; .kind != "bank_conflict")'
of look_up 'all(.findings[]; .kind != "uncoalesced")'
of same_row_for_all '.findings[0].text | test("of out is stored by 256 threads")'
of squares_by_powf '(.findings[0].cure | test("x \\* x")) and (.lines | max_by(.predicted_us).line) == .findings[0].line'
of one_lane_works '.floor_us < .predicted_us / .findings[0].predicted_gain + 0.001'
of greedy_but_busy '.verdict | test("as long as its floor.*most time goes to")'
jq -e '.launches[0] | .kernel == "multiply_down_columns(float const*, float*, int)" and .sampled == false
    and .global_load == {requests: 1048576, sectors: 8912896, ideal: 1572864}
    and ([.lines[].global_load.sectors] | add) == 8912896' "$OUT" >/dev/null || die "the multiply's counts are wrong"

# Thrust and CUB run on the default card, and the user is not blamed for what they do.
cat >program.cu <<'END'
#include <cstdio>
#include <cub/block/block_reduce.cuh>
#include <cub/device/device_histogram.cuh>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>
__global__ void total(const int *in, int *out) {
    __shared__ cub::BlockReduce<int, 256>::TempStorage room;
    const int sum = cub::BlockReduce<int, 256>(room).Sum(in[blockIdx.x * 256 + threadIdx.x]);
    if (threadIdx.x == 0) atomicAdd(out, sum);
}
int main() {
    const int count = 1 << 15;
    thrust::device_vector<int> values(count), sum(1), bins(100), room(1 << 20);
    int *in = values.data().get();
    thrust::sequence(values.begin(), values.end());
    size_t bytes = 4 * room.size();
    cub::DeviceHistogram::HistogramEven(room.data().get(), bytes, in, bins.data().get(), 101, 0, 40000, count);
    thrust::transform(values.begin(), values.end(), values.begin(), thrust::negate<int>());
    total<<<count / 256, 256>>>(in, sum.data().get());
    printf("%d %d", (int)bins[3], (int)sum[0]);
}
END
expect 0 warplab explain program.cu --gpu H100 --format json
jq -e '.program_output == "400 -536854528" and .doubtful_faults == [] and [.launches[].findings[]] == []' \
    "$OUT" >/dev/null || die "wrong results, or a finding: $(jq -c '.program_output, .launches[].findings[]' "$OUT")"

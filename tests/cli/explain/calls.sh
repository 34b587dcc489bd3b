#!/usr/bin/env bash
# Files with no main: what explain suggests for them, --call, exercises, and what cannot be built.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
cp "$SOURCE/tests/cli/explain/no_main.cu" .
holds() { jq -e "$1" "$OUT" >/dev/null || die "not true: $1: $(jq -c 'del(.launches[].lines)' "$OUT")"; }

# An error in a call is the call's, and gets the list that a file with no main gets.
expect 2 warplab explain no_main.cu --call 'solve(0, 0, 0)' --call 'rleu<<<1, 1>>>()'
says '--call 2(1): error'
says 'could not compile --call 2'
mapfile -t calls < <(sed -n "s/^  warplab explain no_main.cu --call '\(.*\)'$/--call=\1/p" "$ERR")
same "${#calls[@]}" 6

# Every suggestion runs clean, and arrays take any type. The last call alone has faults.
expect 1 warplab explain no_main.cu --format json "${calls[@]}" --call '
    range<half><<<1, 1>>>(random_array(4096, -3, 2.5));
    range<__nv_bfloat16><<<1, 1>>>(random_array(4096, 1, 2.5));
    range<half2><<<1, 1>>>(random_array(4096, 5, 7.5));
    range<float4><<<1, 1>>>(random_array(4096, 1, 9));
    range<int><<<1, 1>>>(random_array(4096, -5, 5));
    range<unsigned char><<<1, 1>>>(random_array(4096));
    range<Particle><<<1, 1>>>(random_array(4096, 1, 2.5));
    float (*one_row)[1 << 20] = zero_array(1 << 20);
    range<<<1, 1>>>(zero_array<double>(4096)) // A comment ends no call.' \
    --call 'reverse<<<1, 32, 64>>>(zero_array(31), 1); reverse<<<1, 2048>>>(0, 0)' -- -std=c++11
holds '.program_output == "0..0 -3..2 1..2 5..7 1..8 -5..4 0..255 2..4 0..0 " and .copies == []'
holds '.launches[:4] | map([.symbol, .count] | .[0] |= .[:9]) ==
    [["_Z4reluPK", 2], ["_ZN6layer", 1], ["transpose", 1], ["_Z7revers", 2]]'
holds '.faults[1:] | all(.kernel == "reverse(int*, int)") and any(.text | test(" of values,"))
    and any(.text | test(" of staged in shared memory"))'
! command -v addr2line >/dev/null || holds '.faults[0].text | test(" in --call 8: ")'
! command -v nvdisasm >/dev/null || holds '.launches[2].findings[0].text | test("from tile_a take 32")'

# A PyTorch extension's kernels run without PyTorch. This one's device code is in two files, of which
# the second has a main, and both have a string, a template and a static variable of one name.
# It also has a call that CUDA 13 dropped, and a function that would crash if it were optimized.
cat >both.cuh <<'END'
#include <cstdio>
static __device__ int own = OWN;
template <typename T> __device__ __noinline__ T plus_one(T x) { return x + 1; }
END
cat >extension.cu <<'END'
#include <torch/extension.h>
#define OWN 10
#include "both.cuh"
extern __device__ int gain;
__device__ int scaled(int x);
static __global__ void show(int64_t x) { printf("%d %d\n", scaled(x), plus_one(own++) + gain); }
int wait_for_it() { cudaThreadSynchronize(); }
torch::Tensor run(torch::Tensor x) { show<<<1, 1>>>(x.numel()); return x; }
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("run", &run, "A brace: {"); }
END
cat >scale.cu <<'END'
#define OWN 20
#include "both.cuh"
__device__ int gain = 3;
__device__ int scaled(int x) { printf("%d: ", plus_one(own++)); return gain * x; }
int main() { return 1; }
END
expect 2 warplab explain extension.cu
says 'is a PyTorch extension'
says "extension.cu --call 'show<<<1, 1>>>("
expect 0 warplab explain scale.cu extension.cu --call 'show<<<1, 1>>>(5); wait_for_it()' --format json -- -rdc true
holds '.program_output == "21: 15 14\n" and .launches[0].kernel == "show(long)"'
holds '[.launches[0].lines[] | "\(.file):\(.line)"] | contains(["extension.cu:6", "scale.cu:4", "both.cuh:3"])'

mkdir -p project/{include,source}
touch project/include/near.h
printf '#include "near.h"\n' >project/source/a.cu
printf '#include <helper_absent.h>\n' >project/source/b.cu
expect 2 warplab explain project/source/a.cu
says 'includes near.h, which nvcc cannot find. There is one nearby; to use it, add'
says '-I project/source/../include'
expect 2 warplab explain project/source/b.cu
says "Common of NVIDIA's cuda-samples"

# An exercise is known by its kernel, whatever the file is called.
cp "$SOURCE/solutions/10_launch_limits/exercise.cu" mine.cu
expect 0 warplab explain mine.cu --format json
says 'the exercise of lab 10_launch_limits'
holds '.launches | length == 1 and .[0].variants[0].arguments == "stations = 50021, days = 31"'

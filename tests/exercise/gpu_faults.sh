#!/usr/bin/env bash
# On a GPU: each way in which a kernel can misbehave costs that kernel alone, and is explained.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs jq
needs_gpu

lab=04_coalescing
# starting_with STUDENT CODE [DECLARATION]: the solution, with CODE at the start of its kernel. The
# executor does not know pmevent, and so leaves the fault for the card to find.
starting_with() {
    hand_in "class/$1" $lab "s/int samples) {/& asm(\"pmevent 0;\"); $2/; s/^extern/${3:-} &/"
}
first='blockIdx.x == 0 \&\& threadIdx.x == 0'

starting_with student_01 '*(volatile float *)8 = 1;'
# This one ends by itself after 15 s, so the card is freed even if the limit should fail.
starting_with student_02 "if ($first) { const long long t = now(); while (now() - t < 15e9) {} }" \
    '__device__ long long now() { long long t; asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(t)); return t; }'
starting_with student_03 'out[-1] = 0;'
starting_with student_04 'if (samples == 1 \&\& threadIdx.x == 1) { *(float *)first = 2; }'
hand_in class/student_05 $lab 's/out\[i\] = /&i == 8192 ? nanf("") : /'
starting_with student_06 "if (launches > 7) { return; } if ($first) { launches++; }" \
    '__device__ int launches;'
starting_with student_07 'if (samples > 1) { __trap(); }'
starting_with student_08 'if (samples == 1 \&\& threadIdx.x == 0) { printf("seen %d", samples); }' \
    '#include <cstdio>\n'
hand_in class/student_09 $lab 's/TILE_X + k \* BLOCK_X + threadIdx.x/TILE_X + threadIdx.x * 32 + k/'
# An empty kernel has no local memory, and must earn nothing by that.
hand_in class/student_10 03_local_memory 's/int steps) {/& return;/'
hand_in class/student_10 10_launch_limits
starting_with student_11 'if (samples == 200003) { printf("%400d", samples); }' '#include <cstdio>\n'

expect 0 without_gpu warplab grade class --out marks 3 4 10
marked marks/student_01 $lab pending pending
marked marks/student_09 $lab 1 0 'predicted on the CPU'

expect 0 warplab grade class --out marks 3 4 10 --time-limit 3
says 'checked in this run: 12'
marked marks/student_01 $lab 0 0 'CUDA_ERROR_ILLEGAL_ADDRESS'
marked marks/student_02 $lab 0 0 'it was stopped after 3 s'
marked marks/student_03 $lab 0 0 'it wrote to out[-1]'
marked marks/student_04 $lab 0 0 'it changed element 0 of input 1'
marked marks/student_05 $lab 0 0 'at size 8193, out[8192] is NaN'
marked marks/student_06 $lab 0 0 'never written'
marked marks/student_07 $lab 0 0 'at size 33, the kernel ended with CUDA_ERROR'
[ "$(mark marks/student_08 "$lab: output")" = 1 ] || die "printing made a right kernel wrong"
has marks/student_08/results.json '| seen 1'
has marks/student_08/results.json 'Faults were not checked'
marked marks/student_09 $lab 1 0 'right, but it reaches'
marked marks/student_10 03_local_memory 0 0 'out[0] was never written'
marked marks/student_10 10_launch_limits 1 6 'right, and the goal is met'
marked marks/student_11 $lab 0 0 'it printed more than 1 MB'

# What a GPU has found stands, with or without one.
cp marks/grades.csv first.csv
expect 0 without_gpu warplab grade class --out marks 3 4 10
says 'checked in this run: 0'
expect 0 warplab grade class --out marks 3 4 10 --time-limit 3
says 'checked in this run: 0'
cmp first.csv marks/grades.csv

expect 0 warplab start 10
cp "$SOURCE/solutions/10_launch_limits/exercise.cu" work/10_launch_limits/
expect 0 warplab check 10
says 'Kernel passed'
expect 0 without_gpu warplab check 10
expect 0 warplab list 10
says '10_launch_limits passed'

#!/usr/bin/env bash
# On the CPU: each way in which a kernel can misbehave costs that kernel alone, and is explained.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs jq
needs_toolkit
export CUDA_VISIBLE_DEVICES=''

lab=04_coalescing
# starting_with STUDENT CODE: the solution, with CODE at the start of its kernel.
starting_with() {
    hand_in "class/$1" $lab "s/int samples) {/& $2/; 1s/.*/#include <cstdio>/"
}
line=$(grep -n 'int samples) {' "$SOURCE/solutions/$lab/exercise.cu" | cut -d: -f1)

starting_with null '*(volatile float *)8 = 1;'
starting_with host_address 'out[0] = *(volatile float *)0x7ffffffde000;'
starting_with before 'out[-1] = 0;'
starting_with past 'if (threadIdx.x == 5) { out[0] = first[samples]; }'
starting_with input 'if (threadIdx.x == 1) { *(float *)first = 2; }'
starting_with endless 'while (samples > 1) { out[0] = *(volatile float *)first; }'
starting_with trap 'if (samples > 1) { __trap(); }'
starting_with greedy 'while (char *more = (char *)malloc(1 << 20)) { more[samples] = 1; } __trap();'
starting_with flood 'printf("%400d", samples);'
starting_with format 'printf("%s%n%9999999999d", (char *)first - 4096, out, 1);'
starting_with lazy_when_timed 'if (samples > 300000) { out[blockIdx.x * TILE_X + threadIdx.x] = 0; return; }'
starting_with counting 'for (volatile unsigned i = 0; samples > 1 \&\& i != 1; i = i + 2) {}'
starting_with hoarding 'volatile float hoard[20000]; hoard[threadIdx.x] = 1;'
starting_with printing 'if (samples == 1 \&\& threadIdx.x == 0) { printf("seen %d", samples); }'
starting_with unknown 'asm("pmevent 0;");'
# An empty kernel has no local memory, and must earn nothing by that.
hand_in class/empty $lab 's/int samples) {/& return;/'

expect 0 warplab grade class --out marks 4 --time-limit 2
marked marks/null $lab 0 0 "line $line"
marked marks/host_address $lab 0 0 'where the GPU has no memory'
marked marks/before $lab 0 0 'writes element -1 of out'
marked marks/past $lab 0 0 'thread 5 of block 0 reads element 1 of first, whose length is 1'
marked marks/input $lab 0 0 'writes to first, which is read-only'
marked marks/endless $lab 0 0 'at size 33'
marked marks/counting $lab 0 0 'the work that it is allowed ran out'
marked marks/hoarding $lab 0 0 'needs more local memory'
marked marks/trap $lab 0 0 'at size 33'
marked marks/greedy $lab 0 0 'trap'
marked marks/flood $lab 0 0 'it printed more than 1 MB'
marked marks/format $lab 0 0
marked marks/lazy_when_timed $lab 0 0 'at size 33554432'
marked marks/printing $lab 1 6 '| seen 1'
marked marks/unknown $lab pending pending 'pmevent'
marked marks/empty $lab 0 0 'out[0] was never written'

expect 0 warplab start 4
cp "$SOURCE/solutions/$lab/exercise.cu" work/$lab/
expect 0 warplab check 4
says 'Kernel passed on the CPU'
expect 0 warplab list 4
says "$lab passed"

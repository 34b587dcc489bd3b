#!/usr/bin/env bash
# What explain does with programs that are large, broken or beyond it.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs_toolkit
export CUDA_VISIBLE_DEVICES='' TMPDIR=$SCRATCH/temporary
mkdir "$TMPDIR"
holds() { jq -e "$1" "$OUT" >/dev/null || die "not true: $1: $(head -n 30 "$OUT")"; }

# program BODY [DECLARATIONS]: its kernel is on line 2.
program() {
    printf '%s\n' '#include <cstdio>' \
        '__global__ void fill(int *out, int n) { out[blockIdx.x * blockDim.x + threadIdx.x] = n; }' \
        "${2:-}" "int main(int count, char **words) { int *out; cudaMalloc(&out, 1 << 30); $1; }" >program.cu
}

program 'for (int i = 1; i <= 3; i++) fill<<<i, 64>>>(out, i); printf("%d <%s>", count, words[2])'
expect 0 warplab explain program.cu --args "--n=1 'a b'" --format json
holds '.program_output == "3 <a b>" and .exit_status == 0 and .faults == [] and (.launches | length) == 1'
holds '.launches[0] | .count == 3 and .grid == [3, 1, 1] and .global_store == {requests: 12, sectors: 48, ideal: 48}'
expect 0 warplab explain program.cu --args '1 2' --counters -- -arch=sm_80 -O3 -G --default-stream per-thread
says '-G is left out'
says '3 launches summed up'
says 'is meaningless'
says 'no counters:'

# A file is the same however it was saved or named.
odd="it's \$(a), é.cu"
{ printf '\xff\xfe'; sed 's/$/\r/' program.cu | iconv -t UTF-16LE; } >"$odd"
expect 0 warplab explain "$odd" --args '1 2'
says "$odd 2 __global__ void fill"

# A launch that is too large is sampled, and then no fault or verdict counts that rests on its results.
program 'fill<<<1 << 20, 256>>>(out, 1); divide<<<1, 1>>>(out);
    cudaMemcpy(&count, out, 4, cudaMemcpyDeviceToHost); return 1' \
    '__global__ void divide(int *out) { out[out[1 << 27] - 1] = 0; }'
expect 0 warplab explain program.cu --format json
holds '.results_void and .exit_status == 1 and .faults == [] and .doubtful_faults[0].kind == "out_of_bounds"'
holds '.launches[0] | .sampled and .blocks_run < .blocks and .global_store.sectors == 33554432'
holds '.launches[1].sampled == false'

# The last block runs all the same, since that is where a bounds check is missed.
program 'fill<<<(1 << 20) + 1, 256>>>(out, 1)'
expect 1 warplab explain program.cu --format json
holds '.launches[0].sampled and .faults[0].kind == "out_of_bounds" and .faults[0].block == [1048576, 0, 0]'

# A missing barrier is found even where input that is all the same would hide it.
program 'cudaMemset(out, 0, 1024); tiles<<<1, 96>>>(out, 2)' \
    '__global__ void tiles(int *io, int n) { __shared__ int tile[96]; int sum = 0; for (int i = 0; i < n; i++) {
        tile[threadIdx.x] = io[96 * i + threadIdx.x];
        __syncthreads(); sum += tile[95 - threadIdx.x]; } io[threadIdx.x] = sum; }'
expect 1 warplab explain program.cu --format json
holds '.doubtful_faults == [] and (.faults | map([.kind, .line, .other_line])) == [["race", 5, 4]]'

# A fault whose two lines are in two files names both.
echo '__device__ inline void put(int *at) { *at = threadIdx.x + 1; }' >put.cuh
program 'swap<<<1, 64>>>(out)' $'#include "put.cuh"\n__global__ void swap(int *out) {
    __shared__ int s[64]; s[threadIdx.x] = 0; __syncthreads();
    put(s + threadIdx.x); out[threadIdx.x] = s[63 - threadIdx.x]; }'
expect 1 warplab explain program.cu --format json
holds '.faults[0] | .file == "put.cuh" and .other_file == "program.cu" and
    (.text | test("^on line 1, .* reads it on line [0-9]+ of program.cu,"))'

# A launch fails as it would on the chosen card, even if the program never looks.
program 'cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, 80000); fill<<<1, 32, 80000>>>(out, 1)'
expect 0 warplab explain program.cu --gpu A100
expect 1 warplab explain program.cu --gpu T4
says 'A launch of fill failed with cudaErrorInvalidValue on line 4: it asks for 80000 bytes of dynamic shared memory'

# The device has the card's memory and L2, or a note says whose it has.
program 'cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); printf("%zu %d,", p.totalGlobalMem >> 20, p.l2CacheSize >> 20); fill<<<1, 1>>>(out, 1)'
expect 0 warplab explain program.cu --gpu 'RTX 4090'
says '24576 72,'
lacks "$OUT" 'not known here'
expect 0 warplab explain program.cu --gpu 'RTX 4080 Super'
says 'of the RTX 4080 Super are not known here, so the program was given those of the RTX 4080.'

program '_Exit(3); return 0'
expect 1 warplab explain program.cu
says 'it exited with status 3'
program 'puts("before"); return *out'
ASAN_OPTIONS+=:handle_segv=0 expect 1 warplab explain program.cu
says 'before'
says "host code crashed (Segmentation fault) on line 4. Often it has read through a pointer from cudaMalloc"
program 'int own[32]; fill<<<1, 32>>>(own, 1); return 139'
expect 1 warplab explain program.cu
says 'perhaps through a host pointer'
says 'it exited with status 139'
# A login node ends a program at its soft limit on CPU time with one signal, and at the hard one with another.
for signal in SIGXCPU SIGKILL; do
    program "fill<<<1, 32>>>(out, 1); raise($signal); return 0" '#include <signal.h>'
    expect 2 warplab explain program.cu
    says 'as it does at a limit on CPU time or memory'
done

program 'cudaGraph_t graph; if (count > 1) cudaGraphCreate(&graph, 0)'
expect 2 warplab explain program.cu
says 'No kernel ran'
expect 2 warplab explain program.cu --args now
says 'calls cudaGraphCreate, which needs a real GPU'
program 'cublasSgeam()' 'extern "C" void cublasSgeam();'
expect 2 warplab explain program.cu -- -lcublas
says 'of cuBLAS'
program 'odd<<<1, 1>>>()' '__global__ void odd() { asm("pmevent 0;"); }'
expect 2 warplab explain program.cu --format json
holds '.faults == [] and (.cannot_run | test("line 3.*pmevent"))'
expect 2 warplab explain program.cu
says 'It could not be run to its end'

# Two files may each have a kernel and a variable of one name, and names that the C library has.
own='static __device__ int value = VALUE; static __global__ void show() { printf("%d ", value); }'
program 'show<<<1, 1>>>(); other(); cudaDeviceSynchronize(); printf("%d", dysize(0))' "${own/VALUE/1} void other();"
expect 2 warplab explain program.cu
says 'uses other(), which none of its files defines'
echo "#include <cstdio>
${own/VALUE/2} void other() { show<<<1, 1>>>(); }" >other.cu
echo 'int dysize(void) { return 7; }' >plain.c
expect 0 warplab explain program.cu other.cu plain.c --format json
holds '.program_output == "1 2 7"'
expect 2 warplab explain other.cu
says 'has no main function'

echo 'not C' >>program.cu
expect 2 warplab explain program.cu
says 'program.cu(5): error'
expect 2 warplab explain other.cu --args '"'
for options in '' absent.cu 'other.cu --format csv' 'other.cu --gpu T4 --cc 7.5'; do
    # shellcheck disable=SC2086
    expect 2 warplab explain $options
done
expect 2 without_toolkit warplab explain other.cu
says 'needs nvcc, though no GPU'
[ -z "$(ls -A "$TMPDIR")" ] || die "temporary files were left behind"

#!/usr/bin/env bash
# The GPU's path of a check runs the pipeline that an exercise declares, and lab 17 says what to do
# if the host cannot pin its memory.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"
use_card T4 75
export CUDACXX=$NVCC
lab=17_transfers
"$NVCC" -std=c++17 -I"$SOURCE/common" -arch=sm_75 -ptx "$SOURCE/common/gpu/service_kernels.cu" -o services.ptx

# try STATUS SED_SCRIPT WORDS: checks the solution, edited. A pipeline is run 8 times.
try() {
    sed -e "$2" "$SOURCE/solutions/$lab/exercise.cu" >exercise.cu
    expect "$1" "$BUILD/test-bin/stand_in_checked_kernel" "$SOURCE/labs/$lab" exercise.cu services.ptx
    has "$OUT" "$3"
}

try 0 '' '128 queued, 128 changes of stream'
try 0 's/PINNED = true/PINNED = false/; s/CHUNKS = 16/CHUNKS = 3/; s/STREAMS = 4/STREAMS = 1/' \
    '24 queued, 1 changes of stream'
try 1 's/(first + i)/i/' 'in the chunk of 64 that starts at element 64, out[0] is'

# These two are right on buffers of a chunk's own, which start at a multiple of 4,096 bytes here.
try 1 's/out\[i\] = speed;/out[i] = speed + ((size_t)out % 4096 != 0);/' 'samples'
try 1 's/if (i < count/& \&\& (size_t)out % 4096 == 0/' 'outputs were never written'

STAND_IN_FAULT=unpinnable expect 1 pretend "$lab"
has "$ERR" "the host cannot pin 96 MiB"

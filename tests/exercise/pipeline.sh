#!/usr/bin/env bash
# Without a GPU, a declared pipeline is tried chunk by chunk, and the model predicts its speed.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
lab=17_transfers

# try STATUS SED_SCRIPT WORDS...: checks the solution, edited.
try() {
    local words
    sed -e "$2" "$SOURCE/solutions/$lab/exercise.cu" >exercise.cu
    expect "$1" warplab check 17 --file exercise.cu
    for words in "${@:3}"; do says "$words"; done
}

try 0 '' 'met as predicted; nothing was timed' 'On the H100'
try 0 's/CHUNKS = 16/CHUNKS = 7/; s/STREAMS = 4/STREAMS = 2/'
try 1 's/PINNED = true/PINNED = false/' 'right, but' 'from pageable memory is slow'
try 1 's/CHUNKS = 16/CHUNKS = 1/' 'right, but' 'one chunk overlaps nothing'
try 1 's/STREAMS = 4/STREAMS = 1/' 'right, but' 'one after another'
try 1 's/CHUNKS = 16/CHUNKS = 4096/' 'right, but' 'Every chunk costs three calls'
try 1 's/_X = 256/_X = 8/' 'right, but' 'slow kernel'
try 1 's/(first + i)/i/' 'at size 1301, in the chunk of 64 that starts at element 64, out[0] is'

try 1 's/CHUNKS = 16/CHUNKS = 0/' 'CHUNKS must be a constant from 1 to 4096'
try 1 's/STREAMS = 4/STREAMS = 17/' 'STREAMS must be a constant from 1 to 16'
try 1 's/bool PINNED = true/int PINNED = 2/' 'PINNED must be a constant from 0 to 1'
try 1 '/int STREAMS/d' 'launch constants, with PINNED, CHUNKS and STREAMS'

# The starter is predicted as any answer is.
expect 1 warplab check 17 --file "$SOURCE/labs/$lab/exercise.cu"
grep -qE 'run at (0\.99|1\.00) times the starter' "$OUT" || die "$(cat "$OUT")"

# refused SED_SCRIPT WORDS: an instructor's checker, edited.
refused() {
    sed -e "$1" "$SOURCE/labs/$lab/checker.c" >"own/$lab/checker.c"
    expect 2 warplab check 17 --exercises own --file exercise.cu
    has "$ERR" "$2"
}
mkdir -p "own/$lab"
refused 's/{1301, 1}/{1301, 2}/' 'since it has a pipeline'
refused '/\.goal = /d' '.least_speedup beside'
refused 's/pinned = 1.2/&, .starter_instructions = 4340/' 'Delete its .counted and .starter_instructions'
refused 's/speedup = 1.4/&, .counted = {.least_bytes_in_flight = 1}/' 'Delete its .counted'

#!/usr/bin/env bash
# The tests' own cache spares nvcc a file that it has seen, in any folder, and is never out of date.
# shellcheck source=course.sh
source "$(dirname "$0")/course.sh"
needs_toolkit
export COMPILER_CACHE=$SCRATCH/cache
mkdir cache counting tmp.0123456789 tmp.abcdefghij
printf '#!/bin/sh\necho "$*" >>"%s/calls"\nexec "%s" "$@"\n' "$SCRATCH" "$REAL_NVCC" >counting/nvcc
chmod +x counting/nvcc
REAL_NVCC=$SCRATCH/counting/nvcc

# prints FOLDER VALUE COMPILATIONS: the value comes from a header. The count is of all so far.
prints() {
    echo "#define VALUE $2" >"$1/value.h"
    printf '%s\n' '#include <cstdio>' '#include "value.h"' '__global__ void stray(int *out) { out[9] = 1; }' \
        'int main() { int *out; cudaMalloc(&out, 4); stray<<<1, 1>>>(out); printf("[%d]", VALUE); }' >"$1/program.cu"
    expect 1 warplab explain "$1/program.cu" --format json
    says "[$2]"
    says "$1/program.cu"
    same "$(grep -c -- --keep calls)" "$3"
}
prints tmp.0123456789 1 1
prints tmp.abcdefghij 1 1
lacks "$OUT" tmp.0123456789
prints tmp.abcdefghij 2 2

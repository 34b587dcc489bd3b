#!/usr/bin/env bash
# Predicting, with the findings that come of it, may add at most half to explain's CPU time.
# It needs nvdisasm and GNU time, and no GPU.
# shellcheck source=../support/script.sh
source "$(dirname "$0")/../support/script.sh"
export LC_ALL=C CUDA_VISIBLE_DEVICES=''

# Two toolkits that differ only in whether the nvdisasm beside nvcc works.
compiler=${CUDACXX:-$(PATH=$PATH:/usr/local/cuda/bin type -P nvcc)}
mkdir with without
printf '#!/bin/sh\nexec "%s" "$@"\n' "$compiler" | tee with/nvcc >without/nvcc
printf '#!/bin/sh\nexit 1\n' >without/nvdisasm
chmod +x with/* without/*

seconds() {
    CUDACXX=$SCRATCH/$1/nvcc command time -q -o taken -f '%U %S' warplab explain "$2" --format json >"$1.json" 2>/dev/null
    awk '{ print $1 + $2 }' taken
}
missed=0
for program in "$SOURCE"/docs/examples/saxpy.cu "$SOURCE"/tests/timing/programs/*.cu; do
    with=$(seconds with "$program") without=$(seconds without "$program")
    [ "$(jq -s 'map(.predicted_us > 0) == [true, false]' with.json without.json)" = true ] || die "needs nvdisasm"
    awk -v name="${program##*/}" -v with="$with" -v without="$without" 'BEGIN {
        printf "%-20s %6.1f s, and %6.1f s without predicting: %.2fx\n", name, with, without, with / without
        exit with > 1.5 * without }' || missed=1
done
[ $missed = 0 ] || die "the target was missed"

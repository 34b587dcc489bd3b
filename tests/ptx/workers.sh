#!/usr/bin/env bash
# A launch gives the same on any number of workers. workers.c says what is compared.
# shellcheck source=../support/script.sh
source "$(dirname "$0")/../support/script.sh"
nvcc=$(PATH=$PATH:/usr/local/cuda/bin type -P "${CUDACXX:-nvcc}") || skip "needs nvcc"
"$nvcc" -arch=sm_90 -ptx -lineinfo "$SOURCE/tests/ptx/workers.cu" -o workers.ptx
"$BUILD/test-bin/ptx_workers" workers.ptx

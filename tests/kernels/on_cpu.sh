#!/usr/bin/env bash
# Runs one of this folder's programs on the CPU. Each checks its kernels' output at awkward sizes, and
# is an ordinary CUDA program that also runs on a card. It includes their files, since one run of nvcc
# is far quicker than many, or names on a line "// kernels:" those whose constants have the same names.
# usage: on_cpu.sh NAME
# shellcheck source=../support/course.sh
. "$(dirname "$0")/../support/course.sh"
needs_toolkit
program=tests/kernels/$1.cu
cd "$SOURCE"

# shellcheck disable=SC2046 # The line holds patterns.
expect 0 warplab explain --gpu H100 --full "$program" $(sed -n 's,^// kernels:,,p' "$program") -- \
    -I . -I common -I common/model/include

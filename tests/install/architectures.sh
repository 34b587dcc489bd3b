#!/usr/bin/env bash
# The build chooses the architectures of the cards that nvidia-smi reports, and waits for a card if
# ./warplab has found none.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
NVCC=${1:-}
[ -n "$NVCC" ] || skip "needs a build with the CUDA Toolkit"
unset CUDAARCHS CUDACXX
mkdir project
printf '%s\n' "cmake_minimum_required(VERSION 3.22)" "project(probe NONE)" "set(WARPLAB_CUDA ON)" \
    "enable_language(C)" "include(\"$SOURCE/cmake/Cuda.cmake\")" >project/CMakeLists.txt

# chooses ARCHITECTURES NVIDIA_SMI_SCRIPT [OPTION]
chooses() {
    stand_in nvidia-smi "$2"
    expect 0 cmake -S project -B build -DCMAKE_CUDA_COMPILER="$NVCC" \
        -UCMAKE_CUDA_ARCHITECTURES "${@:3}"
    grep -qx -- "-- CUDA .*, for architectures $1" "$OUT" || die "not $1: $(cat "$OUT")"
}
newest=$("$NVCC" --list-gpu-code | tr -dc '0-9\n' | sort -n | tail -n 1)

export WARPLAB_NO_CARD=other
expect 0 cmake -S project -B build -DCMAKE_CUDA_COMPILER="$NVCC"
has "$OUT" "the kernels will be built once there is one"
WARPLAB_NO_CARD="test" chooses "90-virtual" "exit 9"
chooses "90-virtual" "exit 9" # Kernels that have been built stay.
unset WARPLAB_NO_CARD
stand_in nvidia-smi "echo 8.9"
expect 0 cmake -S project -B build
has "$OUT" "for architectures 89"

chooses "86" "echo 8.6"
chooses "75;90" "echo 7.5; echo 9.0; echo 7.5"
chooses "$newest-virtual" "echo 19.0"
chooses "75-real;80-real;90" "echo No devices were found; exit 6"
chooses "75-real;80-real;90" "echo 3.0"
has "$ERR" "cannot compile for the card here"
chooses "80" "echo 8.6" -DCMAKE_CUDA_ARCHITECTURES=80

stand_in nvcc "echo 'Cuda compilation tools, release 11.5, V11.5.119'"
expect 0 cmake -S project -B old -DCMAKE_CUDA_COMPILER="$SCRATCH/.bin/nvcc"
has "$ERR" "is CUDA 11.5"

# A toolkit with a part missing costs the kernels, and not the build.
stand_in nvcc "[[ \$1 != --version ]] || exec '$NVCC' --version; echo 'cicc: not found'; exit 127"
expect 0 cmake -S project -B broken -DCMAKE_CUDA_COMPILER="$SCRATCH/.bin/nvcc"
has "$ERR" "The labs will replay recordings"
has "$ERR" "cicc:"

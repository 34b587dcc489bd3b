#!/usr/bin/env bash
# Builds the labs for many cards, and packs them as a tarball and a .deb in the build folder.
# usage: cmake/package.sh [BUILD_FOLDER [CMAKE_OPTION...]]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=${1:-$root/build-package}

nvcc=${CUDACXX:-$("$root/cmake/toolkit.sh" find || true)}
if ! known=$("$nvcc" --list-gpu-code 2>/dev/null); then
    echo "package.sh: found no nvcc; run cmake/toolkit.sh fetch, or name one in CUDACXX" >&2
    exit 2
fi

# Machine code for each desktop and data-centre generation that the toolkit knows. The newest one's
# PTX serves later cards.
architectures=
for number in 60 61 70 75 80 86 89 90 100 120; do
    if grep -qx "sm_$number" <<<"$known"; then
        architectures+="${architectures:+-real;}$number"
    fi
done

cmake -S "$root" -B "$build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CUDA_COMPILER="$nvcc" \
    -DCMAKE_CUDA_ARCHITECTURES="$architectures" -DWARPLAB_NPP=OFF -DWARPLAB_CUBLAS=OFF \
    -DCMAKE_INSTALL_LIBDIR=lib "${@:2}"
cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target programs
cpack --config "$build/CPackConfig.cmake" -B "$build"

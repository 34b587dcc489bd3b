#!/usr/bin/env bash
# The README's commands in a fresh copy, for an ordinary user on a machine with no CUDA. It really
# fetches NVIDIA's wheels, so it is not among ctest's tests: `.ci/run bare` hides the system's toolkit
# and runs it.
# shellcheck source=../support/script.sh
. "$(dirname "$0")/../support/script.sh"
[ "$(id -u)" != 0 ] || die "this must not run as root"
export HOME=$SCRATCH/home
mkdir "$HOME"
cd "$SOURCE"
export CCACHE_BASEDIR=$SOURCE
unset NVCC_APPEND_FLAGS
unset CMAKE_CUDA_COMPILER_LAUNCHER # ccache cannot tell a toolkit from a copy with parts missing.
exec </dev/null
expect 1 cmake/toolkit.sh find

expect 0 ./warplab run
has "$ERR" "warplab: building, "
for lab in "${LABS[@]}"; do
    has results/index.html "<section id=\"lab$lab\">"
done
[ -z "$(find build -name '*.cu.o')" ] || die "it compiled kernels that it cannot launch"
[ ! -e "$HOME/.cache/warplab" ] || die "a replay fetched the compiler"

# Port 9 of this machine stands for a network that is down.
example=docs/examples/explain/brighten.cu
PIP_INDEX_URL=http://127.0.0.1:9/ PIP_EXTRA_INDEX_URL='' PIP_FIND_LINKS='' expect 2 ./warplab explain $example
has "$ERR" "nothing was kept"
[ -z "$(ls -A "$HOME/.cache/warplab")" ] || die "a fetch that failed left files behind"

expect 0 ./warplab explain $example
has "$ERR" "110 MB to download"
has "$OUT" "Uncoalesced access, line 7"
expect 0 ./warplab occupancy --gpu T4 --threads 256 $example
expect 0 ./warplab start 3
expect 1 ./warplab check 3
has "$OUT" "128 B of local memory"
cp solutions/03_local_memory/exercise.cu work/03_local_memory/
expect 0 ./warplab check 3
has "$OUT" "Kernel passed on the CPU"

# An installed copy finds the wheels in the cache of whoever runs it.
fetched=$(cmake/toolkit.sh folder)
expect 0 cmake --install build --prefix "$SCRATCH/prefix"
mv "$HOME" "$SCRATCH/another"
HOME=$SCRATCH/another expect 0 "$SCRATCH/prefix/bin/warplab" doctor
tr -s ' \n' ' ' <"$OUT" >"$SCRATCH/report"
has "$SCRATCH/report" "toolkit ok CUDA 13.0, $SCRATCH/another/.cache/warplab/${fetched##*/}/bin/nvcc, fetched by"
mv "$SCRATCH/another" "$HOME"

# So it does beside a toolkit that is too old.
mkdir "$SCRATCH/old"
printf '#!/bin/sh\necho release 11.5\n' >"$SCRATCH/old/nvcc"
chmod +x "$SCRATCH/old/nvcc"
mv "$HOME/.cache" "$SCRATCH/cache"
XDG_CACHE_HOME=$SCRATCH/cache PATH=$SCRATCH/old:$PATH expect 0 "$SCRATCH/prefix/bin/warplab" check 3
has "$OUT" "Kernel passed on the CPU"
mv "$SCRATCH/cache" "$HOME/.cache"

# The wheels build every lab. The stage "test" runs all of the tests.
expect 0 ./warplab test --no-tests=error -R '^(model/toolkit|labs/options|install/gpu_at_startup)$'
has "$OUT" "model/toolkit"
lacks "$OUT" "model/toolkit (Skipped)"
[ -n "$(find build -name cub_reduce.cu.o)" ] || die "the wheels' CUB was not used"

# Wheels as pip leaves them, on the PATH. Without CCCL's, only labs 12 and 20 and CUB are lost.
cp -al "$fetched" "$SCRATCH/wheels"
rm -r "$SCRATCH"/wheels/{lib64,lib/libcudart.so,include/{cccl,nv}}
PATH=$SCRATCH/wheels/bin:$PATH
expect 0 cmake -B build-wheels -DCMAKE_CUDA_ARCHITECTURES=90-virtual
has "$ERR" "lab 12 can only replay"
has build-wheels/compile_commands.json cub_reduce_absent.c
has build-wheels/compile_commands.json strided_sum.cu
lacks build-wheels/compile_commands.json 8_async_tile.cu
has build-wheels/CMakeCache.txt "=$SCRATCH/wheels/bin/nvcc"
expect 0 cmake --build build-wheels --parallel 2 --target warplab lab12_convolution
expect 0 build-wheels/bin/warplab run 12
expect 0 build-wheels/bin/warplab explain $example

# Without the runtime, only the measuring is lost.
rm "$SCRATCH/wheels/lib/libcudart_static.a"
WARPLAB_BUILD=$PWD/build-part CUDAARCHS=90 expect 0 ./warplab check 3
has "$ERR" "The labs will replay recordings, since"
has "$OUT" "Kernel passed on the CPU"

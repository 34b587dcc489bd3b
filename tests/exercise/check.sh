#!/usr/bin/env bash
# What check proves with the compiler and the model, and what it refuses to compile.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs_toolkit
export CUDA_VISIBLE_DEVICES='' TMPDIR="$SCRATCH/temporary files"
mkdir "$TMPDIR"

# finds LAB SED_SCRIPT TEXT [OPTION...]: the solution, edited, fails and is told why.
finds() {
    hand_in . "$1" "$2"
    expect 1 warplab check "$1" --file "$1/exercise.cu" "${@:4}"
    says "$3"
}

expect 1 warplab check 3
says 'so this checks the starter'
says 'Kernel failed: right, but 128 B of local memory remain'

odd="it's \$(a) \"file\", é.cu"
{ printf '\xff\xfe'; sed 's/$/\r/' "$SOURCE/solutions/03_local_memory/exercise.cu" | iconv -t UTF-16LE; } >"$odd"
expect 0 warplab check 3 --file "$odd" --cc 75
says "Checking $odd for compute capability 7.5"
says 'Kernel passed on the CPU'
says 'Nothing was timed'

lab=01_shared_memory
finds $lab 's/BLOCK_X = 128/BLOCK_X = 2 * 128/' 'a block has 256 threads, and the goal is at most 128'
finds $lab 's/BYTES = 0/BYTES = 40000/' 'occupancy is 31.2%'
finds $lab 's/BYTES = 0/BYTES = 100000/' '100000 bytes of dynamic shared memory, and on this card a block has room for 97280' --cc sm_86
finds $lab 's/BLOCK_Y = 1/BLOCK_Y = 9/' 'the block has 1152 threads, and the limit is 1024'
finds $lab 's/void smooth/void __launch_bounds__(64) smooth/' '__launch_bounds__ allows 64'
finds $lab 's/TILE_X = 1/TILE_X = 0/' 'TILE_X must be a constant from 1'
finds $lab '/BLOCKS_PER_SM/d' 'all six launch constants'
finds $lab 's/int rows)/long rows)/' 'the kernel must take (const float *in, float *out, int rows)'
finds $lab 's/extern "C" //' 'no extern "C" __global__ kernel smooth_rows'
finds $lab '/^}/d' 'a closing brace is missing'
finds $lab 's/const int start/cnost int start/' 'it does not compile | exercise.cu('
finds $lab 's/^extern/__device__ float huge[1 << 28]; &/' 'global variables take more than 16 MB'
finds 03_local_memory 's/float recent.*/volatile float *recent = (float *)alloca(steps);/' 'recursion or alloca'
finds $lab 's/^extern/__device__ int f(int n) { return n < 2 ? n : f(n - 1) * f(n - 2) + 1; } &/
    s/= blockIdx.x/= f(rows)/' 'recursion or alloca'
finds 07_latency_hiding 's/PER_SM = 1/PER_SM = 8/' 'not held to 32 threads per SM'
finds 10_launch_limits 's/BLOCK_X = 256/BLOCK_X = 1024/; s/void sum/void __launch_bounds__(1024) sum/' \
    'The compiler reports spills'

# The source cannot write the compiler's report, nor include or quote another file.
{
    echo '#warning ptxas info : Compiling entry function '\''add_echo'\'' for '\''sm_90'\'
    echo '#warning ptxas info : Used 8 registers'
    cat "$SOURCE/labs/03_local_memory/exercise.cu"
} >forged.cu
expect 1 warplab check 3 --file forged.cu
says 'Kernel failed: right, but 128 B of local memory remain'
echo 'words that are private' >private.txt
for directive in '#include "%s"' '#include <%s>' '#define NAME "%s"\n#include NAME' '#inc\\\nlude "%s"' \
    '%%:include "%s"' '#include_next "%s"' '#import "%s"' '#include <../../../../../../../..%s>' \
    '#line 1 "%s"\nnot C' '#include "%s"\n#error stop'; do
    # shellcheck disable=SC2059
    printf "$directive\n" "$SCRATCH/private.txt" >direct.cu
    expect 1 warplab check 3 --file direct.cu
    lacks "$OUT" 'words that are private'
done
echo "#include \"$SOURCE/solutions/03_local_memory/exercise.cu\"" >direct.cu
expect 1 warplab check 3 --file direct.cu
says 'it includes another file'
printf '#define HASH #\nHASH include "%s"\n' "$SCRATCH/private.txt" >indirect.cu
expect 1 warplab check 3 --file indirect.cu
says 'expands to a # directive'
lacks "$OUT" 'words that are private'

# Headers are allowed, and host code never runs.
hand_in . $lab "1i #include <cstdio>\n#include <cuda_fp16.h>\nFILE *file = fopen(\"$SCRATCH/ran\", \"w\");"
expect 0 warplab check 1 --file $lab/exercise.cu
[ ! -e ran ] || die "host code ran"

# Only a kernel that is right waits for nvdisasm.
mkdir counting
printf '#!/bin/sh\ntouch "%s/disassembled"\n' "$SCRATCH" >counting/nvdisasm
chmod +x counting/nvdisasm
PATH=$PWD/counting:$PATH finds $lab 's/0.25f/0.5f/' 'Kernel failed: at size'
[ ! -e disassembled ] || die "a wrong kernel was disassembled"
hand_in . $lab
PATH=$PWD/counting:$PATH warplab check 1 --file $lab/exercise.cu >"$OUT" 2>"$ERR" || true
[ -e disassembled ] || die "a right kernel was not disassembled"

# A compiler that fails on everything is the machine's fault, not the learner's.
cat >broken_nvcc <<'END'
#!/bin/sh
case $1 in
--version) echo 'release 12.0' ;;
--list-gpu-code) echo sm_90 ;;
*) echo 'unsupported host compiler' && exit 1 ;;
esac
END
chmod +x broken_nvcc
CUDACXX=./broken_nvcc expect 1 warplab check 1 --file $lab/exercise.cu
says 'even the starter'
says 'unsupported host compiler'

[ -z "$(ls -A "$TMPDIR")" ] || die "temporary files were left behind"

# shellcheck shell=bash
# Sourced by the tests that use the stand-in runtime. Their first argument is nvcc.
# shellcheck source=../support/labs.sh
. "$(dirname "${BASH_SOURCE[0]}")/../support/labs.sh"
NVCC=${1:-}
[ -x "$NVCC" ] || skip "needs a build with the CUDA Toolkit"

# The PTX gives each kernel's launch bounds, and ptxas its registers and its local memory.
compile_kernels() {
    local source strict=()
    [ "${WARPLAB_STRICT:-}" != ON ] || strict=(-Werror=all-warnings)
    while read -r source; do
        "$NVCC" -std=c++17 -O3 -DNDEBUG -I"$SOURCE" -I"$SOURCE/common" -arch="sm_$1" -ptx \
            "${strict[@]}" "$source" -o kernels.ptx
        "$NVCC" -arch="sm_$1" -cubin -Xptxas -v "${strict[@]}" kernels.ptx -o kernels.cubin 2>>ptxas.txt ||
            die "$source: $(tail ptxas.txt)"
        awk '/\.entry / { name = $NF; sub(/\(.*/, "", name) } /^\.maxntid/ { print name, $2 + 0 }' \
            kernels.ptx >>bounds.txt
    done <"$BUILD/kernel_units/list.txt"
    mv ptxas.txt bounds.txt "$STAND_IN_KERNELS"
}

# use_card NAME ARCHITECTURE: the compiler's reports are kept until a source changes.
use_card() {
    grep -qx "sm_$2" <<<"$("$NVCC" --list-gpu-code)" || skip "this toolkit has no sm_$2"
    export STAND_IN_CARD=$1 STAND_IN_KERNELS=$BUILD/tests/stand_in/sm_$2
    mkdir -p "$STAND_IN_KERNELS"
    local sources
    sources=$({ "$NVCC" --version && cat "$SOURCE"/{kernels,kernels/*,common/gpu}/*.{cu,cuh,h}; } | cksum)
    exec 9>"$STAND_IN_KERNELS/lock"
    flock 9
    if [ "$(cat "$STAND_IN_KERNELS/sources" 2>/dev/null)" != "$sources" ]; then
        compile_kernels "$2"
        echo "$sources" >"$STAND_IN_KERNELS/sources"
    fi
    exec 9>&-
}

# pretend LAB ARGUMENT...: runs a lab against the stand-in, with no plots.
pretend() {
    unplotted "$BUILD/test-bin/stand_in_$1" "${@:2}"
}

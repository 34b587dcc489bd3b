# shellcheck shell=bash
# Sourced by every script test. It leaves the test in an empty folder of its own, with the built
# programs first on the PATH and the checkout in $SOURCE.
set -euo pipefail

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${WARPLAB_BUILD:-$SOURCE/build}
SCRATCH=$(mktemp -d)
export SOURCE BUILD PATH="$BUILD/bin:$PATH"
# A sanitizer's usual status is 1, which would hide behind a failure that a test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
# A test that builds a copy of the project finds most of its objects in ccache.
if command -v ccache >/dev/null; then
    export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CUDA_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$SCRATCH
fi
# nvcc spends a third of its time on a small file in <cmath>'s Bessel functions and the like, which
# no test uses. This is their header's guard.
export NVCC_APPEND_FLAGS="${NVCC_APPEND_FLAGS:-} -D_GLIBCXX_BITS_SPECFUN_H"
trap 'chmod -R u+rwX "$SCRATCH"; rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

LABS=("$SOURCE"/labs/[0-9][0-9]_*)
LABS=("${LABS[@]##*/}")

die() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

needs() {
    command -v "$1" >/dev/null || skip "needs $1"
}

# expect STATUS COMMAND...: runs it, leaving what it printed in the files $OUT and $ERR.
OUT=$SCRATCH/.stdout
ERR=$SCRATCH/.stderr
expect() {
    local wanted=$1 status=0
    shift
    "$@" >"$OUT" 2>"$ERR" || status=$?
    [ "$status" = "$wanted" ] || die "$* gave status $status, not $wanted: $(tail -n 20 "$OUT" "$ERR")"
}

# has FILE TEXT and lacks FILE TEXT: the text is taken literally.
has() {
    grep -qF -- "$2" "$1" || die "no '$2' in $1: $(head -n 40 "$1")"
}

lacks() {
    [ -f "$1" ] || die "there is no $1"
    ! grep -qF -- "$2" "$1" || die "'$2' in $1"
}

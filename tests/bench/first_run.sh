#!/usr/bin/env bash
# Holds the first `./warplab run` of a fresh copy to 60 s. It needs two idle cores, and no GPU.
# shellcheck source=../support/script.sh
source "$(dirname "$0")/../support/script.sh"
unset WARPLAB_BUILD CMAKE_C_COMPILER_LAUNCHER
git -C "$SOURCE" ls-files -z | tar -c -C "$SOURCE" --null -T - | tar -x

SECONDS=0
expect 0 taskset -c 0,1 ./warplab run
has "$OUT" RECORDED
echo "The first run took $SECONDS s."
[ $SECONDS -le 60 ] || die "the target is 60 s"

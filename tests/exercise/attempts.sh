#!/usr/bin/env bash
# Each file in attempts/ is named NN.VERDICT.what.cu, and gets that verdict with or without a GPU.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs_toolkit

for file in "$SOURCE"/tests/exercise/attempts/*.cu; do
    IFS=. read -r lab verdict what _ <<<"${file##*/}"
    expect "$([ "$verdict" = right ] && echo 0 || echo 1)" warplab check "$lab" --file "$file"
    case $verdict in
    right) says 'Kernel passed' ;;
    slow) says 'Kernel failed: right, but' ;;
    wrong) says 'Kernel failed: at size' ;;
    esac
    case $what in
    shared_tiles) says 'Data is loaded again and again' && lacks "$OUT" 'conflict' ;;
    hardcoded_8_blocks) says 'Uneven blocks' ;;
    cas_loop_merge) says 'Contended atomics, line 28' ;;
    printf_left_in) says 'printf' && lacks "$OUT" 'an array whose index' ;;
    one_barrier_skipped | no_barriers) says 'or __syncthreads() between them' ;;
    esac
done

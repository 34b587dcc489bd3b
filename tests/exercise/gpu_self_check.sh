#!/usr/bin/env bash
# On a GPU: every starter fails, every solution passes, and every wrong answer is caught.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs_gpu
warplab self-check --exercises "$SOURCE/tests/exercise/other_kinds" 2>"$ERR" | tee "$OUT" ||
    die "the self-check failed: $(tail -n 3 "$ERR")"
says ', 0 not, 0 not checked'

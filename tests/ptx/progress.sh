#!/usr/bin/env bash
# Blocks that fit on the card can wait for each other, and only a loop that cannot end is endless.
# After a sampled launch, a fault is in doubt only if the kernel read what a skipped block writes.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs jq
needs_toolkit

# finds STATUS CASE KINDS: those of the faults, and then those of the doubtful ones.
finds() {
    expect "$1" warplab explain "$SOURCE/tests/ptx/progress.cu" --gpu T4 --args "$2" --format json
    same "$(jq -c '[.faults, .doubtful_faults] | map(map("\(.kind) \(.line)"))' "$OUT")" "$3"
}

finds 0 resident '[[],[]]'
finds 1 crowded '[["endless 8"],[]]'
says 'all of the blocks that fit on the card are waiting'
finds 1 nobody '[["endless 15"],[]]'
says 'a value that no thread is going to write'
finds 1 sampled '[["out_of_bounds 42"],["out_of_bounds 38"]]'

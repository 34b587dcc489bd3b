#!/usr/bin/env bash
# On the CPU, each answer passes or fails just as it did when an H100 timed it.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs_toolkit
here=$SOURCE/tests/exercise/answers

# A wrong output must be told from a missed goal, too.
outcomes() { sed -E 's/ \|.*\| Kernel (passed|failed: right|failed|not).*/ \1/' "$1"; }
without_gpu "$here/verdicts.sh" >cpu.txt

# The one exception: the counts refuse its uncoalesced loads, whose cost an H100's L1 hides.
stricter='s/^(14.runs_of_8) passed$/\1 failed: right/'
diff <(outcomes "$here/h100.txt" | sed -E "$stricter") <(outcomes cpu.txt) ||
    die "the counts (>) and the H100 (<) disagree"

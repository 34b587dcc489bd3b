#!/usr/bin/env bash
# The students' copy speaks to students, lets them hand in, and is made whole or not at all.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
exercises=$SOURCE/tests/released/format1/exercises
expect 0 warplab handout deep/copy/ 3 40 --exercises "$exercises"
same "$(ls -A deep)" copy
cd deep/copy
same "$(grep -o '](labs/[^)]*' README.md | xargs)" '](labs/03_local_memory/README.md ](labs/40_polynomial/exercise.cu'
has README.md 'start 03 --student YOUR_ID'
has README.md 'git add work'
lacks README.md '{'
for page in instructors grading lecturing exercises adding-a-lab source testing; do
    [ ! -e docs/$page.md ] || die "the copy has docs/$page.md"
done
lacks .gitignore work

# The README's own command makes a file that grades.
do_lab . u100
expect 0 bash -c "$(grep 'cmake -E tar' README.md)"
mkdir ../class && mv work.zip ../class/u100.zip
if command -v unzip >/dev/null; then
    expect 0 without_toolkit warplab grade ../class --out ../marks 3
    same "$(scores ../marks)" u100,3,7
fi

# With nothing on the PATH but these, the script would look for much to install.
mkdir ../programs
for program in bash dirname readlink nproc uname; do ln -s "$(command -v $program)" ../programs; done
PATH=$SCRATCH/deep/programs expect 2 ./warplab test
same "$(cat "$ERR")" "warplab: this copy has no tests; \`./warplab check N\` checks an exercise"
[ ! -e build ] || die "./warplab test began to build"
cd "$SCRATCH"

# An exercise under a new number has nothing to run.
mkdir -p prefix/{bin,share} && cp "$BUILD"/bin/{warplab,lab03_local_memory} prefix/bin/
mv deep/copy prefix/share/warplab
expect 0 prefix/bin/warplab run --replay
has results/03_local_memory.csv '# lab: 03_local_memory'
expect 2 prefix/bin/warplab run 40
says 'no experiment to run'

mkdir room
expect 1 bash -c 'set -o pipefail; (ulimit -f 20; warplab handout room/copy) 2>&1 | cat'
says 'make room'
same "$(ls -A room)" ''

# It is stopped as soon as it has begun to write.
expect 0 warplab handout whole
for signal in TERM KILL; do
    mkdir $signal
    warplab handout $signal/copy >/dev/null &
    while kill -0 $! && [ -z "$(ls -A $signal)" ]; do :; done 2>/dev/null
    kill -$signal $! 2>/dev/null || true
    wait $! || true
    [ ! -e $signal/copy ] || diff -r whole $signal/copy
done
[ -z "$(find TERM -maxdepth 1 -name '.*')" ] || die "a stopped handout left its hidden folder"

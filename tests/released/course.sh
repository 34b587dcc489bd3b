#!/usr/bin/env bash
# A course of the first release: its worksheets, progress, points, saved checks and own exercise.
# shellcheck source=../support/course.sh
. "$(dirname "$0")/../support/course.sh"
needs jq
cp -R "$SOURCE"/tests/released/format1/{class,exercises,marks} .

cd class/u100
expect 0 warplab list --exercises ../../exercises
[ "$(grep -cE ' ([0-9]) of \1 right$' "$OUT")" = 13 ] || die "a worksheet lost marks: $(cat "$OUT")"
says '03_local_memory failed'
says '04_coalescing not fully checked'
expect 0 warplab hint 3
says 'Hint 2 of 3'
expect 0 warplab hint 40 --exercises ../../exercises
says 'Look at BLOCK_X'
cd ../..

# The saved checks alone give the same marks, with the same feedback.
cp -R marks before
expect 0 without_toolkit warplab grade class --out marks --exercises exercises 3 4 40 --merge
cmp before/grades.csv marks/grades.csv
diff <(jq '.tests[] | select(.name | test("output")) | del(.extra_data.counted)' before/u100/results.json) \
    <(jq '.tests[] | select(.name | test("output")) | del(.extra_data.counted)' marks/u100/results.json)

# So do the checks that an H100 made, of every exercise.
cp -R "$SOURCE/tests/released/format1/timed" .
expect 0 without_toolkit warplab grade timed/class --out timed/marks --merge {1..12}
cmp "$SOURCE/tests/released/format1/timed/marks/grades.csv" timed/marks/grades.csv

needs_toolkit
# Today's judge runs them on the CPU, finds no fault, and leaves their timings alone.
expect 0 without_gpu warplab grade timed/class --out timed/marks 3 4
says 'checked in this run: 2'
cmp "$SOURCE/tests/released/format1/timed/marks/grades.csv" timed/marks/grades.csv
has timed/marks/u200/feedback.txt "it runs at 1.83 times the starter's speed"
expect 1 without_gpu warplab check 40 --exercises exercises --file exercises/40_polynomial/exercise.cu
says 'a block has 1024 threads'
expect 0 without_gpu warplab self-check 40 --exercises exercises

#!/usr/bin/env bash
# An exercise of the first release takes the place of a lab that has since come to have its number.
# shellcheck source=../support/course.sh
. "$(dirname "$0")/../support/course.sh"
needs jq
export CUDA_VISIBLE_DEVICES=''
first=$SOURCE/tests/released/format1

# graded FOLDER: the labs that have columns there.
graded() {
    head -n 1 "$1/grades.csv" | grep -oE '[0-9]{2}_[a-z_]+' | uniq | xargs
}

mkdir -p exercises class/u100/work/13_matmul
cp -R "$first/exercises/40_polynomial" exercises/13_matmul
rm exercises/13_matmul/questions.txt
cp "$first/class/u100/work/40_polynomial/exercise.cu" class/u100/work/13_matmul

expect 0 without_toolkit warplab grade class --out marks --exercises exercises
same "$(graded marks)" "${LABS[*]:0:12} 13_matmul ${LABS[*]:13}"
lacks marks/grades.csv 13_matmul.worksheet
expect 0 warplab handout copy 13 --exercises exercises
same "$(cd copy/labs && echo [0-9]*/*)" "13_matmul/checker.c 13_matmul/exercise.cu 13_matmul/hints.txt"

expect 2 warplab hint matmul --exercises exercises
says "more than one lab 'matmul'"

#!/usr/bin/env bash
# Labs that came after the first release leave its courses alone.
# shellcheck source=../support/course.sh
. "$(dirname "$0")/../support/course.sh"
needs jq
export CUDA_VISIBLE_DEVICES=''
first=$SOURCE/tests/released/format1

# graded FOLDER: the labs that have columns there.
graded() {
    head -n 1 "$1/grades.csv" | grep -oE '[0-9]{2}_[a-z_]+' | uniq | xargs
}

# An instructor's exercise keeps its number, and even its name, with nothing of ours mixed in.
for own in 13_polynomial 14_reduction 40_matmul; do
    rm -rf class exercises marks copy
    mkdir -p exercises "class/u100/work/$own"
    cp -R "$first/exercises/40_polynomial" "exercises/$own"
    rm "exercises/$own/questions.txt"
    cp "$first/class/u100/work/40_polynomial/exercise.cu" "class/u100/work/$own"
    expect 0 without_toolkit warplab grade class --out marks --exercises exercises
    same "$(graded marks)" "${LABS[*]:0:12} $own"
    same "$(jq '[.tests[].max_score] | add' marks/u100/results.json)" 127
    expect 0 warplab handout copy "${own#*_}" --exercises exercises
    same "$(cd copy/labs && echo [0-9]*/*)" "$own/checker.c $own/exercise.cu $own/hints.txt"
done

# The rest takes a copy of warplab in which labs 11 and 12 stand for added labs.
rm -rf class marks copy
mkdir -p bin share/warplab/labs
cp "$BUILD"/bin/{warplab,lab1[012]_*} bin
ln -s "$SOURCE"/{cli,common,grading,kernels,plots,solutions} share/warplab
cp -R "$SOURCE"/labs/{1[012]_*,same_checkers.txt} share/warplab/labs
printf 'format = 1\n11_textures = added\n12_convolution = added\n' >share/warplab/labs/added.txt
for lab in 10_launch_limits 11_textures 12_convolution; do hand_in class/u100 $lab; done

expect 0 bin/warplab list
same "$(grep -o '^1[0-9]' "$OUT" | xargs)" "10 11 12"
expect 0 without_toolkit bin/warplab grade class --out marks
same "$(graded marks)" 10_launch_limits
says '11_textures is graded only when it is named'
expect 0 without_toolkit bin/warplab grade class --out named 11 12
same "$(graded named)" "11_textures 12_convolution"

expect 0 bin/warplab handout copy
same "$(cd copy/labs && echo *)" "10_launch_limits 11_textures 12_convolution same_checkers.txt"

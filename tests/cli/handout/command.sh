#!/usr/bin/env bash
# The students' copy: made from a read-only prefix, free of answers, and able to stand alone.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
prefix="$SCRATCH/a prefix"
mkdir -p "$prefix/bin" "$prefix/share/warplab"
cp "$BUILD/bin/warplab" "$prefix/bin/"
for entry in "$BUILD"/share/warplab/{.[!.],}*; do
    [ ! -e "$entry" ] || cp -RH "$entry" "$prefix/share/warplab/"
done
labs="$prefix/share/warplab/labs"
echo '[worked](../solutions/03_local_memory/answers.md) [lab 4](04_coalescing/exercise.cu)' >"$labs/page.md"
ln -s ../../solutions/03_local_memory/exercise.cu "$labs/03_local_memory/linked.cu"
mkdir "$labs/41_no_exercise" && echo 'A lab.' >"$labs/41_no_exercise/README.md"
chmod -R a-w "$prefix"
installed() { "$prefix/bin/warplab" "$@"; }

expect 0 installed list 41
says '41_no_exercise has none has none'
expect 2 installed start 41
expect 0 installed handout 'all labs'
has 'all labs/labs/page.md' 'worked [lab 4](04_coalescing/exercise.cu)'
[ -f 'all labs/labs/41_no_exercise/README.md' ] || die "a lab with no exercise was left out"
found=$(find 'all labs' -name 'solution*' -o -name answers.md -o -name mistakes.txt -o -name tests \
    -o -name .git -o -name linked.cu -o -type l -o ! -perm -u+w)
[ -z "$found" ] || die "the copy has $found"
! grep -rE '^// Exercise [0-9]+, solved' 'all labs' || die "the copy has a solution"
[ -x 'all labs/grading/slurm/submit.sh' ] || die "a script cannot be run"

expect 2 installed handout 'all labs'
says 'is not empty'
expect 2 installed handout never 99
[ ! -e never ] || die "a refused handout left a folder"

mkdir 'one lab'
expect 0 installed handout 'one lab' 3
chmod -R u+w "$prefix" && rm -rf "$prefix"
cd 'one lab'
[ "$(echo labs/[0-9]*)" = labs/03_local_memory ] || die "other labs were handed out"
while IFS=: read -r page target; do
    [ -e "$(dirname "$page")/${target#](}" ] || die "$page has a dead link: $target"
done < <(grep -rPo --include='*.md' '(?<!=)\]\((?![a-z]+:)[^)# ]+' .)

# It is built without CUDA for speed; gradescope.sh builds a copy with it.
expect 0 cmake -B build -DWARPLAB_CUDA=OFF
expect 0 cmake --build build --parallel 2
expect 0 build/bin/lab03_local_memory --replay
expect 0 build/bin/warplab start 3
expect 2 build/bin/warplab self-check
says "a students' copy has none"
needs_toolkit
expect 1 build/bin/warplab check 3
says '128 B of local memory remain'

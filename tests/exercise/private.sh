#!/usr/bin/env bash
# An instructor's own exercises: a variant of one of ours, and a new one with its own checker.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs jq
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
own='my exercises'
cp -R "$SOURCE/tests/exercise/private_exercises" "$own"
mkdir "$own/03_local_memory"
sed '1i // Our own wording.' "$SOURCE/labs/03_local_memory/exercise.cu" >"$own/03_local_memory/exercise.cu"
echo 'not for students' >"$own/40_polynomial/notes.txt"

expect 0 warplab list --exercises "$own"
says '40_polynomial not started not started'
expect 0 warplab start 3 polynomial --exercises "$own"
has work/03_local_memory/exercise.cu 'Our own wording'
expect 0 warplab hint 3 --exercises "$own"
says 'Hint 1 of 3'
answer work/40_polynomial/worksheet.txt 1a=3
expect 1 warplab check 40 --exercises "$own"
says '1 of 1 right'
says 'Kernel failed: right, but a block has 1024 threads'
expect 0 warplab self-check 40 --exercises "$own"
says 'ok the starter'

mkdir class && cp -R work class/student_01
cp -R "$own/solutions" class/student_02
expect 0 warplab grade class --out marks 40 --exercises "$own"
marked marks/student_01 40_polynomial 1 0
marked marks/student_02 40_polynomial 1 6
[ "$(mark marks/student_01 '40_polynomial: worksheet')" = 3 ] || die "the private worksheet was not marked"

# A changed checker makes the saved checks stale.
sed -i 's/most_threads_per_block = 256/most_threads_per_block = 1024/' "$own/40_polynomial/checker.c"
expect 0 warplab grade class --out marks 40 --exercises "$own"
marked marks/student_01 40_polynomial 1 6

# A goal for speed needs nothing beside it. Without nvdisasm it stays pending.
sed -i 's/most_threads_per_block = 1024/least_copy_share = 0.5/' "$own/40_polynomial/checker.c"
mkdir bin
printf '#!/bin/sh\nexec "%s" "$@"\n' "$CUDACXX" >bin/nvcc
printf '#!/bin/sh\nexit 1\n' >bin/nvdisasm
chmod +x bin/*
CUDACXX=$PWD/bin/nvcc expect 0 warplab grade class --out marks 40 --exercises "$own"
marked marks/student_02 40_polynomial 1 pending 'takes nvdisasm'
expect 0 warplab grade class --out marks 40 --exercises "$own"
marked marks/student_02 40_polynomial 1 6 'is predicted to reach'

expect 0 warplab handout copy 3 40 --exercises "$own"
has copy/labs/03_local_memory/exercise.cu 'Our own wording'
[ "$(cd copy/labs/40_polynomial && echo *)" = 'checker.c exercise.cu questions.txt' ] ||
    die "the handout has more or less than the exercise needs"

# The self-check can fail.
sed -i 's/BLOCK_X = 256/BLOCK_X = 2048/' "$own/solutions/40_polynomial/exercise.cu"
expect 1 warplab self-check 40 --exercises "$own"
says 'FAILED the solution: it cannot launch'

# An instructor's mistakes are named.
printf 'mistake = x\nreplace = not in it\nwith = y\n' >"$own/solutions/40_polynomial/mistakes.txt"
expect 2 warplab self-check 40 --exercises "$own"
says 'mistakes.txt, line 2'
sed -i '/\.expected/d' "$own/40_polynomial/checker.c"
expect 2 warplab check 40 --exercises "$own" --file "$own/40_polynomial/exercise.cu"
says 'needs all of .kernel'
echo 'not C' >>"$own/40_polynomial/checker.c"
expect 2 warplab check 40 --exercises "$own"
says 'does not compile'
sed -i '/^threads/d' "$own/40_polynomial/questions.txt"
expect 2 warplab start 40 --exercises "$own"
says "give a value of 1 or more for 'threads'"
rm "$own/40_polynomial/checker.c"
expect 2 warplab list --exercises "$own"
says 'has no checker.c'
mkdir "$own/40_other"
expect 2 warplab list --exercises "$own"
says 'has the number of 40_other'
expect 2 warplab list --exercises class
says 'holds no exercises'

#!/usr/bin/env bash
# A fault of the machine is never the student's: the mark is earned on a second try, or pending.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs_toolkit
nvcc=$CUDACXX
export CUDA_VISIBLE_DEVICES='' CUDACXX=$SCRATCH/bin/nvcc
do_lab class/student_a
mkdir bin

# compiler SCRIPT: an nvcc that first runs this, when it is given the student's kernel.
compiler() {
    printf '#!/usr/bin/env bash\nif grep -qs solved exercise.cu; then %s; fi\nexec %q "$@"\n' \
        "$1" "$nvcc" >bin/nvcc
    chmod +x bin/nvcc
}

compiler "mkdir '$SCRATCH/once' 2>/dev/null && kill -KILL \$\$"
expect 0 warplab grade class --out first 3
[ -d once ] || die "the compiler was never killed"
same "$(scores first)" 'student_a,10,0'
same "$(findings first)" ''

# pending SCRIPT WORDS
pending() {
    compiler "$1"
    expect 1 warplab grade class --out marks 3
    same "$(scores marks)" 'student_a,3,7'
    has marks/review.txt "$2"
    has marks/student_a/feedback.txt 'through no fault of yours'
}
pending 'kill -KILL $$' 'the compiler was stopped'
pending 'echo "gcc: fatal error: Killed signal terminated program cc1plus"; exit 1' 'the compiler was stopped'
pending '[[ $* != *--cubin* ]] || { echo "ptxas fatal: No space left on device"; exit 1; }' 'TMPDIR is full'
pending 'echo "cc1plus: fatal error: cuda_fp16.h: Stale file handle"; exit 1' 'a disk failed'
# A check quotes 30 lines, and these warnings fill them.
# shellcheck disable=SC2016 # The fake expands it.
pending 'for i in {1..40}; do echo "exercise.cu($i): warning: variable error is unused"; done
    echo "nvcc error   : cicc died due to signal 9"; exit 1' 'the compiler was stopped'
compiler true
expect 0 warplab grade class --out marks 3
same "$(scores marks)" 'student_a,10,0'

# The limit on memory costs the exercise, but a machine may have a lower one, so a person is told.
compiler 'echo "cmath(1561): catastrophic error: out of memory"; exit 1'
expect 0 warplab grade class --out limited 3
same "$(scores limited)" 'student_a,3,0'
has limited/review.txt 'compiling it took more memory'
compiler true

# When not even the starter compiles, the run stops, and what it has written says pending.
sed -i 's/grep -qs solved/test -e/; s/true/exit 1/' bin/nvcc
expect 1 warplab grade class --out stopped 3
same "$(scores stopped)" 'student_a,3,7'

# A source that the preprocessor refuses, with its message withheld, is the student's own doing.
compiler true
hand_in class/student_a/work 03_local_memory '1i #include <stdfix-gcc.h>\n#include <bits/mathcalls.h>'
expect 0 warplab grade class --out marks 3
same "$(scores marks)" 'student_a,3,0'

# So is one that has a failing machine's words in it.
hand_in words/student_a 03_local_memory '1i #error disk: No space left on device'
hand_in words/student_b 03_local_memory '1i #include <Killed>'
hand_in words/student_c 03_local_memory '1i #warning disk: Input/output error
    s/float sum/asm volatile("Terminated;"); &/'
expect 0 warplab grade words --out worded 3
same "$(scores worded)" 'student_a,0,0 student_b,0,0 student_c,0,0'

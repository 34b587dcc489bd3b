#!/usr/bin/env bash
# Of several versions the best counts, whichever labs are named, and the instructor is told.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
lab=03_local_memory
mkdir class blank
(cd blank && warplab start 3 >/dev/null)

do_lab right
mkdir class/student_a && cp -R right/work class/student_a/v2
hand_in class/student_a/backup/work $lab 's/float sum/flaot sum/'
cp -R blank/work class/student_a/v1
printf '1a: I am not sure\n1b: regs\n' >>class/student_a/v2/$lab/worksheet.txt
cp -R blank class/student_b
echo '// My name is Student B.' >>class/student_b/work/$lab/exercise.cu
{ echo 'I could not mend this:' && tail -n +6 blank/work/$lab/exercise.cu; } >class/student_b/report.md
cp -R right class/student_c && cp -R right/work class/student_c/copy
answer class/student_c/work/$lab/worksheet.txt '1a=six'
rm class/student_c/copy/$lab/worksheet.txt

expect 0 warplab grade class --out marks 3
same "$(scores marks)" 'student_a,10,0 student_b,1,0 student_c,9.4,0'
has marks/review.txt "student_a: 2 versions of $lab's kernel; v2/$lab/exercise.cu counts"
has marks/review.txt "student_b: work/$lab/exercise.cu is the unchanged starter"
has marks/review.txt "student_b: $lab's worksheet is blank"
has marks/review.txt "student_c: $lab's worksheet has answers that could not be read"
same "$(findings marks | wc -l)" 4
has marks/student_a/feedback.txt 'the best of 2 different versions'

expect 0 warplab grade class --out marks
says 'checked in this run: 0'
same "$(scores marks)" 'student_a,10,0 student_b,1,0 student_c,9.4,0'

# Past ten versions, a better one may have been missed.
mkdir -p crowd/student_d
for i in {10..20}; do sed "s/^1a =/1a = $i/" blank/work/$lab/worksheet.txt >"crowd/student_d/$i.txt"; done
expect 0 warplab grade crowd --out crowded 3
same "$(scores crowded)" 'student_d,0,3'
says 'more than 10 different versions'

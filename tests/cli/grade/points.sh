#!/usr/bin/env bash
# The points file and personal worksheets. With no toolkit, every kernel is pending.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
export CUDACXX=$SCRATCH/no/such/nvcc
lab=03_local_memory
mkdir -p class/student_01 class/student_02 own
(cd class/student_01 && warplab start 3 >/dev/null)
answer class/student_01/work/$lab/worksheet.txt 1a=6

printf '\xef\xbb\xbfWorksheet=10 # more\r\noutput = 0,5\r\ngoal = 1\r\n%s.goal = 20\r\n04_typo.goal = 1' $lab >points.txt
expect 0 warplab grade class --out marks 3 --points points.txt
says 'line 5 has no effect'
has marks/grades.csv 'student_01,2,20.5,30.5,2,pending,pending,1'
cp marks/grades.csv before.csv

# refuses SED_SCRIPT TEXT: the shipped file, edited, is refused, and no mark changes.
refuses() {
    sed "$1" "$SOURCE/grading/points.txt" >points.txt
    expect 2 warplab grade class --out marks 3 --points points.txt
    says "$2"
    cmp before.csv marks/grades.csv
}
refuses 's/^goal = 6/goal = 1,000/' "such as 3 or 2.5, not '1,000'"
refuses 's/^goal = 6/goal = -1/' 'write points from 0'
refuses 's/^goal/gaol/' "'gaol' is not worksheet, output or goal"
refuses '/^goal/d' 'needs a line such as'
refuses '/^goal/p' 'goal is set twice'
refuses 's/^goal = 6/goal 6/' 'name = value'
refuses 's/^format = 1/format = 2/' 'not in format 1'
refuses 's/= no$/= perhaps/' 'write yes or no'

sed 's/= no$/= yes/' "$SOURCE/grading/points.txt" >own/points.txt
expect 2 warplab start 3 --exercises own
says 'add --student'
expect 0 warplab start 3 --exercises own --student Student_01

# Answers are copied from the feedback, then handed in by their owner and by someone else.
answer work/$lab/worksheet.txt 1a=999
expect 1 warplab check 3 --worksheet
answer work/$lab/worksheet.txt "1a=$(sed -n 's/.*the model says \([0-9]*\).*/\1/p' "$OUT")"
cp -R work class/student_01/ && cp -R work class/student_02/
expect 0 warplab grade class --out marks 3 --exercises own
has marks/grades.csv 'student_01,0.6,'
has marks/grades.csv 'student_02,0,'
marked marks/student_02 $lab pending pending "the numbers of another ID, not those of 'student_02'"

# Without the answers in it, feedback still says which are wrong. A students' copy keeps to that.
sed 's/^show_answers.*/show_answers = no/' "$SOURCE/grading/points.txt" >points.txt
rm -r work class/student_01/work
warplab start 3 >/dev/null
answer work/$lab/worksheet.txt 1c=0 2b=warps
cp -R work class/student_01/
expect 0 warplab grade class --out marks 3
has marks/student_01/feedback.txt 983040
expect 0 warplab grade class --out marks 3 --points points.txt
has marks/student_01/feedback.txt '1c: 0 is not right'
! grep -E '983,?040|shared' marks/student_01/{feedback.txt,results.json} || die "an answer is shown"
mkdir -p copy/{bin,share} && cp "$BUILD/bin/warplab" copy/bin/
expect 0 warplab handout copy/share/warplab 3 --points points.txt
expect 1 copy/bin/warplab check 3 --worksheet
says '1c: 0 is not right'
lacks "$OUT" 983040

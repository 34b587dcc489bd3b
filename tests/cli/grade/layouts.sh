#!/usr/bin/env bash
# Each system's download, as a folder and as a zip file. With no toolkit, a kernel that was found
# has 7 points pending, and a right worksheet has 3.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs unzip
export CUDACXX=$SCRATCH/no/such/nvcc
do_lab right
work=right/work/03_local_memory
zip_up work.zip right

# graded FOLDER SCORES: the folder, and the same as a zip file with a name that unzip could misread.
graded() {
    zip_up plain.zip "$1" && mv plain.zip "$1 [1]*.zip"
    expect 0 warplab grade "$1 [1]*.zip" --out "zipped_$1" 3
    expect 0 warplab grade "$1" --out "marks_$1" 3
    same "$(scores "marks_$1")" "$2"
    diff -r "zipped_$1" "marks_$1"
}

mkdir canvas
cp work.zip canvas/studenta_101_9001_work-1.zip
cp $work/exercise.cu canvas/student_b_LATE_102_9002_03_exercise-1.cu
cp $work/worksheet.txt 'canvas/student_b_LATE_102_9003_worksheet (1).txt'
echo '<p>See my e-mail.</p>' >canvas/studentc_103_text.html
cp work.zip canvas/submissions.zip # The download, left where it was unpacked.
graded canvas 'student_b_102,3,7 studenta_101,3,7 studentc_103,0,0'
has marks_canvas/review.txt 'student_b_102: handed in late'
has marks_canvas/review.txt "studentc_103: nothing found for 03_local_memory; their other files are text.html"
same "$(findings marks_canvas | grep -c studenta)" 0
says 'student_b_102: handed in late'
has marks_canvas/studenta_101/feedback.txt "File: work-1.zip/work/03_local_memory/exercise.cu"
has marks_canvas/studenta_101/feedback.txt '03_local_memory, worksheet: 3 of 3'

mkdir -p 'moodle/Student A_11_assignsubmission_'{file,onlinetext}
cp work.zip 'moodle/Student A_11_assignsubmission_file/'
echo '<p>Here it is.</p>' >'moodle/Student A_11_assignsubmission_onlinetext/onlinetext.html'
cp work.zip 'moodle/Student B_12_assignsubmission_file_work.zip'
graded moodle 'Student A_11,3,7 Student B_12,3,7'
same "$(findings marks_moodle)" '  students with marks pending: 2; their feedback says why'

mkdir blackboard
for user in student_a student_b; do
    attempt=blackboard/Lab_3_${user}_attempt_2026-01-31-12-00-00
    printf 'Name: A Student (%s)\r\nAssignment: Lab_3\r\n' $user >$attempt.txt
    cp work.zip ${attempt}_work.zip
done
cp $work/worksheet.txt 'blackboard/Lab 3_u300_attempt_2026-01-31-12-00-00_worksheet.txt'
cp $work/exercise.cu 'blackboard/Lab 3_u300_attempt_2026-02-01-12-00-00_exercise.cu'
graded blackboard 'student_a,3,7 student_b,3,7 u300,3,7'

mkdir -p gradescope/assignment_7_export/submission_{1,2,12}
cd gradescope/assignment_7_export
cp ../../$work/* submission_1
cp ../../work.zip submission_12
cat >submission_metadata.yml <<'END'
---
submission_12:
  :submitters:
  - :name: Student B
    :sid: '0200'
    :email: b@example.org
  - :email: c@example.org
  :history:
  - :submitters:
    - :email: gone@example.org
submission_1:
  :submitters:
  - :email: "../a@example.org"
END
cd ../..
graded gradescope '_.._a@example.org,3,7 b@example.org,3,7 c@example.org,3,7 submission_2,0,0'

# A clone has the starter in it, and a clone of the whole course has the solution and the tests too.
mkdir -p classroom/labs-submissions && cd classroom/labs-submissions
expect 0 warplab handout labs-u100 3
for user in u200 u300 u400; do cp -R labs-u100 labs-$user; done
cp -R ../../right/work labs-u100
cp -R "$SOURCE/solutions" labs-u200
mkdir labs-u200/tests && cp -R "$SOURCE/tests/released/format1/class" labs-u200/tests
cp ../../$work/exercise.cu labs-u300/labs/03_local_memory/
mkdir -p labs-u400/solutions/03_local_memory
sed '1,3d; s/recent/mine/g' ../../$work/exercise.cu >labs-u400/solutions/03_local_memory/exercise.cu
cd ../..
graded classroom 'labs-u100,3,7 labs-u200,0,0 labs-u300,0,7 labs-u400,0,7'
has marks_classroom/review.txt 'only the unchanged starter in labs/'
lacks marks_classroom/review.txt 'versions'

# Plain folders and zip files, with names of the students' own choosing.
mkdir -p plain/u100/lab{1,3} plain/u300 odd
cp $work/exercise.cu plain/u100/lab1/exercise_final.cu
sed '/^#/d' $work/worksheet.txt >plain/u100/lab3/answers
cp work.zip plain/u200.ZIP
cp $work/exercise.cu 'odd/-a[1]*?.cu' && cp $work/worksheet.txt odd/$'two\nlines.txt'
zip_up plain/u300/odd.zip odd
echo notes >plain/notes.txt
graded plain 'u100,3,7 u200,3,7 u300,3,7'
has marks_plain/review.txt 'notes.txt: passed over'
lacks marks_plain/review.txt 'named unlike'
cp -R plain numbered && cp work.zip numbered/lab_3_1001_a.zip && cp work.zip numbered/lab_3_1002_b.zip
expect 0 warplab grade numbered --out marks_numbered 3
same "$(grep 'named unlike' marks_numbered/review.txt | cut -d: -f1)" '  lab_3'

expect 1 warplab grade plain --out other_lab 4
says 'nobody has handed in anything'
expect 2 warplab grade work.zip --out marks 3
says "looks like one student's work"
expect 2 warplab grade plain/notes.txt --out marks 3
says 'damaged or cut short'
PATH=$BUILD/bin expect 2 warplab grade work.zip --out marks 3
says 'unzip is not installed'

#!/usr/bin/env bash
# Feedback goes back in one upload, to its own student and to nobody else.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs zip
needs unzip
export CUDACXX=$SCRATCH/no/such/nvcc
printf 'worksheet = 10\noutput = 0\ngoal = 0\n' >points.txt
do_lab right
sheet=right/work/03_local_memory/worksheet.txt
grade() { warplab grade "$1" --out "marks_$1" --points points.txt "${@:2}"; }
members() { LC_ALL=C.UTF-8 unzip -Z1 "$1" | paste -sd,; }

# Canvas takes the first two numbers for the user and their file, and shows ours under that file's name.
mkdir canvas
zip_up canvas/ann_101_9001_work.zip right
echo '// A note.' >canvas/bob_LATE_102_9002_a.cu
sed 's/^1a.*/1a = 0/' $sheet >canvas/bob_LATE_102_9003_worksheet.txt
echo '<p>See my e-mail.</p>' >canvas/cat_103_text.html
echo '%PDF' >canvas/dan_104_9004_report.pdf
cp $sheet canvas/7_105_9005_worksheet.txt
cp $sheet canvas/team_1_106_9006_worksheet.txt
expect 0 grade canvas 3
says "Upload marks_canvas/return.zip, with 'Re-Upload Submissions'"
same "$(members marks_canvas/return.zip)" "by-7_105_9005_feedback.txt,ann_101_9001_feedback.zip,\
bob_102_9003_feedback.txt,dan_104_9004_feedback.txt,team-1_106_9006_feedback.txt"
unzip -q marks_canvas/return.zip -d back
unzip -p back/ann_101_9001_feedback.zip feedback.txt | cmp - marks_canvas/ann_101/feedback.txt
cmp back/bob_102_9003_feedback.txt marks_canvas/bob_102/feedback.txt
says 'cat_103: left out, since Canvas takes a file only in reply to a file'
says 'dan_104: Canvas will name the feedback after their file'

# The next assignment gets the feedback for its own labs.
cp marks_canvas/return.zip first.zip
hand_in . 04_coalescing && cp 04_coalescing/exercise.cu canvas/team_1_106_9007_exercise.cu
expect 0 grade canvas 4
unzip -p marks_canvas/return.zip 'team*' >returned
has returned 04_coalescing
lacks returned 03_local_memory
has marks_canvas/team_1_106/feedback.txt 03_local_memory
expect 0 grade canvas 3
cmp first.zip marks_canvas/return.zip

# Without zip, only that file is lost. A person's own is never replaced.
mkdir programs && ln -s "$(command -v unzip)" programs
PATH=$BUILD/bin:$PWD/programs expect 0 grade canvas 3
says 'the program zip is not installed'
says "return.zip is an earlier run's"
lacks "$OUT" Upload
echo mine >marks_canvas/return.zip
expect 2 grade canvas 3
has marks_canvas/return.zip mine

# A classmate's ID on a worksheet is for the instructor's eyes.
mkdir ids && do_lab personal u777
cp personal/work/*/worksheet.txt ids/ann_101_1_w.txt && cp ids/ann_101_1_w.txt ids/bob_102_2_w.txt
printf 'Student,ID,SIS Login ID,Section,Lab (1)\nAnn,101,u777,A,\nBob,102,u888,A,\n' >export.csv
{ cat points.txt && echo 'personal_worksheets = yes'; } >personal.txt
for roster in '' export.csv; do
    expect 0 warplab grade ids --out marks_ids --points personal.txt 3 ${roster:+--gradebook "$roster"}
    says "bob_102: 03_local_memory's worksheet has the ID 'u777'"
    unzip -p marks_ids/return.zip 'bob*' >returned
    has returned 'Feedback for bob_102'
    ! grep -E 'u777|ann_101' returned marks_ids/bob_102/*.* || die "a classmate is named"
done

# Moodle. Its comments are HTML, and the one that a person wrote stays.
for name in 'Ann Lee_11' 'Bob Roy_12' 'Team Blue_13'; do
    mkdir -p "moodle/${name}_assignsubmission_file" && cp $sheet "moodle/${name}_assignsubmission_file"
done
answer moodle/Bob*/worksheet.txt '1a=<b>"x"\&;é'
cat >moodle.csv <<'END'
Identifier,"Full name",Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 11","Ann Lee",,10.00,-,
"Participant 12","Bob Roy",,10.00,"Monday, 2 March 2026, 9:00 AM","<p>See ""me"", please</p>"
"Participant 13","Cat Fox",,10.00,-,Hers
END
expect 0 grade moodle 3 --gradebook moodle.csv
says "gradebook.csv. The marks are in its column 'Grade'. After that, upload"
same "$(members marks_moodle/return.zip)" \
    'Ann Lee_11_assignsubmission_file_/feedback.txt,Bob Roy_12_assignsubmission_file_/feedback.txt'
unzip -p marks_moodle/return.zip 'Bob*' | cmp - 'marks_moodle/Bob Roy_12/feedback.txt'
says 'Team Blue_13: left out, since the worksheet gives their number to someone else'
book=marks_moodle/gradebook.csv
has $book '"Ann Lee",10,10.00,-,"<pre>[Marked by warplab]<br>Feedback for Ann Lee_11<br><br>10 of 10'
has $book '9:00 AM","<p>See ""me"", please</p><pre>[Marked by warplab]<br>Feedback for Bob Roy_12'
has $book '&#60;b&#62;&#34;x&#34;&#38;;é'
same "$(tail -n +4 $book)" "$(tail -n +4 moodle.csv)"

# The worksheet comes back with our comment in it, with or without its tags. It is renewed, once.
sed '2s/<\/pre>"$/<\/pre> Well done."/' $book >again.csv
sed 's/<br>/ /g; s/<\/\?pre>//g' again.csv >stripped.csv
for worksheet in again.csv stripped.csv; do
    expect 0 grade moodle 3 --gradebook $worksheet
    cmp again.csv $book
done
sed 's/Lee/L\xe9e/' moodle.csv >latin.csv
expect 0 grade moodle 3 --gradebook latin.csv
has $book '&#38;;&#233;'
sed 's/,"Feedback comments"//' moodle.csv >bare.csv
expect 0 grade moodle 3 --gradebook bare.csv
says 'there is no column for the feedback'

mkdir plain && cp -R right plain/u100
expect 0 grade plain 3
[ ! -e marks_plain/return.zip ] || die "no system would take that file"

#!/usr/bin/env bash
# Canvas's and Moodle's files come back with the marks in them, and nothing else changed.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
export CUDACXX=$SCRATCH/no/such/nvcc
printf 'worksheet = 10\noutput = 0\ngoal = 0\n' >points.txt
do_lab right
sheet=right/work/03_local_memory/worksheet.txt
mkdir canvas
cp $sheet canvas/astudent_101_1_worksheet.txt
sed 's/^1a.*/1a = 0/' $sheet >canvas/bstudent_102_2_worksheet.txt
echo 'cut short' >canvas/cstudent_103_3_work.zip
cp $sheet canvas/estudent_105_5_worksheet.txt
cp $sheet canvas/stranger_999_6_worksheet.txt
printf '\xef\xbb\xbf' >export.csv
cat >>export.csv <<'END'
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Lab 3 (71),Current Score (2026)
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,10.00,(read only)
"A, Student",101,0012,u100,"Mon; ""early""",7.50,@a,75.00
"B, Studént",102,0013,u200,"Two
lines",,@b,
"C, Student",103,0014,u300,=Mon,1.00,,10.00
"D, Student",104,0015,u400,Mon,,,
"E, Student",105,0016,u500,Mon,,EX,
END
sed 's/@a/10/; s/@b/8/' export.csv >wanted.csv
sed -i 's/@[ab]//' export.csv
grade() { warplab grade "$1" --out marks 3 --points points.txt --column 71 --gradebook "${@:2}"; }

expect 0 grade canvas export.csv
cmp wanted.csv marks/gradebook.csv
says "its column 'Lab 3 (71)'"
for words in 'C, Student: marks are pending, so the cell is left empty' 'the cell says EX' \
    'D, Student (ID 104): in the gradebook, but not in the download' 'stranger_999: in the download, but'; do
    has marks/review.txt "$words"
done
for name in quiz 70 'Quiz (70)'; do
    expect 0 grade canvas export.csv --column "$name"
    has marks/gradebook.csv '"Mon; ""early""",10,,75.00'
    says 'A, Student: 10 takes the place of 7.50'
done

# The unmarked one may be next week's, so a person is told.
expect 0 warplab grade canvas --out marks 3 --points points.txt --gradebook export.csv
cmp wanted.csv marks/gradebook.csv
says 'the only unmarked assignment worth 10'

# changed SED_SCRIPT WORDS: grades into the export as edited, and finds the words in the review.
changed() {
    sed "$1" export.csv >saved.csv
    expect 0 grade canvas saved.csv
    has marks/review.txt "$2"
}
changed 's/10.00,(/"1,000.00",(/' 'the assignment out of 1000,'
has marks/gradebook.csv '7.50,1000,75.00'
changed '/Points Possible/d' 'does not say what the assignment is out of'
changed '/^"C/d' 'cstudent_103: in the download, but no single row of the gradebook matches, and marks are pending'

# The wrong download is no class of zeros.
mkdir other && cp $sheet other/astudent_101_1_worksheet.txt
expect 1 warplab grade other --out wrong 4 --points points.txt --column 71 --gradebook export.csv
[ ! -e wrong/gradebook.csv ] || die "a gradebook of zeros was written"
lacks "$OUT" Upload

# As a spreadsheet saves it again.
tabs() { sed 's/, /@/; s/,/\t/g; s/@/, /' "$1"; }
semicolons() { sed 's/, /@/; s/,/;/g; s/@/, /; s/\.00/,00/g; s/$/\r/' "$1"; }
{ printf '\xff\xfe'; tabs export.csv | tail -c +4 | sed 's/^"\([A-E], Stud.nt\)"/\1/' | iconv -f UTF-8 -t UTF-16LE; } >saved.csv
expect 0 grade canvas saved.csv
cmp wanted.csv marks/gradebook.csv
{ printf '\xef\xbb\xbfsep=;\r\nMy class;;\r\n'; semicolons export.csv | tail -c +4; } >saved.csv
expect 0 grade canvas saved.csv
semicolons wanted.csv | cmp - marks/gradebook.csv
in_1252() { tail -c +4 "$1" | iconv -f UTF-8 -t CP1252; }
in_1252 export.csv >saved.csv
expect 0 grade canvas saved.csv
in_1252 wanted.csv | cmp - marks/gradebook.csv
says 'the file is not in UTF-8'

# refuses SED_SCRIPT WORDS
refuses() {
    LC_ALL=C sed "$1" export.csv >saved.csv
    expect 2 warplab grade canvas --out never 3 --points points.txt --gradebook saved.csv
    says "$2"
    [ ! -e never ] || die "work was done before the refusal"
}
refuses 's/,101,/,1.01E+02,/' "line 4: the ID '1.01E+02' is not plain digits"
refuses '9a Total,,,,,8.5' "line 10 has no student's ID"
refuses 's/,104,/,103,/' 'lines 7 and 8 have the same ID'
refuses 's/Section/Group/' "no column 'Section'"
refuses 's/Student,ID/ID,Student/' 'must start with the columns Student and ID'
refuses 's/"E, Student"/"E, Student/' 'a quote is never closed'
refuses 's/7\.50//; s/1\.00//' 'say with --column which assignment'
refuses '1s/.*/First name,Surname/' 'neither Canvas'
refuses '1s/^/PK\x03\x04\x00/' "a spreadsheet's own file"

# Moodle's assignment is out of 100.
mkdir -p 'moodle/Student A_11_assignsubmission_file' && rm -r marks
sed 's/^1a.*/1a = 0/' $sheet >'moodle/Student A_11_assignsubmission_file/worksheet.txt'
cat >moodle.csv <<'END'
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)"
"Participant 11","Student A",u100@example.org,"Submitted for grading - 2 hours late",,100.00,Yes,-
"Participant 111","Student A",u200@example.org,"No submission",,100.00,Yes,-
END
expect 0 grade moodle moodle.csv
sed '2s/,,100/,80,100/' moodle.csv | cmp - marks/gradebook.csv
says 'out of 10 and the assignment out of 100'
says 'Student A_11: handed in late'

# A group's folder has the group's number, which is not that of the student who has it too.
mv moodle/* 'moodle/Team Rocket_111_assignsubmission_file'
expect 0 grade moodle moodle.csv
cmp moodle.csv marks/gradebook.csv
says 'Team Rocket_111: in the download, but no single row'

# named FOLDER ROW MARK: a word in common is no match, and what Moodle does to a name is no obstacle.
named() {
    mv moodle/* "moodle/$1_15_assignsubmission_file"
    printf 'Identifier,Full name,Grade,Last modified (grade)\nParticipant 15,%s,,-\n' "$2" >named.csv
    expect 0 grade moodle named.csv
    has marks/gradebook.csv "15,$2,$3,-"
}
for group in 'Team A' A 'Smith Smith' 'Mary Jones' $'\xc9quipe A'; do named "$group" 'Mary A Smith' ''; done
for name in 'Smith, Mary' 'Team A-Mary A Smith'; do named "$name" 'Mary A Smith' 8; done
named 'Pat OBrien' "Pat O'Brien" 8
named $'Zo\xeb Lee' 'Zoë Lee' 8
named Participant '' 8

# Nor does a mistyped student ID lead to another's row, or one that is Canvas's number for another.
mkdir -p gradescope/submission_{1,2,3}
for i in 1 2 3; do cp $sheet gradescope/submission_$i; done
printf 'submission_%d:\n  :submitters:\n  - :email: %s@example.org\n    :sid: %s\n' \
    1 u100 0012 2 u200 0015 3 private 103 >gradescope/submission_metadata.yml
expect 0 grade gradescope export.csv
sed 's/,8,$/,,/' wanted.csv | cmp - marks/gradebook.csv
says 'u200@example.org: in the download, but no single row'

# Other layouts are matched by login, and so are personal worksheets.
echo 'personal_worksheets = yes' >>points.txt
rm -r marks canvas/*
do_lab clones/labs-u100 U100
cp -R clones/labs-u100 clones/labs-u200
expect 0 grade clones export.csv
same "$(scores marks)" 'labs-u100,10,0 labs-u200,0,0'
sed 's/,8,$/,0,/' wanted.csv | cmp - marks/gradebook.csv
says "labs-u200: 03_local_memory's worksheet has the ID 'U100'; it scores 0"
cp -R clones/labs-u100 clones/labs-0012 # The same student's SIS User ID.
cp -R clones/labs-u100 clones/other-u400
cp -R clones/labs-u100 clones/other-u100
expect 0 grade clones export.csv
has marks/gradebook.csv '7.50,,75.00'
says 'several in the download match'
says 'other-u400: in the download, but no single row'
says "other-u100: 03_local_memory's worksheet has the ID 'U100', as has that of labs-u100"

# Canvas's download does not say a login, and its gradebook does.
rm -r marks
cp clones/labs-u100/work/*/worksheet.txt canvas/astudent_101_1_worksheet.txt
expect 0 warplab grade canvas --out marks 3 --points points.txt
same "$(scores marks)" 'astudent_101,0,10'
expect 0 grade canvas export.csv
same "$(scores marks)" 'astudent_101,10,0'

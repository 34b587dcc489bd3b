#!/usr/bin/env bash
# An adjustment counts once, shows everywhere, and is read however it was typed or saved.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
export CUDACXX=$SCRATCH/no/such/nvcc
printf 'worksheet = 10\noutput = 0\ngoal = 0\n' >points.txt
do_lab right
mkdir canvas
for name in leeann_LATE_101_1 roybob_102_2 roybob_103_3 müllerjo_104_4; do
    cp right/work/*/worksheet.txt canvas/${name}_worksheet.txt
done
cat >export.csv <<'END'
Student,ID,SIS User ID,SIS Login ID,Section,Lab (71)
    Points Possible,,,,,20
"Lee, Ann",101,0012,ann@example.org,A,
"Roy, Bob",102,0013,bob1,A,
"Roy, Bob",103,0014,bob2,A,
"Müller, Jo",104,0015,jo,A,
"Fox, Cat",105,0016,cat,A,
END
grade() { warplab grade canvas --out marks --points points.txt --gradebook export.csv "$@"; }
cells() { tail -n +3 marks/gradebook.csv | sed 's/.*,//' | paste -sd' '; }

# The review's rows work as they are, and once they are filled in.
expect 0 grade 3
sed -n '/^student,/,$p' marks/review.txt >ready.csv
has ready.csv 'leeann_101,,'
cp marks/grades.csv unadjusted.csv
expect 0 grade 3 --adjustments ready.csv
cmp unadjusted.csv marks/grades.csv
sed 's/^leeann_101,,/leeann_101,-1.5,=1+1 days late, sorry/' ready.csv >late.csv
for options in late.csv late.csv ''; do
    expect 0 grade 3 ${options:+--adjustments "$options"}
    has marks/grades.csv 'leeann_101,8.5,0,10,10,0,0,-1.5,1'
    has marks/grades.csv 'roybob_102,10,0,10,10,0,0,0,1'
    same "$(cells)" '17 20 20 20 '
    has marks/leeann_101/feedback.txt '8.5 of 10 points. That includes an adjustment of -1.5.'
    same "$(grep -cxF '=1+1 days late, sorry' marks/leeann_101/feedback.txt)" 1
    jq -e '.score == 8.5 and ([.tests[].score] | add) == 8.5' marks/leeann_101/results.json >/dev/null
    lacks marks/roybob_102/feedback.txt sorry
    lacks marks/review.txt 'leeann_101,,'
done
says 'leeann_101: -1.5 (=1+1 days late, sorry), kept from an earlier run'
cp marks/leeann_101/feedback.txt wanted.txt

# reads FILE_AS_PRINTF [ENCODING]: it gives the same feedback.
reads() {
    printf '%b' "$1" | iconv -f UTF-8 -t "${2:-UTF-8}" >saved.csv
    expect 0 grade 3 --adjustments saved.csv
    cmp wanted.txt marks/leeann_101/feedback.txt
}
comment='=1+1 days late, sorry'
reads "\xef\xbb\xbfsep=;\r\nLab 3;;\r\n Comments ;POINTS (+/-);Student name;Note\r\n;;;\r\n$comment;-1,5;Lee, Ann;secret\r\n;;Roy, Bob;\r\n"
reads "Student\tPoints\tComment\r\n\r\nann\t'-1.50\t$comment\r\n" UTF-16
reads "student,points,comment\r# Week 3\r\"ann  LEE\",\"−1,5\",\"$comment\",,\rstudent,points,comment\r"
reads "student, points, comment\n12, - 1.5, $comment"
reads "# student, points and a comment\nstudent,points,comment\nann,-1.5,$comment"
reads "# student, points, comment\n#;Comment;Points possible;Points;Student\n1;'$comment;10;-1,5;ann"

# refuses ROWS WORDS [HEADER]: nothing is written, whether the folder is new or not.
cp -R marks before
refuses() {
    printf '%b\n' "${3:-student,points,comment}" "$1" >bad.csv
    expect 2 grade 3 --adjustments bad.csv
    says "bad.csv, line $2"
    diff -r before marks
}
refuses 'bob1,1,\n\nnobody,1,' "4: 'nobody' matches nobody"
expect 2 grade 3 --adjustments bad.csv --out never
[ ! -e never ] || die "a folder was made"
refuses 'Bob Roy,1,' "2: 'Bob Roy' matches both 'roybob_102' and 'roybob_103'"
refuses 'cat,1,' "2: 'cat' is in the gradebook, but"
refuses ',1,late' '2: it names no student'
refuses 'ann;-1;late' "2: 'ann;-1;late' matches nobody"
refuses 'Lee, Ann,1,' "2: write the points as a plain number, such as -2 or 1.5, not 'Ann'"
for points in =1+1 10% nan 1e9 '"1,000"' '1 2'; do refuses "ann,$points," '2: write the points as'; done
refuses 'ann,-1,5,late' '2: -1,5 may be one number'
refuses 'ann,1,x\n101,1,x' '3: it repeats line 2'
refuses 'ann,1,tr\xe8s bien' '2: it is not in UTF-8'
refuses 'ann,1,"open' '2: a quote is never closed'
refuses 'ann,1,"see me\nbob1,-2,"copied from cy"' '2: a quote is never closed'
refuses '# ann,1,"see me\nbob1,-2,"copied"' '2: a quote is never closed'
for row in 'bob1,-2,off by 5"' 'bob1,,see me too"' 'bob1,-2,late\njo,1,"'; do
    refuses "ann,1,\"see me\n$row" '2: a later line between its quotes looks like a row'
done
refuses '1;ann;"see me\n-2;bob1;late"' '2: a later line' 'points;student;comment'
refuses 'ann,10,2,x' "1: both 'Points Possible' and 'Points added'" 'Student,Points Possible,Points added,Comment'
refuses 'ann,1,x,y' "1: both 'comment' and 'Comment'" 'student,points,comment,Comment'
refuses 'ann,10,2,x' "1: 'Points Possible' would be added" 'Student,Points Possible,Change,Comment'
refuses 'ann,1,\nbob1,1,late' "3: the column 'reason' would not be read" 'student,points,reason'
refuses 'bob1,1,' '3: a line above this header looks like a row' '# student,points,comment\nann,1,\nstudent,points,comment'
echo 'ann,1,late' >bad.csv
expect 2 grade 3 --adjustments bad.csv
says 'start it with the line student,points,comment'

# Rows add up, a total stops at 0, and a row that is taken out stops counting.
printf 'student,points,comment\nbob1,-2,late\nbob1,+3,"an ""appeal""\nupheld"\nJo Mu\xcc\x88ller,-50,\n' >more.csv
expect 0 grade 3 --adjustments more.csv
same "$(cells)" '20 22 20 0 '
says 'leeann_101: -1.5 (=1+1 days late, sorry) is no longer in the file'
has marks/roybob_102/feedback.txt 'an "appeal"'

# Another lab's mark is not adjusted again, though the file has grown; nor are the first's lost.
(cd right && warplab start 4 >/dev/null) && cp right/work/04*/worksheet.txt canvas/roybob_102_5_w.txt
echo 'bob1,4,extra' >>more.csv
expect 0 grade 4 --adjustments more.csv
same "$(cells)" '0 8 0 0 '
has marks/grades.csv 'roybob_102,15,'
says 'roybob_102: -2 (late) was counted with other labs'

# An appeal can come from someone who is not in this download.
rm canvas/roybob_103*
printf 'student,points\nroybob_103,-1\n' >appeal.csv
expect 0 grade 3 --adjustments appeal.csv
has marks/roybob_103/feedback.txt '9 of 20 points'
has marks/grades.csv 'roybob_102,14,'
says 'roybob_103: not in this download, so no upload has their adjustment; enter 9 of 10 by hand'

# The ready rows hold every decision so far, so a second round withdraws and changes none.
{
    printf 'student;points;comment\nann;-1,25;"=a ""b"", c\r\n  d\n\ne, f"\nann;2;"7"\nann;;- x\nann;1;\n'
    printf "jo;1;''=y\njo;2;\"\t\n'@z \n\"\njo;3;a;\xc2\xa0b \nroybob_103;-1;\n"
} >round.csv
expect 0 grade 3 --adjustments round.csv
rm -r before && cp -R marks before
sed -n '/^student,/,$p' marks/review.txt >round.csv
has round.csv "leeann_101,,'- x"
has round.csv 'roybob_103,-1,'
expect 0 grade 3 --adjustments round.csv
lacks marks/review.txt 'no longer'
diff -r before marks

# A row that was given for two labs reaches the column of the first alone.
printf 'student,points,comment\nbob1,2,appeal\n' >both.csv
rm -r marks
expect 0 grade 3 4 --adjustments both.csv
for options in both.csv ''; do
    expect 0 grade 3 ${options:+--adjustments "$options"}
    same "$(cells)" '20 24  20 '
    expect 0 grade 4 ${options:+--adjustments "$options"}
    same "$(cells)" '0 0  0 '
    says 'roybob_102: +2 (appeal) was counted with other labs, and goes with 03_local_memory'
done

# Moodle passes over a grade above the maximum. A name that looks like a formula stays a name.
mkdir -p 'moodle/=Ann_11_assignsubmission_file' && cp canvas/leeann* moodle/=*
printf 'Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\nParticipant 11,=Ann,,10,-\n' >moodle.csv
moodle=(warplab grade moodle --out moodle_marks 3 --points points.txt --gradebook moodle.csv)
expect 0 "${moodle[@]}"
sed -n "/^student,/,\$s/^'=Ann_11,,/'=Ann_11,2,/; /^student,/,\$p" moodle_marks/review.txt >bonus.csv
expect 0 "${moodle[@]}" --adjustments bonus.csv
has moodle_marks/grades.csv "'=Ann_11,12,"
has moodle_marks/gradebook.csv '=Ann,10,10,'
says 'has 12, but Moodle takes no more than 10'

#!/usr/bin/env bash
# Anonymous students, groups with a number, and names in any script.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs zip
needs unzip
export CUDACXX=$SCRATCH/no/such/nvcc LC_ALL=C.UTF-8
printf 'worksheet = 10\noutput = 0\ngoal = 0\n' >points.txt
do_lab right u100
sheet=right/work/03_local_memory/worksheet.txt
grade() { warplab grade "$1" --out "marks_$1" --points points.txt 3 "${@:2}"; }
students() { tail -n +2 "marks_$1/grades.csv" | cut -d, -f1 | paste -sd' '; }
hand_in_as() {
    mkdir "$1"
    for name in "${@:2}"; do cp $sheet "$1/$name"; done
}
printf 'Student,ID,Section,Lab (1)\nOne,1,A,\nAnn,101,A,\nBob,102,A,\nCat,12345,A,\n' >export.csv

hand_in_as anonymous anon_Ab3Xy_9001_w.txt LATE_anon_12345_9002_3_4_w.txt anon_zzzzz_text.html
echo 'personal_worksheets = yes' >>points.txt
expect 0 grade anonymous --gradebook export.csv
sed -i '$d' points.txt
same "$(scores marks_anonymous)" 'anon_12345,10,0 anon_Ab3Xy,10,0 anon_zzzzz,0,0'
same "$(unzip -Z1 marks_anonymous/return.zip | paste -sd' ')" \
    'anon_12345_9002_feedback.txt anon_Ab3Xy_9001_feedback.txt'
says 'anon_12345: handed in late'
says "has the ID 'u100', as has that of anon_12345"
says 'Canvas imports no marks while an assignment is anonymous'
[ ! -e marks_anonymous/gradebook.csv ] || die "an anonymous ID was looked up in the gradebook"

# With both kinds of download in one folder, each student would be there twice.
hand_in_as named ann_101_9001_w.txt
expect 0 grade named
expect 2 warplab grade named --out marks_anonymous 3
says 'marks_anonymous/anon_12345 is from an anonymous download'
[ ! -e marks_anonymous/ann_101 ] || die "a student is there twice"
expect 2 warplab grade anonymous --out marks_named 3
says 'choose another folder with --out'
rm anonymous/anon_zzzzz*
expect 0 grade anonymous

# Of three numbers, the first may be a group's or the last a file's.
hand_in_as groups team_1_101_9001_w.txt team_2_LATE_103_9002_w.txt team_3_104_text.html \
    team_300_105_900{3,4}_w.txt bob_102_9005_20260131_w.txt dan_7_9006_3_w.txt eve_8_{90_2026,91}_w.txt
expect 0 grade groups
same "$(students groups)" 'bob_102 dan_7 eve_8 team_1_101 team_2_103 team_300_105 team_3_104'
says "team_1_101: their file's name has three numbers, and 101 was taken"
lacks marks_groups/review.txt 'team_300_105: their'
hand_in_as listed team_1_101_9001_w.txt team_200_102_9002_w.txt
expect 0 grade listed --gradebook export.csv
same "$(cut -d, -f4 marks_listed/gradebook.csv | paste -sd' ')" 'Lab (1)  10 10 '

# Moodle's zip file says OS/2, and has no extra fields. macOS stores accents after their letters.
names=('Jürgen Müller' 'Андрей Йовов' '王小明' 'Nguyễn Thị' '김민수' 'Zoë')
echo 'Identifier,Full name,Grade,Last modified (grade)' >moodle.csv
for i in "${!names[@]}"; do
    echo "Participant 1$i,${names[i]},,-" >>moodle.csv
    mkdir -p "moodle/${names[i]}_1${i}_assignsubmission_file"
    cp $sheet "moodle/${names[i]}_1${i}_assignsubmission_file/Lösung.txt"
done
sed '1!s/,,/,10,/' moodle.csv >wanted.csv
expect 0 grade moodle --gradebook moodle.csv
for form in -fz- -fz; do # Without and with 64-bit records.
    (cd moodle && zip -qrX $form ../unix.zip .)
    for system in 00 06; do
        LC_ALL=C sed "s/PK\x01\x02\x1e\x03/PK\x01\x02\x03\x$system/g" unix.zip | tee copy.zip >moodle.zip
        ! cmp -s unix.zip moodle.zip || die "the zip file still says Unix"
        expect 0 grade moodle.zip --gradebook moodle.csv
        diff -r marks_moodle marks_moodle.zip
        cmp copy.zip moodle.zip
    done
    rm unix.zip
done
cmp wanted.csv marks_moodle/gradebook.csv
same "$(unzip -Z1 marks_moodle/return.zip | cut -d_ -f1 | sort)" "$(printf '%s\n' "${names[@]}" | sort)"
# Its first name is not ASCII, so bit 11 of the flags must be set.
same "$(od -An -j7 -N1 -tx1 marks_moodle/return.zip)" ' 08'
unzip -qt marks_moodle/return.zip >/dev/null

decomposed=($'Ju\u0308rgen Mu\u0308ller' $'Андреи\u0306 И\u0306овов' '王小明' $'Nguye\u0302\u0303n Thi\u0323'
    $'\u1100\u1175\u11b7\u1106\u1175\u11ab\u1109\u116e' 'Zoe')
mkdir mac
for i in "${!names[@]}"; do
    cp -R moodle/*"_1${i}_"* "mac/${decomposed[i]}_1${i}_assignsubmission_file"
done
expect 0 grade mac --gradebook moodle.csv
sed '$s/,10,/,,/' wanted.csv | cmp - marks_mac/gradebook.csv

# Excel saves in its own code page, and what that lacks becomes question marks.
iconv -f UTF-8 -t CP1252//TRANSLIT moodle.csv >excel.csv
expect 0 grade moodle --gradebook excel.csv
LC_ALL=C sed '/^Participant 1[05]/s/,,/,10,/; /^Participant 1[05]/!d' excel.csv |
    cmp - <(grep -a '^Participant 1[05]' marks_moodle/gradebook.csv)

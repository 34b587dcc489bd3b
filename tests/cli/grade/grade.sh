#!/usr/bin/env bash
# A class in which everything that can go wrong does, each at that exercise's cost alone.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
lab=03_local_memory other=10_launch_limits

# A whole copy of the course, saved on Windows, with the starter in it as well as the work.
warplab start 3 >/dev/null
answer work/$lab/worksheet.txt 1a=6 1b=registers 1c=983040 2a=50
deep='class/student_01/Lab work (1)/warplab'
hand_in "$deep/work" $lab '1s/^/\xef\xbb\xbf/; s/$/\r/'
{ printf '\xff\xfe'; sed 's/$/\r/' work/$lab/worksheet.txt | iconv -t UTF-16LE; } >"$deep/work/$lab/Worksheet.txt.txt"
mkdir -p "$deep/labs/$lab" class/__MACOSX && cp work/$lab/exercise.cu "$deep/labs/$lab/"

hand_in class/student_02 $lab 's/float sum/<script>alert(1)<\/script>\x1b[31m\xff/'
hand_in class/student_02 $other
mkdir -p class/student_03/$lab class/student_04/$lab class/student_05/$lab
ln -s "$SOURCE/solutions/$lab/exercise.cu" class/student_03/$lab/exercise.cu
ln -s "$SOURCE/solutions/$other" class/student_03/$other
mkfifo class/student_03/$lab/worksheet.txt
head -c 1000 /dev/zero >class/student_04/$lab/exercise.cu
# Marks that are handed in are not marks.
mkdir class/student_04/checks
echo '{"score": 100}' | tee class/student_04/results.json >class/student_04/checks/$lab.txt
{ # A macro that doubles forty times.
    echo '#define M0 x'
    for i in $(seq 40); do echo "#define M$i M$((i - 1)) M$((i - 1))"; done
    echo M40
} >class/student_05/$lab/exercise.cu
names=('=1+1' 'student_06, "é" ü' '-student 07' $'student\n08')
for name in "${names[@]}"; do mkdir "class/$name"; done
cp -R work "class/${names[1]}/"
touch class/stray.zip

expect 0 warplab grade class --out 'the marks' 3 10 --time-limit 2
says 'stray.zip: passed over'
says 'Students graded: 9'
cd 'the marks'
marked student_01 $lab 1 6 "File: Lab work (1)/warplab/work/$lab/exercise.cu"
marked student_01 $other 0 0 "no file with this lab's kernel"
[ "$(mark student_01 "$lab: worksheet")" = 1.8 ] || die "3 of 5 answers are not 1.8 of 3 points"
marked student_02 $lab 0 0 'it does not compile'
marked student_02 $other 1 6
marked student_03 $lab 0 0 'a link does not count'
marked student_03 $other 0 0
marked student_04 $lab 0 0 'not plain text'
marked student_05 $lab 0 0
marked "${names[1]}" $lab 1 0 '128 B of local memory remain'

for results in ./*/results.json; do
    iconv -f UTF-8 -t UTF-8 "$results" >/dev/null
    jq -e '(.score - ([.tests[].score // 0] | add) | fabs) < 1e-9 and ([.tests[].max_score] | add) == 20
        and .test_output_format == "text" and .extra_data.format == 1
        and all(.tests[]; (.output | test("\u001b") | not) and (has("score") != .extra_data.pending))' \
        "$results" >/dev/null || die "$results is not as Gradescope needs it"
done
has grades.csv "student,score,pending_points,possible_points,$lab.worksheet,$lab.output,$lab.goal,"
has grades.csv 'student_01,8.8,0,20,1.8,1,6,0,0,0,1'
has grades.csv "'=1+1,0,0,20,"
has grades.csv "'-student 07,0,0,20,"
has grades.csv '"student_06, ""é"" ü",2.8,0,20,'
has student_01/results.json 'This mark was predicted on the CPU'
cd ..

# A course may keep a predicted goal's points for a GPU. Exercise 10 has no goal for speed.
sed 's/^goal_needs_gpu.*/goal_needs_gpu = yes/' "$SOURCE/grading/points.txt" >points.txt
expect 0 warplab grade class --out 'the marks' 3 10 --time-limit 2 --points points.txt
says 'checked in this run: 0'
marked 'the marks/student_01' $lab 1 pending 'waits for a timing on a GPU'
marked 'the marks/student_02' $other 1 6
marked "the marks/${names[1]}" $lab 1 0

expect 2 warplab grade class
expect 2 warplab grade absent --out marks
expect 2 warplab grade class --out class/new/marks
[ ! -e class/new ] || die "a refused --out was made"
expect 2 warplab grade class/student_02 --out marks
says "looks like one student's work"
expect 2 warplab grade class --out marks --share 3/2
expect 1 warplab grade class --out "the marks/grades.csv/marks"
says 'cannot make'

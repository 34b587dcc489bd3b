#!/usr/bin/env bash
# Copies are listed and cost nothing, and the one obvious fix is no copy.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
export CUDACXX=$SCRATCH/no/such/nvcc
big=04_coalescing small=05_bank_conflicts
bare='s|//.*||'
own='s/^\(extern.*\)/__device__ float mix(float p, float q, float r) { return p * q + r; }\n\1/'
fix() {
    mkdir -p "class/$1"
    sed "s/\[BLOCK_X\]\[LENGTH\]/[BLOCK_X][LENGTH + 1]/; ${2:-}" "$SOURCE/labs/$small/exercise.cu" >"class/$1/fix.cu"
}
hand_in class/ours $big
hand_in class/ours_bare $big "$bare"
hand_in class/ours_edited $big "$own; s/mix/blend/"
hand_in class/twin_a $big "$bare; $own"
hand_in class/twin_b $big "$bare; $own; s/^ */  /; s|\$| // Mine.|"
hand_in class/alone $big "$bare; $own; s/mix/other/"
hand_in class/small_ours $small
hand_in class/honest_a $small "$bare"
fix honest_b
fix honest_c
for name in chatty_a chatty_b; do fix $name '1s|^|// I tried nine things before my flatmate suggested padding.\n|'; done
for name in idle_a idle_b; do mkdir class/$name && cp "$SOURCE/labs/$big/exercise.cu" class/$name; done

expect 0 warplab grade class --out marks 4 5
diff <(sed -n '/^Possible copies/,/^$/p' marks/review.txt) - <<END
Possible copies. No mark was changed.
  ours: $big/exercise.cu is our solution of $big
  ours_bare: $big/exercise.cu is our solution of $big
  ours_edited: $big/exercise.cu has the opening comment of our solution of $big
  twin_a: $big's kernel is the same as that of twin_b
  small_ours: $small/exercise.cu is our solution of $small
  chatty_a: $small's kernel is the same as that of chatty_b

END
same "$(tail -n +2 marks/grades.csv | cut -d, -f2-4 | sort -u)" 0,7,20
! grep -E 'twin_a|solution of' marks/{twin_b,ours}/*.* || die "a student is told of the suspicion"

cd marks/similarity/$big
same "$(echo students/*)" "$(echo students/{alone,idle_a,idle_b,ours,ours_bare,ours_edited,twin_a,twin_b})"
cmp students/twin_b/exercise.cu ../../../class/twin_b/$big/exercise.cu
cmp starter/exercise.cu "$SOURCE/labs/$big/exercise.cu"
cmp ours/solution/exercise.cu "$SOURCE/solutions/$big/exercise.cu"
echo '// A note of my own.' >>students/alone/exercise.cu
cd "$SCRATCH"
expect 2 warplab grade class --out marks 4 5
says 'alone/exercise.cu has changed since warplab wrote it'

# Kernels that no longer count go, also from another lab's folder. What a person made or edited stays.
students=marks/similarity/$big/students
mkdir $students/mine && cp class/ours/$big/exercise.cu $students/mine
echo 'A note.' >$students/twin_b/note.txt
cp -R class/twin_a .
rm -r {class,marks}/{alone,twin_a,twin_b,chatty_a} class/{idle_a,idle_b/*}
expect 0 warplab grade class --out marks 4
same "$(cd $students && echo *)" 'alone idle_a mine ours ours_bare ours_edited twin_b'
same "$(cd $students && echo {alone,mine,twin_b}/*)" 'alone/exercise.cu mine/exercise.cu twin_b/note.txt'
same "$(cd marks/similarity/$small/students && echo chatty*)" chatty_b

# A kernel stays for as long as its marks do.
do_lab kept/u100
do_lab kept/u200 && rm kept/u200/work/*/exercise.cu
expect 0 warplab grade kept --out kept_marks 3
mv kept/u100/work away
expect 0 warplab grade kept --out kept_marks 3
cmp away/03*/exercise.cu kept_marks/similarity/03*/students/u100/exercise.cu
cp away/03*/worksheet.txt kept/u100
expect 0 warplab grade kept --out kept_marks 3
same "$(ls kept_marks/similarity)" ''

# A Gradescope group hands in one file.
mkdir -p groups && cp -R twin_a groups/submission_1
printf 'submission_1:\n  :submitters:\n  - :email: a@example.org\n  - :email: b@example.org\n' \
    >groups/submission_metadata.yml
expect 0 warplab grade groups --out group_marks 4
lacks group_marks/review.txt 'Possible copies'

# With nothing to report, the review offers no rows either.
mkdir -p quiet/u100 && cp class/honest_b/fix.cu quiet/u100
(cd quiet/u100 && warplab start 5 >/dev/null && sed -i 's/^1a =.*/1a = 1/' work/*/worksheet.txt)
printf 'worksheet = 1\noutput = 0\ngoal = 0\n' >points.txt
expect 0 warplab grade quiet --out quiet_marks 5 --points points.txt
same "$(cat quiet_marks/review.txt)" 'There is nothing to look at.'

# Another's ID is listed without personal worksheets too, even if its owner handed in nothing.
do_lab ids/u100 u100
cp -R ids/u100 ids/u200
do_lab ids/u300 u900
do_lab ids/u400 nickname
do_lab ids/u500
printf 'Student,ID,SIS Login ID,Section,Lab (1)\nAbsent,9,u900,A,\n' >export.csv
expect 0 warplab grade ids --out id_marks 3 --gradebook export.csv
diff <(sed -n '/^An ID/,/^$/p' id_marks/review.txt) - <<'END'
An ID that does not match.
  u200: 03_local_memory's worksheet has the ID 'u100', which belongs to u100
  u300: 03_local_memory's worksheet has the ID 'u900', which belongs to Absent

END
same "$(tail -n +2 id_marks/grades.csv | cut -d, -f2 | sort -u)" 3

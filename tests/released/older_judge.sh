#!/usr/bin/env bash
# The checks of the second release open whole, are judged again, and each change is listed.
# shellcheck source=../support/course.sh
. "$(dirname "$0")/../support/course.sh"
needs jq
export CUDA_VISIBLE_DEVICES=''
saved=$SOURCE/tests/released/judge1
cp -R "$saved"/{class,marks} .
lab=15_atomics

(cd class/u300 && expect 0 warplab list 15)
says "$lab passed 5 of 5 right"

for merge in --merge ''; do
    expect 0 without_toolkit warplab grade class --out marks 15 $merge
    diff -r -x review.txt -x .warplab-files -x similarity "$saved/marks" marks
    has marks/review.txt 'Marks from an older judge'
    has marks/review.txt "u301: $lab's kernel has 7"
done

# The checkers have changed since, and so has one starter. A check that did not open would be pending.
cp -R "$saved/every_lab" .
expect 0 without_toolkit warplab grade every_lab/class --out every_lab/marks --merge {1..17}
cmp {"$saved/",}every_lab/marks/grades.csv

# A Canvas course with questions of its own: the same worksheets, marks, feedback and gradebook.
cp -R "$saved/canvas" .
(cd canvas && expect 0 without_toolkit warplab grade download --out marks 4 --exercises exercises --gradebook export.csv)
diff -r -x review.txt -x .warplab-files -x return.zip {"$saved/",}canvas/marks

needs_toolkit
# u301's kernel has a race, which that release passed. The others are edited copies of the checks:
# u302's right kernel was failed, u303's missed its goal on a GPU, and u304's race passed on one.
relabel() {
    mkdir -p "marks/$1/checks"
    cp -R "class/$2" "class/$1"
    sed "$3" "marks/$2/checks/$lab.txt" >"marks/$1/checks/$lab.txt"
}
on_gpu='s/^checked_with.*/checked_with = gpu/; s/^counted.*/counted = no/'
relabel u302 u300 's/= passed/= failed/'
relabel u303 u300 "$on_gpu; s/^goal.*/goal = failed/"
relabel u304 u301 "$on_gpu"
cp -R marks before

# A machine that fails costs no mark.
mkdir bin
printf '#!/usr/bin/env bash\ngrep -qs __shared__ exercise.cu && exit 1\nexec %q "$@"\n' \
    "$CUDACXX" >bin/nvcc
chmod +x bin/nvcc
CUDACXX=$PWD/bin/nvcc expect 0 warplab grade class --out marks 15 --share 1/5
cmp {before,marks}/u300/checks/$lab.txt

for share in 1/2 2/2; do expect 0 warplab grade class --out marks 15 --share $share; done
expect 0 without_toolkit warplab grade class --out marks 15 --merge
has marks/review.txt "u302: $lab's kernel had 0, and now has 7: right, and the goal is met"
for student in u301 u304; do
    marked marks/$student $lab 0 0 'on line 25'
    grep -qE "$student: $lab's kernel had 7, and now has 0: .*on line 25" marks/review.txt ||
        die "$student is not listed: $(cat marks/review.txt)"
done
same "$(findings marks | grep -cE 'u300|u303')" 0
lacks marks/review.txt 'older judge'
marked marks/u303 $lab 1 0
has marks/u302/checks/$lab.replaced.txt 'output = failed'

cp marks/review.txt listed
expect 0 warplab grade class --out marks 15
says 'checked in this run: 0'
cmp listed marks/review.txt

# A kernel that is too much work for the CPU is not wrong, so a GPU's marks for it stand.
hand_in heavy/u305 $lab '/__global__/,/{$/s/{$/{ for (int k = 0; k < 1 << 30; k++) __nanosleep(0);/'
expect 0 warplab grade heavy --out heavy_marks 15 --time-limit 1
marked heavy_marks/u305 $lab 0 0
has heavy_marks/review.txt 'or to a limit'
sed -i "$on_gpu; s/= failed/= passed/; /judge =/d" heavy_marks/u305/checks/$lab.txt
expect 0 warplab grade heavy --out heavy_marks 15 --time-limit 1
says 'checked in this run: 1'
marked heavy_marks/u305 $lab 1 6
has heavy_marks/review.txt 'a GPU checked it'

# A fault overrules what a learner's own GPU once said, too.
cd class/u300
cp ../u301/$lab/exercise.cu work/$lab
expect 1 warplab check 15
sed -i 's/^last_check.*/last_check = passed/; s/^on_gpu.*/on_gpu = yes/' work/$lab/.progress
expect 1 warplab check 15
has work/$lab/.progress 'last_check = failed'

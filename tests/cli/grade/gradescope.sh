#!/usr/bin/env bash
# Packs an autograder, and runs its two scripts in a folder that is laid out as Gradescope's is.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
for tool in g++ jq make unzip; do needs $tool; done # So that setup.sh has nothing to install.
PATH=$PATH:/usr/local/cuda/bin needs nvcc
needs_toolkit
export CUDA_VISIBLE_DEVICES='' AUTOGRADER=$SCRATCH/autograder
lab=03_local_memory

expect 2 bash "$SOURCE/grading/gradescope/pack.sh" whole.zip
says 'this is the whole course'
sed '/^personal/s/= no$/= yes/' "$SOURCE/grading/points.txt" >points.txt
expect 0 warplab handout copy 3 --points points.txt
expect 0 bash copy/grading/gradescope/pack.sh autograder.zip
says 'show_answers = no'

mkdir -p "$AUTOGRADER"/{source,submission,results}
cd "$AUTOGRADER"
(cd source && cmake -E tar xf ../../autograder.zip)
cp -p source/run_autograder .
CUDAARCHS=90-virtual MAKEFLAGS=-j2 expect 0 env -u CUDACXX bash source/setup.sh

# Files that are dragged into the upload form arrive with no folder.
echo '{"users": [{"email": "student_01@example.org"}]}' >submission_metadata.json
warplab start 3 --student student_01@example.org >/dev/null
mv work/$lab/* submission/
expect 0 ./run_autograder
marked results $lab 1 0 '128 B of local memory remain'
has results/results.json '5 not answered yet'

cp "$SOURCE/solutions/$lab/exercise.cu" submission/
echo '{"users": [{"email": "student_02@example.org"}]}' >submission_metadata.json
expect 0 ./run_autograder
marked results $lab 1 6 "not those of 'student_02@example.org'"
has results/results.json 'Goals for speed were predicted on the CPU'

# Any member of a group may have started the worksheet, and the upload may be a zip file.
echo '{"users": [{"email": "student_02@example.org"}, {"email": "student_01@example.org"}]}' \
    >submission_metadata.json
zip_up work.zip submission && rm submission/* && mv work.zip submission/
expect 0 ./run_autograder
marked results $lab 1 6 '5 not answered yet'

# A broken autograder writes no results, rather than a zero.
rm results/results.json
printf '#!/usr/bin/env bash\n[ ! -e exercise.cu ] || exit 1\nexec %q "$@"\n' \
    "$(PATH=$PATH:/usr/local/cuda/bin command -v nvcc)" >nvcc
chmod +x nvcc
CUDACXX=$PWD/nvcc expect 1 ./run_autograder
says 'could not be checked'
rm source/grading/points.txt
expect 1 ./run_autograder
[ ! -e results/results.json ] || die "a broken run wrote results"

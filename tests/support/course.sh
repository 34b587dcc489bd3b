# shellcheck shell=bash
# Sourced by the course's script tests, in place of support/script.sh.
# shellcheck source=script.sh
source "$(dirname "${BASH_SOURCE[0]}")/script.sh"

# Most checks have the same starter or solution compiled and disassembled. explain also has nvcc
# compile the same runtime for each program, and nvcc calls gcc by that name.
export COMPILER_CACHE=${WARPLAB_TEST_CACHE:-$BUILD/tests/cache}
mkdir -p "$COMPILER_CACHE" "$SCRATCH/.cached/compiler"
! command -v ccache >/dev/null || ln -s "$(command -v ccache)" "$SCRATCH/.cached/gcc"
REAL_NVCC=${CUDACXX:-$(sed -n 's/^CMAKE_CUDA_COMPILER:[A-Z]*=//p' "$BUILD/CMakeCache.txt")}
if REAL_NVCC=$(command -v "$REAL_NVCC" || "$SOURCE/cmake/toolkit.sh" find); then
    export REAL_NVCC CUDACXX=$SCRATCH/.cached/compiler/nvcc
    ln -s "$SOURCE/tests/support/cached_nvcc.sh" "$CUDACXX"
    if REAL_NVDISASM=$(PATH=${REAL_NVCC%/*}:$PATH command -v nvdisasm); then
        export REAL_NVDISASM
        ln -s "$SOURCE/tests/support/cached_nvdisasm.sh" "$SCRATCH/.cached/nvdisasm"
    fi
fi
PATH=$SCRATCH/.cached:$PATH

without_gpu() {
    CUDA_VISIBLE_DEVICES='' "$@"
}

without_toolkit() {
    CUDACXX=$SCRATCH/no/such/nvcc "$@"
}

# These ask warplab itself, so that they agree with it about where a toolkit may be.
needs_toolkit() {
    without_gpu warplab doctor >"$OUT" || true
    grep -q '^  toolkit  *ok' "$OUT" || skip "needs the CUDA Toolkit"
}

needs_gpu() {
    needs_toolkit
    warplab doctor >"$OUT" || true
    grep -q 'will measure on this card' "$OUT" || skip "needs a GPU"
}

# says TEXT: the last command printed it, however the lines were wrapped.
says() {
    cat "$OUT" "$ERR" | tr -s '\n ' '  ' >"$SCRATCH/.said"
    has "$SCRATCH/.said" "$1"
}

# hand_in FOLDER LAB [SED_SCRIPT]: the lab's solution, edited, as FOLDER/LAB/exercise.cu.
hand_in() {
    mkdir -p "$1/$2"
    sed -e "${3:-}" "$SOURCE/solutions/$2/exercise.cu" >"$1/$2/exercise.cu"
}

# mark RESULTS_FOLDER TEST_NAME: prints that test's score, or "pending".
mark() {
    jq -r --arg name "$2" '.tests[] | select(.name | startswith($name)) | .score // "pending"' \
        "$1/results.json"
}

# marked RESULTS_FOLDER LAB OUTPUT GOAL [FEEDBACK]: the kernel's two marks, and words of feedback.
marked() {
    local got
    got="$(mark "$1" "$2: output") $(mark "$1" "$2: goal")"
    jq -r '.tests[].output' "$1/results.json" | tr -s '\n ' '  ' >"$SCRATCH/.feedback"
    [ "$got" = "$3 $4" ] || die "$1 has '$got' for $2, not '$3 $4': $(cat "$SCRATCH/.feedback")"
    has "$SCRATCH/.feedback" "${5:-}"
}

# answer FILE KEY=VALUE...: fills in a worksheet.
answer() {
    local file=$1 pair
    shift
    for pair in "$@"; do
        sed -i "s/^${pair%%=*} =.*/${pair%%=*} = ${pair#*=}/" "$file"
    done
}

# do_lab FOLDER [ID]: right work for lab 03, worth 10 points, in FOLDER/work. With an ID the worksheet
# is that student's own, and its answers are taken from the feedback.
do_lab() {
    local sheet=$1/work/03_local_memory/worksheet.txt pairs
    mkdir -p "$1"
    (cd "$1" && warplab start 3 ${2:+--student "$2"} >/dev/null)
    answer "$sheet" 1a=999 1b=barriers 1c=1 2a=999 2b=barriers
    mapfile -t pairs < <(warplab check 3 --worksheet --file "$sheet" | tr -s '\n ' '  ' |
        grep -oP '\d[a-z]: you wrote \w+, and the model says .*?(?=\. )' | sed 's/: you.* says /=/')
    answer "$sheet" "${pairs[@]}"
    hand_in "$1/work" 03_local_memory
}

# zip_up ZIP FOLDER: packs what is in the folder.
zip_up() {
    local zip=$PWD/$1
    mkdir -p "$(dirname "$zip")"
    (cd "$2" && cmake -E tar cf "$zip" --format=zip -- *)
}

# scores FOLDER: the first three columns of grades.csv, on one line.
scores() {
    tail -n +2 "$1/grades.csv" | cut -d, -f1-3 | paste -sd' '
}

# findings FOLDER: the review's lines, but for the copies of our solutions that most tests hand in.
findings() {
    sed -n '/^Possible copies/,/^$/d; /^  /p' "$1/review.txt"
}

# same GOT WANTED
same() {
    [ "$1" = "$2" ] || die "got '$1', not '$2'"
}

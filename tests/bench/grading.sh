#!/usr/bin/env bash
# Times grading a Canvas download with no GPU, and grading it again with an adjustment.
#
#   tests/bench/grading.sh [STUDENTS [LAB...]]        150 students and labs 04 and 14 by default
#
# No two students hand in the same file. Two in three have the solution, and the rest a kernel as
# slow as the starter. The exit status is 1 if a target is missed: on two processors, 2 s per kernel,
# which is 10 minutes for the default class; 80% of the processors' time in use; and 10 s to grade
# again. Use an idle machine. It runs build/bin/warplab, or that of the build in $WARPLAB_BUILD.
set -euo pipefail
export LC_ALL=C CUDA_VISIBLE_DEVICES=''

source=$(cd "$(dirname "$0")/../.." && pwd)
warplab=$(cd "${WARPLAB_BUILD:-$source/build}" && pwd)/bin/warplab
students=${1:-150}
labs=("${@:2}")
[ ${#labs[@]} -gt 0 ] || labs=(4 14)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir download
printf 'Student,ID,SIS Login ID,Section,Labs (1)\n' >export.csv
for ((user = 1001; user <= 1000 + students; user++)); do
    "$warplab" start "${labs[@]}" --student "u$user" >/dev/null
    for folder in work/*; do
        [ $((user % 3)) = 0 ] || cp "$source/solutions/${folder#work/}/exercise.cu" "$folder"
        echo "constexpr int STUDENT = $user;" >>"$folder/exercise.cu"
    done
    zip -qrm "download/student_${user}_9${user}_work.zip" work
    echo "Student $user,$user,u$user,A," >>export.csv
done
zip -qj submissions.zip download/*
printf 'student,points,comment\nu1001,-1,A day late\n' >adjustments.csv

# timed KERNELS [OPTION...]: prints the seconds by the clock and of processor time.
timed() {
    local TIMEFORMAT='%R %U %S'
    { time "$warplab" grade submissions.zip --out marks --gradebook export.csv "${labs[@]}" "${@:2}" \
        >said 2>&1 || true; } 2>took
    if ! { grep -q "checked in this run: $1," said && grep -q 'of whom 0 have' said &&
        [ -f marks/return.zip ]; }; then
        cat said >&2
        exit 1
    fi
    awk '{ print $1, $2 + $3 }' took
}

kernels=$((students * ${#labs[@]}))
first=$(timed $kernels)
again=$(timed 0 --adjustments adjustments.csv)
awk -v kernels=$kernels -v processors="$(nproc)" '{
    printf "%d kernels on %d processors: %.1f s, with %.0f%% of the processors in use\n",
        kernels, processors, $1, 100 * $2 / $1 / processors
    printf "processor time per kernel: %.2f s\n", $2 / kernels
    printf "grading again: %.1f s, with %.1f s of processor time\n", $3, $4
    exit $1 * processors / 2 > 2 * kernels || $2 < 0.8 * $1 * processors || $3 > 10
}' <<<"$first $again"

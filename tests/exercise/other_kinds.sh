#!/usr/bin/env bash
# Exercises with integer data, a zeroed output, a second launch and three sizes, on the CPU.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
cp -R "$SOURCE/tests/exercise/other_kinds" own

expect 0 warplab self-check 41 42 43 --exercises own
says '17 as they must be, 0 not, 0 not checked'
says "the starter: right, but it is predicted to run at 1.00 times the starter's speed, and the goal is 5"
says 'counting only where it is watched: at size 254201,' # 2^25 / 132 SMs, rounded up.
says "528 of the first launch's 1056 blocks never wrote"
says "element 1056 of the second launch's input"
says 'at size 3 x 40 x 65'

# Integers are compared in all their digits, and -1 is a value like any other.
sed -i 's/]++;/]--;/; s/^    for (size_t i = 0/    outputs[255] = 16777217;\n&/' own/41_histogram/checker.c
count_down() {
    sed "s/values\[i\]\], 1)/values[i]], -1)/; s/x\] = 0;/x] = blockIdx.x == 0 \&\& threadIdx.x == 255 ? $2 : 0;/" \
        own/solutions/41_histogram/exercise.cu >down.cu
    expect "$1" warplab check 41 --exercises own --file down.cu
}
count_down 0 16777217
count_down 1 16777216
says 'out[255] is 1677721'

# refused LAB SED_SCRIPT WORDS: an instructor's mistake in a checker is named.
refused() {
    sed -e "$2" "$SOURCE/tests/exercise/other_kinds/$1/checker.c" >"own/$1/checker.c"
    expect 2 warplab check "$1" --exercises own --file "own/$1/exercise.cu"
    says "$3"
}
refused 41_histogram 's/{BINS}/{-1}/' '.integer_ranges of 1 or more'
refused 41_histogram 's/.has_zeroed_output/.has_texture/' 'floats as the input of its texture'
refused 42_sum 's/.outputs = 1/.outputs = 2/' 'since it has a second launch'
refused 43_product 's/{35, 19, 7}/{35, 19}/' 'a depth of 1 or more in all of its sizes'

#!/usr/bin/env bash
# A kernel that is wrong only at the timed size fails, however that size is accounted for, and one
# that takes its tiles in an unusual order does not.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs_toolkit
export CUDA_VISIBLE_DEVICES=''

# gets STATUS LAB TIME_LIMIT SED_SCRIPT WORDS
gets() {
    hand_in . "$2" "$4"
    ! cmp -s "$2/exercise.cu" "$SOURCE/solutions/$2/exercise.cu" || die "$4 changes nothing"
    expect "$1" warplab check "$2" --file "$2/exercise.cu" --time-limit "$3"
    says "$5"
}

# The whole launch: one wrong value among millions.
# shellcheck disable=SC2016 # The dollar is for sed.
gets 1 10_launch_limits 15 '$s/^}/if (blockIdx.x == 150 \&\& threadIdx.x == 9) { out[9000] += 1; } }/' 'at size 50021 x 31'
# The outline: one block in the middle does nothing, or strays.
gets 1 09_grid_waves 15 's/int curves) {/& if (blockIdx.x == 77 \&\& blockIdx.y == 3) { return; }/' 'was never written; unwritten:'
gets 1 09_grid_waves 15 's/int curves) {/& if (blockIdx.x == 77 \&\& blockIdx.y == 3) { out[-1] = 0; }/' 'writes element -1 of out'
gets 0 09_grid_waves 15 's/blockIdx\.x/(gridDim.x - 1 - blockIdx.x)/' 'where every output is written'
# The share: there is no time even for the outline.
gets 1 09_grid_waves 1 's/out\[curve/if (value > -1 \&\& (points < 9999 || point % 16)) &/' 'less than their share'
gets 0 09_grid_waves 1 's/out\[curve/if (value > -1) &/' 'which did their share'
# A common result: half of the input is left out.
gets 1 14_reduction 2 's/int count) {/& count \/= count > 5000000 ? 2 : 1;/' 'at size 67108864'

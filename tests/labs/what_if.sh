#!/usr/bin/env bash
# With no GPU a knob gives the prediction, which is never shown or stored as a measurement.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs jq
needs gnuplot
export CUDA_VISIBLE_DEVICES=""

expect 0 unplotted warplab run
fingerprint results >before

expect 0 warplab run 1 --threads 64
has "$OUT" "[PREDICTED for NVIDIA H100 80GB HBM3, not measured]"
has "$OUT" "+..+ predicted"
has "$OUT" "This prediction differs from the one with --threads 256"
! sed 's/not measured//' "$OUT" | grep -E 'measured|counted|RECORDED|Claims' || die "it passes for a run"
lacks "$ERR" index.html

# what_if FILTER ARGUMENT...: the filter holds of the lab, which has no measurement and no claim.
what_if() {
    expect 0 unplotted warplab run "${@:2}" --format json
    holds "$OUT" '.source == "predicted" and (.labs[0] | .source == "predicted" and .claims == [] and
        ([.tables[][] | keys[]] | unique | map(select(test("measured|counted|spread")))) == [] and
        (.tables | '"$1))"
}

# An SM holds 32 blocks of 64 threads, and 21 of three warps with 32 registers but 16 with 33.
what_if '.main[0] | .threads == 64 and .predicted_blocks == 32' 1 --threads 64
what_if '[.main[1:3][] | [.registers, .predicted_blocks]] == [[32, 21], [33, 16]]' 2 --threads 70
lacks "$ERR" "nearest"
what_if '.main[-1] | .stride_floats == 128 and .sectors_a_request == 32' 4 --max-stride 128

# A kernel's facts come from whichever table recorded it. No spill is ever guessed.
what_if '.main[0].registers == (.sizes[] | select(.form == "constant indices" and .length == 8)
    .registers) and .main[2].local_bytes == 128 and .main[3].predicted_ms == null' 3 --length 8
has "$ERR" "registers of the nearest"

# Every knob of every lab, at both ends of its range, predicts in the first table.
for lab in "${LABS[@]}"; do
    "lab$lab" --help | sed -n '/^What if/,/^$/p' | tr -s '\n ' ' ' |
        grep -oP -- '--[a-z-]+(?= N)|(?<!default): \K[0-9]+|(?<= to | or )[0-9]+(?= \(| in steps)|default: \K[0-9]+' |
        paste - - - - >knobs
    [ "$(wc -l <knobs)" -ge 2 ] || die "the knobs of $lab were not found"
    while read -r flag lowest highest usual; do
        for value in "$lowest" "$highest"; do
            [ "$value" = "$usual" ] || what_if \
                'any(.main[] | to_entries[]; (.key | test("^predicted")) and .value != null)' \
                "$lab" "$flag=$value"
        done
    done <knobs
done

expect 0 unplotted warplab run 4 --threads 64 --format csv
has "$OUT" "# source: predicted"
expect 2 unplotted warplab run 1 2 --threads 64 --format json
has "$ERR" "one lab at a time"
expect 0 unplotted warplab run 1 2 --threads 64
lacks "$OUT" Overview
fingerprint results | diff before - || die "a what-if changed the results"

expect 0 warplab run 11 --width 8 --plot svg
has results/11_textures.predicted.svg "not measured"
has results/11_textures.predicted.svg "With --width 8: PREDICTED"
has results/11_textures_pitch.predicted.svg "We add a few unused floats" # Each has its question.
fingerprint results | grep -v 'predicted.svg\|warplab-files' | diff <(grep -v warplab-files before) - || die "its figure changed the results"

# The recorded value is a plain replay, and an edited card is no base for a plan.
expect 0 unplotted warplab run 4 --threads 256 --format json
holds "$OUT" '.source == "recorded" and (.labs[0].claims | length > 0)'
copy_recording 09_grid_waves mine
edit mine/09_grid_waves.csv 's/^# sm_count: .*/# sm_count: 65536/'
expect 2 unplotted warplab run 9 --replay=mine --waves 1
has "$ERR" "edited recording"
edit mine/09_grid_waves.csv 's/^# sm_count: .*/# sm_count: 1000000000/'
expect 2 unplotted warplab run 9 --replay=mine --waves 1
has "$ERR" "'# sm_count:' line is missing or wrong"

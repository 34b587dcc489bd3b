#!/usr/bin/env bash
# What a reader sees is named for what it is, whatever the files have to call it.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs gnuplot
export CUDA_VISIBLE_DEVICES=""

# experiment NUMBER: puts its part of the output in the file "screen".
experiment() {
    awk -v number="$1" '/^[0-9]+\.[0-9]+ |^Claims/ { is_on = $1 == number } is_on' "$OUT" >screen
}

expect 0 warplab run 4 5 6 8 9 11 12 --replay --step --full </dev/null
experiment 5.5
has screen "through L1"
lacks screen wavefronts
has results/05_bank_conflicts.html "<th>passes through L1</th>"
has results/05_bank_conflicts_l1.csv ",wavefronts,"
experiment 5.2
has screen "against stride (elements)"
lacks screen word
experiment 6.4
has screen "against block width"
lacks screen "block side"

# A floor or a roof is no forecast, and is not keyed as one.
experiment 8.5
has screen "## measured, | plain copy"
lacks screen "| predicted"
experiment 12.2
has screen "+..+ roof"
experiment 8.4
has screen 08_block_shape_tuning.svg
! grep -E '[0-9]e-[0-9]+%' "$OUT" results/index.html || die "a share has an exponent"

# On a slide, a plot has only its title to tell it from its twin.
twins=$(sed -n 's/^# finding: //p' results/*.csv | tr -d '0-9.' | grep -v "ardware" | sort | uniq -d)
[ -z "$twins" ] || die "two plots have the title: $twins"

expect 0 warplab run 9 --threads 1024 --plot svg
expect 0 warplab compare h100 h200 --lab 9
for figure in results/09_grid_waves_cure{,.predicted}.svg results/compare/*_cure.svg; do
    has "$figure" "one block per SM"
done
expect 0 warplab run 8 --side 1024 --plot svg
has results/08_block_shape_choice.predicted.svg "plain copy (ms)"

# A card with FMA units that nothing could feed cannot show two of lab 12's claims.
copy_recording 12_convolution mine
for file in mine/*.csv; do
    edit "$file" 's/^# fma_gflop_s: .*/# fma_gflop_s: 300000/'
done
expect 0 warplab run --replay=mine --out unfed
tr -s ' \n' ' ' <"$OUT" >joined
has joined "The effect is not expected on this card: its DRAM"
has unfed/index.html "<summary>9 of 11 claims shown, 2 not expected on this card</summary>"

expect 0 warplab compare results h200 --lab 6 --out compared
has compared/compare_06_occupancy_paradox_shapes.svg "block width"
expect 2 warplab run 4 --bogus 1
has "$ERR" "warplab run 04 --help"

#!/usr/bin/env bash
# --counters, with a stand-in for ncu. ncu_lab11.txt is what the real one printed on an H100.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"
needs jq
use_card T4 75
lab=11_textures
sample=$SOURCE/tests/gpu/ncu_lab11.txt

with_ncu() {
    stand_in ncu "$1"
    PATH=$SCRATCH/.bin expect 0 "$BUILD/test-bin/stand_in_$lab" --counters "${@:2}"
}
verdict='.labs[0].claims[] | select(.id == "counter_error") | .verdict'

with_ncu "echo \"\$*\" >asked; echo \"\$(<'$sample')\""
has "$ERR" "which you can run yourself"
has "$ERR" "--metrics l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum,"
has asked "--clock-control none"
has asked "--key-kernels --device=0 --width=32 --height=8"
has "results/${lab}_counters.csv" "plain loads along rows,sectors a request,4.66667,4.66667"
has "results/${lab}_counters.csv" "read-only down columns,sectors a request,32,32"
holds results/summary.json "$verdict == \"shown\""
expect 0 pretend "$lab" --replay=results --counters
has "$OUT" "read by Nsight Compute"

# Counts for another block shape disagree with the model.
with_ncu "echo \"\$(<'$sample')\"" --width 8 --quick
holds results/summary.json "$verdict == \"not shown\""

# goes_on CAUSE CURE: the lab ran as usual, and the earlier run's counts are gone.
goes_on() {
    has "$ERR" "$1"
    has "$ERR" "$2"
    has "$OUT" Claims
    [ ! -e "results/${lab}_counters.csv" ] || die "stale counters after: $1"
    lacks results/summary.json counter_error
}
with_ncu 'echo "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission"; exit 1'
goes_on ERR_NVGPUCTRPERM NVreg_RestrictProfilingToAdminUsers=0
with_ncu 'echo "==ERROR== Failed to find metric"; exit 9'
goes_on "ncu failed (status 9)" "Failed to find metric"
with_ncu 'echo "==WARNING== No kernels were profiled."'
goes_on "gave no counts" "No kernels were profiled"
CUDA_HOME=$SCRATCH expect 0 pretend "$lab" --counters
goes_on "ncu is not on the PATH" "Install Nsight Compute"

# Every kernel whose count a lab predicts is one that it runs for the profiler. This
# ncu runs the lab, and gives each metric of each launch as 1.
read -r -d '' counting <<'END' || true
while [ "$1" != --metrics ]; do shift; done
id=0
"${@:5}" 2>&1 | while read -r line; do
    echo "$line"
    for metric in ${2//,/ }; do echo "\"$id\",\"kernel\",\"$metric\",\"\",\"1\""; done
    id=$((id + 1))
done
END
for lab in "${LABS[@]}"; do
    for size in --device=0 --quick; do
        with_ncu "$counting" $size --format json
        holds "$OUT" '.labs[0].tables.counters | length > 0 and all(.counted == 1)'
    done
done

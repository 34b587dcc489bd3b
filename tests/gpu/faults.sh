#!/usr/bin/env bash
# Each thing that can be wrong with a GPU is told apart from having none, and has its cure.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"
use_card T4 75
lab=04_coalescing

for fault in no-driver no-card; do
    STAND_IN_FAULT=$fault expect 0 pretend "$lab" --out=none
    [ "$(grep -c 'no GPU found.*replaying a recording' "$ERR")" = 1 ] || die "$(cat "$ERR")"
    has "$OUT" "RECORDED on"
done

expect 0 pretend "$lab"
before=$(fingerprint results)

# stops STATUS CAUSE CURE [ARGUMENT...]
stops() {
    expect "$1" pretend "$lab" "${@:4}"
    has "$ERR" "$2"
    has "$ERR" "$3"
    lacks "$ERR" "no GPU"
    lacks "$OUT" "RECORDED"
    [ "$(fingerprint results)" = "$before" ] || die "'$2' changed the earlier results"
}
STAND_IN_FAULT=old-driver stops 1 "too old: it runs CUDA 11.4" "Update the driver"
STAND_IN_FAULT=new-ptx stops 1 "driver is too old" "Update the driver"
STAND_IN_FAULT=broken-driver stops 1 "driver does not work" "reboot"
STAND_IN_FAULT=architecture stops 1 "another GPU architecture" "CMAKE_CUDA_ARCHITECTURES"
STAND_IN_FAULT=taken stops 1 "another process has the GPU" "--device"
STAND_IN_FREE_MIB=300 stops 1 "too little free memory" "nvidia-smi"
stops 2 "there is no device 1" "has 1, numbered from 0" --device 1

# The driver's reserve for local memory counts too: here the buffers fit, and it does not.
STAND_IN_FREE_MIB=24 expect 1 pretend 03_local_memory --quick --out=none
has "$ERR" "local bytes"
has "$ERR" "too little free memory"

# The cure that those messages offer works in spite of the fault.
STAND_IN_FAULT=old-driver expect 0 pretend "$lab" --replay --out=none
has "$OUT" "RECORDED on"

# says_throughout TEXT: the caveat is in the output, in the files and in a replay of them.
says_throughout() {
    has "$OUT" "$1"
    has "results/$lab.csv" "$1"
    has results/summary.json "$1"
    expect 0 pretend "$lab" --replay=results
    has "$OUT" "$1"
}
expect 0 pretend "$lab"
lacks "$OUT" NOISY
lacks "$OUT" estimated
STAND_IN_FAULT=shared expect 0 pretend "$lab"
has "$ERR" "other processes had the GPU 50% of the time"
says_throughout "NOISY timings"
STAND_IN_FAULT=scattered expect 0 pretend "$lab"
has "$ERR" "100% of the timings scattered"
says_throughout "NOISY timings"
lacks "$OUT" THROTTLED
STAND_IN_FAULT=throttled expect 0 pretend "$lab"
has "$ERR" "fell from 1.75 to 1.17 GHz"
says_throughout "THROTTLED clock"
expect 0 pretend "$lab" --quick
says_throughout "QUICK sizes"
for lab in "${LABS[@]}"; do
    STAND_IN_CARD=future expect 0 pretend "$lab"
    has "$OUT" "This card is not in the model's table"
    says_throughout "model estimated"
done

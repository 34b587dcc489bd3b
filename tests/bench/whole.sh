#!/usr/bin/env bash
# Holds explain to its targets on a 1024^3 multiply that checks itself: with no flags it passes
# within 20 s on two cores, and its serial share would let 16 cores be 6 times as fast as one.
# It needs GNU time and two idle cores, and no GPU.
# shellcheck source=../support/script.sh
source "$(dirname "$0")/../support/script.sh"
export LC_ALL=C
missed=0

printf '%-6s %8s %8s %8s %8s %13s %22s\n' '' verdict wall CPU memory 'serial share' "16 cores, by Amdahl's"
for kernel in naive tiled; do
    taskset -c 0,1 time -q -o taken -f '%e %U %S %M' \
        warplab explain "$SOURCE/tests/bench/checked_multiply.cu" --args "$kernel" >report 2>/dev/null || true
    awk -v kernel="$kernel" 'NR == FNR { wall = $1; cpu = $2 + $3; memory = $4; next }
        /^serial share/ { share = $3 }
        /^(PASSED|FAILED)$/ { verdict = $1 }
        END {
            gain = 1 / (share + (1 - share) / 16)
            printf "%-6s %8s %6.1f s %6.1f s %5d MB %12.1f%% %21.1fx\n", kernel, verdict, wall, cpu, memory / 1000, 100 * share, gain
            exit verdict != "PASSED" || wall > 20 || gain < 6
        }' taken report || missed=1
done
[ $missed = 0 ] || die "a target was missed"

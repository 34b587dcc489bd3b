#!/usr/bin/env bash
# One kernel on one GPU: the working, the advice, refusals and the grid.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

ask --gpu h100 --threads 16x16 --regs 33 --smem 14400
says "6 blocks per SM, 48 of 64 warps: 75% occupancy" "Limited by registers." \
    "1,056 per warp, rounded up to 1,280" "1,024 reserved by the system = 15,424 bytes" \
    "registers ######.......................... 6 <- limiter" "1 register fewer gives 8 blocks" \
    "you can use 23,488 more bytes for free" "Occupancy is not speed"
lacks "$OUT" $'\033'
[ ! -s "$ERR" ] || die "a plain question got a warning: $(cat "$ERR")"

ask --cc sm_90a --threads 256 --regs 33 --format json
says '{ "cc": "9.0",' '"threads": 256, "registers": 33, "static_smem": 0,' \
    '"blocks_per_sm": 6, "warps_per_sm": 48, "occupancy": 0.75, "limiters": [ "registers" ]'

# The advice is to the byte, and a tie needs both cuts.
ask --gpu G80 --threads 256 --regs 10 --smem 8K --params 8
says "1 block per SM" "8,192 static + 16 of header + 8 of parameters" "24 bytes fewer gives 2 blocks"
ask --cc 9.0 --threads 256 --regs 40 --smem 36000
says "registers and shared memory, which tie" "8 registers fewer and 3,744 bytes fewer give 7 blocks"
ask --cc 9.0 --threads 256 --regs 32 --smem 32256
says "7 blocks per SM" "not a byte to spare"
ask --cc 8.6 --threads 32 --regs 32
says "Limited by block slots" "256 threads per block give 6 blocks (100%)"
ask --cc 9.0 --threads 768 --regs 33
says "Together, 256 threads per block and 1 register fewer give 8 blocks (100%)"
ask --cc 9.0 --threads 64 --barriers 4
says "Limited by barriers" "1 barrier fewer gives 21 blocks"
ask --cc 9.0 --threads 256 --smem 14400 --carveout 10%
says "2 blocks per SM" "becomes 32,768 bytes" "The largest carve-out gives 8 blocks"
ask --cc 8.0 --threads 100 --dynamic-smem 64KiB
says "28 of the last one's 32 lanes" "cudaFuncAttributeMaxDynamicSharedMemorySize, 65536)"

# A launch that cannot fit is an answer.
ask --cc 9.0 --threads 1024 --regs 65
says "0 blocks per SM" "needs 73,728 registers" cudaErrorLaunchOutOfResources "fits has 896 threads"
ask --cc 6.0 --threads 288 --regs 192
says "counts this block as 12 warps x 6,144 = 73,728" "fits has 256 threads"
ask --gpu "GTX 295" --threads 32x32
says "the limit is 512" cudaErrorInvalidConfiguration "fits has 512 threads"
ask --cc 9.0 --threads 1x1x128
says "0 blocks per SM" "128 threads deep in z"
ask --cc 8.6 --threads 256 --dynamic-smem 100K
says "1,024 too many" cudaErrorInvalidValue "No block size does"
ask --cc 9.0 --threads 256 --smem 64K
says "0 blocks per SM" "extern __shared__" opt-in
ask --gpu "RTX 3090" --threads 128 --smem 135200
says "ends at 49,152" "101,376 only with dynamic shared memory and the opt-in" "33,824 too many"
ask --cc 6.1 --threads "(32, 32, 1)" --smem 0xc400
says "32x32 = 1,024 threads" "50,176 bytes, and may have 49,152: 1,024 too many"
most=2147483647
for cc in 1.0 9.0; do
    ask --cc $cc --threads $most --regs $most --smem $most --dynamic-smem $most --params $most \
        --barriers $most
    says "0 blocks per SM"
done

ask --gpu H100 --threads 256 --regs 33 --grid 1000
says "76 SMs with 8 blocks, and 56 with 7" "makes 2 waves" "The last has 208 blocks"
ask --cc 9.0 --sms 100 --threads 256 --grid 40x40 --format json
says '"wave_blocks": 800, "waves": 2, "last_wave_blocks": 800' '"sm_balance": 1 }'
ask --cc 9.0 --threads 256 --grid 1000
says "SM count is not known"
ask --gpu T4 --threads 256 --grid 1x65536
says "0 blocks per SM: this cannot launch" "y at 65,535" "an SM holds 4 blocks (100%)"
for grid in 1x65536 1x1x65536; do
    ask --gpu T4 --threads 256 --regs 16 --grid $grid --format json
    says '"blocks_per_sm": 0,' '"fit": "the grid is too large",' \
        '"launch_error": "cudaErrorInvalidConfiguration"' '"fits": false'
done
ask --cc all --threads 256 --grid 65536 --format csv
says " 2.1,256,0,0,0,0,0,0,0,,the grid is too large," " 3.0,256,0,0,0,0,8,64,1,warps,fits,"

# Where occupancy is not the trouble, another command may find it.
ask --gpu T4 --threads 256 --regs 16
says "seldom the trouble. Try \`warplab explain\`"
ask --gpu T4 --threads 256 --regs 200
says "warplab explain PROGRAM.cu"
lacks "$OUT" "seldom the trouble"

ask --cc 9.0 --regs 92
says "32, 64, 128, 160, 320, 640 threads give 31.3%" "start with 320 threads"
ask --cc all --threads 1024 --regs 32 --format csv
rows 31
says " 1.3,1024,32,0,0,0,0,0,0," " 8.6,1024,32,0,0,0,1,32,0.666667,warps,"
ask --cc all --regs 32
says "1.0 Tesla 256 32 0 1 8 33.3% registers" "12.1 Blackwell 256 32 0 6 48 100% warps"

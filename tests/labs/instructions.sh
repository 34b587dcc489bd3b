#!/usr/bin/env bash
# The instruction counts that the labs' predictions take from the machine code are still there.
#
# The kernels are compiled as they were for the recordings, and disassembled. A count is the length of
# a loop, or of the path that one warp takes. Each becomes a static assertion about the labs' constant.
# shellcheck source=../support/script.sh
. "$(dirname "$0")/../support/script.sh"
nvcc=$("$SOURCE/cmake/toolkit.sh" find) || skip "needs the CUDA Toolkit"
[[ $("$nvcc" --version) == *"release 13.0,"* ]] || skip "the counts are those of CUDA 13.0"
PATH=$PATH:${nvcc%/*}
needs nvdisasm

# disassemble FILE...: compiles them as one, since starting nvcc takes longer than most of them do.
disassemble() {
    printf '#include "%s"\n' "$@" >kernels.cu
    "$nvcc" -std=c++17 -O3 -arch=sm_90 -cubin -I"$SOURCE" -I"$SOURCE/common" kernels.cu
    nvdisasm --print-code kernels.cubin >>all.sass
}
disassemble "$SOURCE"/kernels/{reduction/[1-6]_*,convolution/9_fft,matmul/3_shared_tiles}.cu \
    "$SOURCE"/kernels/{block_scan,branches,load_then_compute,relax,uneven_loops}.cu
disassemble "$SOURCE"/kernels/histogram/[1-4]_*.cu

# code KERNEL: its labels and instructions, one to a line.
code() {
    awk -v start="^\\\\.text\\\\._Z[0-9]+$1[A-Z0-9]" '
        /^\.text\./ { is_wanted = $0 ~ start }
        is_wanted && (/^\.L_/ || sub(/^ *\/\*[0-9a-f]+\*\/ */, ""))' all.sass
}

# count KERNEL PATTERN: its instructions that match.
count() {
    code "$1" | grep -cE "$2"
}

# loop KERNEL PATTERN [N]: the length of its Nth loop that has such an instruction.
loop() {
    code "$1" | awk -F '[():]' -v pattern="$2" -v nth="${3:-1}" '
        /^\.L_/ { before[$1] = count; next }
        { count++ }
        $0 ~ pattern { matched = count }
        /BRA/ && $2 in before && matched > before[$2] && !--nth { print count - before[$2] }'
}

# path KERNEL [N...]: the instructions of a warp that passes once through each loop. Of the forward
# branches and the exits that it meets, and that have a condition, it takes only the Nth.
path() {
    code "$1" | awk -F '[():]' -v taken=" ${*:2} " '
        /^\.L_/ { passed[$1]; if ($1 == target) target = ""; next }
        target { next }
        { count++ }
        !/BRA |EXIT/ || (/BRA/ && $2 in passed) || (/^@/ && !index(taken, " " ++met " ")) { next }
        /BRA/ { target = $2; next }
        !has_ended++ { print count }'
}

# is EXPRESSION COUNT [PERCENT]: a formula that spans several kernels or paths may be off by so much.
is() {
    echo "_Static_assert(100 * ($1) >= (100 - ${3:-0}) * ($2) && 100 * ($1) <= (100 + ${3:-0}) * ($2),"
    echo "\"the machine code has $(($2)) for $1\");"
}

# tree NAME KERNEL [N]: the Nth branch is the exit of a warp that does not write the block's sum.
tree() {
    is "$1_LEVEL" "$(loop "$2" BAR)"
    is "AROUND_$1 + $1_LEVEL" "$(path "$2" "${@:3}")"
}

{
    printf '#include "%s"\n' lab/work.h labs/{14_reduction,15_atomics}/instructions.h \
        kernels/{branches,load_then_compute,relax,uneven_loops,convolution/fft,matmul/ladder}.h

    step='COMPUTE_FMAS_A_STEP + COMPUTE_OTHERS_PER_STEP + LOOP_INSTRUCTIONS'
    is "$step" "$(loop wait_for_warp FFMA)"
    is "$step" "$(loop wait_for_block FFMA)"

    # A complex multiplication takes four instructions.
    is 'FFT_PASSES * FFT_INSTRUCTIONS + 4 * FFT_SIDE' "$(count convolve_fft '\bF(ADD|MUL|FMA)\b')"

    pass='BRANCH_FMAS_PER_PASS + LOOP_INSTRUCTIONS'
    is "$pass" "$(loop choose_data FFMA)"
    is "$pass" "$(loop choose_code FFMA)"
    is "BRANCH_SETUP_INSTRUCTIONS + $pass" "$(path choose_data)"
    is "BRANCH_SETUP_INSTRUCTIONS + MOST_BRANCH_PATHS * BRANCH_INSTRUCTIONS_PER_TEST + $pass" \
        "$(path choose_code {3..33})" 3
    pass='UNEVEN_FMAS_PER_PASS + LOOP_INSTRUCTIONS'
    is "$pass" "$(loop uneven_loops FFMA)"
    is "UNEVEN_SETUP_INSTRUCTIONS + $pass" "$(path uneven_loops)"

    tree INTERLEAVED sum_interleaved 2
    tree PACKED sum_packed 2
    tree SEQUENTIAL sum_sequential 2
    tree KOGGE_STONE scan_kogge_stone
    is BRENT_KUNG_LEVEL "$(loop scan_brent_kung BAR)"
    is 'BRENT_KUNG_LEVEL - 1' "$(loop scan_brent_kung BAR 2)"
    is 'AROUND_BRENT_KUNG + 2 * BRENT_KUNG_LEVEL - 1' "$(path scan_brent_kung)"
    # All warps but the first skip the second tree of shuffles, and the writing of the sum.
    is 'AROUND_TESTED_LOADS + PER_TESTED_LOAD' "$(path sum_shuffles 1 2)"
    is 'AROUND_TESTED_LOADS + PER_TESTED_LOAD + FIRST_WARP_OF_SUM' "$(path sum_shuffles)"
    for values in 1 2 4 8 16; do
        is "AROUND_TESTED_LOADS + $values * PER_TESTED_LOAD" "$(path "sum_many_loadsILi${values}E" 1 2)" 5
    done
    is PER_TILE "$(loop sum_wide_loads LDG)"
    is 'AROUND_TILES + PER_TILE' "$(path sum_wide_loads 2 3 4)"
    is SCAN_BY_SHUFFLES "$(path scan_shuffles 1)"
    is 'SCAN_BY_SHUFFLES + FIRST_WARP_OF_SCAN' "$(path scan_shuffles)"

    # A warp with no bin skips the clearing and the merge; one with a single bin, their unrolled loops.
    is GLOBAL_BINS_WARP "$(path global_bins)"
    is BLOCK_BINS_WARP "$(path block_bins 1 3)"
    is 'BLOCK_BINS_WARP + CLEAR_AND_MERGE' "$(path block_bins 3 7)"
    is FEW_BLOCKS_PASS "$(loop few_blocks LDG)"
    is WIDE_LOADS_PASS "$(loop wide_loads LDG)"

    # Lab 16 has step 3 read a float of B, and a quarter of a float4 of A, for each FMA.
    is SMALL_TILE "$(count multiply_shared_tiles FFMA)"
    is 'SMALL_TILE + SMALL_TILE / 4' "$(count multiply_shared_tiles '\bLDS\b')"

    pass='RELAX_ROUND + LOOP_INSTRUCTIONS'
    is "$pass" "$(loop relax FFMA)"
    is "RELAX_OTHER_INSTRUCTIONS + $pass" "$(path relax)"
} >counts.c
cc -fsyntax-only -I"$SOURCE" -I"$SOURCE/common" -I"$SOURCE/common/model/include" counts.c ||
    die "a lab's count is not the machine code's; mend it, and its handout"

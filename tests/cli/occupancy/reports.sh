#!/usr/bin/env bash
# Compiler reports through the command: architectures, flags, and names that must stay text.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

ask --report "$SAMPLES/cuda13_spills_warnings.txt" --threads 256
says " sm_80 8.0 256 64 0 4 32 50% registers [local memory: 312 bytes] [spills: 308 bytes"
ask --report - --threads 256 --format json <"$SAMPLES/msvc_prefix.txt"
says '[ { "kernel": "_Z9lab_shadePfi",' '"local_bytes": 64,' '"cc": "5.2",' '"blocks_per_sm": 6,'
ask --report "$SAMPLES/cuda13_spills_warnings.txt" --kernel spill --threads 256
says "The working" "312 bytes of local memory" "308 bytes of stores"

# The report's barriers count, and so does what the launch adds.
ask --report "$SAMPLES/cuda13_named_barriers.txt" --threads 32 --dynamic-smem 1K --format csv
says "lab_stages,sm_90a,9.0,32,10,0,1024,4,16,16,0.25,barriers,"

# A build that failed for its shared memory is an answer.
ask --gpu T4 --threads 256 --report "$SAMPLES/rejected_by_ptxas.txt"
says "0 blocks per SM" "has 50,176: 1,024 too many" "Give the .cu file"
ask --threads 256 --report "$SAMPLES/rejected_by_nvlink.txt"
says "0 blocks per SM" "has 51,840: 2,688 too many"

# A report's own architecture wins, and --cc serves where there is none.
ask --report "$SAMPLES/pip_indent_cut_short.txt" --cc 7.5 --threads 256 --format csv
says " ,,7.5,256,31," " _Z9lab_spillPVf,sm_80,8.0,"
ask --report "$SAMPLES/cuda13_basic.txt" --cc 9.0 --threads 256 --format csv
says "lab_fill,sm_86,8.6,"
has "$ERR" "compile with -arch=sm_90"
ask --report "$SAMPLES/cuda13_basic.txt" --cc all --format csv
rows 62
ask --report "$SAMPLES/cuda13_several_archs.txt" --kernel lab_fill --cc 12.0 --format csv
rows 1
ask --report "$SAMPLES/cuda13_several_archs.txt" --gpu H100 --threads 256 --grid 2112
says "lab_fill sm_90a 9.0 256 10 0 8 64 100% 2 100%" "lab_fill sm_75 7.5 256 8 0 4 32 100% - -"

# Only --cc can tell whether a bare cubin's figure has the reserve in it.
printf ' Function k:\n  REG:14 STACK:0 SHARED:5248 LOCAL:0 CONSTANT[0]:548\n' >bare.txt
ask --report bare.txt --cc all --threads 256 --format csv
says "k,,8.9,256,14,5248," "k,,9.0,256,14,4224,"

entry() {
    printf "ptxas info : Compiling entry function '%s' for '%s'\n" "$1" "$2"
}
used="ptxas info : Used 32 registers"
printf '%s\n' "$(entry k sm_990)" "$used" >future.txt
refuses "sm_990, an unknown compute capability" --report future.txt
ask --report future.txt --cc 12.0 --format json
says '"compiled_for": "sm_990"' '"estimated": true'
has "$ERR" "estimates by the rules of 12.0"
ask --report - --format csv <<<"$(entry k sm_101) $used"
says "k,sm_101,11.0,"

# For sm_90a, only some toolkits reject more than 48 KB.
large="$(entry k sm_90a) $used, 51840 bytes smem"
ask --report - --threads 256 <<<"$large"
says "4 blocks per SM"
ask --report - --threads 256 <<<"Entry function 'k' uses too much shared data (0xca80 bytes) $large"
says "0 blocks per SM"

printf '%s\n' "$(entry a sm_80)" "$(entry b sm_80)" "$used" "$used" "$(entry c sm_80)" >mixed.txt
ask --report mixed.txt
says "[interleaved]"
has "$ERR" "2 kernels marked interleaved"
has "$ERR" "no figures for 1 kernel"

printf '%s\n' "$(entry $'=k<1, "\\">\033]0;title\a\b\xc2\x9b\xff' sm_80)" "$used" >odd.txt
ask --report odd.txt
says '=k<1, "\">??'
ask --report odd.txt --format csv
says "\"'=k<1, \"\"\\\"\">"
ask --report odd.txt --format json
says '"kernel": "=k<1, \"\\\">\u0008'
lacks "$OUT" $'\xff'

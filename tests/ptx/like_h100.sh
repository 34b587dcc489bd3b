#!/usr/bin/env bash
# Each of programs/ raises no alarm, prints what it printed on a GPU, and has the counts that
# Nsight Compute gave there: requests and sectors exactly, and wavefronts within 2%. It is run as on
# an H100 if h100/ has its recording, and otherwise as on an H200, against h200/.
# usage: like_h100.sh [PATTERN [PATTERN_TO_LEAVE_OUT]]
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
# shellcheck source=programs/list.sh
source "$SOURCE/tests/ptx/programs/list.sh"
needs jq
needs_toolkit
pattern=${1:-.} left_out=${2:-^$}

# Whether a second poll finds a kernel finished depends on its length. In explain it always does.
depends_on_timing='stream is busy: printf("%d\n", cudaEventElapsedTime('
comparable() { grep -vF -- "$depends_on_timing" "$@"; }

# A line is "NAME | exact | HASH" or "NAME | TOLERANCE FLOOR | VALUES".
compare_output() {
    jq -j .program_output "$OUT" | comparable | awk -F ' [|] ?' '
        function size(x) { return x < 0 ? -x : x }
        NR == FNR { wanted[FNR] = $0; lines++; next }
        $0 == wanted[++got] { next }
        {
            split(wanted[got], parts); split($2, leave, " ")
            is_off = NF < 3 || $2 == "exact" || $1 != parts[1] || split($3, ours, " ") != split(parts[3], theirs, " ")
            for (i = 1; i in ours && !is_off; i++)
                is_off = ours[i] != theirs[i] && (ours[i] theirs[i] ~ /nan|inf/ ||
                    size(ours[i] - theirs[i]) > leave[1] * (size(theirs[i]) > leave[2] ? size(theirs[i]) : leave[2]))
            if (is_off) { print (i > 1 ? $1 ": " ours[i - 1] " is not " theirs[i - 1] : $0 " is not " wanted[got]); failed = 1 }
            delete ours; delete theirs
        }
        END { exit failed || got != lines }' <(comparable "$1") -
}

# Exercise 18's blocks poll each other, so on a GPU the number of their loads is a matter of timing.
comparable_counts() {
    if [[ $1 = *_18.csv.gz ]]; then gzip -dc "$1" | grep -v global_op_ld; else gzip -dc "$1"; fi
}

compare_counts() {
    jq -r '.launches[] | .symbol as $kernel | [["ld", .global_load, .shared_load], ["st", .global_store, .shared_store]][] |
        "\($kernel) l1tex__t_requests_pipe_lsu_mem_global_op_\(.[0]).sum \(.[1].requests)",
        "\($kernel) l1tex__t_sectors_pipe_lsu_mem_global_op_\(.[0]).sum \(.[1].sectors)",
        "\($kernel) l1tex__data_pipe_lsu_wavefronts_mem_shared_op_\(.[0]).sum \(.[2].wavefronts)"' "$OUT" >ours.txt
    comparable_counts "$1" | awk -F '","' '
        NR == FNR { split($0, cells, " "); ours[cells[1] " " cells[2]] += cells[3]; next }
        /^"[0-9]/ { gsub(/[",]/, "", $NF); theirs[$5 " " $(NF - 2)] += $NF }
        END {
            for (key in theirs) {
                compared++
                leave = key ~ /wavefronts/ ? 0.02 * theirs[key] : 0
                if (!(key in ours) || ours[key] > theirs[key] + leave || ours[key] < theirs[key] - leave) {
                    print key ": " ours[key] " is not " theirs[key]; failed = 1
                }
            }
            exit failed || !compared
        }' ours.txt -
}

# The two cards have the same SMs, so a program with recordings from both can be run as on either.
card_of() {
    compgen -G "$SOURCE/tests/ptx/h100/$1[._]*" >/dev/null && echo h100 || echo h200
}

try() {
    [[ $1 =~ $pattern && ! $1 =~ $left_out ]] || return 0
    tried=$1
    local card name recorded
    card=$(card_of "$1")
    expect "$([[ $1 =~ refusals|waits ]] && echo 1 || echo 0)" warplab explain --gpu "${card^^}" --full --format json "${@:2}"
    for name in ${recordings[$1]:-$1}; do
        recorded=$SOURCE/tests/ptx/$(card_of "$name")/$name
        [[ -f $recorded.txt || -f $recorded.csv.gz ]] || unlike+=("$name (not recorded)")
        [ ! -f "$recorded.txt" ] || compare_output "$recorded.txt" || unlike+=("$name's output")
        [ ! -f "$recorded.csv.gz" ] || compare_counts "$recorded.csv.gz" || unlike+=("$name's counts")
    done
}
unlike=()
each_program try
[ -n "${tried:-}" ] || die "no program matches $pattern"
[ ${#unlike[@]} = 0 ] || die "unlike the GPU: ${unlike[*]}"

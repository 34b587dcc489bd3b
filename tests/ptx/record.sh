#!/usr/bin/env bash
# Runs programs/ on this machine's GPU, and keeps what they print and what Nsight Compute counts.
# usage: tests/ptx/record.sh FOLDER [NAME...]     such as: tests/ptx/record.sh tests/ptx/h100 idioms labs_03
# like_h100.sh looks for a program's recording in h100/, and then in h200/.
set -euo pipefail
folder=${1:?usage: tests/ptx/record.sh FOLDER [NAME...]}
wanted=" ${*:2} "
SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=programs/list.sh
source "$SOURCE/tests/ptx/programs/list.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$folder" "$scratch/bin"
folder=$(realpath "$folder")
cd "$scratch"

build() {
    local word words=()
    for word in "${@:2}"; do [ "$word" = -- ] || words+=("$word"); done
    [[ $wanted != "  " && $wanted != *" $1"[\ _]* ]] || nvcc -arch=native -lineinfo -t 0 "${words[@]}" -o "bin/$1"
}
in_background() { "$@" & }
each_program in_background build
while [ -n "$(jobs -p)" ]; do wait -n; done

metrics=$(printf '%s,' l1tex__t_{requests,sectors}_pipe_lsu_mem_global_op_{ld,st}.sum \
    l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{ld,st}.sum)
for program in bin/*; do
    whole=${program##*/}
    for name in ${recordings[$whole]:-$whole}; do
        [[ $wanted != *" ${whole}_"* || $wanted = *" $name "* ]] || continue
        command=("$program")
        [ "$name" = "$whole" ] || command+=("${name##*_}")
        "${command[@]}" >"$folder/$name.txt"
        [ -s "$folder/$name.txt" ] || rm "$folder/$name.txt"
        [[ ! $name =~ arithmetic|intrinsics|accesses|idioms|language|textures|refusals|waits|mbarriers ]] || continue
        ncu --clock-control none --cache-control none --metrics "${metrics%,}" --csv --print-units base \
            --print-kernel-base mangled --log-file "$folder/$name.csv" "${command[@]}" >/dev/null
        gzip -9nf "$folder/$name.csv"
    done
done

#!/usr/bin/env bash
# Every launch of every lab fits this card in 2 GB, wherever the knobs stand.
# usage: sizing.sh NVCC CARD ARCHITECTURE
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"
use_card "$2" "$3"

# A line for each knob: its flag, and its lowest, usual and highest value.
list_knobs() {
    "lab$1" --help | sed -n '/^What if/,/^$/p' | tr -s ' \n' ' ' | sed 's/ in steps of [0-9]*//g; s/ --/\n--/g' |
        sed -nE 's/^(--[a-z-]+) .*: ([^ ,]+).* ([^ ]+) \(default: ([^)]+)\).*/\1 \2 \4 \3\n/p' | grep .
}

# A line for each combination of those values, with --quick and without.
list_settings() {
    local settings=("--device=0" "--quick") flag values value
    while read -r flag values; do
        mapfile -t settings < <(for value in $values; do
            printf "%s $flag=$value\n" "${settings[@]}"
        done | sort -u)
    done < <(list_knobs "$1")
    printf '%s\n' "${settings[@]}"
}

# A refusal that the lab did not expect ends it with status 1.
failures=0
for lab in "${LABS[@]}"; do
    mapfile -t settings < <(list_settings "$lab")
    [ "${#settings[@]}" -ge 4 ] || die "found no knobs in the help of $lab"
    for setting in "${settings[@]}"; do
        read -ra flags <<<"$setting"
        if ! pretend "$lab" --out="$lab" "${flags[@]}" >"$OUT" 2>"$ERR"; then
            echo "FAILED: $lab $setting: $(tail -n 2 "$ERR")"
            failures=$((failures + 1))
        else
            grep 'launches accepted' "$ERR" >>"$lab.totals"
        fi
    done
    echo "$lab: ${#settings[@]} settings; the largest: $(sort -n -k 8,8 "$lab.totals" | tail -n 1)"
done
[ "$failures" = 0 ] || die "$failures settings do not fit the $2"

# Only these two labs may try launches that do not fit, and lab 10 has to.
for lab in "${LABS[@]}"; do
    case $lab in
    02_*) ;;
    10_*) lacks "$lab.totals" " 0 refused" ;;
    *) ! grep -v " 0 refused" "$lab.totals" || die "$lab made a launch that was refused" ;;
    esac
done

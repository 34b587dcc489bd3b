#!/usr/bin/env bash
# On the CPU, each answer that an H100 put 15% or more from its goal gets the H100's verdict. This
# also prints how far the predicted speeds are from the recorded ones.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs_toolkit
here=$SOURCE/tests/exercise/answers

# They are graded as one class per lab, so that each starter's time is predicted only once.
"$here/write.sh" "${LABS[@]}"
for lab in "${LABS[@]}"; do
    [ -e "${lab%%_*}.solution.cu" ] || continue
    for file in "${lab%%_*}".*.cu; do
        install -D "$file" "class_$lab/${file%.cu}/$lab/exercise.cu"
    done
    expect 0 without_gpu warplab grade "class_$lab" --out "marks_$lab" "$lab"
    for check in "marks_$lab"/*/checks/"$lab.txt"; do
        echo "$(cut -d/ -f2 <<<"$check") | $(grep -oE '[0-9.]+ times the starter|[0-9]+% of the card' "$check" | head -n 1) |" \
            "$(sed -nE 's/^(output|goal) = //p' "$check" | xargs) |" \
            "$(grep -oP 'least_(speedup|copy_share) = \K[0-9.]+' "$SOURCE/labs/$lab/checker.c")"
    done
done >cpu.txt

# A goal may have moved since the recording, so the recorded speed is held against today's. A
# pipeline has a second goal, of which only the verdict was recorded.
awk -F ' \\| ' '
    function speed(words) { return words ~ /%/ ? words / 100 : words + 0 }
    FILENAME == "cpu.txt" { predicted[$1] = speed($2); got[$1] = $3; goal[$1] = $4; next }
    {
        wanted = $3 ~ /^Kernel passed/ ? "passed passed" : $3 ~ /: right, but/ ? "passed failed" : "failed failed"
        is_close = 0
        if (speed($2) > 0 && $1 !~ /^17/ && $3 ~ /passed|but it (runs|reaches)/) {
            wanted = speed($2) >= goal[$1] ? "passed passed" : "passed failed"
            is_close = speed($2) > 0.85 * goal[$1] && speed($2) < 1.15 * goal[$1]
        }
        if (got[$1] != wanted) {
            print (is_close ? "close: " : "WRONG: ") $1, "has", got[$1], "at", predicted[$1], "where the H100 measured", $2
            has_wrong = has_wrong || !is_close
        }
        if (speed($2) > 0 && predicted[$1] > 0 && !($1 ~ /starter$/ && $2 ~ /starter/)) {
            print speed($2) / predicted[$1] >"ratios.txt"
        }
    }
    END { exit has_wrong }' cpu.txt "$here/h100.txt" || die "the model and the H100 disagree"

awk '{ print ($1 > 1 ? $1 - 1 : 1 - $1), ($1 > 1 ? $1 : 1 / $1) }' ratios.txt | sort -g | awk '
    { errors[NR] = $1; within += $2 <= 1.5; worst = $2 > worst ? $2 : worst }
    END { printf "%d answers: median error %.1f%%, %d within 1.5x, worst %.2fx\n", NR, 100 * errors[int((NR + 1) / 2)], within, worst }'

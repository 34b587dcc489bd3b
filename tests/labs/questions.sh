#!/usr/bin/env bash
# Every question of every lab comes with a few real lines of its kernel, and gives nothing away.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"

# has_real_code SCREEN: each line stands, up to its comment, in the file that is named above it.
has_real_code() {
    sed -n '4,/^$/p' "$1" | awk -v source="$SOURCE" '
        /^\/\/ [a-z0-9_]+, in / { file = source "/" $NF
            while ((getline line <file) > 0) { sub(/ *\/\/.*/, "", line); known[file, line] }
            close(file); next }
        /^ *(\.\.\.)?$/ { is_cut = is_cut || (NR == 16 && NF); next }
        /\/\/|\/\*/ || !((file, $0) in known) { print; failed = 1 }
        { lines++ }
        END { exit failed || is_cut || lines < 1 || NR > 17 }' || die "$1 lacks real code: $(cat "$1")"
}

# is_shuffled SCREEN TABLE: of three or more, the measurements neither only rise nor only fall.
is_shuffled() {
    sed -n '/Rank these/,/^[^ G]/s/^    //p' "$1" | sed 's/    /\n/g' >listed
    awk -F, -v is_ladder="$(grep -c 'gain over' "$1")" '
        NR == FNR { sub(/^[0-9]\. /, ""); sub(/ per SM$/, " an SM"); name[++n] = $0; next }
        /^# chart_x:/ { x = substr($0, 12) } /^# chart_measured:/ { y = substr($0, 19) } /^#/ { next }
        !seen++ { for (i = 1; i <= NF; i++) place[$i] = i; next }
        !($place[x] in value) { value[$place[x]] = before && is_ladder ? $place[y] / before : $place[y]
                                cases++; before = $place[y] }
        END { for (i = 1; i <= n; i++) if (!(name[i] in value)) exit 1
              for (i = 2; i <= n; i++) { # A difference of 2% is a tie.
                  rises += value[name[i]] > 1.02 * value[name[i - 1]]
                  falls += value[name[i]] < 0.98 * value[name[i - 1]] }
              exit n != cases - is_ladder || (n > 2 && !(rises && falls)) }' listed "$2" ||
        die "$1 does not list all cases, or lists them in the order of the answer: $(cat "$1")"
}

rankings=0
for card in h100 h200; do
    for lab in "${LABS[@]}"; do
        expect 0 unplotted "lab$lab" --replay=$card --step --out="$lab" </dev/null
        # A question's screen runs from its title to the next one.
        awk '/^[0-9]+\.[0-9]+ [A-Z]/ { file = seen[$1]++ ? "/dev/null" : $1; print "" >file }
             file { print >file }' "$OUT"
        number=0
        read -ra tables < <(sed -n 's/^# tables: //p' "$lab/${lab}_claims.csv")
        for table in "${tables[@]}"; do
            screen=$((10#${lab%%_*})).$((++number))
            file=$lab/${lab}_$table.csv
            [ "$table" != main ] || file=$lab/$lab.csv
            [ "$table" != counters ] || continue
            has_real_code "$screen"
            lacks "$screen" "$(sed -n 's/^# finding: //p' "$file")"
            grep -q '^Guess first\. [A-Z]' "$screen" || die "$screen does not say what to guess"
            if grep -q 'Rank these' "$screen"; then
                is_shuffled "$screen" "$file"
                rankings=$((rankings + 1))
            fi
        done
    done
done
[ $rankings -ge 30 ] || die "only $rankings rankings were found"

# A ladder's result answers what was asked, for times and for rates.
has 16.1 "gain over the step before"
expect 0 unplotted warplab run 15.3 16
grep -qE '^ +bins per block .* 26\.15x$' "$OUT" || die "no gain of a rate in $(cat "$OUT")"
grep -qE '^ +coalesced .* 13\.06x$' "$OUT" || die "no gain of a time in $(cat "$OUT")"

# The page has the same lines, before the fold with the answer.
sed -n '/<h3>Six kernels/,/<details/p' results/16_matmul.html >before_fold
has before_fold "sum += p.a[row * p.k + k]"

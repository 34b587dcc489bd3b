#!/usr/bin/env bash
# Emptying some cells of a recording may remove figures, but never changes one.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs jq

# replay LAB NAME: keeps what it prints in NAME.json, and its findings in NAME.found.
replay() {
    local status=0
    unplotted "lab$1" --replay=mine --out=out --format json 2>"$ERR" >replay.json || status=$?
    [ $status != 2 ] || return 2
    [ $status = 0 ] || die "$2 gave status $status: $(cat "$ERR")"
    mv replay.json "$2.json"
    awk -v name="$2.json" '/^# heading:/ { heading = substr($0, 12) }
         /^# finding:/ && substr($0, 12) != heading { print name, $0 }' out/"$1"*.csv >"$2.found"
}

# Prints every figure of these replays that is not a gap, one per line, after its file and its place.
figures() {
    jq -r 'input_filename as $file | .labs[0] |
        (.claims[] | select(.measured != null) | "\($file) \(.id) \(.measured)"),
        (.tables | to_entries[] | .key as $table | .value | to_entries[] | .key as $row |
         .value | to_entries[] | select(.value != null and .value != "") |
         "\($file) \($table) \($row) \(.key) \(.value)")' "$@"
    cat "${@/%.json/.found}"
}

# empty_cells FILE COLUMN_NUMBER CONDITION: in the rows for which awk finds the condition true.
empty_cells() {
    awk -F, -v OFS=, -v column="$2" '/^# rows:/ { rows = substr($0, 9) + 0 }
        /^#/ || !seen++ { print; next } { row++ } '"$3"' { $column = "" } { print }' \
        "whole/${1#mine/}" >"$1"
}

tried=0
for lab in "${LABS[@]}"; do
    rm -rf whole mine gaps out
    mkdir whole gaps
    # Only a table of hundreds of rows loses any.
    for table in "$RECORDED/h100/$lab"*.csv; do
        [[ $table == *_claims.csv ]] || sampled "$table" 200 >"whole/${table##*/}"
    done
    cp -r whole mine
    replay "$lab" whole
    for table in mine/*.csv; do
        number=0
        for column in $(grep -v -m 1 '^#' "$table" | tr , ' '); do
            number=$((number + 1))
            case $column in *predicted* | spread_pct | kernel | curve) continue ;; esac
            for rows in 'row>1' 'row<rows'; do
                empty_cells "$table" $number "$rows"
                # Without a setting, the file is refused.
                replay "$lab" "gaps/${table#mine/}-without-$column-where-$rows" || break
                tried=$((tried + 1))
            done
        done
        cp "whole/${table#mine/}" mine
    done
    changed=$(figures whole.json gaps/*.json | awk '{ figure = substr($0, length($1) + 2) }
        $1 == "whole.json" { known[figure] } $1 != "whole.json" { found[$0] = figure }
        END { for (line in found) if (!(found[line] in known)) print line }')
    [ -z "$changed" ] || die "a gap changed a figure: $changed"
done
[ $tried -gt 200 ] || die "only $tried gaps were tried"

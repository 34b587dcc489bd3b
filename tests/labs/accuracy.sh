#!/usr/bin/env bash
# Each lab's predictions are as near to the recordings as docs/measurements.md says, and the README's
# shares are true. After changing a prediction on purpose, or recording again, copy the new rows there.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
page=$SOURCE/docs/measurements.md

for recording in "$RECORDED"/*/; do
    card=$(basename "$recording")
    # Whether the benchmark's target is met is not this test's question.
    WARPLAB_BUILD=$BUILD "$SOURCE/tests/bench/predictions.sh" "$card" >scores || [ $? = 2 ]
    grep '^| [0-9]' scores >"$card.rows"
    sed -nE '$s/(\w+): ([0-9]+ of [0-9]+).*(\(.*%\)).* by (.*)/| \U\1\E | \2 \3 | \4 |/p' scores >>totals
done

paste ./*.rows | sed 's/\t| [0-9]* |//g' | cat - totals >found
sed -n '/^## Accuracy/,/^## /p' "$page" | grep -E '^\| \w+ \| [0-9]+ of ' >published
diff published found || die "the predictions' accuracy is not what $page says"

tr '\n' ' ' <"$SOURCE/README.md" >readme
has readme "$(LC_ALL=C awk -F '[(%]' '{ printf "%s%.0f%%", (NR > 1 ? " and " : ""), $2 }' totals) of the"

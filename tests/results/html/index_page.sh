#!/usr/bin/env bash
# index.html leads to a page for every recorded lab, which has its plots, its data and its code.
# shellcheck source=../../support/script.sh
. "$(dirname "$0")/../../support/script.sh"
# shellcheck source=../../support/recordings.sh
. "$SOURCE/tests/support/recordings.sh"
# shellcheck source=folds.sh
. "$SOURCE/tests/results/html/folds.sh"
page=results/index.html

mapfile -t labs < <(basename -s _claims.csv "$RECORDING"/*_claims.csv)
expect 0 warplab run --replay "${labs[@]}"
is_self_contained $page
has $page "<h1>$(key "$RECORDING/01_shared_memory.csv" gpu)"
has $page "<dd>$(printf %.0f "$(key results/01_shared_memory.csv copy_gb_s)") GB/s</dd>"
shown=$(cat results/*_claims.csv | grep -c ',shown,$')
[ "$(grep -c '✓ shown' $page)" = "$shown" ] || die "the verdicts differ from the files'"
lacks $page "Not in this folder"
for lab in "${labs[@]}"; do
    has $page "href=\"./$lab.html\""
    is_self_contained "results/$lab.html"
    has "results/$lab.html" 'href="./index.html"'
    unfolded $page >way_in
    has way_in "$(key "results/${lab}_claims.csv" question | as_html)"

    # Until a fold is opened, neither page has a claim, a finding or a number from a table.
    unfolded "results/$lab.html" >>way_in
    lacks way_in '✓ shown'
    lacks way_in 'class="data"'
    has "results/$lab.html" '✓ shown'
    for table in "results/$lab"*.csv; do
        [[ $table != *_claims.csv ]] || continue
        has way_in "$(key "$table" question | as_html)"
        [[ $table != *_counters.csv ]] || continue
        has "results/$lab.html" "$(key "$table" finding | as_html)"
        lacks way_in "$(key "$table" finding | as_html)"
        [ -f "${table%.csv}.svg" ] || continue
        base64 -w 0 "${table%.csv}.svg" >digits
        grep -qFf digits "results/$lab.html" || die "the plot of $table is not on its page"
        ! grep -qFf digits way_in || die "the plot of $table is not folded"
    done
done
for file in results/*.html; do
    [ "$(grep -o 'mark">RECORDED' "$file" | wc -l)" = 1 ] || die "$file does not say RECORDED once"
done

cat results/[0-9]*.html >all_labs
page=all_labs

# Every function that a lab names is found, and is the real source, line for line.
lacks $page "has no source for"
functions=$(for file in results/*_claims.csv; do key "$file" kernels; done | wc -w)
[ "$(grep -c '"code"><figcaption>' $page)" = "$functions" ] || die "not $functions excerpts"
for ((n = 1; n <= functions; n++)); do
    awk -v n=$n '/"code"><figcaption>/ { seen++ } seen == n { print; if (/<\/pre>/) exit }' $page |
        sed 's/<[^>]*>//g' >excerpt
    read -r file _ line <excerpt
    sed -n "$line,+$(($(wc -l <excerpt) - 2))p" "$SOURCE/${file%,}" | as_html |
        cmp - <(tail -n +2 excerpt) || die "the excerpt of $file differs from it"
done

# The tuning table is cut short, and says where the rest is.
has $page "the first 40 of $(key results/08_block_shape_tuning.csv rows) rows"
has $page 'href="./08_block_shape_tuning.csv"'

# Without gnuplot the findings and the open tables tell the story, and without cmark-gfm the handout
# is a link.
expect 0 env PATH="$BUILD/bin" warplab run 4 --replay --out plain
has "$ERR" "open 04_coalescing.html"
page=plain/04_coalescing.html
lacks $page "<img"
has $page "<details open>"
has $page "$(key plain/04_coalescing.csv finding | as_html)"
has $page "$(key plain/04_coalescing_claims.csv question | as_html)"
has $page "install cmark-gfm"
has $page 'href="./04_coalescing_README.md"'
cmp plain/04_coalescing_README.md "$SOURCE/labs/04_coalescing/README.md"
has plain/index.html "Not in this folder yet: 01_shared_memory, "

# A damaged lab is named, and the others stay.
page=results/index.html
sed -i '$d' results/04_coalescing.csv
expect 0 warplab run 5 --replay
has $page "LEFT OUT</b> Lab 04_coalescing has a file"
lacks $page 'id="lab04'
has $page 'id="lab03'

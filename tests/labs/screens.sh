#!/usr/bin/env bash
# Every screen of --step fits 100 columns by 30 rows, and holds one experiment.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs gnuplot

# fits COMMAND...: a screen ends with its prompt, and takes in what goes to standard error.
fits() {
    plotted "$@" --step </dev/null >shown 2>&1 || die "$* failed: $(tail shown)"
    awk 'function fail(why) { print "screen " screens + 1 " " why ": " $0; failed = 1 }
         length > 100 { fail("is too wide") }
         ++rows == 31 { fail("is too long") }
         /^[0-9]+\.[0-9]+ [^+|]/ && ++titles == 2 { fail("has two experiments") }
         /^Guess first/ && has_opening { fail("has the question of the lab, which may tell the answer") }
         /^==== Lab/ { has_opening = 1 }
         /^Press Enter/ { screens++; rows = titles = has_opening = 0 }
         END { exit failed || screens < 1 }' shown || die "$* --step does not fit"
}

for recording in "$RECORDED"/*/; do
    # A lab has a folder to itself, or it would write the pages of all the labs before it again.
    for lab in "${LABS[@]}"; do
        fits "lab$lab" --replay="$(basename "$recording")" --counters --out="apart/$lab"
        cat shown
    done >all_shown
    mv all_shown shown
    # Each experiment has a question of its own, and comes to a result.
    tables=$(find apart -name '*.csv' ! -name '*_claims.csv' | wc -l)
    [ "$(grep -c '^Guess first' shown)" = "$tables" ] || die "not $tables questions"
    [ "$(grep -c '^Press Enter to see the recording' shown)" = "$tables" ] || die "a result is missing"
    ! grep -LE '^# question: .{20,}\?.{0,40}$' apart/*/*.csv | grep -v _claims || die "no question"
done

# The longest tables that the knobs can ask for.
fits warplab run 1 --replay --threads 32
fits warplab run 4 --replay --max-stride 128
fits warplab run 9 --replay --threads 256 --waves 4

# The longest questions, under what a what-if has to say first.
fits warplab run 3.1 --replay --length 8
fits warplab run 10.1 --replay --threads 512

# A long card's name with every mark beside it takes a second line from the chart.
copy_recording 07_latency_hiding mine
for file in mine/*.csv; do
    edit "$file" 's/^# quick: 0/# quick: 1/; s/^# gpu: .*/& with a much longer name than most/'
done
fits warplab run --replay=mine
has shown "QUICK"
has shown "o measured"

# So does the overview, with the marks of a card that ran hot.
rm -r mine results
mkdir mine
cp "$RECORDED"/h100/{09,11}_*.csv mine
for file in mine/09_*.csv; do
    edit "$file" 's/^# end_clock_ghz: .*/# end_clock_ghz: 1.2/'
done
unplotted warplab run --replay=mine 2>/dev/null | sed -n '/Overview/,$p' >overview
[ "$(wc -L <overview)" -le 100 ] || die "the overview is too wide: $(cat overview)"
grep -A 1 'THROTTLED clock' overview >throttled
has throttled 09_grid_waves
lacks throttled 11_textures
has overview 11_textures

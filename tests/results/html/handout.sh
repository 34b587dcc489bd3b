#!/usr/bin/env bash
# A lab's page holds its handout, with the pictures, this run's plots, and the answers folded.
# shellcheck source=../../support/script.sh
. "$(dirname "$0")/../../support/script.sh"
# shellcheck source=../../support/recordings.sh
. "$SOURCE/tests/support/recordings.sh"
# shellcheck source=folds.sh
. "$SOURCE/tests/results/html/folds.sh"
needs cmark-gfm
needs gnuplot

# Every real handout is whole on its page: no heading and no picture is lost.
expect 0 warplab run --replay --out real
for lab in "${LABS[@]}"; do
    handout=$SOURCE/labs/$lab/README.md page=real/$lab.html
    sed -n '/<main>/,/<\/main>/p' "$page" >main
    [ "$(grep -o '<h2>' main | wc -l)" = "$(grep -c '^## ' "$handout")" ] || die "$page lacks a heading"
    [ "$(grep -c '<img ' main)" = "$(grep -c '!\[' "$handout")" ] || die "$page lacks a picture"
    lacks "$page" "This run has no such plot"
    # The history quotes results, so it is folded like them.
    unfolded main | sed -n '/<h2>History/,$p' >history
    has history "History and curiosities"
    lacks history "<p>"
    for place in $(grep -oP 'href="#\K[^"]+' "$page" || true); do
        has "$page" "id=\"$place\""
    done
done
has real/01_shared_memory.html '<a href="./07_latency_hiding.html">' # That lab ran later.

# The rest takes a copy of warplab with a handout of the test's own.
lab=share/warplab/labs/11_textures
mkdir -p bin $lab/pictures share/warplab/solutions
cp "$BUILD"/bin/{warplab,lab04_coalescing,lab11_textures} bin
ln -s "$SOURCE"/{common,docs,kernels,plots} share/warplab
echo '<svg xmlns="http://www.w3.org/2000/svg"><!-- lanes --></svg>' >$lab/pictures/lanes.svg
echo '<svg xmlns="http://www.w3.org/2000/svg"><!-- solved --></svg>' >share/warplab/solutions/x.svg
cat >$lab/README.md <<'END'
# Lab 11: The title

Opening words, <script>alert(1)</script> and [a trap](javascript:alert(2)).

![Lanes "over" <sectors> & banks](pictures/lanes.svg)

![Solved](../../solutions/x.svg) ![Around](pictures/../../../solutions/x.svg)

See [lab 4](../04_coalescing/README.md), [lab 5](../05_bank_conflicts/README.md) and
[the kernel](../../kernels/box_sum.cu).

```cuda kernels/box_sum.cu
slow<<<1, 32>>>(a && b); // &lt;
```

<!-- A comment may stand between the two. -->

```cuda
fast(threadIdx.x);
```

```sh
alone
```

## What happens

![Times](../../docs/figures/11_textures.svg)

## A telling heading

The explanation.

## Exercise

Mend it.
END
page=results/11_textures.html
expect 0 bin/lab04_coalescing --replay
expect 0 bin/lab11_textures --replay=h200
is_self_contained $page
lacks $page "javascript"
lacks $page "The title"
has $page "The text quotes an H100"
lacks results/04_coalescing.html "cmark-gfm" # It has no handout here, which is no fault.

unfolded $page >seen
has seen "Opening words"
has seen "Mend it."
has seen "$(base64 -w 0 $lab/pictures/lanes.svg)"
has seen "<figcaption>Lanes &#34;over&#34; &#60;sectors&#62; &#38; banks</figcaption>"
lacks $page "$(base64 -w 0 share/warplab/solutions/x.svg)"
for hidden in "A telling heading" "The explanation." 'alt="Times"'; do
    has $page "$hidden"
    lacks seen "$hidden"
done
grep 'alt="Times"' $page >line
images line
cmp image_1.svg results/11_textures.svg || die "the plot is not this run's"

has seen '<a href="./04_coalescing.html">lab 4</a>'
has seen '<a data-file="labs/05_bank_conflicts/README.md">lab 5</a>'
has seen '<a href="#kernels/box_sum.cu">the kernel</a>'
has $page '<pre id="kernels/box_sum.cu">'

tr -d '\n' <seen | grep -oP '<div class="pair">.*?</div>' >pair
has pair 'slow&#60;&#60;&#60;1, 32&#62;&#62;&#62;(a &#38;&#38; b); <i>// &#38;lt;</i>'
has pair 'fast(<b>threadIdx</b>.x);'
lacks pair alone

# Without that heading, the plot still is folded; without an exercise, the fold still ends.
cp $lab/README.md whole.md
for lost in "What happens" Exercise; do
    grep -v "^## $lost" whole.md >$lab/README.md
    expect 0 bin/lab11_textures --replay
    unfolded $page >seen
    has $page 'alt="Times"'
    lacks seen 'alt="Times"'
    has seen "The code that matters"
done

# Without gnuplot the handout keeps its own plot, and says so.
ln -s "$(command -v cmark-gfm)" bin
expect 0 env PATH="$SCRATCH/bin" bin/lab11_textures --replay --out=plain
has plain/11_textures.html "This run has no such plot"

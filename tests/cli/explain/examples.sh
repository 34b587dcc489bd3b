#!/usr/bin/env bash
# The shipped examples say what the README says that they do, and make pages.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs gnuplot
needs nvdisasm
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
examples=$SOURCE/docs/examples/explain
picture() { grep -oP 'base64,\K[^"]*' page/index.html | uniq | sed -n "$1p" | base64 -d >picture.svg; }

expect 0 warplab explain "$examples/brighten.cu" --out page
sed -n '/^\$ .*explain docs/,/^```/p' "$SOURCE/README.md" | sed '1d; $d' >quoted
[ -s quoted ] || die "the README shows no example"
# Its times may differ a little with the compiler.
without_times() { sed -E 's/ *[0-9.]+( us|x)/ T/g' "$1"; }
without_times "$OUT" >printed
while IFS= read -r line; do has printed "$line"; done < <(without_times quoted)
awk '$1 == "brighten" { us[n++] = $3 } END { exit !(n == 2 && us[0] < 1.25 * us[1] && us[1] < 1.25 * us[0]) }' \
    quoted "$OUT" || die "the README's time is out of date"
has page/index.html '<td>brighten</td>'
picture 1
has picture.svg "The GPU's work takes"
picture 2
has picture.svg 'FLOP/B'
has picture.svg 'brighten'
picture 3
has picture.svg 'One request takes 32 sectors, where 4 would do'
has picture.svg 'from byte 4096'

sed 's|tile\[x\]\[y\];|& // <script>alert(1)</script>|; s|Element 1|<img src=x> &|' "$examples/transpose.cu" >'<b>.cu'
expect 0 warplab explain '<b>.cu' --out page
says '1. Bank conflicts, line 9'
says 'Nothing to fix here'
has page/index.html '&#60;script&#62;'
has page/index.html '&#60;img src=x&#62; Element 1'
lacks page/index.html '<script'
lacks page/index.html '<b>.cu'
picture 3
has picture.svg 'One request takes 32 wavefronts, where 1 would do'

expect 1 warplab explain "$examples/sum.cu"
says 'with no __syncwarp() or __syncthreads() between them'
says '1. Contended atomics'

echo mine >page/index.html
expect 2 warplab explain "$examples/sum.cu" --out page
has page/index.html mine

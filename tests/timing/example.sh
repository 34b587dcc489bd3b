#!/usr/bin/env bash
# The worked example in docs/timing.md has the model's own figures.
# shellcheck source=../support/course.sh
source "$(dirname "$0")/../support/course.sh"
needs jq
needs_toolkit
warplab explain "$SOURCE/docs/examples/saxpy.cu" --gpu H100 --format json >report.json || die "it has a fault"
[ "$(jq .predicted_us report.json)" != null ] || skip "needs nvdisasm"

for cause in issue l1 l2 dram latency dispatch launch; do
    us=$(printf %.1f "$(jq ".launches[0].alone_us.$cause" report.json)")
    grep -qE "^\| .$cause. \|.* $us \|$" "$SOURCE/docs/timing.md" || die "$cause takes $us microseconds"
done
has "$SOURCE/docs/timing.md" "the prediction is $(jq '.launches[0].predicted_us | round' report.json) microseconds"

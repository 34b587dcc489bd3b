#!/usr/bin/env bash
# A program that ends badly is told where and why, and a limit is named when it is the cause.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
needs jq
needs addr2line
needs_toolkit
export CUDA_VISIBLE_DEVICES=''
cp "$SOURCE/tests/cli/explain/endings.cu" .
line_of() { grep -n "// $1\$" endings.cu | cut -d: -f1; }
holds() { jq -e "$1" "$OUT" >/dev/null || die "not true: $1: $(jq -c 'del(.launches)' "$OUT")"; }
limited() (ulimit -S "$1" "$2" && "${@:3}")

expect 1 limited -s 4096 warplab explain endings.cu --args stack
says "on line $(line_of stack). It ran out of stack, which \`ulimit -s\` limits to 4,096 KiB"

expect 0 warplab explain endings.cu --args sampled --format json
holds ".faults == [] and .skipped_cpu_seconds > 60 and (.doubtful_faults | map([.kind, .line])) == [[\"abort\", $(line_of sampled)]]"
says 'give the program a smaller size; --full would need about'
says 'so this says nothing against the kernels'
same "$(grep -oE 'SAMPLED|Assertion|crashed' "$ERR" | xargs)" 'SAMPLED Assertion'

# A launch of some seconds runs whole if the program reads its result, even after a warm-up.
expect 0 warplab explain endings.cu --args whole --format json
holds '.results_void == false'

expect 1 warplab explain endings.cu --args thread --format json
holds ".launches == [] and (.faults | map([.kind, .line])) == [[\"abort\", $(line_of thread)]]"

# A child's exit is not the program's.
expect 0 warplab explain endings.cu --args fork

# AddressSanitizer cannot start under such a limit.
if limited -v 4194304 warplab --version >/dev/null 2>&1; then
    expect 2 limited -v 4194304 warplab explain endings.cu --args memory
    says "was refused memory. \`ulimit -v\` limits a process to 4,096 MiB"
fi

#!/usr/bin/env bash
# Stands in for the nvcc in $REAL_NVCC. `check` and `explain` compile with --keep, and the tests give
# them the same few files again and again, so what such a call leaves is kept in $COMPILER_CACHE.
set -euo pipefail
[[ " $* " = *" --keep "* ]] || exec "$REAL_NVCC" "$@"
export LC_ALL=C
folder=. source=${!#} previous=
for word; do
    [ "$previous" != --keep-dir ] || folder=$word
    previous=$word
done
[[ -f $source && $source = *.cu ]] || exec "$REAL_NVCC" "$@"

# Each scratch folder's random name becomes a fixed one of the same length, which suits a binary too.
hide='' restore='' rest="$PWD $*" count=0
while [[ $rest =~ (tmp\.|warplab-)([A-Za-z0-9]{6,10})([/\ ]|$) ]]; do
    name=${BASH_REMATCH[1]}${BASH_REMATCH[2]}
    number=$((count++))@@@@@@@@@
    number=${BASH_REMATCH[1]}${number:0:${#BASH_REMATCH[2]}}
    hide+="s/$name/$number/g;" restore+="s/$number/$name/g;" rest=${rest//$name/}
done
digest() { sed "$hide" | md5sum; }

# check's file includes the answer beside it. That is part of the key, so that all answers are kept.
key=$({ ls -lL "$REAL_NVCC" && echo "$PWD $* ${NVCC_APPEND_FLAGS:-} ${NVCC_PREPEND_FLAGS:-}" &&
    cat "$source" && { [ "$folder" != . ] || cat ./*.cu; }; } | digest)
entry=$COMPILER_CACHE/${key%% *}
included_digest() { xargs -r -d '\n' cat -- <"$folder/.included" 2>&1 | digest; }

if [ -f "$entry" ]; then
    gzip -dc "$entry" | sed "$restore" | tar -x -m -C "$folder"
    if [ "$(included_digest || true)" = "$(<"$folder/.digest")" ]; then
        exec cat "$folder/.said"
    fi
    tar -tzf "$entry" | env -C "$folder" xargs -d '\n' rm -f --
fi

CCACHE_DISABLE=1 "$REAL_NVCC" "$@" 2>&1 | tee "$folder/.said"
# The system's headers, and the toolkit's, which nvcc finds from its own folder, do not change.
sed -nE '\,^# 1 "(/usr/(include|lib)/|.*/bin/\.\./),d; s/^# 1 "([^<].*[^/])"[ 134]*$/\1/p' "$folder"/*.ii |
    sort -u >"$folder/.included"
keep() {
    local new=$entry.$$ preprocessed=cpp4
    [ "$folder" != . ] || preprocessed=cpp1
    included_digest >"$folder/.digest" && cd "$folder" && shopt -s nullglob &&
        tar -c .said .included .digest ./*.{o,ptx,cubin,"$preprocessed".ii} | sed "$hide" | gzip -1 >"$new" &&
        mv "$new" "$entry"
}
keep 2>/dev/null || true # A test may have filled the disk, or limited a file's size.

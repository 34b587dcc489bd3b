#!/usr/bin/env bash
# Stands in for the nvdisasm in $REAL_NVDISASM, which takes half a second to start, and keeps its
# listings in $COMPILER_CACHE. Two cubins of one source differ only in its path and date, which are
# in a section that the listing does not use.
set -euo pipefail
new=$(mktemp "$COMPILER_CACHE/new.XXXXXX")
trap 'rm -f "$new"' EXIT
objcopy -I elf64-little -R .debug_line "${!#}" "$new" 2>/dev/null || cp "${!#}" "$new"
key=$({ echo "$REAL_NVDISASM" "${@:1:$#-1}" && cat "$new"; } | sha256sum)
listing=$COMPILER_CACHE/${key%% *}
if [ ! -e "$listing" ]; then
    "$REAL_NVDISASM" "$@" >"$new"
    mv "$new" "$listing"
fi
cat "$listing"

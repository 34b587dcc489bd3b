#!/usr/bin/env bash
# Stands in for the nvdisasm in $REAL_NVDISASM, which takes half a second to start, and keeps its
# listings in the build folder. Two cubins of one source differ only in its path and date, which are
# in a section that the listing does not use.
set -euo pipefail
mkdir -p "$BUILD/tests/listings"
new=$(mktemp "$BUILD/tests/listings/new.XXXXXX")
trap 'rm -f "$new"' EXIT
objcopy -I elf64-little -R .debug_line "${!#}" "$new" 2>/dev/null || cp "${!#}" "$new"
key=$({ echo "$REAL_NVDISASM" "${@:1:$#-1}" && cat "$new"; } | sha256sum)
listing=$BUILD/tests/listings/${key%% *}
if [ ! -e "$listing" ]; then
    "$REAL_NVDISASM" "$@" >"$new"
    mv "$new" "$listing"
fi
cat "$listing"

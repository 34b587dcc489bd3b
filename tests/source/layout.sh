#!/usr/bin/env bash
# The tree is as docs/source.md says: includes run down its table, and common/ knows no lab.
# shellcheck source=../support/script.sh
. "$(dirname "$0")/../support/script.sh"
cd "$SOURCE"

mapfile -t layers < <(sed -nE 's,^\| .common/([a-z]+)/. \|.*,\1,p' docs/source.md)
[ "$(printf '%s\n' "${layers[@]}" | sort)" = "$(ls common)" ] || die "the map and common/ differ"
[ "${#layers[@]}" -le 9 ] || die "common/ has more than nine folders"

above='labs|cli|kernels'
for layer in "${layers[@]}"; do
    ! grep -rnE "#include \"($above)/" "common/$layer" || die "common/$layer includes from above"
    above+="|${layer/model/warplab}"
done
! grep -rnE '#include "(labs|kernels)/' cli || die "a command includes a lab"
! grep -rnE '\b[Ll]abs? [0-9]{2}\b' common || die "common/ knows a particular lab"

# The commands' folders may use each other, but never in a circle. What lies in cli/ itself is
# shared, and only a command's own file may reach into a folder.
grep -roP '#include "cli/\K\w+(?=/)' cli/*/ | sed -E 's,^cli/(\w+)/.*:,\1 ,' | tsort >/dev/null ||
    die "cli/'s folders include each other in a circle"
for header in cli/*.h; do
    ! grep -nE '#include "cli/\w+/' "${header%.h}".[ch] || die "$header uses a command's folder"
done

twice=$(grep -rhoP '^\} \K\w+(?=;)' --include='*.h' common cli | sort | uniq -d)
[ -z "$twice" ] || die "two types are named $twice"

for kernel in kernels/*.cu kernels/*/; do
    has kernels/README.md "($(basename "$kernel"))"
done

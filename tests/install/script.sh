#!/usr/bin/env bash
# ./warplab in a fresh copy, on a machine that lacks gnuplot and Check. Nothing real is installed.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
unset WARPLAB_BUILD
copy="$SCRATCH/my course"
mkdir -p "$copy/labs" "$copy/tests"
cp -r "$SOURCE"/{CMakeLists.txt,LICENSE,warplab,cli,cmake,common,docs,kernels,plots} "$copy"
cp -r "$SOURCE"/labs/{CMakeLists.txt,02_*,11_*} "$copy/labs"
cp -r "$SOURCE"/tests/{CMakeLists.txt,support,base} "$copy/tests"

# A PATH with all of this machine's programs, but for a few.
mkdir programs
IFS=: read -ra folders <<<"$PATH"
for folder in "${folders[@]:1}"; do
    find "$folder/" -mindepth 1 -maxdepth 1 -exec cp -sn -t programs {} + 2>/dev/null || true
done
rm -f programs/{gnuplot,pkg-config,pkgconf,apt-get,sudo,id}
export PATH=$SCRATCH/programs
hash -r
stand_in pkg-config "exit 1"
stand_in apt-get "echo \"\$*\" >>'$SCRATCH/installed'; exit 100"
stand_in sudo "echo \"sudo \$*\" >>'$SCRATCH/installed'; exit 1"

# Unoptimised and without CUDA, it builds in a fraction of the time.
expect 0 cmake -S "$copy" -B "$copy/build" -DWARPLAB_CUDA=OFF

# A command that launches no kernel does not wait for the labs.
expect 0 "$copy/warplab" list
[ "$(ls "$copy/build/bin")" = warplab ] || die "list built $(ls "$copy/build/bin")"

# Without root, and with nobody to ask, it names the package and goes on.
stand_in id "echo 1000"
expect 0 "$copy/warplab" run </dev/null
has "$ERR" "sudo apt-get install gnuplot-nox"
has "$ERR" "no kernels in it"
has "$OUT" RECORDED
has results/11_textures.csv "# source: recorded"
[ ! -e installed ] || die "it tried to install without leave: $(cat installed)"

# Without Check, the tests that need it count as skipped.
expect 0 "$copy/warplab" test </dev/null
has "$ERR" "gnuplot-nox check"
has "$OUT" "base/files (Skipped)"

# Root installs, but only once; and a user at a terminal is asked first.
stand_in id "echo 0"
rm "$copy/build/.packages-tried"
expect 0 "$copy/warplab" run 11
expect 0 "$copy/warplab" run 11
[ "$(grep -c 'install .*gnuplot-nox$' installed)" = 1 ] || die "not once: $(cat installed)"
if command -v script >/dev/null; then
    stand_in id "echo 1000"
    for answer in n y; do
        lacks installed sudo
        rm "$copy/build/.packages-tried"
        expect 0 script -qec "'$copy/warplab' run 11" /dev/null <<<"$answer"
        has "$OUT" "with sudo apt-get? [y/N]"
    done
    has installed "sudo env DEBIAN_FRONTEND=noninteractive apt-get"
fi

# A lab that does not compile neither runs as it was nor stops the other.
rm -r results
echo "a mistake" >>"$copy/labs/02_registers/lab.c"
expect 1 "$copy/warplab" run
has "$ERR" "02_registers/lab.c"
has "$ERR" "did not finish, for the reasons above: 02_registers"
[[ -e results/11_textures.csv && ! -e results/02_registers.csv ]] || die "$(ls results)"
expect 0 "$copy/warplab" run 11
expect 1 "$copy/warplab" test
cp "$SOURCE/labs/02_registers/lab.c" "$copy/labs/02_registers"
expect 0 "$copy/warplab" run

# After a mistake in what they share, nothing stale runs.
for file in common/lab/print.c labs/CMakeLists.txt; do
    echo "a mistake" >>"$copy/$file"
    expect 1 "$copy/warplab" run 11
    has "$ERR" "$file"
    lacks "$OUT" Claims
done

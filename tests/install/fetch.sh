#!/usr/bin/env bash
# When ./warplab fetches NVIDIA's compiler, and what it leaves behind. pip, CMake and nvidia-smi are
# stand-ins here; bare_machine.sh does the real thing.
# shellcheck source=../support/labs.sh
. "$(dirname "$0")/../support/labs.sh"
needs script
[[ ! -e /dev/nvidiactl && ! -e /dev/nvmap ]] || skip "needs a machine with no GPU"
unset WARPLAB_BUILD WARPLAB_FETCH CUDACXX CUDA_HOME CUDA_PATH
export XDG_CACHE_HOME="$SCRATCH/my cache"
mkdir -p cmake build/bin
cp "$SOURCE/warplab" .
sed 's,/usr/local/cuda\|/opt/cuda,/no/cuda,g' "$SOURCE/cmake/toolkit.sh" >cmake/toolkit.sh
ln -s "$(type -P echo)" build/bin/warplab
fetched=$(bash cmake/toolkit.sh folder)

stand_in nvcc "echo 'release 11.5, V11.5.119'" # Too old to count.
stand_in nvidia-smi "exit 9"
stand_in apt-get "exit 100"
stand_in sudo "exit 1"
stand_in cmake "[ \$1 != -S ] || echo \"no card: \${WARPLAB_NO_CARD:-}.\" >configured"
echo "gnuplot-nox" >build/.packages-tried

# pip_ends_with SCRIPT: a pip that unpacks a compiler, and then runs that.
pip_ends_with() {
    # shellcheck disable=SC2016 # The stand-in expands these.
    stand_in python3 '[ "$3" = install ] || exit 0
        while [ "$1" != --target ]; do shift; done
        mkdir -p "$2"/{nvidia/cu13/{bin,lib},nvcc.dist-info}
        printf "#!/bin/sh\necho release 13.0\n" >"$2/nvidia/cu13/bin/nvcc"
        chmod +x "$2/nvidia/cu13/bin/nvcc"
        '"$1"
}
nothing_is_kept() {
    [ -z "$(ls -A "${fetched%/*}" 2>/dev/null)" ] || die "the cache has $(ls -A "${fetched%/*}")"
}
# is_fetched: and then no longer.
is_fetched() {
    [ "$(bash cmake/toolkit.sh find)" = "$fetched/bin/nvcc" ] || die "nvcc was not fetched: $(cat "$ERR")"
    rm -r "$fetched"
    nothing_is_kept
}
exec </dev/null

pip_ends_with "exit 0"
for command in list run doctor "check 3 --worksheet" "explain --help" "occupancy --cc 9.0"; do
    # shellcheck disable=SC2086
    expect 0 ./warplab $command
    lacks "$ERR" nvcc
    nothing_is_kept
done
for command in "check 3" "explain a.cu" "grade class" self-check "occupancy a.cu --cc 9.0"; do
    # shellcheck disable=SC2086
    expect 0 ./warplab $command
    has "$ERR" "110 MB to download, and 280 MB in $fetched"
    has "$OUT" "$command"
    expect 0 ./warplab check 3
    lacks "$ERR" nvcc
    is_fetched
done

# It can be told not to, and it asks on a terminal. The command runs all the same.
CUDACXX=/my/nvcc expect 0 ./warplab check 3
WARPLAB_FETCH=no expect 0 ./warplab check 3
has "$ERR" "since WARPLAB_FETCH is no"
has "$OUT" "check 3"
WARPLAB_FETCH=0 expect 0 ./warplab check 3
has "$ERR" "make it yes or no"
expect 0 script -qec "./warplab check 3" /dev/null <<<n
has "$OUT" "fetch it? [Y/n]"
nothing_is_kept
expect 0 script -qec "./warplab check 3" /dev/null <<<y
is_fetched
WARPLAB_FETCH=yes expect 0 script -qec "./warplab check 3" /dev/null
lacks "$OUT" "fetch it?"
is_fetched

# Offline, interrupted, overtaken by another fetch, and with nowhere to write.
pip_ends_with "exit 1"
expect 0 ./warplab check 3
has "$ERR" "nothing was kept"
has "$ERR" "going on without nvcc"
nothing_is_kept
for signal in HUP TERM; do
    pip_ends_with "kill -$signal \$PPID"
    expect 130 env --default-signal bash cmake/toolkit.sh fetch
    nothing_is_kept
done
pip_ends_with "kill -KILL \$PPID"
expect 137 bash cmake/toolkit.sh fetch
expect 1 bash cmake/toolkit.sh find
touch -d "2 days ago" "$fetched".partial.*
pip_ends_with "cp -r \"\$2/nvidia/cu13\" '$fetched'"
expect 0 bash cmake/toolkit.sh fetch
is_fetched
XDG_CACHE_HOME=$SCRATCH/warplab expect 1 bash cmake/toolkit.sh fetch
has "$ERR" "set XDG_CACHE_HOME"

# With a driver and no toolkit, the same wheels build the labs, if they serve that card and driver.
pip_ends_with "exit 0"
for card in "8.6, 550.54.14" "6.1, 580.65.06"; do
    stand_in nvidia-smi "echo '$card'"
    expect 0 ./warplab run
    has "$ERR" "needs compute capability 7.5 and driver 580; this machine has $card"
    has configured "no card: other."
    nothing_is_kept
    expect 0 ./warplab check 3
    has configured "no card: other."
    is_fetched
done
stand_in nvidia-smi "echo '12.0, 580.65.06'"
expect 0 ./warplab run
has configured "no card: ."
is_fetched

stand_in uname "echo Darwin"
expect 1 ./warplab run
has "$ERR" "On macOS or Windows, open this folder in its dev container"

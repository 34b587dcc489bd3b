#!/usr/bin/env bash
# From a clone in a path with spaces to a tarball and a .deb, which work once the clone is gone.
# usage: packages.sh CMAKE CPACK
# shellcheck source=../support/script.sh
. "$(dirname "$0")/../support/script.sh"
# shellcheck source=common.sh
. "$SOURCE/tests/install/common.sh"
cmake=$1 cpack=$2
needs git
needs dpkg-shlibdeps
git -C "$SOURCE" rev-parse HEAD >/dev/null 2>&1 || skip "needs a git checkout"

# The repository to clone holds the working tree as it is now, so that a test needs no commit.
origin=(git --git-dir="$SCRATCH/origin.git" --work-tree="$SOURCE")
expect 0 git init --bare origin.git
expect 0 "${origin[@]}" add --all
expect 0 "${origin[@]}" -c user.name=test -c user.email= -c commit.gpgsign=false commit -m Test

# Even a private clone must give packages that everyone can read.
clone="$SCRATCH/my clones/warp lab"
(
    umask 077
    expect 0 git clone "file://$SCRATCH/origin.git" "$clone"
    cd "$clone"
    expect 0 "$cmake" -B build -DWARPLAB_CUDA=OFF
    expect 0 env -u WARPLAB_BUILD ./warplab run 4
    has results/index.html 'id="lab04_coalescing"'
    expect 0 "$cpack" --config build/CPackConfig.cmake -B "$SCRATCH/packages"
)
rm -rf "my clones" packages/_CPack_Packages

expect 0 dpkg-deb --field packages/warplab_*.deb
has "$OUT" "Version: $(warplab --version | cut -d' ' -f2)"
has "$OUT" "Depends: libc6"
has "$OUT" "Recommends: gnuplot"
expect 0 dpkg-deb --extract packages/warplab_*.deb root
chmod go+rx root
try_installation "$SCRATCH/root/usr"

mkdir -m 755 "from a tarball"
tar -xpf packages/warplab-*.tar.gz -C "from a tarball" --strip-components=1
diff -r root/usr "from a tarball" || die "the two packages differ"
try_installation "$SCRATCH/from a tarball"

# The installed files are enough for the students' copy to build, and to be installed in turn.
expect 0 "$cmake" -S "$home/my course" -B "$home/my course/build" -DWARPLAB_CUDA=OFF
expect 0 "$cmake" --build "$home/my course/build"
expect 0 "$cmake" --install "$home/my course/build" --prefix students
expect 0 students/bin/warplab run
has results/index.html 'id="lab04_coalescing"'
[ ! -e students/share/warplab/solutions ] || die "the students' installation has the solutions"

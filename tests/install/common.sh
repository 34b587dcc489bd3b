# shellcheck shell=bash
# Sourced after script.sh: tries an installation as a learner who owns none of it.

# Root can write anywhere, so it lets the user "nobody" do the work.
learner=()
if [ "$(id -u)" = 0 ]; then
    needs setpriv
    learner=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    chmod go+rx "$SCRATCH"
    "${learner[@]}" test -x "$SCRATCH" || skip "no other user can be taken on, or reach $SCRATCH"
fi

# as_learner STATUS COMMAND...: in $home, with no card in sight and nothing of the build's.
as_learner() {
    expect "$1" "${learner[@]}" env -i -C "$home" HOME="$home" CUDA_VISIBLE_DEVICES= \
        PATH="$home/bin:/usr/local/bin:/usr/bin:/bin" "${@:2}"
}

# try_installation PREFIX
try_installation() {
    local prefix=$1 lab
    home=$(mktemp -d "$SCRATCH/a learner's home.XXX")
    chmod a+rwx "$home"
    chmod -R a-w "$prefix"
    [ -z "$(find "$prefix" -type l -o ! -perm -o=r)" ] || die "$prefix has links or private files"
    ! grep -rIlF -e "$SOURCE/" -e "$SCRATCH" "$prefix" || die "an installed file names a path"
    as_learner 1 touch "$prefix/share/warplab/proof"

    # The program is reached through a link, as from ~/bin.
    as_learner 0 mkdir bin
    as_learner 0 ln -s "$prefix/bin/warplab" bin/warplab
    as_learner 0 warplab --version
    has "$OUT" "$(warplab --version)"
    as_learner 0 warplab run
    for lab in "${LABS[@]}"; do
        has "$home/results/index.html" "<section id=\"lab$lab\">"
    done
    has "$home/results/04_coalescing.html" "<figcaption>kernels/"
    has "$home/results/index.html" "@media print"
    as_learner 0 warplab compare results h100 --lab 4
    if [ -x /usr/bin/gnuplot ]; then
        has "$home/results/04_coalescing.svg" RECORDED
        has "$home/results/compare/compare_04_coalescing.svg" RECORDED
    fi
    as_learner 0 warplab occupancy --cc 9.0 --threads 256 --regs 33
    has "$OUT" "75% occupancy"
    has "$prefix/share/man/man1/warplab.1" ".TH WARPLAB 1"

    if [ -x /usr/local/cuda/bin/nvcc ]; then
        as_learner 0 warplab explain "$prefix/share/warplab/docs/examples/explain/brighten.cu"
        has "$OUT" "sectors per request 32, ideally 4"
    fi

    as_learner 0 warplab start 3

    as_learner 0 test -w work/03_local_memory/exercise.cu
    as_learner 0 warplab handout "my course" 4
    as_learner 0 test -x "my course/warplab" -a -w "my course/labs/04_coalescing/lab.c"
    [ ! -e "$home/my course/solutions" ] || die "the handout has the solutions"
}

# shellcheck shell=bash
# Sourced by the script tests of the labs, in place of script.sh.
# shellcheck source=script.sh
. "$(dirname "${BASH_SOURCE[0]}")/script.sh"
unset NO_COLOR DISPLAY WAYLAND_DISPLAY

export RECORDED=$SOURCE/plots/recorded

# unplotted PROGRAM ARGUMENT...: runs it with nothing on the PATH, and so with no gnuplot.
unplotted() {
    PATH=$BUILD/bin "$@"
}

# copy_recording LAB FOLDER: a fresh copy of the H100's files, which stands for a user's own run.
copy_recording() {
    rm -rf "$2"
    mkdir -p "$2"
    cp "$RECORDED/h100/$1"*.csv "$2"
}

# edit FILE SED_SCRIPT: changes a results file on purpose, as docs/results.md says to.
edit() {
    sed -i -E -e '/^# checksum:/d' -e "$2" "$1"
}

# set_column FILE COLUMN VALUE: the same for every cell of a column. No cell may hold a comma.
set_column() {
    COLUMN=$2 VALUE=$3 awk -F, -v OFS=, '/^# checksum:/ { next } /^#/ { print; next }
        !seen++ { for (i = 1; i <= NF; i++) if ($i == ENVIRON["COLUMN"]) c = i; print; next }
        { $c = ENVIRON["VALUE"]; print } END { exit !c }' "$1" >"$1.new" || die "no $2 in $1"
    mv "$1.new" "$1"
}

# holds FILE FILTER: jq finds the filter true of the file.
holds() {
    jq -e "$2" "$1" >/dev/null || die "not true of $1: $2"
}

# fingerprint FOLDER: the name and the checksum of each file in it, hidden ones too.
fingerprint() {
    (cd "$1" && find . -mindepth 1 \( -type f -exec cksum {} + -o -print \) | sort)
}

# stand_in NAME SCRIPT: puts a shell script of that name first on the PATH.
stand_in() {
    mkdir -p "$SCRATCH/.bin"
    printf '#!%s\n%s\n' "$BASH" "$2" >"$SCRATCH/.bin/$1"
    chmod +x "$SCRATCH/.bin/$1"
    PATH=$SCRATCH/.bin:$PATH
}

# sampled FILE ROWS: prints a results file with at most that many of its rows, evenly spread.
sampled() {
    awk -v most="$2" '/^# (checksum|rows):/ { next } /^#/ { print; next } { row[n++] = $0 }
        END { step = int((n - 2) / most) + 1; for (i = 1; i < n; i += step) count++
              print "# rows: " count; print row[0]
              for (i = 1; i < n; i += step) print row[i] }' "$1"
}

# plotted PROGRAM ARGUMENT...: runs it with gnuplot alone on the PATH, and so with no handouts.
plotted() {
    [ -e "$SCRATCH/.plotter" ] || { mkdir "$SCRATCH/.plotter" && ln -s "$(command -v gnuplot)" "$SCRATCH/.plotter"; }
    PATH=$BUILD/bin:$SCRATCH/.plotter "$@"
}

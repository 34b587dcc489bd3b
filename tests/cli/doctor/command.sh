#!/usr/bin/env bash
# warplab doctor asks the real programs, or the fakes that stand in their place.
# shellcheck source=../../support/script.sh
. "$(dirname "$0")/../../support/script.sh"

# fake NAME SCRIPT
fake() {
    printf '#!/bin/sh\n%s\n' "$2" >"tools/$1"
    chmod +x "tools/$1"
}

# doctor STATUS: with no card in sight and only the fakes. Its lines are joined again in "report".
doctor() {
    expect "$1" env CUDA_VISIBLE_DEVICES= CUDACXX="$SCRATCH/tools/nvcc" PATH="$SCRATCH/tools" \
        "$BUILD/bin/warplab" doctor
    tr -s ' \n' ' ' <"$OUT" >report
}

mkdir tools
fake nvidia-smi 'echo No devices were found; exit 6'
doctor 0
has report "GPU gap none found -> The labs replay"
has report "toolkit gap there is no CUDA Toolkit"
has report "gnuplot gap none found -> For plots, install"
has report "cmark-gfm gap none found -> Install the package cmark-gfm. Without it, a lab's page links"
has report "unzip gap none found -> Install the package unzip"
has report " zip gap none found -> Install the package zip"
has report "will replay recordings"
labs=$(find "$SOURCE/labs" -name lab.c | wc -l)
has report "labs ok $labs of $labs"

fake nvidia-smi 'echo "Some Card, 550.1"'
fake gnuplot 'printf "no \033[31m library\n"; exit 127'
fake unzip 'echo "unzip: invalid option -- Z"; exit 1'
# shellcheck disable=SC2016 # The fake expands it.
fake nvcc 'case $1 in --version) echo "release 12.3, V12" ;; --list-gpu-code) echo sm_80 ;;
    *) echo "gcc: No such file or directory"; exit 1 ;; esac'
doctor 1
has report "Some Card"
has report "driver ok 550.1"
has report "gnuplot gap it does not run: no ?[31m library"
has report "unzip gap it does not run: unzip: invalid option"
has report "toolkit gap CUDA 12.3"
has report "it cannot compile: gcc: No such file or directory"
has report "Mend each FAULT"

if command -v gnuplot >/dev/null; then
    ln -sf "$(command -v gnuplot)" tools/gnuplot
    doctor 1
    has report "gnuplot ok $(gnuplot --version | cut -d' ' -f2), with SVG"
fi

for tool in cmark-gfm unzip zip; do
    if command -v $tool >/dev/null; then
        ln -sf "$(command -v $tool)" tools/$tool
        doctor 1
        has report "$tool ok"
    fi
done

expect 2 warplab doctor --device -1
expect 2 warplab doctor now

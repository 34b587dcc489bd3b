#!/usr/bin/env bash
# Finds a CUDA compiler, or fetches NVIDIA's own wheels of one into the user's cache.
#   toolkit.sh find      prints the nvcc to use; with none of CUDA 12.0 or newer, the status is 1
#   toolkit.sh fetch     fetches the wheels, unless they are there; WARPLAB_FETCH=yes or no answers
#   toolkit.sh folder    prints where they go
set -euo pipefail

wheels=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/toolkit.txt
folder=${XDG_CACHE_HOME:-${HOME:-}/.cache}/warplab/cuda-13.0-$(uname -m)

say() {
    echo "warplab: $*" >&2
}

stop() {
    say "$@"
    exit 1
}

# NVIDIA's installer does not put nvcc on the PATH.
find_nvcc() {
    local nvcc
    for nvcc in ${CUDA_HOME:+"$CUDA_HOME/bin/nvcc"} ${CUDA_PATH:+"$CUDA_PATH/bin/nvcc"} nvcc \
        {/usr/local/cuda,/opt/cuda,"$folder"}/bin/nvcc; do
        if [[ $("$nvcc" --version 2>/dev/null) =~ release\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 12)); then
            command -v "$nvcc"
            return
        fi
    done
    return 1
}

ask_leave() {
    local answer=${WARPLAB_FETCH:-}
    [[ $answer =~ ^(yes|no|)$ ]] || stop "WARPLAB_FETCH is '$answer'; make it yes or no, or unset it"
    [ "$answer" != no ] || stop "NVIDIA's compiler is not fetched, since WARPLAB_FETCH is no"
    say "pip can fetch NVIDIA's compiler (nvcc, CUDA 13.0) from PyPI, under NVIDIA's licence:" \
        "110 MB to download, and 280 MB in $folder. WARPLAB_FETCH=no forbids that."
    if [[ -z $answer && -t 0 && -t 2 ]]; then
        read -r -p "warplab: fetch it? [Y/n] " answer || answer=no
        [[ $answer =~ ^([yY]|$) ]] || stop "nothing was fetched"
    fi
}

# All is put together beside the folder and then renamed, so the folder is whole or not there.
fetch() {
    [ ! -x "$folder/bin/nvcc" ] || return 0
    [[ $(uname -m) =~ ^(x86_64|aarch64)$ ]] || stop "NVIDIA has no wheels of nvcc for $(uname -m)"
    ask_leave
    python3 -m pip --version >/dev/null 2>&1 ||
        stop "that needs pip. Install it with: sudo apt-get install python3-pip"
    { mkdir -p "${folder%/*}" && partial=$(mktemp -d "$folder.partial.XXXXXX"); } ||
        stop "cannot write to ${folder%/*}; set XDG_CACHE_HOME to a folder of your own"
    trap 'rm -rf "$partial"' EXIT
    trap 'exit 130' HUP INT TERM
    # What a power cut left behind.
    find "${folder%/*}" -maxdepth 1 -name '*.partial.*' -mtime +0 -exec rm -rf {} +

    TMPDIR=$partial PIP_USER=no PIP_REQUIRE_VIRTUALENV=no PIP_ROOT_USER_ACTION=ignore \
        python3 -m pip install --disable-pip-version-check --no-input --no-cache-dir --retries 2 \
        --no-deps --only-binary :all: --require-hashes --target "$partial/site" -r "$wheels" >&2 ||
        stop "pip failed, for the reason above, and nothing was kept. Try again with a network and" \
            "600 MB free, or install the CUDA Toolkit 12.0 or newer."

    # The wheels lack two links that nvcc and other projects' CMake look for.
    local toolkit=$partial/site/nvidia/cu13
    ln -s lib "$toolkit/lib64"
    ln -s libcudart.so.13 "$toolkit/lib/libcudart.so"
    mv "$partial"/site/*.dist-info "$toolkit" # They hold the licences.
    mv -T "$toolkit" "$folder" 2>/dev/null || [ -x "$folder/bin/nvcc" ] || # Another fetch was first.
        stop "$folder is in the way; delete it, and try again"
    say "fetched $folder/bin/nvcc"
}

case $#:${1:-} in
1:find) find_nvcc ;;
1:fetch) fetch ;;
1:folder) echo "$folder" ;;
*)
    say "usage: toolkit.sh find | fetch | folder"
    exit 2
    ;;
esac

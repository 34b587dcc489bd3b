#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image. It installs what is
# missing and builds warplab from the students' copy that was packed with it.
set -euo pipefail
cd "$(dirname "$0")"
export DEBIAN_FRONTEND=noninteractive

install_packages() {
    apt-get update
    apt-get install -y --no-install-recommends "$@"
}

for tool in cmake g++ jq make unzip; do
    command -v "$tool" >/dev/null || install_packages cmake g++ jq make unzip
done

# Ubuntu 22.04's own toolkit is too old, so the compiler comes from NVIDIA's wheels. It needs no GPU.
if ! bash cmake/toolkit.sh find; then
    python3 -m pip --version || install_packages ca-certificates python3-pip
    WARPLAB_FETCH=yes bash cmake/toolkit.sh fetch
fi

cmake -B build
cmake --build build --target warplab

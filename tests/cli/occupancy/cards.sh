#!/usr/bin/env bash
# Cards by the names that CUDA and nvidia-smi print. An unsure SM count is left out.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

while IFS='|' read -r name expected; do
    ask --gpu "$name" --threads 256 --grid 1000 --format csv
    found=$(tail -n 1 "$OUT" | cut -d, -f1,14)
    [ "$found" = "$expected" ] || die "$name has the capability and SMs $found, not $expected"
done <<'END'
NVIDIA GeForce RTX 4060 Laptop GPU|8.9,24
rtx 4090 mobile|8.9,76
NVIDIA GeForce RTX 5090 Laptop GPU|12.0,
GeForce RTX 2070 with Max-Q Design|7.5,
GTX 1650 Ti|7.5,
Tesla V100S-PCIE-32GB|7.0,
Orin|8.7,
NVIDIA A100 80GB PCIe MIG 1g.10gb|8.0,14
NVIDIA H100 80GB HBM3 MIG 1g.10gb|9.0,
NVIDIA A800 80GB PCIe|8.0,
NVIDIA Tegra X1|5.3,
NVIDIA RTX PRO 6000 Blackwell Workstation Edition|12.0,188
NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition|12.0,
END

ask --gpu "rtx5090 laptop" --threads 256 --grid 1000
says "RTX 5090 Laptop (compute capability 12.0" "SM count is not known"
refuses "unknown GPU" --gpu "GTX 960 Mobile" # Its capability is not the desktop card's.
refuses "unknown GPU" --gpu Laptop

#!/usr/bin/env bash
# Every kernel compiles for this architecture. The stand-in runtime goes by the compiler's reports.
# usage: compile.sh NVCC ARCHITECTURE
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"
use_card any "$2"
has "$STAND_IN_KERNELS/ptxas.txt" "for 'sm_$2'"

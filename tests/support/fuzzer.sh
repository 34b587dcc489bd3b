# shellcheck shell=bash
# Sourced by the fuzzers' scripts, in place of support/script.sh.
# shellcheck source=script.sh
source "$(dirname "${BASH_SOURCE[0]}")/script.sh"
needs clang

# build_fuzzer FILE...: makes ./fuzzer of them and of common/base, under ASan and UBSan.
build_fuzzer() {
    local flags=(-std=c11 -D_GNU_SOURCE '-DWARPLAB_VERSION=""' -g1 -O1
        "-fsanitize=fuzzer,address,undefined" -fno-sanitize-recover=all)
    echo 'int LLVMFuzzerTestOneInput(const char *data, long size) { return 0; }' >probe.c
    clang "${flags[@]}" probe.c -o probe || skip "needs clang's libFuzzer and sanitizer runtimes"
    clang "${flags[@]}" -I "$SOURCE/common" -I "$SOURCE/common/model/include" "$@" \
        "$SOURCE"/common/base/*.c -lm -o fuzzer
}

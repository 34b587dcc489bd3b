#!/usr/bin/env bash
# Fuzzes the results reader under ASan and UBSan.
# usage: tests/results/fuzz.sh [LIBFUZZER_OPTION...], such as -max_total_time=600
# An input that fails is printed, and saved in the folder that this was started from.
start=$PWD
# shellcheck source=../support/fuzzer.sh
. "$(dirname "$0")/../support/fuzzer.sh"
build_fuzzer "$SOURCE/tests/results/fuzz_reader.c" \
    "$SOURCE"/common/results/{csv_table,csv_reader,print_table,print_words,folder}.c

# Without its checksum a changed file is still accepted, and so reaches the printing.
mkdir corpus
for file in "$SOURCE"/tests/released/format1/results/*.csv; do
    grep -E '^[^#]|^# (format|rows|chart_)' "$file" >"corpus/$(basename "$file")"
done
cp "$SOURCE/tests/released/format1/results/11_textures.csv" corpus/whole
printf '# format: 1\r\n# gpu: a,b\r\n# rows: 1\r\na;b\r\n"=x ""y""";1,5\r\n' >corpus/semicolons
./fuzzer corpus -artifact_prefix="$start/" -close_fd_mask=1 -timeout=60 -verbosity=0 \
    -print_final_stats=1 "$@"

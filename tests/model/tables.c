// The model against its two reference tables: NVIDIA's figures, and public worked cases.
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "support/suite.h"
#include "warplab/occupancy.h"

// Neither file has quoted cells.
static Strings split(const char *text, const char *separators) {
    Strings parts = {0};
    for (;; text++) {
        char *part = format_string("%.*s", (int)strcspn(text, separators), text);
        strings_add(&parts, part);
        text += strlen(part);
        free(part);
        if (*text == '\0' || same_string(text, "\n")) {
            return parts;
        }
    }
}

typedef struct {
    Strings header, cells;
} Row;

static Row read_row(const char *path, size_t index, size_t row_count) {
    Text file = {0};
    ck_assert(read_file(path, 1 << 20, &file));
    Strings lines = split(file.bytes, "\n");
    ck_assert_uint_eq(lines.count, row_count + 1);
    const Row row = {split(lines.items[0], ","), split(lines.items[index + 1], ",")};
    ck_assert_uint_eq(row.cells.count, row.header.count);
    strings_free(&lines);
    text_free(&file);
    return row;
}

static void row_free(Row *row) {
    strings_free(&row->header);
    strings_free(&row->cells);
}

static const char *cell(const Row *row, const char *column) {
    size_t i = 0;
    while (i + 1 < row->header.count && !same_string(row->header.items[i], column)) {
        i++;
    }
    ck_assert_str_eq(row->header.items[i], column);
    return row->cells.items[i];
}

static int32_t number(const Row *row, const char *column) {
    return (int32_t)strtol(cell(row, column), NULL, 10);
}

static const WlArch *arch_of(const Row *row) {
    const char *capability = cell(row, "cc");
    const WlArch *arch = wl_arch_find(number(row, "cc"), capability[strlen(capability) - 1] - '0');
    ck_assert_ptr_nonnull(arch);
    return arch;
}

enum { CASES = 21, CAPABILITIES = 31 };

START_TEST(a_public_case_comes_out_as_published) {
    Row row = read_row("cases.csv", (size_t)_i, CASES);
    const WlKernel kernel = {.threads = number(&row, "threads"),
                             .registers = number(&row, "regs"),
                             .static_smem = number(&row, "static_smem"),
                             .dynamic_smem = number(&row, "dynamic_smem")};
    const WlOccupancy result = wl_occupancy(arch_of(&row), &kernel);
    ck_assert_int_eq(result.blocks_per_sm, number(&row, "blocks"));
    Strings limiters = split(cell(&row, "limiter"), "+");
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        ck_assert_int_eq(wl_is_limiter(&result, resource),
                         strings_contain(&limiters, wl_resource_name(resource)));
    }
    strings_free(&limiters);
    row_free(&row);
}
END_TEST

static void check_register_rules(const Row *row, const WlArch *arch) {
    Text doubled = {0};
    for (int32_t registers = 1; registers <= arch->max_regs_per_thread; registers++) {
        const WlOccupancy result =
            wl_occupancy(arch, &(WlKernel){.threads = 64, .registers = registers});
        if (result.register_unit != arch->reg_alloc_unit) {
            ck_assert_int_eq(result.register_unit, 128);
            text_printf(&doubled, "%s%d", doubled.length ? ";" : "", registers);
        }
        ck_assert_str_eq(result.registers_per_warp ? "warp" : "block",
                         cell(row, "reg_alloc_granularity"));
    }
    ck_assert_str_eq(text_string(&doubled), cell(row, "reg_counts_with_unit_128"));
    text_free(&doubled);
}

#define CHECK_COLUMN(field) ck_assert_int_eq(arch->field, number(&row, #field))

START_TEST(a_capability_has_the_reference_figures) {
    Row row = read_row("architectures.csv", (size_t)_i, CAPABILITIES);
    const WlArch *arch = arch_of(&row);
    ck_assert_uint_eq(wl_arch_count(), CAPABILITIES);
    ck_assert_ptr_eq(arch, wl_arch_at((size_t)_i));
    ck_assert_str_eq(arch->family, cell(&row, "family"));
    CHECK_COLUMN(max_threads_per_block);
    CHECK_COLUMN(max_warps_per_sm);
    CHECK_COLUMN(max_blocks_per_sm);
    CHECK_COLUMN(regs_per_sm);
    CHECK_COLUMN(max_regs_per_block);
    CHECK_COLUMN(max_regs_per_thread);
    CHECK_COLUMN(reg_alloc_unit);
    CHECK_COLUMN(warp_alloc_granularity);
    CHECK_COLUMN(launch_check_warp_multiple);
    CHECK_COLUMN(smem_per_sm);
    CHECK_COLUMN(max_smem_per_block);
    CHECK_COLUMN(max_smem_per_block_optin);
    CHECK_COLUMN(smem_alloc_unit);
    CHECK_COLUMN(reserved_smem_per_block);
    CHECK_COLUMN(smem_param_header);
    CHECK_COLUMN(max_barriers_per_block);
    CHECK_COLUMN(smem_banks);
    ck_assert_int_eq(arch->barriers_per_sm, number(&row, "barriers_limit_occupancy")
                                                ? number(&row, "barriers_per_sm")
                                                : 0);
    Text carveouts = {0};
    for (int32_t i = 0; i < arch->carveout_count; i++) {
        text_printf(&carveouts, "%s%d", i ? ";" : "", arch->carveouts_kib[i]);
    }
    ck_assert_str_eq(text_string(&carveouts), cell(&row, "smem_carveouts_kib"));
    text_free(&carveouts);
    check_register_rules(&row, arch);
    row_free(&row);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_public_case_comes_out_as_published, 0, CASES);
    tcase_add_loop_test(tests, a_capability_has_the_reference_figures, 0, CAPABILITIES);
}

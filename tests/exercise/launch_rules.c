#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "exercise/launch_rules.h"
#include "support/suite.h"

static const struct {
    int32_t block[3], grid[3];
    int32_t registers, dynamic_smem;
    Breach breach;
    const char *words;
} launches[] = {
    {{1024, 1, 1}, {INT32_MAX, 65535, 65535}, 64, 49152, BREAKS_NO_RULE, "fits"},
    {{32, 0, 1}, {1, 1, 1}, 32, 0, BLOCK_EMPTY, "0 threads in y"},
    {{32, 1, 1}, {-1, -1, 1}, 32, 0, GRID_EMPTY, "-1 blocks in x"},
    {{65536, 65536, 1}, {1, 1, 1}, 32, 0, BLOCK_TOO_LARGE, "4294967296 threads"},
    {{INT32_MAX, INT32_MAX, INT32_MAX}, {1, 1, 1}, 32, 0, BLOCK_TOO_LARGE, "the limit is 1024"},
    {{1, 1, 65}, {1, 1, 1}, 32, 0, BLOCK_TOO_DEEP, "65 threads deep"},
    {{1024, 1, 1}, {1, 65536, 1}, 65, 0, GRID_TOO_LARGE, "end at 65535"},
    {{32, 1, 1}, {1, 1, 1}, 32, 232449, SHARED_TOO_LARGE, "room for 232448"},
    {{32, 1, 1}, {1, 1, 1}, 32, 49153, SHARED_WITHOUT_OPT_IN, "may have 49152"},
    {{1024, 1, 1}, {1, 1, 1}, 65, 0, TOO_MANY_REGISTERS, "needs 73728 registers"},
    {{32, 1, 1}, {1, 1, 1}, 256, 0, KERNEL_CANNOT_COMPILE, "too many registers per thread"},
};

START_TEST(the_first_broken_rule_is_named_with_its_numbers) {
    const int32_t *block = launches[_i].block;
    const int32_t *grid = launches[_i].grid;
    const PlannedLaunch launch = {
        .arch = wl_arch_find(9, 0),
        .kernel = {.registers = launches[_i].registers, .dynamic_smem = launches[_i].dynamic_smem},
        .block = shape_of(block[0], block[1], block[2]),
        .grid = shape_of(grid[0], grid[1], grid[2]),
        .most_dynamic_smem = &(int32_t){49152}};
    ck_assert_int_eq(first_breach(&launch), launches[_i].breach);
    char *words = describe_breach(&launch);
    ck_assert_msg(strstr(words, launches[_i].words), "%s", words);
    free(words);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_first_broken_rule_is_named_with_its_numbers, 0,
                        COUNT_OF(launches));
}

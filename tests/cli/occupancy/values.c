#include "cli/values.h"
#include "base/memory.h"
#include "compiler/target.h"
#include "support/suite.h"

enum { REFUSED = -1 };

typedef struct {
    const char *typed;
    int64_t meant;
} Spelling;

// clang-format off
static const Spelling sizes[] = {
    {"0", 0}, {"14400", 14400}, {"14,400", 14400}, {"48K", 49152}, {"48kb", 49152},
    {"48 KiB", 49152}, {"1.5K", 1536}, {"1M", 1048576}, {"512B", 512}, {"512 bytes", 512},
    {"2147483647", INT32_MAX}, {"2147483648", REFUSED}, {"2097152K", REFUSED},
    {"99999999999999999999M", REFUSED}, {"-1", REFUSED}, {"K", REFUSED}, {"48KK", REFUSED},
    {"48iB", REFUSED}, {"12abc", REFUSED}, {"1e3", REFUSED}, {"0x", REFUSED}, {"1.1K", REFUSED},
    {"14.400", REFUSED}, {"1,500K", REFUSED}, {"12,5", REFUSED}, {"1.K", REFUSED},
    {"0xc400", 50176}, {"0XC40B bytes", 50187}, {"0x80000000", REFUSED}, {"0x-1", REFUSED},
    {"0x0x10", REFUSED}, {"0x10K", REFUSED},
};

static const Spelling shapes[] = {
    {"256", 256}, {"16x16", 256}, {"3X16x1", 48}, {"16 x 16", 256}, {"8*8*8", 512},
    {u8"16\u00D716", 256}, {"0", REFUSED}, {"16x0", REFUSED}, {"16x", REFUSED}, {"x16", REFUSED},
    {"2x2x2x2", REFUSED}, {"-16x-16", REFUSED}, {"65536x65536", REFUSED}, {"0x100", REFUSED},
    {"1,024", REFUSED}, {"25.6", REFUSED}, {"(32, 32, 1)", 1024}, {"dim3(16,8)", 128},
    {"{4, 4, 4}", 64}, {"[256]", 256}, {"(32, 32", REFUSED}, {"(32, 32]", REFUSED},
    {"32, 32)", REFUSED}, {"(1,024)", REFUSED}, {"(2, 2, 2, 2)", REFUSED}, {"()", REFUSED},
};

static const Spelling capabilities[] = {
    {"8.6", 86}, {"86", 86}, {"sm_86", 86}, {"SM86", 86}, {"compute_75", 75}, {"sm_90a", 90},
    {"sm_100f", 100}, {"12.0", 120}, {"sm_10", 10}, {"8", REFUSED}, {"8.", REFUSED},
    {"8.60", REFUSED}, {"8,6", REFUSED}, {"sm_86a", REFUSED}, {"sm_90x", REFUSED},
    {"086", REFUSED}, {"-8.6", REFUSED}, {"sm_", REFUSED}, {"4294967382", REFUSED},
};
// clang-format on

START_TEST(a_size_is_read_or_refused) {
    int32_t bytes = 0;
    ck_assert_int_eq(parse_size(sizes[_i].typed, &bytes) ? bytes : REFUSED, sizes[_i].meant);
}
END_TEST

START_TEST(a_shape_is_read_or_refused) {
    Shape shape = {0};
    const bool is_read = parse_shape(shapes[_i].typed, INT32_MAX, &shape);
    ck_assert_int_eq(is_read ? shape.count : REFUSED, shapes[_i].meant);
}
END_TEST

START_TEST(a_capability_is_read_or_refused) {
    Target target = {0};
    const bool is_read = parse_capability(capabilities[_i].typed, &target);
    ck_assert_int_eq(is_read ? target.major * 10 + target.minor : REFUSED, capabilities[_i].meant);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_size_is_read_or_refused, 0, COUNT_OF(sizes));
    tcase_add_loop_test(tests, a_shape_is_read_or_refused, 0, COUNT_OF(shapes));
    tcase_add_loop_test(tests, a_capability_is_read_or_refused, 0, COUNT_OF(capabilities));
}

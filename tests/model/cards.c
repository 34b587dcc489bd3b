#include "warplab/cards.h"
#include "base/memory.h"
#include "support/suite.h"

static const char *const spellings[][2] = {
    {"g80", "G80"},
    {"gtx295", "GTX 295"},
    {"Tesla T4", "T4"},
    {"4090", "RTX 4090"},
    {"rtx-4090", "RTX 4090"},
    {"NVIDIA GeForce RTX 3080 Ti", "RTX 3080 Ti"},
    {"NVIDIA A100-SXM4-40GB", "A100"},
    {"Tesla V100-PCIE-16GB", "V100"},
    {"NVIDIA H100 80GB HBM3", "H100"},
    {"H100 80GB PCIe", "H100 PCIe"},
    {"GeForce GTX 1060 3GB", "GTX 1060 3GB"},
    {"GeForce GTX 1060 6GB", "GTX 1060"},
    {"NVIDIA GeForce RTX 4090 Laptop GPU", "RTX 4090 Laptop"},
    {"NVIDIA GeForce RTX 5090 Laptop GPU", NULL}, // It has far fewer SMs than the desktop card.
    {"NVIDIA A100-SXM4-40GB MIG 3g.20gb", "A100 MIG 3g"},
    {"NVIDIA A100-SXM4-40GB MIG 1c.3g.20gb", NULL},
    {"Orin (nvgpu)", "Jetson Orin"},
    {"orin nano", "Jetson Orin Nano"},
    {"NVIDIA RTX 4000 Ada Generation", "RTX 4000 Ada"},
    {"Quadro RTX 4000", "Quadro RTX 4000"},
    {"Quadro 4000", NULL},
    {"A1000", NULL},
    {"NVIDIA", NULL},
    {"", NULL},
    {"H100 H100 H100 H100 H100 H100 H100 H100 H100 H100 H100 H100 H100 H100 H100 pcie H100", NULL},
};

START_TEST(a_spelling_finds_its_card_and_no_other) {
    const WlCard *card = wl_card_find(spellings[_i][0]);
    ck_assert_pstr_eq(card ? card->name : NULL, spellings[_i][1]);
}
END_TEST

START_TEST(every_card_is_found_by_its_name_and_has_a_capability) {
    for (size_t i = 0; i < wl_card_count(); i++) {
        const WlCard *card = wl_card_at(i);
        ck_assert_ptr_eq(wl_card_find(card->name), card);
        ck_assert_int_eq(wl_card_distance(card, card->name), 0);
        ck_assert_ptr_nonnull(wl_arch_find(card->major, card->minor));
    }
    ck_assert_ptr_null(wl_card_at(wl_card_count()));
}
END_TEST

static const struct {
    const char *name;
    int32_t capability; // 0 for no family.
} relatives[] = {
    {"GTX 1650 Ti", 75},
    {"NVIDIA GeForce GTX 1650 Ti with Max-Q Design", 75},
    {"Tesla V100S-PCIE-32GB", 70},
    {"NVIDIA T4G", 75},
    {"Quadro P620", 61},
    {"NVIDIA RTX A1000 6GB Laptop GPU", 86},
    {"NVIDIA GeForce RTX 3080 Ti Laptop GPU", 86},
    {"NVIDIA RTX 3500 Ada Generation Laptop GPU", 89},
    {"NVIDIA RTX 5880 Ada Generation", 89},
    {"NVIDIA GH200 480GB", 90},
    {"NVIDIA B300 SXM6 AC", 103},
    {"NVIDIA GeForce RTX 5090 D v2", 120},
    {"NVIDIA RTX PRO 500 Blackwell Generation Laptop GPU", 120},
    {"GTX 960M", 0},
    {"RTX 4099", 0},
    {"RTX 40900", 0},
    {"RTX 4010", 0},
    {"A1000", 0},
    {"RTX", 0},
    {"", 0},
    {NULL, 0},
};

START_TEST(a_family_gives_the_capability_and_no_sm_count) {
    const WlCard *family = wl_card_family(relatives[_i].name);
    ck_assert_int_eq(family ? 10 * family->major + family->minor : 0, relatives[_i].capability);
    ck_assert(!family || family->sm_count == 0);
}
END_TEST

START_TEST(no_family_contradicts_the_table) {
    for (size_t i = 0; i < wl_card_count(); i++) {
        const WlCard *card = wl_card_at(i);
        const WlCard *family = wl_card_family(card->name);
        ck_assert_msg(!family || (family->major == card->major && family->minor == card->minor),
                      "%s", card->name);
    }
}
END_TEST

START_TEST(a_slip_is_nearest_to_what_was_meant) {
    ck_assert_int_lt(wl_card_distance(wl_card_find("RTX 4090"), "RXT 4090"),
                     wl_card_distance(wl_card_find("RTX 4080"), "RXT 4090"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_spelling_finds_its_card_and_no_other, 0, COUNT_OF(spellings));
    tcase_add_test(tests, every_card_is_found_by_its_name_and_has_a_capability);
    tcase_add_loop_test(tests, a_family_gives_the_capability_and_no_sm_count, 0,
                        COUNT_OF(relatives));
    tcase_add_test(tests, no_family_contradicts_the_table);
    tcase_add_test(tests, a_slip_is_nearest_to_what_was_meant);
}

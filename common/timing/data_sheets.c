// The memory, caches and clocks that cudaGetDeviceProperties gives for common cards.
//
// The first group of rows is from published runs of deviceQuery, a CUDA sample. A GeForce's clock
// there is that of one maker's board. The H200's is from a run of refusals.cu, which prints its
// memory only in whole GiB. The second group is model-written, and has not been checked against a
// data sheet or a card; its memory is the figure on the box, a few percent more than a program
// gets. Copy engines vary with the driver, and are only typical.
#include "timing/data_sheets.h"

#include <stdlib.h>

#include "base/memory.h"
#include "warplab/cards.h"

// clang-format off
static const struct {
    const char *card;
    DataSheet sheet;
} rows[] = {
    //                    MiB  L2 KiB   bus   MHz  memory MHz, copy engines
    {"T4",              { 15110,  4096,  256, 1590,  5001, 3}},
    {"A100",            { 81051, 40960, 5120, 1410,  1593, 3}},
    {"L4",              { 22518, 49152,  192, 2040,  6251, 2}},
    {"H100",            { 81079, 51200, 5120, 1980,  2619, 3}},
    {"RTX 3050",        {  5803,  1536,   96, 1492,  7001, 2}},
    {"RTX 3060",        { 12288,  2304,  192, 1777,  7501, 2}},
    {"RTX 3060 Laptop", {  6144,  3072,  192, 1425,  7001, 2}},
    {"RTX 3060 Ti",     {  7972,  3072,  256, 1695,  7001, 2}},
    {"RTX 3080",        { 10240,  5120,  320, 1800,  9501, 2}},
    {"RTX 3090",        { 24238,  6144,  384, 1740,  9751, 2}},
    {"RTX 4050 Laptop", {  5797, 24576,   96, 2130,  8001, 2}},
    {"RTX 4060 Ti",     { 16380, 32768,  128, 2535,  9001, 2}},
    {"RTX 4070 Laptop", {  8188, 32768,  128, 1980,  8001, 2}},
    {"RTX 5070 Ti",     { 15858, 49152,  256, 2572, 14001, 2}},
    {"RTX 5090",        { 32101, 98304,  512, 2407, 14001, 2}},
    {"H200",            {142336, 61440, 6016, 1980,  3201, 3}},

    {"P100",            { 16384,  4096, 4096, 1480,   715, 2}},
    {"GTX 1080 Ti",     { 11264,  2816,  352, 1582,  5505, 2}},
    {"V100",            { 16384,  6144, 4096, 1530,   877, 2}},
    {"RTX 2080 Ti",     { 11264,  5632,  352, 1545,  7000, 2}},
    {"Titan RTX",       { 24576,  6144,  384, 1770,  7000, 2}},
    {"A10",             { 24576,  6144,  384, 1695,  6251, 2}},
    {"RTX 3070",        {  8192,  4096,  256, 1725,  7001, 2}},
    {"L40S",            { 49152, 98304,  384, 2520,  9001, 2}},
    {"RTX 4060",        {  8192, 24576,  128, 2460,  8501, 2}},
    {"RTX 4070",        { 12288, 36864,  192, 2475, 10501, 2}},
    {"RTX 4080",        { 16384, 65536,  256, 2505, 11201, 2}},
    {"RTX 4090",        { 24576, 73728,  384, 2520, 10501, 2}},
    {"H100 PCIe",       { 81920, 51200, 5120, 1755,  1593, 3}},
    {"RTX 5060 Ti",     { 16384, 32768,  128, 2572, 14001, 2}},
    {"RTX 5070",        { 12288, 49152,  192, 2512, 14001, 2}},
    {"RTX 5080",        { 16384, 65536,  256, 2617, 15001, 2}},
};
// clang-format on

const char *find_data_sheet(const char *name, const WlArch *arch, int32_t sm_count,
                            DataSheet *sheet) {
    const WlCard *named = wl_card_find(name);
    size_t nearest = 0;
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const WlCard *other = wl_card_find(rows[i].card);
        const int32_t generations =
            abs((other->major - arch->major) * 10 + other->minor - arch->minor);
        const int32_t distance =
            other == named ? -1 : generations * 1000 + abs(other->sm_count - sm_count);
        nearest = distance < least ? i : nearest;
        least = distance < least ? distance : least;
    }
    *sheet = rows[nearest].sheet;
    return least < 0 ? NULL : rows[nearest].card;
}

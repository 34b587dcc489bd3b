#include "warplab/arch.h"

// One capability an entry, in the order of WlArch's fields. docs/occupancy-model.md has the
// sources, and what was chosen where they disagree.
// clang-format off
static const WlArch table[] = {
//   cc     family       thr  wrp blk   regs  /block /thr unit G chk  smem  /block  optin unit  rsv hdr bnk barriers
    { 1, 0, "Tesla",      512, 24,  8,   8192,  8192, 124, 256, 2, 2,  16384, 16384,  16384, 512,    0, 16, 16, 16,  0,
     1, {16}, false},
    { 1, 1, "Tesla",      512, 24,  8,   8192,  8192, 124, 256, 2, 2,  16384, 16384,  16384, 512,    0, 16, 16, 16,  0,
     1, {16}, false},
    { 1, 2, "Tesla",      512, 32,  8,  16384, 16384, 124, 512, 2, 2,  16384, 16384,  16384, 512,    0, 16, 16, 16,  0,
     1, {16}, false},
    { 1, 3, "Tesla",      512, 32,  8,  16384, 16384, 124, 512, 2, 2,  16384, 16384,  16384, 512,    0, 16, 16, 16,  0,
     1, {16}, false},
    { 2, 0, "Fermi",     1024, 48,  8,  32768, 32768,  63,  64, 2, 2,  49152, 49152,  49152, 128,    0,  0, 32, 16,  0,
     2, {16, 48}, false},
    { 2, 1, "Fermi",     1024, 48,  8,  32768, 32768,  63,  64, 2, 2,  49152, 49152,  49152, 128,    0,  0, 32, 16,  0,
     2, {16, 48}, false},
    { 3, 0, "Kepler",    1024, 64, 16,  65536, 65536,  63, 256, 4, 4,  49152, 49152,  49152, 256,    0,  0, 32, 16,  0,
     3, {16, 32, 48}, false},
    { 3, 2, "Kepler",    1024, 64, 16,  65536, 32768, 255, 256, 4, 4,  49152, 49152,  49152, 256,    0,  0, 32, 16,  0,
     3, {16, 32, 48}, false},
    { 3, 5, "Kepler",    1024, 64, 16,  65536, 65536, 255, 256, 4, 4,  49152, 49152,  49152, 256,    0,  0, 32, 16,  0,
     3, {16, 32, 48}, false},
    { 3, 7, "Kepler",    1024, 64, 16, 131072, 65536, 255, 256, 4, 4, 114688, 49152,  49152, 256,    0,  0, 32, 16,  0,
     3, {80, 96, 112}, false},
    { 5, 0, "Maxwell",   1024, 64, 32,  65536, 65536, 255, 256, 4, 4,  65536, 49152,  49152, 256,    0,  0, 32, 16,  0,
     1, {64}, false},
    { 5, 2, "Maxwell",   1024, 64, 32,  65536, 65536, 255, 256, 4, 4,  98304, 49152,  49152, 256,    0,  0, 32, 16,  0,
     1, {96}, false},
    { 5, 3, "Maxwell",   1024, 64, 32,  65536, 32768, 255, 256, 4, 4,  65536, 49152,  49152, 256,    0,  0, 32, 16,  0,
     1, {64}, false},
    { 6, 0, "Pascal",    1024, 64, 32,  65536, 65536, 255, 256, 2, 4,  65536, 49152,  49152, 256,    0,  0, 32, 16,  0,
     1, {64}, false},
    { 6, 1, "Pascal",    1024, 64, 32,  65536, 65536, 255, 256, 4, 4,  98304, 49152,  49152, 256,    0,  0, 32, 16,  0,
     1, {96}, false},
    { 6, 2, "Pascal",    1024, 64, 32,  65536, 32768, 255, 256, 4, 4,  65536, 49152,  49152, 256,    0,  0, 32, 16,  0,
     1, {64}, false},
    { 7, 0, "Volta",     1024, 64, 32,  65536, 65536, 255, 256, 4, 4,  98304, 49152,  98304, 256,    0,  0, 32, 16,  0,
     6, {0, 8, 16, 32, 64, 96}, false},
    { 7, 2, "Volta",     1024, 64, 32,  65536, 65536, 255, 256, 4, 4,  98304, 49152,  98304, 256,    0,  0, 32, 16,  0,
     6, {0, 8, 16, 32, 64, 96}, false},
    { 7, 5, "Turing",    1024, 32, 16,  65536, 65536, 255, 256, 4, 4,  65536, 49152,  65536, 256,    0,  0, 32, 16,  0,
     2, {32, 64}, false},
    { 8, 0, "Ampere",    1024, 64, 32,  65536, 65536, 255, 256, 4, 4, 167936, 49152, 166912, 128, 1024,  0, 32, 16,  0,
     8, {0, 8, 16, 32, 64, 100, 132, 164}, false},
    { 8, 6, "Ampere",    1024, 48, 16,  65536, 65536, 255, 256, 4, 4, 102400, 49152, 101376, 128, 1024,  0, 32, 16,  0,
     6, {0, 8, 16, 32, 64, 100}, false},
    { 8, 7, "Ampere",    1024, 48, 16,  65536, 65536, 255, 256, 4, 4, 167936, 49152, 166912, 128, 1024,  0, 32, 16,  0,
     8, {0, 8, 16, 32, 64, 100, 132, 164}, false},
    { 8, 8, "Ampere",    1024, 48, 16,  65536, 65536, 255, 256, 4, 4, 102400, 49152, 101376, 128, 1024,  0, 32, 16,  0,
     6, {0, 8, 16, 32, 64, 100}, false},
    { 8, 9, "Ada",       1024, 48, 24,  65536, 65536, 255, 256, 4, 4, 102400, 49152, 101376, 128, 1024,  0, 32, 16,  0,
     6, {0, 8, 16, 32, 64, 100}, false},
    { 9, 0, "Hopper",    1024, 64, 32,  65536, 65536, 255, 256, 4, 4, 233472, 49152, 232448, 128, 1024,  0, 32, 16, 64,
     10, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}, false},
    {10, 0, "Blackwell", 1024, 64, 32,  65536, 65536, 255, 256, 4, 4, 233472, 49152, 232448, 128, 1024,  0, 32, 16, 64,
     10, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}, false},
    {10, 3, "Blackwell", 1024, 64, 32,  65536, 65536, 255, 256, 4, 4, 233472, 49152, 232448, 128, 1024,  0, 32, 16, 32,
     10, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}, false},
    {10, 7, "Rubin",     1024, 32, 16,  65536, 65536, 255, 256, 4, 4, 233472, 49152, 232448, 128, 1024,  0, 32, 16, 16,
     10, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}, false},
    {11, 0, "Blackwell", 1024, 48, 24,  65536, 65536, 255, 256, 4, 4, 233472, 49152, 232448, 128, 1024,  0, 32, 16, 24,
     10, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}, false},
    {12, 0, "Blackwell", 1024, 48, 24,  65536, 65536, 255, 256, 4, 4, 102400, 49152, 101376, 128, 1024,  0, 32, 16, 24,
     6, {0, 8, 16, 32, 64, 100}, false},
    {12, 1, "Blackwell", 1024, 48, 24,  65536, 65536, 255, 256, 4, 4, 102400, 49152, 101376, 128, 1024,  0, 32, 16, 24,
     6, {0, 8, 16, 32, 64, 100}, false},
};
// clang-format on

size_t wl_arch_count(void) {
    return sizeof table / sizeof table[0];
}

const WlArch *wl_arch_at(size_t index) {
    return index < wl_arch_count() ? &table[index] : NULL;
}

static const WlArch *nearest_earlier(int32_t major, int32_t minor) {
    const WlArch *arch = &table[wl_arch_count() - 1];
    while (arch > table && (arch->major > major || (arch->major == major && arch->minor > minor))) {
        arch--;
    }
    return arch;
}

const WlArch *wl_arch_find(int32_t major, int32_t minor) {
    const WlArch *arch = nearest_earlier(major, minor);
    return arch->major == major && arch->minor == minor ? arch : NULL;
}

// Keeps the carve-outs that are smaller than the SM's shared memory, and ends with all of it.
static void fit_carveouts(WlArch *arch) {
    const int32_t whole_kib = arch->smem_per_sm / 1024;
    int32_t count = 0;
    while (count < arch->carveout_count && arch->carveouts_kib[count] < whole_kib) {
        count++;
    }
    arch->carveouts_kib[count] = whole_kib;
    arch->carveout_count = count + 1;
}

WlArch wl_arch_for_device(const WlDeviceSizes *device) {
    WlArch arch = *nearest_earlier(device->major, device->minor);
    if (arch.major == device->major && arch.minor == device->minor) {
        return arch;
    }
    arch.is_estimated = true;
    arch.major = device->major;
    arch.minor = device->minor;
    arch.max_threads_per_block = device->max_threads_per_block;
    arch.max_warps_per_sm = device->max_threads_per_sm / WL_WARP_SIZE;
    arch.max_blocks_per_sm = device->max_blocks_per_sm;
    arch.regs_per_sm = device->regs_per_sm;
    arch.max_regs_per_block = device->max_regs_per_block;
    arch.smem_per_sm = device->smem_per_sm;
    arch.max_smem_per_block_optin = device->max_smem_per_block_optin;
    arch.reserved_smem_per_block = device->reserved_smem_per_block;
    // No device reports its barriers, but every known one has at least one for each block slot.
    if (arch.barriers_per_sm > 0 && arch.barriers_per_sm < arch.max_blocks_per_sm) {
        arch.barriers_per_sm = arch.max_blocks_per_sm;
    }
    fit_carveouts(&arch);
    return arch;
}

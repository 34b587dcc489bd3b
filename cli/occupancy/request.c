#include "cli/occupancy/request.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "cli/picture/drawing.h"

// Up to here a count is exact as a JSON number.
static const int64_t most_blocks = (int64_t)1 << 49;

static void read_shape(TypedOption option, int64_t most, Shape *shape) {
    const char *word = option.value;
    if (!parse_shape(word, most, shape)) {
        fail(STATUS_USAGE,
             "%s takes a count from 1 to %d or a shape, such as 256, 16x16 or 3x16x1 (at most "
             "%lld in all), not '%s'",
             option.name, INT32_MAX, (long long)most, word);
    }
}

static void read_block(TypedOption option, void *shape) {
    read_shape(option, INT32_MAX, shape);
}

static void read_grid(TypedOption option, void *shape) {
    read_shape(option, most_blocks, shape);
}

static void read_size(TypedOption option, void *bytes) {
    const char *word = option.value;
    if (strstr(word, "Kbyte")) {
        fail(STATUS_USAGE,
             "Nsight Compute's Kbyte is 1,000 bytes, and its figure is rounded; give %s the exact "
             "bytes, which `ncu --print-units base` prints",
             option.name);
    }
    if (!parse_size(word, bytes)) {
        fail(STATUS_USAGE,
             "%s takes a whole number of bytes from 0 to under 2 GiB, such as 14400, 48K or "
             "48KiB, not '%s'",
             option.name, word);
    }
}

static void read_carveout(TypedOption option, void *percent) {
    const char *word = option.value;
    char *digits = format_string("%.*s", (int)strlen(word) - ends_with(word, "%"), word);
    int64_t value = 0;
    const bool is_percent = parse_integer(digits, 0, 100, &value);
    free(digits);
    if (!is_percent) {
        fail(STATUS_USAGE, "--carveout takes a whole percentage from 0 to 100, not '%s'", word);
    }
    *(int32_t *)percent = (int32_t)value;
}

static void read_sweep(TypedOption option, void *target) {
    Sweep *sweep = target;
    const char *word = option.value;
    if (same_string(word, "threads")) {
        *sweep = SWEEP_THREADS;
    } else if (same_string(word, "regs") || same_string(word, "registers")) {
        *sweep = SWEEP_REGISTERS;
    } else if (same_string(word, "smem") || same_string(word, "shared")) {
        *sweep = SWEEP_SHARED;
    } else {
        fail(STATUS_USAGE, "--sweep takes threads, regs or smem, not '%s'", word);
    }
}

static void refuse_if(bool is_wrong, const char *message) {
    if (is_wrong) {
        fail(STATUS_USAGE, "%s", message);
    }
}

static bool is_source(const char *path) {
    static const char *const endings[] = {".cu", ".cuh", ".h", ".hpp", ".cpp", ".cc", ".c"};
    const char *ending = strrchr(path, '.');
    bool is_known = false;
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++) {
        is_known |= strcasecmp(ending, endings[i]) == 0;
    }
    return is_known;
}

static void check_together(const Request *request) {
    const bool reads_compiler = request->report || request->source;
    if (request->source && !is_source(request->source)) {
        fail(STATUS_USAGE,
             "'%s' is not a .cu file or a header; for a compiler report or a build log use "
             "--report FILE, and "
             "see `warplab occupancy --help`",
             request->source);
    }
    refuse_if(!!request->capability + !!request->card + (request->device != NOT_GIVEN) > 1,
              "--cc, --gpu and --device each choose the GPU; give only one");
    refuse_if(request->report && request->source, "give a .cu file or --report, not both");
    refuse_if(request->compiler_flags && !request->source,
              "what follows -- is for nvcc; give a .cu file before it");
    refuse_if(reads_compiler &&
                  (request->registers != NOT_GIVEN || request->static_smem != NOT_GIVEN ||
                   request->param_bytes != NOT_GIVEN),
              "the compiler's figures take the place of --regs, --smem and --params; leave those "
              "out (--dynamic-smem adds what a launch asks for)");
    refuse_if(request->kernel_filter && !reads_compiler,
              "--kernel chooses among the compiler's kernels; give --report or a .cu file too");
    refuse_if(request->is_every_generation && request->plot,
              "--plot is for one GPU; give --cc one capability instead of all");
    refuse_if(request->is_every_generation && request->sweep != SWEEP_NONE,
              "a sweep is for one GPU; give --cc one capability instead of all");
    refuse_if(request->grid.count > 0 && request->block.count == 0,
              "--grid counts blocks, so it needs their size; add --threads");
    refuse_if(request->grid.count > 0 && request->sweep != SWEEP_NONE,
              "a sweep is about one SM, so --grid has no part in it; leave one of them out");
}

Request read_request(Arguments *arguments) {
    Request request = {.device = NOT_GIVEN,
                       .sm_count = NOT_GIVEN,
                       .registers = NOT_GIVEN,
                       .static_smem = NOT_GIVEN,
                       .dynamic_smem = NOT_GIVEN,
                       .param_bytes = NOT_GIVEN,
                       .barriers = NOT_GIVEN,
                       .carveout_percent = NOT_GIVEN};
    const Option table[] = {
        {.help = "usage: warplab occupancy [GPU] --threads 256 --regs 32 [OPTION...]\n"
                 "       warplab occupancy [GPU] --report FILE|- [OPTION...]\n"
                 "       warplab occupancy [GPU] kernel.cu [OPTION...] [-- NVCC_FLAG...]\n\n"
                 "Works out how many blocks of a kernel an SM holds, shows why, and says what\n"
                 "would change it.\n"},
        {.text = &request.source},
        {"--", .rest = &request.compiler_flags},
        {.help = "The GPU (default: the installed card)"},
        {"--cc", "CAPABILITY", "8.6, 86, sm_86 or sm_90a; `all` compares every generation",
         .text = &request.capability},
        {"--gpu", "NAME", "such as G80, T4, A100, \"RTX 4090\" or H100", .text = &request.card},
        {"--device", "N", "another installed card", .number = &request.device, 0, INT32_MAX},
        {"--sms", "N", "its number of SMs, for --grid", .number = &request.sm_count, 1, 100000},
        {.help = "\nThe kernel (sizes such as 14400, 48K or 48KiB)"},
        {"--regs", "N", "registers per thread", .number = &request.registers, 0, INT32_MAX},
        {"--smem", "SIZE", "static shared memory per block", .read = read_size,
         &request.static_smem},
        {"--barriers", "N", "barriers per block", .number = &request.barriers, 0, INT32_MAX},
        {"--params", "SIZE", "parameters, which 1.x keeps in shared memory", .read = read_size,
         &request.param_bytes},
        {"--report", "FILE|-",
         "read kernels from ptxas -v, nvlink, cuobjdump -res-usage or a text cubin, also inside a "
         "build log; the GPU serves where it names none",
         .text = &request.report},
        {"--kernel", "TEXT", "only the kernels with this name, such as 'turn<32>', or part of one",
         .text = &request.kernel_filter},
        {.help = "\nThe launch"},
        {"--threads", "SHAPE", "256, 16x16 or 3x16x1; without it, block sizes are recommended",
         .read = read_block, &request.block},
        {"--dynamic-smem", "SIZE", "dynamic shared memory per block", .read = read_size,
         &request.dynamic_smem},
        {"--carveout", "PERCENT", "the preferred share of shared memory, 0 to 100",
         .read = read_carveout, &request.carveout_percent},
        {"--grid", "SHAPE", "blocks in the grid, for their spread and their waves",
         .read = read_grid, &request.grid},
        {.help = "\nThe output"},
        {"--sweep", "WHAT", "vary threads, regs or smem", .read = read_sweep, &request.sweep},
        {"--plot", "FILE", "draw the SM with its blocks, or else the sweep, as .svg, .png or .pdf",
         .read = read_plot_file, (void *)&request.plot},
        format_option(&request.format),
        {0},
    };
    read_options(arguments, table);
    request.is_every_generation = request.capability && strcasecmp(request.capability, "all") == 0;
    check_together(&request);
    return request;
}

WlKernel requested_kernel(const Request *request) {
    return (WlKernel){
        .threads = (int32_t)request->block.count,
        .registers = larger(request->registers, 0),
        .static_smem = larger(request->static_smem, 0),
        .dynamic_smem = larger(request->dynamic_smem, 0),
        .barriers = larger(request->barriers, 0),
        .adds_params = request->param_bytes != NOT_GIVEN,
        .param_bytes = larger(request->param_bytes, 0),
        .prefers_carveout = request->carveout_percent != NOT_GIVEN,
        .carveout_percent = larger(request->carveout_percent, 0),
    };
}

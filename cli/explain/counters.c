#include "cli/explain/counters.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/terminal.h"
#include "cli/explain/call/calls.h"
#include "cli/occupancy/card.h"
#include "cli/occupancy/wording.h"
#include "compiler/nvcc.h"
#include "lab/nsight.h"

static const struct {
    const char *key, *words, *metric;
    PtxTrafficKind kind;
    bool is_requests;
} counters[HARDWARE_COUNTS] = {
    {"global_load_requests", "global load requests",
     "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum", PTX_GLOBAL_LOAD, true},
    {"global_load_sectors", "global load sectors", "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
     PTX_GLOBAL_LOAD},
    {"global_store_requests", "global store requests",
     "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum", PTX_GLOBAL_STORE, true},
    {"global_store_sectors", "global store sectors",
     "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum", PTX_GLOBAL_STORE},
    {"shared_load_wavefronts", "shared load wavefronts",
     "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum", PTX_SHARED_LOAD},
    {"shared_store_wavefronts", "shared store wavefronts",
     "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum", PTX_SHARED_STORE},
};

#define DURATION "gpu__time_duration.sum" // In nanoseconds.

static bool build_for_gpu(const ExplainRequest *request, const Program *program, const char *path) {
    Strings words = {0};
    strings_add_all(&words, (const char *const[]){"-lineinfo", "-o", path, NULL});
    strings_add_owned(&words, format_string("-arch=sm_%d", program->target));
    for (size_t i = 0; i < request->files.count; i++) {
        add_program_file(&words, request, i, program->folder);
    }
    if (request->calls.count > 0) {
        strings_add(&words, START_WITH_CALLS);
    }
    strings_add_all(&words, (const char *const *)program->needed_flags.items);
    strings_add_all(&words, (const char *const *)request->flags.items);
    Text log = {0};
    progress("compiling for the GPU");
    const bool is_built =
        run_nvcc(program->toolkit.nvcc, (const char *const *)words.items, &log) == 0;
    clear_progress();
    if (!is_built) {
        note("no counters: nvcc could not build the program for the GPU. It said:\n%s",
             text_string(&log));
    }
    text_free(&log);
    strings_free(&words);
    return is_built;
}

void read_hardware_counters(const ExplainRequest *request, const Program *program, Text *report) {
    Card card;
    DeviceQuery query;
    if (!find_installed_card(&card, &query)) {
        note("no counters: %s", query.problem);
        return;
    }
    if (card.arch.major != request->card.arch.major ||
        card.arch.minor != request->card.arch.minor) {
        note("no counters: the card here is the %s; leave out --gpu and --cc to compare with it",
             card.name);
        return;
    }
    char *path = join_path(program->folder, "program");
    Strings words = {0};
    // By default ncu would empty the caches before each launch, which changes its time.
    strings_add_all(&words, (const char *const[]){"--cache-control", "none", "--print-kernel-base",
                                                  "mangled", path, NULL});
    strings_add_all(&words, (const char *const *)request->arguments.items + 1);
    Text metrics = {0};
    text_add(&metrics, DURATION);
    for (size_t i = 0; i < HARDWARE_COUNTS; i++) {
        text_printf(&metrics, ",%s", counters[i].metric);
    }
    if (build_for_gpu(request, program, path)) {
        run_nsight(text_string(&metrics), (const char *const *)words.items, report);
    }
    text_free(&metrics);
    strings_free(&words);
    free(path);
}

HardwareCounts hardware_counts(const char *report, const char *symbol) {
    HardwareCounts counts = {0};
    double launches = 0;
    char *cell = format_string(",\"%s\",", symbol);
    for (const char *row = strstr(report, cell); row; row = strstr(row + 1, cell)) {
        const double ns = nsight_value(row, DURATION);
        counts.mean_us += ns >= 0 ? (ns / 1000 - counts.mean_us) / ++launches : 0;
        for (size_t i = 0; i < HARDWARE_COUNTS; i++) {
            const double value = nsight_value(row, counters[i].metric);
            counts.is_known |= value >= 0;
            counts.values[i] += value >= 0 ? value : 0;
        }
    }
    free(cell);
    return counts;
}

const char *hardware_count_key(size_t index) {
    return counters[index].key;
}

void add_counter_table(const PtxCounts *ours, const HardwareCounts *theirs, Text *text) {
    const PtxLineCounts total = ptx_total(ours);
    text_printf(text, "%-24s %20s %20s\n", "", "counted on the CPU", "measured on the GPU");
    for (size_t i = 0; i < HARDWARE_COUNTS; i++) {
        const PtxTraffic traffic = total.traffic[counters[i].kind];
        text_printf(
            text, "%-24s %20s %20s\n", counters[i].words,
            grouped((int64_t)(counters[i].is_requests ? traffic.requests : traffic.actual)).text,
            grouped((int64_t)theirs->values[i]).text);
    }
}

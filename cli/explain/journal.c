#include "cli/explain/journal.h"

#include <stdlib.h>

#include "base/children.h"
#include "base/memory.h"

static bool uses_any(const PtxKernel *code, const char *const *names) {
    while (*names && !ptx_kernel_uses(code, *names)) {
        names++;
    }
    return *names;
}

SimKernel facts_of_kernel(const PtxKernel *code, const ReportedKernel *usage, const WlArch *arch) {
    return (SimKernel){.uses = {.registers = usage->registers,
                                .static_smem = usage->static_smem,
                                .barriers = usage->barriers > 0 ? usage->barriers : 0},
                       .target = usage->target.major * 10 + usage->target.minor,
                       .local_bytes = usage->local_bytes > 0 ? usage->local_bytes : 0,
                       .most_threads =
                           code->most_threads ? code->most_threads : arch->max_threads_per_block,
                       .most_dynamic_smem = arch->max_smem_per_block - usage->static_smem,
                       .has_parameters = code->has_parameters,
                       .calls_printf = code->calls_printf};
}

static KernelEntry new_entry(const PtxKernel *code, const ReportedKernel *usage,
                             const WlArch *arch) {
    const size_t lines = ptx_line_count(code->module);
    return (KernelEntry){
        .facts = facts_of_kernel(code, usage, arch),
        .code = code,
        .usage = usage,
        .text = allocate(1, sizeof(KernelText)),
        .line_us = allocate_shared(lines * sizeof(double)),
        .variants = allocate_shared(MOST_VARIANTS * sizeof(Variant)),
        .can_lock = uses_any(code, (const char *const[]){"atom.cas", "atom.exch", NULL}),
        .tries_atomics = uses_any(
            code, (const char *const[]){"atom.cas", "atom.min", "atom.max", "atom.and", "atom.or",
                                        "red.min", "red.max", "red.and", "red.or", NULL}),
        .counts = {.lines = allocate_shared(lines * sizeof(PtxLineCounts)), .line_count = lines}};
}

Journal *new_journal(const Program *program, const SimCard *card) {
    Journal *journal = allocate_shared(sizeof *journal);
    journal->may_read_results = program->may_read_results;
    journal->memory = allocate(1, sizeof(PtxMemory));
    journal->memory->most_bytes = (size_t)card->sheet.memory_mib << 20;
    journal->has_non_blocking_streams = program->has_non_blocking_streams;
    journal->modules = allocate(program->module_count + 1, sizeof(PtxModule *));
    for (size_t m = 0; m < program->module_count; m++) {
        journal->kernel_room += program->modules[m].usage.count;
    }
    journal->kernel_room++;
    journal->kernels = allocate_shared(journal->kernel_room * sizeof(KernelEntry));
    journal->launched = allocate_shared(journal->kernel_room * sizeof(KernelEntry *));
    for (size_t m = 0; m < program->module_count; m++) {
        const BuiltModule *built = &program->modules[m];
        PtxProblem problem = {0};
        PtxModule *module =
            ptx_read(text_string(&built->ptx), journal->memory, &program->system_folders, &problem);
        if (!module) {
            fail(STATUS_USAGE,
                 "the executor cannot read this program's PTX (%s); it needs a GPU and Nsight "
                 "Compute",
                 text_string(&problem.words));
        }
        journal->modules[journal->module_count++] = module;
        for (const ReportedKernel *usage = built->usage.kernels;
             usage && usage < built->usage.kernels + built->usage.count; usage++) {
            const PtxKernel *code = ptx_find_kernel(module, usage->name);
            if (code) {
                journal->kernels[journal->kernel_count] = new_entry(code, usage, &card->arch);
                journal->kernels[journal->kernel_count++].listing =
                    text_string(&built->machine_code);
            }
        }
    }
    return journal;
}

void journal_free(Journal *journal) {
    for (size_t i = 0; i < journal->kernel_count; i++) {
        const PtxCounts *counts = &journal->kernels[i].counts;
        free(journal->kernels[i].text);
        free_shared(journal->kernels[i].line_us, counts->line_count * sizeof(double));
        free_shared(journal->kernels[i].variants, MOST_VARIANTS * sizeof(Variant));
        free_shared(counts->lines, counts->line_count * sizeof(PtxLineCounts));
    }
    for (size_t m = 0; m < journal->module_count; m++) {
        ptx_module_free(journal->modules[m]);
    }
    ptx_memory_free(journal->memory);
    free(journal->memory);
    free(journal->modules);
    free_shared(journal->kernels, journal->kernel_room * sizeof(KernelEntry));
    free_shared(journal->launched, journal->kernel_room * sizeof(KernelEntry *));
    text_free(&journal->output);
    free_shared(journal, sizeof *journal);
}

WlKernel launched_as(const SimKernel *kernel, const SimShape *shape) {
    WlKernel uses = kernel->uses;
    uses.threads = (int32_t)(shape->block[0] * shape->block[1] * shape->block[2]);
    uses.dynamic_smem = (int32_t)shape->dynamic_smem;
    return uses;
}

#include "cli/explain/explanation.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"
#include "cli/occupancy/wording.h"
#include "compiler/demangle.h"

const TrafficNames traffic_names[PTX_TRAFFIC_KINDS] = {
    {"global_load", "global load", "sectors"},    {"global_store", "global store", "sectors"},
    {"shared_load", "shared load", "wavefronts"}, {"shared_store", "shared store", "wavefronts"},
    {"local_load", "local load", "sectors"},      {"local_store", "local store", "sectors"},
    {"global_atomic", "global atomic", "turns"},  {"shared_atomic", "shared atomic", "turns"},
    {"constant_load", "constant load", "turns"},  {"texture_fetch", "texture fetch", "fetches"}};

const char *shown_path(const char *path) {
    char here[PATH_MAX];
    const size_t length = path && getcwd(here, sizeof here) ? strlen(here) : 0;
    return !path                                                      ? ""
           : length && starts_with(path, here) && path[length] == '/' ? path + length + 1
                                                                      : path;
}

static Phrase sides_text(const uint32_t sides[3]) {
    return sides[2] > 1   ? phrase("%u x %u x %u", sides[0], sides[1], sides[2])
           : sides[1] > 1 ? phrase("%u x %u", sides[0], sides[1])
                          : grouped(sides[0]);
}

static char *describe_launch(const SimCard *card, const KernelEntry *kernel) {
    const WlKernel uses = launched_as(&kernel->facts, &kernel->shape);
    const WlOccupancy result = wl_occupancy(&card->arch, &uses);
    Text text = {0};
    text_printf(&text,
                "%s launch%s%s a grid of %s and blocks of %s. It uses %d registers per thread and "
                "%s of shared memory per block. An SM holds %s, limited by %s: %s occupancy.",
                grouped((int64_t)kernel->launches).text, kernel->launches == 1 ? "" : "es",
                kernel->has_other_shapes ? " summed up, the largest with"
                : kernel->launches > 1   ? " summed up, each with"
                                         : ", with",
                sides_text(kernel->shape.grid).text, sides_text(kernel->shape.block).text,
                uses.registers, counted(uses.static_smem + uses.dynamic_smem, "byte").text,
                counted(result.blocks_per_sm, "block").text, limiters_text(&result, " and ").text,
                percent(result.occupancy).text);
    if (is_sampled(kernel)) {
        text_printf(&text,
                    " SAMPLED: %s of its %s blocks ran, and the counts are scaled up from those.",
                    grouped((int64_t)kernel->blocks_run).text,
                    grouped((int64_t)kernel->counts.blocks).text);
    }
    return text_release(&text);
}

FaultStanding fault_standing(const PtxFault *fault) {
    return fault->kind >= PTX_TOO_LONG ? FAULT_UNSAID
           : fault->is_doubtful        ? FAULT_DOUBTFUL
                                       : FAULT_SURE;
}

static void add_faults(const ExplainedKernel *kernel, Explanation *explanation) {
    const PtxFaults *faults = &kernel->entry->faults;
    for (size_t i = 0; i < faults->count; i++) {
        const PtxFault *fault = &faults->items[i];
        const FaultStanding standing = fault_standing(fault);
        if (standing != FAULT_UNSAID) {
            strings_add_owned(
                standing == FAULT_SURE ? &explanation->faults : &explanation->doubts,
                format_string("In %s (%s), %s.%s", kernel->brief_name,
                              fault->line.number ? shown_path(fault->line.file) : "a library's",
                              fault->text, fault->is_doubtful ? MAY_BE_FROM_SAMPLING : ""));
        }
    }
}

char *finding_heading(const ExplainedKernel *kernel, const KernelFinding *finding) {
    const bool is_elsewhere = finding->line.file != ptx_kernel_line(kernel->entry->code).file;
    return format_string("%s, line %d%s%s", finding->title, finding->line.number,
                         is_elsewhere ? " of " : "",
                         is_elsewhere ? shown_path(finding->line.file) : "");
}

static const char *verdict_on(const KernelEntry *kernel, bool has_host_faults) {
    const size_t faults = kernel->faults.count;
    if (faults > 0 && kernel->faults.items[faults - 1].kind >= PTX_TOO_LONG) {
        return "It could not be run to its end, so its counts say little.";
    }
    if (faults > 0) {
        return "Look at its faults first. Its counts show no waste that is worth your time.";
    }
    if (has_host_faults) {
        return "Look at the program's faults first. This kernel's counts show no waste that is "
               "worth your time.";
    }
    return ptx_kernel_line(kernel->code).number == 0
               ? "Nothing to fix here: this kernel is a library's."
               : "Nothing to fix here: its counts show no waste that is worth your time.";
}

static void judge_ending(const Journal *journal, Explanation *explanation) {
    const int signal = journal->status - PROCESS_SIGNALLED;
    Strings *list = journal->has_received_void ? &explanation->doubts : &explanation->faults;
    const char *doubt = journal->has_received_void ? MAY_BE_FROM_SAMPLING : "";
    if (*journal->cannot_run || journal->was_stopped || journal->status == 0) {
        return;
    }
    if (journal->has_exited) {
        strings_add_owned(list, format_string("The program failed: it exited with status %d.%s",
                                              journal->status, doubt));
    } else {
        strings_add_owned(
            list, format_string(
                      "The program's host code crashed (%s). %s%s", strsignal(signal),
                      signal == SIGSEGV || signal == SIGBUS
                          ? "Often it has read through a pointer from cudaMalloc, which "
                            "only a kernel or cudaMemcpy may use, or given one to free(); or it "
                            "has run past an array, or keeps a huge one on the stack."
                          : "Its own output above may say why.",
                      doubt));
    }
}

static void add_caveats(const ExplainRequest *request, const Journal *journal, Strings *caveats) {
    if (request->sheet_card && journal->has_read_properties) {
        strings_add_owned(caveats,
                          format_string("The memory, L2 and clocks of the %s are not known here, "
                                        "so the program was given those of the %s.",
                                        request->card.name, request->sheet_card));
    }
    if (journal->launched_count == 0) {
        strings_add(caveats, "No kernel ran, so there is nothing to explain.");
    } else {
        strings_add_owned(
            caveats, format_string("The kernels ran on the CPU, standing for the %s (compute "
                                   "capability %s, %d SMs). Everything here was counted, and any "
                                   "time that the program measured itself is meaningless.",
                                   request->card.name, capability_text(&request->card.arch).text,
                                   request->card.sm_count));
    }
}

Explanation explain_run(const ExplainRequest *request, const Program *program,
                        const Journal *journal, const char *counters) {
    Explanation explanation = {request, program, journal,
                               allocate(journal->launched_count + 1, sizeof(ExplainedKernel)),
                               journal->launched_count};
    add_host_reports(&explanation);
    const bool has_host_faults = explanation.faults.count > 0;
    for (size_t i = 0; i < journal->launched_count; i++) {
        const KernelEntry *kernel = journal->launched[i];
        explanation.kernels[i] = (ExplainedKernel){kernel,
                                                   demangle(kernel->code->name),
                                                   demangle_briefly(kernel->code->name),
                                                   describe_launch(&request->card, kernel),
                                                   make_findings(&request->card, kernel),
                                                   verdict_on(kernel, has_host_faults),
                                                   hardware_counts(counters, kernel->code->name)};
        add_faults(&explanation.kernels[i], &explanation);
    }
    judge_ending(journal, &explanation);
    add_caveats(request, journal, &explanation.caveats);
    explanation.exit_status = *journal->cannot_run       ? STATUS_USAGE
                              : explanation.faults.count ? STATUS_FAILED
                                                         : STATUS_DONE;
    return explanation;
}

void explanation_free(Explanation *explanation) {
    for (size_t i = 0; i < explanation->kernel_count; i++) {
        free(explanation->kernels[i].name);
        free(explanation->kernels[i].brief_name);
        free(explanation->kernels[i].launch);
    }
    free(explanation->kernels);
    for (size_t i = 0; i < explanation->host_report_count; i++) {
        free(explanation->host_reports[i].text);
    }
    free(explanation->host_reports);
    strings_free(&explanation->host_files);
    strings_free(&explanation->notes);
    strings_free(&explanation->faults);
    strings_free(&explanation->doubts);
    strings_free(&explanation->caveats);
}

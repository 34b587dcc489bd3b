#include "cli/explain/explanation.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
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
    if (kernel->repeats > 0) {
        text_printf(&text,
                    " Of the launches, %s repeated an earlier one on the same data, and so "
                    "took its results and counts.",
                    grouped((int64_t)kernel->repeats).text);
    }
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
    if (!kernel) {
        return copy_string(finding->title);
    }
    const bool is_elsewhere = finding->line.file != ptx_kernel_line(kernel->entry->code).file;
    return format_string("%s, line %d%s%s", finding->title, finding->line.number,
                         is_elsewhere ? " of " : "",
                         is_elsewhere ? shown_path(finding->line.file) : "");
}

Phrase finding_gain(const ExplainedKernel *kernel, const KernelFinding *finding) {
    const Phrase gain = gain_text(finding->gain);
    if (!kernel) {
        return phrase("%s for all of the GPU's work, predicted", gain.text);
    }
    const double us = kernel->entry->longest.prediction.us;
    return phrase("%s, predicted: from %s to %s%s", gain.text, time_text(us).text,
                  time_text(us / finding->gain).text,
                  kernel->entry->variant_count > 1 ? " in its longest launch" : "");
}

static char *verdict_on(const ExplainedKernel *kernel, bool has_host_faults) {
    const KernelEntry *entry = kernel->entry;
    const Prediction *longest = &entry->longest.prediction;
    const size_t faults = entry->faults.count;
    if (faults > 0 && entry->faults.items[faults - 1].kind >= PTX_TOO_LONG) {
        return copy_string("It could not be run to its end, so its counts say little.");
    }
    if (faults > 0 || has_host_faults) {
        return format_string("Look at %s faults first.", faults > 0 ? "its" : "the program's");
    }
    if (ptx_kernel_line(entry->code).number == 0) {
        return copy_string("This kernel is a library's.");
    }
    if (entry->times.count > 0 && kernel->is_in_program_finding &&
        longest->us <= NEAR_FLOOR * longest->floor_us) {
        return copy_string("By itself it is near its floor. The time is lost around it, as the "
                           "findings under the table of times say.");
    }
    return entry->times.count > 0 ? floor_verdict(longest) : NULL;
}

static const char *about_times(const Journal *journal) {
    for (size_t i = 0; i < journal->launched_count; i++) {
        if (!*journal->launched[i]->listing) {
            return "No time can be predicted, and so no finding made, without an nvdisasm that can "
                   "read this nvcc's code. It comes with the CUDA Toolkit, or with `pip install "
                   "nvidia-cuda-nvdisasm`; put it on the PATH. Any time that the program measured "
                   "itself is meaningless.";
        }
    }
    return journal->has_timed_events ? "Its CUDA events gave it PREDICTED times, so a time that it "
                                       "printed from those is no measurement. "
                                       "One from the host's clock is meaningless."
                                     : "Any time that the program took from the host's clock is "
                                       "meaningless; CUDA events would give it predicted times.";
}

static void add_caveats(const ExplainRequest *request, const Journal *journal, Strings *caveats) {
    if (request->sheet_card && journal->has_read_properties) {
        strings_add_owned(caveats,
                          format_string("The memory, L2 and clocks of the %s are not known here, "
                                        "so the program was given those of the %s.",
                                        request->card.name, request->sheet_card));
    }
    if (has_called_library(journal, "")) {
        strings_add_owned(caveats, library_caveat(journal));
    }
    if (journal->launched_count == 0) {
        strings_add(
            caveats,
            has_called_library(journal, "")
                ? "The program ran no kernel of its own, so there is nothing more to explain."
                : "No kernel ran, so there is nothing to explain.");
    } else {
        strings_add_owned(
            caveats, format_string("The kernels ran on the CPU, standing for the %s (compute "
                                   "capability %s, %d SMs). %s",
                                   request->card.name, capability_text(&request->card.arch).text,
                                   request->card.sm_count, about_times(journal)));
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
        explanation.kernels[i] = (ExplainedKernel){
            kernel, demangle(kernel->code->name), demangle_briefly(kernel->code->name),
            describe_launch(&request->card, kernel), hardware_counts(counters, kernel->code->name)};
        add_faults(&explanation.kernels[i], &explanation);
    }
    add_times(&explanation);
    for (size_t i = 0; i < explanation.kernel_count; i++) {
        explanation.kernels[i].verdict = verdict_on(&explanation.kernels[i], has_host_faults);
    }
    judge_ending(&explanation);
    add_caveats(request, journal, &explanation.caveats);
    explanation.is_empty = journal->launched_count == 0 && !has_called_library(journal, "");
    explanation.exit_status = *journal->cannot_run       ? STATUS_USAGE
                              : explanation.faults.count ? STATUS_FAILED
                              : explanation.is_empty     ? STATUS_USAGE
                                                         : STATUS_DONE;
    return explanation;
}

void explanation_free(Explanation *explanation) {
    for (size_t i = 0; i < explanation->kernel_count; i++) {
        free(explanation->kernels[i].name);
        free(explanation->kernels[i].brief_name);
        free(explanation->kernels[i].launch);
        free(explanation->kernels[i].verdict);
    }
    free(explanation->rows);
    free(explanation->kernels);
    for (size_t i = 0; i < explanation->host_report_count; i++) {
        free(explanation->host_reports[i].text);
    }
    free(explanation->host_reports);
    free(explanation->ending.text);
    strings_free(&explanation->host_files);
    strings_free(&explanation->notes);
    strings_free(&explanation->faults);
    strings_free(&explanation->doubts);
    strings_free(&explanation->caveats);
}

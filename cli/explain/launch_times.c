// Predicts each launch as it ends, in the program's process, and keeps what the report needs.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "cli/explain/arguments.h"
#include "cli/explain/journal.h"

// Once there is no more room, the last stands for all the rest.
static Variant *variant_of(KernelEntry *kernel, const SimShape *shape, const PtxLaunch *launch) {
    uint64_t key = hash_bytes(0, shape, sizeof *shape);
    const Phrase arguments = scalar_arguments(launch, &kernel->text->parameters, &key);
    Variant *variant = kernel->variants;
    while (variant < kernel->variants + kernel->variant_count && variant->key != key) {
        variant++;
    }
    if (variant == kernel->variants + MOST_VARIANTS) {
        variant--;
        variant->is_mixed = true;
    } else if (variant->launches == 0) {
        *variant = (Variant){key, *shape, arguments};
        kernel->variant_count++;
    }
    return variant;
}

// A chain ends at a kernel that it already has, so that each round of a loop is one chain.
static void extend_chain(Journal *journal, const KernelEntry *kernel, const Pass *pass) {
    Chain *chain = &journal->open_chain;
    const StreamedArray *handed =
        chain->count < LONGEST_CHAIN ? handed_on(&chain->fused, pass) : NULL;
    for (size_t i = 0; i < chain->count; i++) {
        handed = chain->kernels[i] == kernel ? NULL : handed;
    }
    if (!handed) {
        end_chain(journal);
    } else if (chain->count == 1) {
        memcpy(chain->array, handed->name, sizeof chain->array);
    }
    chain->fused = handed ? fuse_passes(&chain->fused, pass) : *pass;
    chain->us += pass->prediction.us;
    chain->kernels[chain->count++] = kernel;
}

void end_chain(Journal *journal) {
    Chain *open = &journal->open_chain;
    Chain *same = journal->chains;
    while (same < journal->chains + MOST_CHAINS && same->count > 0 &&
           memcmp(same->kernels, open->kernels, sizeof open->kernels) != 0) {
        same++;
    }
    if (open->count > 1 && same < journal->chains + MOST_CHAINS) {
        open->us += same->us;
        open->fused.prediction.us += same->fused.prediction.us;
        *same = *open;
    }
    *open = (Chain){0};
}

// What the findings show to be waste in the longest launch is taken to be so in all.
static void lower_floor(const KernelEntry *kernel, Prediction *prediction) {
    const double launch_us = prediction->cause_us[ON_LAUNCH];
    const double share =
        (kernel->findings.floor_us - launch_us) / (kernel->longest.prediction.floor_us - launch_us);
    prediction->floor_us = launch_us + (prediction->floor_us - launch_us) * fmin(1, share);
}

double time_launch(const TimedCard *card, Journal *journal, KernelEntry *kernel,
                   const SimShape *shape, const PtxLaunch *launch, const PtxOutcome *outcome,
                   LaunchTime *time) {
    Variant *variant = variant_of(kernel, shape, launch);
    const PtxLineCounts total = ptx_total(launch->counts);
    ptx_add_line(&variant->counts, &total, 1);
    variant->launches++;
    if (!launch->profile || outcome->last) {
        return card->ceilings.launch_ns / 1000;
    }
    // Later samples are of very few blocks, so the first one's time is the better one.
    const bool is_used = !outcome->is_sampled || variant->times.count == 0 || variant->is_mixed;
    if (!time->line_us) {
        const TimedLaunch timed = {card, &kernel->text->machine_code, launch->profile,
                                   launched_as(&kernel->facts, shape), kernel->facts.local_bytes};
        name_arrays(launch, &kernel->text->parameters);
        time->line_us = allocate(kernel->counts.line_count, sizeof(double));
        time->pass =
            pass_of(&timed, kernel->code, launch->counts, predict_launch(&timed, time->line_us));
        if (is_used && time->pass.prediction.us > 1.1 * kernel->longest.prediction.us) {
            kernel->longest = time->pass;
            kernel->findings = kernel_findings(&timed, kernel->code, launch->counts);
        }
    }
    if (is_used) {
        for (size_t line = 0; line < kernel->counts.line_count; line++) {
            kernel->line_us[line] += time->line_us[line];
        }
        variant->latest = time->pass;
        lower_floor(kernel, &variant->latest.prediction);
    }
    const Prediction prediction = variant->latest.prediction;
    add_prediction(&variant->times.sum, prediction);
    add_prediction(&kernel->times.sum, prediction);
    variant->times.count++;
    kernel->times.count++;
    extend_chain(journal, kernel, &variant->latest);
    return prediction.us;
}

Prediction mean_time(const Times *times) {
    Prediction mean = times->sum;
    mean.us /= (double)times->count;
    mean.floor_us /= (double)times->count;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        mean.cause_us[cause] /= (double)times->count;
    }
    return mean;
}

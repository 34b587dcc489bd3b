// A finding is an experiment on the model. Each function in cures/ looks for one cause, and removes
// it from a copy of the launch, as a programmer would remove it from the source. The copy is then
// predicted, and the two times give the gain. So bank conflicts that hide behind DRAM's time are
// not reported, however many there are.
#include "timing/findings.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "timing/cures/trial.h"

// Where two gain the same, the earlier is said first.
static Cure *const cures[] = {
    cure_redundant_threads, cure_lone_thread,     cure_uncoalesced,    cure_bank_conflicts,
    cure_global_atomics,    cure_shared_atomics,  cure_indexed_array,  cure_spills,
    cure_constant_reads,    cure_constant_table,  cure_doubles,        cure_divergence,
    cure_costly_math,       cure_repeated_stores, cure_repeated_loads, cure_gather,
    cure_small_blocks,      cure_grid_size,       cure_uneven_blocks,  cure_occupancy,
    cure_bookkeeping,       cure_little_in_flight};

void keep_finding(KernelFindings *findings, const KernelFinding *finding) {
    size_t place = findings->count;
    for (; place > 0 && findings->items[place - 1].gain < finding->gain; place--) {
        if (place < MOST_FINDINGS) {
            findings->items[place] = findings->items[place - 1];
        }
    }
    if (place < MOST_FINDINGS) {
        findings->items[place] = *finding;
    }
    findings->count += findings->count < MOST_FINDINGS;
}

KernelFindings kernel_findings(const TimedLaunch *launch, const PtxKernel *kernel,
                               const PtxCounts *counts) {
    KernelFindings findings = {0};
    double *unused = allocate(ptx_line_count(kernel->module), sizeof(double));
    Cost *costs = find_costs(launch);
    StepRole *roles = find_roles(kernel, launch->profile);
    const Subject subject = {launch, kernel, counts,
                             costs,  roles,  predict_costs(launch, costs, unused)};
    const double launch_us = subject.prediction.cause_us[ON_LAUNCH];
    findings.floor_us = subject.prediction.floor_us;
    for (size_t i = 0; i < COUNT_OF(cures); i++) {
        Trial trial = begin_trial(&subject);
        if (cures[i](&subject, &trial) && trial.finding.line.number > 0) {
            const Prediction cured = predict_trial(&trial, unused);
            const double work_gain = (subject.prediction.us - launch_us) / (cured.us - launch_us);
            trial.finding.gain = subject.prediction.us / cured.us;
            if ((trial.is_plain_waste ? work_gain : trial.finding.gain) >= LEAST_GAIN) {
                keep_finding(&findings, &trial.finding);
                findings.floor_us = fmin(findings.floor_us, cured.floor_us);
            }
        }
        trial_free(&trial);
    }
    free(roles);
    free(costs);
    free(unused);
    return findings;
}

char *floor_verdict(const Prediction *prediction) {
    const double off = prediction->us / prediction->floor_us;
    if (off <= NEAR_FLOOR) {
        return format_string(
            "Nothing to fix here: it is near its floor of %s.%s",
            time_text(prediction->floor_us).text,
            prediction->bound_by == ON_LAUNCH
                ? " It is so small that the launch takes most of its time."
                : " Only fewer bytes or less arithmetic would make it much faster.");
    }
    Cause most = 0; // The launch is in the floor already.
    for (Cause cause = 0; cause < ON_LAUNCH; cause++) {
        most = prediction->cause_us[cause] > prediction->cause_us[most] ? cause : most;
    }
    return format_string("It takes %s as long as its floor of %s, and no single cure that warplab "
                         "knows would gain much. "
                         "The most time goes to %s: %s.",
                         gain_text(off).text, time_text(prediction->floor_us).text,
                         cause_words(most), time_text(prediction->cause_us[most]).text);
}

Phrase time_text(double us) {
    return us < 999.5    ? phrase("%.3g us", us < 1 ? round(100 * us) / 100 : us)
           : us < 999500 ? phrase("%.3g ms", us / 1e3)
                         : phrase("%.1f s", us / 1e6);
}

Phrase gain_text(double gain) {
    return phrase("%.*fx", gain < 1.095 ? 2 : gain < 9.95, gain);
}

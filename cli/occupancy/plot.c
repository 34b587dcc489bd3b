// Words the plot of a sweep or of an SM, and has gnuplot draw it.
#include <stdlib.h>
#include <string.h>

#include "cli/occupancy/sweep.h"
#include "cli/occupancy/wording.h"
#include "cli/picture/drawing.h"

enum { LONGEST_SHOWN_NAME = 24 };

static const char *const nouns[] = {"", "thread", "register", "byte"};

static const SweepPoint *marked_point(const Curve *curve) {
    for (size_t i = 0; i < curve->count; i++) {
        if (curve->points[i].is_marked) {
            return &curve->points[i];
        }
    }
    return NULL;
}

// The last point with the same occupancy as `point`, before it changes.
static const SweepPoint *step_end(const Curve *curve, const SweepPoint *point) {
    while (point + 1 < curve->points + curve->count &&
           point[1].answer.result.warps_per_sm == point->answer.result.warps_per_sm) {
        point++;
    }
    return point;
}

static Phrase block_size_finding(const Answer *own) {
    const int32_t threads = best_block(own, &own->kernel);
    const WlOccupancy best = answer_for_threads(own, threads).result;
    if (best.warps_per_sm > own->result.warps_per_sm) {
        return phrase("%d threads would lift occupancy from %s to %s", threads,
                      percent(own->result.occupancy).text, percent(best.occupancy).text);
    }
    return phrase("No block size beats the %s occupancy of %s", percent(best.occupancy).text,
                  counted(own->kernel.threads, "thread").text);
}

static Phrase finding(const Curve *curve, const SweepPoint *marked) {
    const Sweep sweep = curve->own->request->sweep;
    const SweepPoint *peak = curve->points;
    const SweepPoint *better = NULL; // The nearest one below the user's point.
    for (const SweepPoint *point = peak; point < curve->points + curve->count; point++) {
        const int32_t warps = point->answer.result.warps_per_sm;
        peak = warps > peak->answer.result.warps_per_sm ? point : peak;
        if (marked && point < marked && warps > marked->answer.result.warps_per_sm) {
            better = point;
        }
    }
    const Phrase highest = percent(peak->answer.result.occupancy);
    if (peak->answer.result.warps_per_sm == 0) {
        return phrase("The launch fits with no number of %ss", nouns[sweep]);
    }
    if (sweep == SWEEP_THREADS) {
        return block_size_finding(curve->own);
    }
    if (better) {
        return phrase("%s fewer would lift occupancy from %s to %s",
                      counted(marked->value - better->value, nouns[sweep]).text,
                      percent(marked->answer.result.occupancy).text,
                      percent(better->answer.result.occupancy).text);
    }
    return phrase("Occupancy stays at %s up to %s", highest.text,
                  counted(step_end(curve, peak)->value, nouns[sweep]).text);
}

// A spreadsheet would start a new cell, perhaps a formula, after a separator in a "#" line.
static void add_short_name(Text *csv, const ReportedKernel *kernel) {
    char *name = shown_name(kernel);
    char *parameters = kernel->demangled ? strrchr(name, '(') : NULL;
    if (parameters) {
        *parameters = '\0';
    }
    const char *rest = name;
    for (int32_t shown = 0; *rest && shown < LONGEST_SHOWN_NAME; shown++) {
        text_add_bytes(csv, strchr(",;\"", *rest) ? " " : rest, utf8_length(rest));
        rest += utf8_length(rest);
    }
    text_add(csv, *rest ? "... on " : " on ");
    free(name);
}

static void add_caption(Text *csv, const Answer *own) {
    const Sweep sweep = own->request->sweep;
    if (own->reported) {
        add_short_name(csv, own->reported);
    }
    text_printf(csv, "%s%scc %s", own->gpu.name, *own->gpu.name ? " / " : "",
                capability_text(&own->gpu.arch).text);
    if (sweep != SWEEP_THREADS) {
        text_printf(csv, " / %s", counted(own->kernel.threads, "thread").text);
    }
    if (sweep == SWEEP_THREADS && declared_most_threads(own->declared) > 0) {
        text_printf(csv, " / bound of %s", counted(own->declared->most_threads, "thread").text);
    }
    if (sweep != SWEEP_REGISTERS) {
        text_printf(csv, " / %s", counted(own->kernel.registers, "register").text);
    }
    if (sweep != SWEEP_SHARED) {
        text_printf(csv, " / %s shared%s", counted(asked_smem(&own->kernel), "byte").text,
                    lacks_dynamic_size(own) ? " + dynamic (not counted)" : "");
    }
}

void add_plot_words(Text *csv, const Curve *curve) {
    static const char *const columns[] = {"", "threads", "registers", "smem_bytes"};
    const Sweep sweep = curve->own->request->sweep;
    const SweepPoint *marked = marked_point(curve);
    text_printf(csv, "# sweep: %s\n# rows: %zu\n# finding: %s\n", columns[sweep], curve->count,
                finding(curve, marked).text);
    text_add(csv, "# caption: ");
    add_caption(csv, curve->own);
    text_add(csv, "\n");
    if (marked) {
        text_printf(csv, "# mark: %s: %s\n", mark_words(curve),
                    counted(marked->value, nouns[sweep]).text);
    }
    if (marked && sweep != SWEEP_THREADS && can_launch(&marked->answer)) {
        text_printf(csv, "# cliff: %lld\n", (long long)step_end(curve, marked)->value);
    }
}

int plot_curve(const Curve *curve) {
    Text csv = {0};
    add_curve_csv(&csv, curve);
    const int status = draw_file("occupancy", &csv, curve->own->request->plot);
    text_free(&csv);
    return status;
}

int plot_sm(const Answer *answer) {
    Canvas canvas = sm_picture(answer);
    add_caption(&canvas.caption, answer);
    return draw_canvas(canvas, answer->request->plot);
}

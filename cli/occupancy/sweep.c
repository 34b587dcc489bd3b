#include "cli/occupancy/sweep.h"

#include <math.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/terminal.h"
#include "cli/occupancy/explain.h"
#include "cli/occupancy/records.h"
#include "cli/occupancy/wording.h"
#include "warplab/advice.h"

enum { BAR_WIDTH = 24 };

static void add_point(Curve *curve, SweepPoint point) {
    curve->points = grow_array(curve->points, curve->count, sizeof point);
    curve->points[curve->count++] = point;
}

static Answer answer_at_value(const Answer *own, int32_t value) {
    WlKernel kernel = own->kernel;
    if (own->request->sweep == SWEEP_THREADS) {
        kernel.threads = value;
    } else if (own->request->sweep == SWEEP_REGISTERS) {
        kernel.registers = value;
    } else {
        kernel = with_smem(&own->gpu.arch, kernel, value);
    }
    Answer answer = answer_for(own, kernel);
    if (own->request->sweep != SWEEP_THREADS) {
        answer.block = own->block; // Its shape may rule out every point.
        judge_launch(&answer, (Shape){0});
    }
    return answer;
}

// Shared memory is sampled at the last byte of each unit, which is where its cliffs are.
static int32_t next_value(const Answer *own, int32_t value, int32_t last) {
    if (own->request->sweep == SWEEP_SHARED) {
        const int64_t unit = own->gpu.arch.smem_alloc_unit;
        return value + (int32_t)(unit - (value + own->result.smem_hidden) % unit);
    }
    const bool steps_by_warps = own->request->sweep == SWEEP_THREADS && value < last;
    return steps_by_warps ? smaller(value + WL_WARP_SIZE, last) : value + 1;
}

Curve sweep_curve(const Answer *own) {
    const WlArch *arch = &own->gpu.arch;
    SweepPoint marked = {asked_smem(&own->kernel), *own, true};
    int32_t first = 0;
    int32_t last = wl_budget(arch, &own->kernel, WL_SHARED, 1);
    if (own->request->sweep == SWEEP_THREADS) {
        marked.value = own->kernel.threads;
        const int32_t bound = declared_most_threads(own->declared);
        last = smaller(arch->max_threads_per_block, bound > 0 ? bound : INT32_MAX);
        // Where only one size launches, the point before it shows that no smaller one does.
        first = declared_block(own->declared).count > 1 ? last - 1 : smaller(WL_WARP_SIZE, last);
    } else if (own->request->sweep == SWEEP_REGISTERS) {
        marked.value = own->kernel.registers;
        first = 1;
        last = arch->max_regs_per_thread;
    }
    Curve curve = {.own = own};
    // Without --regs, a sweep of registers has no point of the user's to mark.
    bool is_placed = own->request->sweep == SWEEP_REGISTERS && marked.value == 0;
    for (int32_t value = first; value <= last; value = next_value(own, value, last)) {
        if (!is_placed && marked.value <= value) {
            add_point(&curve, marked);
            is_placed = true;
        }
        if (value != marked.value) {
            add_point(&curve, (SweepPoint){value, answer_at_value(own, value), false});
        }
    }
    if (!is_placed) {
        add_point(&curve, marked);
    }
    return curve;
}

static bool is_same_step(const WlOccupancy *a, const WlOccupancy *b) {
    bool is_same =
        a->warps_per_sm == b->warps_per_sm && a->needs_smem_opt_in == b->needs_smem_opt_in;
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        is_same &= wl_is_limiter(a, resource) == wl_is_limiter(b, resource);
    }
    return is_same;
}

static void print_step(const Curve *curve, size_t first, size_t last) {
    const SweepPoint *points = curve->points;
    const WlOccupancy *result = &points[last].answer.result;
    const bool is_range = curve->own->request->sweep != SWEEP_THREADS;
    const int64_t from = is_range && first > 0 ? points[first - 1].value + 1 : points[first].value;
    const Phrase to = grouped(points[last].value);
    printf("%20s %6d %5d %9s  %s  %s%s",
           from < points[last].value ? phrase("%s to %s", grouped(from).text, to.text).text
                                     : to.text,
           result->blocks_per_sm, result->warps_per_sm, percent(result->occupancy).text,
           bar((int32_t)lround(result->occupancy * BAR_WIDTH), BAR_WIDTH).text,
           limiters_text(result, "+").text, result->needs_smem_opt_in ? " (opt-in)" : "");
    for (size_t i = first; i <= last; i++) {
        if (points[i].is_marked) {
            printf("  %s<- %s: %s%s", style(STYLE_GOOD), mark_words(curve),
                   grouped(points[i].value).text, style(STYLE_PLAIN));
        }
    }
    putchar('\n');
}

const char *mark_words(const Curve *curve) {
    const Request *request = curve->own->request;
    return request->sweep == SWEEP_THREADS && request->block.count == 0 ? "recommended" : "yours";
}

// Registers and shared memory make staircases, so a row stands for a whole step.
static void print_curve_table(const Curve *curve) {
    static const char *const titles[] = {"", "threads", "registers", "shared bytes"};
    const Request *request = curve->own->request;
    print_question(curve->own);
    if (request->block.count == 0 && request->sweep != SWEEP_THREADS) {
        printf("At the recommended %d threads per block; give --threads for your own.\n",
               curve->own->kernel.threads);
    }
    heading(phrase("%20s %6s %5s %9s  %*s  %s", titles[request->sweep], "blocks", "warps",
                   "occupancy", BAR_WIDTH, "", "limited by")
                .text);
    for (size_t first = 0, last = 0; first < curve->count; first = ++last) {
        while (request->sweep != SWEEP_THREADS && last + 1 < curve->count &&
               is_same_step(&curve->points[first].answer.result,
                            &curve->points[last + 1].answer.result)) {
            last++;
        }
        print_step(curve, first, last);
    }
    print_reminder();
}

// Every row is about one kernel, so the caption names it and the rows leave it out.
void add_curve_csv(Text *csv, const Curve *curve) {
    add_csv_preamble(csv, curve->own, true);
    add_plot_words(csv, curve);
    for (size_t i = 0; i < curve->count; i++) {
        Answer answer = curve->points[i].answer;
        answer.reported = NULL;
        if (i == 0) {
            add_csv_header(csv, &answer);
            text_add(csv, ",smem_bytes,marked\n");
        }
        add_csv_row(csv, &answer);
        text_printf(csv, ",%lld,%d\n", (long long)asked_smem(&answer.kernel),
                    curve->points[i].is_marked);
    }
}

static void print_curve_csv(const Curve *curve) {
    Text csv = {0};
    add_curve_csv(&csv, curve);
    print_and_clear(&csv);
    text_free(&csv);
}

static void print_curve_json(const Curve *curve) {
    Json json = {0};
    json_open_array(&json, NULL);
    for (size_t i = 0; i < curve->count; i++) {
        json_open_object(&json, NULL);
        add_json_answer(&json, &curve->points[i].answer);
        json_bool(&json, "marked", curve->points[i].is_marked);
        json_close_object(&json);
        print_and_clear(&json.text);
    }
    json_close_array(&json);
    print_and_clear(&json.text);
    text_free(&json.text);
}

void print_curve(const Curve *curve) {
    if (curve->own->request->format == FORMAT_CSV) {
        print_curve_csv(curve);
    } else if (curve->own->request->format == FORMAT_JSON) {
        print_curve_json(curve);
    } else {
        print_curve_table(curve);
    }
}

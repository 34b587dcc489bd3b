// Puts a fault into words that name its line, its block and its thread.
#include <stdio.h>

#include "base/files.h"
#include "ptx/state.h"

const char *ptx_fault_name(PtxFaultKind kind) {
    static const char *const names[] = {"out_of_bounds", "misaligned",    "race",
                                        "barrier",       "uninitialised", "race",
                                        "endless",       "trap",          "unsupported"};
    return names[kind];
}

static Words place_words(const char *noun, const int32_t place[3], const int32_t size[3]) {
    Words words;
    if (size[2] > 1) {
        snprintf(words.text, sizeof words.text, "%s (%d, %d, %d)", noun, place[0], place[1],
                 place[2]);
    } else if (size[1] > 1) {
        snprintf(words.text, sizeof words.text, "%s (%d, %d)", noun, place[0], place[1]);
    } else {
        snprintf(words.text, sizeof words.text, "%s %d", noun, place[0]);
    }
    return words;
}

static void locate_thread(const PtxRun *run, uint32_t thread, int32_t place[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        place[axis] = (int32_t)thread % run->launch.block[axis];
        thread /= (uint32_t)run->launch.block[axis];
    }
}

Words thread_words(const PtxRun *run, uint32_t thread) {
    int32_t place[3];
    locate_thread(run, thread, place);
    return place_words("thread", place, run->launch.block);
}

Words line_words(const PtxRun *run, uint32_t line, uint32_t fault_line) {
    Words words = {"an unknown line"};
    if (line > 0) {
        const PtxLine named = run->module->lines[line];
        const bool is_elsewhere = named.file != run->module->lines[fault_line].file;
        snprintf(words.text, sizeof words.text, "line %d%s%s", named.number,
                 is_elsewhere ? " of " : "", is_elsewhere ? file_name_of(named.file) : "");
    }
    return words;
}

static bool same_line(PtxLine a, PtxLine b) {
    return a.file == b.file && a.number == b.number;
}

static bool is_news(const PtxFaults *faults, const PtxFault *fault) {
    for (const PtxFault *old = faults->items; old < faults->items + faults->count; old++) {
        if (old->kind == fault->kind &&
            (same_line(old->line, fault->line) || (same_line(old->line, fault->other_line) &&
                                                   same_line(old->other_line, fault->line)))) {
            return false;
        }
    }
    return true;
}

void add_fault(PtxRun *run, PtxFaultKind kind, uint32_t line, uint32_t other_line, uint32_t thread,
               const char *format, ...) {
    PtxFaults *faults = run->launch.faults;
    const bool is_last = kind >= PTX_ENDLESS;
    if (is_last) {
        run->has_ended = true;
        run->warps[thread / LANES].must_choose = true;
    }
    if (kind == PTX_TRAP && !run->error) {
        run->error = PTX_TRAPPED;
    }
    PtxFault fault = {kind};
    fault.line = run->module->lines[line];
    fault.other_line = run->module->lines[other_line];
    // The last place is kept for the fault that ends a launch.
    if (faults->count + !is_last >= PTX_MOST_FAULTS || !is_news(faults, &fault)) {
        return;
    }
    memcpy(fault.block, run->block, sizeof fault.block);
    locate_thread(run, thread, fault.thread);
    const int length = snprintf(fault.text, sizeof fault.text, "on %s, %s of %s ",
                                line_words(run, line, line).text, thread_words(run, thread).text,
                                place_words("block", run->block, run->launch.grid).text);
    va_list values;
    va_start(values, format);
    vsnprintf(fault.text + length, sizeof fault.text - (size_t)length, format, values);
    va_end(values);
    faults->items[faults->count++] = fault;
}

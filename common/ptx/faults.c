// Puts a fault into words that name its line, its block and its thread.
#include <stdio.h>

#include "base/files.h"
#include "ptx/state.h"

const char *ptx_fault_name(PtxFaultKind kind) {
    static const char *const names[] = {"out_of_bounds", "misaligned",    "race",       "barrier",
                                        "mask",          "uninitialised", "endless",    "trap",
                                        "too_long",      "too_large",     "unsupported"};
    return names[kind];
}

void find_place(uint64_t number, const int32_t size[3], int32_t place[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        place[axis] = (int32_t)(number % (uint64_t)size[axis]);
        number /= (uint64_t)size[axis];
    }
}

static Words numbered(const char *noun, uint64_t number, const int32_t size[3]) {
    Words words;
    int32_t place[3];
    find_place(number, size, place);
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

Words thread_words(const PtxRun *run, uint32_t thread) {
    return numbered("thread", thread, run->launch.block);
}

Words block_words(const PtxRun *run, uint64_t number) {
    return numbered("block", number, run->launch.grid);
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

// A doubtful fault gives way to the same one when that is certain.
static PtxFault *place_for(const PtxRun *run, PtxFaultKind kind, PtxLine line, PtxLine other_line) {
    PtxFaults *faults = run->launch.faults;
    PtxFault *old = faults->items;
    for (; old < faults->items + faults->count; old++) {
        if (old->kind == kind &&
            (same_line(old->line, line) ||
             (same_line(old->line, other_line) && same_line(old->other_line, line)))) {
            return old;
        }
    }
    return old;
}

bool is_new_fault(const PtxRun *run, PtxFaultKind kind, uint32_t line, uint32_t other_line) {
    const PtxFaults *faults = run->launch.faults;
    const PtxFault *place =
        place_for(run, kind, run->module->lines[line], run->module->lines[other_line]);
    return place < faults->items + faults->count ? place->is_doubtful && !run->has_read_void
                                                 : faults->count < PTX_MOST_FAULTS;
}

void end_launch(Block *block) {
    block->run->has_ended = true;
    for (uint32_t i = 0; i < block->run->warp_count; i++) {
        block->warps[i].must_choose = true;
    }
}

void add_fault(Block *block, PtxFaultKind kind, uint32_t line, uint32_t other_line, uint32_t thread,
               const char *format, ...) {
    PtxRun *run = block->run;
    if (run->draft) { // Its blocks run again in order, and report it then.
        if (kind >= PTX_ENDLESS || is_new_fault(run, kind, line, other_line)) {
            end_launch(block);
        }
        return;
    }
    PtxFaults *faults = run->launch.faults;
    PtxFault fault = {kind, run->has_read_void, run->module->lines[line],
                      run->module->lines[other_line]};
    PtxFault *place = place_for(run, kind, fault.line, fault.other_line);
    if (kind == PTX_TRAP && !run->outcome.error) {
        run->outcome.error = PTX_TRAPPED;
    }
    if (kind >= PTX_ENDLESS) {
        end_launch(block);
    }
    if (run->has_ended && !run->outcome.last) { // It takes the last place if there is no other.
        place -= place == faults->items + PTX_MOST_FAULTS;
        run->outcome.last = place;
    } else if (!is_new_fault(run, kind, line, other_line)) {
        return;
    }
    find_place(block->number, run->launch.grid, fault.block);
    find_place(thread, run->launch.block, fault.thread);
    const int length = snprintf(fault.text, sizeof fault.text, "on %s, %s of %s ",
                                line_words(run, line, line).text, thread_words(run, thread).text,
                                block_words(run, block->number).text);
    va_list values;
    va_start(values, format);
    vsnprintf(fault.text + length, sizeof fault.text - (size_t)length, format, values);
    va_end(values);
    faults->count += place == faults->items + faults->count;
    *place = fault;
}

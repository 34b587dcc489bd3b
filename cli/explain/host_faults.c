// Puts the faults of the program's host side into words, each with its lines and its cure.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/process.h"
#include "cli/explain/call/calls.h"
#include "cli/explain/explanation.h"
#include "cli/prose.h"
#include "compiler/demangle.h"

static bool is_users_file(const Program *program, const char *file) {
    bool is_ours = starts_with(file, "??") || starts_with(file, program->folder) ||
                   strstr(file, "cudafe1.") != NULL;
    for (size_t i = 0; i < program->system_folders.count; i++) {
        is_ours |= starts_with(file, program->system_folders.items[i]);
    }
    return !is_ours;
}

PtxLine find_host_line(Explanation *explanation, const SimTrace *trace) {
    Strings words = {0};
    strings_add_all(&words, (const char *const[]){"addr2line", "--inlines", "-e",
                                                  explanation->program->library, NULL});
    for (size_t i = 0; i < SIM_TRACE_DEPTH && trace->frames[i]; i++) {
        const uintptr_t call = (uintptr_t)trace->frames[i] - 1; // A frame has the return address.
        strings_add_owned(&words,
                          format_string("%" PRIxPTR, call - explanation->journal->library_address));
    }
    Text places = {0};
    if (trace->frames[0]) {
        run_process(&(Process){(const char *const *)words.items, .output = &places,
                               .collects_errors = true});
    }
    PtxLine line = {0};
    char *rest = places.bytes;
    for (char *place; line.number == 0 && (place = strsep(&rest, "\n"));) {
        char *colon = strrchr(place, ':');
        if (colon && is_users_file(explanation->program, place)) {
            strings_add_owned(&explanation->host_files,
                              format_string("%.*s", (int)(colon - place), place));
            line = (PtxLine){explanation->host_files.items[explanation->host_files.count - 1],
                             (int32_t)strtol(colon + 1, NULL, 10)};
        }
    }
    text_free(&places);
    strings_free(&words);
    return line;
}

void add_host_line(Text *text, const Explanation *explanation, PtxLine line) {
    if (line.number > 0) {
        const char *file = shown_path(line.file);
        const bool is_first = same_string(file, shown_path(explanation->request->files.items[0]));
        if (starts_with(file, CALL_FILE)) {
            text_printf(text, " in %s",
                        explanation->request->exercise ? "the exercise's launch" : file);
            return;
        }
        text_printf(text, " on line %d%s%s", line.number, is_first ? "" : " of ",
                    is_first ? "" : file);
    }
}

// "the kernel add (launched on line 12, in stream 1) writes", and so on.
static void add_party(Text *text, const Explanation *explanation, const Party *party, PtxLine line,
                      const char *verb) {
    static const char *const verbs[] = {"reads", "writes", "updates", "allocates", "frees"};
    char *name = party->kernel ? demangle_briefly(party->kernel->code->name) : NULL;
    text_printf(text, "%s%s",
                party->actor == BY_HOST            ? "the host"
                : party->actor == BY_HOST_FUNCTION ? "a host function"
                : name                             ? "the kernel "
                                                   : party->call,
                name ? name : "");
    if (*party->stream) {
        text_add(text, name ? " (launched" : " (queued");
    }
    add_host_line(text, explanation, line);
    if (*party->stream) {
        text_printf(text, " in %s)", party->stream);
    }
    text_printf(text, " %s", verb ? verb : verbs[party->use]);
    free(name);
}

static void add_buffer(Text *text, Explanation *explanation, const HostFault *fault) {
    text_printf(text, " byte %zu of %s", fault->offset, fault->buffer);
    const PtxLine line = find_host_line(explanation, &fault->allocation);
    if (line.number > 0) {
        text_add(text, ", made");
        add_host_line(text, explanation, line);
    }
}

static void add_both_sides(Text *text, Explanation *explanation, const HostFault *fault,
                           const HostReport *report) {
    add_party(text, explanation, &fault->earlier, report->other_line, NULL);
    add_buffer(text, explanation, fault);
    if (fault->earlier.line.number > 0) {
        text_add(text, "; the access is");
        add_host_line(text, explanation, fault->earlier.line);
    }
    text_add(text, ". Then ");
    const bool is_host = fault->later.actor == BY_HOST;
    add_party(text, explanation, &fault->later, is_host ? (PtxLine){0} : report->line, NULL);
    text_add(text, " it");
    add_host_line(text, explanation, is_host ? report->line : fault->later.line);
}

static const char *cure_for_missing_wait(const HostFault *fault) {
    return fault->later.use == USE_FREE
               ? "cudaFree does not wait for memory from cudaMallocAsync, so use cudaFreeAsync in "
                 "the same stream"
           : fault->earlier.actor == BY_CALL && fault->earlier.use == USE_READ
               ? "Wait for the copy before you reuse its source, with cudaStreamSynchronize() or "
                 "an "
                 "event, or give each copy a part of its own"
               : "Wait for it first, with cudaDeviceSynchronize(), or with cudaStreamSynchronize() "
                 "on that stream";
}

static void add_words(Text *text, Explanation *explanation, const HostFault *fault,
                      const HostReport *report) {
    switch (fault->kind) {
    case HOST_MISSING_WAIT:
        text_add(text, "A wait is missing: ");
        add_both_sides(text, explanation, fault, report);
        text_printf(text, ", though on a GPU that work may not have run yet. %s.",
                    cure_for_missing_wait(fault));
        break;
    case HOST_STREAM_RACE:
        text_add(text, "Two streams race: ");
        add_both_sides(text, explanation, fault, report);
        text_add(text, ", and nothing makes it wait. Queue both in one stream; or call "
                       "cudaEventRecord() after the first and cudaStreamWaitEvent() before the "
                       "second; or give each stream memory of its own.");
        break;
    case HOST_STAGED_COPY:
        text_add(text,
                 "A cudaMemcpy from pageable memory may return just before its data arrives: ");
        add_both_sides(text, explanation, fault, report);
        text_add(text, ". That seldom goes wrong, and cudaDeviceSynchronize() after the copy makes "
                       "it certain.");
        break;
    case HOST_LOST_OUTPUT:
        text_add(text, "Output is lost: ");
        add_party(text, explanation, &fault->later, report->line, "prints");
        text_printf(text,
                    " \"%s\", but the program ends before CUDA has passed that on. Call "
                    "cudaDeviceSynchronize() after the launch.",
                    fault->output);
        break;
    case HOST_STRAY_OPERAND:
    case HOST_MISALIGNED_OPERAND:
    case HOST_UNWRITTEN_OPERAND:
        add_party(text, explanation, &fault->later, report->line, fault->words);
        text_add(text, ".");
        break;
    case HOST_UNWRITTEN:
    case HOST_PARTLY_UNWRITTEN:
        add_party(text, explanation, &fault->later, report->line, "copies");
        text_printf(text, " %s to the host, from", counted((int64_t)fault->bytes, "byte").text);
        add_buffer(text, explanation, fault);
        if (fault->kind == HOST_UNWRITTEN) {
            text_add(text, ". Nothing has written any of them, so on a GPU they hold whatever was "
                           "there before. See that this is the buffer that the kernel writes, and "
                           "that the kernel ran.");
        } else {
            text_printf(text,
                        ". Nothing has written %s of them, which is harmless only if the program "
                        "ignores those.",
                        grouped((int64_t)fault->unwritten_bytes).text);
        }
        break;
    }
}

static bool same_line(PtxLine a, PtxLine b) {
    return a.number > 0 && a.number == b.number && same_string(a.file, b.file);
}

// A loop or a helper function can reach the same two lines by many paths.
static bool is_reported(const Explanation *explanation, const HostReport *news) {
    for (size_t i = 0; i < explanation->host_report_count; i++) {
        const HostReport *old = &explanation->host_reports[i];
        if (same_string(old->kind, news->kind) && old->standing == news->standing &&
            ((same_line(old->line, news->line) &&
              (!old->other_line.number || same_line(old->other_line, news->other_line))) ||
             (same_line(old->line, news->other_line) && same_line(old->other_line, news->line)))) {
            return true;
        }
    }
    return false;
}

static void add_report(Explanation *explanation, const HostReport *report) {
    explanation->host_reports =
        grow_array(explanation->host_reports, explanation->host_report_count, sizeof *report);
    explanation->host_reports[explanation->host_report_count++] = *report;
    strings_add(report->standing == FAULT_SURE       ? &explanation->faults
                : report->standing == FAULT_DOUBTFUL ? &explanation->doubts
                                                     : &explanation->notes,
                report->text);
}

static void add_refusal(Explanation *explanation, const Refusal *refusal) {
    const PtxLine line = find_host_line(explanation, &refusal->trace);
    char *name = demangle_briefly(refusal->kernel ? refusal->kernel->code->name : refusal->call);
    Text text = {0};
    text_printf(&text, "%s%s failed with %s", refusal->kernel ? "A launch of " : "", name,
                refusal->error);
    add_host_line(&text, explanation, line);
    if (refusal->times > 1) {
        text_printf(&text, ", %s times", grouped((int64_t)refusal->times).text);
    }
    text_printf(&text, ": %s.%s", refusal->reason,
                refusal->kernel ? " A failed launch is silent until you call cudaGetLastError()."
                                : "");
    add_report(explanation,
               &(HostReport){refusal->kernel ? "launch" : "call", FAULT_SURE, text_release(&text),
                             refusal->kernel ? ptx_kernel_line(refusal->kernel->code) : line,
                             refusal->kernel ? line : (PtxLine){0}, .error = refusal->error});
    free(name);
}

void add_host_reports(Explanation *explanation) {
    static const char *const kinds[] = {
        [HOST_MISSING_WAIT] = "missing_wait",      [HOST_STREAM_RACE] = "stream_race",
        [HOST_LOST_OUTPUT] = "lost_output",        [HOST_UNWRITTEN] = "uninitialised",
        [HOST_STAGED_COPY] = "staged_copy",        [HOST_PARTLY_UNWRITTEN] = "partly_unwritten",
        [HOST_STRAY_OPERAND] = "out_of_bounds",    [HOST_MISALIGNED_OPERAND] = "misaligned",
        [HOST_UNWRITTEN_OPERAND] = "uninitialised"};
    const Journal *journal = explanation->journal;
    for (size_t i = 0; i < journal->refusal_count; i++) {
        add_refusal(explanation, &journal->refusals[i]);
    }
    for (size_t i = 0; i < journal->host_fault_count; i++) {
        const HostFault *fault = &journal->host_faults[i];
        HostReport report = {kinds[fault->kind],
                             is_only_a_note(fault->kind) ? FAULT_NOTED
                             : fault->is_doubtful        ? FAULT_DOUBTFUL
                                                         : FAULT_SURE,
                             .line = find_host_line(explanation, &fault->later.trace),
                             .other_line = find_host_line(explanation, &fault->earlier.trace),
                             .fault = fault};
        if (!fault->is_withdrawn && !is_reported(explanation, &report)) {
            Text text = {0};
            add_words(&text, explanation, fault, &report);
            text_add(&text, fault->is_doubtful ? MAY_BE_FROM_SAMPLING : "");
            report.text = text_release(&text);
            add_report(explanation, &report);
        }
    }
}

// The explanation, for a program. docs/explain.md lists the keys.
#include "base/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/explain/explanation.h"
#include "compiler/demangle.h"

static const char *file_of(PtxLine line) {
    return line.number ? shown_path(line.file) : NULL;
}

static void add_place(Json *json, PtxLine line) {
    json_string(json, "file", file_of(line));
    json_number(json, "line", line.number);
}

static void add_sides(Json *json, const char *key, double x, double y, double z) {
    json_open_array(json, key);
    json_number(json, NULL, x);
    json_number(json, NULL, y);
    json_number(json, NULL, z);
    json_close_array(json);
}

static void add_party(Json *json, const char *key, const Party *party) {
    json_open_object(json, key);
    char *kernel = party->kernel ? demangle(party->kernel->code->name) : NULL;
    json_string(json, "kernel", kernel);
    add_place(json, party->line);
    json_string(json, "call", *party->call ? party->call : NULL);
    json_string(json, "stream", *party->stream ? party->stream : NULL);
    json_close_object(json);
    free(kernel);
}

static void add_host_report(Json *json, const HostReport *report) {
    json_open_object(json, NULL);
    json_string(json, "kind", report->kind);
    add_place(json, report->line);
    json_string(json, "other_file", file_of(report->other_line));
    json_number(json, "other_line", report->other_line.number);
    if (report->fault) {
        json_string(json, "buffer", *report->fault->buffer ? report->fault->buffer : NULL);
        add_party(json, "by", &report->fault->later);
        if (*report->fault->earlier.stream) {
            add_party(json, "other_by", &report->fault->earlier);
        }
    } else if (report->error) {
        json_string(json, "error", report->error);
    }
    json_string(json, "text", report->text);
    json_close_object(json);
}

static void add_faults(Json *json, const char *key, const Explanation *explanation,
                       FaultStanding standing) {
    json_open_array(json, key);
    for (size_t i = 0; i < explanation->host_report_count; i++) {
        if (explanation->host_reports[i].standing == standing) {
            add_host_report(json, &explanation->host_reports[i]);
        }
    }
    for (size_t k = 0; k < explanation->kernel_count; k++) {
        const KernelEntry *kernel = explanation->kernels[k].entry;
        for (size_t i = 0; i < kernel->faults.count; i++) {
            const PtxFault *fault = &kernel->faults.items[i];
            if (fault_standing(fault) != standing) {
                continue;
            }
            json_open_object(json, NULL);
            json_string(json, "kind", ptx_fault_name(fault->kind));
            add_place(json, fault->line);
            json_string(json, "other_file", file_of(fault->other_line));
            json_number(json, "other_line", fault->other_line.number);
            json_string(json, "kernel", explanation->kernels[k].name);
            add_sides(json, "block", fault->block[0], fault->block[1], fault->block[2]);
            add_sides(json, "thread", fault->thread[0], fault->thread[1], fault->thread[2]);
            json_string(json, "text", fault->text);
            json_close_object(json);
        }
    }
    if (explanation->ending.kind && explanation->ending.standing == standing) {
        add_host_report(json, &explanation->ending);
    }
    json_close_array(json);
}

// The first four kinds are always there, and the others where they occur.
static void add_counts(Json *json, const PtxLineCounts *counts) {
    json_number(json, "instructions", (double)counts->instructions);
    json_number(json, "active_lanes", (double)counts->lanes / (double)counts->instructions);
    json_number(json, "double_instructions", (double)counts->doubles);
    for (size_t kind = 0; kind < PTX_TRAFFIC_KINDS; kind++) {
        const PtxTraffic traffic = counts->traffic[kind];
        if (kind <= PTX_SHARED_STORE || traffic.requests) {
            json_open_object(json, traffic_names[kind].key);
            json_number(json, "requests", (double)traffic.requests);
            json_number(json, traffic_names[kind].unit, (double)traffic.actual);
            json_number(json, "ideal", (double)traffic.ideal);
            json_close_object(json);
        }
    }
}

static void add_findings(Json *json, const KernelFindings *findings) {
    json_open_array(json, "findings");
    for (const KernelFinding *finding = findings->items;
         finding < findings->items + findings->count; finding++) {
        json_open_object(json, NULL);
        json_string(json, "kind", finding->kind);
        json_string(json, "lab", finding->lab);
        add_place(json, finding->line);
        char *text = format_string("%s. %s", finding->title, finding->text);
        json_string(json, "text", text);
        free(text);
        json_string(json, "cure", finding->cure);
        json_number(json, "predicted_gain", finding->gain);
        json_close_object(json);
    }
    json_close_array(json);
}

static void add_times_of(Json *json, const Times *times) {
    if (times->count > 0) {
        const Prediction mean = mean_time(times);
        json_number(json, "predicted_us", mean.us);
        json_number(json, "floor_us", mean.floor_us);
        json_string(json, "bound_by", cause_key(mean.bound_by));
        json_open_object(json, "alone_us");
        for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
            json_number(json, cause_key(cause), mean.cause_us[cause]);
        }
        json_close_object(json);
    }
}

static void add_shape(Json *json, const SimShape *shape) {
    add_sides(json, "grid", shape->grid[0], shape->grid[1], shape->grid[2]);
    add_sides(json, "block", shape->block[0], shape->block[1], shape->block[2]);
}

static void add_variants(Json *json, const KernelEntry *kernel) {
    json_open_array(json, "variants");
    for (const Variant *variant = kernel->variants;
         variant < kernel->variants + kernel->variant_count; variant++) {
        json_open_object(json, NULL);
        json_number(json, "count", (double)variant->launches);
        add_shape(json, &variant->shape);
        json_string(json, "arguments", variant->is_mixed ? NULL : variant->arguments.text);
        add_times_of(json, &variant->times);
        add_counts(json, &variant->counts);
        json_close_object(json);
    }
    json_close_array(json);
}

static void add_copies(Json *json, const Journal *journal) {
    json_open_array(json, "copies");
    for (CopyKind kind = 0; kind < COPY_KINDS; kind++) {
        const Copies *copies = &journal->copies[kind];
        const double count = (double)copies->count;
        if (count > 0) {
            json_open_object(json, NULL);
            json_string(json, "kind", copy_names[kind].key);
            json_number(json, "count", count);
            json_number(json, "bytes", copies->bytes / count);
            json_number(json, "predicted_us", copies->us / count);
            json_number(json, "floor_us", copies->floor_us / count);
            json_string(json, "bound_by", copy_names[kind].bound_key);
            json_close_object(json);
        }
    }
    json_close_array(json);
}

static void add_kernel(Json *json, const SimCard *card, const ExplainedKernel *kernel) {
    const KernelEntry *entry = kernel->entry;
    const SimShape *shape = &entry->shape;
    const WlKernel uses = launched_as(&entry->facts, shape);
    const PtxLineCounts total = ptx_total(&entry->counts);
    json_open_object(json, NULL);
    json_string(json, "kernel", kernel->name);
    json_string(json, "symbol", entry->code->name);
    json_number(json, "count", (double)entry->launches);
    json_number(json, "repeats", (double)entry->repeats);
    json_bool(json, "sampled", is_sampled(entry));
    json_number(json, "blocks", (double)entry->counts.blocks);
    json_number(json, "blocks_run", (double)entry->blocks_run);
    add_shape(json, shape);
    json_number(json, "registers", uses.registers);
    json_number(json, "shared_bytes", uses.static_smem + uses.dynamic_smem);
    json_number(json, "local_bytes", entry->facts.local_bytes);
    json_number(json, "occupancy", wl_occupancy(&card->arch, &uses).occupancy);
    add_times_of(json, &entry->times);
    if (kernel->hardware.mean_us > 0) {
        json_number(json, "measured_us", kernel->hardware.mean_us);
    }
    add_counts(json, &total);
    if (kernel->hardware.is_known) {
        json_open_object(json, "nsight_compute");
        for (size_t i = 0; i < HARDWARE_COUNTS; i++) {
            json_number(json, hardware_count_key(i), kernel->hardware.values[i]);
        }
        json_close_object(json);
    }
    json_open_array(json, "lines");
    for (size_t i = 0; i < entry->counts.line_count; i++) {
        if (entry->counts.lines[i].instructions) {
            json_open_object(json, NULL);
            add_place(json, ptx_line(entry->code->module, i));
            if (entry->times.count > 0) {
                json_number(json, "predicted_us", line_time_us(entry, i));
            }
            add_counts(json, &entry->counts.lines[i]);
            json_close_object(json);
        }
    }
    json_close_array(json);
    add_variants(json, entry);
    add_findings(json, &entry->findings);
    json_string(json, "verdict", entry->findings.count == 0 ? kernel->verdict : NULL);
    json_close_object(json);
}

static void add_libraries(Json *json, const Journal *journal) {
    if (!has_called_library(journal, "")) {
        json_string(json, "libraries", NULL);
        return;
    }
    char *caveat = library_caveat(journal);
    json_open_object(json, "libraries");
    json_string(json, "text", caveat);
    json_bool(json, "nan_event_times", journal->has_timed_libraries);
    json_open_array(json, "calls");
    for (const LibraryCalls *calls = journal->library_calls; calls->count > 0; calls++) {
        json_open_object(json, NULL);
        json_string(json, "call", calls->name);
        json_number(json, "count", (double)calls->count);
        json_number(json, "repeats", (double)calls->repeats);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
    free(caveat);
}

void print_explanation_json(const Explanation *explanation) {
    const Journal *journal = explanation->journal;
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "source", "counted");
    json_string(&json, "gpu", explanation->request->card.name);
    json_string(&json, "rates",
                explanation->request->has_measured_rates ? "measured" : "data sheet");
    json_number(&json, "predicted_us", explanation->row_count > 0 ? journal->end_us : NAN);
    json_string(&json, "event_times",
                !journal->has_timed_events   ? NULL
                : explanation->row_count > 0 ? "predicted"
                                             : "meaningless");
    json_bool(&json, "results_void", journal->has_skipped_blocks);
    json_number(&json, "skipped_cpu_seconds", journal->skipped_seconds);
    json_string(&json, "program_output", text_string(&journal->output));
    json_number(&json, "exit_status", journal->status);
    json_string(&json, "cannot_run", *journal->cannot_run ? journal->cannot_run : NULL);
    add_faults(&json, "faults", explanation, FAULT_SURE);
    add_faults(&json, "doubtful_faults", explanation, FAULT_DOUBTFUL);
    add_faults(&json, "notes", explanation, FAULT_NOTED);
    json_open_array(&json, "launches");
    for (size_t i = 0; i < explanation->kernel_count; i++) {
        add_kernel(&json, &explanation->request->card, &explanation->kernels[i]);
    }
    json_close_array(&json);
    add_copies(&json, journal);
    add_libraries(&json, journal);
    add_findings(&json, &explanation->findings);
    json_close_object(&json);
    fputs(text_string(&json.text), stdout);
    text_free(&json.text);
}

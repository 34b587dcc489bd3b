// A kernel's source, with each line's counts under it.
#include "cli/explain/explanation.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text_file.h"
#include "cli/occupancy/wording.h"

enum { LONGEST_GAP = 8, WIDEST_SOURCE = 160 };

typedef struct {
    PtxLine line;
    const PtxLineCounts *counts; // NULL for the kernel's first line.
} Place;

typedef struct {
    const ExplainedKernel *kernel;
    AddRow *add_row;
    Text *to;
    Text source;
    const char *next; // In `source`, the start of the line after `printed`.
    int32_t printed;
} Listing;

static int by_place(const void *a, const void *b) {
    const PtxLine *first = &((const Place *)a)->line;
    const PtxLine *second = &((const Place *)b)->line;
    const int order = strcmp(first->file, second->file);
    return order ? order : first->number - second->number;
}

static void add_count(Listing *listing, bool is_waste, Phrase words) {
    listing->add_row(listing->to, is_waste ? ROW_WASTE : ROW_COUNT,
                     phrase("      %s %s", is_waste ? "=>" : "  ", words.text).text);
}

static void add_counts(Listing *listing, const Place *place) {
    const KernelEntry *kernel = listing->kernel->entry;
    const PtxLineCounts *counts = place->counts;
    const KernelFindings *findings = &kernel->findings;
    bool has_finding = false;
    for (size_t i = 0; i < findings->count; i++) {
        has_finding |= findings->items[i].line.file == place->line.file &&
                       findings->items[i].line.number == place->line.number;
    }
    const double us = line_time_us(kernel, (size_t)(counts - kernel->counts.lines));
    const double share = us > 0 ? us / mean_time(&kernel->times).us : 0;
    if (share >= 0.05) {
        add_count(listing, has_finding,
                  phrase("time: %.0f%%, or %s", 100 * share, time_text(us).text));
    }
    for (size_t kind = 0; kind < PTX_TRAFFIC_KINDS; kind++) {
        const PtxTraffic traffic = counts->traffic[kind];
        const double requests = (double)traffic.requests;
        const Phrase head = phrase("%s: %s", traffic_names[kind].words,
                                   counted((int64_t)traffic.requests, "request").text);
        if (traffic.requests) {
            add_count(listing, has_finding && traffic.actual > traffic.ideal,
                      kind == PTX_TEXTURE_FETCH
                          ? head
                          : phrase("%s; %s per request %.3g, ideally %.3g", head.text,
                                   traffic_names[kind].unit, (double)traffic.actual / requests,
                                   (double)traffic.ideal / requests));
        }
    }
    const double lanes = (double)counts->lanes / (double)counts->instructions;
    if (lanes < 0.75 * WL_WARP_SIZE) {
        add_count(listing, has_finding, phrase("active lanes %.3g, ideally 32", lanes));
    }
    if (counts->doubles && (counts->widenings || has_finding)) {
        add_count(listing, has_finding,
                  phrase("%s in double precision",
                         counted((int64_t)counts->doubles, "instruction").text));
    }
}

// A long stretch in which nothing ran is left out.
static void add_source_up_to(Listing *listing, int32_t last) {
    const int32_t first = listing->printed > 0 && last - listing->printed <= LONGEST_GAP
                              ? listing->printed + 1
                              : last;
    if (listing->printed > 0 && first > listing->printed + 1) {
        listing->add_row(listing->to, ROW_SOURCE, "  ...");
    }
    while (listing->printed < last) {
        const size_t length = strcspn(listing->next, "\n");
        if (++listing->printed >= first) {
            char *row =
                format_string("%5d  %.*s", listing->printed,
                              length < WIDEST_SOURCE ? (int)length : WIDEST_SOURCE, listing->next);
            for (char *tab = strchr(row, '\t'); tab; tab = strchr(tab, '\t')) {
                *tab = ' ';
            }
            listing->add_row(listing->to, ROW_SOURCE, row);
            free(row);
        }
        listing->next += length + (listing->next[length] == '\n');
    }
}

// If it cannot be read as text, its lines are shown by their numbers alone.
static void open_source(Listing *listing, const char *file) {
    text_free(&listing->source);
    read_text_file(file, &listing->source);
    listing->next = text_string(&listing->source);
    listing->printed = 0;
    listing->add_row(listing->to, ROW_FILE, shown_path(file));
}

void add_listing(const ExplainedKernel *kernel, AddRow *add_row, Text *to) {
    const PtxCounts *counts = &kernel->entry->counts;
    const PtxKernel *code = kernel->entry->code;
    Place *places = allocate(counts->line_count, sizeof *places);
    places[0].line = ptx_kernel_line(code);
    size_t count = places[0].line.number > 0;
    for (size_t i = 1; i < counts->line_count; i++) {
        if (counts->lines[i].instructions) {
            places[count++] = (Place){ptx_line(code->module, i), &counts->lines[i]};
        }
    }
    qsort(places, count, sizeof *places, by_place);
    Listing listing = {kernel, add_row, to};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || places[i].line.file != places[i - 1].line.file) {
            open_source(&listing, places[i].line.file);
        }
        add_source_up_to(&listing, places[i].line.number);
        if (places[i].counts) {
            add_counts(&listing, &places[i]);
        }
    }
    text_free(&listing.source);
    free(places);
}

// What `warplab explain` was asked to do.
#ifndef WARPLAB_CLI_EXPLAIN_REQUEST_H
#define WARPLAB_CLI_EXPLAIN_REQUEST_H

#include "base/arguments.h"
#include "base/text.h"
#include "cli/explain/simulator.h"
#include "timing/card.h"

typedef struct {
    Strings files;
    Strings flags;     // For nvcc.
    Strings arguments; // The program's, with its name first.
    Strings calls;     // If there are any, they run in place of its main.
    size_t called_file;
    bool is_fragment;       // It has calls, or seems to have no main.
    const char *exercises;  // An instructor's own folder, or NULL.
    char *exercise;         // The lab whose checker gave the call, or NULL.
    bool has_separate_code; // -rdc
    SimCard card;
    TimedCard rates;
    bool has_measured_rates; // Otherwise they are from a data sheet.
    const char *sheet_card;  // The card whose memory and clocks it has, if not its own.
    bool runs_all, wants_counters;
    const char *out;
    Format format;
} ExplainRequest;

// Bad options end the program.
ExplainRequest read_explain_request(Arguments *arguments);
void explain_request_free(ExplainRequest *request);

#endif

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

// data_sheets.c: fills in the card's sheet. For one that the table lacks, it takes the card of the
// nearest capability and number of SMs, and returns that card's name.
const char *find_data_sheet(SimCard *card);

// rates.c. The first sets the card as well as its rates.
void take_card_of_run(const char *folder, ExplainRequest *request);
void find_rates(ExplainRequest *request);

#endif

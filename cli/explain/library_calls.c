// What the report says of the work that stood in for cuBLAS and cuRAND.
#include "cli/explain/explanation.h"

bool has_called_library(const Journal *journal, const char *prefix) {
    const LibraryCalls *calls = journal->library_calls;
    while (calls->count > 0 && !starts_with(calls->name, prefix)) {
        calls++;
    }
    return calls->count > 0;
}

char *library_caveat(const Journal *journal) {
    Text text = {0};
    text_add(&text,
             "These calls were worked out on the CPU by warplab, and not by NVIDIA's library: ");
    for (const LibraryCalls *calls = journal->library_calls; calls->count > 0; calls++) {
        text_printf(&text, "%s (%s)%s", calls->name, counted((int64_t)calls->count, "call").text,
                    calls[1].count > 0 ? ", " : ".");
    }
    if (has_called_library(journal, "cublas")) {
        text_add(&text, " A GPU may round the results differently.");
    }
    if (has_called_library(journal, "curand")) {
        text_add(&text, " The random numbers have the right distributions, but are NOT NVIDIA's.");
    }
    text_add(&text, " No time is predicted for these calls");
    text_add(&text, journal->has_timed_libraries
                        ? ", so where the program timed one with events, it was given NaN."
                        : ".");
    return text_release(&text);
}

#include "lab/nsight.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/csv_row.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/process.h"
#include "compiler/toolkit.h"

static Strings nsight_command(const char *ncu, const char *metrics, const char *const *words) {
    Strings command = {0};
    // By default ncu would change the card's clocks.
    strings_add_all(&command,
                    (const char *const[]){ncu, "--clock-control", "none", "--csv", "--print-units",
                                          "base", "--metrics", metrics, NULL});
    strings_add_all(&command, words);
    return command;
}

static bool explain_outcome(int status, const char *report) {
    if (strstr(report, "ERR_NVGPUCTRPERM")) {
        note("no counters: the driver keeps them for administrators (ERR_NVGPUCTRPERM). Run as "
             "root, or ask for 'options nvidia NVreg_RestrictProfilingToAdminUsers=0' in "
             "/etc/modprobe.d and a reboot");
        return false;
    }
    if (status != 0) {
        note("no counters: ncu failed (status %d). Try the command above by hand. It said:\n%s",
             status, report);
    }
    return status == 0;
}

bool run_nsight(const char *metrics, const char *const *words, Text *report) {
    char *ncu = find_toolkit_program("ncu");
    if (!ncu) {
        note("no counters: ncu is not on the PATH. Install Nsight Compute, which comes with the "
             "full CUDA Toolkit");
        return false;
    }
    Strings command = nsight_command(ncu, metrics, words);
    const char *const *argv = (const char *const *)command.items;
    char *shown = quote_command(argv);
    note("reading the counters with this command, which you can run yourself:\n  %s", shown);

    // In the C locale ncu writes a decimal point, whatever the user's language.
    const int status =
        run_process(&(Process){.argv = argv,
                               .environment = (const char *const[]){"LC_ALL=C", NULL},
                               .output = report,
                               .collects_errors = true});
    free(shown);
    strings_free(&command);
    free(ncu);
    return explain_outcome(status, text_string(report));
}

// A line reads "ID",...,"METRIC","UNIT","VALUE", and the value may have commas between thousands.
double nsight_value(const char *line, const char *metric) {
    Strings cells = {0};
    read_csv_row(&(CsvCursor){line, ','}, &cells, NULL);
    Text digits = {0};
    for (size_t i = 0; i + 2 < cells.count; i++) {
        for (const char *c = cells.items[i + 2]; *c && same_string(cells.items[i], metric); c++) {
            text_add_bytes(&digits, c, *c != ',');
        }
    }
    double number = NAN;
    const bool is_number = parse_real(text_string(&digits), &number);
    text_free(&digits);
    strings_free(&cells);
    return is_number ? number : NAN;
}

double nsight_metric(const char *report, int32_t launch, const char *metric) {
    char start[24];
    snprintf(start, sizeof start, "\n\"%d\",", launch);
    double value = NAN;
    for (const char *line = strstr(report, start); line && isnan(value);
         line = strstr(line + 1, start)) {
        value = nsight_value(line + 1, metric);
    }
    return value;
}

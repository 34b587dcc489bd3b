// The index.html of a comparison.
#include <stdlib.h>

#include "base/memory.h"
#include "cli/compare/figures.h"
#include "cli/compare/verdicts.h"
#include "results/html/caveats.h"
#include "results/html/html.h"
#include "results/html/sections.h"
#include "results/html/tables.h"
#include "results/html/wording.h"

static void add_card(Text *page, size_t run, const LabResults *lab) {
    html_add(page, "<h2>%s: %s", run_letter(run), csv_get(&lab->claims, "gpu"));
    html_add_caveats(page, caveats_of(lab));
    text_add(page, "</h2>\n");
    html_add_card_figures(page, &lab->claims);
}

static void add_header(Text *page, const Comparison *comparison) {
    Caveats caveats = 0;
    text_printf(page, "<header>\n<h1>warplab: %zu runs compared</h1>\n", comparison->run_count);
    for (size_t run = 0; run < comparison->run_count; run++) {
        const Results *results = &comparison->runs[run];
        for (size_t i = 0; i < results->lab_count; i++) {
            caveats |= caveats_of(&results->labs[i]);
            if (speaks_for_its_card(results, i)) {
                add_card(page, run, &results->labs[i]);
            }
        }
    }
    html_explain_caveats(page, caveats);
    text_add(page, "</header>\n");
}

static void add_overview_of(Text *page, const Comparison *comparison, const char *name) {
    char *heading = lab_heading(first_claims(comparison, name));
    html_add(page, "<tr><th><a href=\"#lab%s\">%s</a></th>", name, heading);
    free(heading);
    for (size_t run = 0; run < comparison->run_count; run++) {
        const LabResults *lab = lab_in_run(comparison, run, name);
        if (!lab) {
            text_add(page, "<td>not run</td>");
            continue;
        }
        const size_t shown = count_shown_claims(&lab->claims);
        const size_t total = csv_row_count(&lab->claims);
        text_printf(page, "<td><b class=\"%s\">%zu of %zu</b>",
                    shown == total ? "shown" : "not-shown", shown, total);
        html_add_caveats(page, caveats_of(lab));
        text_add(page, "</td>");
    }
    text_add(page, "</tr>\n");
}

static void add_overview(Text *page, const Comparison *comparison) {
    text_add(page, "<nav id=\"overview\">\n<h2>Claims shown</h2>\n<div class=\"wide\"><table "
                   "class=\"sides\">\n<thead><tr><th>lab</th>");
    for (size_t run = 0; run < comparison->run_count; run++) {
        html_add(page, "<th>%s</th>", run_letter(run));
    }
    text_add(page, "</tr></thead>\n");
    for (size_t i = 0; i < comparison->labs.count; i++) {
        add_overview_of(page, comparison, comparison->labs.items[i]);
    }
    text_add(page, "</table></div>\n</nav>\n");
}

static void add_origins(Text *page, const Comparison *comparison, const char *name) {
    for (size_t run = 0; run < comparison->run_count; run++) {
        const LabResults *lab = lab_in_run(comparison, run, name);
        html_add(page, "<p><b>%s:</b> ", run_letter(run));
        if (lab) {
            char *knobs = differing_knobs(comparison, lab);
            html_add_origin(page, lab);
            html_add(page, " <code>%s</code></p>\n", knobs);
            free(knobs);
        } else {
            text_add(page, "did not run this lab</p>\n");
        }
    }
}

// A threshold can depend on the card or on a knob, so each run shows its own.
static void add_claim(Text *page, const SharedClaim *claim, size_t run_count) {
    html_add(page, "<tr><td>%s", cell_or_empty(claim->first.claims, claim->first.row, "claim"));
    text_add(page, verdicts_differ(claim) ? " <b>(the verdicts differ)</b></td>" : "</td>");
    for (size_t run = 0; run < run_count; run++) {
        const ClaimInRun verdict = claim->runs[run];
        if (!verdict.claims) {
            text_add(page, "<td>not recorded</td>");
            continue;
        }
        char *value = claim_value(verdict.claims, verdict.row);
        char *test = claim_test(verdict.claims, verdict.row);
        text_add(page, "<td>");
        html_add_verdict(page, verdict.claims, verdict.row);
        html_add(page, "<br>%s<small>%s</small></td>", value, test);
        free(test);
        free(value);
    }
    text_add(page, "</tr>\n");
}

static void add_verdicts(Text *page, const Comparison *comparison, const char *name) {
    text_add(page, "<h3>Verdicts</h3>\n<div class=\"wide\"><table class=\"sides\">\n"
                   "<thead><tr><th>claim</th>");
    for (size_t run = 0; run < comparison->run_count; run++) {
        const LabResults *lab = lab_in_run(comparison, run, name);
        html_add(page, "<th>%s", run_letter(run));
        html_add_caveats(page, lab ? caveats_of(lab) : 0);
        html_add(page, "<small>%s</small></th>", lab ? csv_get(&lab->claims, "gpu") : "not run");
    }
    text_add(page, "</tr></thead>\n");
    size_t count = 0;
    SharedClaim *claims = match_claims(comparison, name, &count);
    for (size_t i = 0; i < count; i++) {
        add_claim(page, &claims[i], comparison->run_count);
    }
    free(claims);
    text_add(page, "</table></div>\n");
}

// Of a figure's columns, a reader wants only these, and under the names that the lab gave them.
static void add_figure_data(Text *page, const CsvTable *figure, bool is_open) {
    const char *const columns[][2] = {{"label", "run"},
                                      {"series", "series"},
                                      {"x", csv_get(figure, "x_column")},
                                      {"predicted", "predicted"},
                                      {"measured", csv_get(figure, "y_column")}};
    const bool has_series = *cell_or_empty(figure, 0, "series") != '\0';
    CsvTable shown = {0};
    for (size_t row = 0; row < csv_row_count(figure); row++) {
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            if (!has_series && same_string(columns[i][0], "series")) {
                continue;
            }
            if (row == 0) {
                strings_add(&shown.header, columns[i][1]);
            }
            strings_add(&shown.cells, cell_or_empty(figure, row, columns[i][0]));
        }
    }
    html_add_data(page, &shown, csv_get(figure, "figure"), is_open);
    csv_free(&shown);
}

static void add_figure(Text *page, const char *folder, const CsvTable *figure) {
    const char *caption = csv_get(figure, "caption");
    html_add(page, "<article>\n<h3 class=\"plot-title\">%s</h3>\n", csv_get(figure, "finding"));
    const bool has_plot = html_add_plot(page, folder, csv_get(figure, "figure"), caption);
    html_add(page, "<p class=\"finding\">%s</p>\n", caption);
    add_figure_data(page, figure, !has_plot);
    text_add(page, "</article>\n");
}

char *comparison_as_page(const char *folder, const Comparison *comparison, const Figures *figures) {
    Text page = {0};
    html_begin(&page, "warplab: runs compared");
    add_header(&page, comparison);
    add_overview(&page, comparison);
    for (size_t i = 0; i < comparison->labs.count; i++) {
        const char *name = comparison->labs.items[i];
        html_begin_lab(&page, first_claims(comparison, name));
        add_origins(&page, comparison, name);
        for (size_t j = 0; j < figures->count; j++) {
            if (same_string(csv_get(&figures->csvs[j], "lab"), name)) {
                add_figure(&page, folder, &figures->csvs[j]);
            }
        }
        add_verdicts(&page, comparison, name);
        html_end_lab(&page);
    }
    html_end(&page);
    return text_release(&page);
}

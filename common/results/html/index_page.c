// index.html: the card, and the labs of a results folder with their questions.
#include <stdlib.h>

#include "base/installation.h"
#include "results/html/caveats.h"
#include "results/html/html.h"
#include "results/html/pages.h"
#include "results/html/sections.h"
#include "results/html/tables.h"
#include "results/html/wording.h"

static const char *card_of(const LabResults *lab) {
    return csv_get(&lab->claims, "gpu");
}

// The marks that every lab has. They are said once, at the top; any others stand with their labs.
static Caveats shared_caveats(const Results *results) {
    Caveats shared = ~0U;
    for (size_t i = 0; i < results->lab_count; i++) {
        shared &= caveats_of(&results->labs[i]);
    }
    return shared;
}

static void add_header(Text *page, const Results *results, const Strings *cards) {
    text_add(page, "<header>\n<p class=\"brand\">warplab: why CUDA kernels are fast or slow</p>\n");
    Caveats caveats = 0;
    for (size_t i = 0; i < results->lab_count; i++) {
        const LabResults *lab = &results->labs[i];
        caveats |= caveats_of(lab);
        if (speaks_for_its_card(results, i)) {
            html_add(page, "<h1>%s", card_of(lab));
            html_add_caveats(page, caveats_of(lab) & ~shared_caveats(results));
            text_add(page, "</h1>\n");
            html_add_card_figures(page, &lab->claims);
        }
    }
    if (cards->count > 1) {
        text_printf(page,
                    "<p class=\"notice\"><b class=\"mark\">MIXED</b> These labs ran on %zu "
                    "different cards. Each names its own.</p>\n",
                    cards->count);
    }
    html_explain_caveats(page, caveats);
    text_add(page, "</header>\n");
}

static void add_lab(Text *page, const LabResults *lab, Caveats shared, bool names_card) {
    const CsvTable *claims = &lab->claims;
    const char *name = csv_get(claims, "lab");
    char *heading = lab_heading(claims);
    html_add(page, "<section id=\"lab%s\">\n<h2><a href=\"./%s.html\">%s</a>", name, name, heading);
    html_add_caveats(page, caveats_of(lab) & ~shared);
    html_add(page, "</h2>\n<p>%s</p>\n", csv_get(claims, "question"));
    if (names_card) {
        html_add(page, "<p class=\"aside\">%s</p>\n", card_of(lab));
    }
    html_add_claims(page, claims);
    text_add(page, "<details><summary>The tables</summary>\n");
    for (size_t i = 0; i < lab->table_count; i++) {
        char *stem = table_file_stem(name, csv_get(&lab->tables[i], "table"));
        html_add(page, "<h3>%s</h3>\n", csv_get(&lab->tables[i], "heading"));
        html_add_data(page, &lab->tables[i], stem, false);
        free(stem);
    }
    text_add(page, "</details>\n</section>\n");
    free(heading);
}

static void add_labs_to_come(Text *page, const Results *results) {
    Strings labs = list_labs();
    Text missing = {0};
    for (size_t i = 0; i < labs.count; i++) {
        bool is_here = false;
        for (size_t j = 0; j < results->lab_count; j++) {
            is_here |= same_string(csv_get(&results->labs[j].claims, "lab"), labs.items[i]);
        }
        if (!is_here) {
            text_printf(&missing, "%s%s", missing.length ? ", " : "", labs.items[i]);
        }
    }
    if (missing.length > 0) {
        html_add(page,
                 "<p class=\"aside\">Not in this folder yet: %s. <code>warplab run</code> adds "
                 "them.</p>\n",
                 text_string(&missing));
    }
    text_free(&missing);
    strings_free(&labs);
}

char *results_as_index(const Results *results) {
    Strings cards = {0};
    Text title = {0};
    text_add(&title, "warplab");
    for (size_t i = 0; i < results->lab_count; i++) {
        const char *card = card_of(&results->labs[i]);
        if (!strings_contain(&cards, card)) {
            text_printf(&title, "%s%s", cards.count ? " + " : ": ", card);
            strings_add(&cards, card);
        }
    }
    Text page = {0};
    html_begin(&page, text_string(&title));
    add_header(&page, results, &cards);
    for (size_t i = 0; i < results->left_out.count; i++) {
        html_add(&page,
                 "<p class=\"notice\"><b class=\"mark\">LEFT OUT</b> Lab %s has a file that is "
                 "missing, damaged or from another run. Run that lab again.</p>\n",
                 results->left_out.items[i]);
    }
    text_add(&page,
             "<p>Each lab starts from a question. Open its page, read up to the results, and "
             "guess before you look.</p>\n<nav class=\"labs\">\n");
    for (size_t i = 0; i < results->lab_count; i++) {
        add_lab(&page, &results->labs[i], shared_caveats(results), cards.count > 1);
    }
    text_add(&page, "</nav>\n");
    add_labs_to_come(&page, results);
    html_end(&page);
    text_free(&title);
    strings_free(&cards);
    return text_release(&page);
}

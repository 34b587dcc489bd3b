#include "results/html/caveats.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "results/html/html.h"

static const struct {
    Caveats mark;
    const char *word;
    const char *meaning;
} known[] = {
    {CAVEAT_RECORDED, "RECORDED",
     "Replayed from an earlier run on the card named, not measured now."},
    {CAVEAT_EDITED, "EDITED", "A file has lost its checksum, so nothing vouches for its numbers."},
    {CAVEAT_NOISY, "NOISY", "The GPU was shared, or timings scattered. Run again when it is idle."},
    {CAVEAT_THROTTLED, "THROTTLED",
     "The clock fell during the run. Let the card cool, and run again."},
    {CAVEAT_QUICK, "QUICK", "Run with --quick: the sizes are too small for the timings to count."},
    {CAVEAT_ESTIMATED, "ESTIMATED",
     "The card is newer than the model, which used its nearest rules."},
};

// A file that was edited after the run says nothing of it in its "# caveats:" line.
static Caveats marks_of_sheet(const CsvTable *csv) {
    const char *caveats = csv_get(csv, "caveats");
    return (same_string(csv_get(csv, "source"), "measured") ? 0U : CAVEAT_RECORDED) |
           (csv->is_edited || strstr(caveats, KEYWORD_EDITED) ? CAVEAT_EDITED : 0U) |
           (strstr(caveats, KEYWORD_NOISY) ? CAVEAT_NOISY : 0U) |
           (strstr(caveats, KEYWORD_THROTTLED) ? CAVEAT_THROTTLED : 0U) |
           (strstr(caveats, KEYWORD_QUICK) ? CAVEAT_QUICK : 0U) |
           (strstr(caveats, KEYWORD_ESTIMATED) ? CAVEAT_ESTIMATED : 0U);
}

Caveats caveats_of(const LabResults *lab) {
    Caveats caveats = marks_of_sheet(&lab->claims);
    for (size_t i = 0; i < lab->table_count; i++) {
        caveats |= marks_of_sheet(&lab->tables[i]);
    }
    return caveats;
}

char *spell_caveats(Caveats caveats) {
    Text words = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (caveats & known[i].mark) {
            text_printf(&words, "%s%s", words.length ? ", " : "", known[i].word);
        }
    }
    return text_release(&words);
}

void html_add_caveats(Text *page, Caveats caveats) {
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (caveats & known[i].mark) {
            html_add(page, " <b class=\"mark\">%s</b>", known[i].word);
        }
    }
}

void html_explain_caveats(Text *page, Caveats caveats) {
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (caveats & known[i].mark) {
            text_add(page, "<p class=\"notice\">");
            html_add_caveats(page, known[i].mark);
            html_add(page, " %s</p>\n", known[i].meaning);
        }
    }
}

void html_add_origin(Text *page, const LabResults *lab) {
    const Caveats caveats = caveats_of(lab);
    char *day = format_string("%.10s", csv_get(&lab->claims, "date"));
    html_add(page, "<span class=\"origin\">%s%s, %s",
             caveats & (CAVEAT_RECORDED | CAVEAT_EDITED) ? "" : "Measured on ",
             csv_get(&lab->claims, "gpu"), day);
    html_add_caveats(page, caveats);
    text_add(page, "</span>");
    free(day);
}

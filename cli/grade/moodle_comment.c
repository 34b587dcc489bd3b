// The cell for Moodle's "Feedback comments" column, which Moodle shows as HTML.
//
// The worksheet comes with the comments that are in Moodle already, and uploading it replaces them.
// So what a person wrote is kept, and only the part between our two marker lines is renewed. They
// are found by their words, so that it does not matter what became of the tags.
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "cli/grade/gradebook.h"
#include "cli/grade/names.h"

#define OPENING "[Marked by warplab]"
#define CLOSING "[End of marks]"

// In a file of unknown encoding, only ASCII is safe to add.
static void add_as_html(Text *cell, const char *feedback, bool is_ascii) {
    Text html = {0};
    text_add_html(&html, feedback);
    for (const char *c = html.bytes; *c; c += utf8_length(c)) {
        if (*c == '\n') {
            text_add(cell, "<br>");
        } else if (is_ascii && utf8_length(c) > 1) {
            text_printf(cell, "&#%u;", code_point(c));
        } else {
            text_add_bytes(cell, c, utf8_length(c));
        }
    }
    text_free(&html);
}

static void add_between_quotes(Text *cell, const char *start, const char *end) {
    for (const char *c = start; c < end; c++) {
        text_add(cell, *c == '"' ? "\"" : "");
        text_add_bytes(cell, c, 1);
    }
}

char *moodle_comment(const char *before, const char *feedback, bool is_ascii) {
    const char *end = before + strlen(before);
    const char *ours = strstr(before, OPENING);
    const char *after_ours = NULL; // The feedback may quote the closing line, so the last counts.
    for (const char *c = ours; c && (c = strstr(c, CLOSING));) {
        after_ours = c += strlen(CLOSING);
    }
    if (after_ours) {
        const bool has_tag = ours - before >= 5 && starts_with(ours - 5, "<pre>");
        ours -= has_tag ? 5 : 0;
        skip_word(&after_ours, "</pre>");
    } else {
        ours = after_ours = end;
    }
    Text cell = {0};
    text_add(&cell, "\"");
    add_between_quotes(&cell, before, ours);
    text_add(&cell, "<pre>" OPENING "<br>");
    add_as_html(&cell, feedback, is_ascii);
    text_add(&cell, CLOSING "</pre>");
    add_between_quotes(&cell, after_ours, end);
    text_add(&cell, "\"");
    return text_release(&cell);
}

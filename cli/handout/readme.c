// The README of a students' copy.
#include <stdlib.h>
#include <string.h>

#include "base/text_file.h"
#include "cli/handout/contents.h"

// Its handout's heading, or else its name.
static void add_link(Text *text, const Exercise *exercise) {
    char *page = exercise->readme ? must_read_text_file(exercise->readme) : NULL;
    const char *title = page && starts_with(page, "# ") ? page + 2 : exercise->lab;
    text_add(text, "[");
    for (; *title && *title != '\n'; title++) {
        text_printf(text, "%s%c", strchr("[]|", *title) ? "\\" : "", *title);
    }
    text_printf(text, "](labs/%s/%s)", exercise->lab, page ? "README.md" : "exercise.cu");
    free(page);
}

static void add_labs(Text *text, const Catalog *catalog, const Points *points) {
    text_add(text, "| lab | worksheet | right output | goal met |\n|---|---|---|---|");
    for (const Exercise *lab = catalog->items; lab < catalog->items + catalog->count; lab++) {
        text_add(text, "\n| ");
        add_link(text, lab);
        for (Part part = 0; part < PART_COUNT; part++) {
            text_printf(text, " | %.10g", lab->starter ? points_for(points, lab, part) : 0);
        }
        text_add(text, " |");
    }
}

void fill_in_readme(Text *readme, const Catalog *catalog, const Points *points) {
    Text text = {0};
    for (const char *rest = text_string(readme); *rest;) {
        if (skip_word(&rest, "{labs}")) {
            add_labs(&text, catalog, points);
        } else if (skip_word(&rest, "{first}")) {
            text_printf(&text, "%.2s", catalog->items[0].lab);
        } else if (skip_word(&rest, "{student}")) {
            text_add(&text, points->has_personal_worksheets ? " --student YOUR_ID" : "");
        } else {
            text_add_bytes(&text, rest++, 1);
        }
    }
    text_free(readme);
    *readme = text;
}

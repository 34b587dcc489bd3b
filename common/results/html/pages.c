#include "results/html/pages.h"

#include <stdlib.h>

#include "base/text_file.h"

static bool copy_handout(const char *folder, const char *name, const LabResults *lab,
                         WritePage *write) {
    char *path = handout_path(lab);
    Text text = {0};
    const char *problem = read_text_file(path, &text);
    if (problem) {
        note("cannot read %s, because %s; build or install warplab again", path, problem);
    }
    free(path);
    return write(folder, name, text_release(&text));
}

bool write_pages(const char *folder, const Results *results, const char *only, WritePage *write) {
    Course course = {folder, results, read_sources()};
    bool is_written = true;
    for (size_t i = 0; i < results->lab_count && is_written; i++) {
        const LabResults *lab = &results->labs[i];
        if (only && !same_string(only, csv_get(&lab->claims, "lab"))) {
            continue;
        }
        char *name = format_string("%s.html", csv_get(&lab->claims, "lab"));
        char *copy_name = NULL;
        is_written = write(folder, name, lab_as_page(&course, lab, &copy_name)) &&
                     (!copy_name || copy_handout(folder, copy_name, lab, write));
        free(copy_name);
        free(name);
    }
    sources_free(&course.sources);
    return is_written && write(folder, "index.html", results_as_index(results));
}

// The first release kept no list of what it wrote, so its files are known by name and contents.
// That release is fixed, and so nothing is ever added here.
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "results/owned.h"

enum { MOST_FILE_BYTES = 256 << 20 };

static bool holds(const char *folder, const char *name, const char *sign) {
    char *path = join_path(folder, name);
    Text file = {0};
    const bool is_found = is_file(path) && read_file(path, MOST_FILE_BYTES, &file) &&
                          strstr(text_string(&file), sign);
    text_free(&file);
    free(path);
    return is_found;
}

// Any program can make a plot. Ours has the name of a table of ours.
static bool has_table(const char *folder, const char *plot) {
    char *table = format_string("%.*scsv", (int)(strlen(plot) - strlen("svg")), plot);
    const bool is_there = is_from_first_release(folder, table);
    free(table);
    return is_there;
}

bool is_from_first_release(const char *folder, const char *name) {
    static const struct {
        const char *pattern, *sign;
        bool is_plot;
    } kinds[] = {
        {"[0-9][0-9]_*.csv", "# format: 1", false},
        {"compare_*.csv", "# format: 1", false},
        {"index.html", "<footer>Written by warplab ", false},
        {"summary.json", "{\n  \"format\": 1,\n  \"source\": ", false},
        {"grades.csv", "student,score,pending_points,possible_points,", false},
        {"results.json", "\"format\": 1,\n    \"pending_points\": ", false},
        {"*.svg", "Produced by GNUPLOT", true},
        {"*.png", "\x89PNG", true},
        {"*.pdf", "%PDF-", true},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (fnmatch(kinds[i].pattern, name, 0) == 0) {
            return (!kinds[i].is_plot || has_table(folder, name)) &&
                   holds(folder, name, kinds[i].sign);
        }
    }
    return false;
}

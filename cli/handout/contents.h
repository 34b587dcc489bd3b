// What goes into the students' copy of the course.
#ifndef WARPLAB_CLI_HANDOUT_CONTENTS_H
#define WARPLAB_CLI_HANDOUT_CONTENTS_H

#include "cli/points.h"
#include "exercise/catalog.h"

// Two lists in step.
typedef struct {
    Strings names;   // Within the copy, such as "labs/03_local_memory/lab.c".
    Strings sources; // Where each comes from.
} Contents;

// The course with only the catalog's labs, their exercises as the catalog has them, and this
// points file. It has no solutions, answers, tests or history, and no pages for instructors or
// maintainers. Its README.md comes from a template, which fill_in_readme completes.
Contents list_contents(const Catalog *catalog, const char *points_path);
void contents_free(Contents *contents);

// links.c: the Markdown page `name`, with each link to something that is not among `names` replaced
// by its own words. All names are paths from the copy's top.
Text without_dead_links(const char *page, const char *name, const Strings *names);

// readme.c: fills in the {labs}, {first} and {student} of readme.txt.
void fill_in_readme(Text *readme, const Catalog *catalog, const Points *points);

#endif

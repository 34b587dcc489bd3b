// The README of a students' copy.
#ifndef WARPLAB_CLI_HANDOUT_README_H
#define WARPLAB_CLI_HANDOUT_README_H

#include "cli/points.h"

// Fills in the {labs}, {first} and {student} of readme.txt.
void fill_in_readme(Text *readme, const Catalog *catalog, const Points *points);

#endif

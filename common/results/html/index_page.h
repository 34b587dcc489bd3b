// index.html: the card, and the labs of a results folder with their questions.
#ifndef WARPLAB_RESULTS_HTML_INDEX_PAGE_H
#define WARPLAB_RESULTS_HTML_INDEX_PAGE_H

#include "results/folder.h"

// The caller frees the page.
char *results_as_index(const Results *results);

#endif

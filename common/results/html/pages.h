// All the pages of a results folder: one per lab, and index.html.
#ifndef WARPLAB_RESULTS_HTML_PAGES_H
#define WARPLAB_RESULTS_HTML_PAGES_H

#include "results/folder.h"

// Writes one file into the folder and frees `text`, or says why it cannot.
typedef bool WritePage(const char *folder, const char *name, char *text);

bool write_pages(const char *folder, const Results *results, WritePage *write);

#endif

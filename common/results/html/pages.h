// All the pages of a results folder: one per lab, and index.html.
#ifndef WARPLAB_RESULTS_HTML_PAGES_H
#define WARPLAB_RESULTS_HTML_PAGES_H

#include "results/html/handout.h"

// Writes one file into the folder and frees `text`, or says why it cannot.
typedef bool WritePage(const char *folder, const char *name, char *text);

// Writes the index, and the page of the lab `only`, or of every lab if that is NULL.
bool write_pages(const char *folder, const Results *results, const char *only, WritePage *write);

// index_page.c: the card, and the labs with their questions. The caller frees the page.
char *results_as_index(const Results *results);

// lab_page.c: one lab's page. If the handout could not be made part of the page, the page links to
// a copy beside it, and `copy_name` is that file's name; otherwise it is NULL. The caller frees
// both.
char *lab_as_page(const Course *course, const LabResults *lab, char **copy_name);

#endif

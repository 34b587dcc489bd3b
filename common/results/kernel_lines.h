// The few lines of the kernels that a class sees before it guesses. They are cut from the real
// source, and have no comments, since those explain the result.
#ifndef WARPLAB_RESULTS_KERNEL_LINES_H
#define WARPLAB_RESULTS_KERNEL_LINES_H

#include "results/csv_table.h"
#include "results/html/excerpt.h"

enum { MOST_KERNEL_LINES = 16 };

// The lines that labs/LAB/code.txt names for this table, each function's under a // line with its
// name and its file. A lab with no such file shows the first of its `kernels` with its first table.
Strings kernel_lines(const Sources *sources, const CsvTable *table, const char *kernels);

#endif

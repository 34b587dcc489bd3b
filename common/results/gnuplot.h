// Runs a script from plots/ exactly as a student would: gnuplot -c SCRIPT FOLDER FORMAT.
// Nothing is ever pasted into a script; text reaches a plot only as data, in a CSV file.
#ifndef WARPLAB_RESULTS_GNUPLOT_H
#define WARPLAB_RESULTS_GNUPLOT_H

#include <stdbool.h>

#include "base/arguments.h"
#include "base/text.h"

#define GNUPLOT_CURE "install the package gnuplot-nox, or gnuplot from conda-forge"

bool have_gnuplot(void);

// Reads --plot svg|png|pdf into a `const char *`.
void read_plot_format(TypedOption option, void *target);

// Runs plots/SCRIPT.gp on the files in `folder`. If gnuplot fails, says why and returns false.
bool draw_plots(const char *script, const char *folder, const char *format);

// A lab's plots, each with its "guess first" figure. No format, or no gnuplot, is no failure.
bool draw_guesses(const char *script, const char *folder, const char *format);

// The lines of a script that draws with characters, without the empty ones. If gnuplot fails there
// are none: the numbers are in a table, and the failure shows when the files are drawn.
Strings text_plot(const char *script, const char *folder);

// Draws in gnuplot's own windows. Where there can be none, says why.
void show_plots(const char *script, const char *folder);

#endif

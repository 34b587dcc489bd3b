// Has gnuplot draw one file, whose name the user chose.
#ifndef WARPLAB_CLI_PICTURE_DRAWING_H
#define WARPLAB_CLI_PICTURE_DRAWING_H

#include "base/arguments.h"
#include "results/canvas.h"

// Reads --plot FILE into a `const char *`. It must end in .svg, .png or .pdf, and must not be a
// file of the user's.
void read_plot_file(TypedOption option, void *target);

// Runs plots/SCRIPT.gp on `csv`. Both say what went wrong, and return an exit status.
int draw_file(const char *script, const Text *csv, const char *path);
int draw_canvas(Canvas canvas, const char *path); // Frees the canvas.

// The same under a name of ours, in a folder that is made if need be.
int draw_canvas_in(Canvas canvas, const char *folder, const char *name);

#endif

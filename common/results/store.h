// Puts a lab's results into a folder so that, whatever goes wrong, earlier results stay whole.
#ifndef WARPLAB_RESULTS_STORE_H
#define WARPLAB_RESULTS_STORE_H

#include "results/folder.h"

// Makes the folder and proves that it can be written to, or ends the program. The caller frees
// the path that it returns: `wanted` itself, except that a replay never replaces measurements, and
// goes to WANTED/replay if there are any.
char *prepare_results_folder(const char *wanted, bool is_replay);

// Ends the program if storing this lab would replace a file that is not ours. `tables` has the
// names of its tables, or is NULL where only the main one is known.
void require_room_for_lab(const char *folder, const char *lab, const Strings *tables,
                          const char *plot_format);

// Writes the CSV files and the plots (SVG, and `plot_format` if that is not NULL), and brings the
// folder's summary up to date. Says what went wrong and returns false if anything did.
bool store_results(const char *folder, const LabResults *lab, const char *plot_format,
                   bool is_one_of_several);

// The pages link to each other. A lab that is one of several writes only its own, and this writes
// all of them after the last.
bool renew_pages(const char *folder);

#endif

// Keeps a user's files from being replaced. Each folder that warplab writes to has a hidden list of
// the files that it wrote there, with their checksums. A file is ours only while it is as listed,
// so one that a person has edited is theirs. Names are those of files directly in the folder.
#ifndef WARPLAB_RESULTS_OWNED_H
#define WARPLAB_RESULTS_OWNED_H

#include "base/text.h"

// Call this before any work. It ends the program if a file by one of these names is there and is
// not ours. `names` ends with NULL.
void require_replaceable(const char *folder, const char *const *names);

// The names on the folder's list that start with `prefix`, changed since or not.
Strings listed_files(const char *folder, const char *prefix);

bool is_ours(const char *folder, const char *name);

// These two make the folder if need be, and replace nothing that is not ours. On failure they say
// why and return false. Where two runs may share a folder, hold its lock.
bool write_owned(const char *folder, const char *name, const char *bytes, size_t count);

// Moves every file in `staging`. Those of ours that start with `prefix` and get no successor would
// show older numbers, so they go; but a plot that was drawn on request stays.
bool move_owned(const char *staging, const char *folder, const char *prefix);

// A PDF or PNG file.
bool is_requested_plot(const char *name);

// first_release.c: the first release kept no list of what it wrote, so its files are known by name
// and contents. That release is fixed, and so nothing is ever added here.
bool is_from_first_release(const char *folder, const char *name);

#endif

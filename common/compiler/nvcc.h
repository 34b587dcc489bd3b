// Runs nvcc. It never leaves a temporary file or a process behind, and it speaks English.
#ifndef WARPLAB_COMPILER_NVCC_H
#define WARPLAB_COMPILER_NVCC_H

#include "base/process.h"

enum { MOST_COMPILER_FILE_MIB = 64 };

// Both take the words after "nvcc", append all that it prints to `log`, and return as run_process
// does. The first is for the user's own code, and runs in the current folder.
int run_nvcc(const char *nvcc, const char *const *words, Text *log);

// For code that nobody vouches for: it runs in a scratch folder, with limits.
int run_confined_compiler(const char *compiler, const char *const *words, const char *folder,
                          int32_t seconds, Text *log);

// Appends the words that name one of the user's files. If the file cannot be read, or needs a copy
// in `scratch` that cannot be made, this ends the program.
void add_source_file(Strings *words, const char *source, const char *scratch);

// With this among its words, nvcc starts its log with the folders that it searches for headers.
#define LIST_HEADER_FOLDERS "-Xcompiler=-Xpreprocessor,-v"

// Takes that list out of a log. Each folder ends in a slash, and comes both as it was spelled and
// as its real path.
Strings take_header_folders(Text *log);

#endif

// Reads the text files that people edit, however their editor saved them.
#ifndef WARPLAB_BASE_TEXT_FILE_H
#define WARPLAB_BASE_TEXT_FILE_H

#include "base/text.h"

enum { MOST_TEXT_FILE_BYTES = 256 * 1024 };

// Fills an empty `text` with a file's contents as UTF-8, with "\n" for every line end. Returns
// NULL, or why not, in words that can follow "because".
const char *read_text_file(const char *path, Text *text);

// The very pointer that it returns for a file that could be read, but holds something else.
extern const char not_plain_text[];

// Where a line starts, counting from 1; or the last, if there are too few.
const char *source_line(const Text *text, int32_t number);

// For files that a command cannot do without: failure ends the program. The caller frees it.
char *must_read_text_file(const char *path);

// Makes the folder if need be, and writes the file whole or ends the program.
void must_write_file(const char *folder, const char *name, const Text *text);

#endif

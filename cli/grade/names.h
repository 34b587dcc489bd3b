// Compares people's names, however a system or a person has spelled them.
#ifndef WARPLAB_CLI_GRADE_NAMES_H
#define WARPLAB_CLI_GRADE_NAMES_H

#include "base/text.h"

// Spacing and the case of Latin letters do not count. Accents do, but not whether one is stored
// with its letter or after it, as macOS stores it.
bool same_name(const char *a, const char *b);

bool is_utf8(const char *string);

// The number of the UTF-8 character that `string` starts with, or its first byte if it is none.
uint32_t code_point(const char *string);

#endif

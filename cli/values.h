// Values as people type them. Each function takes the whole string or returns false.
#ifndef WARPLAB_CLI_VALUES_H
#define WARPLAB_CLI_VALUES_H

#include "exercise/launch_rules.h"

// "256", "16x16", "3x16x1" or "(3, 16, 1)", with at most `most` in all.
bool parse_shape(const char *text, int64_t most, Shape *shape);

// "14400", "14,400", "0x3840", "48K", "48 KiB" or "1.5KB". A K is always 1,024 bytes.
bool parse_size(const char *text, int32_t *bytes);

#endif

// Numbers as a sentence has them.
#ifndef WARPLAB_BASE_PHRASE_H
#define WARPLAB_BASE_PHRASE_H

#include <stdint.h>

#include "base/fail.h"

// Returned by value, so that `grouped(n).text` can go straight into a printf with nothing to free.
typedef struct {
    char text[160];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1, 2);
Phrase grouped(int64_t number);                  // "65,536"
Phrase counted(int64_t count, const char *noun); // "1 block", "8 blocks"
Phrase percent(double fraction);                 // "75%", "33.3%"

#endif

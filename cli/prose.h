// Numbers and paragraphs for people to read.
#ifndef WARPLAB_CLI_PROSE_H
#define WARPLAB_CLI_PROSE_H

#include "base/fail.h"
#include "cli/values.h"

// Returned by value, so that `grouped(n).text` can go straight into a printf with nothing to free.
typedef struct {
    char text[160];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1, 2);
Phrase grouped(int64_t number);                  // "65,536"
Phrase counted(int64_t count, const char *noun); // "1 block", "8 blocks"
Phrase percent(double fraction);                 // "75%", "33.3%"
Phrase shape_text(Shape shape);                  // "256", "16x16"
Phrase bar(int32_t filled, int32_t width);       // "######.."

void heading(const char *title);

// Prints a paragraph, wrapped for a terminal. The label stands in the margin; with "" the
// paragraph is indented as if it had one, and with NULL there is no margin.
void say(const char *label, const char *format, ...) PRINTF_LIKE(2, 3);

#endif

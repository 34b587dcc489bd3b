// Numbers and paragraphs for people to read.
#ifndef WARPLAB_CLI_PROSE_H
#define WARPLAB_CLI_PROSE_H

#include "base/phrase.h"
#include "cli/values.h"

Phrase shape_text(Shape shape);            // "256", "16x16"
Phrase bar(int32_t filled, int32_t width); // "######.."

void heading(const char *title);

// Prints a paragraph, wrapped for a terminal. The label stands in the margin; with "" the
// paragraph is indented as if it had one, and with NULL there is no margin.
void say(const char *label, const char *format, ...) PRINTF_LIKE(2, 3);

#endif

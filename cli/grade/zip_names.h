// Keeps names in any script whole on their way out of a zip file, and into one.
#ifndef WARPLAB_CLI_GRADE_ZIP_NAMES_H
#define WARPLAB_CLI_GRADE_ZIP_NAMES_H

#include "base/text.h"

// Puts a copy in the place of `path` if unzip would garble its names. A link there is replaced, and
// what it leads to is not. Returns NULL, or why it failed.
const char *protect_utf8_names(const char *path);

// For the bytes of a zip file that zip has made.
void flag_utf8_names(Text *zip);

#endif

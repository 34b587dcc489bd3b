// Where this copy of warplab is, and which labs it has. The caller frees every path.
#ifndef WARPLAB_BASE_INSTALLATION_H
#define WARPLAB_BASE_INSTALLATION_H

#include "base/text.h"

const char *warplab_version(void);

char *own_executable(void);
char *program_path(const char *name);   // A program beside this one.
char *share_path(const char *relative); // For instance "plots/style.gp".

// The labs, in order, by names such as "03_local_memory".
Strings list_labs(void);

// The name of the lab that "3", "03", "local_memory" or "lab03_local_memory" means. A word that
// fits no lab, or several, ends the program with the list of labs.
const char *find_lab(const Strings *labs, const char *word);

#endif

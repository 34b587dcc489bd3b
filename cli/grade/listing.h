// The files in a folder or a zip file, seen alike. Nothing is unpacked under a name that an archive
// gives: unzip lists the members, and prints one at a time.
#ifndef WARPLAB_CLI_GRADE_LISTING_H
#define WARPLAB_CLI_GRADE_LISTING_H

#include "base/text.h"

#define OTHER_ARCHIVES ".rar .7z .tar .gz .tgz .xz .bz2 .zst"

typedef struct {
    char *path;      // From the top, with "/" between names. A folder's ends with one.
    char *source;    // On the disk, or as the zip file spells it.
    const char *zip; // NULL on the disk.
    size_t bytes;
    const char *problem; // Why it cannot be read, if that is known already.
} Item;

typedef struct {
    Item *items; // In the order of their paths, without hidden files or links.
    size_t count;
    char *zip;
} FileList;

// Each of these returns NULL, or why it failed, in words that can follow "because".

// Only a link at the top is followed. One further down could lead to a solution.
const char *list_tree(const char *folder, FileList *listing);

// unzip takes wildcards in the name of a zip file, so this must be a name that warplab chose.
const char *list_zip(const char *zip, FileList *listing);

// Copies or links an item to `path`.
const char *fetch_item(const Item *item, const char *path);

void listing_free(FileList *listing);

// Whether a name ends with one of the endings, which have spaces between, in either case.
bool has_ending(const char *name, const char *endings);

#endif

/* The files and folders that a load looked at, and how it found them. */
#pragma once

#include "assets/stamp.h"
#include "base/names.h"
#include "load/array.h"

/* All zeroes is an empty set, and freeing the arena frees it. Paths are from the root. */
struct sources {
    struct arena arena;
    struct names paths;  /* a folder's ends in a slash if it was listed */
    struct array stamps; /* of struct stamp, by id in `paths` */
    /* A listed folder's path, a newline, and the pattern that its entries were held against. Each
     * entry that was of interest is in `paths`. */
    struct names listings;
};

/* The pattern of a folder of loose sounds. */
#define ANY_SOUND ""

/* Whether a listing with this pattern is interested in the entry at `path`. A pattern that ends in
 * a slash is for folders. Editors' scratch files are of no interest. */
bool sources_pattern_takes(const char *pattern, const char *path);

/* Adds those that `to` lacks. False if memory runs out. */
bool sources_add_all(struct sources *to, const struct sources *from);

/* The rest is the loader's, and takes paths as paths.h describes them. */
struct loader;

/* Takes over the sources of the load that stands in for the disk, if one does. */
void sources_inherit(struct loader *loader);
/* To be called before the file is read. */
void sources_note(struct loader *loader, const char *path);
void sources_note_listing(struct loader *loader, const char *folder, const char *pattern);
/* Notes an entry of such a listing, if it is of interest. */
void sources_note_entry(struct loader *loader, const char *pattern, const char *path);

/* Reads each folder once in a load, and finds its entries by their composed names (NFC). */
#pragma once

#include "load/files/project_files.h"
#include "os/files.h"

#define TWINS_MISTAKE \
    "two files are called \"%s\", and differ only in their Unicode form; rename or remove one"

struct folder_entry {
    const char *composed, *on_disk;
    /* Another entry has the same composed name, so only its exact spelling tells this one apart. */
    bool has_twin;
    enum file_type type; /* This is FILE_OTHER if the folder does not say. */
};

/* The entries of a folder, in byte order of their composed names. */
struct listing {
    const struct folder_entry *entries;
    const char **names; /* Holds each entry's name as it stands in a normalised path. */
    uint32_t count;
    int error; /* The errno, if the folder could not be read. */
};

/* `folder` is absolute, and spelt as it is on the disk. */
struct listing folder_cache_read(struct project_files *project, const char *folder);

/* Returns the index of the first entry whose composed name does not sort before the first `length`
 * bytes of `start`. */
uint32_t listing_seek(const struct listing *listing, const char *start, size_t length);

/* Returns the first entry that has this composed name, or NULL. Its twins follow it. */
const struct folder_entry *listing_find(const struct listing *listing, const char *composed);

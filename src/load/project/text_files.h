/* Reads the files of text that a project is made of, from the disk or from a load's record. */
#pragma once

#include "load/context/loader.h"

struct wanted_file {
    const struct input_file *file;
    struct location named_at;
    bool may_be_empty;
};

/* Makes the file for a normalised path that `name` has led to. */
struct wanted_file text_file_want(struct loader *loader, const struct value *name, const char *path,
                                  uint32_t bank);

/* A file that has been read already comes back empty, and so does one that is in `visited` by
 * another path. The bytes are NULL after a mistake. */
struct recorded_bytes text_file_read(struct loader *loader, struct wanted_file wanted,
                                     struct names *visited);

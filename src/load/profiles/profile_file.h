/* The path and the error reporting that the reader and the writer of profiles share. */
#pragma once

#include "base/macros.h"
#include "load/profiles/profile.h"
#include "os/files.h"

enum { PROFILE_FORMAT = 1 };

struct profile_file {
    struct profile *profile;
    char path[PATH_MAX];
};

/* Finds the file in whichever Unicode form its name is saved. Returns false, with the fault set, if
 * the path is too long or fits several files. */
bool profile_locate(struct profile_file *file, const struct model *model, const char *folder,
                    const struct mix_def *mix, uint32_t index);

/* Sets the fault unless there is one already, and returns false. `line` is 0 for none. */
bool profile_fail(struct profile_file *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);

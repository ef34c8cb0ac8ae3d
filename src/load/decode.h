/* One audio file to one clip. Any number of threads may each decode their own. */
#pragma once

#include <stdbool.h>

#include "model/clip.h"

struct clip_file {
    struct clip *clip; /* its samples come from malloc(), and are NULL after a fault */
    const char *path;  /* for the system */
    char fault[120];   /* why it cannot be read; empty if it can */
    bool is_missing, ran_out_of_memory;
    const char *flaw; /* worth a warning, to follow its name: "is truncated"; or NULL */
};

void clip_file_decode(struct clip_file *file);

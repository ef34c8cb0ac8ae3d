/* The texts of events, as the project's subtitle files give them. */
#pragma once

#include "model/path_selectors.h"

enum { MAX_SUBTITLE_BYTES = 1000 };

/* A file of subtitles, and the labels that it is for. */
struct subtitle_file {
    const char *path;
    const struct path_selectors *selectors;
    uint32_t combination;
    uint32_t bank;
};

/* An event has a list of these, one for each file that names it. */
struct subtitle {
    const struct subtitle_file *file;
    const struct subtitle *next;
    char text[];
};

/* The demo's lines of dialogue, in English and German. */
#pragma once

#include "sound.h"

struct line;

/* The name of a labelled cue point, or NULL if there is none, and its frame. */
struct cue {
    const char *label;
    int frame;
};

/* Returns the line that belongs in the file at this path, or NULL. */
const struct line *line_find(const char *path);

/* Returns a new sound at any level, which the caller frees. */
struct sound line_speak(const struct line *line, struct cue *cue, struct random *random);

/* A run keeps its files in a temporary folder, which is removed when the program ends. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "base/macros.h"

enum { RATE = 48000, BLOCK = 256, CLIPS = 64, CLIP_FRAMES = 2 * RATE };

/* Ends the program with "could not <what>". Every failure in a benchmark is fatal. */
_Noreturn void could_not(const char *what);

static inline void require(bool condition, const char *what)
{
    if (!condition)
        could_not(what);
}

/* Returns a path in the folder, which lasts until eight more have been asked for. */
const char *folder_path(const char *format, ...) PRINTF_LIKE(1, 2);

FILE *folder_create(const char *name);
void folder_finish(FILE *file);

/* Makes a hard link, unless the path exists. */
void folder_link(const char *existing, const char *path);

void folder_write_clip(const char *path, const float *samples, size_t frames);
/* Writes interleaved samples as Ogg Vorbis. */
void folder_write_ogg(const char *path, const float *samples, size_t frames, int channels);

/* Writes 0.wav to 63.wav, two seconds of noise each, unless they exist. */
void folder_write_noise(void);

/* Returns the first channel of a sound file, for the caller to free. */
float *folder_read_sound(const char *path, size_t *frames);

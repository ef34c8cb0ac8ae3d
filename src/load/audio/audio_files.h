/* The audio files that a project names. Each is probed once, after all have been named, unless the
 * previous model has it and it is unchanged. */
#pragma once

#include "load/context/loader.h"

struct named_file {
    uint32_t id; /* The id is in NAMES_CLIP. */
    enum streaming streaming;
    bool is_newly_named; /* The /define that is being loaded names the file. */
    bool is_left_out;    /* The file gets no clip. */

    /* audio_files_probe() fills in these. */
    struct clip_file probed;
    const struct clip *previous;
    bool is_probed, has_warned;

    const struct clip *clip; /* This is NULL after a fault. */
};

/* `path` is normalised, as paths.h describes. */
struct named_file *audio_files_name(struct loader *loader, const char *path);

/* Probes the files that have been named since the last call, on every core. */
void audio_files_probe(struct loader *loader);

/* Gives every probed file its clip, in the model. The files must have their `streaming`. */
void audio_files_make_clips(struct loader *loader);

/* Returns why the file cannot be read, or NULL. */
const char *audio_file_fault(const struct named_file *file);

/* Warns that a file with a fault is skipped, unless that has been done. */
void audio_file_warn_skipped(struct loader *loader, struct named_file *file,
                             struct location location);

/* Warns of what is wrong with a file that can be read, unless that has been done. `subject` is what
 * the warning calls the file. */
void audio_file_warn(struct loader *loader, struct named_file *file, struct location location,
                     const char *subject);

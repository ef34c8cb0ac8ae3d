/* Decides whether a run may write to a path, before anything there is touched. */
#pragma once

#include <stdbool.h>

#include "foleyd/options/options.h"
#include "model/model.h"

/* This describes a kind of file that a run writes. */
struct file_kind {
    /* Says whether a file that is not empty may make way for one of this kind. If not, `refusal`
     * says why. */
    bool (*may_displace)(const char *path);
    const char *refusal;
    bool is_wav;             /* A WAV cannot go to a pipe, and may lie among a folder's sounds. */
    bool also_writes_stdout; /* Standard output is another of the run's outputs. */
};

/* Returns false, with the cause logged, if the path is one of the run's inputs, its log, or a file
 * of another kind. Devices and pipes hold nothing that could be lost. */
bool overwrite_is_safe(const char *path, const struct file_kind *kind,
                       const struct options *options, const struct model *model);

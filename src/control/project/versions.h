/* The versions of the project, from their making until the engine is done with them. */
#pragma once

#include "control/host/host.h"
#include "control/project/project_audio.h"
#include "link/model_version.h"

struct project_versions {
    const struct host *host;
    struct project_audio audio;
    struct list all;                    /* The engine may still use any of these, oldest first. */
    struct model_version *installed;    /* The engine is known to have got as far as this one. */
    struct model_version *latest;       /* This one has been sent to the engine last. */
    const struct model_version *pinned; /* A worker is reading this one, unless it is NULL. */
    struct model_version *retired; /* The pinned one is here once the engine is done with it. */
};

/* Takes over the first version. */
void project_versions_init(struct project_versions *versions, const struct host *host,
                           struct streamer *streamer, struct model_version *first);
void project_versions_free(struct project_versions *versions);

/* Makes the version that follows `previous`, and has its audio read. Returns NULL if memory runs
 * out. A worker may call this for a version that is pinned. */
struct model_version *project_versions_prepare(const struct project_versions *versions,
                                               const struct model_version *previous,
                                               const struct model *model, bool is_reset);

/* Frees a version that was prepared, but will not be sent. */
void project_versions_discard(const struct project_versions *versions,
                              const struct model_version *previous, struct model_version *version);

/* Keeps a version from being freed, in place of the one that was pinned before. NULL pins none. */
void project_versions_pin(struct project_versions *versions, const struct model_version *version);

/* These note that a successor of the latest version has been sent, that the engine has installed
 * one, and that it is done with one. */
void project_versions_note_sent(struct project_versions *versions, struct model_version *version);
void project_versions_note_installed(struct project_versions *versions,
                                     struct model_version *version);
void project_versions_retire(struct project_versions *versions, struct model_version *version);

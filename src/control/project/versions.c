#include "control/project/versions.h"

#include <stdlib.h>

#include "os/memory.h"

void project_versions_init(struct project_versions *versions, const struct host *host,
                           struct streamer *streamer, struct model_version *first)
{
    *versions = (struct project_versions){host, .installed = first, .latest = first};
    list_init(&versions->all);
    list_append(&versions->all, &first->link);
    project_audio_init(&versions->audio, streamer, first->model);
}

void project_versions_free(struct project_versions *versions)
{
    while (versions->installed != versions->latest)
        project_versions_note_installed(
            versions, CONTAINER_OF(versions->installed->link.next, struct model_version, link));
    project_audio_free(&versions->audio, versions->latest->model);
    if (versions->retired)
        versions->retired->free(versions->retired);
    LIST_EACH(struct model_version, version, &versions->all, link)
        version->free(version);
}

struct model_version *project_versions_prepare(const struct project_versions *versions,
                                               const struct model_version *previous,
                                               const struct model *model, bool is_reset)
{
    struct model_version *version = previous->prepare_successor(previous, model, is_reset);
    if (version)
        project_audio_add(&versions->audio, previous->model, model);
    return version;
}

void project_versions_discard(const struct project_versions *versions,
                              const struct model_version *previous, struct model_version *version)
{
    project_audio_take_back(&versions->audio, previous->model, version->model);
    version->free(version);
}

void project_versions_note_sent(struct project_versions *versions, struct model_version *version)
{
    versions->latest = version;
    list_append(&versions->all, &version->link);
}

void project_versions_note_installed(struct project_versions *versions,
                                     struct model_version *version)
{
    project_audio_let_go(&versions->audio, versions->installed->model, version->model);
    versions->installed = version;
}

/* Retiring */

struct disposal {
    struct job job;
    struct model_version *version;
    bool frees_much;
};

static void dispose(struct job *job)
{
    struct disposal *disposal = (struct disposal *)job;
    disposal->version->free(disposal->version);
    if (disposal->frees_much)
        memory_give_back();
}

static void disposed(struct job *job)
{
    free(job);
}

/* Giving back a large project's memory takes too long for the loop. */
static void dispose_on_worker(struct project_versions *versions, struct model_version *version)
{
    struct disposal *disposal = malloc(sizeof *disposal);
    if (!disposal) {
        version->free(version);
        return;
    }
    *disposal = (struct disposal){{dispose, disposed},
                                  version,
                                  !model_shares_mixing(version->model, versions->latest->model)};
    host_run_job(versions->host, &disposal->job);
}

void project_versions_retire(struct project_versions *versions, struct model_version *version)
{
    list_remove(&version->link);
    if (version == versions->pinned)
        versions->retired = version;
    else
        dispose_on_worker(versions, version);
}

void project_versions_pin(struct project_versions *versions, const struct model_version *version)
{
    if (versions->retired)
        dispose_on_worker(versions, versions->retired);
    versions->retired = NULL;
    versions->pinned = version;
}

/* Builds a version's tables. Not for the audio thread. */
#include <stdlib.h>

#include "engine/state.h"

static void free_version(struct model_version *version)
{
    struct understudy *understudy = CONTAINER_OF(version, struct understudy, version);
    buses_free(&understudy->engine.buses);
    rooms_free(understudy->engine.rooms);
    submixes_free(understudy);
    arena_free(&understudy->engine.arena);
    model_release(version->model);
    free(understudy);
}

static bool build(struct understudy *understudy, const struct understudy *before)
{
    struct engine *engine = &understudy->engine;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    engine->arena.on_exhaustion = &exhausted;
    event_states_init(engine);
    globals_init(engine);
    modulation_init(engine);
    streams_init(engine);
    buses_init(engine, before ? &before->engine : NULL);
    submixes_init(understudy, before);
    rooms_init(engine, before ? &before->engine : NULL);
    if (before)
        differences_find(understudy, before);
    engine->arena.on_exhaustion = NULL;
    return true;
}

static struct model_version *prepare_successor(const struct model_version *version,
                                               const struct model *model);

static struct understudy *create(const struct engine *like, const struct model *model,
                                 const struct understudy *before)
{
    struct understudy *understudy = calloc(1, sizeof *understudy);
    if (!understudy)
        return NULL;
    understudy->version =
        (struct model_version){model_retain(model), prepare_successor, free_version, .link = {0}};
    struct engine *engine = &understudy->engine;
    engine->model = model;
    engine->rate = like->rate;
    engine->block = like->block;
    engine->mixer.speakers = like->mixer.speakers;
    if (build(understudy, before))
        return understudy;
    free_version(&understudy->version);
    return NULL;
}

/* The audio thread is using the tables of the one before, so only what is constant in them may be
 * read. */
static struct model_version *prepare_successor(const struct model_version *version,
                                               const struct model *model)
{
    const struct understudy *before = CONTAINER_OF(version, struct understudy, version);
    struct understudy *successor = create(&before->engine, model, before);
    return successor ? &successor->version : NULL;
}

struct understudy *understudy_create(const struct engine *like, const struct model *model)
{
    return create(like, model, NULL);
}

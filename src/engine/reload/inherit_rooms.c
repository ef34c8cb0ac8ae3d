/* Carries doors and the zone's reverb over a reload. On a new map, routes are found again. */
#include "engine/state.h"

static void inherit_doors(struct engine *engine, const struct heritage *old,
                          const struct doorways *was)
{
    for (uint32_t id = 0; id < old->model->names[NAMES_PORTAL].count; id++) {
        const struct portal_def *def = model_definition(engine->model, NAMES_PORTAL, id);
        const struct portal_def *old_def = model_definition(old->model, NAMES_PORTAL, id);
        if (!def || !old_def)
            continue;
        int64_t slammed_at = old->afresh ? engine->now : was->all[id].slammed_at;
        doorway_set(engine, id,
                    heritage_keeps(old, old_def->open, def->open) ? was->all[id].open
                                                                  : glide_resting(def->open));
        engine->rooms->doorways.all[id].slammed_at = slammed_at;
    }
}

static void inherit_halls(struct halls *halls, const struct halls *was)
{
    halls->heard_voices = was->heard_voices;
    for (size_t i = 0; i < COUNT_OF(halls->halls); i++) {
        halls->halls[i].preset = was->halls[i].preset;
        halls->halls[i].share = was->halls[i].share;
        halls->halls[i].awake = was->halls[i].awake;
    }
}

void inherit_rooms(struct engine *engine, const struct heritage *old)
{
    const struct rooms *was = old->version->engine.rooms;
    if (engine->rooms == was && !old->afresh)
        return;
    if (engine->rooms != was)
        engine->rooms->began = engine->rooms->changed = ++engine->stamp;
    if (was->doorways.all && engine->rooms->doorways.all)
        inherit_doors(engine, old, &was->doorways);
    if (engine->rooms->halls.buffer && was->halls.buffer)
        inherit_halls(&engine->rooms->halls, &was->halls);
    else
        engine->rooms->halls.heard_voices = engine->mixer.real > 0; /* so that it fades in */
}

#include "model/model.h"

#include <stdlib.h>

static bool inherit_names(struct model *model, const struct model *previous)
{
    for (int space = 0; space < NAME_SPACE_COUNT; space++) {
        const struct names *names = &previous->names[space];
        for (uint32_t id = 0; id < names->count; id++) {
            if (names_intern(&model->names[space], &model->arena, names->texts[id]) == NO_ID)
                return false;
        }
    }
    return true;
}

struct model *model_create(const struct model *previous)
{
    struct model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    atomic_init(&model->references, 1);
    if (names_intern(&model->names[NAMES_BUS], &model->arena, "master") != MASTER_BUS ||
        names_intern(&model->names[NAMES_ZONE], &model->arena, "outside") != OUTSIDE ||
        (previous && !inherit_names(model, previous))) {
        model_release(model);
        return NULL;
    }
    return model;
}

const struct model *model_retain(const struct model *model)
{
    atomic_fetch_add(&((struct model *)model)->references, 1);
    return model;
}

void model_release(const struct model *model)
{
    struct model *own = (struct model *)model;
    if (!own || atomic_fetch_sub(&own->references, 1) > 1)
        return;
    for (uint32_t id = 0; id < own->names[NAMES_CLIP].count; id++)
        clip_release(model_definition(own, NAMES_CLIP, id));
    arena_free(&own->arena);
    free(own);
}

uint32_t model_count(const struct model *model, enum name_space space)
{
    uint32_t count = 0;
    for (uint32_t id = 0; id < model->names[space].count; id++)
        count += model_definition(model, space, id) != NULL;
    return count;
}

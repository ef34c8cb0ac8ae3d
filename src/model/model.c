#include "model/model.h"

#include <stdlib.h>

#include "model/stream.h"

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
    if (names_intern(&model->names[NAMES_BUS], &model->arena, "master") != MASTER_BUS ||
        names_intern(&model->names[NAMES_ZONE], &model->arena, "outside") != OUTSIDE ||
        (previous && !inherit_names(model, previous))) {
        model_free(model);
        return NULL;
    }
    return model;
}

void model_free(struct model *model)
{
    if (!model)
        return;
    for (uint32_t id = 0; id < model->names[NAMES_CLIP].count; id++) {
        const struct clip *clip = model_definition(model, NAMES_CLIP, id);
        if (clip) {
            free(clip->samples);
            stream_free(clip->stream);
        }
    }
    arena_free(&model->arena);
    free(model);
}

uint32_t model_count(const struct model *model, enum name_space space)
{
    uint32_t count = 0;
    for (uint32_t id = 0; id < model->names[space].count; id++)
        count += model_definition(model, space, id) != NULL;
    return count;
}

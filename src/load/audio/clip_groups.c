#include "load/audio/clip_groups.h"

/* A use is of a clip, which has a node and a file, or else of a tree. */
struct audio_use {
    const struct node_def *node;
    struct named_file *file;
    const struct label_condition *condition;
    struct symbol *tree;
    struct loading loading;
};

enum answer { ANSWER_NONE, ANSWER_AUTO, ANSWER_TRUE, ANSWER_FALSE };

static enum answer read_answer(struct loader *loader, const struct value *value)
{
    bool truth = false;
    if (value_is_word(value, "auto"))
        return ANSWER_AUTO;
    if (value_is_truth(value, &truth))
        return truth ? ANSWER_TRUE : ANSWER_FALSE;
    if (value)
        value_refuse(loader->yaml, value, "true, false or auto");
    return ANSWER_NONE;
}

struct loading loading_read(struct loader *loader, const struct value *map, struct loading above)
{
    const enum streaming streamings[] = {above.streaming, STREAM_IF_LONG, STREAM_ALWAYS,
                                         STREAM_NEVER};
    const enum preload preloads[] = {above.preload, PRELOAD_AUTO, PRELOAD_TRUE, PRELOAD_FALSE};
    above.streaming = streamings[read_answer(loader, value_get(map, "stream"))];
    above.preload = preloads[read_answer(loader, value_get(map, "preload"))];
    return above;
}

static void add(struct loader *loader, struct audio_use use)
{
    use.loading = loader->loading;
    *SCRATCH_PUSH(loader->yaml, &loader->current->audio_uses, struct audio_use) = use;
}

void clip_groups_add_clip(struct loader *loader, const struct node_def *node,
                          struct named_file *file, const struct label_condition *condition)
{
    add(loader, (struct audio_use){node, file, .condition = condition});
}

void clip_groups_add_tree(struct loader *loader, struct symbol *tree)
{
    add(loader, (struct audio_use){.tree = tree});
}

/* Streaming */

/* A value of `stream` that has reached a tree from above. */
struct arrival {
    struct symbol *tree;
    enum streaming streaming;
};

static void pass_down(struct loader *loader, struct arrival arrival, struct array *arrivals)
{
    const struct audio_use *uses = arrival.tree->audio_uses.items;
    for (uint32_t i = 0; i < arrival.tree->audio_uses.count; i++) {
        struct audio_use use = uses[i];
        enum streaming streaming =
            use.loading.streaming == STREAM_INHERIT ? arrival.streaming : use.loading.streaming;
        if (use.file) {
            use.file->streaming = MAX(use.file->streaming, streaming);
        } else if (streaming > STREAM_IF_LONG && !(use.tree->streaming_passed & 1u << streaming)) {
            use.tree->streaming_passed |= 1u << streaming;
            *SCRATCH_PUSH(loader->yaml, arrivals, struct arrival) =
                (struct arrival){use.tree, streaming};
            /* A partial load takes the events of a folder or a family as they are. */
            if (loader->is_partial && !use.tree->body)
                mistake_again(loader->yaml);
        }
    }
}

/* The references have not been checked yet, so they may form cycles and chains of any length. */
void clip_groups_choose_streaming(struct loader *loader)
{
    struct symbol *const *symbols = loader->symbols.items;
    struct array arrivals = {0};
    for (uint32_t i = 0; i < loader->symbols.count; i++)
        pass_down(loader, (struct arrival){symbols[i], STREAM_INHERIT}, &arrivals);
    for (uint32_t i = 0; i < arrivals.count; i++)
        pass_down(loader, ((struct arrival *)arrivals.items)[i], &arrivals);
}

/* Groups */

static void fill_group(struct loader *loader, const struct symbol *tree)
{
    const struct audio_use *uses = tree->audio_uses.items;
    struct clip_use *kept = MODEL_NEW(loader, struct clip_use, tree->audio_uses.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tree->audio_uses.count; i++) {
        if (uses[i].file && !uses[i].file->clip)
            continue;
        const struct clip_def *def = uses[i].node ? &uses[i].node->clip : NULL;
        struct clip_use *use = &kept[count++];
        *use = def ? (struct clip_use){def->clip, def->start, .loop_first = def->loop_first,
                                       .latest_first = def->latest_start}
                   : (struct clip_use){.group = uses[i].tree->audio};
        use->condition = uses[i].condition;
        use->preload = uses[i].loading.preload;
    }
    *(struct clip_group *)tree->audio = (struct clip_group){kept, .count = count};
}

void clip_groups_build(struct loader *loader)
{
    struct symbol *const *symbols = loader->symbols.items;
    for (uint32_t i = 0; i < loader->symbols.count; i++) {
        if (symbol_is_tree(symbols[i]) && !symbols[i]->audio)
            symbols[i]->audio = MODEL_NEW(loader, struct clip_group, 1);
    }
    for (uint32_t i = 0; i < loader->symbols.count; i++) {
        if (symbols[i]->audio_uses.count > 0)
            fill_group(loader, symbols[i]);
    }
}

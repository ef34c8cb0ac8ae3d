#include "load/nodes/clip_path.h"

#include "load/files/confine.h"
#include "load/nodes/clips.h"
#include "load/nodes/path_switch.h"

static const _Atomic bool *const *
labels_of(struct loader *loader, const struct path_selectors *selectors, uint32_t combination)
{
    const _Atomic bool **labels = MODEL_NEW(loader, const _Atomic bool *, selectors->count + 1);
    struct label_indexes indexes = combination_split(selectors, combination);
    for (uint32_t i = 0; i < selectors->count; i++)
        labels[i] = &selectors->defs[i]->in_use->has[indexes.of[i]];
    return labels;
}

void clip_path_prepare(struct loader *loader, struct clip_path *clips)
{
    const struct path_selectors *selectors = &clips->path.selectors;
    uint32_t count = selectors->combination_count;
    for (uint32_t i = 0; i < selectors->count; i++) {
        atomic_store(&selectors->defs[i]->in_use->matters, true);
        *SCRATCH_PUSH(loader->yaml, &loader->current->needs, struct need) =
            (struct need){clips->path.symbols[i], .location = clips->path.written->location};
    }
    clips->labels = SCRATCH_NEW(loader->yaml, const _Atomic bool *const *, count);
    clips->conditions = SCRATCH_NEW(loader->yaml, const struct label_condition *, count);
    clips->cases = SCRATCH_NEW(loader->yaml, const struct node_def *, count);
    for (uint32_t i = 0; i < count; i++)
        clips->labels[i] = labels_of(loader, selectors, i);
}

/* Gives each combination that has files the list of those that lead to them. */
static void find_conditions(struct loader *loader, struct clip_path *clips)
{
    uint32_t count = clips->path.selectors.combination_count;
    for (uint32_t i = 0; i < count; i++)
        clips->conditions[i] = NULL;
    for (uint32_t i = 0; clips->path.selectors.count > 0 && i < count; i++) {
        uint32_t chosen = selector_path_choose(&clips->path, i);
        if (chosen == NO_ID)
            continue;
        struct label_condition *condition = MODEL_NEW(loader, struct label_condition, 1);
        *condition = (struct label_condition){clips->labels[i], clips->conditions[chosen]};
        clips->conditions[chosen] = condition;
    }
}

/* The clips take over the node's `loop`, so that each keeps its file and its loop points. */
void clip_path_make_nodes(struct loader *loader, struct clip_path *clips, struct node_def *node,
                          const struct value *map)
{
    const struct selector_path *path = &clips->path;
    uint32_t count = path->selectors.combination_count, passes = node->passes;
    struct written_clip written = {path->written, .map = map};
    if (path->selectors.count == 0 && path->files->count > 0) {
        clips_use(loader, node, *(const char **)path->files->items, written);
        return;
    }
    node_make_empty(node);
    bool has_file = false;
    find_conditions(loader, clips);
    for (uint32_t i = 0; i < count; i++) {
        written.condition = clips->conditions[i];
        struct array made = clips_make_nodes(loader, &path->files[i], written, passes);
        has_file |= made.count > 0;
        clips->cases[i] = made.count > 0 ? *(struct node_def **)made.items : NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t chosen = selector_path_choose(path, i);
        clips->cases[i] = chosen == NO_ID ? NULL : clips->cases[chosen];
    }
    if (has_file)
        path_switch_make(loader, node, &path->selectors, clips->cases, SWITCH_OF_CLIP);
}

void clip_path_read(struct loader *loader, const struct node_draft *draft)
{
    struct clip_path clips;
    bool is_good = selector_path_read(loader, draft->content, PATH_OF_ONE_FILE, &clips.path);
    if (is_good && clips.path.selectors.count > 0) {
        clip_path_prepare(loader, &clips);
        clip_path_make_nodes(loader, &clips, draft->node, draft->map);
        return;
    }
    clips_use(loader, draft->node,
              is_good ? confine_read_path(loader->files, draft->content) : NULL,
              (struct written_clip){draft->content, .map = draft->map});
}

struct array *clip_path_make_lists(struct loader *loader, struct clip_path *clips)
{
    const struct selector_path *path = &clips->path;
    uint32_t count = path->selectors.combination_count;
    struct array *lists = SCRATCH_NEW(loader->yaml, struct array, count);
    find_conditions(loader, clips);
    for (uint32_t i = 0; i < count; i++)
        lists[i] =
            clips_make_nodes(loader, &path->files[i],
                             (struct written_clip){path->written, NULL, clips->conditions[i]}, 1);
    return lists;
}

/* The clips of families */

bool clip_path_has_star(const struct loader *loader, const struct value *path)
{
    return loader->current->type == SYMBOL_FAMILY && value_is(path, VALUE_TEXT) &&
           strchr(path->text, '*');
}

bool clip_path_parse_starred(struct loader *loader, const struct value *written,
                             struct selector_path *path)
{
    if (strchr(written->text, '*') == strrchr(written->text, '*'))
        return selector_path_parse(loader, written, path);
    mistake(loader->yaml, written->location,
            "a family's clip has only one *, which may span folders");
    return false;
}

void clip_path_read_starred(struct loader *loader, const struct node_draft *draft)
{
    struct starred_clip starred = {draft->node, draft->map, .loading = loader->loading,
                                   .tempo = loader->yaml->tempo};
    if (!clip_path_parse_starred(loader, draft->content, &starred.clips.path))
        return;
    clip_path_prepare(loader, &starred.clips);
    *SCRATCH_PUSH(loader->yaml, &loader->current->starred_clips, struct starred_clip) = starred;
}

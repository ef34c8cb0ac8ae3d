#include "load/kinds.h"
#include "load/variables.h"

static const struct declaration *read_selector(struct loader *loader, const struct value *name)
{
    const struct declaration *selector = catalog_need(loader, name, ANY_VARIABLE);
    if (!selector || selector->faulty || selector->labels.count > 0)
        return selector;
    mistake(loader, name->place, "the parameter \"%s\" has no labels to switch by", selector->name);
    return NULL;
}

static void check_change(struct loader *loader, const struct switch_def *def,
                         const struct value *map)
{
    static const char *const live_keys[] = {"fade", "shape", "change_at"};
    const struct value *mode = value_get(map, "on_change"), *fade = value_get(map, "fade");
    if (!mode || value_is_word(mode, "next_play")) {
        for (size_t i = 0; i < COUNT_OF(live_keys); i++)
            form_forbid(loader, map, live_keys[i],
                        "unless on_change is crossfade, restart or transition");
    } else if (def->on_change == CHANGE_RESTART) {
        form_forbid(loader, map, "shape", "when on_change is restart");
        if (fade && def->fade > 0)
            warning(loader, fade->place, "restart does not fade; only \"fade: 0\" changes it");
    }
    if (def->change_at != QUANTIZE_NONE)
        loader->reading->needs_grid = value_get(map, "change_at")->place;
}

void switch_read(struct loader *loader, struct node_def *node, const struct value *content,
                 const struct value *map)
{
    const struct declaration *selector = read_selector(loader, value_get(map, "selector"));
    uint32_t count = value_entry_count(loader, content, "cases, as in {wood: step.wav}");
    uint32_t *labels = MODEL_NEW(loader, uint32_t, count + 1);
    struct array children = {0};
    for (uint32_t i = 0; i < count; i++) {
        const struct entry *entry = &content->entries[i];
        labels[i] = selector ? variable_read_label(loader, selector, entry->key) : NO_ID;
        *SCRATCH_PUSH(loader, &children, struct node_def *) =
            node_read_child(loader, entry->value, NODE_SWITCH);
    }
    labels[count] = NO_ID;
    if (value_is_given(value_get(map, "default")))
        *SCRATCH_PUSH(loader, &children, struct node_def *) =
            node_read_child(loader, value_get(map, "default"), NODE_SWITCH);
    if (children.count == 0 && (content->is_null || content->type == VALUE_MAP))
        mistake(loader, content->place, "at least one case is needed");
    node_adopt(loader, node, &children);
    node->switch_.selector = selector ? selector->id : NO_ID;
    node->switch_.labels = labels;
    check_change(loader, &node->switch_, map);
}

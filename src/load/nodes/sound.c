/* A sound node stands for a named sound, which is its one child. */
#include "load/audio/clip_groups.h"
#include "load/nodes/node_reader.h"

static const struct field fields[] = {{.key = "sound"}, {0}};

static void read_sound(struct loader *loader, const struct node_draft *draft)
{
    struct node_def *node = draft->node;
    struct symbol *sound = symbol_need(loader, draft->content, SYMBOL_BIT(SYMBOL_SOUND));
    if (!sound)
        return;
    clip_groups_add_tree(loader, sound);
    const struct node_def **child = MODEL_NEW(loader, const struct node_def *, 1);
    *child = sound->definition;
    node->children = child;
    node->child_count = 1;
}

const struct node_reader sound_reader = {
    .noun = "a reference to a sound",
    .fields = fields,
    .read = read_sound,
    .forwards_loop = true,
    .describe_child = node_describe_only_child,
};

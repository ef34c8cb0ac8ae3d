#include "load/nodes/segment.h"

#include "load/nodes/kinds.h"
#include "load/nodes/subtree.h"

static void keep_only_own_keys(struct loader *loader, struct node_def *content)
{
    struct node_def bare = {0};
    node_set_defaults(loader, &bare, content->kind);
    node_copy_own_keys(&bare, content);
    bare.id = content->id;
    bare.passes = content->passes;
    bare.children = content->children;
    bare.child_count = content->child_count;
    *content = bare;
}

void segment_wrap(struct loader *loader, struct node_def *node, struct node_def *content,
                  const struct tempo *tempo)
{
    *node = *content;
    keep_only_own_keys(loader, content);
    node->kind = tempo->bars > 0 ? NODE_SEGMENT_LOOP : NODE_SEGMENT;
    node->id = NO_ID;
    node->passes = 1;
    node->segment.tempo = tempo;
    node->subtree = (struct subtree_facts){0};
    struct node_def *segment = node;
    if (tempo->bars > 0) {
        segment = node_def_create(loader, NODE_SEGMENT);
        segment->segment.tempo = tempo;
        node_set_only_child(loader, node, segment);
    }
    node_set_only_child(loader, segment, content);
}

static double content_length(const struct node_def *node)
{
    const struct node_def *content = node_content(node);
    return node_reader_of(content)->length(content);
}

static double loop_length(const struct node_def *node)
{
    const struct tempo *tempo = node->segment.tempo;
    double bars = tempo_end(tempo, 1);
    return (node->passes - 1) * bars + fmax(content_length(node), tempo->offset + bars);
}

static void measure_segment(const struct node_def *node, struct subtree_facts *subtree)
{
    const struct tempo *tempo = node->segment.tempo;
    subtree->pickup = (float)tempo->offset;
    subtree->has_tempo = subtree->has_score = true;
    subtree->has_bars |= tempo->bars > 0;
    subtree->ends_on_bar |= tempo->bars > 0;
}

/* One pass rings on under the next. */
static void measure_loop(const struct node_def *node, struct subtree_facts *subtree)
{
    subtree->running *= node->passes > 1 ? 2 : 1;
}

/* A tail that is longer than this, and than a few passes, is most likely the rest of a song. */
#define LONGEST_TAIL_SECONDS 15

/* A timeline's own loops may hold it within its bars, which is no mistake. */
static void finish_loop(struct loader *loader, struct node_def *node, const struct value *map)
{
    const struct node_def *content = node_content(node);
    const struct tempo *tempo = node->segment.tempo;
    struct subtree_facts facts = subtree_of(content);
    double bars = tempo_end(tempo, 1);
    double tail = node_reader_of(content)->length ? content_length(node) - tempo->offset - bars : 0;
    if (facts.endless && facts.timelines == 0)
        warning(loader->yaml, map->location,
                "something within this is endless, and so plays on after its bars; to repeat the "
                "bars, put \"loop\" beside the tempo");
    else if (node->passes > 1 && tail > fmax(LONGEST_TAIL_SECONDS, 3 * bars))
        warning(loader->yaml, map->location,
                "%.0f s of this file lie after its bars, and ring on under the next passes; to cut "
                "it, put it on a timeline with a length",
                tail);
}

static struct child_description describe_child(const struct model *model,
                                               const struct node_def *node, uint32_t index)
{
    (void)model, (void)node, (void)index;
    return (struct child_description){.is_hidden = true};
}

const struct node_reader segment_reader = {
    .forwards_loop = true,
    .passes_bars = true,
    .measure = measure_segment,
    .length = content_length,
    .describe_child = describe_child,
};

const struct node_reader segment_loop_reader = {
    .finish = finish_loop,
    .passes_bars = true,
    .measure = measure_loop,
    .length = loop_length,
    .describe_child = describe_child,
};

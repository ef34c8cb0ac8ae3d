#include "load/nodes/nodes.h"

#include "base/units.h"
#include "load/audio/clip_groups.h"
#include "load/mixing/property_inputs.h"
#include "load/music/tempo_reader.h"
#include "load/nodes/child_lists.h"
#include "load/nodes/kinds.h"
#include "load/nodes/segment.h"
#include "load/variables/conditions.h"

/* A node's role decides which further keys its map may have. */
struct role {
    const struct node_reader *parent; /* A root has no parent. */
    struct event_def *event;          /* The event whose root the node is, or NULL. */
    bool may_be_silent;
};

static bool read_node(struct loader *loader, const struct value *value, struct node_def *node,
                      struct role role);

/* Reads the node, or the clips, that one of a draft's children stands for. */
static struct child_list read_child(struct loader *loader, const struct node_draft *draft,
                                    const struct value *item)
{
    if (item->type == VALUE_TEXT && draft->expands_globs)
        return child_list_read(loader, item);
    struct child_list list = {.item = item};
    struct node_def *child = node_def_create(loader, NODE_CLIP);
    read_node(loader, item, child, (struct role){.parent = node_readers[draft->node->kind]});
    *SCRATCH_PUSH(loader->yaml, &list.nodes, struct node_def *) = child;
    return list;
}

static void finish_later(struct loader *loader, struct node_def *node, const struct value *map)
{
    if (node_readers[node->kind]->finish)
        *SCRATCH_PUSH(loader->yaml, &loader->current->unfinished, struct unfinished) =
            (struct unfinished){node, map, loader->yaml->tempo};
}

static void read_own_keys(struct loader *loader, const struct node_draft *draft)
{
    const struct node_reader *reader = node_readers[draft->node->kind];
    if (reader->read)
        reader->read(loader, draft);
    node_identify(loader, loader->current, draft->node);
    finish_later(loader, draft->node, draft->map);
}

/* Reads all that depends on the node's kind. */
static void read_kind(struct loader *loader, struct node_def *node, const struct value *content,
                      const struct value *map)
{
    const struct node_reader *reader = node_readers[node->kind];
    struct node_draft draft = {node, map, .content = content};
    if (!reader->begin) {
        read_own_keys(loader, &draft);
        return;
    }
    reader->begin(loader, &draft);
    size_t before = mistake_count(loader->yaml);
    uint32_t count = draft.children.count;
    struct child_list *lists = SCRATCH_NEW(loader->yaml, struct child_list, count);
    for (uint32_t i = 0; i < count; i++)
        lists[i] = read_child(loader, &draft, ((const struct value **)draft.children.items)[i]);
    draft.children_are_good = mistake_count(loader->yaml) == before;
    struct array drafts = child_lists_fill(loader, &draft, lists);
    for (uint32_t i = 0; i < drafts.count; i++)
        read_own_keys(loader, (const struct node_draft *)drafts.items + i);
}

static void read_loop(struct loader *loader, const struct value *value, uint32_t *passes)
{
    bool endless = false;
    if (value_is_truth(value, &endless))
        *passes = endless ? PASSES_ENDLESS : 1;
    else if (value && !number_is_meant(value))
        value_refuse(loader->yaml, value, "true, false or a number of passes");
    else
        number_read_whole(loader->yaml, value, field_find(node_fields, "loop"), passes);
}

static const struct envelope *read_envelope(struct loader *loader, const struct value *map)
{
    if (!value_is_given(map))
        return NULL;
    struct envelope *envelope = MODEL_NEW(loader, struct envelope, 1);
    schema_read(loader->yaml, map, envelope_fields, envelope);
    envelope->sustain = gain_from_db(envelope->sustain);
    return envelope;
}

/* Checks the keys against every table, so that a misplaced key can be told where it belongs. */
static bool read_keys(struct loader *loader, const struct value *map, struct node_def *node,
                      struct role role, int kind_count)
{
    const char *needs_sound =
        kind_count == 0 && role.may_be_silent ? "an event that has a sound" : NULL;
    struct schema_part parts[3 + 2 * WRITTEN_KIND_COUNT] = {
        {node_fields, node, .only_for = needs_sound},
        {loading_fields, .only_for = needs_sound},
        {event_fields, role.event, .inherits = true,
         .only_for = role.event ? NULL : "an event, not a node within one"},
    };
    size_t count = 3;
    for (unsigned kind = 0; kind < WRITTEN_KIND_COUNT; kind++) {
        const struct node_reader *reader = node_readers[kind];
        bool is_own = kind_count == 1 && kind == node->kind;
        parts[count++] = (struct schema_part){
            .fields = reader->fields,
            .target = is_own ? node : NULL,
            .only_for = (kind_count == 1 || needs_sound) && !is_own ? reader->noun : NULL,
            .uncertain = kind_count != 1,
        };
        if (reader->child_fields)
            parts[count++] = (struct schema_part){
                .fields = reader->child_fields,
                .only_for = reader == role.parent ? NULL : reader->child_noun,
            };
    }
    return schema_read_parts(loader->yaml, map, parts, count);
}

/* Returns false if the map names no kind. If `passes` is not NULL, it takes the node's `loop`. */
static bool read_map(struct loader *loader, const struct value *map, struct node_def *node,
                     struct role role, uint32_t *passes)
{
    int kind_count = node_find_kind(loader, map, &node->kind);
    if (read_keys(loader, map, node, role, kind_count) && kind_count == 0 && !role.may_be_silent)
        mistake(loader->yaml, map->location, "this has no sound; it needs one of the keys %s",
                node_list_kinds(loader));

    read_loop(loader, value_get(map, "loop"), passes ? passes : &node->passes);
    node->when = conditions_read(loader, value_get(map, "when"));
    node->during = conditions_read(loader, value_get(map, "while"));
    node->envelope = read_envelope(loader, value_get(map, "envelope"));
    node->inputs = property_inputs_read(loader, map, false);
    struct loading above = loader->loading;
    loader->loading = loading_read(loader, map, above);
    if (kind_count > 0)
        read_kind(loader, node, value_get(map, node_kind_name(node)), map);
    loader->loading = above;
    return kind_count > 0;
}

static bool read_segment(struct loader *loader, const struct value *map, struct node_def *node,
                         struct role role, const struct tempo *tempo)
{
    struct node_def *content = node_def_create(loader, NODE_CLIP);
    uint32_t passes = 1;
    if (tempo->bars > 0)
        schema_forbid(loader->yaml, map, "loop_points",
                      "under a tempo with bars, which is the loop");
    if (!read_map(loader, map, content, role, tempo->bars > 0 ? &passes : NULL))
        return false;
    segment_wrap(loader, node, content, tempo);
    node->passes = passes;
    finish_later(loader, node, map);
    return true;
}

/* An event's tempo has been read with its class's. Unless that has `bars`, it is the play's, and
 * counts from the play's start whatever becomes of the root. */
static bool read_under_tempo(struct loader *loader, const struct value *map, struct node_def *node,
                             struct role role)
{
    const struct tempo *above = loader->yaml->tempo;
    const struct tempo *own =
        role.event ? role.event->tempo : tempo_read(loader, value_get(map, "tempo"));
    bool is_segment = own && (!role.event || own->bars > 0);
    loader->yaml->tempo = own ? own : above;
    bool has_kind = is_segment ? read_segment(loader, map, node, role, own)
                               : read_map(loader, map, node, role, NULL);
    loader->yaml->tempo = above;
    return has_kind;
}

/* The node starts as a clip, which is what a bare file name means. Returns false if it has no
 * kind. */
static bool read_node(struct loader *loader, const struct value *value, struct node_def *node,
                      struct role role)
{
    if (value->type == VALUE_MAP)
        return read_under_tempo(loader, value, node, role);
    if (value->type == VALUE_LIST)
        mistake(loader->yaml, value->location,
                "a list of sounds needs \"random:\" or \"layers:\" before it");
    else if (value->is_null)
        value_refuse(loader->yaml, value, "a file name or a node");
    else
        read_kind(loader, node, value, NULL);
    return true;
}

struct node_def *node_read_root(struct loader *loader, const struct value *value,
                                struct event_def *event, bool may_be_silent)
{
    struct node_def *node = node_def_create(loader, NODE_CLIP);
    struct role role = {NULL, event, may_be_silent};
    return read_node(loader, value, node, role) ? node : NULL;
}

static void read_named_sound(struct loader *loader, struct symbol *sound)
{
    node_set_defaults(loader, sound->definition, NODE_CLIP);
    read_node(loader, sound->body, sound->definition, (struct role){0});
}

void sounds_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_SOUND, read_named_sound);
}

void nodes_finish(struct loader *loader, struct symbol *symbol)
{
    const struct unfinished *waiting = symbol->unfinished.items;
    loader->current = symbol;
    for (uint32_t i = 0; i < symbol->unfinished.count; i++) {
        loader->yaml->tempo = waiting[i].tempo;
        node_readers[waiting[i].node->kind]->finish(loader, waiting[i].node, waiting[i].map);
    }
    loader->yaml->tempo = NULL;
}

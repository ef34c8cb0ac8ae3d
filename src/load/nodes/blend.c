/* A blend plays all of its children, weighted by a parameter. The reader reduces the project file's
 * three ways of weighting a child to the model's two. */
#include <math.h>

#include "load/nodes/kinds.h"
#include "load/variables/variable_use.h"

#define FOLLOW_RANGE .unit = UNIT_SEMITONES, .max = PITCH_LIMIT, .initial = 12

static const struct field child_fields[] = {
    {"level", .max = 1, .form = &curve_form,
     .help = "This child's gain from 0 to 1, as a curve over the parameter."},
    {"region", ANY_NUMBER, .form = TUPLE_OF(2, &quantity_form),
     .help = "This child is silent outside [from, to]."},
    {"region_fade", .max = FIELD_HUGE, .form = TUPLE_OF(2, &quantity_form),
     .help = "The widths of its fades inside the region, [in, out]."},
    {"root", ANY_NUMBER, .form = &quantity_form,
     .help = "The value at which this child plays at its own speed."},
    {"follow_pitch", DEFAULT(true), .form = &flag_form,
     .help = "If false, the root does not change this child's speed."},
    {"follow_range", FOLLOW_RANGE, .form = &number_form,
     .help = "How many semitones the root may move this child's pitch either way."},
    {0},
};
static const struct value_form child_form = {NODE_WITH("blend_child", child_fields)};

static const struct field fields[] = {
    {"blend", .form = LIST_OF(&child_form),
     .help = "Runs all of these nodes in step, each weighted by a parameter."},
    {"parameter", .required = true, .form = &text_form,
     .help = "The parameter that weights the children."},
    {"shape", FIELD_WORD, NODE_MEMBER(blend.shape), FADE_SHAPE,
     .help = "The shape of the fades between children."},
    {"silent", FIELD_FLAG, NODE_MEMBER(blend.keep_playing), WORDS("virtualize", "keep_playing"),
     .help = "Whether a child that is too quiet to hear goes virtual."},
    {"follow_pitch", DEFAULT(true), .form = &flag_form,
     .help = "If false, no child's root changes its speed."},
    {"follow_range", FOLLOW_RANGE, .form = &number_form,
     .help = "How many semitones a root may move a child's pitch either way."},
    {0},
};

/* Says whether a layer's fades are written, or which neighbours decide them. */
enum fades { FADES_GIVEN, FADES_BY_OVERLAP, FADES_BY_ROOT };

struct blend {
    struct loader *loader;
    enum unit unit; /* The unit of the blend's parameter. */
    bool follow_pitch;
    float follow_range;
    struct blend_layer *layers;
    enum fades *fades;
    uint32_t count;
};

/* Returns the field of a child's key whose numbers are in the parameter's unit. */
static struct field in_units(const struct blend *blend, const char *key)
{
    struct field field = *field_find(child_fields, key);
    field.unit = blend->unit;
    return field;
}

static bool read_pair(const struct blend *blend, const struct value *child, const char *key,
                      const char *wanted, float *first, float *second)
{
    const struct value *pair = value_get(child, key);
    struct field field = in_units(blend, key);
    if (!number_expect_pair(blend->loader->yaml, pair, wanted))
        return false;
    bool has_first = number_read_float(blend->loader->yaml, pair->items[0], &field, first);
    return number_read_float(blend->loader->yaml, pair->items[1], &field, second) && has_first;
}

/* Fades that together are wider than the region shrink in proportion, and meet. */
static void set_fades(struct blend_layer *layer, float in, float out)
{
    layer->full_from = layer->from + in;
    layer->full_to = layer->to - out;
    if (layer->full_from > layer->full_to)
        layer->full_from = layer->full_to =
            fminf(layer->from + (layer->to - layer->from) * in / (in + out), layer->to);
}

static enum fades read_region(const struct blend *blend, const struct value *child,
                              struct blend_layer *layer)
{
    float in = 0, out = 0;
    bool has_fades = read_pair(blend, child, "region_fade", "[in, out]", &in, &out);
    if (!read_pair(blend, child, "region", "[from, to]", &layer->from, &layer->to))
        return FADES_GIVEN;
    if (layer->to <= layer->from)
        mistake(blend->loader->yaml, value_get(child, "region")->location,
                "the region's end (%g) must be above its start (%g)", layer->to, layer->from);
    else
        set_fades(layer, in, out);
    return has_fades ? FADES_GIVEN : FADES_BY_OVERLAP;
}

static void read_root(const struct blend *blend, const struct value *child, bool is_blend,
                      struct blend_layer *layer)
{
    struct loader *loader = blend->loader;
    const struct value *root = value_get(child, "root");
    if (!root) {
        if (!is_blend) { /* A child that is itself a blend has these keys for its own children. */
            schema_forbid(loader->yaml, child, "follow_pitch", "without \"root\"");
            schema_forbid(loader->yaml, child, "follow_range", "without \"root\"");
        }
        return;
    }
    bool follows = true;
    float range = blend->follow_range;
    if (schema_flag(loader->yaml, child, child_fields, "follow_pitch", &follows) && follows &&
        !blend->follow_pitch)
        warning(loader->yaml, value_get(child, "follow_pitch")->location,
                "the blend's \"follow_pitch: false\" overrules this");
    schema_number(loader->yaml, child, child_fields, "follow_range", &range);
    follows = follows && blend->follow_pitch;
    layer->follow_range = follows ? range : 0;

    struct field field = in_units(blend, "root");
    if (number_read_float(loader->yaml, root, &field, &layer->root) && follows && layer->root <= 0)
        mistake(loader->yaml, root->location, "root must be above 0, unless follow_pitch is false");
}

static enum fades read_weight(const struct blend *blend, const struct value *child,
                              struct blend_layer *layer)
{
    struct loader *loader = blend->loader;
    layer->from = layer->full_from = -INFINITY;
    layer->to = layer->full_to = INFINITY;
    if (value_get(child, "region")) {
        schema_forbid(loader->yaml, child, "level", "beside \"region\"; choose one");
        return read_region(blend, child, layer);
    }
    schema_forbid(loader->yaml, child, "region_fade", "without \"region\"");
    if (!value_get(child, "level"))
        return FADES_BY_ROOT;
    curve_read(loader->yaml, value_get(child, "level"), blend->unit,
               field_find(child_fields, "level"), &layer->level);
    return FADES_GIVEN;
}

/* A region that lies within another, or around it, is not its neighbour. */
static void fade_over_overlaps(const struct blend *blend, struct blend_layer *layer)
{
    float full_from = layer->from, full_to = layer->to;
    for (uint32_t i = 0; i < blend->count; i++) {
        const struct blend_layer *other = &blend->layers[i];
        if (blend->fades[i] == FADES_BY_ROOT)
            continue;
        if (other->from < layer->from && other->to < layer->to)
            full_from = fmaxf(full_from, other->to);
        if (other->from > layer->from && other->to > layer->to)
            full_to = fminf(full_to, other->from);
    }
    set_fades(layer, full_from - layer->from, layer->to - full_to);
}

static void fade_to_neighbouring_roots(const struct blend *blend, struct blend_layer *layer)
{
    for (uint32_t i = 0; i < blend->count; i++) {
        float root = blend->layers[i].root;
        if (blend->fades[i] != FADES_BY_ROOT)
            continue;
        if (root < layer->root) {
            layer->from = fmaxf(layer->from, root);
            layer->full_from = layer->root;
        } else if (root > layer->root) {
            layer->to = fminf(layer->to, root);
            layer->full_to = layer->root;
        }
    }
}

static void fit_fades(const struct blend *blend)
{
    /* A blend with more children is refused later, and comparing them all would be slow. */
    for (uint32_t i = 0; blend->count <= MAX_RUNNING_NODES && i < blend->count; i++) {
        if (blend->fades[i] == FADES_BY_OVERLAP)
            fade_over_overlaps(blend, &blend->layers[i]);
        else if (blend->fades[i] == FADES_BY_ROOT)
            fade_to_neighbouring_roots(blend, &blend->layers[i]);
    }
}

static void begin_blend(struct loader *loader, struct node_draft *draft)
{
    draft->input = variable_read_input(loader, value_get(draft->map, "parameter"));
    node_begin_list(loader, draft);
}

static void read_blend(struct loader *loader, const struct node_draft *draft)
{
    struct node_def *node = draft->node;
    const struct value *map = draft->map, *const *items = draft->items;
    const struct symbol *input = draft->input;
    struct blend blend = {
        .loader = loader,
        .unit = input ? variable_unit(input) : UNIT_NONE,
        .follow_pitch = true,
        .follow_range = (float)field_find(fields, "follow_range")->initial,
        .layers = MODEL_NEW(loader, struct blend_layer, node->child_count),
        .fades = SCRATCH_NEW(loader->yaml, enum fades, node->child_count),
        .count = node->child_count,
    };
    schema_flag(loader->yaml, map, fields, "follow_pitch", &blend.follow_pitch);
    schema_number(loader->yaml, map, fields, "follow_range", &blend.follow_range);
    for (uint32_t i = 0; i < blend.count; i++) {
        read_root(&blend, items[i], node->children[i]->kind == NODE_BLEND, &blend.layers[i]);
        blend.fades[i] = read_weight(&blend, items[i], &blend.layers[i]);
        if (blend.fades[i] == FADES_BY_ROOT && !value_get(items[i], "root") &&
            draft->children_are_good)
            mistake(loader->yaml, items[i]->location,
                    "a child of a blend needs \"level\", \"region\" or \"root\"");
    }
    fit_fades(&blend);
    node->blend.parameter = input ? input->id : NO_ID;
    node->blend.layers = blend.layers;
}

/* A blend's `loop`, which replaces the passes of the nodes below it. */
struct forced_loop {
    struct loader *loader;
    struct location location;
    uint32_t passes;
};

static const struct node_def *apply_loop(const struct forced_loop *loop,
                                         const struct node_def *node);

/* Returns the node's own array if no child changes. */
static const struct node_def *const *apply_loop_to_children(const struct forced_loop *loop,
                                                            const struct node_def *node)
{
    const struct node_def **copy = NULL;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct node_def *child = apply_loop(loop, node->children[i]);
        if (child == node->children[i])
            continue;
        if (!copy) {
            copy = MODEL_NEW(loop->loader, const struct node_def *, node->child_count);
            for (uint32_t j = 0; j < node->child_count; j++)
                copy[j] = node->children[j];
        }
        copy[i] = child;
    }
    return copy ? copy : node->children;
}

/* Other trees may share the node, so a node that must change is copied. */
static const struct node_def *apply_loop(const struct forced_loop *loop,
                                         const struct node_def *node)
{
    struct loader *loader = loop->loader;
    if (!count_values(loader->yaml, loop->location, 1))
        return node;
    if (node->kind != NODE_CLIP && node->child_count == 0)
        return node; /* A missing file is skipped, and not looped. */
    const struct node_reader *reader = node_reader_of(node);
    struct node_def looped = *node;
    looped.passes = reader->forwards_loop ? 1 : loop->passes;
    if (reader->forwards_loop)
        looped.children = apply_loop_to_children(loop, node);
    if (looped.passes == node->passes && looped.children == node->children)
        return node;
    if (reader->check_loop)
        reader->check_loop(loader, &looped, loop->location);
    struct node_def *copy = MODEL_NEW(loader, struct node_def, 1);
    *copy = looped;
    copy->subtree = (struct subtree_facts){0};
    node_identify(loader, loader->current, copy);
    return copy;
}

static void finish_blend(struct loader *loader, struct node_def *node, const struct value *map)
{
    const struct value *loop = value_get(map, "loop");
    if (loop)
        node->children = apply_loop_to_children(
            &(struct forced_loop){loader, loop->location, node->passes}, node);
    node->passes = 1;
}

static struct child_description describe_child(const struct model *model,
                                               const struct node_def *node, uint32_t index)
{
    (void)model;
    const struct blend_layer *layer = &node->blend.layers[index];
    return (struct child_description){
        .has_region = layer->level.count == 0, .from = layer->from, .to = layer->to};
}

const struct node_reader blend_reader = {
    .noun = "a blend",
    .child_noun = "a child of a blend",
    .fields = fields,
    .child_fields = child_fields,
    .begin = begin_blend,
    .read = read_blend,
    .finish = finish_blend,
    .plays_all_children = true,
    .forwards_loop = true,
    .describe_child = describe_child,
};

/* Reads a blend, and reduces its three ways of weighting a child to the model's two. */
#include <math.h>

#include "load/kinds.h"
#include "load/variables.h"

/* Which of a layer's fades its neighbours decide. */
enum fades { FADES_GIVEN, FADES_BY_OVERLAP, FADES_BY_ROOT };

struct blend {
    struct loader *loader;
    enum unit unit; /* its parameter's */
    bool follow_pitch;
    float follow_range;
    struct blend_layer *layers;
    enum fades *fades;
    uint32_t count;
};

/* A child's key whose numbers are values of the parameter. */
static struct field in_units(const struct blend *blend, const char *key)
{
    struct field field = *field_find(node_child_fields[NODE_BLEND], key);
    field.unit = blend->unit;
    return field;
}

static bool read_pair(const struct blend *blend, const struct value *child, const char *key,
                      const char *wanted, float *first, float *second)
{
    const struct value *pair = value_get(child, key);
    struct field field = in_units(blend, key);
    if (!number_expect_pair(blend->loader, pair, wanted))
        return false;
    bool has_first = number_read_float(blend->loader, pair->items[0], &field, first);
    return number_read_float(blend->loader, pair->items[1], &field, second) && has_first;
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
        mistake(blend->loader, value_get(child, "region")->place,
                "the region's end (%g) must be above its start (%g)", layer->to, layer->from);
    else
        set_fades(layer, in, out);
    return has_fades ? FADES_GIVEN : FADES_BY_OVERLAP;
}

static void read_root(const struct blend *blend, const struct value *child, bool is_blend,
                      struct blend_layer *layer)
{
    struct loader *loader = blend->loader;
    const struct field *fields = node_child_fields[NODE_BLEND];
    const struct value *root = value_get(child, "root");
    if (!root) {
        if (!is_blend) { /* a blend has these keys for its own children too */
            form_forbid(loader, child, "follow_pitch", "without \"root\"");
            form_forbid(loader, child, "follow_range", "without \"root\"");
        }
        return;
    }
    bool follows = true;
    float range = blend->follow_range;
    if (form_flag(loader, child, fields, "follow_pitch", &follows) && follows &&
        !blend->follow_pitch)
        warning(loader, value_get(child, "follow_pitch")->place,
                "the blend's \"follow_pitch: false\" overrules this");
    form_number(loader, child, fields, "follow_range", &range);
    follows = follows && blend->follow_pitch;
    layer->follow_range = follows ? range : 0;

    struct field field = in_units(blend, "root");
    if (number_read_float(loader, root, &field, &layer->root) && follows && layer->root <= 0)
        mistake(loader, root->place, "root must be above 0, unless follow_pitch is false");
}

static enum fades read_weight(const struct blend *blend, const struct value *child,
                              struct blend_layer *layer)
{
    struct loader *loader = blend->loader;
    layer->from = layer->full_from = -INFINITY;
    layer->to = layer->full_to = INFINITY;
    if (value_get(child, "region")) {
        form_forbid(loader, child, "level", "beside \"region\"; choose one");
        return read_region(blend, child, layer);
    }
    form_forbid(loader, child, "region_fade", "without \"region\"");
    if (!value_get(child, "level"))
        return FADES_BY_ROOT;
    number_read_curve(loader, value_get(child, "level"), blend->unit,
                      field_find(node_child_fields[NODE_BLEND], "level"), &layer->level);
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
    /* A blend with more is refused later, and comparing them all would be slow. */
    for (uint32_t i = 0; blend->count <= MAX_RUNNING_NODES && i < blend->count; i++) {
        if (blend->fades[i] == FADES_BY_OVERLAP)
            fade_over_overlaps(blend, &blend->layers[i]);
        else if (blend->fades[i] == FADES_BY_ROOT)
            fade_to_neighbouring_roots(blend, &blend->layers[i]);
    }
}

void blend_read(struct loader *loader, struct node_def *node, const struct value *content,
                const struct value *map)
{
    const struct field *fields = node_kind_fields[NODE_BLEND];
    const struct declaration *input = variable_read_input(loader, value_get(map, "parameter"));
    size_t before = loader->diagnostics.mistake_count;
    const struct value *const *items = node_read_list(loader, node, content);
    bool keys_are_good = loader->diagnostics.mistake_count == before;
    struct blend blend = {
        .loader = loader,
        .unit = input ? variable_unit(input) : UNIT_NONE,
        .follow_pitch = true,
        .follow_range = (float)field_find(fields, "follow_range")->initial,
        .layers = MODEL_NEW(loader, struct blend_layer, node->child_count),
        .fades = SCRATCH_NEW(loader, enum fades, node->child_count),
        .count = node->child_count,
    };
    form_flag(loader, map, fields, "follow_pitch", &blend.follow_pitch);
    form_number(loader, map, fields, "follow_range", &blend.follow_range);
    for (uint32_t i = 0; i < blend.count; i++) {
        read_root(&blend, items[i], node->children[i]->kind == NODE_BLEND, &blend.layers[i]);
        blend.fades[i] = read_weight(&blend, items[i], &blend.layers[i]);
        if (blend.fades[i] == FADES_BY_ROOT && !value_get(items[i], "root") && keys_are_good)
            mistake(loader, items[i]->place,
                    "a child of a blend needs \"level\", \"region\" or \"root\"");
    }
    fit_fades(&blend);
    node->blend.parameter = input ? input->id : NO_ID;
    node->blend.layers = blend.layers;
}

/* A blend's `loop`, on its way into the children. */
struct forcing {
    struct loader *loader;
    struct place place;
    uint32_t passes;
};

static const struct node_def *force(const struct forcing *forcing, const struct node_def *node);

/* The same array if no child changes. */
static const struct node_def *const *force_children(const struct forcing *forcing,
                                                    const struct node_def *node)
{
    const struct node_def **copy = NULL;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct node_def *child = force(forcing, node->children[i]);
        if (child == node->children[i])
            continue;
        if (!copy) {
            copy = MODEL_NEW(forcing->loader, const struct node_def *, node->child_count);
            for (uint32_t j = 0; j < node->child_count; j++)
                copy[j] = node->children[j];
        }
        copy[i] = child;
    }
    return copy ? copy : node->children;
}

/* Other trees may share the node, so what changes is a copy. */
static const struct node_def *force(const struct forcing *forcing, const struct node_def *node)
{
    struct loader *loader = forcing->loader;
    if (!loader_count_values(loader, forcing->place, 1))
        return node;
    bool passes_it_on =
        node->kind == NODE_SOUND || node->kind == NODE_EVENT || node->kind == NODE_BLEND;
    struct node_def forced = *node;
    forced.passes = passes_it_on ? 1 : forcing->passes;
    if (passes_it_on)
        forced.children = force_children(forcing, node);
    if (forced.passes == node->passes && forced.children == node->children)
        return node;
    if (node->kind == NODE_CLIP && node->clip.clip && forced.passes > 1 &&
        node->clip.start >= node->clip.loop_end)
        mistake(loader, forcing->place, "\"%s\" cannot loop, as it starts after its loop's end",
                model_name(loader->model, NAMES_CLIP, node->clip.clip->id));
    struct node_def *copy = MODEL_NEW(loader, struct node_def, 1);
    *copy = forced;
    copy->serial = loader->node_count++;
    node_identify(loader, loader->reading, copy);
    return copy;
}

void blend_finish(struct loader *loader, struct node_def *node, const struct value *map)
{
    const struct value *loop = value_get(map, "loop");
    if (loop)
        node->children = force_children(&(struct forcing){loader, loop->place, node->passes}, node);
    node->passes = 1;
}

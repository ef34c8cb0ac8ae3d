#include "load/events/classes.h"

#include <math.h>

#include "base/units.h"
#include "load/audio/clip_groups.h"
#include "load/context/order.h"
#include "load/events/events.h"
#include "load/mixing/property_inputs.h"
#include "load/nodes/nodes.h"
#include "load/schema/schema.h"

static struct routing join_routings(struct loader *loader, struct routing above, struct routing own)
{
    if (own.replaces || above.count == 0)
        return (struct routing){own.modulators, own.count, false};
    if (own.count == 0 || !count_values(loader->yaml, loader->current->location, above.count))
        return above;
    uint32_t *ids = MODEL_NEW(loader, uint32_t, above.count + own.count), count = 0;
    seen_clear(loader->yaml);
    for (uint32_t i = 0; i < above.count + own.count; i++) {
        uint32_t id = i < above.count ? above.modulators[i] : own.modulators[i - above.count];
        if (seen_add(loader->yaml, id))
            ids[count++] = id;
    }
    return (struct routing){ids, count, false};
}

static const struct routing *join_modulate(struct loader *loader, const struct routing *above,
                                           const struct routing *own)
{
    if (!above || !own)
        return own ? own : above;
    struct routing *joined = MODEL_NEW(loader, struct routing, MODULATED_COUNT);
    for (int property = 0; property < MODULATED_COUNT; property++)
        joined[property] = join_routings(loader, above[property], own[property]);
    return joined;
}

static struct range add_ranges(struct range a, struct range b)
{
    return (struct range){a.low + b.low, a.high + b.high};
}

/* Gives `node` the properties that it would have as a child of `above`. */
static void fold(struct loader *loader, struct node_def *node, const struct node_def *above)
{
    node->volume = add_ranges(node->volume, above->volume);
    node->pitch = add_ranges(node->pitch, above->pitch);
    node->lowpass = (struct float_range){fminf(node->lowpass.low, above->lowpass.low),
                                         fminf(node->lowpass.high, above->lowpass.high)};
    node->highpass = (struct float_range){fmaxf(node->highpass.low, above->highpass.low),
                                          fmaxf(node->highpass.high, above->highpass.high)};
    node->inputs.modulate = join_modulate(loader, above->inputs.modulate, node->inputs.modulate);
}

static bool has_node_properties(const struct value *body)
{
    for (const struct field *field = class_fields; field->key; field++) {
        if (value_get(body, field->key))
            return true;
    }
    return false;
}

static void note_volume(struct loader *loader, const struct symbol *class, struct range volume)
{
    struct event_def *def = class->definition;
    if (volume.low == 0 && volume.high == 0)
        return;
    struct class_volume *own = MODEL_NEW(loader, struct class_volume, 1);
    own->name = loader_keep_text(loader, class->name);
    own->volume = (struct range){fmax(volume.low, SILENCE_DB), fmax(volume.high, SILENCE_DB)};
    own->next = def->class_volumes;
    def->class_volumes = own;
}

static void read_parent(struct loader *loader, struct symbol *class)
{
    symbol_need(loader, value_get(class->body, "class"), SYMBOL_BIT(SYMBOL_CLASS));
}

static void read_class(struct loader *loader, struct symbol *class)
{
    const struct need *parent = class->needs.items;
    event_inherit(loader, class, parent ? parent->symbol : NULL);

    struct event_def *def = class->definition;
    struct node_def *node = node_def_create(loader, NODE_LAYERS);
    const struct schema_part parts[] = {
        {class_fields, .target = node},
        {event_fields, def, .inherits = true},
        {.fields = loading_fields},
        {node_fields, .only_for = "a node, not a class"},
    };
    event_take_tempo(loader, class);
    schema_read_parts(loader->yaml, class->body, parts, COUNT_OF(parts));
    event_read_keys(loader, class);
    class->loading = loading_read(loader, class->body, class->loading);
    if (!has_node_properties(class->body))
        return;
    node->inputs = property_inputs_read(loader, class->body, false);
    note_volume(loader, class, node->volume);
    if (def->classes)
        fold(loader, node, def->classes);
    def->classes = node;
}

void classes_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_CLASS, read_parent);
    struct ordering order = order_by_needs(loader, SYMBOL_BIT(SYMBOL_CLASS), "classes");
    for (uint32_t i = 0; i < order.count; i++)
        symbol_read(loader, order.items[i], read_class);
}

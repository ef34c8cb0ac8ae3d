#include "load/events/events.h"
#include "load/audio/lost_members.h"

#include "load/events/actions.h"
#include "load/events/families.h"
#include "load/mixing/channel_strip.h"
#include "load/music/tempo_reader.h"
#include "load/nodes/nodes.h"
#include "load/schema/schema.h"
#include "load/space/attenuations.h"
#include "load/variables/labels_in_use.h"
#include "load/variables/variable_use.h"

static void read_bus(struct loader *loader, struct symbol *owner, const struct value *name)
{
    const struct symbol *bus = symbol_resolve(loader, name, SYMBOL_BIT(SYMBOL_BUS));
    ((struct event_def *)owner->definition)->bus = bus ? bus->id : MASTER_BUS;
}

static void read_sends(struct loader *loader, struct symbol *owner, const struct value *map)
{
    channel_strip_read_sends(loader, map, &((struct event_def *)owner->definition)->strip);
}

static void read_effects(struct loader *loader, struct symbol *owner, const struct value *list)
{
    channel_strip_read_effects(loader, list, false,
                               &((struct event_def *)owner->definition)->strip);
}

static void read_mix(struct loader *loader, struct symbol *owner, const struct value *name)
{
    ((struct event_def *)owner->definition)->mix =
        value_is_given(name) ? symbol_id_of(loader, name, SYMBOL_MIX) : NO_ID;
}

static void read_group(struct loader *loader, struct symbol *owner, const struct value *name)
{
    ((struct event_def *)owner->definition)->group =
        value_is_given(name) ? symbol_id_of(loader, name, SYMBOL_GROUP) : NO_ID;
}

static void read_priority(struct loader *loader, struct symbol *owner, const struct value *value)
{
    static const uint8_t named[] = {PRIORITY_VALUES};
    uint32_t priority = 0;
    unsigned word = 0;
    if (number_is_meant(value))
        number_read_whole(loader->yaml, value, field_find(event_fields, "priority"), &priority);
    else if (schema_word(loader->yaml, owner->body, event_fields, "priority", &word))
        priority = named[word];
    ((struct event_def *)owner->definition)->priority = (uint8_t)priority;
}

static void check_limit(struct loader *loader, struct symbol *owner, const struct value *map)
{
    (void)owner;
    if (value_is(map, VALUE_MAP) && map->count == 1)
        schema_forbid(loader->yaml, map, "steal", "without \"plays\" or \"per_emitter\"");
}

static void read_attenuation(struct loader *loader, struct symbol *owner, const struct value *value)
{
    ((struct event_def *)owner->definition)->attenuation = attenuation_read(loader, value);
}

static void read_labels(struct loader *loader, struct symbol *owner, const struct value *map)
{
    uint32_t count =
        value_entry_count(loader->yaml, map, "selectors and labels, as in {floor: wood}");
    struct default_label *labels = MODEL_NEW(loader, struct default_label, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct entry *entry = &map->entries[i];
        const struct symbol *selector =
            symbol_resolve(loader, entry->key, SYMBOL_BIT(SYMBOL_SELECTOR));
        if (!selector)
            continue;
        labels[i] = (struct default_label){selector->id,
                                           variable_read_label(loader, selector, entry->value)};
        labels_in_use_add(selector->definition, labels[i].label);
    }
    struct event_def *def = owner->definition;
    def->labels = labels;
    def->label_count = count;
}

static void read_parameters(struct loader *loader, struct symbol *owner, const struct value *list)
{
    owner->listed = (struct array){0};
    seen_clear(loader->yaml);
    for (uint32_t i = 0; i < value_item_count(list); i++) {
        const struct value *name = value_item(list, i);
        struct symbol *parameter = symbol_resolve(loader, name, SYMBOL_BIT(SYMBOL_PARAMETER));
        if (!parameter || !seen_add(loader->yaml, parameter->index))
            continue;
        if (((const struct variable_def *)parameter->definition)->global)
            warning(loader->yaml, name->location, "\"%s\" is global, so no play carries it",
                    name->text);
        *SCRATCH_PUSH(loader->yaml, &owner->listed, struct need) =
            (struct need){parameter, .location = name->location};
    }
}

static void read_sync(struct loader *loader, struct symbol *owner, const struct value *name)
{
    ((struct event_def *)owner->definition)->sync =
        value_is_given(name) ? event_id_even_if_lost(loader, name) : NO_ID;
}

void event_take_tempo(struct loader *loader, struct symbol *owner)
{
    struct event_def *def = owner->definition;
    const struct value *value = value_get(owner->body, "tempo");
    if (value)
        def->tempo = tempo_read(loader, value);
    loader->yaml->tempo = def->tempo;
}

void event_read_keys(struct loader *loader, struct symbol *owner)
{
    static const struct {
        const char *key;
        void (*read)(struct loader *loader, struct symbol *owner, const struct value *value);
    } readers[] = {
        {"bus", read_bus},       {"priority", read_priority},
        {"limit", check_limit},  {"attenuation", read_attenuation},
        {"labels", read_labels}, {"parameters", read_parameters},
        {"sync", read_sync},     {"actions", actions_read},
        {"sends", read_sends},   {"effects", read_effects},
        {"mix", read_mix},       {"group", read_group},
    };
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        const struct value *value = value_get(owner->body, readers[i].key);
        if (value)
            readers[i].read(loader, owner, value);
    }
    loader->yaml->tempo = NULL;
}

void event_inherit(struct loader *loader, struct symbol *heir, const struct symbol *class)
{
    struct event_def *def = heir->definition;
    if (class && !class->faulty) {
        *def = *(const struct event_def *)class->definition;
        heir->loading = class->loading;
        heir->listed = class->listed;
        heir->posts = class->posts;
        return;
    }
    if (class)
        mistake_again(loader->yaml);
    schema_read(loader->yaml, NULL, event_fields, def);
    def->bus = MASTER_BUS;
    def->mix = def->group = def->sync = NO_ID;
    def->priority = PRIORITY_MEDIUM;
    def->attenuation = loader->default_attenuation;
}

static void read_event(struct loader *loader, struct symbol *event)
{
    const struct value *body = event->body;
    struct event_def *def = event->definition;
    size_t before = mistake_count(loader->yaml);
    if (event->family)
        return;
    event_inherit(loader, event,
                  symbol_resolve(loader, value_get(body, "class"), SYMBOL_BIT(SYMBOL_CLASS)));
    def->id = event->id;
    def->bank = event->bank;
    loader->loading = event->loading;
    /* A class that could not be read may have been meant to give the event actions. */
    bool may_be_silent =
        value_get(body, "actions") || def->action_count > 0 || mistake_count(loader->yaml) > before;
    event_take_tempo(loader, event);
    if (body)
        def->root = node_read_root(loader, body, def, may_be_silent);
    event_read_keys(loader, event);
    if (def->root && node_tempo(def->root))
        def->tempo = NULL;
}

void events_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_EVENT, read_event);
    symbols_read_each(loader, SYMBOL_FAMILY, read_event);
    families_make_members(loader);
}

void events_publish(struct loader *loader)
{
    const struct symbol_table *events = &loader->tables[TABLE_EVENTS];
    for (uint32_t i = 0; i < events->names.count; i++) {
        const struct symbol *event = symbol_at(events, i);
        const struct bank_def *bank = model_definition(loader->model, NAMES_BANK, event->bank);
        ((struct event_def *)event->definition)->audio = event->audio;
        if (!bank || !bank->fault)
            model_set_event(loader->model, event->bank, event->id, event->definition);
    }
}

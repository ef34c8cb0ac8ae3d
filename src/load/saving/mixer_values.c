#include "load/saving/mixer_values.h"

#include "dsp/effects/effect.h"
#include "load/mixing/modulation_kinds.h"
#include "load/mixing/type_settings.h"
#include "load/schema/fields.h"
#include "model/ranges.h"

/* A value whose owner is known to exist. */
struct lookup {
    const struct model *model;
    struct mixer_value value;
    const void *owner;
    struct mixer_value_def *def;
};

static const struct field bypass_field = {"bypass", .type = FIELD_FLAG};

static bool take(const struct lookup *lookup, const struct field *field, float number)
{
    lookup->def->field = *field;
    lookup->def->field.type = field->type == FIELD_FLAG ? FIELD_FLAG
                              : field->words            ? FIELD_WORD
                                                        : FIELD_NUMBER;
    lookup->def->number = number;
    return true;
}

static bool take_setting(const struct lookup *lookup, const struct foleyd_setting *settings,
                         uint32_t count, const float *numbers)
{
    uint32_t index = lookup->value.setting;
    if (index >= count)
        return false;
    struct field field = type_setting_field(&settings[index]);
    if (settings[index].unit == FOLEYD_UNIT_FLAG)
        field.type = FIELD_FLAG;
    return take(lookup, &field, numbers[index]);
}

static const struct field *property_field(const struct field *table, enum property property)
{
    return field_find(table, modulate_fields[property].key);
}

static bool find_bus_property(const struct lookup *lookup)
{
    const struct bus_def *bus = lookup->owner;
    enum property property = lookup->value.which;
    float number = property == PROPERTY_VOLUME    ? bus->volume
                   : property == PROPERTY_LOWPASS ? bus->lowpass
                                                  : bus->highpass;
    return property != PROPERTY_PITCH && take(lookup, property_field(bus_fields, property), number);
}

static bool find_mute(const struct lookup *lookup)
{
    const struct bus_def *bus = lookup->owner;
    return take(lookup, field_find(bus_fields, "mute"), bus->mute);
}

static bool find_send(const struct lookup *lookup)
{
    const struct channel_strip *strip = &((const struct bus_def *)lookup->owner)->strip;
    uint32_t index = channel_strip_find_send(strip, lookup->value.member);
    if (index == NO_ID)
        return false;
    lookup->def->member = lookup->def->member_address =
        model_name(lookup->model, NAMES_BUS, lookup->value.member);
    return take(lookup, &send_field, strip->sends[index].level);
}

static bool find_effect(const struct lookup *lookup)
{
    const struct channel_strip *strip = &((const struct bus_def *)lookup->owner)->strip;
    for (uint32_t i = 0; i < strip->effect_count; i++) {
        const struct effect_def *effect = &strip->effects[i];
        const struct effect_type *type = effect_types[effect->type];
        if (effect->name_id != lookup->value.member)
            continue;
        lookup->def->member = lookup->def->member_address = effect->name;
        lookup->def->effect_index = i;
        return lookup->value.setting == SETTING_BYPASS
                   ? take(lookup, &bypass_field, effect->bypass)
                   : take_setting(lookup, type->settings, type->setting_count, effect->settings);
    }
    return false;
}

static bool find_stage(const struct lookup *lookup)
{
    static const char *const keys[STAGE_PART_COUNT] = {"value", "attack", "release"};
    const struct mix_def *mix = lookup->owner;
    struct mixer_value value = lookup->value;
    uint32_t index = 0;
    while (index < mix->stage_count && mix->stages[index].control != value.member)
        index++;
    if (index == mix->stage_count)
        return false;

    const struct model *model = lookup->model;
    const struct modulator_def *control = model_definition(model, NAMES_MODULATOR, value.member);
    struct field field = *field_find(stage_fields, keys[value.which]);
    lookup->def->member = model_name(model, NAMES_MODULATOR, value.member);
    lookup->def->member_address = model_name(model, NAMES_ADDRESS, control->control.address);
    if (value.which == STAGE_PART_VALUE) {
        lookup->def->kind = control->kind;
        field.unit = kind_field(control->kind, field.key).unit;
        field.min = control->kind->min;
        field.max = control->kind->max;
    }
    return take(lookup, &field, stage_part_of(&mix->stages[index], value.which));
}

static bool find_generator(const struct lookup *lookup)
{
    const struct modulator_def *modulator = lookup->owner;
    const struct generator_def *generator = &modulator->generator;
    return modulator->type == MODULATOR_GENERATOR &&
           take_setting(lookup, generator->type->settings, generator->type->setting_count,
                        generator->settings);
}

static bool find_bypass(const struct lookup *lookup)
{
    return take(lookup, &bypass_field, ((const struct modulator_def *)lookup->owner)->bypass);
}

static bool find_event(const struct lookup *lookup)
{
    const struct node_def *root = ((const struct event_def *)lookup->owner)->root;
    enum property property = lookup->value.which;
    lookup->def->root = root;
    return root && take(lookup, property_field(node_fields, property), root_middle(root, property));
}

static const struct {
    enum name_space space;
    bool (*find)(const struct lookup *lookup);
} kinds[MIXER_KIND_COUNT] = {
    [MIXER_BUS_PROPERTY] = {NAMES_BUS, find_bus_property},
    [MIXER_BUS_MUTE] = {NAMES_BUS, find_mute},
    [MIXER_SEND] = {NAMES_BUS, find_send},
    [MIXER_EFFECT] = {NAMES_BUS, find_effect},
    [MIXER_STAGE] = {NAMES_MIX, find_stage},
    [MIXER_GENERATOR] = {NAMES_MODULATOR, find_generator},
    [MIXER_BYPASS] = {NAMES_MODULATOR, find_bypass},
    [MIXER_EVENT] = {NAMES_EVENT, find_event},
};

bool mixer_value_find(const struct model *model, struct mixer_value value,
                      struct mixer_value_def *def)
{
    enum name_space space = kinds[value.kind].space;
    const void *owner = space == NAMES_EVENT ? model_event_in(model, value.member, value.owner)
                                             : model_definition(model, space, value.owner);
    *def = (struct mixer_value_def){.owner = owner ? model_name(model, space, value.owner) : NULL};
    return owner && kinds[value.kind].find(&(struct lookup){model, value, owner, def});
}

/* Every value */

struct walk {
    const struct model *model;
    mixer_value_visitor *visit;
    void *context;
};

/* Visits those of a kind's values that exist, by `which` and then by `setting`. */
static void offer(const struct walk *walk, struct mixer_value value, uint8_t which_count,
                  uint8_t setting_count)
{
    struct mixer_value_def def;
    for (value.which = 0; value.which < which_count; value.which++) {
        for (value.setting = 0; value.setting < setting_count; value.setting++) {
            if (mixer_value_find(walk->model, value, &def))
                walk->visit(walk->context, value, def.number);
        }
    }
}

static void offer_bus(const struct walk *walk, const struct bus_def *bus)
{
    const struct channel_strip *strip = &bus->strip;
    offer(walk, (struct mixer_value){bus->id, .kind = MIXER_BUS_PROPERTY}, MODULATED_COUNT, 1);
    offer(walk, (struct mixer_value){bus->id, .kind = MIXER_BUS_MUTE}, 1, 1);
    for (uint32_t i = 0; i < strip->send_count; i++)
        offer(walk, (struct mixer_value){bus->id, strip->sends[i].bus, .kind = MIXER_SEND}, 1, 1);
    for (uint32_t i = 0; i < strip->effect_count; i++)
        offer(walk, (struct mixer_value){bus->id, strip->effects[i].name_id, .kind = MIXER_EFFECT},
              1, SETTING_BYPASS + 1);
}

void mixer_values_each(const struct model *model, mixer_value_visitor *visit, void *context)
{
    struct walk walk = {model, visit, context};
    for (uint32_t i = 0; i < model->bus_order.count; i++)
        offer_bus(&walk, model_definition(model, NAMES_BUS, model->bus_order.ids[i]));
    for (uint32_t id = 0; id < model->names[NAMES_MIX].count; id++) {
        const struct mix_def *mix = model_definition(model, NAMES_MIX, id);
        for (uint32_t i = 0; mix && i < mix->stage_count; i++)
            offer(&walk, (struct mixer_value){id, mix->stages[i].control, .kind = MIXER_STAGE},
                  STAGE_PART_COUNT, 1);
    }
    for (uint32_t id = 0; id < model->names[NAMES_MODULATOR].count; id++) {
        offer(&walk, (struct mixer_value){id, .kind = MIXER_GENERATOR}, 1, FOLEYD_MAX_SETTINGS);
        offer(&walk, (struct mixer_value){id, .kind = MIXER_BYPASS}, 1, 1);
    }
    for (uint32_t id = 0; id < model->names[NAMES_EVENT].count; id++) {
        for (const struct namesakes *each = model_namesakes(model, id); each; each = each->next)
            offer(&walk, (struct mixer_value){id, each->event->bank, .kind = MIXER_EVENT},
                  MODULATED_COUNT, 1);
    }
}

size_t mixer_values_bound(const struct model *model)
{
    size_t count = (size_t)model->names[NAMES_MODULATOR].count * (SETTING_BYPASS + 1);
    for (uint32_t i = 0; i < model->bus_order.count; i++) {
        const struct bus_def *bus = model_definition(model, NAMES_BUS, model->bus_order.ids[i]);
        count += MODULATED_COUNT + bus->strip.send_count +
                 bus->strip.effect_count * (SETTING_BYPASS + 1);
    }
    for (uint32_t id = 0; id < model->names[NAMES_MIX].count; id++) {
        const struct mix_def *mix = model_definition(model, NAMES_MIX, id);
        count += mix ? STAGE_PART_COUNT * mix->stage_count : 0;
    }
    return count;
}

int mixer_value_compare(const void *first, const void *second)
{
    const struct mixer_value *a = first, *b = second;
    const uint32_t left[] = {a->kind, a->owner, a->member, a->which, a->setting};
    const uint32_t right[] = {b->kind, b->owner, b->member, b->which, b->setting};
    size_t i = 0;
    while (i + 1 < COUNT_OF(left) && left[i] == right[i])
        i++;
    return COMPARE(left[i], right[i]);
}

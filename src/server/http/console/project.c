#include "server/http/console/project.h"

#include "base/macros.h"
#include "base/text.h"
#include "base/units.h"
#include "dsp/effects/effect.h"
#include "model/ranges.h"

/* A describer that returns NULL leaves the definition out. */
typedef json_t *describer(const struct model *model, const void *definition);

static json_t *name_of(const struct model *model, enum name_space space, uint32_t id)
{
    return id == NO_ID ? json_null() : json_string(model_name(model, space, id));
}

static json_t *describe_all(const struct model *model, enum name_space space, describer *describe)
{
    json_t *list = json_array();
    for (uint32_t id = 0; id < model->names[space].count; id++) {
        const void *definition = model_definition(model, space, id);
        json_t *item = definition ? describe(model, definition) : NULL;
        json_object_set_new(item, "name", name_of(model, space, id));
        json_array_append_new(list, item);
    }
    return list;
}

static json_t *describe_range(const char *scale, const char *unit, double min, double max,
                              double initial)
{
    return json_pack("{ss ss sf sf sf}", "scale", scale, "unit", unit, "min", min, "max", max,
                     "initial", clamp(initial, min, max));
}

static json_t *describe_setting(const struct foleyd_setting *setting, float authored)
{
    static const struct {
        const char *scale, *unit;
    } units[] = {
        [FOLEYD_UNIT_NONE] = {"straight", ""},    [FOLEYD_UNIT_SECONDS] = {"time", "s"},
        [FOLEYD_UNIT_HZ] = {"logarithmic", "Hz"}, [FOLEYD_UNIT_DB] = {"straight", "dB"},
        [FOLEYD_UNIT_LEVEL] = {"level", "dB"},    [FOLEYD_UNIT_FLAG] = {"whole", ""},
        [FOLEYD_UNIT_WORD] = {"whole", ""},
    };
    json_t *words = json_array();
    for (int i = 0; setting->words && setting->words[i]; i++)
        json_array_append_new(words, json_string(setting->words[i]));
    return json_pack("{ss so so}", "name", setting->name, "words", words, "range",
                     describe_range(units[setting->unit].scale, units[setting->unit].unit,
                                    setting->min, setting->max, authored));
}

static json_t *describe_effect(const struct model *model, const struct effect_def *effect)
{
    const struct effect_type *type = effect_types[effect->type];
    json_t *settings = json_array();
    for (uint32_t i = 0; i < type->setting_count; i++)
        json_array_append_new(settings, describe_setting(&type->settings[i], effect->settings[i]));
    return json_pack("{ss ss so so}", "name", effect->name, "type", type->name, "sidechain",
                     name_of(model, NAMES_BUS, effect->sidechain), "settings", settings);
}

static json_t *describe_level(float most, float authored)
{
    return describe_range("level", "dB", SILENCE_DB, most, authored);
}

static json_t *describe_cutoff(float authored)
{
    return describe_range("logarithmic", "Hz", HIGHPASS_OFF, LOWPASS_OFF, authored);
}

static json_t *describe_bus(const struct model *model, const void *definition)
{
    const struct bus_def *bus = definition;
    json_t *effects = json_array(), *sends = json_array();
    for (uint32_t i = 0; i < bus->strip.effect_count; i++)
        json_array_append_new(effects, describe_effect(model, &bus->strip.effects[i]));
    for (uint32_t i = 0; i < bus->strip.send_count; i++) {
        const struct send_def *send = &bus->strip.sends[i];
        json_array_append_new(sends,
                              json_pack("{so so}", "bus", name_of(model, NAMES_BUS, send->bus),
                                        "range", describe_level(SEND_MAX_DB, send->level)));
    }
    return json_pack("{so so so so so so}", "parent", name_of(model, NAMES_BUS, bus->parent),
                     "volume", describe_level(BUS_MAX_DB, bus->volume), "lowpass",
                     describe_cutoff(bus->lowpass), "highpass", describe_cutoff(bus->highpass),
                     "effects", effects, "sends", sends);
}

/* A project may have thousands of events, so their faders' ranges are left to the console. */
static json_t *list_faders(const struct node_def *root)
{
    if (!root)
        return json_null();
    return json_pack("[ffff]", root_middle(root, PROPERTY_VOLUME),
                     root_middle(root, PROPERTY_PITCH), root_middle(root, PROPERTY_LOWPASS),
                     root_middle(root, PROPERTY_HIGHPASS));
}

static json_t *describe_event(const struct model *model, const void *definition)
{
    const struct event_def *event = definition;
    json_t *carried = json_array();
    for (uint32_t i = 0; i < event->parameter_count; i++) {
        const struct variable_def *def = event->parameters[i].def;
        if (event->parameters[i].carried && def->type != VARIABLE_SELECTOR && !def->read_only)
            json_array_append_new(carried, name_of(model, NAMES_VARIABLE, def->id));
    }
    return json_pack("{so so so sb so}", "faders", list_faders(event->root), "bus",
                     name_of(model, NAMES_BUS, event->bus), "group",
                     name_of(model, NAMES_GROUP, event->group), "endless",
                     event->endless || event->persistent, "parameters", carried);
}

static json_t *list_labels(const struct model *model, const struct variable_def *def)
{
    json_t *labels = json_array();
    for (uint32_t i = 0; i < def->label_count; i++)
        json_array_append_new(labels, name_of(model, NAMES_LABEL, def->labels[i]));
    return labels;
}

static json_t *describe_parameter(const struct model *model, const void *definition)
{
    const struct variable_def *def = definition;
    if (def->type == VARIABLE_SELECTOR || variable_is_built_in(def))
        return NULL;
    const char *scale = def->type == VARIABLE_CONTINUOUS ? "straight" : "whole";
    return json_pack("{so so sb sb}", "labels", list_labels(model, def), "range",
                     describe_range(scale, "", def->min, def->max, def->initial), "held", def->hold,
                     "readOnly", def->read_only || (def->global && def->hold));
}

static json_t *describe_selector(const struct model *model, const void *definition)
{
    const struct variable_def *def = definition;
    if (def->type != VARIABLE_SELECTOR)
        return NULL;
    return json_pack("{so so sb}", "labels", list_labels(model, def), "label",
                     name_of(model, NAMES_LABEL, def->label), "readOnly",
                     def->driver.parameter != NO_ID);
}

static json_t *describe_kind(const struct kind *kind, float initial)
{
    const char *scale = kind->type == KIND_VOLUME   ? "level"
                        : kind_is_logarithmic(kind) ? "logarithmic"
                                                    : "straight";
    char unit[NAME_MAX_BYTES + 1];
    text_clean(unit, sizeof unit, kind->unit, false);
    return describe_range(scale, unit, kind->min, kind->max, initial);
}

static json_t *describe_control(const struct model *model, const void *definition)
{
    const struct modulator_def *def = definition;
    return json_pack("{so so}", "modulator", name_of(model, NAMES_MODULATOR, def->id), "range",
                     describe_kind(def->kind, kind_to_units(def->kind, def->kind->rest)));
}

static json_t *describe_group(const struct model *model, const void *definition)
{
    (void)model;
    const struct group_def *group = definition;
    return json_pack("{sI sb}", "plays", (json_int_t)group->plays, "perEmitter",
                     group->per_emitter);
}

static json_t *describe_bank(const struct model *model, const void *definition)
{
    (void)model;
    const struct bank_def *bank = definition;
    return json_pack("{sI}", "events", (json_int_t)bank->event_count);
}

static json_t *describe_mix(const struct model *model, const void *definition)
{
    const struct mix_def *mix = definition;
    json_t *stages = json_array();
    for (uint32_t i = 0; i < mix->stage_count; i++) {
        const struct modulator_def *def =
            model_definition(model, NAMES_MODULATOR, mix->stages[i].control);
        json_array_append_new(stages,
                              json_pack("{so so}", "name",
                                        name_of(model, NAMES_ADDRESS, def->control.address),
                                        "range", describe_kind(def->kind, mix->stages[i].value)));
    }
    return json_pack("{so}", "stages", stages);
}

/* A shape that does not fill its box has an outline, whose corners are at the box's lowest. */
static json_t *describe_box(const struct box *box, struct polygon outline, int up)
{
    json_t *described = json_pack("{s[fff] s[fff]}", "low", box->low.x, box->low.y, box->low.z,
                                  "high", box->high.x, box->high.y, box->high.z);
    if (outline.count == 0)
        return described;
    json_t *corners = json_array();
    for (uint32_t i = 0; i < outline.count; i++) {
        struct vec3 corner = vec2_at_height(outline.corners[i], vec3_along(box->low, up), up);
        json_array_append_new(corners, json_pack("[fff]", corner.x, corner.y, corner.z));
    }
    json_object_set_new(described, "outline", corners);
    return described;
}

static json_t *describe_zone(const struct model *model, const void *definition)
{
    const struct zone_def *zone = definition;
    if (zone->box_count == 0)
        return NULL;
    json_t *boxes = json_array();
    for (uint32_t i = 0; i < zone->box_count; i++)
        json_array_append_new(boxes,
                              describe_box(&zone->boxes[i], zone->floor, model->acoustics.up));
    return json_pack("{sb so}", "isWater", zone->medium == MEDIUM_WATER, "boxes", boxes);
}

static json_t *describe_portal(const struct model *model, const void *definition)
{
    const struct portal_def *portal = definition;
    struct vec2 corners[4];
    struct box bounds = turned_box_bounds(&portal->box);
    struct polygon outline = box_is_turned(&portal->box) ? turned_box_outline(&portal->box, corners)
                                                         : (struct polygon){0};
    return json_pack("{so s[oo] so}", "box", describe_box(&bounds, outline, model->acoustics.up),
                     "between", name_of(model, NAMES_ZONE, portal->zones[0]),
                     name_of(model, NAMES_ZONE, portal->zones[1]), "range",
                     describe_range("straight", "", 0, 1, portal->open));
}

json_t *console_project(const struct model *model)
{
    static const char *const axes[] = {
        [AXES_UNITY] = "unity", [AXES_GODOT] = "godot", [AXES_UNREAL] = "unreal"};
    static const struct {
        const char *key;
        enum name_space space;
        describer *describe;
    } lists[] = {
        {"buses", NAMES_BUS, describe_bus},
        {"events", NAMES_EVENT, describe_event},
        {"parameters", NAMES_VARIABLE, describe_parameter},
        {"selectors", NAMES_VARIABLE, describe_selector},
        {"controls", NAMES_ADDRESS, describe_control},
        {"mixes", NAMES_MIX, describe_mix},
        {"groups", NAMES_GROUP, describe_group},
        {"banks", NAMES_BANK, describe_bank},
        {"zones", NAMES_ZONE, describe_zone},
        {"portals", NAMES_PORTAL, describe_portal},
    };
    char path[1024];
    text_clean(path, sizeof path, model->path, false);
    json_t *project = json_pack("{ss ss sf}", "path", path, "axes", axes[model->settings.axes],
                                "unitsPerMeter", model->settings.units_per_meter);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        json_object_set_new(project, lists[i].key,
                            describe_all(model, lists[i].space, lists[i].describe));
    return project;
}

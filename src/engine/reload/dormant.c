#include "engine/reload/dormant.h"

#include "base/text.h"
#include "base/units.h"
#include "engine/modulation/generator.h"
#include "engine/modulation/mixes.h"
#include "engine/state.h"

enum { MAX_DORMANT = CAPACITY_OF(65536) };

/* What a value is of. */
enum holder { OF_BUS, OF_SEND, OF_EFFECT, OF_VARIABLE, OF_MODULATOR, OF_MIX, OF_STAGE, OF_PORTAL };

/* Which of its holder's values it is. The settings of an effect or a generator come first. */
enum part {
    PART_BYPASS = FOLEYD_MAX_SETTINGS,
    PART_VALUE,
    PART_LOWPASS,
    PART_HIGHPASS,
    PART_MUTE,
    PART_SOLO,
    PART_PAUSED,
    PART_ACTIVE, /* of a mix or a generator */
    PART_ATTACK,
    PART_RELEASE,
};

struct value_name {
    enum holder holder;
    uint32_t id;
    uint32_t member;    /* a send's bus, an effect's name or a stage's control */
    uint64_t signature; /* It changes with the holder's type, labels or range. */
};

struct dormant_value {
    struct list link;
    struct value_name name;
    uint32_t part;
    double authored, live; /* NaN for none */
    bool has_been_missing;
};

void dormant_init(struct engine *engine)
{
    pool_init(&engine->dormant.pool, &engine->arena, MAX_DORMANT, sizeof(struct dormant_value));
    list_init(&engine->dormant.all);
}

static bool are_equal(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static uint64_t signature_of_variable(const struct variable_def *def)
{
    if (def->type != VARIABLE_LABELED)
        return def->type == VARIABLE_SELECTOR;
    return text_hash((const char *)def->labels, def->label_count * sizeof *def->labels);
}

static uint64_t signature_of_modulator(const struct modulator_def *def)
{
    if (!def->kind)
        return (uintptr_t)def->generator.type;
    const float traits[] = {(float)def->type, (float)def->kind->type, def->kind->min,
                            def->kind->max};
    return text_hash((const char *)traits, sizeof traits) + (uintptr_t)def->kind->plug_in;
}

static double authored_variable(const struct variable_def *def)
{
    return def->type == VARIABLE_SELECTOR ? (double)def->label : def->initial;
}

/* A stage that only clients have made has no value in the project, and its mix's times. */
static struct stage_def authored_stage(const struct mix *mix, const struct stage *stage)
{
    return stage && stage->authored
               ? *stage->authored
               : (struct stage_def){NO_ID, NAN, mix->def->attack, mix->def->release};
}

/* Saving */

static void add(struct engine *engine, struct value_name name, uint32_t part, double authored,
                double live)
{
    struct dormant_value *value = pool_take(&engine->dormant.pool);
    if (!value)
        return;
    *value = (struct dormant_value){.name = name, part, authored, live, false};
    list_append(&engine->dormant.all, &value->link);
}

static void save(struct engine *engine, struct value_name name, uint32_t part, double authored,
                 double live)
{
    if (!are_equal(authored, live))
        add(engine, name, part, authored, live);
}

static void save_effect(struct engine *engine, uint32_t bus, const struct effect *effect)
{
    const struct effect_def *def = effect->def;
    struct value_name name = {OF_EFFECT, bus, def->name_id, def->type};
    for (uint32_t i = 0; i < effect->type->setting_count; i++)
        save(engine, name, i, def->settings[i], effect->settings[i]);
    save(engine, name, PART_BYPASS, def->bypass, effect->bypass);
}

static void save_bus(struct engine *engine, const struct bus *bus)
{
    const struct bus_def *def = bus->def;
    struct value_name name = {OF_BUS, def->id, NO_ID, 0};
    save(engine, name, PART_VALUE, def->volume, bus->values[PROPERTY_VOLUME].to);
    save(engine, name, PART_LOWPASS, def->lowpass, bus->values[PROPERTY_LOWPASS].to);
    save(engine, name, PART_HIGHPASS, def->highpass, bus->values[PROPERTY_HIGHPASS].to);
    save(engine, name, PART_MUTE, def->mute, bus->mute);
    save(engine, name, PART_SOLO, false, bus->solo);
    save(engine, name, PART_PAUSED, false, bus->paused);
    for (uint32_t i = 0; i < def->strip.send_count; i++)
        save(engine, (struct value_name){OF_SEND, def->id, bus->sends[i].id, 0}, PART_VALUE,
             def->strip.sends[i].level, bus->sends[i].level);
    for (uint32_t i = 0; i < bus->rack.count; i++) {
        if (!bus->rack.effects[i].leaving)
            save_effect(engine, def->id, &bus->rack.effects[i]);
    }
}

/* It is noted even at the project's value, since its signature decides for emitters' values too. */
static void save_variable(struct engine *engine, const struct variable_def *def)
{
    const struct setting *setting = &engine->variables.globals[def->id].setting;
    add(engine, (struct value_name){OF_VARIABLE, def->id, NO_ID, signature_of_variable(def)},
        PART_VALUE, authored_variable(def),
        def->type == VARIABLE_SELECTOR ? (double)setting->label : setting->glide.to);
}

static void save_modulator(struct engine *engine, const struct modulator_def *def)
{
    const struct modulator *modulator = &engine->modulation.modulators[def->id];
    const struct generator *generator = modulator->generator;
    struct value_name name = {OF_MODULATOR, def->id, NO_ID, signature_of_modulator(def)};
    save(engine, name, PART_BYPASS, def->bypass, modulator->bypass);
    if (modulator->client.presence.to > 0)
        save(engine, name, PART_VALUE, NAN, modulator->client_units);
    if (!generator)
        return;
    save(engine, name, PART_ACTIVE, def->generator.autostart, generator->running);
    for (uint32_t i = 0; i < def->generator.type->setting_count; i++)
        save(engine, name, i, def->generator.settings[i], generator->settings[i]);
}

/* A mix with a duration would have ended by itself, so it does not come back active. */
static void save_mix(struct engine *engine, const struct mix *mix)
{
    if (!mix->activated || isinf(mix->def->duration))
        save(engine, (struct value_name){OF_MIX, mix->def->id, NO_ID, 0}, PART_ACTIVE,
             mix->def->active, mix->activated);
    LIST_EACH(struct stage, stage, &mix->stages, on_mix) {
        uint32_t control = stage->values.control;
        struct value_name name = {
            OF_STAGE, mix->def->id, control,
            signature_of_modulator(model_definition(engine->model, NAMES_MODULATOR, control))};
        struct stage_def authored = authored_stage(mix, stage);
        save(engine, name, PART_VALUE, authored.value, stage->removed ? NAN : stage->values.value);
        save(engine, name, PART_ATTACK, authored.attack, stage->values.attack);
        save(engine, name, PART_RELEASE, authored.release, stage->values.release);
    }
}

static bool has_active_rival(const struct engine *engine, const struct mix_def *def)
{
    for (uint32_t id = 0; def->group != NO_ID && id < engine->model->names[NAMES_MIX].count; id++) {
        const struct mix *mix = &engine->modulation.mixes[id];
        if (mix->activated && mix->def->group == def->group)
            return true;
    }
    return false;
}

/* A mix that is about to return must not displace one of its group that was activated later. */
static void yield_to_rivals(struct engine *engine, const struct model *next)
{
    LIST_EACH(struct dormant_value, value, &engine->dormant.all, link) {
        const struct mix_def *def =
            value->name.holder == OF_MIX ? model_definition(next, NAMES_MIX, value->name.id) : NULL;
        if (def && has_active_rival(engine, def))
            value->live = 0;
    }
}

static void save_all(struct engine *engine, const struct model *next)
{
    const struct model *model = engine->model;
    for (uint32_t i = 0; i < model->bus_order.count; i++)
        save_bus(engine, &engine->buses.all[model->bus_order.ids[i]]);
    for (uint32_t id = 0; id < model->names[NAMES_VARIABLE].count; id++) {
        const struct variable_def *def = model_definition(model, NAMES_VARIABLE, id);
        if (def && !model_definition(next, NAMES_VARIABLE, id))
            save_variable(engine, def);
    }
    for (uint32_t id = 0; id < model->names[NAMES_MODULATOR].count; id++) {
        const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, id);
        if (def)
            save_modulator(engine, def);
    }
    for (uint32_t id = 0; id < model->names[NAMES_MIX].count; id++) {
        if (engine->modulation.mixes[id].def)
            save_mix(engine, &engine->modulation.mixes[id]);
    }
    for (uint32_t id = 0; id < model->names[NAMES_PORTAL].count; id++) {
        const struct portal_def *def = model_definition(model, NAMES_PORTAL, id);
        if (def)
            save(engine, (struct value_name){OF_PORTAL, id, NO_ID, 0}, PART_VALUE, def->open,
                 engine->rooms->doorways.all[id].open.to);
    }
}

void dormant_save(struct engine *engine, const struct understudy *next)
{
    yield_to_rivals(engine, next->engine.model);
    if (next->drops_live_names)
        save_all(engine, next->engine.model);
}

/* Restoring. Each returns whether the value's name is in the project. */

/* One whose name never left is inherited instead, with its glide. */
static bool still_applies(const struct dormant_value *value, uint64_t signature, double authored)
{
    return value->has_been_missing && value->name.signature == signature &&
           are_equal(value->authored, authored);
}

static struct bus *bus_of(struct engine *engine, const struct dormant_value *value)
{
    uint32_t id = value->name.id;
    return model_definition(engine->model, NAMES_BUS, id) ? &engine->buses.all[id] : NULL;
}

static bool restore_bus(struct engine *engine, const struct dormant_value *value)
{
    struct bus *bus = bus_of(engine, value);
    if (!bus)
        return false;
    struct glide live = glide_resting((float)value->live);
    if (value->part == PART_VALUE && still_applies(value, 0, bus->def->volume))
        bus->values[PROPERTY_VOLUME] = live;
    else if (value->part == PART_LOWPASS && still_applies(value, 0, bus->def->lowpass))
        bus->values[PROPERTY_LOWPASS] = live;
    else if (value->part == PART_HIGHPASS && still_applies(value, 0, bus->def->highpass))
        bus->values[PROPERTY_HIGHPASS] = live;
    else if (value->part == PART_MUTE && still_applies(value, 0, bus->def->mute))
        bus->mute = value->live != 0;
    else if (value->part == PART_SOLO && still_applies(value, 0, false))
        bus->solo = true;
    else if (value->part == PART_PAUSED && still_applies(value, 0, false))
        bus->paused = true;
    return true;
}

static bool restore_send(struct engine *engine, const struct dormant_value *value)
{
    struct bus *bus = bus_of(engine, value);
    uint32_t place = bus ? channel_strip_find_send(&bus->def->strip, value->name.member) : NO_ID;
    if (place != NO_ID && still_applies(value, 0, bus->def->strip.sends[place].level))
        bus->sends[place].level = (float)value->live;
    return place != NO_ID;
}

static bool restore_effect(struct engine *engine, const struct dormant_value *value)
{
    struct bus *bus = bus_of(engine, value);
    for (uint32_t i = 0; bus && i < bus->rack.count; i++) {
        struct effect *effect = &bus->rack.effects[i];
        const struct effect_def *def = effect->def;
        if (def->name_id != value->name.member)
            continue;
        if (value->part == PART_BYPASS && still_applies(value, def->type, def->bypass))
            effect->bypass = value->live != 0;
        else if (value->part < PART_BYPASS &&
                 still_applies(value, def->type, def->settings[value->part]))
            effect->settings[value->part] = (float)value->live;
        return true;
    }
    return false;
}

static bool restore_variable(struct engine *engine, const struct dormant_value *value)
{
    const struct variable_def *def =
        model_definition(engine->model, NAMES_VARIABLE, value->name.id);
    if (!def)
        return false;
    struct global *global = &engine->variables.globals[def->id];
    global->has_returned = value->name.signature == signature_of_variable(def);
    if (!still_applies(value, signature_of_variable(def), authored_variable(def)) ||
        def->read_only || (def->hold && def->global))
        return true;
    if (def->type != VARIABLE_SELECTOR) {
        global->setting.glide = glide_resting(variable_fit(def, (float)value->live));
        mover_seek(&global->mover, def, global->setting.glide.to, true);
    } else if (value->live == NO_ID || variable_label_index(def, (uint32_t)value->live) != NO_ID) {
        global->setting.label = (uint32_t)value->live;
    }
    return true;
}

static bool restore_modulator(struct engine *engine, const struct dormant_value *value)
{
    const struct modulator_def *def =
        model_definition(engine->model, NAMES_MODULATOR, value->name.id);
    if (!def || value->name.signature != signature_of_modulator(def))
        return def != NULL;
    struct modulator *modulator = &engine->modulation.modulators[def->id];
    uint64_t signature = value->name.signature;
    if (value->part == PART_BYPASS && still_applies(value, signature, def->bypass)) {
        modulator->bypass = value->live != 0;
    } else if (value->part == PART_VALUE && still_applies(value, signature, NAN)) {
        modulator->client_units = clampf((float)value->live, def->kind->min, def->kind->max);
        modulator->client =
            contribution_resting(kind_from_units(def->kind, modulator->client_units), true);
    } else if (value->part == PART_ACTIVE &&
               still_applies(value, signature, def->generator.autostart)) {
        generator_start(engine, modulator->generator);
        modulator->generator->running = value->live != 0;
    } else if (value->part < PART_BYPASS &&
               still_applies(value, signature, def->generator.settings[value->part])) {
        modulator->generator->settings[value->part] = (float)value->live;
    }
    return true;
}

static bool restore_mix(struct engine *engine, const struct dormant_value *value)
{
    struct mix *mix = &engine->modulation.mixes[value->name.id];
    if (mix->def && still_applies(value, 0, mix->def->active))
        mix->activated = value->live != 0;
    return mix->def != NULL;
}

static bool restore_stage(struct engine *engine, const struct dormant_value *value)
{
    struct mix *mix = &engine->modulation.mixes[value->name.id];
    const struct modulator_def *control =
        model_definition(engine->model, NAMES_MODULATOR, value->name.member);
    if (!mix->def || !control)
        return false;
    struct stage *stage = mix_find_stage(engine, mix, control->id);
    struct stage_def authored = authored_stage(mix, stage);
    uint64_t signature = signature_of_modulator(control);
    if (value->part == PART_VALUE && still_applies(value, signature, authored.value)) {
        stage = stage ? stage : mix_add_stage(engine, mix, control->id);
        if (stage && !(stage->removed = isnan(value->live)))
            stage->values.value = clampf((float)value->live, stage->kind->min, stage->kind->max);
    } else if (stage && value->part == PART_ATTACK &&
               still_applies(value, signature, authored.attack)) {
        stage->values.attack = (float)value->live;
    } else if (stage && value->part == PART_RELEASE &&
               still_applies(value, signature, authored.release)) {
        stage->values.release = (float)value->live;
    }
    return stage || value->part != PART_VALUE || isnan(value->authored);
}

static bool restore_portal(struct engine *engine, const struct dormant_value *value)
{
    const struct portal_def *def = model_definition(engine->model, NAMES_PORTAL, value->name.id);
    if (def && still_applies(value, 0, def->open))
        doorway_set(engine, value->name.id, glide_resting((float)value->live));
    return def != NULL;
}

static void discard(struct engine *engine, struct dormant_value *value)
{
    list_remove(&value->link);
    pool_give(&engine->dormant.pool, value);
}

void dormant_restore(struct engine *engine)
{
    static bool (*const restore[])(struct engine *, const struct dormant_value *) = {
        [OF_BUS] = restore_bus,
        [OF_SEND] = restore_send,
        [OF_EFFECT] = restore_effect,
        [OF_VARIABLE] = restore_variable,
        [OF_MODULATOR] = restore_modulator,
        [OF_MIX] = restore_mix,
        [OF_STAGE] = restore_stage,
        [OF_PORTAL] = restore_portal,
    };
    LIST_EACH(struct dormant_value, value, &engine->dormant.all, link) {
        if (restore[value->name.holder](engine, value))
            discard(engine, value);
        else
            value->has_been_missing = true;
    }
}

void dormant_forget(struct engine *engine)
{
    LIST_EACH(struct dormant_value, value, &engine->dormant.all, link)
        discard(engine, value);
}

/* Finds the mixer values that differ from the project's, for /changes, /revert and /save. */
#include "engine/modulation/generator.h"
#include "engine/operations/handler.h"
#include "link/change_listing.h"

struct change_search {
    struct world *world;
    struct change_listing *listing; /* If this is NULL, the changes are only counted. */
    uint32_t count;
};

/* A glide to the live value has come to `reached`, and ends at the frame `end`. */
static void compare_gliding(struct change_search *search, struct mixer_value value, float project,
                            float live, float reached, double end)
{
    const struct engine_clock *clock = &search->world->clock;
    search->world->budget.walk_cost++;
    if (live == project)
        return;
    float seconds_left = end > clock->now ? (float)((end - clock->now) / clock->rate) : 0;
    if (search->listing && search->count < search->listing->capacity)
        search->listing->changes[search->count] =
            (struct mixer_change){value, project, live, seconds_left, reached};
    search->count++;
}

static void compare(struct change_search *search, struct mixer_value value, float project,
                    float live)
{
    compare_gliding(search, value, project, live, live, 0);
}

static void compare_glide(struct change_search *search, struct mixer_value value, float project,
                          const struct glide *glide)
{
    compare_gliding(search, value, project, glide->to, glide_at(glide, search->world->clock.now),
                    glide->end);
}

static void compare_settings(struct change_search *search, struct mixer_value value,
                             const float *project, const float *live, uint32_t count)
{
    for (; value.setting < count; value.setting++)
        compare(search, value, project[value.setting], live[value.setting]);
}

static void search_property(struct change_search *search, const struct bus *bus,
                            enum property property, float project)
{
    struct mixer_value value = {bus->def->id, .kind = MIXER_BUS_PROPERTY, .which = property};
    compare_glide(search, value, project, &bus->values[property]);
}

static void search_bus(struct change_search *search, const struct bus *bus)
{
    const struct bus_def *def = bus->def;
    search_property(search, bus, PROPERTY_VOLUME, def->volume);
    search_property(search, bus, PROPERTY_LOWPASS, def->lowpass);
    search_property(search, bus, PROPERTY_HIGHPASS, def->highpass);
    compare(search, (struct mixer_value){def->id, .kind = MIXER_BUS_MUTE}, def->mute, bus->mute);
    for (uint32_t i = 0; i < def->strip.send_count; i++) {
        const struct send_def *send = &def->strip.sends[i];
        compare(search, (struct mixer_value){def->id, send->bus, .kind = MIXER_SEND}, send->level,
                bus->send_levels[i]);
    }
    for (uint32_t i = 0; i < def->strip.effect_count; i++) {
        const struct bus_effect *effect = &bus->effects[i];
        struct mixer_value value = {def->id, effect->def->name_id, .kind = MIXER_EFFECT};
        compare_settings(search, value, effect->def->settings, effect->settings,
                         effect->in_mixer->type->setting_count);
        value.setting = SETTING_BYPASS;
        compare(search, value, effect->def->bypass, effect->in_mixer->bypass);
    }
}

/* A stage that a client has added or removed has a number on one side only, and is left out. */
static void search_mix(struct change_search *search, const struct mix *mix)
{
    for (uint32_t i = 0; i < mix->def->stage_count; i++) {
        const struct stage_def *def = &mix->def->stages[i];
        const struct stage *stage = mix_find_stage(search->world->mixes.table, mix, def->control);
        struct mixer_value value = {mix->def->id, def->control, .kind = MIXER_STAGE};
        if (!stage)
            continue;
        const struct glide *n = &stage->input.contribution.n;
        float reached = kind_to_units(stage->kind, glide_at(n, search->world->clock.now));
        for (; value.which < STAGE_PART_COUNT; value.which++)
            compare_gliding(search, value, stage_part_of(def, value.which),
                            stage_part_of(&stage->values, value.which), reached,
                            value.which == STAGE_PART_VALUE ? n->end : 0);
    }
}

static void search_modulator(struct change_search *search, const struct modulator_def *def)
{
    const struct modulator *modulator = &search->world->modulators.table.all[def->id];
    compare(search, (struct mixer_value){def->id, .kind = MIXER_BYPASS}, def->bypass,
            modulator->bypass);
    if (def->type == MODULATOR_GENERATOR)
        compare_settings(search, (struct mixer_value){def->id, .kind = MIXER_GENERATOR},
                         def->generator.settings, modulator->generator->settings,
                         def->generator.type->setting_count);
}

static void search_mixing(struct change_search *search)
{
    const struct world *world = search->world;
    const struct model *model = world->model;
    for (uint32_t i = model->bus_order.count; i-- > 0;)
        search_bus(search, bus_of(&world->buses, model->bus_order.ids[i]));
    for (uint32_t id = 0; id < world->mixes.table->count; id++) {
        if (world->mixes.table->all[id].def)
            search_mix(search, &world->mixes.table->all[id]);
    }
    for (uint32_t id = 0; id < model->names[NAMES_MODULATOR].count; id++) {
        const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, id);
        if (def)
            search_modulator(search, def);
    }
}

static void search_events(struct change_search *search)
{
    uint32_t index = 0;
    for (const struct event_fader *fader;
         (fader = event_faders_scan(&search->world->faders, &index));) {
        struct mixer_value value = {fader->event, fader->bank, MIXER_EVENT,
                                    .which = fader->property};
        if (event_fader_is_change(fader))
            compare_glide(search, value, fader->authored, &fader->glide);
    }
}

static enum outcome list_changes(struct command_context *context, struct command *command,
                                 struct target *target)
{
    (void)target;
    struct change_search search = {context->world, .listing = command->changes};
    search_mixing(&search);
    search_events(&search);
    if (search.count > command->changes->capacity)
        return OUTCOME_FULL;
    command->changes->count = search.count;
    return OUTCOME_DONE;
}

const struct handler list_changes_handler = {.run = list_changes, .recheck = needs_no_recheck};

/* Subscribers ask many times a second, so the faders of events keep their own count. */
static enum outcome count_changes(struct command_context *context, struct command *command,
                                  struct target *target)
{
    (void)target;
    struct change_search search = {.world = context->world};
    search_mixing(&search);
    command->number = search.count + context->world->faders.change_count;
    return OUTCOME_DONE;
}

const struct handler count_changes_handler = {.run = count_changes, .recheck = needs_no_recheck};

static enum outcome revert_fader(struct command_context *context, struct command *command,
                                 struct target *target)
{
    (void)target;
    struct world *world = context->world;
    const struct event_def *event = model_event_in(world->model, command->subject, command->id);
    if (event)
        event_faders_revert(&world->faders, world->model, event, command->which);
    return OUTCOME_DONE;
}

const struct handler revert_fader_handler = {.run = revert_fader, .recheck = needs_no_recheck};

#include "engine/rooms/halls.h"

#include <string.h>

#include "engine/mixer/effect_state.h"
#include "engine/state.h"

#define CROSSFADE_SECONDS 0.5f
#define ONSET 10.0f /* how much sooner a hall's input is open than its output */

enum { LOW_SHELF = 1, HIGH_SHELF };
#define LOW_BORDER 400.0f
#define HIGH_BORDER 4000.0f

static const struct effect_type *const stage_types[HALL_STAGES] = {&eq_effect, &eq_effect,
                                                                   &reverb_effect};

/* Settings are found by name, off the audio thread. */
static uint32_t place_of(const struct effect_type *type, const char *name)
{
    uint32_t place = 0;
    while (strcmp(type->settings[place].name, name) != 0)
        place++;
    return place;
}

static void set(struct hall *hall, uint32_t stage, const char *name, float value)
{
    hall->stages[stage].settings[place_of(stage_types[stage], name)] = value;
}

static void *aligned_memory(struct arena *arena, size_t size)
{
    char *bytes = arena_alloc(arena, size + DSP_ALIGN, 1);
    return bytes + (-(uintptr_t)bytes & (DSP_ALIGN - 1));
}

static void build(struct hall *hall, const struct hall *before, struct arena *arena,
                  const struct effect_format *format)
{
    for (uint32_t stage = 0; stage < HALL_STAGES; stage++) {
        const struct effect_type *type = stage_types[stage];
        void *kept = before->stages[stage].state;
        hall->stages[stage].state =
            kept ? effect_state_share(kept) : effect_state_create(type, format, arena);
        for (uint32_t i = 0; i < type->setting_count; i++)
            hall->stages[stage].settings[i] = type->settings[i].initial;
    }
    set(hall, HALL_LOWS, "shape", LOW_SHELF);
    set(hall, HALL_LOWS, "frequency", LOW_BORDER);
    set(hall, HALL_HIGHS, "shape", HIGH_SHELF);
    set(hall, HALL_HIGHS, "frequency", HIGH_BORDER);
    set(hall, HALL_REVERB, "wet", 0);
    set(hall, HALL_REVERB, "dry", SILENCE_DB);
}

void halls_init(struct halls *halls, const struct halls *before, struct arena *arena,
                const struct model *model, const struct effect_format *format)
{
    for (uint32_t id = 0; id < model->names[NAMES_ZONE].count; id++) {
        const struct zone_def *zone = model_definition(model, NAMES_ZONE, id);
        halls->is_wanted |= zone && zone->preset.wet > 0;
    }
    /* Only the audio thread knows whether a tail is still fading, so halls once built are kept. */
    if (!halls->is_wanted && !before->buffer)
        return;
    size_t bytes = (size_t)format->channels * format->frames * sizeof(float);
    halls->format = *format;
    halls->buffer = aligned_memory(arena, bytes);
    halls->input.samples = aligned_memory(arena, bytes);
    halls->gain_setting = place_of(&eq_effect, "gain");
    halls->decay_setting = place_of(&reverb_effect, "decay");
    for (size_t i = 0; i < COUNT_OF(halls->halls); i++)
        build(&halls->halls[i], &before->halls[i], arena, format);
}

void halls_free(struct halls *halls)
{
    for (size_t i = 0; i < COUNT_OF(halls->halls); i++) {
        for (uint32_t stage = 0; stage < HALL_STAGES; stage++)
            effect_state_free(halls->halls[i].stages[stage].state);
    }
}

static bool sound_alike(const struct preset_def *a, const struct preset_def *b)
{
    bool alike = a->wet == b->wet && a->decay == b->decay;
    for (int band = 0; band < BAND_COUNT; band++)
        alike &= a->absorption[band] == b->absorption[band];
    return alike;
}

/* The hall that should rise: the one that has the preset, or is free to take it. If both are busy
 * it is the louder, which holds the level up while the fainter makes way. */
static struct hall *hall_for(struct halls *halls, const struct preset_def *preset)
{
    struct hall *first = &halls->halls[0], *second = &halls->halls[1];
    if (preset->wet == 0)
        return NULL;
    if (sound_alike(&first->preset, preset) || sound_alike(&second->preset, preset))
        return sound_alike(&first->preset, preset) ? first : second;
    struct hall *fainter = first->share <= second->share ? first : second;
    if (fainter->share > 0)
        return fainter == first ? second : first;
    fainter->preset = *preset;
    return fainter;
}

static const struct preset_def *listeners_preset(struct engine *engine)
{
    const struct listeners *listeners = &engine->listeners;
    uint32_t zone = listeners->hearing_count > 0
                        ? vantage_of(engine, listeners->hearing[0])->zone_history.now.zone
                        : OUTSIDE;
    return &map_zone(engine->model, zone)->preset;
}

void halls_begin_block(struct engine *engine)
{
    struct halls *halls = &engine->rooms->halls;
    if (!halls->buffer)
        return;
    /* Before anything has sounded, there is nothing to fade from. */
    bool at_once = !halls->halls[0].awake && !halls->halls[1].awake && !halls->heard_voices;
    if (at_once)
        halls->halls[0].share = halls->halls[1].share = 0;
    const struct hall *wanted = halls->is_wanted ? hall_for(halls, listeners_preset(engine)) : NULL;
    float step = (float)engine->block / (CROSSFADE_SECONDS * (float)engine->rate);
    halls->listening = false;
    for (struct hall *hall = halls->halls; hall < halls->halls + COUNT_OF(halls->halls); hall++) {
        hall->share = at_once ? hall == wanted : hall->share;
        hall->next_share = clampf(hall->share + (hall == wanted ? step : -step), 0, 1);
        halls->listening |= hall->share > 0 || hall->next_share > 0;
    }
    halls->heard_voices = engine->mixer.real > 0;
}

/* Tunes the shelves, and returns the middle band's gain. */
static float colour(const struct halls *halls, struct hall *hall, float tilt)
{
    const float *absorption = hall->preset.absorption;
    float middle = absorption[BAND_MID];
    float mean = (absorption[BAND_LOW] + middle + absorption[BAND_HIGH]) / BAND_COUNT;
    hall->stages[HALL_LOWS].settings[halls->gain_setting] = tilt * (middle - absorption[BAND_LOW]);
    hall->stages[HALL_HIGHS].settings[halls->gain_setting] =
        tilt * (middle - absorption[BAND_HIGH]);
    hall->stages[HALL_REVERB].settings[halls->decay_setting] = hall->preset.decay;
    return gain_from_db(tilt * (mean - middle));
}

static void render_hall(struct engine *engine, struct halls *halls, struct hall *hall)
{
    float gain = hall->preset.wet * colour(halls, hall, engine->model->acoustics.absorption_tilt);
    struct input through = {halls->buffer, false};
    input_open(engine, &through);
    if (halls->input.fed)
        input_add(engine, halls->input.samples, &through, MIN(hall->share * ONSET, 1),
                  MIN(hall->next_share * ONSET, 1));
    bool wakes = !hall->awake;
    hall->awake = halls->input.fed;
    for (uint32_t stage = 0; stage < HALL_STAGES; stage++) {
        void *state = hall->stages[stage].state;
        stage_types[stage]->process(
            state,
            &(struct effect_block){halls->buffer, NULL, hall->stages[stage].settings, wakes});
        hall->awake |= stage_types[stage]->rings(state);
    }
    input_add(engine, halls->buffer, &engine->buses.all[MASTER_BUS].input,
              gain * sinf(hall->share * (float)(PI / 2)),
              gain * sinf(hall->next_share * (float)(PI / 2)));
}

static void clear(const struct halls *halls, struct hall *hall)
{
    for (uint32_t stage = 0; stage < HALL_STAGES; stage++)
        stage_types[stage]->start(hall->stages[stage].state, &halls->format);
    hall->awake = false;
}

void halls_render(struct engine *engine)
{
    struct halls *halls = &engine->rooms->halls;
    if (!halls->listening)
        return;
    if (halls->input.fed)
        input_contain(engine, &halls->input);
    for (struct hall *hall = halls->halls; hall < halls->halls + COUNT_OF(halls->halls); hall++) {
        if ((hall->share > 0 || hall->next_share > 0) && (halls->input.fed || hall->awake))
            render_hall(engine, halls, hall);
        hall->share = hall->next_share;
        if (hall->share == 0 && hall->awake)
            clear(halls, hall);
    }
    halls->input.fed = false;
}

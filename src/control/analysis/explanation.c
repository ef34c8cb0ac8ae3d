#include "control/analysis/explanation.h"

#include <stdio.h>

#include "base/text.h"
#include "base/units.h"
#include "control/analysis/node_path.h"

const char *const voice_state_names[STATE_ENDED + 1] = {
    [STATE_REAL] = "real",
    [STATE_STOPPING] = "stopping",
    [STATE_BUS_PAUSED] = "bus_paused",
    [STATE_EMITTER_PAUSED] = "emitter_paused",
    [STATE_PAUSED] = "paused",
    [STATE_LOADING] = "loading",
    [STATE_HELD] = "held",
    [STATE_PAST_MAX_DISTANCE] = "past_max_distance",
    [STATE_UNHEARD] = "unheard",
    [STATE_SILENT_LAYER] = "silent_layer",
    [STATE_SILENT] = "silent",
    [STATE_STARVED] = "starved",
    [STATE_OVER_CAP] = "over_cap",
    [STATE_QUEUED] = "queued",
    [STATE_WAITING] = "waiting",
    [STATE_ENDED] = "ended",
};

static void write_line(const struct explanation *explanation, const char *stage, const char *source,
                       float db)
{
    explanation->write(explanation->context, stage, source, db_without_noise(db));
}

/* The classes' volumes are drawn as one, so each is put at the same point of its own range. */
static uint32_t write_classes(const struct explanation *explanation,
                              const struct voice_record *record, float db)
{
    const struct class_volume *first = record->def->class_volumes;
    double low = 0, high = 0;
    uint32_t count = 0;
    for (const struct class_volume *class = first; class; class = class->next, count++) {
        low += class->volume.low;
        high += class->volume.high;
    }
    double point = high > low ? clamp((db - low) / (high - low), 0, 1) : 0;
    for (const struct class_volume *class = first; class; class = class->next) {
        struct range volume = class->volume;
        write_line(explanation, "class", class->name,
                   (float)(volume.low + point * (volume.high - volume.low)));
    }
    return count;
}

/* Returns the number of lines. */
static uint32_t write_cause(const struct explanation *explanation,
                            const struct voice_record *record, const struct level_cause *cause)
{
    static const char *const stages[] = {
        [CAUSE_NODE] = "node",         [CAUSE_ENVELOPE] = "envelope",
        [CAUSE_FADE] = "fade",         [CAUSE_CURVE] = "curve",
        [CAUSE_BLEND] = "blend",       [CAUSE_MODULATOR] = "control",
        [CAUSE_PLAY] = "play",         [CAUSE_EMITTER] = "emitter",
        [CAUSE_DISTANCE] = "distance", [CAUSE_CONE] = "cone",
        [CAUSE_LISTENER] = "listener", [CAUSE_BUS] = "bus",
        [CAUSE_MUTE] = "mute",         [CAUSE_SOLO] = "solo",
        [CAUSE_PORTAL] = "portal",     [CAUSE_EAR] = "ear",
        [CAUSE_WALL] = "wall",         [CAUSE_INDOORS] = "indoors",
        [CAUSE_VOICES] = "voices",     [CAUSE_MAX_PLAYERS] = "max_players",
    };
    const struct model *model = explanation->model;
    const char *stage = stages[cause->cause];
    const char *detail = model_name(explanation->registry->model, NAMES_EVENT, record->def->id);
    struct node_path path;
    switch (cause->cause) {
    case CAUSE_CLASS:
        return write_classes(explanation, record, cause->db);
    case CAUSE_NODE:
    case CAUSE_ENVELOPE:
    case CAUSE_FADE:
        path = node_path_of(record->model, record, cause->source);
        stage = cause->cause == CAUSE_NODE && cause->source == 0 ? "event" : stage;
        detail = cause->source == 0 ? detail : path.text;
        break;
    case CAUSE_CURVE:
    case CAUSE_BLEND:
        detail = cause->source == TIMELINE_PARAMETER
                     ? "timeline"
                     : model_name(model, NAMES_VARIABLE, cause->source);
        break;
    case CAUSE_MODULATOR: {
        const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, cause->source);
        stage = !def || def->type == MODULATOR_CONTROL ? stage
                : def->type == MODULATOR_PATCH         ? "patch"
                                                       : "generator";
        detail = model_name(model, NAMES_MODULATOR, cause->source);
        break;
    }
    case CAUSE_PLAY:
        detail = handles_name(&explanation->registry->plays, record->play);
        break;
    case CAUSE_EMITTER:
        detail = handles_name(&explanation->registry->emitters, record->emitter);
        break;
    case CAUSE_DISTANCE:
    case CAUSE_CONE:
    case CAUSE_LISTENER:
        snprintf(path.text, sizeof path.text, "%.4g from listener %u", record->distance,
                 record->listener);
        detail = path.text;
        break;
    case CAUSE_BUS:
    case CAUSE_MUTE:
    case CAUSE_SOLO:
        detail = model_name(model, NAMES_BUS, cause->source);
        break;
    case CAUSE_PORTAL:
    case CAUSE_EAR:
    case CAUSE_WALL:
        detail = model_name(model, cause->cause == CAUSE_WALL ? NAMES_ZONE : NAMES_PORTAL,
                            cause->source);
        break;
    case CAUSE_VOICES:
    case CAUSE_MAX_PLAYERS:
        detail = cause->source == NO_ID ? "" : model_name(model, NAMES_BUS, cause->source);
        break;
    case CAUSE_INDOORS:
        break;
    }
    write_line(explanation, stage, detail, cause->db);
    return 1;
}

/* Being virtual changes no level, but it is the first thing that a designer needs to know. */
uint32_t explanation_write(const struct explanation *explanation, const struct listing *listing)
{
    const struct voice_record *record = &listing->records[0];
    bool is_virtual = record->state != STATE_REAL;
    char file[CLIP_NAME_BYTES] = "";
    if (record->clip != NO_ID)
        text_clean(file, sizeof file,
                   model_name(explanation->registry->model, NAMES_CLIP, record->clip), true);

    uint32_t count = record->def->bank != MAIN_PROJECT;
    if (record->def->bank != MAIN_PROJECT)
        write_line(explanation, "bank", model_name(record->model, NAMES_BANK, record->def->bank),
                   0);
    for (uint32_t i = 0; i < listing->cause_count; i++)
        count += write_cause(explanation, record, &listing->causes[i]);
    if (is_virtual)
        write_line(explanation, "virtual", voice_state_names[record->state], 0);
    write_line(explanation, "total", file, db_from_gain(record->gain));
    return count + is_virtual + 1;
}

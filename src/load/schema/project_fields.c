/* The keys of the project, its settings, variables, events and attenuations. */
#include "load/schema/fields.h"

#include "base/units.h"
#include "load/schema/field_rows.h"
#include "model/model.h"

/* Several keys share these units and ranges. */
#define VOLUME .unit = UNIT_DB, .min = -INFINITY, .max = VOLUME_MAX_DB
#define PITCH .unit = UNIT_SEMITONES, .min = -PITCH_LIMIT, .max = PITCH_LIMIT
#define FULL_ANGLE .unit = UNIT_DEGREES, .max = 360
#define POOL_STEALS "quietest", "oldest", "furthest", "lowest_priority"
#define PLAY_COUNT .min = 1, .max = 1000000, .initial = UINT32_MAX

const struct field project_fields[] = {
    {.key = "format", .min = 1, .max = 1},
    {.key = "include"},
    {.key = "settings"},
    {.key = "parameters"},
    {.key = "selectors"},
    {.key = "buses"},
    {.key = "attenuations"},
    {.key = "classes"},
    {.key = "sounds"},
    {.key = "events"},
    {.key = "groups"},
    {.key = "subtitles"},
    {.key = "modulation"},
    {.key = "acoustics"},
    {.key = "banks"},
    {0},
};

const struct field bank_fields[] = {
    {"include", .required = true},
    {"loaded", FIELD_FLAG, .offset = offsetof(struct bank_def, is_loaded_at_start)},
    {0},
};

const struct field bank_file_fields[] = {
    {.key = "format", .min = 1, .max = 1},
    {.key = "include"},
    {.key = "attenuations"},
    {.key = "classes"},
    {.key = "sounds"},
    {.key = "events"},
    {.key = "subtitles"},
    {.key = "acoustics"},
    {0},
};
const struct field bank_acoustics_fields[] = {
    {.key = "presets"}, {.key = "zones"}, {.key = "portals"}, {0}};

#define AT(member) .offset = offsetof(struct settings, member)
static const struct field voices_fields[] = {
    {"real", FIELD_WHOLE, AT(real_voices), .min = 1, .max = 16384, .initial = 256},
    {"virtual", FIELD_WHOLE, AT(virtual_voices), .max = 262144, .initial = 4096},
    {"steal", FIELD_WORD, AT(steal), WORDS(POOL_STEALS)},
    {0},
};

const struct field settings_fields[] = {
    {"quality", FIELD_FLAG, AT(fast_resampling), WORDS("high", "fast")},
    {"voices", FIELD_GROUP, .fields = voices_fields},
    {"axes", FIELD_WORD, AT(axes), WORDS("unity", "godot", "unreal")},
    {"units_per_meter", FIELD_NUMBER, AT(units_per_meter), .min = 1e-3, .max = 1e6, .initial = 1},
    {"memory", FIELD_WHOLE, AT(memory), .min = 16, .max = 1000000, .initial = 512},
    {.key = "seed"},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct variable_def, member)
const struct field parameter_fields[] = {
    {.key = "type", /* The words are in the order of enum variable_type. */
     WORDS("continuous", "discrete", "labeled", "distance", "distance_normalized", "direction",
           "elevation", "cone_angle", "orientation", "speed_relative", "speed_absolute",
           "approach_speed")},
    {.key = "labels"},
    {.key = "fallback"},
    {.key = "min"},
    {.key = "max"},
    {.key = "initial"},
    {"scope", FIELD_FLAG, AT(global), WORDS("local", "global")},
    {"seek", FIELD_UP_DOWN, AT(seek), .max = FIELD_HUGE},
    {"ease", FIELD_UP_DOWN, AT(ease), DURATION},
    {"velocity", FIELD_NUMBER, AT(velocity), ANY_NUMBER},
    {"hold", FIELD_FLAG, AT(hold)},
    {"read_only", FIELD_FLAG, AT(read_only)},
    {"exposed", FIELD_FLAG, AT(exposed), .initial = true},
    {.key = "follows"},
    {.key = "modulate"},
    {0},
};
#undef AT

const struct field selector_fields[] = {{"labels", .required = true}, {.key = "label"}, {0}};
const struct field fallback_fields[] = {{.key = "fallback"}, {0}};

const struct field driver_fields[] = {
    {"parameter", .required = true},
    {"ranges", ANY_NUMBER, .required = true},
    {"hysteresis", .max = FIELD_HUGE},
    {0},
};
const struct field up_down_fields[] = {{.key = "up"}, {.key = "down"}, {0}};
const struct field automation_fields[] = {
    {"parameter", .required = true},
    {"curve", ANY_NUMBER, .required = true},
    {0},
};

const struct field node_fields[] = {
    {"volume", FIELD_RANGE, NODE_MEMBER(volume), VOLUME},
    {"pitch", FIELD_RANGE, NODE_MEMBER(pitch), PITCH},
    {"delay", FIELD_DURATION_RANGE, NODE_MEMBER(delay), DURATION},
    {"lowpass", FIELD_FLOAT_RANGE, NODE_MEMBER(lowpass), CUTOFF, .initial = LOWPASS_OFF},
    {"highpass", FIELD_FLOAT_RANGE, NODE_MEMBER(highpass), CUTOFF, .initial = HIGHPASS_OFF},
    {"pan", FIELD_FLOAT_RANGE, NODE_MEMBER(pan), .min = -1, .max = 1},
    {"loop", .min = 1, .max = 1e9},
    {"probability", FIELD_NUMBER, NODE_MEMBER(probability), .max = 1, .initial = 1},
    {"loudness", FIELD_NUMBER, NODE_MEMBER(loudness), .unit = UNIT_DB, .min = -96, .max = 200},
    {.key = "when"},
    {.key = "while"},
    {.key = "envelope"},
    {.key = "tempo"},
    {.key = "curves"},
    {.key = "modulate"},
    {0},
};

const struct field loading_fields[] = {{.key = "stream"}, {.key = "preload"}, {0}};

const struct field class_fields[] = {
    {"volume", FIELD_RANGE, NODE_MEMBER(volume), VOLUME},
    {"pitch", FIELD_RANGE, NODE_MEMBER(pitch), PITCH},
    {"lowpass", FIELD_FLOAT_RANGE, NODE_MEMBER(lowpass), CUTOFF, .initial = LOWPASS_OFF},
    {"highpass", FIELD_FLOAT_RANGE, NODE_MEMBER(highpass), CUTOFF, .initial = HIGHPASS_OFF},
    {.key = "modulate"},
    {0},
};

#define AT(member) .offset = offsetof(struct envelope, member)
const struct field envelope_fields[] = {
    {"attack", FIELD_DURATION, AT(attack), DURATION},
    {"hold", FIELD_DURATION, AT(hold), DURATION},
    {"decay", FIELD_DURATION, AT(decay), DURATION},
    {"sustain", FIELD_NUMBER, AT(sustain), .unit = UNIT_DB, .min = -INFINITY},
    {"release", FIELD_DURATION, AT(release), DURATION},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct play_limit, member)
static const struct field limit_fields[] = {
    {"plays", FIELD_WHOLE, AT(plays), PLAY_COUNT},
    {"per_emitter", FIELD_WHOLE, AT(per_emitter), PLAY_COUNT},
    {"steal", FIELD_WORD, AT(steal), WORDS(POOL_STEALS, "none"), .initial = STEAL_OLDEST},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct event_def, member)
const struct field event_fields[] = {
    {.key = "bus"},
    {.key = "sends"},
    {.key = "effects"},
    {.key = "mix"},
    {.key = "class"},
    {"persistent", FIELD_FLAG, AT(persistent)},
    {"priority", .max = UINT8_MAX, WORDS(PRIORITY_WORDS)},
    {"stealable", FIELD_FLAG, AT(stealable), .initial = true},
    {"virtualize", FIELD_FLAG, AT(virtualize), .initial = true},
    {.key = "group"},
    {"limit", FIELD_GROUP, AT(limit), .fields = limit_fields},
    {"cooldown", FIELD_DOUBLE, AT(cooldown), DURATION},
    {"spatial", FIELD_FLAG, AT(spatial), .initial = true},
    {"environmental", FIELD_FLAG, AT(environmental)},
    {"in_room", FIELD_FLAG, AT(in_room)},
    {"binaural", FIELD_FLAG, AT(binaural), .initial = true},
    {.key = "attenuation"},
    {"multi_position", FIELD_WORD, AT(multi_position), WORDS("single", "decorrelated", "line")},
    {.key = "labels"},
    {.key = "parameters"},
    {.key = "tempo"},
    {"quantize", FIELD_WORD, AT(quantize), QUANTIZE_WORDS},
    {.key = "sync"},
    {.key = "actions"},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct group_def, member)
const struct field group_fields[] = {
    {"plays", FIELD_WHOLE, AT(plays), .min = 1, .max = 1000000, .initial = 1},
    {"per_emitter", FIELD_FLAG, AT(per_emitter)},
    {"interrupt", FIELD_WORD, AT(interrupt), WORDS("higher", "same_or_higher", "never")},
    {"when_full", FIELD_FLAG, AT(queues), WORDS("drop", "queue")},
    {"expire", DURATION, WORDS("never")},
    {"gap", FIELD_DOUBLE, AT(gap), DURATION},
    {0},
};
#undef AT

#define BPM .unit = UNIT_BPM, .min = 1, .max = 1000
#define BEATS .min = 1, .max = 64
#define BARS .min = 1, .max = 100000
const struct field tempo_fields[] = {
    {"bpm", BPM, .required = true},
    {"beats", BEATS, .initial = 4},
    {"offset", DURATION},
    {"bars", BARS},
    {0},
};

const struct field tempo_change_fields[] = {
    {"bar", BARS, .required = true}, {"bpm", BPM}, {"beats", BEATS}, {0}};

#define AT(member) .offset = offsetof(struct action_def, member)
#define EVERYWHERE "everywhere", FIELD_FLAG, AT(everywhere)
const struct field action_fields[] = {{"delay", FIELD_DURATION_RANGE, AT(delay), DURATION}, {0}};
static const struct field post_fields[] = {{.key = "post"}, {0}};
static const struct field stop_fields[] = {{.key = "stop"}, {"fade", DURATION}, {EVERYWHERE}, {0}};
static const struct field pause_fields[] = {{.key = "pause"}, {EVERYWHERE}, {0}};
static const struct field resume_fields[] = {{.key = "resume"}, {EVERYWHERE}, {0}};
static const struct field set_fields[] = {{.key = "set"}, {"value", .required = true}, {0}};
static const struct field select_fields[] = {
    {.key = "select"},
    {"label", .required = true},
    {.key = "event"},
    {0},
};
static const struct field activate_fields[] = {{.key = "activate"}, {0}};
static const struct field deactivate_fields[] = {{.key = "deactivate"}, {0}};
static const struct field start_fields[] = {{.key = "start"}, {0}};
#undef AT

const struct field *const action_type_fields[ACTION_TYPE_COUNT] = {
    [ACTION_POST] = post_fields,         [ACTION_STOP] = stop_fields,
    [ACTION_PAUSE] = pause_fields,       [ACTION_RESUME] = resume_fields,
    [ACTION_SET] = set_fields,           [ACTION_SELECT] = select_fields,
    [ACTION_ACTIVATE] = activate_fields, [ACTION_DEACTIVATE] = deactivate_fields,
    [ACTION_START] = start_fields,
};

#define AT(member) .offset = offsetof(struct cone, member)
static const struct field cone_fields[] = {
    {"inner", FIELD_NUMBER, AT(inner), FULL_ANGLE},
    {"outer", FIELD_NUMBER, AT(outer), FULL_ANGLE, .initial = 360},
    {"volume", FIELD_NUMBER, AT(volume), VOLUME},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct attenuation, member)
const struct field attenuation_fields[] = {
    {"min", FIELD_NUMBER, AT(min), DISTANCE, .initial = 1},
    {"max", FIELD_NUMBER, AT(max), DISTANCE, .initial = 100},
    {"rolloff", FIELD_WORD, AT(rolloff), WORDS("inverse", "linear", "none")},
    {"volume", FIELD_CURVE, AT(volume), VOLUME},
    {"lowpass", FIELD_CURVE, AT(lowpass), CUTOFF},
    {"spread", FIELD_CURVE, AT(spread), .max = 1},
    {"cone", FIELD_GROUP, AT(cone), .fields = cone_fields},
    {"doppler", FIELD_NUMBER, AT(doppler), .max = 100, .initial = 1},
    {"travel", FIELD_FLAG, AT(travel)},
    {0},
};
#undef AT

const struct field curve_property_fields[] = {
    [PROPERTY_VOLUME] = {"volume", VOLUME},        [PROPERTY_PITCH] = {"pitch", PITCH},
    [PROPERTY_LOWPASS] = {"lowpass", CUTOFF},      [PROPERTY_HIGHPASS] = {"highpass", CUTOFF},
    [PROPERTY_PAN] = {"pan", .min = -1, .max = 1}, [PROPERTY_COUNT] = {0},
};

const struct field curve_fields[] = {{"parameter", .required = true}, {0}};
const struct field curve_point_fields[] = {
    {"x", .required = true},  {"y", .required = true},   {"slope", ANY_NUMBER},
    {"slope_in", ANY_NUMBER}, {"slope_out", ANY_NUMBER}, {0},
};

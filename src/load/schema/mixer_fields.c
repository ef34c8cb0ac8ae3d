/* The keys of buses, effects and modulation. */
#include "base/units.h"
#include "load/schema/field_rows.h"
#include "load/schema/fields.h"
#include "model/model.h"

#define AT(member) .offset = offsetof(struct bus_def, member)
const struct field bus_fields[] = {
    {.key = "parent"},
    {"volume", FIELD_NUMBER, AT(volume), .unit = UNIT_DB, .min = -INFINITY, .max = BUS_MAX_DB},
    {"mute", FIELD_FLAG, AT(mute)},
    {"lowpass", FIELD_NUMBER, AT(lowpass), CUTOFF, .initial = LOWPASS_OFF},
    {"highpass", FIELD_NUMBER, AT(highpass), CUTOFF, .initial = HIGHPASS_OFF},
    {"voices", FIELD_WHOLE, AT(voices), .max = 16384, .initial = UINT32_MAX},
    {.key = "effects"},
    {.key = "sends"},
    {.key = "curves"},
    {.key = "modulate"},
    {0},
};
#undef AT

const struct field master_fields[] = {{"limiter", .unit = UNIT_DB, .min = -60, .initial = -1}, {0}};

const struct field send_field = {"a send", .unit = UNIT_DB, .min = -INFINITY, .max = SEND_MAX_DB};

#define AT(member) .offset = offsetof(struct effect_def, member)
const struct field effect_fields[] = {
    {"type", .required = true},
    {.key = "name"},
    {"bypass", FIELD_FLAG, AT(bypass)},
    {.key = "modulate"},
    {0},
};
#undef AT

const struct field sidechain_fields[] = {{.key = "sidechain"}, {0}};
const struct field convolution_fields[] = {{"impulse", .required = true}, {0}};

/* Each row gives the values that a stage may set on a control of that kind. */
const struct field modulate_fields[] = {
    [PROPERTY_VOLUME] = {"volume", .unit = UNIT_DB, .min = -INFINITY},
    [PROPERTY_PITCH] = {"pitch", .unit = UNIT_SEMITONES, .min = -24, .max = 24},
    [PROPERTY_LOWPASS] = {"lowpass", CUTOFF},
    [PROPERTY_HIGHPASS] = {"highpass", CUTOFF},
    [MODULATED_COUNT] = {0},
};

const struct field routing_fields[] = {{"override", .required = true}, {0}};

const struct field modulation_fields[] = {
    {.key = "kinds"},   {.key = "controls"},   {.key = "mixes"},
    {.key = "patches"}, {.key = "generators"}, {0},
};

const struct field kind_fields[] = {
    {"type", WORDS("scaled", "frequency", "additive", "bipolar"), .required = true},
    {.key = "min"},
    {.key = "max"},
    {.key = "default"},
    {.key = "unit"},
    {0},
};

#define AT(member) .offset = offsetof(struct modulator_def, member)
#define BYPASS "bypass", FIELD_FLAG, AT(bypass)
const struct field control_fields[] = {
    {.key = "kind"}, {.key = "generators"}, {.key = "address"}, {BYPASS}, {0},
};

const struct field patch_fields[] = {{.key = "kind"}, {.key = "inputs"}, {BYPASS}, {0}};

const struct field generator_fields[] = {
    {"type", .required = true},
    {"autostart", FIELD_FLAG, AT(generator.autostart), .initial = true},
    {BYPASS},
    {0},
};
#undef AT

const struct field follower_fields[] = {{"bus", .required = true}, {0}};

const struct field patch_input_fields[] = {
    {.key = "control"},
    {.key = "parameter"},
    {"curve", .max = 1, /* The words are in the order of enum patch_shape. */
     WORDS("linear", "inverse", "exp", "exp_inverse", "log", "sin", "s_curve")},
    {.key = "hold"},
    {0},
};

#define AT(member) .offset = offsetof(struct mix_def, member)
const struct field mix_fields[] = {
    {.key = "stages"},
    {"attack", FIELD_NUMBER, AT(attack), DURATION, .initial = 0.1},
    {"release", FIELD_NUMBER, AT(release), DURATION, .initial = 0.1},
    {"active", FIELD_FLAG, AT(active)},
    {.key = "group"},
    {"duration", FIELD_DOUBLE, AT(duration), DURATION, .initial = INFINITY},
    {0},
};
#undef AT

const struct field stage_fields[] = {
    {.key = "value"}, {"normalized", .max = 1}, {"attack", DURATION}, {"release", DURATION}, {0},
};

/* The keys of buses, effects and modulation. */
#include "base/units.h"
#include "load/schema/field_rows.h"
#include "load/schema/fields.h"
#include "model/model.h"

#define AT(member) .offset = offsetof(struct bus_def, member)
const struct field bus_fields[] = {
    {"parent", DEFAULT("master"), .form = &text_form, .help = "The bus that this one goes to."},
    {"volume", FIELD_NUMBER, AT(volume), .unit = UNIT_DB, .min = -INFINITY, .max = BUS_MAX_DB,
     .help = "The level of all that passes through it, in dB."},
    {"mute", FIELD_FLAG, AT(mute), .help = "Silences the bus."},
    {"lowpass", FIELD_NUMBER, AT(lowpass), CUTOFF, .initial = LOWPASS_OFF,
     .help = "The cutoff of a low-pass filter, which is off at the default."},
    {"highpass", FIELD_NUMBER, AT(highpass), CUTOFF, .initial = HIGHPASS_OFF,
     .help = "The cutoff of a high-pass filter, which is off at the default."},
    {"voices", FIELD_WHOLE, AT(voices), .max = 16384, .initial = UINT32_MAX,
     .help = "The most real voices on it and the buses below it."},
    {"effects", .form = &effects_form, .help = "Effects, which run in order."},
    {"sends", .form = &sends_form,
     .help = "Further buses that it goes to, each with a level in dB."},
    {"curves", .form = &curves_form,
     .help = "Curves by which parameters move its volume and filters."},
    {"modulate", .form = &modulate_form, .help = "Modulators of its volume and filters."},
    {0},
};
#undef AT

const struct field master_fields[] = {
    {"limiter", .unit = UNIT_DB, .min = -60, .initial = -1,
     .form = ONE_OF(&number_form, &flag_form),
     .help = "On the master only: the ceiling of its limiter in dB, or false."},
    {0},
};

const struct field send_field = {"a send", .unit = UNIT_DB, .min = -INFINITY, .max = SEND_MAX_DB};

#define AT(member) .offset = offsetof(struct effect_def, member)
const struct field effect_fields[] = {
    {"type", .required = true, .form = &text_form,
     .help = "Which effect it is. Each has its own further keys."},
    {"name", .form = &text_form, .help = "What messages call it, in place of its type."},
    {"bypass", FIELD_FLAG, AT(bypass), .help = "The sound passes unchanged."},
    {"modulate", .form = BY_NAME(&texts_form),
     .help = "The modulators that multiply each of these settings."},
    {0},
};
#undef AT

const struct field sidechain_fields[] = {
    {"sidechain", .form = &text_form,
     .help = "The bus that it listens to, in place of its own input."},
    {0},
};
const struct field convolution_fields[] = {
    {"impulse", .required = true, .form = &text_form,
     .help = "The audio file of an impulse response, of up to 20 s."},
    {0},
};

static const struct value_form routing_form = {
    FORM_ONE_OF, .name = "modulators",
    CHOICES(MAP("override", routing_fields), KEYWORD("disable"), &texts_form)};

/* Each row gives the values that a stage may set on a control of that kind. */
const struct field modulate_fields[] = {
    [PROPERTY_VOLUME] = {"volume", .unit = UNIT_DB, .min = -INFINITY, .form = &routing_form,
                         .help = "Modulators of the volume."},
    [PROPERTY_PITCH] = {"pitch", .unit = UNIT_SEMITONES, .min = -24, .max = 24,
                        .form = &routing_form, .help = "Modulators of the pitch."},
    [PROPERTY_LOWPASS] = {"lowpass", CUTOFF, .form = &routing_form,
                          .help = "Modulators of the low-pass cutoff."},
    [PROPERTY_HIGHPASS] = {"highpass", CUTOFF, .form = &routing_form,
                           .help = "Modulators of the high-pass cutoff."},
    [MODULATED_COUNT] = {0},
};

const struct field routing_fields[] = {
    {"override", .required = true, .form = &texts_form,
     .help = "Modulators that replace the inherited ones."},
    {0},
};

static const struct value_form generator_form = {FORM_GENERATOR, .name = "generator",
                                                 TABLES(generator_fields)};

const struct field modulation_fields[] = {
    {"kinds", .form = BY_NAME(MAP("kind", kind_fields)),
     .help = "The project's own kinds of modulation, by name."},
    {"controls", .form = BY_NAME(MAP("control", control_fields)),
     .help = "Values that clients, mixes and generators move, by name."},
    {"mixes", .form = BY_NAME(MAP("mix", mix_fields)),
     .help = "Sets of values for controls, which are activated together, by name."},
    {"patches", .form = BY_NAME(MAP("patch", patch_fields)),
     .help = "Modulators that put controls and parameters through curves, by name."},
    {"generators", .form = BY_NAME(&generator_form),
     .help = "Modulators that move by themselves, by name."},
    {0},
};

const struct field kind_fields[] = {
    {"type", WORDS("scaled", "frequency", "additive", "bipolar"), .required = true,
     .form = &word_form,
     .help = "How its range is spanned, where it rests, and how two values mix."},
    {"min", .form = &quantity_form, .help = "The lowest value, in its units."},
    {"max", .form = &quantity_form, .help = "The highest value, in its units."},
    {"default", .form = &quantity_form, .help = "Where it rests while nothing contributes."},
    {"unit", .form = &text_form, .help = "A word for display, in which its values may end."},
    {0},
};

#define AT(member) .offset = offsetof(struct modulator_def, member)
#define BYPASS "bypass", FIELD_FLAG, AT(bypass), .help = "The modulator has no effect."
const struct field control_fields[] = {
    {"kind", DEFAULT("volume"), .form = &text_form,
     .help = "Volume, pitch, lowpass, highpass or a name from kinds."},
    {"generators", .form = &texts_form, .help = "Generators that are mixed into its value."},
    {"address", .form = &text_form,
     .help = "What messages and profiles call it, in place of its name."},
    {BYPASS},
    {0},
};

const struct field patch_fields[] = {
    {"kind", DEFAULT("volume"), .form = &text_form,
     .help = "The kind of modulation by which its inputs mix."},
    {"inputs", .form = LIST_OF(ONE_OF(MAP("patch_input", patch_input_fields), &text_form)),
     .help = "Each is the name of a control, or a map."},
    {BYPASS},
    {0},
};

const struct field generator_fields[] = {
    {"type", .required = true, .form = &text_form,
     .help = "Which generator it is, built in or a plug-in's. Each has its own further keys."},
    {"autostart", FIELD_FLAG, AT(generator.autostart), .initial = true,
     .help = "It runs from the moment that the project loads."},
    {BYPASS},
    {0},
};
#undef AT

const struct field follower_fields[] = {
    {"bus", .required = true, .form = &text_form, .help = "The bus that it follows."},
    {0},
};

const struct field patch_input_fields[] = {
    {"control", .form = &text_form, .help = "The control that is the input."},
    {"parameter", .form = &text_form, .help = "The parameter whose global value is the input."},
    {"curve", .max = 1, /* The words are in the order of enum patch_shape. */
     WORDS("linear", "inverse", "exp", "exp_inverse", "log", "sin", "s_curve"), DEFAULT("linear"),
     .form = ONE_OF(&word_form, &curve_form),
     .help = "What the input goes through: a word, or points from 0 to 1."},
    {"hold", DEFAULT(false), .form = &flag_form, .help = "Each play reads the input only once."},
    {0},
};

#define AT(member) .offset = offsetof(struct mix_def, member)
const struct field mix_fields[] = {
    {"stages", .form = BY_NAME(ONE_OF(MAP("stage", stage_fields), &quantity_form)),
     .help = "The value that the mix gives to each of these controls."},
    {"attack", FIELD_NUMBER, AT(attack), DURATION, .initial = 0.1,
     .help = "The time that a stage takes to reach its value."},
    {"release", FIELD_NUMBER, AT(release), DURATION, .initial = 0.1,
     .help = "The time that a stage takes to return to rest."},
    {"active", FIELD_FLAG, AT(active), .help = "The mix is in full force from the start."},
    {"group", .form = &text_form,
     .help = "Activating the mix deactivates the others that have this group."},
    {"duration", FIELD_DOUBLE, AT(duration), DURATION, .initial = INFINITY,
     .help = "It is deactivated this long after it was last activated."},
    {0},
};
#undef AT

const struct field stage_fields[] = {
    {"value", .form = &quantity_form, .help = "The value, in the control's units."},
    {"normalized", .max = 1, .form = &number_form, .help = "The value, from 0 to 1."},
    {"attack", DURATION, .form = &number_form,
     .help = "The time to reach the value, in place of the mix's."},
    {"release", DURATION, .form = &number_form,
     .help = "The time to return to rest, in place of the mix's."},
    {0},
};

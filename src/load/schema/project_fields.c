/* The keys of the project, its settings, variables, events and attenuations. */
#include "load/schema/fields.h"

#include "base/macros.h"
#include "base/units.h"
#include "load/schema/field_rows.h"
#include "model/model.h"

/* Several keys share these units and ranges. */
#define VOLUME .unit = UNIT_DB, .min = -INFINITY, .max = VOLUME_MAX_DB
#define PITCH .unit = UNIT_SEMITONES, .min = -PITCH_LIMIT, .max = PITCH_LIMIT
#define FULL_ANGLE .unit = UNIT_DEGREES, .max = 360
#define POOL_STEALS "quietest", "oldest", "furthest", "lowest_priority"
#define PLAY_COUNT .min = 1, .max = 1000000, .initial = UINT32_MAX

static const struct field *const selector_variants[] = {selector_fields, driver_fields};
static const struct value_form selector_form = {
    FORM_MAP, .name = "selector", TABLES(fallback_fields), .variants = selector_variants,
    .count = COUNT_OF(selector_variants)};
static const struct value_form action_form = {FORM_MAP, .name = "action", TABLES(action_fields),
                                              .variants = action_type_fields,
                                              .count = ACTION_TYPE_COUNT};
static const struct value_form attenuation_form = {FORM_MAP, .name = "attenuation",
                                                   TABLES(attenuation_fields)};
static const struct value_form event_form = {NODE_WITH("event", event_fields)};
static const struct value_form auto_flag_form = {FORM_ONE_OF, CHOICES(KEYWORD("auto"), &flag_form)};

const struct field project_fields[] = {
    {"format", .min = 1, .max = 1, DEFAULT(1), .form = &number_form,
     .help = "The version of this format."},
    {"include", .form = &texts_form,
     .help = "Further project files or globs, which are merged into this one."},
    {"settings", .form = MAP("settings", settings_fields),
     .help = "Settings of the whole project."},
    {"parameters", .form = BY_NAME(MAP("parameter", parameter_fields)),
     .help = "Numbers that the game sets, by name."},
    {"selectors", .form = BY_NAME(&selector_form),
     .help = "Choices among labels that the game sets, by name."},
    {"buses", .form = BY_NAME(MAP("bus", bus_fields, master_fields)),
     .help = "The mixer's buses, by name. The bus master always exists."},
    {"attenuations", .form = BY_NAME(&attenuation_form),
     .help = "The ways in which sounds change with distance, by name."},
    {"classes", .form = BY_NAME(MAP("class", class_fields, event_fields, loading_fields)),
     .help = "Keys that several events share, by name."},
    {"sounds", .form = BY_NAME(&node_form), .help = "Nodes that are named for reuse."},
    {"events", .form = BY_NAME(&event_form),
     .help = "What the game can post, by name. A name that ends in * is a family."},
    {"groups", .form = BY_NAME(MAP("group", group_fields)),
     .help = "Limits on plays across events, by name."},
    {"subtitles", .form = &texts_form,
     .help = "Files or globs, each a map from an event's name to its text."},
    {"modulation", .form = MAP("modulation", modulation_fields),
     .help = "Controls, mixes, patches and generators."},
    {"acoustics", .form = MAP("acoustics", acoustics_fields),
     .help = "The map of zones and portals, and their reverb."},
    {"banks", .form = BY_NAME(ONE_OF(MAP("bank", bank_fields), &texts_form)),
     .help = "Parts of the project that a game loads and unloads, by name."},
    {0},
};

const struct field bank_fields[] = {
    {"include", .required = true, .form = &texts_form, .help = "The bank's files or globs."},
    {"loaded", FIELD_FLAG, .offset = offsetof(struct bank_def, is_loaded_at_start),
     .help = "Loads the bank at the start."},
    {0},
};

/* These two only pick among the project's keys, whose rows have the help and the forms. */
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
    {"real", FIELD_WHOLE, AT(real_voices), .min = 1, .max = 16384, .initial = 256,
     .help = "How many voices are mixed."},
    {"virtual", FIELD_WHOLE, AT(virtual_voices), .max = 262144, .initial = 4096,
     .help = "How many more voices keep time unheard."},
    {"steal", FIELD_WORD, AT(steal), WORDS(POOL_STEALS),
     .help = "Which play ends when the pool is full."},
    {0},
};

const struct field settings_fields[] = {
    {"quality", FIELD_FLAG, AT(fast_resampling), WORDS("high", "fast"),
     .help = "The resampler. High has no audible aliasing, and fast is cubic."},
    {"voices", FIELD_GROUP, .fields = voices_fields,
     .help = "The size of the voice pool. A change needs a restart."},
    {"axes", FIELD_WORD, AT(axes), WORDS("unity", "godot", "unreal"),
     .help = "The game engine whose directions positions are given in."},
    {"units_per_meter", FIELD_NUMBER, AT(units_per_meter), .min = 1e-3, .max = 1e6, .initial = 1,
     .help = "The game's units in a metre. With unreal axes, it is 100 unless it is given."},
    {"memory", FIELD_WHOLE, AT(memory), .min = 16, .max = 1000000, .initial = 512,
     .help = "The budget for audio in memory, in MiB."},
    {"seed", .form = &number_form,
     .help = "A whole number that makes random choices the same on every run."},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct variable_def, member)
const struct field parameter_fields[] = {
    {"type", /* The words are in the order of enum variable_type. */
     WORDS("continuous", "discrete", "labeled", "distance", "distance_normalized", "direction",
           "elevation", "cone_angle", "orientation", "speed_relative", "speed_absolute",
           "approach_speed"),
     DEFAULT("continuous"), .form = &word_form,
     .help = "Whether it is continuous, whole or labeled, or is measured for each play."},
    {"labels", .form = &texts_form, .help = "Makes it labeled, with the values 0, 1, 2 and so on."},
    {"fallback", .form = &text_form,
     .help = "The label that a path tries when it has no file for the one in force."},
    {"min", DEFAULT(0), .form = &quantity_form, .help = "The lowest value."},
    {"max", DEFAULT(1), .form = &quantity_form, .help = "The highest value."},
    {"initial", .form = &text_form,
     .help = "The value or label until one is set, which is otherwise min."},
    {"scope", FIELD_FLAG, AT(global), WORDS("local", "global"),
     .help = "Whether each play and emitter may have its own value."},
    {"seek", FIELD_UP_DOWN, AT(seek), .max = FIELD_HUGE,
     .help = "It moves to a new value at this many units a second, or at once with 0."},
    {"ease", FIELD_UP_DOWN, AT(ease), DURATION,
     .help = "It closes 95% of the gap to a new value in this time."},
    {"velocity", FIELD_NUMBER, AT(velocity), ANY_NUMBER,
     .help = "It drifts by this many units a second."},
    {"hold", FIELD_FLAG, AT(hold), .help = "A play keeps the value that it started with."},
    {"read_only", FIELD_FLAG, AT(read_only), .help = "Clients cannot set it, but actions can."},
    {"exposed", FIELD_FLAG, AT(exposed), .initial = true,
     .help = "Plays of events that refer to an event with this parameter carry it too."},
    {"follows", .form = &automation_form,
     .help = "Takes its value from another parameter, through a curve."},
    {"modulate", .form = BY_NAME(&quantity_form),
     .help = "Modulators that add to its value, each with a depth."},
    {0},
};
#undef AT

const struct field selector_fields[] = {
    {"labels", .required = true, .form = &texts_form, .help = "What it can be set to."},
    {"label", .form = &text_form, .help = "The global label at the start."},
    {0},
};
const struct field fallback_fields[] = {
    {"fallback", .form = &text_form,
     .help = "The label that a path tries when it has no file for the one in force."},
    {0},
};

const struct field driver_fields[] = {
    {"parameter", .required = true, .form = &text_form,
     .help = "The parameter whose value chooses the label."},
    {"ranges", ANY_NUMBER, .required = true, .form = BY_NAME(&quantity_form),
     .help = "Each label, and the value at which it starts."},
    {"hysteresis", .max = FIELD_HUGE, DEFAULT(0), .form = &quantity_form,
     .help = "How far past a border the value must go to change a living play's label."},
    {0},
};
const struct field up_down_fields[] = {
    {"up", DEFAULT(0), .form = &quantity_form,
     .help = "Holds while the value rises. 0 is instant."},
    {"down", DEFAULT(0), .form = &quantity_form,
     .help = "Holds while the value falls. 0 is instant."},
    {0},
};
const struct field automation_fields[] = {
    {"parameter", .required = true, .form = &text_form, .help = "The parameter that is followed."},
    {"curve", ANY_NUMBER, .required = true, .form = &curve_form,
     .help = "Points [x, y], where x is that parameter's value."},
    {0},
};

const struct field node_fields[] = {
    {"volume", FIELD_RANGE, NODE_MEMBER(volume), VOLUME,
     .help = "The level in dB, or a range to draw from. It adds down the tree."},
    {"pitch", FIELD_RANGE, NODE_MEMBER(pitch), PITCH,
     .help = "The pitch in semitones, or a range to draw from. It adds down the tree."},
    {"delay", FIELD_DURATION_RANGE, NODE_MEMBER(delay), DURATION,
     .help = "The wait before the node starts, or a range to draw from."},
    {"lowpass", FIELD_FLOAT_RANGE, NODE_MEMBER(lowpass), CUTOFF, .initial = LOWPASS_OFF,
     .help = "The cutoff of a low-pass filter, which is off at the default."},
    {"highpass", FIELD_FLOAT_RANGE, NODE_MEMBER(highpass), CUTOFF, .initial = HIGHPASS_OFF,
     .help = "The cutoff of a high-pass filter, which is off at the default."},
    {"pan", FIELD_FLOAT_RANGE, NODE_MEMBER(pan), .min = -1, .max = 1,
     .help = "From -1, left, to 1, right. A spatial play ignores it."},
    {"loop", .min = 1, .max = 1e9, DEFAULT(false), .form = ONE_OF(&flag_form, &number_form),
     .help = "Repeats the node for ever, or for this many passes."},
    {"probability", FIELD_NUMBER, NODE_MEMBER(probability), .max = 1, .initial = 1,
     .help = "The chance that the node starts at all."},
    {"loudness", FIELD_NUMBER, NODE_MEMBER(loudness), .unit = UNIT_DB, .min = -96, .max = 200,
     .help = "How loud it is to game AI, through /hear. It is not heard."},
    {"when", .form = &conditions_form,
     .help = "The node is skipped unless these conditions hold as it starts."},
    {"while", .form = &conditions_form,
     .help = "The node starts when these conditions become true, and stops when they fail."},
    {"envelope", .form = MAP("envelope", envelope_fields), .help = "Shapes the level over time."},
    {"tempo", .form = &tempo_form,
     .help = "A grid of beats and bars: bpm, a map, or a list of changes."},
    {"curves", .form = &curves_form,
     .help = "Curves by which parameters move volume, pitch, pan and filters."},
    {"modulate", .form = &modulate_form,
     .help = "Modulators of volume, pitch and filters, here and in the nodes below."},
    {0},
};

const struct field loading_fields[] = {
    {"stream", DEFAULT("auto"), .form = &auto_flag_form,
     .help = "Whether the clips below are read as they play. Auto streams those over 20 s."},
    {"preload", DEFAULT("auto"), .form = &auto_flag_form,
     .help = "Whether the clips below are always in memory, or wait for their first use."},
    {0},
};

const struct field class_fields[] = {
    {"volume", FIELD_RANGE, NODE_MEMBER(volume), VOLUME,
     .help = "A level in dB that adds to that of each event."},
    {"pitch", FIELD_RANGE, NODE_MEMBER(pitch), PITCH,
     .help = "A pitch in semitones that adds to that of each event."},
    {"lowpass", FIELD_FLOAT_RANGE, NODE_MEMBER(lowpass), CUTOFF, .initial = LOWPASS_OFF,
     .help = "The cutoff of a low-pass filter on each event."},
    {"highpass", FIELD_FLOAT_RANGE, NODE_MEMBER(highpass), CUTOFF, .initial = HIGHPASS_OFF,
     .help = "The cutoff of a high-pass filter on each event."},
    {"modulate", .form = &modulate_form,
     .help = "Modulators of each event's volume, pitch and filters."},
    {0},
};

#define AT(member) .offset = offsetof(struct envelope, member)
const struct field envelope_fields[] = {
    {"attack", FIELD_DURATION, AT(attack), DURATION, .help = "The time to rise to full level."},
    {"hold", FIELD_DURATION, AT(hold), DURATION, .help = "The time to stay at full level."},
    {"decay", FIELD_DURATION, AT(decay), DURATION,
     .help = "The time to fall to the sustain level."},
    {"sustain", FIELD_NUMBER, AT(sustain), .unit = UNIT_DB, .min = -INFINITY,
     .help = "The level after the decay, in dB."},
    {"release", FIELD_DURATION, AT(release), DURATION,
     .help = "The time to fall silent when the node is stopped."},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct play_limit, member)
static const struct field limit_fields[] = {
    {"plays", FIELD_WHOLE, AT(plays), PLAY_COUNT, .help = "The most plays at once."},
    {"per_emitter", FIELD_WHOLE, AT(per_emitter), PLAY_COUNT,
     .help = "The most plays at once on one emitter."},
    {"steal", FIELD_WORD, AT(steal), WORDS(POOL_STEALS, "none"), .initial = STEAL_OLDEST,
     .help = "Which play ends to make room. With none, the post is dropped."},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct event_def, member)
const struct field event_fields[] = {
    {"bus", DEFAULT("master"), .form = &text_form, .help = "The bus that the sound goes to."},
    {"sends", .form = &sends_form,
     .help = "Further buses that it goes to, each with a level in dB."},
    {"effects", .form = &effects_form,
     .help = "Effects that each play gets for itself: a chorus or a bitcrusher."},
    {"mix", .form = &text_form, .help = "A mix that is active while the event is heard."},
    {"class", .form = &text_form, .help = "The class whose keys it takes."},
    {"persistent", FIELD_FLAG, AT(persistent), .help = "The play lives until it is stopped."},
    {"priority", .max = UINT8_MAX, WORDS(PRIORITY_WORDS), DEFAULT("medium"),
     .form = ONE_OF(&word_form, &number_form),
     .help = "How important its plays are when voices run short: a word, or 0 to 255."},
    {"stealable", FIELD_FLAG, AT(stealable), .initial = true,
     .help = "If false, no limit ever ends its plays."},
    {"virtualize", FIELD_FLAG, AT(virtualize), .initial = true,
     .help = "If false, its plays get real voices before all others."},
    {"group", .form = &text_form, .help = "The group that limits and queues its plays."},
    {"limit", FIELD_GROUP, AT(limit), .fields = limit_fields,
     .help = "The most plays of the event at once."},
    {"cooldown", FIELD_DOUBLE, AT(cooldown), DURATION,
     .help = "A post this soon after the last on the same emitter is dropped."},
    {"spatial", FIELD_FLAG, AT(spatial), .initial = true,
     .help = "It is heard from the position of its play or emitter."},
    {"environmental", FIELD_FLAG, AT(environmental),
     .help = "It sounds everywhere outside, as rain does."},
    {"in_room", FIELD_FLAG, AT(in_room),
     .help = "A play with no position rings in the listener's room."},
    {"binaural", FIELD_FLAG, AT(binaural), .initial = true,
     .help = "If false, headphones pan it as stereo speakers do."},
    {"attenuation", .form = ONE_OF(&attenuation_form, &text_form),
     .help = "How it changes with distance: a name from attenuations, or a map."},
    {"multi_position", FIELD_WORD, AT(multi_position), WORDS("single", "decorrelated", "line"),
     .help = "How it sounds on an emitter that has several positions."},
    {"labels", .form = BY_NAME(&text_form),
     .help = "The event's default label for each of these selectors."},
    {"parameters", .form = &texts_form, .help = "Further local parameters for the play to carry."},
    {"tempo", .form = &tempo_form,
     .help = "A grid of beats and bars: bpm, a map, or a list of changes."},
    {"quantize", FIELD_WORD, AT(quantize), QUANTIZE_WORDS,
     .help = "The play waits for the next such line of the music."},
    {"sync", .form = &text_form,
     .help = "The event whose beats and bars a quantised play waits for."},
    {"actions", .form = LIST_OF(&action_form),
     .help = "What happens, in order, when the play starts."},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct group_def, member)
const struct field group_fields[] = {
    {"plays", FIELD_WHOLE, AT(plays), .min = 1, .max = 1000000, .initial = 1,
     .help = "How many plays have a place at once."},
    {"per_emitter", FIELD_FLAG, AT(per_emitter),
     .help = "Gives each emitter its own places and queue."},
    {"interrupt", FIELD_WORD, AT(interrupt), WORDS("higher", "same_or_higher", "never"),
     .help = "Which priority lets a new play take the place of another."},
    {"when_full", FIELD_FLAG, AT(queues), WORDS("drop", "queue"),
     .help = "What becomes of a post that finds no place."},
    {"expire", DURATION, WORDS("never"), DEFAULT("never"), .form = ONE_OF(&word_form, &number_form),
     .help = "A play that has queued this long is dropped."},
    {"gap", FIELD_DOUBLE, AT(gap), DURATION,
     .help = "The time from the end of one play to the start of the next in the queue."},
    {0},
};
#undef AT

#define BPM .unit = UNIT_BPM, .min = 1, .max = 1000
#define BEATS .min = 1, .max = 64
#define BARS .min = 1, .max = 100000
const struct field tempo_fields[] = {
    {"bpm", BPM, .required = true, .form = &number_form, .help = "Beats in a minute."},
    {"beats", BEATS, .initial = 4, .form = &number_form, .help = "Beats in a bar."},
    {"offset", DURATION, DEFAULT(0), .form = &number_form,
     .help = "The time of bar 1, beat 1. What lies before it is the pickup."},
    {"bars", BARS, .form = &number_form,
     .help = "The node's length in bars. What lies after them is its tail."},
    {0},
};

const struct field tempo_change_fields[] = {
    {"bar", BARS, .required = true, .form = &number_form,
     .help = "The bar from whose start this entry holds."},
    {"bpm", BPM, .form = &number_form, .help = "Beats in a minute, from this bar on."},
    {"beats", BEATS, .form = &number_form, .help = "Beats in a bar, from this bar on."},
    {0},
};

#define AT(member) .offset = offsetof(struct action_def, member)
#define EVERYWHERE \
    "everywhere", FIELD_FLAG, AT(everywhere), .help = "Acts on the plays of every emitter."
const struct field action_fields[] = {
    {"delay", FIELD_DURATION_RANGE, AT(delay), DURATION,
     .help = "The wait from the play's start, or a range to draw from."},
    {0},
};
static const struct field post_fields[] = {
    {"post", .form = &text_form, .help = "Posts this event on the same emitter."},
    {0},
};
static const struct field stop_fields[] = {
    {"stop", .form = &text_form, .help = "Stops this event's plays on the same emitter."},
    {"fade", DURATION, .form = &number_form, .help = "How long the plays take to fade out."},
    {EVERYWHERE},
    {0},
};
static const struct field pause_fields[] = {
    {"pause", .form = &text_form, .help = "Pauses this event's plays on the same emitter."},
    {EVERYWHERE},
    {0},
};
static const struct field resume_fields[] = {
    {"resume", .form = &text_form, .help = "Resumes this event's plays on the same emitter."},
    {EVERYWHERE},
    {0},
};
static const struct field set_fields[] = {
    {"set", .form = &text_form, .help = "Sets this parameter on the emitter, or else globally."},
    {"value", .required = true, .form = &text_form,
     .help = "The number or label that the parameter gets."},
    {0},
};
static const struct field select_fields[] = {
    {"select", .form = &text_form, .help = "Sets the label of this selector."},
    {"label", .required = true, .form = &text_form, .help = "The new label. Null clears it."},
    {"event", .form = &text_form,
     .help = "The event that gets the label, which is otherwise global."},
    {0},
};
static const struct field activate_fields[] = {
    {"activate", .form = &text_form, .help = "Activates this mix."},
    {0},
};
static const struct field deactivate_fields[] = {
    {"deactivate", .form = &text_form, .help = "Deactivates this mix."},
    {0},
};
static const struct field start_fields[] = {
    {"start", .form = &text_form, .help = "Starts this generator from its beginning."},
    {0},
};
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
    {"inner", FIELD_NUMBER, AT(inner), FULL_ANGLE,
     .help = "The full angle within which the level is unchanged."},
    {"outer", FIELD_NUMBER, AT(outer), FULL_ANGLE, .initial = 360,
     .help = "The full angle beyond which the change is whole."},
    {"volume", FIELD_NUMBER, AT(volume), VOLUME,
     .help = "The change beyond the outer angle, in dB."},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct attenuation, member)
const struct field attenuation_fields[] = {
    {"min", FIELD_NUMBER, AT(min), DISTANCE, .initial = 1,
     .help = "Within this distance the sound is at full level."},
    {"max", FIELD_NUMBER, AT(max), DISTANCE, .initial = 100,
     .help = "Beyond this distance the sound is silent."},
    {"rolloff", FIELD_WORD, AT(rolloff), WORDS("inverse", "linear", "none"),
     .help = "How the level falls between min and max."},
    {"volume", FIELD_CURVE, AT(volume), VOLUME,
     .help = "The level in dB, as a curve over distance. It replaces the rolloff."},
    {"lowpass", FIELD_CURVE, AT(lowpass), CUTOFF,
     .help = "The cutoff, as a curve over distance or one number."},
    {"spread", FIELD_CURVE, AT(spread), .max = 1, DEFAULT(0),
     .help = "How wide the sound is, from 0 to 1, as a curve over distance or one number."},
    {"cone", FIELD_GROUP, AT(cone), .fields = cone_fields,
     .help = "Makes the sound depend on where the emitter faces."},
    {"doppler", FIELD_NUMBER, AT(doppler), .max = 100, .initial = 1,
     .help = "Scales the Doppler effect."},
    {"travel", FIELD_FLAG, AT(travel), .help = "The play waits while sound covers its distance."},
    {0},
};
#undef AT

const struct field curve_property_fields[] = {
    [PROPERTY_VOLUME] = {"volume", VOLUME, .form = &curve_form,
                         .help = "Points [x, y], where y is a level in dB."},
    [PROPERTY_PITCH] = {"pitch", PITCH, .form = &curve_form,
                        .help = "Points [x, y], where y is a pitch in semitones."},
    [PROPERTY_LOWPASS] = {"lowpass", CUTOFF, .form = &curve_form,
                          .help = "Points [x, y], where y is the low-pass cutoff."},
    [PROPERTY_HIGHPASS] = {"highpass", CUTOFF, .form = &curve_form,
                           .help = "Points [x, y], where y is the high-pass cutoff."},
    [PROPERTY_PAN] = {"pan", .min = -1, .max = 1, .form = &curve_form,
                      .help = "Points [x, y], where y is a pan from -1 to 1."},
    [PROPERTY_COUNT] = {0},
};

const struct field curve_fields[] = {
    {"parameter", .required = true, .form = &text_form,
     .help = "The parameter whose value is x, or timeline for the cursor."},
    {0},
};
const struct field curve_point_fields[] = {
    {"x", .required = true, .form = &quantity_form, .help = "The input at this point."},
    {"y", .required = true, .form = &quantity_form, .help = "The output at this point."},
    {"slope", ANY_NUMBER, .form = &number_form,
     .help = "How much y rises for each unit of x, on both sides of the point."},
    {"slope_in", ANY_NUMBER, .form = &number_form, .help = "The slope before the point."},
    {"slope_out", ANY_NUMBER, .form = &number_form, .help = "The slope after the point."},
    {0},
};

#include "control/addresses/table.h"

#include "base/macros.h"
#include "base/units.h"
#include "control/addresses/types.h"
#include "control/project/reload_job.h"
#include "model/model.h"

static const struct value_range level = {
    SILENCE_DB, VOLUME_MAX_DB, {.type = SCALE_AMPLITUDE}, "dB"};
static const struct value_range bus_level = {
    SILENCE_DB, BUS_MAX_DB, {.type = SCALE_AMPLITUDE}, "dB"};
static const struct value_range send_level = {
    SILENCE_DB, SEND_MAX_DB, {.type = SCALE_AMPLITUDE}, "dB"};
static const struct value_range semitones = {
    -PITCH_LIMIT, PITCH_LIMIT, {SCALE_LINEAR, -PITCH_LIMIT, PITCH_LIMIT, NULL}, "semitones"};
static const struct value_range pan = {-1, 1, {SCALE_LINEAR, -1, 1, NULL}, NULL};
static const struct value_range cutoff = {
    10, 22000, {SCALE_LOGARITHMIC, HIGHPASS_OFF, LOWPASS_OFF, NULL}, "Hz"};
static const struct value_range weight = {0, 1, {.type = SCALE_NONE}, NULL};
static const struct value_range opening = {0, 1, {SCALE_LINEAR, 0, 1, NULL}, NULL};
static const struct value_range seconds = {0, MAX_SECONDS, {.type = SCALE_NONE}, "s"};
/* A project or a profile can hold no longer time than a day. */
static const struct value_range stage_seconds = {0, 86400, {.type = SCALE_NONE}, "s"};

// clang-format off
#define TRIGGER(shape, type, operation, text) \
    {shape, FORM_TRIGGER, &(type), operation, .help = (text)}
#define ACTION(shape, type, operation, text) \
    {shape, FORM_ACTION, &(type), operation, .help = (text)}
#define VALUE(shape, type, operation, which, range, text) \
    {shape, FORM_VALUE, &(type), operation, which, range, .help = (text)}
#define POST_KEY(shape, type, operation, which, range, text) \
    {shape, FORM_VALUE, &(type), operation, which, range, text, .is_post_key = true}
#define MIXER_VALUE(shape, kind, type, operation, which, range, text) \
    {shape, FORM_VALUE, &(type), operation, which, range, text, .mixer_kind = (kind)}
/* A project may have very many events, so a subscription covers these only if it says so. */
#define EVENT_FADER(shape, which, range, text) \
    {shape, FORM_VALUE, &event_fader_type, OP_EVENT_FADER, which, range, text, \
     .keyword = "/event", .needs_keyword = true, .mixer_kind = MIXER_EVENT}
#define QUERY(shape, type, operation, which, text) \
    {shape, FORM_QUERY, &(type), operation, which, .help = (text)}
/* Under /norm or /fader, a subscription covers this query only if it spells out the word. */
#define SCALED_QUERY(shape, type, operation, word, text) \
    {shape, FORM_QUERY, &(type), operation, .help = (text), .keyword = (word)}
/* No subscription covers this query unless it spells out the word. */
#define OPT_IN_QUERY(shape, type, operation, word, text) \
    {shape, FORM_QUERY, &(type), operation, .help = (text), .keyword = (word), .needs_keyword = true}

const struct address addresses[] = {
    TRIGGER("/post/<event>", post_type, OP_POST, "Play an event"),
    ACTION("/post", full_post_type, OP_POST, "Play an event, with keys and values"),
    TRIGGER("/stop", trigger_type, OP_STOP, "Stop all plays"),
    TRIGGER("/stop/<event>", trigger_type, OP_STOP, "Stop an event's plays"),
    VALUE("/param/<parameter>", parameter_type, OP_VARIABLE, 0, NULL, "A parameter's global value"),
    VALUE("/selector/<selector>", selector_type, OP_VARIABLE, 0, NULL, "A selector's global label"),
    ACTION("/param", named_type, OP_VARIABLE, "The same, with the name as an argument"),
    ACTION("/selector", named_type, OP_VARIABLE, "The same, with the name as an argument"),
    TRIGGER("/clear/param/<parameter>", clear_type, OP_CLEAR_VARIABLE, "Go back to the initial value"),
    TRIGGER("/clear/selector/<selector>", clear_type, OP_CLEAR_VARIABLE, "Leave no global label"),

    TRIGGER("/play/<play>/post/<event>", post_type, OP_POST, "Play an event under this name"),
    TRIGGER("/play/<play>/stop", trigger_type, OP_STOP, "Stop the play"),
    ACTION("/play/<play>/fade_out", fade_type, OP_STOP, "Stop the play over so many seconds"),
    POST_KEY("/play/<play>/volume", gliding_type, OP_PROPERTY, PROPERTY_VOLUME, &level, "Its volume in dB"),
    POST_KEY("/play/<play>/pitch", gliding_type, OP_PROPERTY, PROPERTY_PITCH, &semitones, "Its pitch in semitones"),
    POST_KEY("/play/<play>/pan", gliding_type, OP_PROPERTY, PROPERTY_PAN, &pan, "Its pan"),
    POST_KEY("/play/<play>/lowpass", gliding_type, OP_PROPERTY, PROPERTY_LOWPASS, &cutoff, "Its low-pass in Hz"),
    POST_KEY("/play/<play>/highpass", gliding_type, OP_PROPERTY, PROPERTY_HIGHPASS, &cutoff, "Its high-pass in Hz"),
    POST_KEY("/play/<play>/position", vector_type, OP_VECTOR, VECTOR_POSITION, NULL, "Its own position"),
    POST_KEY("/play/<play>/time", number_type, OP_TIME, 0, &seconds, "Seconds into its sound"),
    POST_KEY("/play/<play>/param/<parameter>", parameter_type, OP_VARIABLE, 0, NULL, "Its own value"),
    POST_KEY("/play/<play>/selector/<selector>", selector_type, OP_VARIABLE, 0, NULL, "Its own label"),
    ACTION("/play/<play>/param", named_type, OP_VARIABLE, "The same, with the name as an argument"),
    ACTION("/play/<play>/selector", named_type, OP_VARIABLE, "The same, with the name as an argument"),
    TRIGGER("/play/<play>/clear/param/<parameter>", clear_type, OP_CLEAR_VARIABLE, "Unset its own value"),
    TRIGGER("/play/<play>/clear/selector/<selector>", clear_type, OP_CLEAR_VARIABLE, "Unset its own label"),
    VALUE("/play/<play>/paused", flag_type, OP_FLAG, FLAG_PAUSED, NULL, "Whether it stands still"),
    VALUE("/play/<play>/virtual", flag_type, OP_FLAG, FLAG_VIRTUAL, NULL, "Whether it is held virtual"),
    VALUE("/play/<play>/modulate/volume", routing_type, OP_ROUTING, PROPERTY_VOLUME, NULL, "The modulators of its volume"),
    VALUE("/play/<play>/modulate/pitch", routing_type, OP_ROUTING, PROPERTY_PITCH, NULL, "The modulators of its pitch"),
    VALUE("/play/<play>/modulate/lowpass", routing_type, OP_ROUTING, PROPERTY_LOWPASS, NULL, "The modulators of its lowpass"),
    VALUE("/play/<play>/modulate/highpass", routing_type, OP_ROUTING, PROPERTY_HIGHPASS, NULL, "The modulators of its highpass"),
    TRIGGER("/play/<play>/keyoff", trigger_type, OP_KEY_OFF, "Pass a sustain point, or end its loops"),
    OPT_IN_QUERY("/play/<play>/state", state_type, OP_STATE, "/state", "Whether it is heard, or why not"),
    OPT_IN_QUERY("/play/<play>/beat", beat_type, OP_BEAT, "/beat", "Its bar, its beat, the fraction of that, and its bpm"),
    QUERY("/play/<play>/why", why_type, OP_WHY, 0, "All that changes its level"),
    QUERY("/play/<play>/route", route_type, OP_ROUTE, 0, "The points that it comes by, from its source to the listener"),

    TRIGGER("/emitter/<emitter>/post/<event>", post_type, OP_POST, "Play an event on the emitter"),
    TRIGGER("/emitter/<emitter>/stop", trigger_type, OP_STOP, "Stop its plays"),
    TRIGGER("/emitter/<emitter>/stop/<event>", trigger_type, OP_STOP, "Stop its plays of an event"),
    TRIGGER("/emitter/<emitter>/remove", trigger_type, OP_REMOVE, "Stop its endless plays and forget it"),
    VALUE("/emitter/<emitter>/position", vector_type, OP_VECTOR, VECTOR_POSITION, NULL, "Where it is"),
    VALUE("/emitter/<emitter>/positions", positions_type, OP_POSITIONS, 0, NULL, "Several places at once"),
    VALUE("/emitter/<emitter>/zone", zone_type, OP_ZONE, 0, NULL, "The zone that it counts as in"),
    VALUE("/emitter/<emitter>/velocity", vector_type, OP_VECTOR, VECTOR_VELOCITY, NULL, "Its units a second"),
    VALUE("/emitter/<emitter>/forward", vector_type, OP_VECTOR, VECTOR_FORWARD, NULL, "The way that it faces"),
    VALUE("/emitter/<emitter>/volume", gliding_type, OP_PROPERTY, PROPERTY_VOLUME, &level, "Its plays' volume in dB"),
    VALUE("/emitter/<emitter>/lowpass", gliding_type, OP_PROPERTY, PROPERTY_LOWPASS, &cutoff, "Its plays' low-pass in Hz"),
    VALUE("/emitter/<emitter>/paused", flag_type, OP_FLAG, FLAG_PAUSED, NULL, "Whether its plays stand still"),
    VALUE("/emitter/<emitter>/param/<parameter>", parameter_type, OP_VARIABLE, 0, NULL, "Its value"),
    VALUE("/emitter/<emitter>/selector/<selector>", selector_type, OP_VARIABLE, 0, NULL, "Its label"),
    ACTION("/emitter/<emitter>/param", named_type, OP_VARIABLE, "The same, with the name as an argument"),
    ACTION("/emitter/<emitter>/selector", named_type, OP_VARIABLE, "The same, with the name as an argument"),
    TRIGGER("/emitter/<emitter>/clear/param/<parameter>", clear_type, OP_CLEAR_VARIABLE, "Unset its value"),
    TRIGGER("/emitter/<emitter>/clear/selector/<selector>", clear_type, OP_CLEAR_VARIABLE, "Unset its label"),

    VALUE("/listener/<listener>/position", vector_type, OP_VECTOR, VECTOR_POSITION, NULL, "Where it is"),
    VALUE("/listener/<listener>/zone", zone_type, OP_ZONE, 0, NULL, "The zone that it counts as in"),
    VALUE("/listener/<listener>/velocity", vector_type, OP_VECTOR, VECTOR_VELOCITY, NULL, "Its units a second"),
    VALUE("/listener/<listener>/forward", vector_type, OP_VECTOR, VECTOR_FORWARD, NULL, "The way that it faces"),
    VALUE("/listener/<listener>/up", vector_type, OP_VECTOR, VECTOR_UP, NULL, "The way that its head points"),
    VALUE("/listener/<listener>/weight", number_type, OP_WEIGHT, 0, &weight, "How much it counts"),
    ACTION("/listener/<listener>/ear", ear_type, OP_EAR, "Press its ear to a portal, with a gain in dB"),
    TRIGGER("/listener/<listener>/ear_away", trigger_type, OP_EAR, "Take its ear from the portal"),
    TRIGGER("/listener/<listener>/remove", trigger_type, OP_REMOVE, "Forget it"),

    VALUE("/portal/<portal>/open", gliding_type, OP_OPENING, 0, &opening, "How far it stands open"),
    ACTION("/hear", hear_type, OP_HEAR, "List the plays that reach a point, for game AI"),
    QUERY("/scene", scene_type, OP_SCENE, 0, "List the places of emitters and sounds, and the portals, for a map"),

    MIXER_VALUE("/bus/<bus>/volume", MIXER_BUS_PROPERTY, gliding_type, OP_PROPERTY, PROPERTY_VOLUME, &bus_level, "Its volume in dB"),
    MIXER_VALUE("/bus/<bus>/lowpass", MIXER_BUS_PROPERTY, gliding_type, OP_PROPERTY, PROPERTY_LOWPASS, &cutoff, "Its low-pass in Hz"),
    MIXER_VALUE("/bus/<bus>/highpass", MIXER_BUS_PROPERTY, gliding_type, OP_PROPERTY, PROPERTY_HIGHPASS, &cutoff, "Its high-pass in Hz"),
    MIXER_VALUE("/bus/<bus>/mute", MIXER_BUS_MUTE, flag_type, OP_FLAG, FLAG_MUTE, NULL, "Whether it is silent"),
    VALUE("/bus/<bus>/solo", flag_type, OP_FLAG, FLAG_SOLO, NULL, "Whether it silences the others"),
    VALUE("/bus/<bus>/paused", flag_type, OP_FLAG, FLAG_PAUSED, NULL, "Whether its plays stand still"),
    MIXER_VALUE("/bus/<bus>/send/<send>", MIXER_SEND, number_type, OP_SEND, 0, &send_level, "A send's level in dB"),
    MIXER_VALUE("/bus/<bus>/effect/<effect>/<setting>", MIXER_EFFECT, setting_type, OP_EFFECT, 0, NULL, "An effect's setting"),
    QUERY("/bus/<bus>/effect/<effect>/modulate/<setting>", effect_routing_type, OP_ROUTING, ROUTING_OF_EFFECT, "The modulators of an effect's setting"),
    VALUE("/bus/<bus>/modulate/volume", routing_type, OP_ROUTING, PROPERTY_VOLUME, NULL, "The modulators of its volume"),
    VALUE("/bus/<bus>/modulate/lowpass", routing_type, OP_ROUTING, PROPERTY_LOWPASS, NULL, "The modulators of its lowpass"),
    VALUE("/bus/<bus>/modulate/highpass", routing_type, OP_ROUTING, PROPERTY_HIGHPASS, NULL, "The modulators of its highpass"),
    SCALED_QUERY("/bus/<bus>/meter", meter_type, OP_METER, "meter", "Its peak and RMS in dBFS"),
    QUERY("/loudness", loudness_type, OP_NOTHING, 0, "The output's momentary, short-term and integrated LUFS"),
    TRIGGER("/bus/<bus>/stop", trigger_type, OP_STOP, "Stop the plays on it and below it"),

    VALUE("/control/<control>", control_type, OP_CONTROL, 0, NULL, "The value that clients give it"),
    TRIGGER("/clear/control/<control>", trigger_type, OP_CLEAR_CONTROL, "Take that value away"),
    SCALED_QUERY("/modulator/<modulator>", modulator_type, OP_MODULATOR, "/modulator", "A control's, patch's or generator's present value"),
    MIXER_VALUE("/bypass/<modulator>", MIXER_BYPASS, flag_type, OP_BYPASS, 0, NULL, "Whether it is bypassed"),
    TRIGGER("/generator/<generator>/start", on_type, OP_RUN_GENERATOR, "Run it from its beginning"),
    TRIGGER("/generator/<generator>/stop", off_type, OP_RUN_GENERATOR, "Leave it out wherever it is used"),
    QUERY("/generator/<generator>/debug", debug_type, OP_DEBUG_GENERATOR, 0, "Its state, as keys and values"),
    MIXER_VALUE("/generator/<generator>/<setting>", MIXER_GENERATOR, setting_type, OP_GENERATOR_SETTING, 0, NULL, "One of its settings"),
    TRIGGER("/mix/<mix>/activate", on_type, OP_MIX_ACTIVE, "Move its stages to their values"),
    TRIGGER("/mix/<mix>/deactivate", off_type, OP_MIX_ACTIVE, "Release its stages"),
    TRIGGER("/mix/<mix>/solo", trigger_type, OP_SOLO_MIX, "Activate it, and deactivate all others"),
    TRIGGER("/mix/<mix>/reset", trigger_type, OP_RESET_MIX, "Restore the authored stages"),
    TRIGGER("/mix/<mix>/save/<index>", save_type, OP_STAGES, "Write its stages to a profile"),
    TRIGGER("/mix/<mix>/load/<index>", load_type, OP_STAGES, "Replace its stages with a profile's"),
    VALUE("/mix/<mix>/active", flag_type, OP_MIX_ACTIVE, 0, NULL, "Whether it is active"),
    MIXER_VALUE("/mix/<mix>/stage/<control>", MIXER_STAGE, control_type, OP_STAGE, STAGE_PART_VALUE, NULL, "A stage's value"),
    MIXER_VALUE("/mix/<mix>/attack/<control>", MIXER_STAGE, number_type, OP_STAGE, STAGE_PART_ATTACK, &stage_seconds, "A stage's attack in seconds"),
    MIXER_VALUE("/mix/<mix>/release/<control>", MIXER_STAGE, number_type, OP_STAGE, STAGE_PART_RELEASE, &stage_seconds, "A stage's release in seconds"),
    ACTION("/mix/<mix>/set", stage_filter_type, OP_STAGE, "Set the stages whose addresses match"),
    ACTION("/mix/<mix>/replace", replace_type, OP_STAGES, "Replace its stages with these"),

    EVENT_FADER("/event/volume/<event>", PROPERTY_VOLUME, &level, "Its volume in dB"),
    EVENT_FADER("/event/pitch/<event>", PROPERTY_PITCH, &semitones, "Its pitch in semitones"),
    EVENT_FADER("/event/lowpass/<event>", PROPERTY_LOWPASS, &cutoff, "Its low-pass in Hz"),
    EVENT_FADER("/event/highpass/<event>", PROPERTY_HIGHPASS, &cutoff, "Its high-pass in Hz"),
    TRIGGER("/event/preload/<event>", preload_type, OP_NOTHING, "Read an event's audio now"),
    OPT_IN_QUERY("/event/ready/<event>", ready_type, OP_READY, "/ready", "Whether a post would not have to wait"),
    OPT_IN_QUERY("/event/length/<event>", length_type, OP_LENGTH, "/length", "The seconds that a play would last, or -1"),
    OPT_IN_QUERY("/event/subtitle/<event>", subtitle_type, OP_SUBTITLE, "/subtitle", "The text that a play would have"),
    QUERY("/event/modulate/volume/<event>", event_routing_type, OP_ROUTING, PROPERTY_VOLUME, "The modulators of its volume"),
    QUERY("/event/modulate/pitch/<event>", event_routing_type, OP_ROUTING, PROPERTY_PITCH, "The modulators of its pitch"),
    QUERY("/event/modulate/lowpass/<event>", event_routing_type, OP_ROUTING, PROPERTY_LOWPASS, "The modulators of its lowpass"),
    QUERY("/event/modulate/highpass/<event>", event_routing_type, OP_ROUTING, PROPERTY_HIGHPASS, "The modulators of its highpass"),
    {"/group/<group>/skip", FORM_TRIGGER, &trigger_type, OP_GROUP, GROUP_SKIP, .help = "Stop its plays, and go on with its queue"},
    {"/group/<group>/stop", FORM_TRIGGER, &trigger_type, OP_GROUP, GROUP_STOP, .help = "Stop its plays, and empty its queue"},
    QUERY("/group/<group>/queued", count_type, OP_GROUP, GROUP_COUNT_QUEUED, "Plays that wait in its queue"),
    {"/bank/<bank>/load", FORM_TRIGGER, &bank_type, OP_BANK, RELOAD_LOAD_BANK, .help = "Put its definitions in force, and read its audio"},
    {"/bank/<bank>/unload", FORM_TRIGGER, &bank_type, OP_BANK, RELOAD_UNLOAD_BANK, .help = "Stop its endless plays, and free its audio"},
    QUERY("/bank/<bank>/state", bank_state_type, OP_NOTHING, 0, "Whether it is unloaded, loading or loaded"),
    ACTION("/late", late_type, OP_NOTHING, "Repeat, from a capture, that audio was late in this block"),

    ACTION("/sync", sync_type, OP_NOTHING, "Answer once all before it has taken effect"),
    ACTION("/subscribe", subscribe_type, OP_NOTHING, "Ask for the values, changes and notices that match"),
    ACTION("/unsubscribe", unsubscribe_type, OP_NOTHING, "Stop those that match, or all"),
    TRIGGER("/refresh", refresh_type, OP_NOTHING, "Have every subscribed value sent again"),
    ACTION("/reply_to", reply_to_type, OP_NOTHING, "Have replies sent to another port"),
    ACTION("/lease", lease_type, OP_NOTHING, "Be cleared up after, if silent for so many seconds"),
    TRIGGER("/leave", leave_type, OP_NOTHING, "End the lease now, and be cleared up after"),
    ACTION("/list", list_type, OP_NOTHING, "List the addresses that match"),
    {"/define", FORM_ACTION, &define_type, OP_INSTALL, RELOAD_DEFINITION, .help = "Add to the project, in its own syntax"},
    {"/reload", FORM_TRIGGER, &reload_type, OP_INSTALL, RELOAD_FROM_DISK, .help = "Read the project again"},
    {"/reset", FORM_TRIGGER, &reset_type, OP_INSTALL, RELOAD_RESET, .help = "Go back to what the project says"},
    ACTION("/changes", changes_type, OP_LIST_CHANGES, "List the mixer values that differ from the project's"),
    ACTION("/revert", revert_type, OP_LIST_CHANGES, "Set changed mixer values back to the project's"),
    {"/save", FORM_ACTION, &save_project_type, OP_INSTALL, RELOAD_SAVE, .help = "Write changed mixer values into the project's files"},
    VALUE("/headphones", headphones_type, OP_HEADPHONES, 0, NULL, "Whether the output is binaural"),
    ACTION("/seed", seed_type, OP_SEED, "Restart the random choices"),
    TRIGGER("/quit", quit_type, OP_NOTHING, "End the daemon"),

    QUERY("/voices", voices_type, OP_LIST_VOICES, 0, "List the voices"),
    ACTION("/explain", explain_type, OP_WHY, "List all that changes one voice's level"),
    QUERY("/plays", plays_type, OP_LIST_PLAYS, 0, "List the plays"),
    QUERY("/stat/real", count_type, OP_STAT, STAT_REAL, "Voices that are being mixed"),
    QUERY("/stat/virtual", count_type, OP_STAT, STAT_VIRTUAL, "Voices that only keep time"),
    QUERY("/stat/free", count_type, OP_STAT, STAT_FREE, "Voices left in the pool"),
    QUERY("/stat/loops", count_type, OP_STAT, STAT_LOOPS, "Voices that loop"),
    QUERY("/stat/budget", count_type, OP_STAT, STAT_BUDGET, "The limit on real voices"),
    QUERY("/stat/pool", count_type, OP_STAT, STAT_POOL, "The limit on all voices"),
    QUERY("/stat/plays", count_type, OP_STAT, STAT_PLAYS, "Living plays"),
    QUERY("/stat/emitters", count_type, OP_STAT, STAT_EMITTERS, "Emitters"),
    QUERY("/stat/events", host_stat_type, OP_NOTHING, HOST_EVENTS, "Events that can be posted"),
    QUERY("/stat/changes", count_type, OP_COUNT_CHANGES, 0, "Mixer values that differ from the project's"),
    QUERY("/stat/memory", host_stat_type, OP_NOTHING, HOST_MEMORY, "MiB of audio in memory"),
    QUERY("/stat/waits", count_type, OP_STAT, STAT_WAITS, "Plays that have had to wait for their audio"),
    QUERY("/stat/stolen", count_type, OP_STAT, STAT_STOLEN, "Plays that were stolen"),
    QUERY("/stat/dropped", count_type, OP_STAT, STAT_DROPPED, "Posts that were dropped"),
    QUERY("/stat/deferred", count_type, OP_STAT, STAT_DEFERRED, "Blocks that left work for the next"),
    QUERY("/stat/routes", count_type, OP_STAT, STAT_ROUTES, "Routes that were not in the cache"),
    QUERY("/stat/errors", host_stat_type, OP_NOTHING, HOST_ERRORS, "Messages that were refused"),
    QUERY("/stat/packets", host_stat_type, OP_NOTHING, HOST_PACKETS, "Packets that were read"),
    QUERY("/stat/lost", lost_type, OP_STAT, STAT_LOST, "Packets and notices that were lost"),
    QUERY("/stat/underruns", host_stat_type, OP_NOTHING, HOST_UNDERRUNS, "Gaps in the output"),
    QUERY("/stat/load", host_stat_type, OP_NOTHING, HOST_LOAD, "The share of real time that mixing takes"),
    QUERY("/stat/latency", host_stat_type, OP_NOTHING, HOST_LATENCY, "Seconds from the engine to the speakers"),
    QUERY("/stat/rate", host_stat_type, OP_NOTHING, HOST_RATE, "Frames in a second"),
    QUERY("/stat/time", number_type, OP_STAT, STAT_TIME, "Seconds since frame 0"),
    QUERY("/stat/device", host_stat_type, OP_NOTHING, HOST_DEVICE, "The output's name"),
    QUERY("/stat/isa", host_stat_type, OP_NOTHING, HOST_ISA, "The mixer's instruction set"),
    QUERY("/stat/version", host_stat_type, OP_NOTHING, HOST_VERSION, "The daemon's version"),
};
// clang-format on

const size_t address_count = COUNT_OF(addresses);
_Static_assert(COUNT_OF(addresses) <= 64 * ROW_WORDS, "each row has a bit");

const struct address *address_row(const char *shape)
{
    const struct address *row = addresses;
    while (strcmp(row->shape, shape) != 0)
        row++;
    return row;
}

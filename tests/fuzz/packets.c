/* Packets from several clients, through the control side to the engine, on a project that uses
 * every feature. session.h gives the form of an input. */
#include <sys/stat.h>

#include "fuzz/fuzz.h"
#include "fuzz/session.h"
#include "osc/packet.h"
#include "support/examples.h"
#include "support/harness.h"
#include "support/scratch.h"

/* The example has no polygon, turned portal or recorded room, nor music that loops by its bars. */
static const char additions[] =
    "include: more.yaml\n"
    "#file more.yaml {acoustics: {presets: {taped: {reverb_wet: 0.5, impulse: noise_200ms.wav}},"
    " zones: {yard: {floor: [[-9, 5], [12, 5], [12, 12], [6, 12], [2, 7], [-9, 7]],"
    " height: [-2, 9], preset: taped}},"
    " portals: {arch: {between: [yard, outside], position: [4, 0, 9.5], size: [2, 2, 0],"
    " turn: -51}}},"
    " events: {medley: {selector: floor, group: mouths, switch: {"
    "wood: {loop: true, random: [{sound: tick, tempo: {bpm: 900, beats: 1, bars: 1}},"
    " {clip: noise_200ms.wav, tempo: {bpm: 1000, beats: 2, bars: 1, offset: 0.04}}]},"
    " metal: {loop: 2, sequence: [{event: step}, {scatter: dc_10ms.wav, every: 0.5 beats}],"
    " tempo: [{bpm: 800, beats: 1, bars: 3, offset: 0.01}, {bar: 2, beats: 2}]}},"
    " transitions: [{from: wood, at: bar, enter: same, fade: 1 beat}, {at: beat, enter: resume,"
    " via: {clip: dc_10ms.wav, tempo: {bpm: 900, beats: 1, bars: 1}}}]}}}\n";

/* Random lines seldom make the several steps that each of these takes. */
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const scenes[] = {
    "/bank/cellar/load\n/post/{rain,kept}\n-2\n/event/ready/rain\n/event/preload/rain\n+2\n"
    "/late noise_3s.wav 0\n/late noise_300ms.wav 0\n/post/{rain,motor}\n+1\n/bank/cellar/unload\n"
    "/bank/cellar/state\n/stat/{memory,waits}\n/lease 1\n/bank/cellar/load",
    "/play/bus/post/medley\n/post/suite\n+12\n/selector/floor metal\n+9\n/play/bus/time 0.1\n"
    "/play/bus/pitch 5 0.1\n/play/bus/beat\n/selector/floor wood\n+12\n/play/bus/keyoff\n+3",
    "/post/{line,shout}\n/post line priority high\n/emitter/hero/post/{shout,medley}\n+2\n"
    "/event/{subtitle,length}/line\n/selector/floor metal\n/group/*/skip\n+4\n/group/*/queued",
    "/subscribe /trace\n/emitter/crowd/positions 9 0 9 -8 0 6 1 0 1\n/listener/0/position 8 0 6\n"
    "/emitter/crowd/post/{brook,birds}\n+6\n/scene\n/voices\n/explain 1\n/play/*/route\n"
    "/portal/arch/open 0.2 0.1\n/emitter/crowd/stop/brook\n+3",
    "/event/volume//* -7\n/event/pitch/engine 3\n/bus/hall/effect/convolution/wet -3\n/changes\n"
    "/save\n+2\n/revert /event//*\n+1\n/stat/changes",
    "/headphones 1\n/emitter/hero/post/{river,birds}\n+6\n/headphones 0\n+1\n/headphones 1",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static const struct model *model;
static struct example examples[8192];
static size_t example_count;

/* Works as examples_accepted() does, but in one harness, as opening one is slow under the
 * sanitizers. */
static void find_examples(void)
{
    struct harness *harness = harness_open(example_project, .rate = 8000, .block = 16);
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        for (size_t i = 0; i < example_argument_count; i++) {
            harness_send_at(harness, 0, OSC_NOW, example_scene);
            uint64_t errors = control_error_count(harness->core.control);
            harness_send(harness, 0,
                         textf("%s %s", example_address(row, NULL), example_arguments[i]));
            harness_settle(harness);
            if (control_error_count(harness->core.control) == errors)
                examples[example_count++] = (struct example){row, example_arguments[i]};
        }
        harness_send(harness, 0, "/stop");
        harness_send(harness, 0, "/unsubscribe");
    }
}

static const char *any_message(struct random *random)
{
    if (random_below(random, 30) == 0)
        return example_definition(random);
    const struct example *example = &examples[random_below(random, example_count)];
    return textf("%s %s", example_address(example->row, random), example->arguments);
}

static const char *any_line(struct random *random)
{
    const char *mark = &"++-[]@"[random_below(random, 6)];
    return random_below(random, 3) ? any_message(random)
                                   : textf("%c%u", *mark, random_below(random, 12));
}

static void add_names(void)
{
    for (size_t row = 0; row < address_count; row++) {
        for (const char *part = addresses[row].shape; part; part = strchr(part + 1, '/')) {
            if (part[1] != '<')
                add_dictionary_word(part, 1 + strcspn(part + 1, "/"));
        }
    }
    for (enum name_space space = 0; space <= NAMES_BANK; space++) {
        for (uint32_t id = 0; id < model->names[space].count; id++)
            add_dictionary_words(model_name(model, space, id));
    }
    add_dictionary_words("/now /norm /fader /trace /* // {a,b} [!a] ~1 as sync quantize beat bang "
                         "#bundle ,sfi ,hdb");
}

static void prepare(void)
{
    find_examples();
    model = load_project_text(textf("%s%s", example_project, additions));
    /* A /save then does all but replace the files, so no input depends on those before it. */
    static const char *const files[] = {"foley.yaml", "cellar.yaml", "more.yaml"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(chmod(scratch_path(files[i]), 0444), 0);
    add_names();

    struct random random = {1};
    for (size_t seed = 0; seed < 4 * COUNT_OF(scenes); seed++) {
        static struct text_buffer buffer;
        buffer.length = 0;
        buffer_printf(&buffer,
                      "%zu\n%s\n/subscribe %s\n/post/{step,river,score,motor,cue,rain}\n+2\n",
                      seed % 4, example_scene, seed % 8 ? "/on/*" : "/fader/bus//*");
        buffer_printf(&buffer, "%s\n", scenes[seed / 4]);
        for (int line = 0; line < 30; line++)
            buffer_printf(&buffer, "%s\n", any_line(&random));
        add_seed(buffer.text);
    }
    /* Definitions make their clips when they are drawn, which an input that is replayed is not. */
    for (int i = 0; i < 500; i++)
        example_definition(&random);
}

static void test_input(const char *text, size_t size)
{
    session_run(model, text, size);
}

/* The raw packet replaces all that follows a zero byte, for libFuzzer to damage from then on. */
static void end_with_raw_packet(struct mutant *mutant)
{
    struct packet packet = {0};
    packet_begin_bundle(&packet, OSC_NOW);
    packet_add(&packet, any_message(&mutant->random));
    packet_end_bundle(&packet);
    size_t length = strnlen(mutant->bytes, mutant->size);
    if (length + 1 + packet.size > mutant->capacity)
        return;
    mutant->bytes[length] = '\0';
    memcpy(mutant->bytes + length + 1, packet.bytes, packet.size);
    mutant->size = length + 1 + packet.size;
}

static void mutate(struct mutant *mutant)
{
    uint32_t choice = random_below(&mutant->random, 16);
    size_t line = mutant_pick(mutant, "\n"), part = mutant_pick(mutant, "/");
    if (choice == 0)
        end_with_raw_packet(mutant);
    else if (choice == 1)
        mutant_replace(mutant, part, mutant_span(mutant, part, "/ \n"), "*");
    else if (choice == 2)
        mutant_replace(mutant, line, 0, random_below(&mutant->random, 2) ? "/now" : "/fader");
    else if (choice == 3)
        mutant_replace(mutant, line, 0,
                       textf("%s\n", scenes[random_below(&mutant->random, COUNT_OF(scenes))]));
    else if (choice < 6)
        mutant_change_number(mutant);
    else if (choice < 8)
        mutant_replace(mutant, line, mutant_span(mutant, line, "\n"), any_line(&mutant->random));
    else
        mutant_replace(mutant, line, 0, textf("%s\n", any_line(&mutant->random)));
}

const struct fuzz_target packets_target = {"packets", prepare, test_input, mutate};

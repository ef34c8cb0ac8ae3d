/* A project file. Its mistakes must be fit to print; if it has none, all of it is played. The rest
 * of a line that has "#file bank.yaml " is the text of that file, which a bank can name. */
#include <limits.h>
#include <stdio.h>

#include "dsp/effects/effect.h"
#include "fuzz/fuzz.h"
#include "fuzz/session.h"
#include "load/load.h"
#include "load/project/field_tables.h"
#include "support/examples.h"
#include "support/run_script.h"
#include "support/scratch.h"

static const char exercise_script[] =
    "0\n/subscribe /on/*\n/subscribe /trace\n"
    "/emitter/e/position 1 0 3\n/emitter/e/velocity 9 0 0\n/post//*\n"
    "/emitter/e/post//*\n/mix/*/activate\n+4\n/norm/param//* 0.7\n/selector/* 1\n/portal/*/open 0\n"
    "/listener/0/position 3 0 1\n+4\n/voices\n/play/*/why\n/hear 0 0 0\n/play/*/time 0.3\n"
    "/define \"events: {added: dc_1f.wav}\"\n+4\n/play/*/keyoff\n/selector/* 0\n/modulator//*\n+4\n"
    "/bank/*/load\n/post//*\n-2\n/event/ready//*\n/bank/*/state\n/event/preload//*\n+2\n"
    "/late dc.wav 0\n/post//*\n/define \"sounds: {s: dc_10ms.wav}\"\n+2\n/bank/*/unload\n+2\n"
    "/emitter/e/positions 1 0 3 -4 0 1 0 0 0\n/event/{volume,pitch}//* 3\n/selector/* "
    "1\n+9\n/scene\n"
    "/explain "
    "1\n/event/{length,subtitle}//*\n/play/*/{beat,route}\n/group/*/skip\n/changes\n/revert\n"
    "/define \"events: {a: dc_1f.wav}\"\n/bank/*/load\n/stat/{memory,waits}\n+2";

static const char *const small_projects[] = {
    "events: {a: {clip: dc_10ms.wav, loop: 3, start: 0.001, loop_points: [1, 400], pitch: [0, 1]}}",
    "include: [part*.yaml]\nevents: {a: {random: dc*.wav, avoid_repeat: 1, bus: b, cooldown: 1}}",
    "sounds: {s: &s {clip: dc.wav, volume: -6 dB, delay: 2 ms}}\nevents: {a: {<<: *s, clip: "
    "dc_1f.wav}}",
    "parameters: {p: {min: 0, max: 9, seek: 5}}\nevents: {a: {parameter: p, loop: true, blend: [\n"
    "  {clip: dc_10ms.wav, root: 1, region: [0, 5]}, {clip: dc_1f.wav, level: [[0, 1], [9, 0]]}]}}",
    "selectors: {s: {labels: [x, y], label: x}}\nevents: {a: {selector: s, tempo: 900, fade: "
    "0.01,\n"
    "  on_change: crossfade, change_at: beat, switch: {x: {event: b}, y: dc.wav}}, b: dc.wav}",
    "events: {a: {tempo: {bpm: 900, beats: 2, offset: 0}, markers: {m: 0.01}, sustain: [0.03],\n"
    "  loops: [{from: 0, to: 0.05}], jumps: [{at: 0.04, target: m, fade: 0.01}], timeline: [\n"
    "  {clip: dc.wav, at: 0, length: 0.02}, {sequence: [dc_1f.wav], at: 0.01, loop: 2}]}}",
    "events: {a: {actions: [{post: b, delay: 0.01}, {stop: b, fade: 0.1}], limit: {plays: 1}},\n"
    "  b: {clip: dc.wav, envelope: {attack: 0.01, release: 0.01}, attenuation: {min: 1, max: 9}}}",
    "buses: {b: {volume: 0, effects: [{type: reverb, decay: 1}, {type: eq, q: 1, gain: 3}]}}\n"
    "events: {a: {clip: dc_10ms.wav, sends: {b: 0}, effects: [{type: chorus, depth: 0.003}]}}",
    "modulation: {kinds: {k: {type: frequency, min: 1, max: 9}}, controls: {c: {kind: k}},\n"
    "  generators: {g: {type: lfo, frequency: 9}}, patches: {p: {kind: pitch, inputs: [c]}},\n"
    "  mixes: {m: {stages: {c: 2}, attack: 0.01}}}\n"
    "events: {a: {clip: dc.wav, modulate: {pitch: [p, g]}}}",
    "settings: {units_per_meter: 1}\nacoustics: {presets: {r: {reverb_wet: 0.5, decay: 1}},\n"
    "  settings: {path_cache_grid: 0.5, muffle_rungs_hz: [500], reroute_distance: 0.1},\n"
    "  zones: {z: {box: [[-1, -1, -1], [2, 2, 2]], preset: r}}, portals: {d: {open: 1,\n"
    "  between: [z, outside], position: [0, 0, 2], size: [1, 2, 0], closed_loss: 20}}}\n"
    "events: {a: dc.wav, b: {clip: dc.wav, environmental: true}}",
    "settings: {memory: 16}\nclasses: {c: {preload: false, stream: auto}}\n"
    "events: {a: {clip: dc_90s.wav, stream: false, preload: true},\n"
    "  b: {class: c, random: [dc.wav, {clip: dc_10ms.wav, preload: auto}]},\n"
    "  c: {clip: noise_2s_2ch.flac, stream: true, preload: false, start: 1}}",
    "banks: {k: {include: [bank.yaml], loaded: true}}\nsounds: {s: {clip: dc.wav}}\n"
    "events: {a: {sound: s}, b: {clip: dc_1f.wav, actions: [{post: a}]}}\n"
    "#file bank.yaml {classes: {c: {preload: false}}, sounds: {t: {sound: s, pitch: 1}}, events: "
    "{a: {class: c, sound: t, loop: true}, p: {layers: [{event: a}, {event: b}, dc_10ms.wav]}}}",
    "selectors: {s: {labels: [x, y], fallback: x}}\nparameters: {p: {labels: [a, b]}}\n"
    "groups: {g: {plays: 1, when_full: queue, gap: 0.01, expire: 1}}\nsubtitles: <s>.json\n"
    "events: {'*': {group: g, timeline: [{clip: dc_5ms_<s>_*.wav}, dc_5ms_<s>_<p>*.wav]},\n"
    "  e: {event: a, virtualize: false}}\n# dc_5ms_x_a.wav dc_5ms_y_b.wav\n"
    "#file x.json {\"a\": \"\\ud83d\\udd0a\"}",
    "banks: {k: bank.yaml, l: {include: bank.yaml, loaded: false}}\n"
    "acoustics: {zones: {z: {box: [[-1, -1, -1], [2, 2, 2]]}}}\nevents: {a: {clip: dc.wav}}\n"
    "#file bank.yaml {events: {a: {clip: dc_10ms.wav, loop: true}}, acoustics: {presets: {r: "
    "{decay: 1}}, zones: {y: {box: [[-1, -1, 2], [2, 2, 5]], preset: r}}, portals: {d: {between: "
    "[y, z], position: [0, 0, 2]}}}}",
    "buses: {b: {effects: {type: convolution, impulse: dc_10ms.wav, predelay: 0.01, wet: 0}}}\n"
    "acoustics: {bus: b, presets: {r: {reverb_wet: 1, impulse: noise_200ms.wav}},\n"
    "  zones: {z: {floor: [[-1, -1], [4, -1], [4, 2], [2, 2], [2, 4], [-1, 4]], height: [-1, 3],\n"
    "  preset: r}}, portals: {d: {between: [z, outside], position: [3, 0, 2], size: [1, 2, 0],\n"
    "  turn: 10}}}\nevents: {a: {clip: dc.wav, bus: b}, b: {clip: dc.wav, in_room: true}}",
    "parameters: {p: {max: 9}}\nevents: {a: {scatter: [dc_10ms.wav, {event: b}], overlap: 2,\n"
    "  every: [0.01, 0.03], radius: [1, 9], height: 2, rate: {parameter: p, curve: [[0, 1],\n"
    "  {x: 9, y: 4, slope: 0}]}, attenuation: {travel: true, max: 50}},\n"
    "  b: {clip: dc_10ms.wav, loop: 9, multi_position: line, attenuation: {travel: true}}}",
    "events: {a: {loop: true, sequence: [{clip: dc_10ms.wav, tempo: {bpm: 1000, beats: 1, bars: "
    "1}},\n"
    "  {random: [dc.wav, dc_1f.wav], tempo: {bpm: 900, beats: 1, bars: 1, offset: 0.02}}]},\n"
    "  b: {quantize: bar, sync: a, tempo: [{bpm: 900, beats: 1, bars: 3}, {bar: 2, bpm: 700}],\n"
    "  loop: 2, timeline: [{clip: dc_10ms.wav, at: 1 bar}], markers: {m: 0.5 beats}}}",
    "selectors: {s: {labels: [x, y], label: x}}\nevents: {a: {selector: s, switch: {\n"
    "  x: {clip: dc.wav, loop: true, tempo: {bpm: 1000, beats: 1, bars: 1, offset: 0.01}},\n"
    "  y: {timeline: [{clip: dc.wav}], tempo: {bpm: 900, beats: 1}, markers: {m: 0.02},\n"
    "  loops: {from: 0, to: 1 bar}}}, transitions: [{to: y, at: bar, enter: same, fade: 0.01},\n"
    "  {at: {marker: m}, enter: resume, via: {clip: dc_10ms.wav, pitch: 0}}]}}",
    "selectors: {s: {labels: [x, y], label: x}}\nevents: {a: {selector: s, tempo: 1000, switch: {\n"
    "  x: {loop: true, layers: [{clip: dc_10ms.wav}], tempo: {bpm: 1000, beats: 1, bars: 1}},\n"
    "  y: {loop: 2, sequence: [{clip: dc_10ms.wav, delay: 0.5 beats}, {clip: dc_1f.wav}]}},\n"
    "  transitions: [{from: y, at: beat, enter: resume, fade: 1 beat}, {at: end, via: {\n"
    "  clip: dc_10ms.wav, tempo: {bpm: 1000, beats: 1, bars: 1, offset: 0.005}}}]}}",
};

static char path[PATH_MAX];
static const struct model *empty;
static const struct field *fields[1024];
static uint32_t field_count;

static void add_fields(const struct field *table)
{
    for (const struct field *field = table; field && field->key; field++) {
        assert_true(field_count < COUNT_OF(fields));
        fields[field_count++] = field;
        add_dictionary_words(field->key);
        for (const char *const *word = field->words; word && *word; word++)
            add_dictionary_words(*word);
        add_fields(field->fields);
    }
}

/* A seed with a mistake would never reach the engine. */
static void add_project(const char *text)
{
    model_release(load_project_text(text));
    add_seed(text);
}

static void prepare(void)
{
    for (size_t i = 0; field_table_at(i); i++)
        add_fields(field_table_at(i));
    for (size_t i = 0; i < EFFECT_TYPE_COUNT; i++)
        add_dictionary_words(effect_types[i]->name);
    add_dictionary_words(
        "&a *a <<: --- ? !!str null ~ | >- dB ms kHz cents bar beats bpm auto bank.yaml ../ "
        "*.wav <s> <p> /* \\ \xEF\xBB\xBF");

    scratch_text("part1.yaml", "buses: {b: {}}");
    snprintf(path, sizeof path, "%s", scratch_path("foley.yaml"));
    empty = load_project_text("settings: {voices: {real: 12, virtual: 48}}");
    add_project(example_project);
    for (size_t i = 0; i < COUNT_OF(small_projects); i++)
        add_project(small_projects[i]);
}

static void check_line(void *mistakes, bool is_mistake, const char *line)
{
    *(int *)mistakes += is_mistake;
    assert_printable(line);
}

static const struct model *load(struct load_options options)
{
    int mistakes = 0;
    options.context = &mistakes;
    options.report = check_line;
    const struct model *model = load_project(path, &options);
    assert_int_equal(model == NULL, mistakes > 0);
    return model;
}

/* The input does not choose the file's name, as it could then write anywhere. */
static void write_bank_file(const char *text)
{
    static const char mark[] = "#file bank.yaml ";
    const char *line = strstr(text, mark), *bank = line ? line + strlen(mark) : "{}";
    scratch_bytes("bank.yaml", bank, strcspn(bank, "\n"));
}

static const struct model *load_as_definition(const char *text)
{
    write_bank_file(text);
    return load(
        (struct load_options){.previous = empty, .mode = LOAD_DEFINITION, .definition = text});
}

/* The input is first read as a client's definition, so that it can name no file outside the scratch
 * folder. Only then is it safe to read as the project's own file. */
static void test_input(const char *text, size_t size)
{
    (void)size;
    const struct model *defined = load_as_definition(text);
    if (!defined)
        return;
    scratch_text("foley.yaml", text);
    const struct model *model = load((struct load_options){.previous = defined});
    if (model)
        session_run(model, exercise_script, strlen(exercise_script));
    model_release(model);
    model_release(defined);
}

static const char *any_value(const struct field *field, struct random *random)
{
    static const char *const others[] = {"a",
                                         "b",
                                         "p",
                                         "dc_1f.wav",
                                         "true",
                                         "false",
                                         "1",
                                         "{}",
                                         "[0, 1]",
                                         "x",
                                         "1 bar",
                                         "{marker: m}",
                                         "{bpm: 900, beats: 1, bars: 1, offset: 0.01}"};
    if (field->words && field->type == FIELD_WORD) {
        uint32_t count = 0;
        while (field->words[count])
            count++;
        return field->words[random_below(random, count)];
    }
    if (field->type == FIELD_FLAG)
        return random_below(random, 4) ? "true" : "false";
    if (field->type == FIELD_OTHER || field->type == FIELD_GROUP)
        return others[random_below(random, COUNT_OF(others))];
    return textf("%.17g", (double[]){field->min, field->max, 0.01, 2}[random_below(random, 4)]);
}

static void change(struct mutant *mutant)
{
    const struct field *field = fields[random_below(&mutant->random, field_count)];
    if (random_below(&mutant->random, 2))
        mutant_change_number(mutant);
    else
        mutant_replace(mutant, mutant_pick(mutant, "{"), 0,
                       textf("%s: %s, ", field->key, any_value(field, &mutant->random)));
}

static bool loads(const struct mutant *mutant)
{
    const struct model *model = load_as_definition(textf("%.*s", (int)mutant->size, mutant->bytes));
    model_release(model);
    return model != NULL;
}

/* Starts from a seed, and keeps only the changes that leave it without mistakes. */
static void mutate_validly(struct mutant *mutant)
{
    const char *kept = small_projects[random_below(&mutant->random, COUNT_OF(small_projects))];
    for (int step = 0; step < 40; step++) {
        mutant_replace(mutant, 0, mutant->size, kept);
        change(mutant);
        if (loads(mutant))
            kept = textf("%.*s", (int)mutant->size, mutant->bytes);
    }
    mutant_replace(mutant, 0, mutant->size, kept);
}

/* Most of a corpus has mistakes, and never reaches the engine. */
static void mutate(struct mutant *mutant)
{
    if (random_below(&mutant->random, 8) == 0)
        mutate_validly(mutant);
    else
        change(mutant);
}

const struct fuzz_target projects_target = {"projects", prepare, test_input, mutate};

/* A /define that compiles only what it touches must do just what compiling everything does. Each
 * random session runs twice. The second time, every definition also names a bus, which makes it
 * compile the whole project and replace all of the engine's tables. */
#include <stdlib.h>

#include "base/random.h"
#include "support/harness.h"

enum { STEPS = 60, RATE = 8000, BLOCK = 64 };

static const char project[] =
    "buses: {spare: , sfx: {volume: -3}}\n"
    "parameters: {x: {initial: 0.5}}\n"
    "selectors: {floor: {labels: [wood, metal], label: metal}}\n"
    "attenuations: {a0: {min: 2}}\n"
    "classes: {c0: {volume: -2}, c1: {class: c0, bus: sfx}}\n"
    "sounds: {s0: noise_90ms.wav, s1: {sound: s0, pitch: 2}, s2: dc_30ms.wav}\n"
    "events: {e0: {class: c1, sound: s1}, e1: {event: e0, tempo: 900}, e2: dc_50ms.wav,\n"
    "  '*': {layers: [{clip: ramp_40ms_<floor>_*.wav}, {sound: s2}], group: g, cooldown: 0.01}}\n"
    "groups: {g: {when_full: queue}}\n"
    "subtitles: text.yaml\n"
    "# ramp_40ms_wood_e3.wav ramp_40ms_metal_e3.wav\n"
    "#file text.yaml {e3: Three, e1: One}\n"
    "acoustics: {presets: {p0: {reverb_wet: 0.2, decay: 0.1}},\n"
    "  zones: {z0: {box: [[-2, -2, 1], [2, 2, 5]], preset: p0}},\n"
    "  portals: {d0: {between: [z0, outside], position: [0, 0, 1], open: 0.5}}}\n"
    "banks: {b: b.yaml}\n"
    "#file b.yaml {sounds: {s3: {sound: s0}}, events: {e2: {sound: s3, class: c0}, e9: {event: "
    "e0}},"
    " acoustics: {zones: {z3: {box: [[-9, -9, -9], [9, 9, 0.5]], preset: p0}}}}\n";

/* In these, each # stands for a small number, and each % for a larger one. */
static const char *const statements[] = {
    "events: {e#: null}",
    "events: {e#: {clip: ramp_70ms.wav, volume: -%}}",
    "events: {e#: {sound: s#, loop: true, pitch: %}}",
    "events: {e#: {sound: s#, class: c#}}",
    "events: {e#: {event: e#, volume: -%}}",
    "events: {e#: {event: e#, tempo: 60%}}",
    "events: {e#: {random: [{sound: s#}, 'dc_?0ms.wav'], attenuation: a#}}",
    "events: {e#: {clip: dc_50ms.wav, actions: {post: e#}}}",
    "events: {e#: {actions: [{stop: e#}, {post: e#, delay: 0.03}]}}",
    "events: {e#: {sound: s#, stream: true}}",
    "events: {e#: {clip: noise_90ms.wav, effects: {type: chorus}, loop: true}}",
    ("events: {e#: {selector: floor, on_change: crossfade, change_at: beat,"
     " switch: {metal: {sound: s#}}}}"),
    "events: {e#: {clip: ramp_40ms_<floor>_e3.wav, group: g, pitch: %}}",
    "sounds: {s#: null}",
    "sounds: {s#: {clip: noise_90ms.wav, curves: {parameter: x, volume: [[0, -%], [1, 0]]}}}",
    "sounds: {s#: {layers: [{sound: s#}, dc_30ms.wav]}}",
    "classes: {c#: null}",
    "classes: {c#: {volume: -%, limit: {plays: 1}}}",
    "classes: {c#: {class: c#, actions: {post: e#, delay: 0.02}}}",
    "attenuations: {a#: {min: 1.%}}",
    "acoustics: {presets: {p#: {reverb_wet: 0.%, decay: 0.1}}}",
    "acoustics: {zones: {z#: null}}",
    "acoustics: {zones: {z#: {box: [[-1, -1, 1], [1.%, 1, 6]], preset: p#}}}",
    "acoustics: {portals: {d#: null}}",
    "acoustics: {portals: {d#: {between: [z#, outside], position: [0.%, 0, 1], open: 0.%}}}",
};

static const char *const messages[] = {"/bank/b/load", "/bank/b/unload", "/bank/b/load",
                                       "/reload",      "/stop",          "/stat/events"};

static const char *any_definition(struct random *random, bool is_whole)
{
    static struct text_buffer line;
    line.length = 0;
    buffer_printf(&line, "/define \"{");
    for (const char *at = statements[random_below(random, COUNT_OF(statements))]; *at; at++) {
        if (*at == '#' || *at == '%')
            buffer_printf(&line, "%u", random_below(random, *at == '#' ? 4 : 10));
        else
            buffer_printf(&line, "%c", *at);
    }
    buffer_printf(&line, "%s}\"", is_whole ? ", buses: {spare: }" : "");
    return line.text;
}

/* Returns how many definitions were compiled on top of the model before. */
static size_t run_session(struct harness *harness, struct random *random, bool is_whole)
{
    size_t partial_count = 0;
    harness_send(harness, 0, "/subscribe /on/{clip,ended,bank,subtitle}");
    for (int step = 0; step < STEPS; step++) {
        const struct storage *before = control_model(harness->core.control)->storage;
        harness_ask(harness, 0, any_definition(random, is_whole));
        partial_count += control_model(harness->core.control)->storage->below == before;
        if (random_below(random, 4) == 0)
            harness_ask(harness, 0, messages[random_below(random, COUNT_OF(messages))]);
        harness_send(harness, 0, textf("/post e%u position 0 0 3", random_below(random, 4)));
        harness_send(harness, 0, "/post/e9");
        harness_run_to(harness, 0.05 * (step + 1));
    }
    return partial_count;
}

TEST(compiling_a_part_gives_the_same_answers_and_sound_as_compiling_all)
{
    const char *wanted = getenv("FOLEYD_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 12;
    size_t partial_counts[2] = {0};
    clips_make("ramp_70ms.wav dc_30ms.wav");
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        const struct run_result *results[2];
        for (int is_whole = 0; is_whole < 2; is_whole++) {
            struct harness *harness = harness_open(project, .rate = RATE, .block = BLOCK);
            harness->core.link->pages.are_never_late = true;
            partial_counts[is_whole] += run_session(harness, &(struct random){seed}, is_whole);
            results[is_whole] = harness->result;
        }
        assert_int_equal(results[0]->sent_count, results[1]->sent_count);
        for (size_t i = 0; i < results[0]->sent_count; i++)
            assert_string_equal(results[0]->sent[i].words, results[1]->sent[i].words);
        assert_below(difference(results[0], results[1]), 1e-5);
    }
    assert_true(partial_counts[false] > seeds && partial_counts[true] == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiling_a_part_gives_the_same_answers_and_sound_as_compiling_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
